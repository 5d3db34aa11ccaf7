//! Plays actions, and walks through phases until somebody has a choice.

use super::context::{Argument, Context, Mode, shortened};
use super::program::{ActionRule, Rule};
use super::vm::Slot;
use crate::state::{Action, Object, Placement, Stage, Value};
use crate::{Problem, Result, limits};

/// An action, or the reason that working rules give for refusing it.
pub(crate) type Verdict = Result<Action, Problem>;

impl Context {
    /// Plays an action that is known to be legal.
    pub fn perform(&self, action: &Action) -> Result<()> {
        let stage = self.stage().ok_or_else(|| Problem::new("the game is over"))?;
        {
            let flow = &mut self.state.borrow_mut().flow;
            flow.interruptions.pop();
            flow.actions += 1;
        }
        let rule = &self.program()?.actions[usize::from(action.rule)];
        let [game, player] = actors(stage);
        self.change(&rule.effect, Mode::Change, &[game, player, Argument::Value(&action.target)])?;
        self.advance()
    }

    /// Runs a rule that may change the game.
    pub fn change(&self, rule: &Rule, mode: Mode, arguments: &[Argument<'_>]) -> Result<()> {
        self.interruption_slot.set(self.state.borrow().flow.interruptions.len());
        self.run(rule, mode, arguments, |_| Ok(()))
    }

    fn stage(&self) -> Option<Stage> {
        self.state.borrow().flow.stage()
    }

    /// Enters and skips phases until one has a legal action or the game is over.
    pub fn advance(&self) -> Result<()> {
        let program = self.program()?;
        let mut legal = std::mem::take(&mut self.state.borrow_mut().flow.legal);
        legal.clear();
        let mut changes = 0;
        while let Some(stage) = self.stage() {
            let phase = &program.phases[usize::from(stage.phase)];
            changes += 1;
            if changes > limits::PHASE_CHANGES {
                return Err(Problem::new("the phases go round for ever, and nobody can act")
                    .with_help("end the game with game:finish() when no move is left")
                    .at(phase.location.clone()));
            }
            if !stage.entered {
                if let Some(stage) = self.state.borrow_mut().flow.stage_mut() {
                    stage.entered = true;
                }
                if let Some(enter) = &phase.enter {
                    self.change(enter, Mode::Change, &actors(stage))?;
                }
                continue;
            }
            for index in phase.actions.clone() {
                self.offer(&program.actions[index], index as u16, stage, &mut legal)?;
            }
            if !legal.is_empty() {
                break;
            }
            let skipped = self.state.borrow_mut().flow.interruptions.pop().is_some();
            match &phase.otherwise {
                Some(otherwise) => self.change(otherwise, Mode::Change, &actors(stage))?,
                None if skipped => {}
                None => {
                    let (seat, name) = (stage.seat + 1, &phase.name);
                    return Err(Problem::new(format!(
                        "dead end: player {seat} has no legal action in \"{name}\""
                    ))
                    .with_help(
                        "say what happens then, with otherwise = function(game, player) … end",
                    )
                    .at(phase.location.clone()));
                }
            }
        }
        self.state.borrow_mut().flow.legal = legal;
        Ok(())
    }

    fn offer(
        &self,
        rule: &ActionRule,
        index: u16,
        stage: Stage,
        legal: &mut Vec<Action>,
    ) -> Result<()> {
        let mut add = |target| {
            legal.push(Action { rule: index, target });
            match legal.len() {
                ..=limits::LEGAL_ACTIONS => Ok(()),
                _ => Err(Problem::new(format!(
                    "this is over the limit of {} legal actions",
                    limits::LEGAL_ACTIONS
                ))),
            }
        };
        let Some(offer) = &rule.offer else { return add(Value::Nil) };
        self.run(offer, Mode::Look, &actors(stage), |result| {
            match (&rule.targets, result.switch()) {
                (None, Some(true)) => add(Value::Nil),
                (None, _) => Ok(()),
                (Some(_), _) => self.read_targets(result, add),
            }
        })
    }

    fn read_targets(&self, list: Slot<'_>, mut add: impl FnMut(Value) -> Result<()>) -> Result<()> {
        if !list.is_table() || self.mirror.object(list).is_some() {
            return Err(Problem::new("targets must return a list").with_help("write return { … }"));
        }
        list.for_each_item(|target| match self.mirror.object(target) {
            Some(object) => add(Value::Object(object)),
            None if target.is_nil() => Ok(()),
            None => add(self.read(target)?),
        })
    }

    /// The legal action with this name and target, or else the reason that there is none.
    pub fn find_action(&self, name: &str, key: Option<&str>) -> Result<Verdict> {
        let program = self.program()?;
        let Some(stage) = self.stage() else { return Ok(Err(Problem::new("the game is over"))) };
        let phase = &program.phases[usize::from(stage.phase)];
        let Some(index) = phase.actions.clone().find(|&index| program.actions[index].name == name)
        else {
            let message = format!(
                "the game is in the phase \"{}\", which has no action \"{name}\"",
                phase.name
            );
            return Ok(Err(Problem::new(message).at(phase.location.clone())));
        };
        let found = {
            let state = self.state.borrow();
            let fits = |action: &&Action| {
                usize::from(action.rule) == index && state.is_named(&action.target, key)
            };
            state.flow.legal.iter().find(fits).cloned()
        };
        match found {
            Some(action) => Ok(Ok(action)),
            None => self.refusal(&program.actions[index], stage, key).map(Err),
        }
    }

    fn refusal(&self, rule: &ActionRule, stage: Stage, key: Option<&str>) -> Result<Problem> {
        let mut forbidden = self.forbidden(rule, stage)?.into_iter();
        if let Some((_, reason)) =
            forbidden.find(|(target, _)| self.state.borrow().is_named(target, key))
        {
            return Ok(Problem::new(reason)
                .at(rule.forbid.as_ref().and_then(|rule| rule.location.clone())));
        }
        let carried = self.carried(rule, stage)?;
        let state = self.state.borrow();
        let tile = carried.and_then(|item| state.tile(item));
        let misfit = tile
            .zip(key.and_then(Placement::from_key))
            .map(|(tile, at)| state.board.check_fit(tile, at));
        let unoffered = || {
            Problem::new(format!(
                "\"{}\" is not offered for {}",
                rule.name,
                key.unwrap_or("nothing")
            ))
        };
        let location = rule.targets.as_ref().unwrap_or(&rule.effect).location.clone();
        Ok(misfit.and_then(Result::err).unwrap_or_else(unoffered).at(location))
    }

    /// The targets of an action that its `forbid` rule refuses, each with the reason.
    pub fn forbidden(&self, rule: &ActionRule, stage: Stage) -> Result<Vec<(Value, String)>> {
        let Some(forbid) = &rule.forbid else { return Ok(Vec::new()) };
        let [game, player] = actors(stage);
        let mut targets = Vec::new();
        match &rule.targets {
            Some(list) => self.run(list, Mode::Look, &[game, player], |list| {
                self.read_targets(list, |target| {
                    targets.push(target);
                    Ok(())
                })
            })?,
            None => targets.push(Value::Nil),
        }
        let mut refused = Vec::new();
        for target in targets {
            let reason = self.run(
                forbid,
                Mode::Look,
                &[game, player, Argument::Value(&target)],
                |reason| {
                    let is_allowed = reason.is_nil() || reason.switch() == Some(false);
                    Ok((!is_allowed)
                        .then(|| reason.text().map_or("the rules forbid it", shortened).to_owned()))
                },
            )?;
            refused.extend(reason.map(|reason| (target, reason)));
        }
        Ok(refused)
    }

    /// The item that an action would put on its target.
    pub fn carried(&self, rule: &ActionRule, stage: Stage) -> Result<Option<crate::state::ItemId>> {
        let Some(carries) = &rule.carries else { return Ok(None) };
        self.run(carries, Mode::Look, &actors(stage), |item| match self.read(item)? {
            Value::Object(Object::Item(item)) => Ok(Some(item)),
            Value::Nil | Value::Switch(false) => Ok(None),
            _ => Err(Problem::new("carries must return a card, tile or piece")),
        })
    }
}

/// The arguments with which every rule of a phase begins.
pub(super) fn actors(stage: Stage) -> [Argument<'static>; 2] {
    [Argument::Object(Object::Game), Argument::Object(Object::Player(stage.seat))]
}
