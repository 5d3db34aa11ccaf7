//! Asks the rules for what a table shows beside the components: prompts, reasons and notes.

use super::Engine;
use super::scoring::about_player;
use crate::language::menus::LuaNames;
use crate::ruleset::reserved::HOOKS;
use crate::script::context::actors;
use crate::script::context::{Argument, Context, Mode};
use crate::script::fault::shortened;
use crate::script::program::{ActionBody, Rule, RuleHook, RuleWords};
use crate::state::{Action, ItemId, Object, Region, State, Value};
use crate::{Problem, Result};

/// What the rules say about the choice that is to be made.
#[derive(Default)]
pub(crate) struct Briefing {
    pub prompt: String,
    /// For each action of the phase: its index, and the item that it would put down.
    pub carried: Vec<(u16, ItemId)>,
    /// Targets that the rules refuse, each with the reason.
    pub forbidden: Vec<(Value, String)>,
}

impl Engine {
    /// The words on an action's button.
    pub fn action_label(&self, action: &Action) -> &str {
        self.rule_of(action).map_or("", |rule| &rule.label)
    }

    /// The template of an action's line in the log, if the rules give one.
    pub(crate) fn telling(&self, action: &Action) -> Option<&str> {
        self.rule_of(action)?.told.as_deref()
    }

    /// Whether only its player learns of an action.
    pub(crate) fn is_secret(&self, action: &Action) -> bool {
        self.rule_of(action).is_some_and(|rule| rule.is_secret)
    }

    /// The item that a legal action would put down.
    pub(crate) fn carried(&self, state: &State, action: &Action) -> Result<Option<ItemId>> {
        let Some(stage) = state.flow.stage() else { return Ok(None) };
        self.on(&mut state.clone(), |context| {
            context.carried(&context.program()?.actions[usize::from(action.rule)], stage)
        })
    }

    /// Whether an action has no target, and is one of several that its phase can offer.
    pub(crate) fn is_way_out(&self, action: &Action) -> bool {
        let Some(program) = self.context.program.get() else { return false };
        let own = program.phases.iter().find(|it| it.actions.contains(&usize::from(action.rule)));
        let all = own.into_iter().flat_map(|phase| &program.actions[phase.actions.clone()]);
        action.target == Value::Nil
            && own.is_some_and(|phase| !phase.is_together)
            && all.filter(|rule| !rule.is_manual).count() > 1
    }

    pub(crate) fn phase_names(&self) -> Vec<&str> {
        let phases = self.context.program.get().into_iter().flat_map(|program| &program.phases);
        phases.map(|phase| phase.name.as_str()).collect()
    }

    /// Whether one of the legal actions starts the effect with this index, or answers it.
    pub(crate) fn offers_effect(&self, state: &State, index: usize) -> bool {
        let (Some(program), effects) = (self.context.program.get(), &self.ruleset().effects) else {
            return false;
        };
        state.legal_actions().iter().any(|action| {
            match program.actions[usize::from(action.rule)].body {
                ActionBody::Lua(_) => false,
                ActionBody::Effect(effect) => effect == index,
                ActionBody::Answer(question, _) => {
                    effects.code[effects.questions[question].asked_at].effect == index
                }
            }
        })
    }

    /// What menus can offer of the game's Lua.
    pub(crate) fn lua_names(&self) -> LuaNames {
        let Some(program) = self.context.program.get() else { return LuaNames::default() };
        let actions =
            program.own_phases().iter().flat_map(|it| &program.actions[it.actions.clone()]);
        let answers =
            self.ruleset().effects.choices().flat_map(|it| &it.answers).map(|it| it.name.clone());
        let actions = indexmap::IndexSet::<_>::from_iter(
            actions.filter(|it| !it.is_manual).map(|it| it.name.clone()).chain(answers),
        );
        let is_own = |name: &&String| !HOOKS.contains(&name.as_str()) && !self.is_step(name);
        LuaNames {
            phases: program.own_phases().iter().map(|phase| phase.name.clone()).collect(),
            actions: actions.into_iter().collect(),
            rules: program.rule_names.iter().filter(is_own).cloned().collect(),
        }
    }

    /// Each phase of Lua in the order of the files: its prompt, its line, and the name and label of
    /// each of its own actions.
    #[expect(clippy::type_complexity, reason = "its one caller names the parts")]
    pub(crate) fn lua_phases(&self) -> Vec<(String, crate::Location, Vec<(&str, &str)>)> {
        let Some(program) = self.context.program.get() else { return Vec::new() };
        let mut phases = Vec::from_iter(program.own_phases().iter().filter_map(|phase| {
            let prompt = match &phase.prompt {
                RuleWords::Fixed(text) => shortened(text).to_owned(),
                RuleWords::Made(_) => crate::ruleset::title(&phase.name),
            };
            let own = program.actions[phase.actions.clone()].iter();
            let own = own.filter(|it| matches!(it.body, ActionBody::Lua(_)) && !it.is_manual);
            let first =
                own.clone().filter_map(|it| it.location.clone()).min_by_key(|it| it.line)?;
            Some((prompt, first, own.map(|it| (&*it.name, &*it.label)).collect()))
        }));
        phases.sort_by_key(|it| (it.1.file.matches('/').count(), it.1.line));
        phases
    }

    /// The name of the phase that is to be played, unless the game is over.
    pub fn phase(&self, state: &State) -> Option<&str> {
        self.phase_names().get(usize::from(state.flow.stage()?.phase)).copied()
    }

    pub(crate) fn briefing(&self, state: &State) -> Result<Briefing> {
        let stage = state.flow.stage().filter(|_| state.stall().is_none());
        let Some(stage) = stage else { return Ok(Briefing::default()) };
        self.on(&mut state.clone(), |context| {
            let program = context.program()?;
            let phase = &program.phases[usize::from(stage.phase)];
            let prompt = match &phase.prompt {
                RuleWords::Fixed(text) => shortened(text).to_owned(),
                RuleWords::Made(rule) => words(context, rule, &actors(stage))?.unwrap_or_default(),
            };
            let mut briefing = Briefing { prompt, ..Briefing::default() };
            for index in phase.actions.clone() {
                let rule = &program.actions[index];
                briefing
                    .carried
                    .extend(context.carried(rule, stage)?.map(|item| (index as u16, item)));
                briefing.forbidden.extend(context.forbidden(index, stage)?);
            }
            Ok(briefing)
        })
    }

    /// The note under each player's name.
    pub(crate) fn statuses(&self, state: &State) -> Result<Vec<Option<String>>> {
        self.ask_each(state, RuleHook::Status, (0..self.players()).map(about_player))
    }

    /// What each region is worth, in words.
    pub(crate) fn describe_regions(
        &self,
        state: &State,
        regions: &[Region],
    ) -> Result<Vec<Option<String>>> {
        let about = |&region| [Object::Game, Object::Region(region)].map(Argument::Object);
        self.ask_each(state, RuleHook::DescribeRegion, regions.iter().map(about))
    }

    fn ask_each<'a>(
        &self,
        state: &State,
        hook: RuleHook,
        subjects: impl Iterator<Item = [Argument<'a>; 2]>,
    ) -> Result<Vec<Option<String>>> {
        self.on(&mut state.clone(), |context| {
            let rule = context.program()?.hook(hook);
            subjects
                .map(|arguments| rule.map_or(Ok(None), |rule| words(context, rule, &arguments)))
                .collect()
        })
    }
}

fn words(context: &Context, rule: &Rule, arguments: &[Argument<'_>]) -> Result<Option<String>> {
    context.run(rule, Mode::Look, arguments, |text| match text.text() {
        Some(text) => Ok(Some(shortened(text).to_owned())),
        None if !text.is_true() => Ok(None),
        None => Err(Problem::new(format!("this rule must return text, not {}", text.sort()))),
    })
}
