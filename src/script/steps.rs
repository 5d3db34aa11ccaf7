//! Which steps of scoring a ruleset's Lua has taken over, and asking it in their place.

use mlua::{Function, Lua, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Engine;
use super::context::{Argument, Context, Mode};
use super::program::Rule;
use super::vm::Slot;
use crate::ruleset::pattern::When;
use crate::scoring::{Hook, Match, Overrides, PatternHook, Script, Spot, Subject, Totals};
use crate::state::{ItemId, KindId, Layout, Object, Region, Seat, Seats};
use crate::{Problem, Result};

/// How patterns are scored under one ruleset's Lua.
pub(super) struct Steps {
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
    names: FxHashSet<String>,
    hooks: FxHashMap<Hook, Rule>,
}

impl Steps {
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
        for (index, (name, node)) in patterns.rules.iter().enumerate() {
            let missing = || {
                let help = format!("write function rules.{name}(game, player, match) in Lua");
                node.problem(format!("there is no rule \"{name}\"")).with_help(help)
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

impl Engine {
    /// Whether a rule is a step of scoring, and so has an effect even if no Lua calls it.
    pub(crate) fn is_step(&self, rule: &str) -> bool {
        self.context.program.get().is_some_and(|program| program.steps.names.contains(rule))
    }
}

impl Context {
    /// Calls the rule that stands in for a step, with the arguments that the step has in Lua.
    pub fn ask<R>(
        &self,
        hook: Hook,
        mode: Mode,
        seat: Seat,
        subject: Subject<'_>,
        read: impl FnOnce(Slot<'_>) -> Result<R>,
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
    pub fn read_match(&self, slot: Slot<'_>) -> Result<Match> {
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
            self.mirror.object(item).map(|it| spots.extend(Spot::of(&state, it))).ok_or_else(wrong)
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
        let Some(spot) = Spot::of(&self.state.borrow(), Object::Item(card)) else {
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

fn listed<'a>(slot: Slot<'a>, what: &str) -> Result<Slot<'a>> {
    let wrong =
        || Problem::new(format!("this rule must return a list of {what}, not {}", slot.sort()));
    Some(slot).filter(|slot| slot.is_table()).ok_or_else(wrong)
}
