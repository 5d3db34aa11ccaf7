//! Which steps of scoring a ruleset's Lua has taken over.

use mlua::{Function, Lua, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use super::rule::Rule;
use crate::language::pattern::When;
use crate::scoring::{Hook, Overrides, PatternHook, Totals};
use crate::state::Layout;
use crate::{Problem, Result};

/// How patterns are scored under one ruleset's Lua.
pub(in crate::script) struct PatternHooks {
    pub overrides: Overrides,
    pub totals: Totals,
    /// The patterns that are scored for each player at the end.
    pub of_players: Vec<usize>,
    /// Whether a rule is `scoring.award`. Otherwise the runtime calls that, after `rules.score`.
    pub rules_award: bool,
    /// Whether a rule is `scoring.award_region`. Otherwise the runtime calls that as a turn ends.
    pub rules_award_regions: bool,
    /// Whether the scores at the end need no Lua at all.
    pub is_native: bool,
    /// The patterns that the runtime awards for completed regions, each after its way of connecting.
    pub on_completion: Vec<(u8, usize)>,
    /// The rules that are steps.
    pub names: FxHashSet<String>,
    hooks: FxHashMap<Hook, Rule>,
}

impl PatternHooks {
    /// `taken` is the list that `scoring.lua` makes, and `named` finds a rule by its name.
    pub fn read(
        lua: &Lua,
        layout: &Layout,
        taken: Vec<Table>,
        named: impl Fn(&str) -> Result<Option<Rule>>,
    ) -> Result<Self> {
        let patterns = &layout.ruleset.patterns;
        let (mut hooks, mut names) = (FxHashMap::default(), FxHashMap::default());
        let (mut rules_award, mut score_is_plain) = (false, named("score")?.is_none());
        for entry in taken {
            let (step, name): (String, Option<String>) = (entry.get("step")?, entry.get("rule")?);
            let instead: Option<Function> = entry.get("instead")?;
            let Some(hook) = hook(&step, entry.get("pattern")?) else {
                rules_award = true;
                score_is_plain |= name.as_deref() == Some("score") && instead.is_none();
                continue;
            };
            if let Some(name) = name
                && let Some(other) = names.insert(hook, name.clone())
            {
                let problem = Problem::new(format!(
                    "the rules \"{other}\" and \"{name}\" are one step of scoring"
                ));
                let first_line = layout.ruleset.scripts.last().map(|source| source.file.line(1));
                return Err(problem
                    .with_help("keep the game's name for it, and wrap that")
                    .at(first_line));
            }
            hooks.extend(
                instead.map(|it| Rule::new(lua, it, None).map(|rule| (hook, rule))).transpose()?,
            );
        }
        for (index, (name, location)) in patterns.rules.iter().enumerate() {
            let missing = || {
                let help = format!("write function rules.{name}(game, player, match) in Lua");
                Problem::new(format!("there is no rule \"{name}\""))
                    .with_help(help)
                    .at(location.clone())
            };
            hooks.insert(Hook::Rule(index), named(name)?.ok_or_else(missing)?);
        }
        let overrides = Overrides::new(patterns.named.len(), hooks.keys().copied());
        let totals = Totals::new(layout, &overrides);
        let rules_award_regions = names.contains_key(&Hook::AwardRegion);
        let left_to_us = patterns.awards().filter(|(.., award)| {
            award.when == When::Completed
                && !(rules_award_regions && award.usual_region(patterns).is_some())
        });
        Ok(Self {
            of_players: totals.of_players(),
            is_native: score_is_plain && hooks.is_empty(),
            on_completion: left_to_us
                .filter_map(|(index, _, it)| Some((it.region?, index)))
                .collect(),
            overrides,
            totals,
            rules_award,
            rules_award_regions,
            names: names.into_values().collect(),
            hooks,
        })
    }

    /// What to call in place of a step.
    pub fn instead(&self, hook: Hook) -> Option<&Rule> {
        self.overrides.has(hook).then(|| self.hooks.get(&hook))?
    }
}

/// None for the step that awards everything, which nothing but a rule calls.
fn hook(step: &str, pattern: Option<usize>) -> Option<Hook> {
    Some(match (step, pattern) {
        ("award_player", _) => Hook::AwardPlayer,
        ("award_region", _) => Hook::AwardRegion,
        ("holders", _) => Hook::Holders,
        ("link", _) => Hook::Link,
        ("value", Some(index)) => Hook::Pattern(index, PatternHook::Value),
        ("matches", Some(index)) => Hook::Pattern(index, PatternHook::Matches),
        ("points", Some(index)) => Hook::Pattern(index, PatternHook::Points),
        ("award", Some(index)) => Hook::Pattern(index, PatternHook::Award),
        ("award_match", Some(index)) => Hook::Pattern(index, PatternHook::AwardMatch),
        _ => return None,
    })
}
