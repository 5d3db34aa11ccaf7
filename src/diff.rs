//! What each variant changes in the rules below it.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::Serialize;

use crate::Location;
use crate::ruleset::lua_names::{before, globals, locate, quoted, rule_mentions};
use crate::ruleset::{Change, LuaSource, Ruleset};

/// All that one variant changes.
#[derive(Clone, Debug, Serialize)]
pub struct VariantDiff {
    /// The variant's id.
    pub variant: String,
    /// What it changes in the TOML.
    pub values: Vec<Change>,
    /// The scoring rules and effects whose words it changes.
    pub scoring: Vec<ScoringChange>,
    /// What it changes in the Lua.
    pub code: Vec<CodeChange>,
}

/// A scoring rule or an effect in words, without a variant and with it.
#[derive(Clone, Debug, Serialize)]
pub struct ScoringChange {
    /// The rule's id.
    pub id: String,
    /// Its words before, unless the variant adds it.
    pub before: Option<String>,
    /// Its words after, unless the variant removes it.
    pub after: Option<String>,
}

/// A line of a variant's Lua that changes a rule or a phase.
#[derive(Clone, Debug, Serialize)]
pub struct CodeChange {
    /// "adds", "wraps", "replaces", "sets" or "removes".
    pub verb: &'static str,
    /// What it changes, such as `rules.score` or `phases.turn.actions.pass`.
    pub name: String,
    /// The file, as messages name it.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
}

/// What the variants that are on change, in the order in which they apply.
///
/// The Lua is read and not run, so a change that depends on a setting is listed either way.
pub fn diff(ruleset: &Ruleset) -> Vec<VariantDiff> {
    let mut phases = HashSet::new();
    let mut code_of = |layer| {
        let mut code = Vec::new();
        for source in ruleset.scripts.iter().filter(|source| source.layer == layer) {
            let mut found = [rule_changes(source), phase_changes(source, &mut phases)].concat();
            found.sort_by_key(|change| change.line);
            code.extend(found);
        }
        code
    };
    // The base game's are not shown, but they tell a new phase from a replaced one.
    code_of(0);
    let of_variant = |(id, layer): (&str, usize)| VariantDiff {
        variant: id.to_owned(),
        values: ruleset.changes().iter().filter(|change| change.variant == id).cloned().collect(),
        scoring: scoring_changes(ruleset, layer).unwrap_or_default(),
        code: code_of(layer),
    };
    ruleset.variants().zip(1..).map(of_variant).collect()
}

/// None if the layers up to this one do not load by themselves.
fn scoring_changes(ruleset: &Ruleset, layer: usize) -> Option<Vec<ScoringChange>> {
    let mut recipe = ruleset.recipe().clone();
    recipe.settings.clear();
    let words = |layers: usize| {
        let ruleset = Ruleset::from_packages(&recipe, ruleset.packages[..layers].to_vec()).ok()?;
        let mut words = IndexMap::<_, String>::new();
        for rule in ruleset.patterns().chain(ruleset.effects()).chain(ruleset.course()) {
            let add = |text: &mut String| *text = format!("{text} {}", rule.text);
            words.entry(rule.id).and_modify(add).or_insert(rule.text);
        }
        Some(words)
    };
    let (old, new) = (words(layer)?, words(layer + 1)?);
    let ids = old.keys().chain(new.keys().filter(|id| !old.contains_key(*id)));
    let change = |id: &String| ScoringChange {
        id: id.clone(),
        before: old.get(id).cloned(),
        after: new.get(id).cloned(),
    };
    Some(ids.map(change).filter(|it| it.before != it.after).collect())
}

fn change(verb: &'static str, name: String, Location { file, line, .. }: Location) -> CodeChange {
    CodeChange { verb, name, file, line }
}

fn rule_changes(source: &LuaSource) -> Vec<CodeChange> {
    let added = rule_mentions(source).filter(|mention| mention.defines);
    let mut changes: Vec<_> =
        added.map(|rule| change("adds", format!("rules.{}", rule.name), rule.location())).collect();
    for (function, verb) in [("wrap", "wraps"), ("replace", "replaces")] {
        for at in globals(source, function).filter(|at| source.token(at + 1) == "(") {
            let name = quoted(source.token(at + 2)).unwrap_or("…");
            changes.push(change(verb, format!("rules.{name}"), locate(source, at)));
        }
    }
    changes
}

fn phase_changes(source: &LuaSource, known: &mut HashSet<String>) -> Vec<CodeChange> {
    let mut changes = Vec::new();
    for start in globals(source, "phases") {
        let (path, end) = path_from(source, start);
        let verb = match (before(source, start), source.token(end), source.token(end + 1)) {
            (_, "=", "nil") => "removes",
            ("function", ..) | (_, "=", _) if path.len() > 2 => "sets",
            (_, "=", _) if known.insert(path.join(".")) => "adds",
            (_, "=", _) => "replaces",
            _ => continue,
        };
        changes.push(change(verb, path.join("."), locate(source, start)));
    }
    changes
}

/// The names of a path such as `a.b["c"]`, and the position of the token after it.
fn path_from(source: &LuaSource, start: usize) -> (Vec<&str>, usize) {
    let (mut path, mut at) = (vec![source.token(start)], start + 1);
    loop {
        let (name, length) = match (source.token(at), source.token(at + 1), source.token(at + 2)) {
            (".", name, _) => (name, 2),
            ("[", key, "]") => (quoted(key).unwrap_or("…"), 3),
            _ => return (path, at),
        };
        path.push(name);
        at += length;
    }
}
