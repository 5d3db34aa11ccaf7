//! The steps that change the table. What cannot be done is skipped.

use super::run::Doer;
use crate::language::effect::{Deed, IT, Instruction, Pick};
use crate::language::pattern::Part;
use crate::language::syntax::{DroppedFrom, Finished, HowSoon, Reordering, Several};
use crate::language::words::log;
use crate::ruleset::PileStyle;
use crate::scoring::Picked;
use crate::script::context::{Argument, Context, Mode};
use crate::state::{At, EVERYONE, Entry, ItemId, Object, Seat, Stage, State, Value};
use crate::words::figure;
use crate::{Problem, Result};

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
        let is_routine = self.ruleset().effects.all[instruction.effect].moment.is_routine();
        // Nobody needs to be told of the set-up.
        let is_told = !is_routine || self.state.borrow().actions_played() > 0;
        let tell = |template, things: &[Value]| match is_told {
            true => self.announce(template, || [std::slice::from_ref(&player), things].concat()),
            false => Ok(()),
        };
        // Tells of cards that each came from, or went to, some places.
        let tell_all = |template, mut moves: Vec<(ItemId, Vec<Object>)>| {
            let cards = Value::list(moves.iter().map(|it| item(it.0)));
            moves.retain(|it| !is_routine || it.1.last().is_none_or(|&it| self.is_on_show(it)));
            for alike in moves.chunk_by(|a, b| a.1 == b.1) {
                let places = Vec::from_iter(alike[0].1.iter().map(|&it| Value::Object(it)));
                let template = if places.len() > 1 { log::MOVED_FROM } else { template };
                let cards = Value::list(alike.iter().map(|it| item(it.0)));
                tell(template, &[vec![cards], places].concat())?;
            }
            Ok::<_, Problem>(cards)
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
                let mut moves = Vec::new();
                for card in self.items(pick, doer)? {
                    let from = self.state.borrow().place_of(card).map(Object::Place);
                    let way = |to| (card, from.into_iter().chain([to]).collect());
                    moves.extend(self.put(card, to, doer)?.map(way));
                }
                return tell_all(log::MOVED, moves);
            }
            Deed::Put { thing, target, replaced, face } => {
                if let Some((card, target)) =
                    self.one_to_put(thing, doer)?.zip(doer.memory[*target].object())
                    && self.put_on(card, target, replaced.as_ref(), *face, doer)?
                {
                    return Ok(item(card));
                }
            }
            Deed::Find { pick, highest, ties } => {
                return self.find(pick, highest.as_ref(), *ties, doer);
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
                if let Some(pile) = self.place(from, doer)? {
                    let drawn = self.draw(self.whole(number, doer)?, pile, to, doer)?;
                    return tell_all(
                        log::DREW,
                        drawn.into_iter().map(|it| (it, vec![Object::Place(pile)])).collect(),
                    );
                }
            }
            Deed::Fill { places, from, up_to } => {
                let up_to = up_to.as_ref().map(|it| self.whole(it, doer)).transpose()?;
                let mut drawn = Vec::new();
                for to in places {
                    if let Some((place, pile)) = self.place(to, doer)?.zip(self.place(from, doer)?)
                    {
                        let cards = self.draw(self.room_in(place, up_to), pile, to, doer)?;
                        // A shared row that fills up is plain to see.
                        let is_news = !is_routine || self.layout.owner(place).is_some();
                        let moves = cards
                            .iter()
                            .filter(|_| is_news)
                            .map(|&it| (it, vec![Object::Place(pile)]));
                        tell_all(log::DREW, moves.collect())?;
                        drawn.extend(cards.into_iter().map(item));
                    }
                }
                return Ok(Value::list(drawn));
            }
            Deed::Pass(Some(rule), to) => self.pass_on(*rule, *to)?,
            Deed::Gather => self.rearrange(|state| {
                state.gather();
                Ok(())
            })?,
            Deed::Create(Some(kind), to) => {
                let card = self.state.borrow_mut().create(*kind as u16)?;
                return tell_all(
                    log::MOVED,
                    Vec::from_iter(self.put(card, to, doer)?.map(|it| (card, vec![it]))),
                );
            }
            Deed::Copy(slot, to) => {
                let mut moves = Vec::new();
                for original in doer.memory[*slot].objects().filter_map(Object::item) {
                    // Its copy would give it away.
                    self.alter(original, |state| state.show_to(original, EVERYONE))?;
                    let kind = self.state.borrow().item(original).kind;
                    let card = self.state.borrow_mut().create(kind)?;
                    moves.extend(self.put(card, to, doer)?.map(|it| (card, vec![it])));
                }
                return tell_all(log::MOVED, moves);
            }
            Deed::Create(None, _) | Deed::Score(_, None) | Deed::Pass(None, _) => {}
            Deed::Reveal(pick, None) => {
                let cards = self.items(pick, doer)?;
                for &card in &cards {
                    self.alter(card, |state| state.reveal(card))?;
                }
                return tell_all(
                    log::TURNED_UP,
                    cards.into_iter().map(|it| (it, vec![])).collect(),
                );
            }
            Deed::Reveal(pick, Some(whose)) => {
                let seats = Vec::from_iter(self.players(*whose, doer)?);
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
                self.change_counters(cost, doer, is_told, |more, old| more.max(-old.max(0.0)))?;
            }
            Deed::Set(cost) => {
                self.change_counters(cost, doer, !is_routine, |new, old| new - old)?;
            }
            Deed::Award(patterns) => {
                patterns.iter().try_for_each(|&it| self.award_called(it, doer.seat))?;
            }
            Deed::AwardCompleted => {
                let regions = self.award_newly_completed(doer.seat)?;
                return Ok(Value::list(
                    regions.into_iter().map(|it| Value::Object(Object::Region(it))),
                ));
            }
            Deed::Next(whose) => {
                let seat = self.players(*whose, doer)?.next();
                self.rota(|rota| rota.next = seat.or(rota.next));
            }
            Deed::Reorder(how, number) => {
                let (before, first) =
                    (self.rota(|rota| rota.order()[0]), self.reorder(*how, number, doer)?);
                if first != before {
                    self.announce(log::ORDER, || vec![Value::Object(Object::Player(first))])?;
                }
            }
            Deed::DropOut(of) => {
                self.rota(|rota| match of {
                    DroppedFrom::Round => rota.resting |= 1 << doer.seat,
                    DroppedFrom::Game => rota.out |= 1 << doer.seat,
                });
                tell(log::DROPPED_OUT, &[Value::Text(of.english().into())])?;
            }
            Deed::CutShort(what) => {
                if *what == Finished::Round {
                    self.rota(|rota| rota.round_ending = Some((HowSoon::AtOnce, doer.seat)));
                }
                self.skip_rest_of_turn();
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

    /// Whether players see a place on the table.
    fn is_on_show(&self, place: Object) -> bool {
        let Object::Place(place) = place else { return true };
        self.layout.rule(place).pile().is_none_or(|pile| pile.style != PileStyle::Hidden)
    }

    fn find(
        &self,
        pick: &Pick,
        highest: Option<&Part>,
        ties: Several,
        doer: Doer<'_>,
    ) -> Result<Value> {
        let mut found = self.targets(pick, doer)?;
        if let Some(part) = highest {
            let number = |it| self.look(doer, IT, |scorer, _| scorer.value_for(part, it));
            let numbers =
                found.iter().filter_map(Value::object).map(number).collect::<Result<Vec<_>>>()?;
            let best = numbers.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            found =
                found.into_iter().zip(numbers).filter(|it| it.1 == best).map(|it| it.0).collect();
        }
        match ties {
            Several::First => found.truncate(1),
            Several::None if found.len() > 1 => found.clear(),
            Several::All | Several::None => {}
        }
        Ok(Value::list(found))
    }

    /// Changes the order of play, and says who is then first.
    fn reorder(&self, how: Reordering, number: &Part, doer: Doer<'_>) -> Result<Seat> {
        let mut rota = self.rota(|rota| *rota);
        let order = rota.order_mut();
        match how {
            Reordering::Rotated => order.rotate_left(1),
            Reordering::Reversed => order[1..].reverse(),
            Reordering::Drawn => {
                for last in (1..order.len()).rev() {
                    let rolled = self
                        .state
                        .borrow_mut()
                        .roll(last + 1, self.journal.borrow_mut().as_mut())?;
                    order.swap(last, rolled - 1);
                }
            }
            Reordering::HighestFirst | Reordering::LowestFirst => {
                let sign = if how == Reordering::HighestFirst { -1.0 } else { 1.0 };
                let of = |seat| {
                    self.look(doer, IT, |scorer, _| {
                        Ok(sign * scorer.value_for(number, Object::Player(seat))? + 0.0)
                    })
                };
                let numbers = (0..order.len() as Seat).map(of).collect::<Result<Vec<_>>>()?;
                order.sort_by(|&a, &b| numbers[usize::from(a)].total_cmp(&numbers[usize::from(b)]));
            }
        }
        self.rota(|old| *old = rota);
        Ok(rota.order()[0])
    }

    /// Makes a change to an item that cannot fail.
    fn alter(&self, card: ItemId, change: impl FnOnce(&mut State)) -> Result<()> {
        self.touch(card, |state| {
            change(state);
            Ok(())
        })
    }

    /// The cards, tiles and pieces of a pick that are still in the game.
    pub(super) fn items(&self, pick: &Pick, doer: Doer<'_>) -> Result<Vec<ItemId>> {
        let is_there = |&item: &ItemId| self.state.borrow().item(item).at != At::Removed;
        let items = self.picked(pick, doer)?.into_iter().filter_map(|picked| match picked {
            Picked::Object(Object::Item(item)) => Some(item),
            _ => None,
        });
        Ok(items.filter(is_there).collect())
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
            let category = &self.ruleset().categories()[category];
            // "Turn" would be no reason for points.
            let label = if effect.moment.is_routine() { &category.name } else { &effect.name };
            let card = doer.memory[IT].objects().filter(|_| effect.carrier.is_some());
            Entry {
                sum: Some(sum).filter(|sum| *sum != figure(number as f64)),
                pattern: Some(effect.id.clone()),
                location: instruction.location.clone(),
                action: Some(self.state.borrow().actions_played()),
                involved: indexmap::IndexSet::<_>::from_iter(card.chain(counted))
                    .into_iter()
                    .collect(),
                ..Entry::plain(seat, category.id.clone(), number, label.clone())
            }
        });
        self.record(|journal| journal.entries.extend(entry))
    }
}
