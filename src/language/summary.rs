//! The rules that are data, in words.

use serde::Serialize;

use super::syntax::{CourseKeys, declared};
use super::words::{Passage, Words};
use crate::Location;
use crate::ruleset::Ruleset;

/// A scoring rule or an effect, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RuleSummary {
    /// What mods and Lua call it. An effect on a card has the card's id.
    pub id: String,
    /// Its title.
    pub name: String,
    /// What it does, as a rulebook could print it. A long one is a list, with a line for each item.
    pub text: String,
    /// Where it is written.
    #[serde(skip)]
    pub location: Option<Location>,
}

impl Ruleset {
    /// The scoring rules that are patterns, in order.
    pub fn patterns(&self) -> impl Iterator<Item = RuleSummary> {
        self.patterns.awards().filter_map(|(index, pattern, _)| {
            Some(RuleSummary {
                id: self.patterns.named.get_index(index)?.0.clone(),
                name: pattern.name.clone(),
                text: Words::new(self).pattern(pattern),
                location: pattern.node.as_ref().map(|node| node.key_location()),
            })
        })
    }

    /// What will end the game, in a sentence, if its `[ending]` says so.
    pub fn ending_words(&self) -> Option<String> {
        let ending = self.effects.course.keys.as_ref()?.ending.get()?;
        ending.when.is_given().then(|| Words::new(self).ends_when(ending).flat().to_string())
    }

    /// The last round that its `[ending]` names, and whatever else ends the game, to follow "when".
    pub(crate) fn ending_in_brief(&self) -> Option<(Option<f64>, Option<String>)> {
        let ending = self.effects.course.keys.as_ref()?.ending.get()?;
        ending.when.is_given().then(|| Words::new(self).ends_in_brief(ending))
    }

    /// Each sentence of the set-up, the rounds, the turn and the ending, under its section's id and title.
    pub fn course(&self) -> Vec<RuleSummary> {
        let Some(keys) = &self.effects.course.keys else { return Vec::new() };
        let mut all = Vec::new();
        for section in declared::<CourseKeys>() {
            for Passage { opening, steps, .. } in Words::new(self).course(keys, section.key) {
                let opening = Some((opening, None)).filter(|it| !it.0.is_empty());
                let steps = steps.into_iter().map(|(words, key)| (words, key.location()));
                all.extend(opening.into_iter().chain(steps).map(|(words, location)| RuleSummary {
                    id: section.key.to_owned(),
                    name: section.title.to_owned(),
                    text: words.flat().to_string(),
                    location,
                }));
            }
        }
        all
    }

    /// The effects of the components, and then the game's own.
    pub fn effects(&self) -> impl Iterator<Item = RuleSummary> {
        self.effects.written().iter().map(|effect| RuleSummary {
            id: effect.id.clone(),
            name: effect.name.clone(),
            text: effect.text.clone(),
            location: effect.location.clone(),
        })
    }
}
