//! Lays the steps of an effect out as instructions.

use super::{Remembered, Resolver};
use crate::Result;
use crate::language::effect::{Address, Control, Deed, Instruction, Pick};
use crate::language::pattern::{Level, MemorySlot, Whose};
use crate::language::syntax::{DeedKeys, EndKeys, HowSoon, Key, StepKeys, StepList, Syntax};
use crate::language::words::Words;

pub(super) type StepKey = Key<StepKeys>;

/// Stands in a jump until it is known where that leads.
pub(super) const LATER: Address = Address::MAX;

impl Resolver<'_> {
    pub(super) fn emit<K>(&mut self, command: Control, key: &Key<K>) -> Address {
        let (effect, location) = (self.effects.all.len() - 1, key.location());
        self.effects.code.push(Instruction { effect, actor: self.actor, command, location });
        self.effects.code.len() - 1
    }

    /// Has the jump of an earlier instruction lead to the next one.
    pub(super) fn land(&mut self, from: Address) {
        let (here, slots) = (self.effects.code.len(), self.memory.len());
        match &mut self.effects.code[from].command {
            Control::Next { done, forget, .. } => (*done, forget.end) = (here, slots),
            Control::Forget(forget) => forget.end = slots,
            Control::Jump(to)
            | Control::JumpUnless(_, to)
            | Control::Pay(.., to)
            | Control::EndLater(_, to) => *to = here,
            _ => {}
        }
    }

    pub(super) fn remember(&mut self, id: Option<&str>, level: Level) -> MemorySlot {
        self.memory.push(Remembered {
            id: id.unwrap_or_default().to_owned(),
            level,
            is_at_once: false,
        });
        self.memory.len() - 1
    }

    pub(super) fn words<R>(&self, say: impl FnOnce(Words<'_>) -> R) -> Option<R> {
        let effect = self.effects.all.last()?;
        Some(Words::new(self.ruleset).in_effect(effect.carrier, &effect.keys, say))
    }

    pub(super) fn list(&mut self, steps: &StepList) -> Result<()> {
        self.block(&Vec::from_iter(steps.items()))
    }

    pub(super) fn block(&mut self, steps: &[&StepKey]) -> Result<()> {
        self.block_without(steps, None)
    }

    /// `answered` is the index of a choice that is made before the block begins, with its slot.
    pub(super) fn block_without(
        &mut self,
        steps: &[&StepKey],
        answered: Option<(usize, MemorySlot)>,
    ) -> Result<()> {
        let mut payments = Vec::new();
        for (index, key) in steps.iter().enumerate() {
            let Some(step) = key.get() else { continue };
            self.check_own_text(&step.text, || step.write())?;
            match (self.players(&step.by)?.filter(|&by| by != Whose::Mine), step.deed()) {
                _ if let Some((_, target)) = answered.filter(|it| it.0 == index) => {
                    self.after_answer(key, target)?;
                }
                (Some(by @ (Whose::Others | Whose::Everyone)), Some(DeedKeys::Choose(_))) => {
                    self.choice_step(key, &[], Some(by))?;
                }
                (Some(by), _) => self.for_each_player(by, key)?,
                (None, _) => payments.extend(self.step(key, &steps[index + 1..])?),
            }
        }
        payments.into_iter().for_each(|payment| self.land(payment));
        Ok(())
    }

    fn for_each_player(&mut self, players: Whose, key: &StepKey) -> Result<()> {
        self.for_each(Pick::Players(players), None, key, |this, player| {
            let outer = std::mem::replace(&mut this.actor, player);
            let shared =
                Vec::from_iter((0..this.memory.len()).filter(|&it| this.memory[it].is_at_once));
            let first_own = this.memory.len();
            for &all in &shared {
                let Remembered { id, level, .. } = this.memory[all].clone();
                let own = this.remember(Some(&id), level);
                this.emit(Control::OwnAnswer { all, own }, key);
            }
            let payment = this.step(key, &[])?;
            payment.into_iter().for_each(|payment| this.land(payment));
            this.memory[first_own..][..shared.len()].iter_mut().for_each(|own| own.id.clear());
            this.actor = outer;
            Ok(())
        })
    }

    fn for_each(
        &mut self,
        pick: Pick,
        id: Option<&str>,
        key: &StepKey,
        body: impl FnOnce(&mut Self, MemorySlot) -> Result<()>,
    ) -> Result<()> {
        let level = self.level(&pick);
        let (list, item) = (self.remember(None, level), self.remember(id, level));
        self.emit(Control::List(pick, list), key);
        let forget = item + 1..item + 1;
        let next = self.emit(Control::Next { list, item, forget, done: LATER }, key);
        body(self, item)?;
        self.emit(Control::Jump(next), key);
        self.land(next);
        Ok(())
    }

    /// Gives the address of a payment, whose jump leads past the rest of its list.
    fn step(&mut self, key: &StepKey, rest: &[&StepKey]) -> Result<Option<Address>> {
        let Some((step, deed)) = key.get().and_then(|it| Some((it, it.deed()?))) else {
            return Ok(None);
        };
        let id = step.id.text();
        match deed {
            DeedKeys::Choose(_) | DeedKeys::Put(_) => self.choice_step(key, rest, None)?,
            DeedKeys::Note(keys) => self.check_own_text(&keys.words, || step.write())?,
            DeedKeys::Pay(keys) => {
                let (cost, to) = (self.cost(&keys.number, &keys.counter)?, self.players(&keys.to)?);
                return Ok(Some(self.emit(Control::Pay(cost, to, LATER), key)));
            }
            DeedKeys::If(keys) => {
                if !keys.otherwise.is_given() {
                    keys.then.needed("this does not say what then happens", "add then = […]")?;
                }
                let test = self.all_of(&keys.conditions)?.unwrap_or(1.0.into());
                let unless = self.emit(Control::JumpUnless(test, LATER), key);
                self.list(&keys.then)?;
                let done = self.emit(Control::Jump(LATER), key);
                self.land(unless);
                self.list(&keys.otherwise)?;
                self.land(done);
            }
            DeedKeys::May(keys) => self.may(key, keys)?,
            DeedKeys::Either(keys) => self.question(key, super::questions::options(keys), None)?,
            DeedKeys::While(keys) => {
                keys.steps.needed("this does not say what is done", "add steps = […]")?;
                let test = self.all_of(&keys.conditions)?.unwrap_or(1.0.into());
                let unless = self.emit(Control::JumpUnless(test, LATER), key);
                let forget = self.emit(Control::Forget(self.memory.len()..0), key);
                self.list(&keys.steps)?;
                self.emit(Control::Jump(unless), key);
                self.land(forget);
                self.land(unless);
            }
            DeedKeys::Do(keys) => self.list(&keys.steps)?,
            DeedKeys::ForEach(keys) => {
                keys.steps.needed("this does not say what is done", "add steps = […]")?;
                let pick = self.pick(&keys.things, &keys.scope)?;
                self.for_each(pick, id, key, |this, _| this.list(&keys.steps))?;
            }
            DeedKeys::Repeat(keys) => {
                keys.steps.needed("this does not say what is done", "add steps = […]")?;
                let times = Pick::Numbers(1, Box::new(self.number(&keys.number)?));
                self.for_each(times, id, key, |this, _| this.list(&keys.steps))?;
            }
            DeedKeys::End(keys) => self.end(key, keys)?,
            plain => {
                let deed = self.deed(plain)?;
                // The id of a step that gives nothing is only for mods, and hides no place or kind.
                let slot = id.zip(self.gives(&deed)).map(|(id, it)| self.remember(Some(id), it));
                self.emit(Control::Do(deed, slot), key);
            }
        }
        Ok(None)
    }

    fn end(&mut self, key: &StepKey, keys: &EndKeys) -> Result<()> {
        let how_soon = keys.how_soon.or(HowSoon::AtOnce);
        let later = (how_soon != HowSoon::AtOnce)
            .then(|| self.emit(Control::EndLater(how_soon, LATER), key));
        self.list(&keys.steps)?;
        self.emit(Control::Do(Deed::Finish(self.players(&keys.winner)?), None), key);
        later.into_iter().for_each(|later| self.land(later));
        Ok(())
    }
}
