use serde::Serialize;

use super::words::Words;
use crate::Location;
use crate::ruleset::Ruleset;

/// A scoring rule that is a pattern, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ScoringRule {
    /// What mods and Lua call it.
    pub id: String,
    /// Its title.
    pub name: String,
    /// What it does, as a rulebook could print it.
    pub text: String,
    /// Where it is written.
    #[serde(skip)]
    pub location: Option<Location>,
}

impl Ruleset {
    /// The scoring rules that are patterns, in order.
    pub fn patterns(&self) -> impl Iterator<Item = ScoringRule> {
        self.patterns.awards().filter_map(|(index, pattern, _)| {
            Some(ScoringRule {
                id: self.patterns.named.get_index(index)?.0.clone(),
                name: pattern.name.clone(),
                text: Words::new(self).pattern(pattern),
                location: pattern.node.as_ref().map(|node| node.key_location()),
            })
        })
    }
}
