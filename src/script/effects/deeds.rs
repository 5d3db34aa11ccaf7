//! The steps that change the table. What cannot be done is skipped.

use super::run::Doer;
use crate::art::Face;
use crate::language::effect::{Cost, Deed, Destination, IT, Instruction, Pick, Site};
use crate::language::pattern::{Noun, Part, Whose};
use crate::language::syntax::WayUp;
use crate::language::words::log;
use crate::ruleset::Bearer;
use crate::scoring::Picked;
use crate::script::context::{Argument, Context, Mode, SecretUse};
use crate::state::{At, Entry, ItemId, Object, PlaceId, Seat, Stage, State, Value};
use crate::words::figure;
use crate::{Problem, Result, limits};

/// Where a variable's value is kept.
#[derive(Clone, Copy, PartialEq)]
enum Counter {
    Own { variable: usize, seat: Seat },
    On(Object, usize),
}

fn item(item: ItemId) -> Value {
    Value::Object(Object::Item(item))
}

impl Context {
    /// Gives what the step's id then stands for.
    pub(super) fn carry_out(
        &self,
        deed: &Deed,
        instruction: &Instruction,
        doer: Doer<'_>,
    ) -> Result<Value> {
        let player = Value::Object(Object::Player(doer.seat));
        let tell = |template, things: &[Value]| {
            self.announce(template, || [std::slice::from_ref(&player), things].concat())
        };
        let each = |pick, work: &dyn Fn(ItemId) -> Result<bool>| {
            let mut done = Vec::new();
            for card in self.items(pick, doer)? {
                done.extend(work(card)?.then(|| item(card)));
            }
            Ok::<_, Problem>(Value::list(done))
        };
        match deed {
            Deed::Move(pick, to) => {
                return each(pick, &|card| match self.put(card, to, doer)? {
                    Some(place) => {
                        tell(log::MOVED, &[item(card), Value::Object(place)]).map(|()| true)
                    }
                    None => Ok(false),
                });
            }
            Deed::Swap(first, second) => {
                let [first, second] =
                    [first, second].map(|&it| doer.memory[it].objects().find_map(Object::item));
                if let Some((first, second)) = first.zip(second)
                    && self.swap(first, second)?
                {
                    tell(log::SWAPPED, &[item(first), item(second)])?;
                }
            }
            Deed::Remove(pick) => {
                for picked in self.picked(pick, doer)? {
                    match picked {
                        Picked::Mark(tile, zone, mark) => {
                            self.touch(tile, |state| state.set_marks(tile, zone, mark, 0))?;
                        }
                        Picked::Object(Object::Item(card))
                            if self.state.borrow().item(card).at != At::Removed =>
                        {
                            self.alter(card, |state| state.remove(card))?;
                            tell(log::REMOVED, &[item(card)])?;
                        }
                        Picked::Object(_) => {}
                    }
                }
            }
            Deed::Draw { number, from, to } => {
                let (Some(pile), mut drawn) = (self.place(from, doer)?, Vec::new()) else {
                    return Ok(Value::Nil);
                };
                let held = self.state.borrow().contents(pile).count();
                for _ in 0..self.whole(number, doer)?.min(held as i64) {
                    let card =
                        self.state.borrow_mut().pick(pile, self.journal.borrow_mut().as_mut())?;
                    let Some(card) = card else { break };
                    if self.put(card, to, doer)?.is_none() {
                        break;
                    }
                    tell(log::DREW, &[item(card), Value::Object(Object::Place(pile))])?;
                    drawn.push(item(card));
                }
                return Ok(Value::list(drawn));
            }
            Deed::Create(Some(kind), to) => {
                let card = self.state.borrow_mut().create(*kind as u16)?;
                if let Some(place) = self.put(card, to, doer)? {
                    return tell(log::MOVED, &[item(card), Value::Object(place)])
                        .map(|()| item(card));
                }
            }
            Deed::Create(None, _) | Deed::Score(_, None) => {}
            Deed::Reveal(pick, None) => {
                return each(pick, &|card| {
                    self.alter(card, |state| state.reveal(card))?;
                    tell(log::TURNED_UP, &[item(card)]).map(|()| true)
                });
            }
            Deed::Reveal(pick, Some(whose)) => {
                let seats =
                    Vec::from_iter(self.look(doer, IT, |scorer, _| Ok(scorer.players(*whose)))?);
                return each(pick, &|card| {
                    for &seat in &seats {
                        self.alter(card, |state| state.show(card, seat))?;
                        self.announce(log::LOOKED, || {
                            vec![Value::Object(Object::Player(seat)), item(card)]
                        })?;
                    }
                    Ok(true)
                });
            }
            Deed::Hide(pick) => {
                return each(pick, &|card| match self.touch(card, |state| state.hide(card)) {
                    Ok(()) => tell(log::TURNED_DOWN, &[item(card)]).map(|()| true),
                    Err(_) => Ok(false),
                });
            }
            Deed::Shuffle(pile) => {
                if let Some(pile) = self.place(pile, doer)?
                    && self.rearrange(|state| state.shuffle(pile)).is_ok()
                {
                    tell(log::SHUFFLED, &[Value::Object(Object::Place(pile))])?;
                }
            }
            Deed::RollDice(pick) => {
                return each(pick, &|die| {
                    if self.state.borrow().face(die).is_none() {
                        return Ok(false);
                    }
                    self.touch(die, |state| {
                        state.roll_die(die, self.journal.borrow_mut().as_mut())
                    })?;
                    let face = Value::from_json(self.state.borrow().face(die));
                    tell(log::ROLLED, &[face]).map(|()| true)
                });
            }
            Deed::RollNumber(sides) => {
                if let sides @ 1.. = self.whole(sides, doer)? {
                    let rolled = self
                        .state
                        .borrow_mut()
                        .roll(sides as usize, self.journal.borrow_mut().as_mut())?;
                    let rolled = Value::number(rolled as f64).unwrap_or_default();
                    return tell(log::ROLLED, std::slice::from_ref(&rolled)).map(|()| rolled);
                }
            }
            Deed::Gain(cost) => {
                let amount = self.whole(&cost.amount, doer)? as f64;
                for counter in self.counters(cost, doer) {
                    let old = self.count(counter);
                    self.add_to(
                        counter,
                        amount.max(-old.max(0.0)),
                        if amount < 0.0 { log::LOST } else { log::GAINED },
                        doer.seat,
                    )?;
                }
            }
            Deed::Set(cost) => {
                let amount = self.whole(&cost.amount, doer)? as f64;
                for counter in self.counters(cost, doer) {
                    let more = amount - self.count(counter);
                    self.add_to(
                        counter,
                        more,
                        if more < 0.0 { log::LOST } else { log::GAINED },
                        doer.seat,
                    )?;
                }
            }
            Deed::Score(points, Some(category)) => {
                self.score(points, *category, instruction, doer)?;
            }
            Deed::AnotherTurn(number) => {
                if let more @ 1.. = self.whole(number, doer)? {
                    let mut state = self.state.borrow_mut();
                    let turns = &mut state.flow.effects.extra_turns[usize::from(doer.seat)];
                    *turns = turns.saturating_add(more.try_into().unwrap_or(u8::MAX));
                    drop(state);
                    tell(log::ANOTHER_TURN, &[])?;
                }
            }
            Deed::Go { phase, next_turn } => {
                let (phase, flow) =
                    (self.program()?.phase_named(phase)?, &mut self.state.borrow_mut().flow);
                let stage = Stage { phase, seat: flow.seat, entered: false };
                match next_turn {
                    true => flow.next_turn(Stage {
                        seat: (flow.seat + 1) % self.layout.players as Seat,
                        ..stage
                    }),
                    false => flow.main = Some(stage),
                }
            }
            Deed::Finish(winners) => {
                let winners = winners
                    .map(|it| self.look(doer, IT, |scorer, _| Ok(scorer.seats(it))))
                    .transpose()?;
                let flow = &mut self.state.borrow_mut().flow;
                (flow.over, flow.winners) = (true, winners.or(flow.winners));
                self.triggered.take();
            }
            Deed::Call(name, with) => {
                let [game, player] =
                    [Object::Game, Object::Player(doer.seat)].map(Argument::Object);
                let things = Vec::from_iter(doer.memory[*with].objects());
                let with = match &doer.memory[*with] {
                    Value::Table(_) if things.len() == 1 => Argument::Object(things[0]),
                    value => Argument::Value(value),
                };
                let rule = self.program()?.effects.called.get(name);
                rule.into_iter()
                    .try_for_each(|rule| self.change(rule, Mode::Change, &[game, player, with]))?;
            }
        }
        Ok(Value::Nil)
    }

    /// Makes a change to an item that cannot fail.
    fn alter(&self, card: ItemId, change: impl FnOnce(&mut State)) -> Result<()> {
        self.touch(card, |state| {
            change(state);
            Ok(())
        })
    }

    /// The cards, tiles and pieces of a pick that are still in the game.
    fn items(&self, pick: &Pick, doer: Doer<'_>) -> Result<Vec<ItemId>> {
        let is_there = |&item: &ItemId| self.state.borrow().item(item).at != At::Removed;
        let items = self.picked(pick, doer)?.into_iter().filter_map(|picked| match picked {
            Picked::Object(Object::Item(item)) => Some(item),
            _ => None,
        });
        Ok(items.filter(is_there).collect())
    }

    /// The place that a destination names, unless it is a part of one.
    pub(super) fn place(&self, to: &Destination, doer: Doer<'_>) -> Result<Option<PlaceId>> {
        Ok(match to.site {
            Site::Place(Some(rule)) => {
                let owner = self.look(doer, IT, |scorer, _| Ok(scorer.players(to.owner).next()))?;
                owner.and_then(|owner| self.layout.place(rule, Some(owner)))
            }
            Site::Remembered(slot) => match doer.memory[slot].objects().next() {
                Some(Object::Place(place)) => Some(place),
                _ => None,
            },
            Site::Place(None) | Site::Home => None,
        })
    }

    /// Moves an item, and gives the place that it went to.
    fn put(&self, card: ItemId, to: &Destination, doer: Doer<'_>) -> Result<Option<Object>> {
        let place = self.place(to, doer)?;
        let spot = {
            let state = self.state.borrow();
            let is_piece = matches!(*state.kind(card).face, Face::Piece(_));
            match (to.site, place) {
                (_, Some(place)) if self.layout.rule(place).pile().is_some() => {
                    Some(Object::Place(place))
                }
                (_, Some(place)) => {
                    state.first_placement(place, card).ok().flatten().map(Object::Placement)
                }
                (Site::Home, _) => {
                    let owner = state.item(card).owner.or(Some(doer.seat));
                    state
                        .kind(card)
                        .home
                        .and_then(|rule| self.layout.place(rule, owner))
                        .map(Object::Place)
                }
                (Site::Remembered(slot), _) => match doer.memory[slot].objects().next() {
                    Some(Object::Item(other)) if !is_piece => position(&state, other),
                    other => other,
                },
                (Site::Place(_), None) => None,
            }
        };
        let Some(spot) = spot else { return Ok(None) };
        let moved = self.touch(card, |state| settle(state, card, spot, to.face));
        let whole_place = self.state.borrow().place_of(card).map(Object::Place);
        Ok(whole_place.filter(|_| moved.is_ok()))
    }

    fn swap(&self, first: ItemId, second: ItemId) -> Result<bool> {
        let mut swapped = self.state.borrow().clone();
        let before = [first, second].map(|it| *swapped.item(it));
        let Some((here, there)) =
            position(&swapped, first).zip(position(&swapped, second)).filter(|_| first != second)
        else {
            return Ok(false);
        };
        let face = |item: usize| {
            matches!(before[item].at, At::Cell(..)).then_some(if before[item].face_up {
                WayUp::Up
            } else {
                WayUp::Down
            })
        };
        swapped.remove(first);
        if settle(&mut swapped, second, here, face(1))
            .and_then(|()| settle(&mut swapped, first, there, face(0)))
            .is_err()
        {
            return Ok(false);
        }
        self.rearrange(|state| {
            *state = swapped;
            Ok(())
        })?;
        self.note_change(first, before[0])?;
        self.note_change(second, before[1]).map(|()| true)
    }

    fn score(
        &self,
        points: &Part,
        category: usize,
        instruction: &Instruction,
        doer: Doer<'_>,
    ) -> Result<()> {
        let (number, seat) = (self.whole(points, doer)?, usize::from(doer.seat));
        if number == 0 {
            return Ok(());
        }
        self.state.borrow_mut().add_points(seat, category, number)?;
        let is_noted = self.journal.borrow().is_some();
        let explained =
            is_noted.then(|| self.look(doer, IT, |scorer, it| scorer.explain(points, it)));
        let entry = explained.transpose()?.map(|(sum, counted)| {
            let effect = &self.ruleset().effects.all[instruction.effect];
            let category = self.ruleset().categories()[category].id.clone();
            let card = doer.memory[IT].objects().filter(|_| effect.carrier.is_some());
            Entry {
                sum: Some(sum).filter(|sum| *sum != figure(number as f64)),
                pattern: Some(effect.id.clone()),
                location: instruction.location.clone(),
                action: Some(self.state.borrow().actions_played()),
                involved: indexmap::IndexSet::<_>::from_iter(card.chain(counted))
                    .into_iter()
                    .collect(),
                ..Entry::plain(seat, category, number, effect.name.clone())
            }
        });
        self.record(|journal| journal.entries.extend(entry))
    }

    fn counters(&self, cost: &Cost, doer: Doer<'_>) -> Vec<Counter> {
        let Some(variable) = cost.variable else { return Vec::new() };
        let (rule, state) = (&self.ruleset().variables[variable], self.state.borrow());
        let Some(bearer) = rule.on else {
            return vec![Counter::Own {
                variable,
                seat: if rule.per_player { doer.seat } else { 0 },
            }];
        };
        let thing = |object| match (bearer, object) {
            (Bearer::Cards, Object::Item(_))
            | (Bearer::Cells, Object::Cell(..))
            | (Bearer::Zones, Object::Zone(..)) => Some(object),
            (Bearer::Cells, Object::Item(card)) => {
                position(&state, card).filter(|it| matches!(it, Object::Cell(..)))
            }
            _ => None,
        };
        doer.memory[cost.on]
            .objects()
            .filter_map(thing)
            .map(|it| Counter::On(it, variable))
            .collect()
    }

    fn count(&self, counter: Counter) -> f64 {
        let state = self.state.borrow();
        match counter {
            Counter::Own { variable, seat } => {
                state.variables[variable * state.players() + usize::from(seat)].amount()
            }
            Counter::On(thing, variable) => state.value_on(thing, variable).amount(),
        }
    }

    /// Changes a counter, and tells the log unless it is secret.
    fn add_to(&self, counter: Counter, more: f64, template: &str, doer: Seat) -> Result<()> {
        let (Counter::Own { variable, .. } | Counter::On(_, variable)) = counter;
        let (sum, rule) = (self.count(counter) + more, &self.ruleset().variables[variable]);
        let too_large =
            || Problem::new(format!("{} is over the limit of {}", rule.name, limits::POINTS));
        let value = match rule.default {
            Some(serde_json::Value::Bool(_)) => Value::Switch(sum != 0.0),
            _ => Value::number(sum)
                .filter(|_| sum.abs() <= limits::POINTS as f64)
                .ok_or_else(too_large)?,
        };
        let is_done = match counter {
            Counter::Own { seat, .. } => {
                self.state.borrow_mut().variables
                    [variable * self.layout.players + usize::from(seat)] = value;
                true
            }
            Counter::On(thing, _) => {
                self.state.borrow_mut().set_value_on(thing, variable, value).is_ok()
            }
        };
        if rule.is_secret {
            self.secret_use
                .update(|used| SecretUse { owners: used.owners | 1 << doer, has_written: true });
        } else if is_done && more != 0.0 {
            let amount = || Value::Text(Noun::of_plural(&rule.name).counted(more.abs()).into());
            self.announce(template, || vec![Value::Object(Object::Player(doer)), amount()])?;
        }
        Ok(())
    }

    pub(super) fn can_pay(&self, costs: &[Cost], doer: Doer<'_>) -> Result<bool> {
        let mut due = Vec::<(Counter, f64)>::new();
        for cost in costs {
            let (amount, counters) =
                (self.whole(&cost.amount, doer)?.max(0) as f64, self.counters(cost, doer));
            if counters.is_empty() && cost.variable.is_some() && amount > 0.0 {
                return Ok(false);
            }
            due.extend(counters.into_iter().map(|counter| (counter, amount)));
        }
        let total = |counter| due.iter().filter(|it| it.0 == counter).map(|it| it.1).sum::<f64>();
        Ok(due
            .iter()
            .all(|&(counter, amount)| amount == 0.0 || total(counter) <= self.count(counter)))
    }

    /// Says whether the player had enough.
    pub(super) fn pay(&self, cost: &Cost, to: Option<Whose>, doer: Doer<'_>) -> Result<bool> {
        let amount = self.whole(&cost.amount, doer)?.max(0) as f64;
        let to = to
            .map(|whose| self.look(doer, IT, |scorer, _| Ok(scorer.players(whose))))
            .transpose()?;
        let to = to.map(Vec::from_iter);
        // Each who is paid gets the whole amount.
        let times = to.as_ref().map_or(1, Vec::len);
        if !self.can_pay(&vec![cost.clone(); times], doer)? {
            let rule =
                cost.variable.map(|it| &self.ruleset().variables[it]).filter(|it| !it.is_secret);
            let told =
                rule.map(|rule| Value::Text(Noun::of_plural(&rule.name).counted(amount).into()));
            told.into_iter().try_for_each(|it| {
                self.announce(log::CANNOT_PAY, || {
                    vec![Value::Object(Object::Player(doer.seat)), it]
                })
            })?;
            return Ok(false);
        }
        for counter in self.counters(cost, doer) {
            self.add_to(counter, -amount * times as f64, log::PAID, doer.seat)?;
        }
        for seat in to.into_iter().flatten() {
            for counter in self.counters(cost, Doer { seat, ..doer }) {
                self.add_to(counter, amount, log::GAINED, seat)?;
            }
        }
        Ok(true)
    }
}

/// Where another item could take this one's place.
fn position(state: &State, item: ItemId) -> Option<Object> {
    match state.item(item).at {
        At::Pile(pile) => Some(Object::Place(pile)),
        At::Cell(grid, cell) => Some(Object::Cell(grid, cell)),
        At::Zone(tile, zone) => Some(Object::Zone(tile, zone)),
        At::On(bearer) => Some(Object::Item(bearer)),
        At::Board(_) | At::Waiting(_) | At::Removed => None,
    }
}

/// Moves an item. Outside a pile it lies as `face` says, or else face up unless it comes from a cell.
fn settle(state: &mut State, item: ItemId, to: Object, face: Option<WayUp>) -> Result<()> {
    let was_in_cell = matches!(state.item(item).at, At::Cell(..));
    state.move_item(item, to)?;
    match (state.item(item).at, face) {
        (At::Cell(..) | At::On(_), Some(WayUp::Down)) => state.hide(item)?,
        (At::Cell(..) | At::On(_), _) if face.is_some() || !was_in_cell => state.reveal(item),
        _ => {}
    }
    Ok(())
}
