//! Follows the instructions of effects, until one has to ask something or none is left.

use crate::language::effect::{Control, IT, ITS_PLAYER, Instruction, Moment, TARGET};
use crate::language::pattern::{MemorySlot, Part};
use crate::language::words::log;
use crate::scoring::{Scorer, Subject};
use crate::script::context::{Context, Mode};
use crate::state::{EVERYONE, EffectFlow, Object, Pending, Running, Seat, Sentence, Stage, Value};
use crate::words::listed;
use crate::{Problem, Result, limits};

type Remembered = smallvec::SmallVec<[(MemorySlot, Value); 4]>;

/// A player who does a step, and what the step's effect remembers.
#[derive(Clone, Copy)]
pub(super) struct Doer<'a> {
    pub seat: Seat,
    pub memory: &'a [Value],
}

impl Context {
    /// Runs all that is due. Afterwards the next stage is a phase, or the game is over.
    #[inline]
    pub fn run_effects(&self) -> Result<()> {
        if self.ruleset().effects.is_empty() {
            return Ok(());
        }
        let outer_mode = self.mode.replace(Mode::Change);
        let result = self.run_due();
        self.mode.set(outer_mode);
        result
    }

    fn run_due(&self) -> Result<()> {
        for _ in 0..limits::EVENTS {
            self.begin_triggered();
            let (stage, is_idle, depth) = {
                let flow = &mut self.state.borrow_mut().flow;
                flow.over |= flow.effects.is_finishing && flow.interruptions.is_empty();
                (flow.stage(), flow.interruptions.is_empty(), flow.effects.pending.len())
            };
            match stage {
                _ if depth > limits::EFFECT_DEPTH + self.ruleset().kinds.len() => break,
                Some(Stage { phase: Stage::EFFECT, seat, .. }) => self.run_next(seat)?,
                Some(_) if is_idle && self.pass_turn()? => {}
                Some(_) if self.end_at_once()? => {}
                Some(_) => return Ok(()),
                None => {
                    self.state.borrow_mut().flow.clear_interruptions();
                    return Ok(());
                }
            }
        }
        Err(self.endless(&self.state.borrow().flow.effects))
    }

    /// Names the effects that are under way.
    #[cold]
    pub(super) fn endless(&self, flow: &EffectFlow) -> Problem {
        let effects = &self.ruleset().effects;
        let running = flow.pending.iter().filter_map(|pending| match pending {
            Pending::Effect(running) => Some(effects.code[running.at].effect),
            Pending::Action(_) => None,
        });
        let running = indexmap::IndexSet::<_>::from_iter(running);
        let names = running.iter().map(|&it| format!("\"{}\"", effects.all[it].name));
        let (depth, steps) = (limits::EFFECT_DEPTH, limits::EVENTS);
        let is_routine = running.iter().all(|&it| effects.all[it].moment.is_routine());
        let what = if is_routine { "steps" } else { "effects" };
        Problem::new(format!("the {what} of {} go on without end", listed(names.collect(), "and")))
            .with_help(format!("the limits are {depth} effects that set each other off, and {steps} steps in one action: give one an if that stops it"))
            .at(running.last().and_then(|&it| effects.all[it].location.clone()))
    }

    fn run_next(&self, seat: Seat) -> Result<()> {
        let Some(running) = self.state.borrow().flow.effects.current().cloned() else {
            let waiting = self.state.borrow_mut().flow.pop_effect();
            let Some(Pending::Action(action)) = waiting else { return Ok(()) };
            return self.play_if_still_offered(&action, seat);
        };
        let instruction = &self.ruleset().effects.code[running.at];
        if !running.has_begun {
            return self.begin(instruction.effect, &running, seat);
        }
        let seat = match running.memory[instruction.actor] {
            Value::Object(Object::Player(seat)) => seat,
            _ => seat,
        };
        self.actor.set(seat);
        self.set_current(|it| it.at += 1);
        let followed = self.follow(instruction, Doer { seat, memory: &running.memory });
        let remembered = followed.map_err(|problem| problem.at(instruction.location.clone()))?;
        // With this copy gone, the memory can be changed where it is.
        drop(running);
        if !remembered.is_empty() {
            self.set_current(|it| {
                let memory = it.memory_mut();
                remembered.into_iter().for_each(|(slot, value)| memory[slot] = value);
            });
        }
        Ok(())
    }

    fn begin(&self, index: usize, running: &Running, seat: Seat) -> Result<()> {
        let effect = &self.ruleset().effects.all[index];
        let is_action = matches!(effect.moment, Moment::During(_));
        if !is_action && !self.conditions_hold(index, &running.memory, seat)? {
            self.state.borrow_mut().flow.pop_effect();
            return Ok(());
        }
        self.set_current(|it| it.has_begun = true);
        if let Some(card) = running.memory[IT].item().filter(|_| effect.carrier.is_some()) {
            // What it does would give it away, so it is shown, as it would be at a real table.
            self.state.borrow_mut().show_to(card, EVERYONE);
        }
        let [name, text] = [&effect.name, &effect.line].map(|it| Value::Text(it.as_str().into()));
        self.announce(log::HAPPENS, || vec![name, running.memory[ITS_PLAYER].clone(), text])?;
        self.record(|journal| journal.effects.push(index))
    }

    /// Whether the `if` of an effect holds. That of one which forbids is about the action's target.
    pub(super) fn conditions_hold(
        &self,
        index: usize,
        memory: &[Value],
        seat: Seat,
    ) -> Result<bool> {
        let effect = &self.ruleset().effects.all[index];
        let Some(test) = &effect.test else { return Ok(true) };
        let about = if matches!(effect.moment, Moment::Forbids(_)) { TARGET } else { IT };
        let value = self.look(Doer { seat, memory }, about, |scorer, it| scorer.value(test, it));
        Ok(value.map_err(|problem| problem.at(effect.keys.conditions.location()))? != 0.0)
    }

    /// Lends the game to the patterns of a step, whose subject is what is remembered in a slot.
    pub(super) fn look<R>(
        &self,
        doer: Doer<'_>,
        about: MemorySlot,
        work: impl FnOnce(&Scorer<'_>, Subject<'_>) -> Result<R>,
    ) -> Result<R> {
        if self.state.borrow().guesses.is_some() {
            // A pattern may read anybody's secret variable.
            self.secret_use
                .update(|used| crate::script::context::SecretUse { owners: EVERYONE, ..used });
        }
        self.scorer(doer.seat, |scorer| {
            let scorer = scorer.remembering(doer.memory);
            work(&scorer, scorer.recall(about).subject())
        })
    }

    /// A step's number, rounded down.
    pub(super) fn whole(&self, part: &Part, doer: Doer<'_>) -> Result<i64> {
        crate::scoring::whole(self.look(doer, IT, |scorer, it| scorer.value(part, it))?)
    }

    pub(super) fn set_current(&self, change: impl FnOnce(&mut Running)) {
        self.state.borrow_mut().flow.effects.current_mut().map(change);
    }

    pub(super) fn announce(
        &self,
        template: &str,
        values: impl FnOnce() -> Vec<Value>,
    ) -> Result<()> {
        let is_noted = self.journal.borrow().is_some();
        let sentence =
            is_noted.then(|| Sentence::of_step(&self.state.borrow(), template, values()));
        self.record(|journal| journal.announcements.extend(sentence))
    }

    /// Gives what is to be remembered, slot by slot.
    fn follow(&self, instruction: &Instruction, doer: Doer<'_>) -> Result<Remembered> {
        let jump = |to| self.set_current(|it| it.at = to);
        let mut remembered = Remembered::new();
        match &instruction.command {
            Control::Do(deed, slot) => {
                let result = self.carry_out(deed, instruction, doer)?;
                remembered.extend(slot.map(|slot| (slot, result)));
            }
            Control::Ask(index) => {
                let question = &self.ruleset().effects.questions[*index];
                if let ([answer], true) = (&question.answers[..], question.is_automatic)
                    && let [only] = &self.offered(answer, doer)?[..]
                {
                    jump(answer.then);
                    return Ok(answer.pick.iter().map(|(_, slot)| (*slot, only.clone())).collect());
                }
                let slots = question.answers.iter().flat_map(|it| &it.pick).map(|it| it.1);
                remembered.extend(
                    slots.filter(|&it| doer.memory[it] != Value::Nil).map(|it| (it, Value::Nil)),
                );
                let phase = (self.program()?.own_phases().len() + index) as u16;
                let stage = Stage { phase, seat: doer.seat, entered: true };
                self.state.borrow_mut().flow.interruptions.push(stage);
            }
            Control::Pay(cost, to, unpaid) => {
                if !self.pay(cost, *to, doer)? {
                    jump(*unpaid);
                }
            }
            Control::Jump(to) => jump(*to),
            Control::JumpUnless(test, to) => {
                if self.look(doer, IT, |scorer, it| scorer.value(test, it))? == 0.0 {
                    jump(*to);
                }
            }
            Control::List(pick, slot) => {
                remembered.push((*slot, Value::list(self.targets(pick, doer)?)));
            }
            Control::Next { list, item, forget, done } => {
                let mut left = doer.memory[*list].each().cloned();
                match left.next() {
                    Some(next) => {
                        remembered.extend([(*list, Value::list(left)), (*item, next)]);
                        remembered.extend(forget.clone().map(|slot| (slot, Value::Nil)));
                    }
                    None => jump(*done),
                }
            }
            Control::Forget(slots) => {
                remembered.extend(slots.clone().map(|slot| (slot, Value::Nil)));
            }
            Control::OwnAnswer { all, own } => {
                remembered.push((*own, doer.memory[*all].entry(doer.seat.into())));
            }
            Control::EndLater(how_soon, after) => {
                let later = self.state.borrow().flow.effects.current().cloned();
                if self.state.borrow().flow.effects.ending.is_none() {
                    self.state.borrow_mut().flow.effects.ending =
                        later.map(|it| (*how_soon, doer.seat, it));
                    self.announce_ending()?;
                }
                jump(*after);
            }
            Control::Stop => drop(self.state.borrow_mut().flow.pop_effect()),
        }
        Ok(remembered)
    }
}
