//! Ties effects to the phases, actions and rules that a game's Lua has defined.

use rustc_hash::FxHashMap;

use crate::language::effect::{Answer, Control, Deed, Effect, Moment};
use crate::ruleset::Ruleset;
use crate::script::program::{ActionBody, ActionRule, Phase, Program, Rule, RuleWords};
use crate::{Location, Problem, Result};

/// The indices of the effects that have to do with one action.
#[derive(Default)]
pub(in crate::script) struct ActionEffects {
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    pub forbidding: Vec<usize>,
}

/// What effects need of the Lua.
#[derive(Default)]
pub(in crate::script) struct EffectRules {
    /// The rules that steps call, by name.
    pub called: FxHashMap<String, Rule>,
    /// For each kind, whether moving it can set an effect off.
    pub is_watched: Vec<bool>,
}

impl ActionRule {
    fn of_steps(answer: &Answer, body: ActionBody, location: Option<Location>) -> Self {
        Self {
            name: answer.name.clone(),
            label: answer.label.clone(),
            told: Some(answer.told.clone()),
            is_manual: false,
            is_secret: false,
            targets: None,
            forbid: None,
            offer: None,
            carries: None,
            body,
            effects: ActionEffects::default(),
            location,
        }
    }

    /// Adds the actions that effects give the phase with this name, whose own begin at `first`.
    pub fn add_effects(
        ruleset: &Ruleset,
        phase: &str,
        actions: &mut Vec<Self>,
        first: usize,
    ) -> Result<()> {
        for (index, effect) in ruleset.effects.all.iter().enumerate() {
            if let (Moment::During(name), Some(opening)) = (&effect.moment, &effect.opening)
                && name == phase
            {
                if actions[first..].iter().any(|action| action.name == opening.name) {
                    let message =
                        format!("the phase \"{phase}\" has an action \"{}\" already", opening.name);
                    return Err(Problem::new(message)
                        .with_help("choose another id")
                        .at(effect.location.clone()));
                }
                actions.push(Self::of_steps(
                    opening,
                    ActionBody::Effect(index),
                    effect.location.clone(),
                ));
            }
        }
        Ok(())
    }
}

impl Program {
    /// Checks the names that effects use, and adds a phase for each of their questions.
    pub fn add_effects(
        &mut self,
        ruleset: &Ruleset,
        named: impl Fn(&str) -> Result<Option<Rule>>,
    ) -> Result<()> {
        let effects = &ruleset.effects;
        self.effects.is_watched = vec![false; ruleset.kinds.len()];
        for instruction in &effects.code {
            let checked = match &instruction.command {
                Control::Do(Deed::Go { phase, .. }, _) => self.phase_named(phase).map(drop),
                Control::Do(Deed::Call(name, _), _) => match named(name)? {
                    Some(rule) => Ok(_ = self.effects.called.insert(name.clone(), rule)),
                    None => Err(Problem::unknown("rule", name, &self.rule_names)),
                },
                _ => Ok(()),
            };
            checked.map_err(|problem| problem.at(instruction.location.clone()))?;
        }
        for (index, question) in effects.questions.iter().enumerate() {
            let (first, location) = (self.actions.len(), &effects.code[question.asked_at].location);
            for (number, answer) in question.answers.iter().enumerate() {
                self.actions.push(ActionRule::of_steps(
                    answer,
                    ActionBody::Answer(index, number),
                    location.clone(),
                ));
            }
            // What can be done during a phase of steps can be done at each of its questions.
            let phase = effects.all[effects.code[question.asked_at].effect].moment.phase();
            if let Some(phase) = phase.filter(|_| question.at_once.is_none()) {
                let own = Some(question.id.as_str()).filter(|&id| id != phase);
                for name in own.into_iter().chain([phase]) {
                    ActionRule::add_effects(ruleset, name, &mut self.actions, first)?;
                }
            }
            self.phases.push(Phase {
                steps: None,
                name: question.id.clone(),
                prompt: RuleWords::Fixed(question.prompt.clone()),
                enter: None,
                otherwise: None,
                is_together: question.at_once.is_some(),
                after: None,
                actions: first..self.actions.len(),
                location: location.clone(),
            });
        }
        for (index, effect) in effects.all.iter().enumerate() {
            let at = || {
                effect.keys.when.given().map_or(effect.keys.forbid.location(), |it| it.location())
            };
            self.attach(index, effect, ruleset).map_err(|problem| problem.at(at()))?;
        }
        Ok(())
    }

    /// Has steps stand in for the phases that they replace, and adds the phase of a `[turn]`.
    pub fn add_phases_of_steps(&mut self, ruleset: &Ruleset) -> Result<()> {
        // A mod's replacement comes before the turn, and must outlast it.
        let all = ruleset.effects.all.iter().enumerate();
        let (turn, others): (Vec<_>, Vec<_>) =
            all.partition(|it| matches!(it.1.moment, Moment::Course(_)));
        for (index, effect) in turn.into_iter().chain(others) {
            let Some(name) = effect.moment.phase() else { continue };
            let phase = Phase {
                name: name.to_owned(),
                steps: Some(index),
                prompt: RuleWords::Fixed(effect.name.clone()),
                enter: None,
                otherwise: None,
                is_together: false,
                after: None,
                actions: 0..0,
                location: effect.location.clone(),
            };
            match self.phases.iter_mut().find(|it| it.name == name) {
                Some(replaced) => *replaced = phase,
                None if matches!(effect.moment, Moment::Course(_)) => self.phases.push(phase),
                None => {
                    let known = self.phases.iter().map(|it| &it.name);
                    return Err(
                        Problem::unknown("phase", name, known).at(effect.keys.when.location())
                    );
                }
            }
        }
        Ok(())
    }

    fn attach(&mut self, index: usize, effect: &Effect, ruleset: &Ruleset) -> Result<()> {
        let named = match &effect.moment {
            Moment::Before(action) | Moment::After(action) | Moment::Forbids(action) => action,
            Moment::During(phase) => {
                let known = || {
                    self.own_phases()
                        .iter()
                        .map(|it| it.name.as_str())
                        .chain(ruleset.effects.choices().map(|it| it.id.as_str()))
                };
                return known()
                    .find(|it| it == phase)
                    .map(drop)
                    .ok_or_else(|| Problem::unknown("phase", phase, known()));
            }
            Moment::InsteadOf(rule) if !self.rule_names.contains(rule) => {
                return Err(Problem::unknown("rule", rule, &self.rule_names));
            }
            Moment::InsteadOf(_) | Moment::Called | Moment::Replaces(_) | Moment::Course(_) => {
                return Ok(());
            }
            Moment::Of(_) | Moment::Completed(_) => {
                // Any tile may complete the region that another is in.
                let carrier =
                    effect.carrier.filter(|_| !matches!(effect.moment, Moment::Completed(_)));
                match carrier {
                    Some(kind) => self.effects.is_watched[kind] = true,
                    None => self.effects.is_watched.fill(true),
                }
                return Ok(());
            }
        };
        if self.actions.iter().all(|action| action.name != named.name) {
            let known =
                std::collections::BTreeSet::from_iter(self.actions.iter().map(|it| &it.name));
            return Err(Problem::unknown("action", &named.name, known));
        }
        for phase in &self.phases {
            for action in
                self.actions[phase.actions.clone()].iter_mut().filter(|it| it.name == named.name)
            {
                match effect.moment {
                    Moment::Before(_) if phase.is_together => {
                        let problem = Problem::new(
                            "nothing can come before an action that everybody chooses at once",
                        );
                        return Err(problem.with_help("write \"after\" in place of \"before\""));
                    }
                    Moment::Before(_) => action.effects.before.push(index),
                    Moment::After(_) => action.effects.after.push(index),
                    _ => action.effects.forbidding.push(index),
                }
            }
        }
        Ok(())
    }

    /// The index of one of the game's own phases.
    pub fn phase_named(&self, name: &str) -> Result<u16> {
        let names = || self.own_phases().iter().map(|phase| &phase.name);
        let index = names().position(|it| it == name);
        index.map(|index| index as u16).ok_or_else(|| Problem::unknown("phase", name, names()))
    }
}
