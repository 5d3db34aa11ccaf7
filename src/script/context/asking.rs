//! Asks the Lua that has taken over a step of scoring.

use super::{Argument, Context, Mode};
use crate::scoring::{Hook, Match, Occupant, PatternHook, Script, Subject};
use crate::script::vm::StackSlot;
use crate::state::{ItemId, KindId, Object, Region, Seat, Seats};
use crate::{Problem, Result};

impl Context {
    /// Calls the rule that stands in for a step, with the arguments that the step has in Lua.
    pub fn ask<R>(
        &self,
        hook: Hook,
        mode: Mode,
        seat: Seat,
        subject: Subject<'_>,
        read: impl FnOnce(StackSlot<'_>) -> Result<R>,
    ) -> Result<R> {
        let rule = self.program()?.steps.instead(hook);
        let rule = rule.ok_or_else(|| Problem::new("no rule stands in for this step"))?;
        let [game, player] = [Object::Game, Object::Player(seat)].map(Argument::Object);
        let objects = subject.objects(&self.state.borrow());
        let it = match (subject, &objects[..]) {
            (Subject::Player, _) => player,
            (Subject::One(_) | Subject::Region(_), &[object]) => Argument::Object(object),
            _ => Argument::List(&objects),
        };
        let arguments: &[_] = match hook {
            Hook::AwardPlayer | Hook::Pattern(_, PatternHook::Award) => &[game, player],
            Hook::Rule(_) | Hook::Pattern(_, PatternHook::AwardMatch) => &[game, player, it],
            Hook::AwardRegion => &[game, it],
            Hook::Holders | Hook::Link => &[it],
            Hook::Pattern(..) => &[it, player],
        };
        self.run(rule, mode, arguments, read)
    }

    /// Reads one thing on the table, or a list of them.
    pub fn read_match(&self, slot: StackSlot<'_>) -> Result<Match> {
        let wrong = || {
            Problem::new(format!(
                "a match is something on the table or a list of cards, not {}",
                slot.sort()
            ))
        };
        let state = self.state.borrow();
        if let Some(object) = self.mirror.object(slot) {
            return Ok(Match::of(&state, object));
        } else if !slot.is_table() {
            return Err(wrong());
        }
        let mut spots = Vec::new();
        slot.for_each_item(|item| {
            self.mirror
                .object(item)
                .map(|it| spots.extend(Occupant::of(&state, it)))
                .ok_or_else(wrong)
        })?;
        Ok(Match::Many(spots))
    }
}

impl Script for Context {
    fn number(&self, hook: Hook, seat: Seat, subject: Subject<'_>) -> Result<f64> {
        self.ask(hook, Mode::Look, seat, subject, |result| match result.number() {
            Some(number) if number.is_finite() => Ok(number),
            None if result.is_nil() || result.switch().is_some() => Ok(result.is_true().into()),
            // As everywhere in Lua, a card or a text counts as true.
            None if matches!(hook, Hook::Pattern(_, PatternHook::Value)) => Ok(1.0),
            _ => {
                Err(Problem::new("a rule that a pattern asks must return a number, true or false"))
            }
        })
    }

    fn matches(&self, hook: Hook, seat: Seat, subject: Subject<'_>) -> Result<Vec<Match>> {
        self.ask(hook, Mode::Look, seat, subject, |list| {
            let mut matches = Vec::new();
            listed(list, "matches")?
                .for_each_item(|it| self.read_match(it).map(|it| matches.push(it)))?;
            Ok(matches)
        })
    }

    fn holders(&self, region: Region) -> Result<Seats> {
        self.ask(Hook::Holders, Mode::Look, 0, Subject::Region(region), |list| {
            let mut seats = 0;
            listed(list, "players")?.for_each_item(|item| match self.mirror.object(item) {
                Some(Object::Player(seat)) => {
                    seats |= 1 << seat;
                    Ok(())
                }
                _ => Err(Problem::new("the holders of a region must be players")),
            })?;
            Ok(seats)
        })
    }

    fn link(&self, card: ItemId) -> Result<Option<KindId>> {
        let Some(spot) = Occupant::of(&self.state.borrow(), Object::Item(card)) else {
            return Ok(None);
        };
        self.ask(Hook::Link, Mode::Look, 0, Subject::One(&spot), |kind| {
            let id = kind.text().unwrap_or_default();
            let unknown =
                || Problem::unknown("card, tile or piece", id, self.ruleset().kinds.keys());
            kind.is_true().then(|| self.layout.find_kind(id).ok_or_else(unknown)).transpose()
        })
    }
}

fn listed<'a>(slot: StackSlot<'a>, what: &str) -> Result<StackSlot<'a>> {
    let wrong =
        || Problem::new(format!("this rule must return a list of {what}, not {}", slot.sort()));
    Some(slot).filter(|slot| slot.is_table()).ok_or_else(wrong)
}
