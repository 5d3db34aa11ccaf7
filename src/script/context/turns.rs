//! Plays actions, and walks through phases until somebody has a choice.

use super::together::Round;
use super::{Argument, Context, Mode, actors};
use crate::language::effect::Deed;
use crate::script::fault::not_a_list;
use crate::script::fault::shortened;
use crate::script::program::{ActionBody, ActionRule, Phase, Rule, RuleWords};
use crate::script::vm::StackSlot;
use crate::state::{Action, ItemId, Object, Pending, PlaceId, Placement, Seat, Stage, Value};
use crate::{Problem, Result, limits};

/// An action, or the reason that working rules give for refusing it.
pub(crate) type Verdict = Result<Action, Problem>;

/// Which legal actions are worked out.
#[derive(Clone, Copy)]
pub(in crate::script) enum Listing {
    All,
    /// All in the turn with this number, and after it only enough to tell that there is one.
    AllInTurn(usize),
}

impl Context {
    /// Plays an action that is known to be legal.
    pub fn perform(&self, action: &Action, listing: Listing) -> Result<()> {
        let stage = self.stage().ok_or_else(|| Problem::new("the game is over"))?;

        self.moves.borrow_mut().clear();
        self.events.set(0);
        let rule = &self.program()?.actions[usize::from(action.rule)];
        let (seat, turn) = (self.state.borrow().flow.seat, self.state.borrow().turn());
        let is_sealed = self.state.borrow().flow.is_together;
        self.state.borrow_mut().flow.was_secret = is_sealed || rule.is_secret;
        if is_sealed {
            self.seal(action, stage.seat);
        } else {
            self.state.borrow_mut().begin_action(action, stage.seat);
            let question = usize::from(stage.phase).checked_sub(self.program()?.own_phases().len());
            if let (Some(question), ActionBody::Effect(_)) = (question, &rule.body) {
                self.ask_again(question);
            }
            let before = self.triggers_of(&rule.effects.before, rule, action, stage)?;
            if before.is_empty() {
                self.play_effect(action, stage)?;
            } else {
                self.state
                    .borrow_mut()
                    .flow
                    .push_effect(stage.seat, Pending::Action(action.clone()));
                self.triggered.borrow_mut().extend(before);
            }
        }
        let outcome = self.advance(listing).and_then(|()| self.award_completed(seat, turn));
        self.state.borrow_mut().end_action();
        outcome
    }

    /// Does what an action does, and sets off the effects that come after it.
    #[inline]
    pub fn play_effect(&self, action: &Action, stage: Stage) -> Result<()> {
        let rule = &self.program()?.actions[usize::from(action.rule)];
        let after = self.triggers_of(&rule.effects.after, rule, action, stage)?;
        self.actor.set(stage.seat);
        let ActionBody::Lua(effect) = &rule.body else {
            // Steps run later, so what comes after them must wait below them.
            self.triggered.borrow_mut().extend(after);
            if matches!(rule.body, ActionBody::Effect(_)) {
                self.begin_triggered();
            }
            return self.answer(&rule.body, &action.target, stage.seat);
        };
        let [game, player] = actors(stage);
        self.change(effect, Mode::Change, &[game, player, Argument::Value(&action.target)])?;
        self.triggered.borrow_mut().extend(after);
        Ok(())
    }

    /// Plays an action after the effects that come before it, unless those have made it impossible.
    pub fn play_if_still_offered(&self, action: &Action, seat: Seat) -> Result<()> {
        let (stage, mut legal) = (Stage { phase: Stage::EFFECT, seat, entered: true }, Vec::new());
        self.offer_unforbidden(action.rule.into(), stage, false, &mut legal)?;
        if legal.contains(action) { self.play_effect(action, stage) } else { Ok(()) }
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
    pub fn advance(&self, listing: Listing) -> Result<()> {
        let program = self.program()?;
        let mut legal = {
            let flow = &mut self.state.borrow_mut().flow;
            flow.opening = flow.opening.or(flow.main.map(|stage| stage.phase));
            std::mem::take(&mut flow.legal)
        };
        legal.clear();
        let (mut passed, mut was_entering, mut idle_turns, mut unanswered) = (0, false, 0, None);
        while let Some(stage) = self.run_effects().map(|()| self.stage())? {
            let phase = &program.phases[usize::from(stage.phase)];
            // Entering a phase and then looking for its actions is one visit.
            if !(was_entering && stage.entered) {
                if passed > limits::PHASE_CHANGES {
                    return Err(match unanswered.filter(|_| idle_turns > 0) {
                        Some(question) => self.nobody_can_act(question),
                        None => too_many_phases().at(phase.location.clone()),
                    });
                }
                passed += 1;
            }
            was_entering = !stage.entered;
            self.state.borrow_mut().flow.is_together = phase.is_together;
            if program.has_no_rules {
                // Steps of the set-up, or of an effect, may still ask a question.
                self.state.borrow_mut().flow.has_no_rules = stage.phase == 0;
                if stage.phase == 0 {
                    break;
                }
            }
            if !stage.entered {
                if let Some(stage) = self.state.borrow_mut().flow.stage_mut() {
                    stage.entered = true;
                }
                phase.steps.into_iter().for_each(|steps| self.start_steps(steps, stage.seat));
                if let Some(enter) = &phase.enter {
                    self.actor.set(stage.seat);
                    self.change(enter, Mode::Change, &actors(stage))?;
                }
                continue;
            }
            if phase.steps.is_some() {
                idle_turns += 1;
                // A game whose ending has yet to be written goes on for as long as anybody can act.
                let is_stuck = idle_turns > self.layout.players && !self.has_ending();
                self.state.borrow_mut().flow.over |= is_stuck;
                self.end_turn(stage)?;
                continue;
            } else if !phase.is_together {
                let one_will_do = matches!(listing, Listing::AllInTurn(turn) if turn != self.state.borrow().turn());
                self.list(phase, stage, one_will_do, &mut legal)?;
            } else if let Round::Resolved = self.go_round(phase, &mut legal)? {
                continue;
            }
            if !legal.is_empty() {
                break;
            }
            let stage = self.stage().unwrap_or(stage);
            let skipped = self.state.borrow_mut().flow.interruptions.pop().is_some();
            self.actor.set(stage.seat);
            match &phase.otherwise {
                Some(otherwise) => self.change(otherwise, Mode::Change, &actors(stage))?,
                None if skipped => unanswered = Some(phase),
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

    /// Whether any rule could end the game.
    fn has_ending(&self) -> bool {
        !self.ruleset().scripts.is_empty()
            || self.ruleset().effects.has_deed(|it| matches!(it, Deed::Finish(_)))
    }

    /// `question` is the last that had no answer.
    #[cold]
    fn nobody_can_act(&self, question: &Phase) -> Problem {
        let asked = match &question.prompt {
            RuleWords::Fixed(prompt) => prompt.trim_end_matches('.'),
            RuleWords::Made(_) => &question.name,
        };
        let ending = self.ruleset().ending_words().map(|it| format!(" Its ending is: “{it}”"));
        Problem::new(format!("nobody can do “{asked}” any more, and the game does not end"))
            .with_help(format!(
                "have the game end then, or give that step an otherwise.{}",
                ending.unwrap_or_default()
            ))
            .at(question.location.clone())
    }

    /// Adds a phase's legal actions.
    #[inline]
    pub fn list(
        &self,
        phase: &Phase,
        stage: Stage,
        one_will_do: bool,
        legal: &mut Vec<Action>,
    ) -> Result<()> {
        let actions = &self.program()?.actions;
        for index in phase.actions.clone() {
            // What an effect adds to a question is offered only beside one of its answers.
            let is_alone = legal.is_empty()
                && matches!(actions[index].body, ActionBody::Effect(_))
                && matches!(actions[phase.actions.start].body, ActionBody::Answer(..));
            if !actions[index].is_manual && !is_alone && (!one_will_do || legal.is_empty()) {
                self.offer(index, stage, one_will_do, legal)?;
            }
        }
        Ok(())
    }

    /// The legal actions that are for people only. A hidden card is never their target.
    pub fn manual_actions(&self) -> Result<Vec<Action>> {
        let (program, mut actions) = (self.program()?, Vec::new());
        let is_open = !self.state.borrow().flow.is_together;
        let Some(stage) = self.stage().filter(|_| is_open) else { return Ok(actions) };
        let all = program.phases[usize::from(stage.phase)].actions.clone();
        for index in all.filter(|&index| program.actions[index].is_manual) {
            self.offer(index, stage, false, &mut actions)?;
        }
        let (state, seat) = (self.state.borrow(), Some(usize::from(stage.seat)));
        actions.retain(|action| action.target.item().is_none_or(|item| state.knows(seat, item)));
        Ok(actions)
    }

    /// Adds the legal ways to play the action with this index.
    fn offer(
        &self,
        index: usize,
        stage: Stage,
        one_will_do: bool,
        legal: &mut Vec<Action>,
    ) -> Result<()> {
        let rule = &self.program()?.actions[index];
        if rule.effects.forbidding.is_empty() {
            return self.offer_unforbidden(index, stage, one_will_do, legal);
        }
        let mut offered = Vec::new();
        self.offer_unforbidden(index, stage, false, &mut offered)?;
        for action in offered {
            legal.extend(
                self.forbidding(rule, &action.target, stage.seat)?.is_none().then_some(action),
            );
        }
        Ok(())
    }

    /// The same, with those that effects forbid.
    #[inline]
    fn offer_unforbidden(
        &self,
        index: usize,
        stage: Stage,
        one_will_do: bool,
        legal: &mut Vec<Action>,
    ) -> Result<()> {
        let rule = &self.program()?.actions[index];
        let (first, is_of_steps) = (legal.len(), !matches!(rule.body, ActionBody::Lua(_)));
        self.sorted_by_id.set(false);
        let mut add = |target| legal.push(Action { rule: index as u16, target });
        let [game, player] = actors(stage);
        let arguments = [game, player, Argument::Value(&Value::Switch(true))];
        let arguments = &arguments[..2 + usize::from(one_will_do && rule.forbid.is_some())];
        match &rule.offer {
            None if is_of_steps => {
                let targets = self.step_targets(&rule.body, stage.seat);
                targets.map_err(|it| it.at(rule.location.clone()))?.into_iter().for_each(add);
            }
            None => add(Value::Nil),
            Some(offer) => self.run(offer, Mode::Look, arguments, |result| {
                match rule.targets {
                    Some(_) => {
                        let refused =
                            rule.forbid.as_ref().and_then(|_| result.second_result().number());
                        let refused = refused.map_or(0, |bits| bits as u64);
                        self.read_targets(rule, stage, result, refused, one_will_do, add)?;
                    }
                    None if result.is_true() => add(Value::Nil),
                    None => {}
                }
                Ok(())
            })?,
        }
        if self.sorted_by_id.get() || is_of_steps {
            self.state.borrow().order_hidden_targets(&mut legal[first..], stage.seat);
        }
        if legal.len() > limits::LEGAL_ACTIONS {
            return Err(too_many_actions().at(rule.location.clone()));
        }
        Ok(())
    }

    /// `refused` has a bit for each of the first targets of `list` that is to be left out.
    fn read_targets(
        &self,
        rule: &ActionRule,
        stage: Stage,
        list: StackSlot<'_>,
        refused: u64,
        one_will_do: bool,
        mut add: impl FnMut(Value),
    ) -> Result<()> {
        match self.mirror.object(list) {
            Some(Object::Place(place))
                if self.layout.rule(place).pile().is_none() && rule.carries.is_some() =>
            {
                return self
                    .carried(rule, stage)?
                    .map_or(Ok(()), |item| self.offer_placements(place, item, one_will_do, add));
            }
            None if list.is_list() => {}
            None if list.is_table() => return Err(not_a_list("the targets")),
            _ => {
                return Err(
                    Problem::new("targets must return a list").with_help("write return { … }")
                );
            }
        }
        let mut count = 0;
        list.for_each_item_but(refused, |target| {
            count += 1;
            match self.mirror.object(target) {
                _ if count > limits::LEGAL_ACTIONS => return Err(too_many_actions()),
                Some(object) => add(Value::Object(object)),
                None if target.is_nil() => {}
                None => add(self.read(target)?),
            }
            Ok(())
        })
    }

    /// A board or grid stands for every placement of what is carried, which then needs no list in Lua.
    fn offer_placements(
        &self,
        place: PlaceId,
        carried: ItemId,
        one_will_do: bool,
        mut add: impl FnMut(Value),
    ) -> Result<()> {
        let (state, add) = (self.state.borrow(), |at| add(Value::Object(Object::Placement(at))));
        match one_will_do {
            true => state.first_placement(place, carried).map(|at| at.into_iter().for_each(add)),
            false => state.visit_placements(place, carried, add),
        }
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
        let manual = program.actions[index].is_manual.then(|| self.manual_actions()).transpose()?;
        let found = {
            let state = self.state.borrow();
            let fits = |action: &&Action| {
                program.actions[usize::from(action.rule)].name == name
                    && state.is_named(&action.target, key)
            };
            manual.as_ref().unwrap_or(&state.flow.legal).iter().find(fits).cloned()
        };
        match found {
            Some(action) => Ok(Ok(action)),
            None => self.refusal(index, stage, key).map(Err),
        }
    }

    fn refusal(&self, index: usize, stage: Stage, key: Option<&str>) -> Result<Problem> {
        let rule = &self.program()?.actions[index];
        let mut forbidden = self.forbidden(index, stage)?.into_iter();
        if let Some((_, reason)) =
            forbidden.find(|(target, _)| self.state.borrow().is_named(target, key))
        {
            return Ok(Problem::new(reason)
                .at(rule.forbid.as_ref().and_then(|rule| rule.location.clone()))
                .at(rule.location.clone()));
        }
        let carried = self.carried(rule, stage)?;
        let state = self.state.borrow();
        let at = key.and_then(|key| Placement::from_key(&self.layout, key));
        let misfit =
            carried.zip(at.filter(|at| self.layout.rule(at.place).is_board())).map(|(item, at)| {
                state.board.check_room(&self.layout, item, at)?;
                state.board.check_fit(state.tile_to_lay(item)?, at)
            });
        let unoffered = || {
            Problem::new(format!(
                "\"{}\" is not offered for {}",
                rule.name,
                key.unwrap_or("nothing")
            ))
        };
        let location = rule.targets.as_ref().map_or(&rule.location, |it| &it.location).clone();
        Ok(misfit.and_then(Result::err).unwrap_or_else(unoffered).at(location))
    }

    /// The targets of the action with this index that the rules refuse, each with the reason.
    pub fn forbidden(&self, index: usize, stage: Stage) -> Result<Vec<(Value, String)>> {
        let (rule, mut offered) = (&self.program()?.actions[index], Vec::new());
        let mut refused = self.forbidden_by_lua(rule, stage)?;
        if !rule.effects.forbidding.is_empty() {
            self.offer_unforbidden(index, stage, false, &mut offered)?;
        }
        for Action { target, .. } in offered {
            refused.extend(
                self.forbidding(rule, &target, stage.seat)?.map(|it| (target, it.to_owned())),
            );
        }
        Ok(refused)
    }

    fn forbidden_by_lua(&self, rule: &ActionRule, stage: Stage) -> Result<Vec<(Value, String)>> {
        let Some(forbid) = &rule.forbid else { return Ok(Vec::new()) };
        let [game, player] = actors(stage);
        let mut targets = Vec::new();
        match &rule.targets {
            Some(list) => self.run(list, Mode::Look, &[game, player], |list| {
                self.read_targets(rule, stage, list, 0, false, |target| targets.push(target))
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
                    Ok(reason
                        .is_true()
                        .then(|| reason.text().map_or("the rules forbid it", shortened).to_owned()))
                },
            )?;
            refused.extend(reason.map(|reason| (target, reason)));
        }
        Ok(refused)
    }

    /// The item that an action would put on its target.
    pub fn carried(&self, rule: &ActionRule, stage: Stage) -> Result<Option<ItemId>> {
        let Some(carries) = &rule.carries else {
            return self.carried_by_step(&rule.body, stage.seat);
        };
        self.run(carries, Mode::Look, &actors(stage), |item| match self.read(item)? {
            Value::Object(Object::Item(item)) => Ok(Some(item)),
            Value::Nil | Value::Switch(false) => Ok(None),
            _ => Err(Problem::new("carries must return a card, tile or piece")),
        })
    }
}

fn too_many_phases() -> Problem {
    Problem::new(format!(
        "the phases go round, and nobody can act within the limit of {} phases",
        limits::PHASE_CHANGES
    ))
    .with_help("end the game with game:finish() when no move is left")
}

fn too_many_actions() -> Problem {
    Problem::new(format!("this is over the limit of {} legal actions", limits::LEGAL_ACTIONS))
}
