//! Resolves effects, and their moments.

use super::filled::filled;
use super::{Remembered, Resolver, refuse};
use crate::language::effect::{
    Control, CoursePart, Effect, GIVEN_NAMES, Happening, ITS_PLAYER, Moment, NamedAction,
};
use crate::language::pattern::Level;
use crate::language::syntax::{EffectKeys, Key, RegionName, Syntax};
use crate::language::words::Words;
use crate::ruleset::{Node, Ruleset};
use crate::{Problem, Result, limits};

impl Resolver<'_> {
    pub(super) fn read_effects(&mut self) -> Result<()> {
        let ruleset = self.ruleset;
        for (index, (id, kind)) in ruleset.kinds.iter().enumerate() {
            for node in kind.effect.iter().flat_map(Node::one_or_more) {
                let keys = EffectKeys::read(&filled(ruleset, kind, node)?)?;
                self.effect(id, Some(index), keys, node)?;
            }
        }
        for (id, node) in ruleset.tree.section("effects") {
            self.effect(id, None, EffectKeys::read(node)?, node)?;
        }
        Ok(())
    }

    /// Finds the mistakes in an effect that is in no file yet.
    pub fn check_effect(&mut self, carrier: Option<usize>, keys: &EffectKeys) -> Result<()> {
        self.effect("", carrier, keys.clone(), &self.ruleset.tree)
    }

    fn effect(
        &mut self,
        id: &str,
        carrier: Option<usize>,
        keys: EffectKeys,
        node: &Node,
    ) -> Result<()> {
        let moment = moment(self.ruleset, &keys)?;
        let is_forbidding = matches!(moment, Moment::Forbids(_));
        refuse(&keys.when, "when", is_forbidding, "an effect either forbids or happens")?;
        refuse(&keys.steps, "steps", is_forbidding, "an effect either forbids or happens")?;
        let help = "put an if among its steps";
        refuse(&keys.conditions, "if", matches!(moment, Moment::Replaces(_)), help)?;
        let is_of_game =
            matches!(moment, Moment::Called | Moment::InsteadOf(_) | Moment::Replaces(_));
        if carrier.is_some() && is_of_game {
            let problem = keys.when.problem("a card's effect needs a moment of its own");
            return Err(problem.with_help("add when = \"placed\", or another moment"));
        } else if !is_forbidding && !matches!(moment, Moment::InsteadOf(_)) {
            keys.steps.needed("this effect does nothing", "add steps = […]")?;
        }
        self.lay_out(id, carrier, moment, keys, node)
    }

    /// Adds an effect whose moment is known, and the instructions of its steps.
    pub(super) fn lay_out(
        &mut self,
        id: &str,
        carrier: Option<usize>,
        moment: Moment,
        keys: EffectKeys,
        node: &Node,
    ) -> Result<()> {
        let is_forbidding = matches!(moment, Moment::Forbids(_));
        let is_piece = |kind: usize| super::things::is_piece(&self.ruleset.kinds[kind]);
        let level = if carrier.is_some_and(is_piece) { Level::Pieces } else { Level::Cards };
        let given = |id: &str| Remembered { id: id.to_owned(), level, is_at_once: false };
        (self.memory, self.actor) = (GIVEN_NAMES.map(given).into(), ITS_PLAYER);
        self.check_own_text(&keys.text, || keys.write())?;
        let usual_name =
            carrier.map_or_else(|| node.title(id), |it| self.ruleset.kinds[it].name.clone());
        let test = self.about(is_forbidding, |this| this.all_of(&keys.conditions))?;
        let effect = Effect {
            id: id.to_owned(),
            name: keys.name.text().map_or(usual_name, str::to_owned),
            carrier,
            test,
            start: self.effects.code.len(),
            stop: 0,
            opening: None,
            memory: 0,
            text: String::new(),
            line: String::new(),
            location: Some(node.key_location()),
            keys: keys.clone(),
            moment,
        };
        let (is_action, name) = (matches!(effect.moment, Moment::During(_)), effect.name.clone());
        self.effects.all.push(effect);
        let steps = Vec::from_iter(keys.steps.items());
        let opening = match is_action {
            true => Some(self.option(Some(id), &steps)?),
            false => self.block(&steps).map(|()| None)?,
        };
        if self.effects.all.last().is_some_and(|it| it.moment == Moment::Course(CoursePart::Ending))
        {
            self.name_winner()?;
        }
        let stop = self.emit(Control::Stop, &keys.steps);
        if self.effects.code.len() > limits::EFFECT_STEPS {
            let message =
                format!("the effects are over the limit of {} steps", limits::EFFECT_STEPS);
            return Err(Problem::new(message).at(node.key_location()));
        }
        let memory = std::mem::take(&mut self.memory).len();
        let text = Words::new(self.ruleset).effect(carrier, &keys);
        if let Some(effect) = self.effects.all.last_mut() {
            effect.opening =
                opening.map(|it| crate::language::effect::Answer { label: name, ..it });
            (effect.memory, effect.stop, effect.text) = (memory, stop, text.to_string());
            effect.line = text.flat().to_string();
        }
        Ok(())
    }
}

/// When an effect happens.
pub(crate) fn moment(ruleset: &Ruleset, keys: &EffectKeys) -> Result<Moment> {
    const OPENINGS: [&str; 5] = ["completed", "before …", "after …", "during …", "instead of …"];
    let text = match (keys.forbid.text(), keys.when.text()) {
        (Some(action), _) => return Ok(Moment::Forbids(NamedAction::new(action))),
        (None, None) => return Ok(Moment::Called),
        (None, Some(text)) => text.trim(),
    };
    let after = |opening: &str| text.strip_prefix(opening).map(str::trim);
    if let Some(&(_, happening)) = Happening::WORDS.iter().find(|it| it.0 == text) {
        Ok(Moment::Of(happening))
    } else if text == "completed" {
        Ok(Moment::Completed(None))
    } else if let Some(id) = after("completed ") {
        let rule = Resolver::new(ruleset).region(&RegionName(id.to_owned()).into());
        let rule = rule.map_err(|problem| problem.at(keys.when.location()))?;
        // One past the last stands for a removed one, which is never completed.
        Ok(Moment::Completed(rule.or(Some(ruleset.landscape.regions.len() as u8))))
    } else if let Some(action) = after("before ") {
        Ok(Moment::Before(NamedAction::new(action)))
    } else if let Some(action) = after("after ") {
        Ok(Moment::After(NamedAction::new(action)))
    } else if let Some(phase) = after("during ") {
        Ok(Moment::During(phase.to_owned()))
    } else if let Some(phase) = after("instead of phase ") {
        Ok(Moment::Replaces(phase.to_owned()))
    } else if let Some(rule) = after("instead of ") {
        Ok(Moment::InsteadOf(rule.to_owned()))
    } else {
        let known = Happening::WORDS.iter().map(|it| it.0).chain(OPENINGS);
        Err(Problem::unknown("moment", text, known).at(keys.when.location()))
    }
}

impl Resolver<'_> {
    pub(super) fn slot(&self, key: &Key<crate::language::syntax::StepName>) -> Result<usize> {
        let id =
            &key.needed("this needs something that a step remembers", "name that step's id")?.0;
        let unknown =
            || Problem::unknown("earlier step", id, self.remembered_ids()).at(key.location());
        self.remembered(id).ok_or_else(unknown)
    }
}
