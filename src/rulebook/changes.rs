//! Says how two sets of rules differ, in the rules' own words.

use serde_json::Value as Json;

use super::lua_changes::lua_changes;
use super::quotes::value_words;
use crate::language::syntax::COURSE_SECTIONS;
use crate::ruleset::RuleSummary;
use crate::ruleset::{Node, Package, Ruleset};
use crate::words::listed;

/// The most lines of one sort, and the most names in a line.
const MOST_LISTED: usize = 12;
/// The sections that have sentences of their own, or that players never meet.
const UNTOLD: [&str; 7] = ["settings", "scoring", "measures", "effects", "aims", "fonts", "icons"];

/// What else a variant can change, with its words.
const SINGLE_KEYS: [(&str, &str); 7] = [
    ("ends", "The ending"),
    ("arrangement", "The arrangement of the table"),
    ("winner", "The total that wins"),
    ("link", "Links between neighbours"),
    ("board", "The board"),
    ("teams", "Teams"),
    ("max_actions", "The most actions in a game"),
];

/// A sentence for each thing that is different `after` a change to the rules.
pub fn changes(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let parts = [variants, settings, entries, patterns, effects, course];
    let shortened = |mut lines: Vec<String>| {
        if lines.len() > MOST_LISTED {
            let more = lines.split_off(MOST_LISTED - 1).len();
            lines.push(format!("{more} more such things have changed."));
        }
        lines
    };
    let mut lines = Vec::from_iter(parts.iter().flat_map(|part| shortened(part(before, after))));
    lines.extend(lua_changes(before, after));
    let texts =
        |ruleset: &Ruleset| String::from_iter(ruleset.chapters.iter().filter_map(|it| it.text()));
    if before.variants().eq(after.variants()) && texts(before) != texts(after) {
        lines.push("The rulebook has new words.".to_owned());
    }
    lines
}

fn variants(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let mut lines = Vec::new();
    for (one, other, is_on) in [(after, before, true), (before, after, false)] {
        for (id, chapter) in one.variants().zip(&one.chapters[1..]) {
            if id != Package::DRAFT && other.variants().all(|it| it != id) {
                let state =
                    if is_on { format!("on. {}", chapter.about) } else { "off.".to_owned() };
                lines.push(format!("The variant \"{}\" is {}", chapter.name, state.trim_end()));
            }
        }
    }
    if before.players() != after.players() {
        let (fewest, most) = after.players().into_inner();
        lines.push(format!("The fewest players are {fewest}, and the most {most}."));
    }
    lines
}

fn settings(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let declared = after.settings().filter(|setting| setting.declared);
    let changed = declared.filter_map(|now| {
        let then = before.setting(&now.key).filter(|then| then.value != now.value)?;
        let about = Some(now.about.trim_end_matches('.')).filter(|about| !about.is_empty());
        Some(became(about.unwrap_or(&now.name), Some(&then.value), Some(&now.value)))
    });
    changed.collect()
}

fn became(what: &str, before: Option<&Json>, after: Option<&Json>) -> String {
    let [before, after] = [before, after].map(|it| it.map_or("none".to_owned(), value_words));
    if before == after {
        format!("{what}: changed.")
    } else {
        format!("{what}: {before} → {after}")
    }
}

/// Cards, piles and all else that has an id.
fn entries(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let mut sections = Vec::from_iter(after.tree.keys());
    sections.extend(before.tree.keys().filter(|key| after.tree.get(key).is_none()));
    sections.retain(|section| {
        crate::ruleset::is_section(section) && !UNTOLD.contains(&section.as_str())
    });
    let mut lines = Vec::new();
    for section in sections {
        let find = |ruleset: &Ruleset, id: &str| ruleset.tree.get(section)?.get(id).cloned();
        for (one, other, verb) in [(after, before, "New"), (before, after, "Removed")] {
            let own = one.tree.section(section).filter(|(id, _)| find(other, id).is_none());
            let names = Vec::from_iter(own.map(|(id, node)| node.title(id)));
            match names.len() {
                0 => {}
                1..=MOST_LISTED => {
                    lines.push(format!("{verb} {section}: {}.", listed(names, "and")));
                }
                count => lines.push(format!("{verb} {section}: {count}.")),
            }
        }
        for (id, now) in after.tree.section(section) {
            lines
                .extend(find(before, id).iter().flat_map(|then| values(&now.title(id), then, now)));
        }
    }
    for (key, what) in SINGLE_KEYS {
        match [before, after].map(|it| it.tree.get(key)) {
            [Some(then), Some(now)] if then.table().is_some() => {
                lines.extend(values(what, then, now));
            }
            nodes => {
                let [then, now] = nodes.map(|node| node.map(Node::to_json));
                let is_table =
                    [&then, &now].iter().any(|it| it.as_ref().is_some_and(Json::is_object));
                match then == now {
                    true => {}
                    false if is_table => lines.push(format!("{what}: changed.")),
                    false => lines.push(became(what, then.as_ref(), now.as_ref())),
                }
            }
        }
    }
    lines
}

fn values(name: &str, before: &Node, after: &Node) -> Vec<String> {
    let mut paths = Vec::from_iter(after.leaves().into_iter().map(|(path, _)| path));
    let gone = before.leaves().into_iter().map(|(path, _)| path);
    paths.extend(Vec::from_iter(gone.filter(|path| !paths.contains(path))));
    // An effect has a sentence of its own.
    paths.retain(|path| path.split('.').next() != Some("effect"));
    let changed = paths.iter().filter_map(|path| {
        let [then, now] = [before, after].map(|it| path.split('.').try_fold(it, Node::get));
        let [then, now] = [then, now].map(|node| node.map(Node::to_json));
        let what = format!("{name}, {}", path.replace(['.', '_'], " "));
        (then != now).then(|| became(&what, then.as_ref(), now.as_ref()))
    });
    changed.collect()
}

/// The sentences of the set-up, rounds, turn and ending that have come or gone.
fn course(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let [then, now] = [before, after]
        .map(|ruleset| Vec::from_iter(ruleset.course().into_iter().map(|it| (it.name, it.text))));
    let gone = then.iter().filter(|it| !now.contains(it));
    let new = now.iter().filter(|it| !then.contains(it));
    let mut lines =
        Vec::from_iter(gone.map(|(section, text)| format!("{section}, no longer: {text}")));
    lines.extend(new.map(|(section, text)| format!("{section}, now: {text}")));
    if lines.is_empty() && then != now {
        lines.push("The steps are in another order.".to_owned());
    }
    // A changed setting has a sentence of its own, and shows in the steps that use it.
    let is_rewritten = |section: &&str| {
        before.tree.get(section).map(Node::to_json) != after.tree.get(section).map(Node::to_json)
    };
    match COURSE_SECTIONS.iter().any(is_rewritten) {
        true if lines.is_empty() => vec!["A step has changed, but not its words.".to_owned()],
        true => lines,
        false => Vec::new(),
    }
}

fn effects(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let [then, now] = [before, after].map(|ruleset| Vec::from_iter(ruleset.effects()));
    let is_in = |all: &[RuleSummary], it: &RuleSummary| {
        all.iter().any(|other| (&other.id, &other.text) == (&it.id, &it.text))
    };
    let new = now.iter().filter(|it| !is_in(&then, it)).map(|it| {
        match then.iter().any(|old| old.id == it.id) {
            true => format!("{} now: {}", it.name, it.text),
            false => format!("{}: {}", it.name, it.text),
        }
    });
    let copies = |all: &[RuleSummary], id: &str| all.iter().filter(|it| it.id == id).count();
    let gone = then
        .iter()
        .filter(|old| !is_in(&now, old) && copies(&now, &old.id) < copies(&then, &old.id));
    new.chain(gone.map(|old| format!("{} no longer does this: {}", old.name, old.text))).collect()
}

fn patterns(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let [then, now] = [before, after].map(|ruleset| Vec::from_iter(ruleset.patterns()));
    let keys = |ruleset: &Ruleset, id: &str| Some(ruleset.tree.get("scoring")?.get(id)?.to_json());
    let new = now.iter().filter_map(|rule| match then.iter().find(|old| old.id == rule.id) {
        Some(old) if old.text == rule.text => (keys(before, &rule.id) != keys(after, &rule.id))
            .then(|| format!("The rule \"{}\" has changed.", rule.name)),
        Some(_) => Some(format!("{} now: {}", rule.name, rule.text)),
        None => Some(format!("{}, a new rule: {}", rule.name, rule.text)),
    });
    let gone = then.iter().filter(|old| now.iter().all(|rule| rule.id != old.id));
    new.chain(gone.map(|old| format!("{} no longer scores.", old.name))).collect()
}
