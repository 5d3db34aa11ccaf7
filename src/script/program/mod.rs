//! The phases, actions and hooks that a ruleset's Lua has defined.

mod freeze;
mod rule;
mod steps;

use std::ops::Range;

use mlua::{Function, Lua, Table, Value};

pub(super) use self::freeze::Captures;
pub(super) use self::rule::Rule;
use self::steps::PatternHooks;
use super::effects::{ActionEffects, EffectRules};
use super::fault::shortened;
use super::vm::ScriptLine;
use crate::language::effect::CoursePart;
use crate::ruleset::reserved::HOOKS;
use crate::ruleset::{Ruleset, title};
use crate::state::Layout;
use crate::{Location, Problem, Result, limits};

pub(super) struct Program {
    /// Sorted by name, as are the actions of each, so that every thread numbers them alike. After
    /// the game's own comes one for each question of an effect.
    pub phases: Vec<Phase>,
    own_phases: usize,
    /// Whether the game has no phases but the [one in which all is done by hand](Phase::by_hand).
    pub has_no_rules: bool,
    /// The names of all the rules, sorted.
    pub rule_names: Vec<String>,
    pub effects: EffectRules,
    pub actions: Vec<ActionRule>,
    hooks: Vec<Option<Rule>>,
    pub captures: Captures,
    pub steps: PatternHooks,
    /// The prelude's functions for the runtime.
    pub host: Table,
}

/// Words that are either fixed or made by a rule.
pub(super) enum RuleWords {
    Fixed(String),
    Made(Rule),
}

pub(super) struct Phase {
    pub name: String,
    /// The index of the effect that is played in it, if it is a phase of steps.
    pub steps: Option<usize>,
    pub prompt: RuleWords,
    pub enter: Option<Rule>,
    pub otherwise: Option<Rule>,
    /// Whether everybody chooses at once.
    pub is_together: bool,
    pub after: Option<Rule>,
    pub actions: Range<usize>,
    pub location: Option<Location>,
}

impl Phase {
    /// The only phase of a game with no rules of play. It has no actions, and is never left.
    fn by_hand() -> Self {
        let (steps, enter, otherwise, is_together, after, location) = Default::default();
        let (name, prompt) = ("play".to_owned(), RuleWords::Fixed(String::new()));
        Self { name, steps, prompt, enter, otherwise, is_together, after, actions: 0..0, location }
    }
}

pub(super) struct ActionRule {
    pub name: String,
    pub label: String,
    /// The template of its line in the log.
    pub told: Option<String>,
    /// Whether only people are offered it, and only beside some other action.
    pub is_manual: bool,
    /// Whether only its player learns of it.
    pub is_secret: bool,
    pub targets: Option<Rule>,
    pub forbid: Option<Rule>,
    /// `targets` less what `forbid` refuses, in one call.
    pub offer: Option<Rule>,
    pub carries: Option<Rule>,
    pub body: ActionBody,
    pub effects: ActionEffects,
    pub location: Option<Location>,
}

/// What an action does.
pub(super) enum ActionBody {
    Lua(Rule),
    /// It starts the effect with this index.
    Effect(usize),
    /// It gives a question one of its answers, each by its index.
    Answer(usize, usize),
}

/// A rule that the runtime calls by its name, in the order of [`HOOKS`].
#[derive(Clone, Copy, Debug)]
pub(super) enum RuleHook {
    Setup,
    Score,
    Tiebreak,
    Estimate,
    Status,
    DescribeRegion,
    PositionShape,
    PositionPlayers,
    ReadPosition,
    Facts,
}

pub(crate) const PHASE_KEYS: [&str; 6] =
    ["prompt", "enter", "actions", "otherwise", "together", "after"];
pub(crate) const ACTION_KEYS: [&str; 8] =
    ["label", "told", "manual", "secret", "targets", "forbid", "carries", "effect"];

impl Program {
    pub fn read(lua: &Lua, layout: &Layout, host: Table, captures: Captures) -> Result<Self> {
        let ruleset = &*layout.ruleset;
        let reader = ProgramReader { lua, ruleset, offer: host.get("offer")? };
        let globals: Table = host.get("globals")?;
        let rules = reader.table(globals.raw_get("rules")?, "rules")?;
        let hooks = HOOKS.iter().map(|name| reader.rule(&rules, name)).collect::<Result<_>>()?;
        let steps = PatternHooks::read(lua, layout, host.get("taken_steps")?, |it| {
            reader.rule(&rules, it)
        })?;
        let diverted: Table = host.get("diverted")?;
        let functions = rules.pairs::<String, Function>().flatten();
        let rule_names =
            std::collections::BTreeSet::from_iter(functions.map(|it| it.0)).into_iter().collect();
        let (phases, own_phases, has_no_rules, actions, effects) = Default::default();
        let mut program = Self {
            phases,
            own_phases,
            has_no_rules,
            rule_names,
            effects,
            actions,
            hooks,
            steps,
            captures,
            host,
        };
        for (name, phase) in reader.entries(globals.raw_get("phases")?, "phases")? {
            let phase = reader.phase(name, phase, &mut program.actions)?;
            program.phases.push(phase);
        }
        program.add_phases_of_steps(ruleset)?;
        program.has_no_rules = program.phases.is_empty() && program.hook(RuleHook::Setup).is_none();
        program.phases.extend(program.has_no_rules.then(Phase::by_hand));
        program.own_phases = program.phases.len();
        // A step that calls a rule gets the rule itself, even if an effect stands in for it.
        program.add_effects(ruleset, |name| {
            reader
                .rule(&diverted, name)?
                .map_or_else(|| reader.rule(&rules, name), |it| Ok(Some(it)))
        })?;
        let has_steps = [CoursePart::Setup, CoursePart::Turn]
            .into_iter()
            .any(|it| ruleset.effects.of_course(it).is_some());
        if program.hook(RuleHook::Setup).is_none() && !has_steps && !program.has_no_rules {
            return Err(Problem::new("the rules have no set-up")
                .with_help("give ruleset.toml a [turn] with steps, or write function rules.setup(game) in rules.lua")
                .at(ruleset.scripts.first().map(|source| source.file.line(1)))
                .at(ruleset.tree.location()));
        }
        Ok(program)
    }

    /// The phases that Lua has defined, and that of a `[turn]`.
    pub fn own_phases(&self) -> &[Phase] {
        &self.phases[..self.own_phases]
    }

    pub fn hook(&self, hook: RuleHook) -> Option<&Rule> {
        self.hooks[hook as usize].as_ref()
    }
}

struct ProgramReader<'a> {
    lua: &'a Lua,
    ruleset: &'a Ruleset,
    offer: Function,
}

impl ProgramReader<'_> {
    fn phase(&self, name: String, value: Value, actions: &mut Vec<ActionRule>) -> Result<Phase> {
        let table = self.record(value, &name, &PHASE_KEYS)?;
        let first = actions.len();
        let listed: Value = table.raw_get("actions")?;
        if !listed.is_nil() {
            for (name, action) in self.entries(listed, "actions")? {
                actions.push(self.action(name, action)?);
            }
        }
        ActionRule::add_effects(self.ruleset, &name, actions, first)?;
        if actions.len() > limits::ENTRIES {
            return Err(Problem::new(format!(
                "the rules are over the limit of {} actions",
                limits::ENTRIES
            ))
            .at(self.mention(&name)));
        }
        let prompt = match table.raw_get("prompt")? {
            Value::String(text) => RuleWords::Fixed(text.to_string_lossy()),
            _ => self
                .rule(&table, "prompt")?
                .map_or_else(|| RuleWords::Fixed(title(&name)), RuleWords::Made),
        };
        let (is_together, after) = (is_on(&table, "together")?, self.rule(&table, "after")?);
        if let Some(after) = after.as_ref().filter(|_| !is_together) {
            return Err(Problem::new(
                "only a phase in which everybody chooses at once has an \"after\"",
            )
            .with_help("add together = true")
            .at(after.location.clone()));
        }
        Ok(Phase {
            steps: None,
            prompt,
            is_together,
            after,
            enter: self.rule(&table, "enter")?,
            otherwise: self.rule(&table, "otherwise")?,
            actions: first..actions.len(),
            location: self.mention(&name),
            name,
        })
    }

    fn action(&self, name: String, value: Value) -> Result<ActionRule> {
        let table = self.record(value, &name, &ACTION_KEYS)?;
        let effect = self.rule(&table, "effect")?.ok_or_else(|| {
            Problem::new(format!("the action \"{name}\" has no effect"))
                .with_help("add effect = function(game, player, target) … end")
                .at(self.mention(&name))
        })?;
        let label = match table.raw_get("label")? {
            Value::Nil => title(&name),
            Value::String(text) => text.to_string_lossy(),
            _ => return Err(Problem::new("a label is text in quotes").at(self.mention(&name))),
        };
        let told = match table.raw_get("told")? {
            Value::Nil => None,
            Value::String(text) => Some(self.telling(&text.to_string_lossy())?),
            _ => return Err(Problem::new("told is text in quotes").at(self.mention("told"))),
        };
        let (is_manual, is_secret) = (is_on(&table, "manual")?, is_on(&table, "secret")?);
        let (targets, forbid) = (self.rule(&table, "targets")?, self.rule(&table, "forbid")?);
        let offer = targets.as_ref().or(forbid.as_ref()).map(|first| {
            let parts: (Value, Value, Value) =
                (table.raw_get("targets")?, table.raw_get("forbid")?, table.raw_get("carries")?);
            Rule::new(self.lua, self.offer.call(parts)?, first.location.clone())
        });
        let (offer, carries) = (offer.transpose()?, self.rule(&table, "carries")?);
        Ok(ActionRule {
            name,
            label,
            told,
            is_manual,
            is_secret,
            targets,
            forbid,
            offer,
            carries,
            location: effect.location.clone(),
            body: ActionBody::Lua(effect),
            effects: ActionEffects::default(),
        })
    }

    fn telling(&self, text: &str) -> Result<String> {
        const GAPS: [&str; 7] =
            ["player", "action", "target", "carried", "there", "moved", "previous"];
        let mut gaps = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        match gaps.find(|gap| !GAPS.contains(gap)) {
            Some(gap) => Err(Problem::unknown("word for the log", gap, GAPS)
                .at(self.mention(text))
                .at(self.mention("told"))),
            None => Ok(shortened(text).to_owned()),
        }
    }

    /// A table that may have only the `known` keys.
    fn record(&self, value: Value, name: &str, known: &[&str]) -> Result<Table> {
        let entries = self.entries(value.clone(), name)?;
        match entries.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, value)) => {
                let location = value.as_function().and_then(|function| self.definition(function));
                Err(Problem::unknown("key", key, known).at(location).at(self.mention(key)))
            }
            None => self.table(value, name),
        }
    }

    fn table(&self, value: Value, name: &str) -> Result<Table> {
        let wrong = || Problem::new(format!("\"{name}\" should be a table, written with {{ }}"));
        value.as_table().cloned().ok_or_else(|| wrong().at(self.mention(name)))
    }

    /// The entries of a table, sorted by their names.
    fn entries(&self, value: Value, name: &str) -> Result<Vec<(String, Value)>> {
        let table = self.table(value, name)?;
        let mut entries = Vec::new();
        for entry in table.pairs::<Value, Value>().take(limits::ENTRIES + 1) {
            let (Value::String(key), value) = entry? else {
                let problem = Problem::new(format!("each entry of \"{name}\" needs a name"));
                return Err(problem.with_help("write name = …").at(self.mention(name)));
            };
            entries.push((key.to_string_lossy(), value));
        }
        if entries.len() > limits::ENTRIES {
            return Err(Problem::new(format!(
                "\"{name}\" is over the limit of {} entries",
                limits::ENTRIES
            ))
            .at(self.mention(name)));
        }
        entries.sort_by(|(a, _), (b, _)| a.cmp(b));
        Ok(entries)
    }

    fn rule(&self, table: &Table, key: &str) -> Result<Option<Rule>> {
        match table.raw_get(key)? {
            Value::Nil => Ok(None),
            Value::Function(function) => {
                let location = self.definition(&function).or_else(|| self.mention(key));
                Rule::new(self.lua, function, location).map(Some)
            }
            _ => Err(Problem::new(format!("\"{key}\" should be a function"))
                .with_help(format!("write {key} = function(game, player) … end"))
                .at(self.mention(key))),
        }
    }

    fn definition(&self, function: &Function) -> Option<Location> {
        let info = function.info();
        let source = self.ruleset.scripts.get(ScriptLine::script_number(&info.source?)?)?;
        Some(source.file.line(info.line_defined?))
    }

    /// Where a name is given a value, or else first appears. Tables do not know their lines.
    fn mention(&self, name: &str) -> Option<Location> {
        let mentions = || {
            self.ruleset
                .scripts
                .iter()
                .flat_map(|source| source.find(name).map(move |at| (source, at)))
        };
        let assigned = mentions().find(|(source, at)| source.token(at + 1) == "=");
        let (source, at) = assigned.or_else(|| mentions().next())?;
        Some(source.file.locate(source.tokens[at].clone()))
    }
}

fn is_on(table: &Table, key: &str) -> Result<bool> {
    Ok(!matches!(table.raw_get(key)?, Value::Nil | Value::Boolean(false)))
}
