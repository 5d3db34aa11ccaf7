//! Reads patterns from the TOML, and finds every mistake that can be found without a game.
//!
//! A name that a mod has removed is no mistake. It stands for nothing, so that a mod can take out
//! a card or a setting without mending each pattern below it.

mod award;
mod each;
mod filter;
mod part;
mod probe;
mod table;

use indexmap::IndexMap;
use serde_json::Value as Json;

pub(crate) use probe::Probe;

use super::keys::LinkKeys;
use super::{
    Class, Classes, Each, Filter, Level, Likeness, Look, Members, Noun, Part, Pattern, Patterns,
    Reads, SECTIONS, Scope, Selection, Source,
};
use crate::ruleset::{Category, Kind, Node, Ruleset, title};
use crate::{Problem, Result};

struct Reader<'a> {
    ruleset: &'a Ruleset,
    patterns: Patterns,
    /// The rows of the score sheet, with those that patterns have added.
    categories: Vec<Category>,
    /// The card whose condition is being read, for which `{field}` stands.
    card: Option<&'a Kind>,
}

/// The patterns of a ruleset that is otherwise whole, and its categories with theirs.
pub(in crate::ruleset) fn read(ruleset: &Ruleset) -> Result<(Patterns, Vec<Category>)> {
    let classes = Classes {
        kinds: ruleset.kinds.len(),
        terrains: ruleset.landscape.terrains.len(),
        marks: ruleset.landscape.marks.len(),
    };
    let patterns = Patterns { classes, home: home(ruleset), ..Patterns::default() };
    let categories = ruleset.categories().to_vec();
    let mut reader = Reader { ruleset, patterns, categories, card: None };
    reader.read_sets()?;
    reader.declare()?;
    reader.read_link()?;
    reader.read_claims()?;
    reader.read_conditions()?;
    reader.read_patterns()?;
    Ok((reader.patterns, reader.categories))
}

impl Each {
    /// A search for groups or lines of the kinds and sets with these ids, or of any cards.
    pub fn searching(
        ruleset: &Ruleset,
        look: Look,
        ids: &[String],
        likeness: Likeness,
    ) -> Result<Self> {
        let patterns = &ruleset.patterns;
        let mut members = vec![false; patterns.classes.count()];
        let kinds = (0..ruleset.kinds.len()).filter(|_| ids.is_empty());
        let mut classes: Vec<_> = kinds.map(Classes::kind).collect();
        for id in ids {
            let known = || patterns.sets.keys().chain(ruleset.kinds.keys());
            match (patterns.sets.get(id), ruleset.kinds.get_index_of(id)) {
                (Some(set), _) => classes.extend(set.classes()),
                (None, Some(kind)) => classes.push(Classes::kind(kind)),
                (None, None) => return Err(Problem::unknown("card, tile or set", id, known())),
            }
        }
        classes.into_iter().for_each(|class| members[usize::from(class)] = true);
        let (members, noun) = (Members::Fixed(members.into()), Noun::new("card", None));
        let filter = Filter { level: Level::Cards, members, noun, only_mark: None };
        let selection = Selection { filter, scope: Scope::default(), test: None, by: None };
        Ok(Self::of(look, selection, likeness))
    }
}

/// A player's own grid, or else any grid, the board, or a player's own pile.
fn home(ruleset: &Ruleset) -> Option<usize> {
    let rank = |place: &crate::ruleset::PlaceRule| match (place.grid(), place.pile()) {
        (Some(grid), _) => (u8::from(grid.over.is_some()), !place.per_player),
        (None, None) => (2, false),
        (None, Some(_)) => (3, !place.per_player),
    };
    ruleset.places.values().enumerate().min_by_key(|(_, it)| rank(it)).map(|(index, _)| index)
}

impl<'a> Reader<'a> {
    /// Gives every pattern its index first, as each may ask for any other.
    fn declare(&mut self) -> Result<()> {
        let blank = |id: &str, node: Option<&Node>| Pattern {
            name: title(id),
            part: 0.0.into(),
            award: None,
            reads: Reads::default(),
            node: node.cloned(),
        };
        for (id, node) in SECTIONS.into_iter().flat_map(|it| self.ruleset.tree.section(it)) {
            if self.patterns.named.insert(id.clone(), blank(id, Some(node))).is_some() {
                let problem = Problem::new(format!("a measure is called \"{id}\" already"));
                return Err(problem.with_help("choose another id").at(node.key_location()));
            }
        }
        for change in self.ruleset.changes().iter().filter(|change| change.after.is_none()) {
            if let Some((section, id)) = change.key.split_once('.')
                && SECTIONS.contains(&section)
            {
                self.patterns.named.entry(id.to_owned()).or_insert_with(|| blank(id, None));
            }
        }
        Ok(())
    }

    fn read_patterns(&mut self) -> Result<()> {
        let tree = &self.ruleset.tree;
        for section in SECTIONS {
            for (id, node) in tree.section(section) {
                let table = table::Table::new(node)?;
                let name = table.decode("name")?.unwrap_or_else(|| title(id));
                let part = self.keyed_part(&table)?;
                let award = (section == "scoring").then(|| self.award(id, &name, &part, &table));
                let award = award.transpose()?;
                table.finish()?;
                let pattern = &mut self.patterns.named[id];
                (pattern.name, pattern.part, pattern.award) = (name, part, award);
            }
        }
        let check = |part, is_condition, node: &Node| {
            Reads::of(part, &self.patterns, is_condition).map_err(|it| it.at(node.key_location()))
        };
        for (condition, kind) in self.patterns.conditions.iter().zip(self.ruleset.kinds.values()) {
            condition
                .as_ref()
                .map(|part| check(part, true, kind.when.as_ref().unwrap_or(&kind.node)))
                .transpose()?;
        }
        for (claim, (_, node)) in self.patterns.claims.iter().zip(tree.section("regions")) {
            claim.alone.as_ref().map(|part| check(part, false, node)).transpose()?;
        }
        let patterns = self.patterns.named.values();
        let reads = patterns.map(|it| check(&it.part, false, it.node.as_ref().unwrap_or(tree)));
        let reads: Vec<_> = reads.collect::<Result<_>>()?;
        self.patterns.named.values_mut().zip(reads).for_each(|(it, reads)| it.reads = reads);
        Ok(())
    }

    /// A card must meet its own `when`, and that of each field that it gives.
    fn read_conditions(&mut self) -> Result<()> {
        let ruleset = self.ruleset;
        for kind in ruleset.kinds.values() {
            self.card = Some(kind);
            let given = ruleset.tree.section("fields").filter(|(id, _)| gives(kind, id));
            let mut parts = Vec::new();
            for (id, field) in given {
                let part = field.get("when").map(|node| self.condition(node)).transpose();
                parts.extend(part.map_err(|it| it.moved_to(kind.node.near(id).location()))?);
            }
            parts.extend(kind.when.as_ref().map(|node| self.condition(node)).transpose()?);
            self.patterns.conditions.push((!parts.is_empty()).then(|| both(parts)));
        }
        self.card = None;
        Ok(())
    }

    fn read_link(&mut self) -> Result<()> {
        self.patterns.links = vec![None; self.patterns.classes.count()];
        let Some(node) = self.ruleset.tree.get("link") else { return Ok(()) };
        let LinkKeys { kind, unless } = node.decode()?;
        let link = self.kind(&kind, node.near("kind"))?;
        unless.iter().try_for_each(|id| self.field_type(id, node.near("unless")).map(drop))?;
        for (index, kind) in self.ruleset.kinds.values().enumerate() {
            let sees = unless.as_ref().is_none_or(|switch| !gives(kind, switch));
            self.patterns.links[usize::from(Classes::kind(index))] = link.filter(|_| sees);
        }
        Ok(())
    }

    fn kind(&self, id: &str, node: &Node) -> Result<Option<Class>> {
        let sections = crate::ruleset::COMPONENT_SECTIONS;
        let kind = self.find(&self.ruleset.kinds, &sections, "card, tile or piece", id, node)?;
        Ok(kind.map(Classes::kind))
    }

    /// The index of an entry, or none if a mod has removed it from one of `sections`.
    fn find<T>(
        &self,
        entries: &IndexMap<String, T>,
        sections: &[&str],
        what: &str,
        id: &str,
        node: &Node,
    ) -> Result<Option<usize>> {
        match entries.get_index_of(id) {
            None if !self.is_removed(sections, id) => {
                Err(Problem::unknown(what, id, entries.keys()).at(node.location()))
            }
            found => Ok(found),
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

/// Whether a card has a field, with a value that says something.
fn gives(kind: &Kind, field: &str) -> bool {
    kind.fields.get(field).is_some_and(|value| match value {
        Json::Bool(on) => *on,
        Json::Array(items) => !items.is_empty(),
        Json::Object(entries) => !entries.is_empty(),
        _ => true,
    })
}

/// The condition that all of these hold.
fn both(parts: Vec<Part>) -> Part {
    <[Part; 1]>::try_from(parts).map_or_else(|parts| Source::Both(parts).into(), |[part]| part)
}
