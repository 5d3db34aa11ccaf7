//! Names the rules in Lua that differ between two sets of rules. Comments and layout do not count.

use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexMap;

use crate::ruleset::{LuaSource, Package, Ruleset, title};
use crate::words::listed;

/// Past this many changed rules, they share one sentence.
const MOST_SENTENCES: usize = 4;

/// A hash of each rule's or phase's tokens, by its title. Lua with no name has an empty title.
type RuleHashes = IndexMap<String, u64>;

/// Lua cannot word itself, so these sentences only say which rules are new, changed or gone.
pub(super) fn lua_changes(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let (mut then, mut now) = (rule_hashes(before, after), rule_hashes(after, before));
    let unnamed = match (then.shift_remove(""), now.shift_remove("")) {
        (then, now) if then == now => None,
        (None, _) => Some("There are new rules in Lua."),
        (_, None) => Some("Some rules in Lua are gone."),
        _ => Some("A rule that has no name has changed."),
    };
    let changed = now.keys().filter(|name| then.get(*name).is_some_and(|old| *old != now[*name]));
    let new = now.keys().filter(|name| !then.contains_key(*name));
    let gone = then.keys().filter(|name| !now.contains_key(*name));
    let lines = [
        sentences(changed, "has changed", "have changed"),
        sentences(new, "is new", "are new"),
        sentences(gone, "is gone", "are gone"),
    ];
    lines.into_iter().flatten().chain(unnamed.map(str::to_owned)).collect()
}

fn sentences<'a>(names: impl Iterator<Item = &'a String>, one: &str, many: &str) -> Vec<String> {
    let names = Vec::from_iter(names.map(|name| format!("\"{name}\"")));
    if names.len() > MOST_SENTENCES {
        return vec![format!("The rules {} {many}.", listed(names, "and"))];
    }
    names.iter().map(|name| format!("The rule {name} {one}.")).collect()
}

/// Leaves out a variant that `other` lacks, since switching it has a sentence of its own.
fn rule_hashes(ruleset: &Ruleset, other: &Ruleset) -> RuleHashes {
    let mut rules = IndexMap::new();
    for source in &ruleset.scripts {
        let id = &ruleset.packages[source.layer].id;
        if source.layer == 0 || id == Package::DRAFT || other.variants().any(|it| it == id) {
            split_into_rules(source, &mut rules);
        }
    }
    rules.into_iter().map(|(name, hasher)| (name, hasher.finish())).collect()
}

/// What a token has opened, and a later one will close.
#[derive(PartialEq)]
enum OpenedBy {
    BracketOrBlock,
    /// Luau's `if a then b else c`, which has no `end`.
    IfExpression,
}

/// Gives each statement of a file to the rule that it defines, with the conditions around it.
///
/// A parser would recurse, so a deeply nested file could overflow its stack.
fn split_into_rules(source: &LuaSource, rules: &mut IndexMap<String, DefaultHasher>) {
    // Each `if` or loop around the statement, as a hash of its heading and of those around it.
    let mut headings: Vec<DefaultHasher> = Vec::new();
    let (mut is_in_heading, mut awaits_value) = (false, false);
    let (mut open, mut rule) = (Vec::new(), None);
    for at in 0..source.tokens.len() {
        let token = source.token(at);
        let is_value = std::mem::replace(&mut awaits_value, is_followed_by_value(token));
        let is_outermost = open.is_empty();
        match token {
            "if" if is_value => open.push(OpenedBy::IfExpression),
            "then" | "else" if open.last() == Some(&OpenedBy::IfExpression) => {
                open.pop_if(|_| token == "else");
                awaits_value = true;
            }
            "then" | "do" if is_outermost && is_in_heading => {
                is_in_heading = false;
                continue;
            }
            "if" | "for" | "while" | "do" | "repeat" if is_outermost => {
                headings.push(headings.last().cloned().unwrap_or_default());
                is_in_heading = !matches!(token, "do" | "repeat");
            }
            "elseif" | "else" if is_outermost => {
                headings.last_mut().into_iter().for_each(|heading| token.hash(heading));
                is_in_heading = token == "elseif";
                continue;
            }
            "end" | "until" if is_outermost => {
                headings.pop();
                continue;
            }
            "(" | "[" | "{" | "function" | "if" | "do" | "repeat" => {
                open.push(OpenedBy::BracketOrBlock);
            }
            ")" | "]" | "}" | "end" | "until" => _ = open.pop(),
            _ => {}
        }
        if let Some(heading) = headings.last_mut().filter(|_| is_in_heading) {
            token.hash(heading);
            continue;
        }
        if is_outermost && !is_value && is_name(token) && !matches!(token, "and" | "or") {
            rule = rule_defined_at(source, at).map(|name| {
                let entry = rules.entry(name);
                let index = entry.index();
                headings.last().map(Hasher::finish).hash(entry.or_default());
                index
            });
        }
        let is_layout = token == ";" || token == "," && source.token(at + 1) == "}";
        if let Some(index) = rule.filter(|_| !is_layout) {
            token.hash(&mut rules[index]);
        }
    }
}

/// The title of the rule of the statement that starts here, or none if that only loads a file.
fn rule_defined_at(source: &LuaSource, start: usize) -> Option<String> {
    let mut at = start;
    while matches!(source.token(at), "local" | "function") {
        at += 1;
    }
    let is_declared = at > start;
    let unquoted = |at| source.token(at).trim_matches(['"', '\'']);
    let mut path = vec![source.token(at)];
    loop {
        let (name, length) = match source.token(at + 1) {
            ":" if source.token(start) == "local" => break,
            "." | ":" => (source.token(at + 2), 2),
            "[" if source.token(at + 2).starts_with(['"', '\'']) => (unquoted(at + 2), 3),
            _ => break,
        };
        path.push(name);
        at += length;
    }
    Some(match path[..] {
        ["require" | "do" | "repeat"] => return None,
        ["rules" | "phases", name, ..] => title(name),
        ["wrap" | "replace"] if !is_declared => title(unquoted(at + 2)),
        _ if is_declared || source.token(at + 1) == "=" => title(&path.join("_")),
        _ => String::new(),
    })
}

fn is_name(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// Whether the statement goes on after this token.
fn is_followed_by_value(token: &str) -> bool {
    let is_sign = token.chars().all(|it| "+-*/%^#<>=~.:,([{|&".contains(it)) && token != "...";
    is_sign || matches!(token, "and" | "or" | "not" | "return" | "local" | "function" | "in")
}
