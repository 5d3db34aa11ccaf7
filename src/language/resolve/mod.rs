//! Looks up the names in patterns and effects, and finds every mistake that needs no game.
//!
//! A name that a mod has removed is no mistake. It stands for nothing, so that a mod can take out
//! a card or a setting without mending each pattern below it.

mod award;
mod course;
mod deeds;
mod each;
mod effect;
mod filled;
mod load;
mod part;
mod questions;
mod steps;
mod things;

use indexmap::IndexMap;

pub(crate) use effect::moment;
pub(crate) use load::read;
pub(crate) use things::SORTS;

use super::effect::Effects;
use super::pattern::{Level, MemorySlot, Patterns, Whose};
use super::syntax::{Key, PlayersName};
use crate::ruleset::{Category, Ruleset};
use crate::{Location, Problem, Result};

pub(crate) struct Resolver<'a> {
    ruleset: &'a Ruleset,
    patterns: &'a Patterns,
    /// The Lua rules that parts have named so far.
    rules: IndexMap<String, Option<Location>>,
    /// The rows of the score sheet that patterns and effects have added so far.
    categories: Vec<Category>,
    effects: Effects,
    /// What the effect in hand remembers, by slot. It is empty outside an effect.
    memory: Vec<Remembered>,
    /// Where the player who does the step in hand is remembered.
    actor: MemorySlot,
    /// Whether the part in hand is about a match, and not about a player.
    is_in_match: bool,
}

#[derive(Clone)]
struct Remembered {
    /// Empty if no step can name it.
    id: String,
    level: Level,
    /// Whether it holds the answer of each of several players.
    is_at_once: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(ruleset: &'a Ruleset) -> Self {
        let (rules, categories, effects, memory, actor, is_in_match) = Default::default();
        let patterns = &ruleset.patterns;
        Self { ruleset, patterns, rules, categories, effects, memory, actor, is_in_match }
    }

    /// Resolves parts that are about a match, or else about a player.
    fn about<T>(&mut self, is_match: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.is_in_match, is_match);
        let result = work(self);
        self.is_in_match = outer;
        result
    }

    /// Whether the part in hand stands directly in a step, whose subject is the effect's card.
    fn is_in_step(&self) -> bool {
        !self.memory.is_empty() && !self.is_in_match
    }

    fn remembered(&self, id: &str) -> Option<MemorySlot> {
        self.memory.iter().rposition(|it| it.id == id && !id.is_empty())
    }

    fn remembered_ids(&self) -> impl Iterator<Item = &str> {
        self.memory.iter().map(|it| it.id.as_str()).filter(|id| !id.is_empty())
    }

    fn players(&self, key: &Key<PlayersName>) -> Result<Option<Whose>> {
        let Some(word) = key.text() else { return Ok(None) };
        let found = self.remembered(word).map(Whose::Remembered).or(Whose::named(word));
        let known = || Whose::WORDS.iter().map(|it| it.0).chain(self.remembered_ids());
        found.map(Some).ok_or_else(|| Problem::unknown("choice", word, known()).at(key.location()))
    }

    /// The index of an entry, or none if a mod has removed it from one of `sections`.
    fn find<T, K>(
        &self,
        entries: &IndexMap<String, T>,
        sections: &[&str],
        what: &str,
        id: &str,
        key: &Key<K>,
    ) -> Result<Option<usize>> {
        match entries.get_index_of(id) {
            None if !self.is_removed(sections, id) => {
                Err(Problem::unknown(what, id, entries.keys()).at(key.location()))
            }
            found => Ok(found),
        }
    }

    fn place<K>(&self, id: &str, key: &Key<K>) -> Result<Option<usize>> {
        let places = &self.ruleset.places;
        self.find(places, &["piles", "grids"], "pile or grid", id, key).map_err(|_| {
            let known = places.keys().map(String::as_str).chain(self.remembered_ids());
            Problem::unknown("pile or grid", id, known).at(key.location())
        })
    }

    /// A place, or all those of a family.
    fn places<K>(&self, id: &str, key: &Key<K>) -> Result<Vec<Option<usize>>> {
        match Vec::from_iter(self.ruleset.family(id).map(Some)) {
            family if family.is_empty() => Ok(vec![self.place(id, key)?]),
            family => Ok(family),
        }
    }

    fn is_removed(&self, sections: &[&str], id: &str) -> bool {
        let removed = self.ruleset.changes().iter().filter(|change| change.after.is_none());
        removed.filter_map(|change| change.key.split_once('.')).any(|(section, key)| {
            // A whole group of settings can go at once.
            let rest = id.strip_prefix(key);
            sections.contains(&section)
                && rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
        })
    }
}

/// Refuses a key that is given where it would do nothing.
fn refuse<T>(key: &Key<T>, name: &str, is_useless: bool, help: &str) -> Result<()> {
    match key.is_given() && is_useless {
        true => Err(key.problem(format!("\"{name}\" does nothing here")).with_help(help)),
        false => Ok(()),
    }
}
