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
        for (index, effect) in effects.all.iter().enumerate() {
            let at = || {
                effect.keys.when.given().map_or(effect.keys.forbid.location(), |it| it.location())
            };
            self.attach(index, effect).map_err(|problem| problem.at(at()))?;
        }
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
            self.phases.push(Phase {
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
        Ok(())
    }

    fn attach(&mut self, index: usize, effect: &Effect) -> Result<()> {
        let named = match &effect.moment {
            Moment::Before(action) | Moment::After(action) | Moment::Forbids(action) => action,
            Moment::During(phase) => return self.phase_named(phase).map(drop),
            Moment::InsteadOf(rule) if !self.rule_names.contains(rule) => {
                return Err(Problem::unknown("rule", rule, &self.rule_names));
            }
            Moment::InsteadOf(_) | Moment::Called => return Ok(()),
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
