//! Tells whether any rule could be what makes a component's text come true.
//!
//! No program can tell what words promise. It can tell that no rule treats a component
//! differently from the rest of its pile, and then its own words can have no force.

use std::collections::HashSet;

use serde_json::Value as Json;

use crate::language::syntax::COURSE_SECTIONS;
use crate::ruleset::{Kind, Node, Ruleset};

/// The words of a game's Lua, patterns and effects.
pub(super) struct RuleWords(HashSet<String>);

impl RuleWords {
    pub fn of(ruleset: &Ruleset) -> Self {
        let mut words = Self(HashSet::new());
        let files = ruleset.packages.iter().flat_map(|package| package.files());
        for (_, code) in files.filter(|(name, _)| name.ends_with(".lua")) {
            for line in String::from_utf8_lossy(code).lines() {
                words.add(line.split("--").next().unwrap_or(line));
            }
        }
        let sections = [["scoring", "measures", "sets", "effects"], COURSE_SECTIONS].concat();
        let entries = sections.into_iter().flat_map(|it| ruleset.tree.section(it)).map(|it| it.1);
        let carried = ruleset.kinds.values().flat_map(|it| it.when.iter().chain(&it.effect));
        entries.chain(carried).map(Node::to_json).for_each(|keys| words.add_values(&keys));
        words
    }

    fn add(&mut self, text: &str) {
        let words = text.split(|it: char| !it.is_alphanumeric() && !"-_".contains(it));
        self.0.extend(words.chain(text.split(['"', '\''])).map(str::to_owned));
    }

    fn add_values(&mut self, keys: &Json) {
        const PROSE: [&str; 5] = ["name", "plural", "text", "label", "otherwise_label"];
        match keys {
            Json::String(text) => self.add(text),
            Json::Array(items) => items.iter().for_each(|it| self.add_values(it)),
            Json::Object(table) => {
                let named = table.iter().filter(|(key, _)| !PROSE.contains(&key.as_str()));
                named.for_each(|(_, it)| self.add_values(it));
            }
            _ => {}
        }
    }

    /// Whether the kind with this index has words on it, and no rule singles it out.
    pub fn leave_unenforced(&self, ruleset: &Ruleset, index: usize) -> bool {
        let Some((id, kind)) = ruleset.kinds.get_index(index) else { return false };
        let text = kind.node.get("text").and_then(|it| it.decode::<String>().ok());
        // Text with a gap in it follows a rule, a setting or a field.
        let has_own_words =
            text.is_some_and(|it| it.contains(char::is_alphabetic) && !it.contains('{'));
        let sets_it_apart = |(field, value): (&String, &Json)| {
            let lacks = |it: &Kind| it.home == kind.home && !it.fields.contains_key(field);
            value.as_str().is_some_and(|word| self.0.contains(word))
                || self.0.contains(field) && ruleset.kinds.values().any(lacks)
        };
        has_own_words
            && kind.effect.is_none()
            && ruleset.patterns.conditions[index].is_none()
            && !self.0.contains(id)
            && !kind.fields.iter().any(sets_it_apart)
    }
}
