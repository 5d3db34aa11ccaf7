//! The actions that effects offer and forbid, and the answers that they wait for.

use super::moments::{in_play, is_named, unbegun};
use super::run::Doer;
use crate::language::effect::{Answer, IT, Moment, Pick};
use crate::language::pattern::Whose;
use crate::scoring::Picked;
use crate::script::context::Context;
use crate::script::program::{ActionBody, ActionRule};
use crate::state::{ItemId, Object, Pending, Running, Seat, Value};
use crate::{Problem, Result, limits};

impl Context {
    /// The targets with which a seat can play an action that is made of steps.
    pub fn step_targets(&self, body: &ActionBody, seat: Seat) -> Result<Vec<Value>> {
        let effects = &self.ruleset().effects;
        match *body {
            ActionBody::Lua(_) => Ok(Vec::new()),
            ActionBody::Effect(index) => {
                match (self.usable(index, seat)?, &effects.all[index].opening) {
                    (Some(running), Some(opening)) => {
                        self.offered(opening, Doer { seat, memory: &running.memory })
                    }
                    _ => Ok(Vec::new()),
                }
            }
            ActionBody::Answer(index, number) => {
                let Some(running) = self.state.borrow().flow.effects.current().cloned() else {
                    return Ok(Vec::new());
                };
                let (question, doer) =
                    (&effects.questions[index], Doer { seat, memory: &running.memory });
                if let Some(whose) = question.at_once {
                    let asker = running.memory[effects.code[question.asked_at].actor].object();
                    let asker = if let Some(Object::Player(asker)) = asker { asker } else { seat };
                    let seats = self.look(Doer { seat: asker, ..doer }, IT, |scorer, _| {
                        Ok(scorer.seats(whose))
                    })?;
                    if seats >> seat & 1 == 0 {
                        return Ok(Vec::new());
                    }
                } else if question.can_pass && number + 1 == question.answers.len() {
                    for other in &question.answers[..number] {
                        if !self.offered(other, doer)?.is_empty() {
                            return Ok(vec![Value::Nil]);
                        }
                    }
                    return Ok(Vec::new());
                }
                self.offered(&question.answers[number], doer)
            }
        }
    }

    /// An effect as it would begin for a seat, if that has its card in play and meets its conditions.
    fn usable(&self, index: usize, seat: Seat) -> Result<Option<Running>> {
        self.usable_on(index, seat, &Value::Nil)
    }

    fn usable_on(&self, index: usize, seat: Seat, target: &Value) -> Result<Option<Running>> {
        let effect = &self.ruleset().effects.all[index];
        let cards = match effect.carrier {
            Some(kind) => Vec::from_iter(
                in_play(&self.state.borrow(), kind, seat).map(|it| Value::Object(Object::Item(it))),
            ),
            None => vec![target.clone()],
        };
        for card in cards {
            let running = unbegun(effect, card, target.clone(), seat);
            if self.conditions_hold(index, &running.memory, seat)? {
                return Ok(Some(running));
            }
        }
        Ok(None)
    }

    /// The targets with which a player can give an answer.
    pub(super) fn offered(&self, answer: &Answer, doer: Doer<'_>) -> Result<Vec<Value>> {
        let holds = |test| self.look(doer, IT, |scorer, it| Ok(scorer.value(test, it)? != 0.0));
        let can_draw = |from| {
            Ok::<_, Problem>(self.place(from, doer)?.is_some_and(|it| self.drawable(it) > 0))
        };
        if !answer.test.as_ref().map_or(Ok(true), holds)?
            || !answer.draws_from.as_ref().map_or(Ok(true), can_draw)?
        {
            return Ok(Vec::new());
        }
        let Some((pick, slot)) = &answer.pick else {
            return Ok(Vec::from_iter(self.can_pay(&answer.costs, doer)?.then_some(Value::Nil)));
        };
        let targets =
            match answer.carries.as_ref().map(|it| self.one_to_put(it, doer)).transpose()? {
                None => self.targets(pick, doer)?,
                Some(None) => Vec::new(),
                Some(Some(item)) => self.sites(item, pick, doer)?,
            };
        if answer.costs.is_empty() {
            return Ok(targets);
        }
        let (mut affordable, mut memory) = (Vec::new(), doer.memory.to_vec());
        for target in targets {
            memory[*slot] = target.clone();
            affordable.extend(
                self.can_pay(&answer.costs, Doer { memory: &memory, ..doer })?.then_some(target),
            );
        }
        Ok(affordable)
    }

    /// Where an item can be put.
    fn sites(&self, item: ItemId, pick: &Pick, doer: Doer<'_>) -> Result<Vec<Value>> {
        let Pick::Placements(to) = pick else {
            let mut all = self.targets(pick, doer)?;
            all.retain(|it| *it != Value::Object(Object::Item(item)));
            return Ok(all);
        };
        let Some(place) = self.place(to, doer)? else { return Ok(Vec::new()) };
        let (state, mut all) = (self.state.borrow(), Vec::new());
        match self.layout.rule(place).grid().filter(|_| state.kind(item).footprint.is_none()) {
            Some(grid) if grid.stack == 1 && grid.extent.is_none() => {
                let cells = state.cells(place);
                all.reserve(cells.len());
                let free = grid.cell_ids().filter(|&cell| cells[usize::from(cell)].is_none());
                all.extend(free.map(|cell| Value::Object(Object::Cell(place, cell))));
            }
            // A card that is no tile has no place on a board, so the step is skipped.
            grid => {
                _ = state.visit_placements(place, item, |at| {
                    let cell = grid.and_then(|it| it.cell_at(at.point().map(|it| it - 1)));
                    all.push(Value::Object(
                        cell.map_or(Object::Placement(at), |it| Object::Cell(place, it)),
                    ));
                });
            }
        }
        Ok(all)
    }

    /// What a `put` takes: the first that is remembered, or the topmost of a pile.
    pub(super) fn one_to_put(&self, pick: &Pick, doer: Doer<'_>) -> Result<Option<ItemId>> {
        let items = self.items(pick, doer)?;
        Ok(if matches!(pick, Pick::Remembered(_)) { items.first() } else { items.last() }.copied())
    }

    /// The things, marks included, that a step is about.
    pub(super) fn picked(&self, pick: &Pick, doer: Doer<'_>) -> Result<Vec<Picked>> {
        let Pick::Things { selection, other_than } = pick else {
            return Ok(self
                .targets(pick, doer)?
                .iter()
                .filter_map(Value::object)
                .map(Picked::Object)
                .collect());
        };
        let mut all = self.look(doer, IT, |scorer, it| scorer.pick(selection, it))?;
        let earlier = Vec::from_iter(
            other_than.iter().flat_map(|&it| doer.memory[it].objects()).map(Picked::Object),
        );
        all.retain(|it| !earlier.contains(it));
        Ok(all)
    }

    pub(super) fn targets(&self, pick: &Pick, doer: Doer<'_>) -> Result<Vec<Value>> {
        Ok(match pick {
            Pick::Things { .. } => {
                let object = |picked| match picked {
                    Picked::Object(object) => object,
                    Picked::Mark(tile, zone, _) => Object::Zone(tile, zone),
                };
                self.picked(pick, doer)?.into_iter().map(object).map(Value::Object).collect()
            }
            Pick::Remembered(slot) => doer.memory[*slot].each().cloned().collect(),
            Pick::Players(whose) => {
                let (seats, out) =
                    (self.players(*whose, doer)?, self.state.borrow().flow.effects.rota.out);
                seats
                    .filter(|seat| out >> seat & 1 == 0)
                    .map(|seat| Value::Object(Object::Player(seat)))
                    .collect()
            }
            Pick::PlayersWho(whose, test) => {
                let mut fitting = Vec::new();
                for player in
                    self.targets(&Pick::Players(*whose), doer)?.iter().filter_map(Value::object)
                {
                    let value = self.look(doer, IT, |scorer, _| scorer.value_for(test, player))?;
                    fitting.extend((value != 0.0).then_some(Value::Object(player)));
                }
                fitting
            }
            Pick::Numbers(first, last) => match self.whole(last, doer)? {
                last @ ..=limits::EFFECT_NUMBER => {
                    (*first..=last).filter_map(|it| Value::number(it as f64)).collect()
                }
                last => {
                    return Err(Problem::new(format!(
                        "{last} is over the limit of {}",
                        limits::EFFECT_NUMBER
                    )));
                }
            },
            Pick::Placements(_) => Vec::new(),
        })
    }

    /// Some players in turn, starting with the one who does the step.
    pub(super) fn players(
        &self,
        whose: Whose,
        doer: Doer<'_>,
    ) -> Result<impl Iterator<Item = Seat> + use<>> {
        self.look(doer, IT, |scorer, _| Ok(scorer.players(whose)))
    }

    /// Plays an action that is made of steps.
    pub fn answer(&self, body: &ActionBody, target: &Value, seat: Seat) -> Result<()> {
        let effects = &self.ruleset().effects;
        match *body {
            ActionBody::Lua(_) => {}
            ActionBody::Effect(index) => {
                if let (Some(mut running), Some(opening)) =
                    (self.usable(index, seat)?, &effects.all[index].opening)
                {
                    let slot = opening.pick.iter();
                    slot.for_each(|(_, slot)| running.memory_mut()[*slot] = target.clone());
                    self.state.borrow_mut().flow.push_effect(seat, Pending::Effect(running));
                }
            }
            ActionBody::Answer(index, number) => {
                let (question, answer) =
                    (&effects.questions[index], &effects.questions[index].answers[number]);
                self.set_current(|running| {
                    running.at = answer.then;
                    if let Some((_, slot)) = answer.pick {
                        running.memory_mut()[slot] = match question.at_once {
                            Some(_) => running.memory[slot].with_entry(seat.into(), target.clone()),
                            None => target.clone(),
                        };
                    }
                });
            }
        }
        Ok(())
    }

    /// The item that an answer would put down.
    pub fn carried_by_step(&self, body: &ActionBody, seat: Seat) -> Result<Option<ItemId>> {
        let effects = &self.ruleset().effects;
        let (answer, running) = match *body {
            ActionBody::Lua(_) => return Ok(None),
            ActionBody::Effect(index) => {
                (effects.all[index].opening.as_ref(), self.usable(index, seat)?)
            }
            ActionBody::Answer(index, number) => (
                effects.questions[index].answers.get(number),
                self.state.borrow().flow.effects.current().cloned(),
            ),
        };
        let Some((pick, running)) = answer.and_then(|it| it.carries.as_ref()).zip(running) else {
            return Ok(None);
        };
        self.one_to_put(pick, Doer { seat, memory: &running.memory })
    }

    /// Has the question with this index asked once more, as something else was done first.
    pub fn ask_again(&self, question: usize) {
        self.set_current(|it| it.at = self.ruleset().effects.questions[question].asked_at);
    }

    /// The words of the first effect that forbids an action with this target.
    pub fn forbidding(
        &self,
        rule: &ActionRule,
        target: &Value,
        seat: Seat,
    ) -> Result<Option<&str>> {
        for &index in &rule.effects.forbidding {
            let effect = &self.ruleset().effects.all[index];
            let is_meant = matches!(&effect.moment, Moment::Forbids(it) if is_named(&self.state.borrow(), it, target));
            if is_meant && self.usable_on(index, seat, target)?.is_some() {
                self.journal
                    .borrow_mut()
                    .iter_mut()
                    .filter(|it| !it.effects.contains(&index))
                    .for_each(|it| it.effects.push(index));
                return Ok(Some(&effect.text));
            }
        }
        Ok(None)
    }
}
