//! Resolves which things count, and the fields of cards.

use serde_json::Value as Json;

use super::Resolver;
use crate::art::Face;
use crate::language::pattern::{
    Class, Classes, Fact, FieldValues, Filter, Level, Members, Noun, Quality,
};
use crate::language::syntax::{DescribedKeys, FieldName, Key, List, ThingsKeys};
use crate::language::words::Words;
use crate::ruleset::{COMPONENT_SECTIONS, FieldType, Kind, title};
use crate::{Problem, Result};

/// The words for whole sorts of thing. Each may be written in the singular too.
pub(crate) const SORTS: [&str; 10] = [
    "cards",
    "tiles",
    "pieces",
    "zones",
    "marks",
    "cells",
    "empty cells",
    "face-down cards",
    "same kind",
    "other kinds",
];

impl Resolver<'_> {
    /// All cards, if the key has no value.
    pub fn things(&self, key: &Key<ThingsKeys>) -> Result<Filter> {
        let filter = self.unnamed(key)?;
        Ok(match key.get() {
            None | Some(ThingsKeys::Name(_)) => filter,
            Some(_) => Filter { noun: Words::new(self.ruleset).noun(key), ..filter },
        })
    }

    /// The classes that count, for the words that name them.
    pub fn members(&self, key: &Key<ThingsKeys>) -> Vec<Class> {
        self.unnamed(key).map(|filter| filter.classes().collect()).unwrap_or_default()
    }

    /// A list or a description has no noun yet.
    fn unnamed(&self, key: &Key<ThingsKeys>) -> Result<Filter> {
        match key.get() {
            None => Ok(self.all_cards()),
            Some(ThingsKeys::Name(name)) => self.named_things(name, key),
            Some(ThingsKeys::List(list)) => self.union(list, key),
            Some(ThingsKeys::Described(keys)) => self.described(keys, key),
        }
    }

    /// Anything at all of one sort, face down too.
    pub(super) fn anything(&self, level: Level) -> Filter {
        self.filter(level, 0..self.patterns.classes.count() as Class, Noun::new("thing", None))
    }

    pub(super) fn kind<K>(&self, id: &str, key: &Key<K>) -> Result<Option<usize>> {
        self.find(&self.ruleset.kinds, &COMPONENT_SECTIONS, "card, tile or piece", id, key)
    }

    pub fn all_cards(&self) -> Filter {
        let is_board = |home: usize| self.ruleset.places[home].is_board();
        let name = if self.patterns.home.is_some_and(is_board) { "tile" } else { "card" };
        self.filter(Level::Cards, self.kinds_that(|_| true), Noun::new(name, None))
    }

    pub(super) fn all_pieces(&self) -> Filter {
        self.filter(Level::Pieces, self.kinds_that(is_piece), Noun::new("piece", None))
    }

    fn kinds_that(&self, test: impl Fn(&Kind) -> bool) -> impl Iterator<Item = Class> {
        let kinds = self.ruleset.kinds.values().enumerate();
        kinds.filter(move |(_, kind)| test(kind)).map(|(index, _)| Classes::kind(index))
    }

    pub(super) fn filter(
        &self,
        level: Level,
        classes: impl IntoIterator<Item = Class>,
        noun: Noun,
    ) -> Filter {
        let mut members = vec![false; self.patterns.classes.count()];
        classes.into_iter().for_each(|class| members[usize::from(class)] = true);
        Filter { level, members: Members::Fixed(members.into()), noun, only_mark: None }
    }

    pub fn named_things<K>(&self, name: &str, key: &Key<K>) -> Result<Filter> {
        let (landscape, sets) = (&self.ruleset.landscape, &self.patterns.sets);
        if let Some(sort) =
            SORTS.iter().find(|it| **it == name || it.strip_suffix('s') == Some(name))
        {
            Ok(self.sort(sort))
        } else if let Some(set) = sets.get(name) {
            Ok(set.clone())
        } else if let Some((index, _, mark)) = landscape.marks.get_full(name) {
            let noun = Noun::new(&mark.name, mark.plural.as_deref());
            let filter = self.filter(Level::Marks, [self.patterns.classes.mark(index)], noun);
            Ok(Filter { only_mark: Some(index), ..filter })
        } else if landscape.terrains.contains_key(name) {
            self.terrain(name, key)
        } else if self.ruleset.kinds.contains_key(name)
            || self.is_removed(&COMPONENT_SECTIONS, name)
        {
            self.one_kind(name, key)
        } else if self.is_removed(&["sets", "marks", "terrains"], name) {
            Ok(self.filter(Level::Cards, [], Noun::new(&title(name), None)))
        } else if self.remembered(name).is_some() {
            let problem = key.problem(format!("\"{name}\" is what a step remembers, and no kind"));
            Err(problem.with_help("name it by itself, or leave it out with other_than"))
        } else {
            let own = sets.keys().chain(landscape.marks.keys()).chain(landscape.terrains.keys());
            let known = own.chain(self.ruleset.kinds.keys()).map(String::as_str).chain(SORTS);
            let known = known.chain(self.remembered_ids());
            Err(Problem::unknown("card, set, mark or terrain", name, known).at(key.location()))
        }
    }

    fn sort(&self, sort: &str) -> Filter {
        let (classes, noun) = (self.patterns.classes, Noun::of_plural(sort));
        let relative = |same: bool, what: &str| {
            let by_card = self
                .by_class(|card, _| Box::from(self.by_class(|other, _| (card == other) == same)));
            let noun = Noun { one: format!("card of {what}"), many: format!("cards of {what}") };
            Filter {
                level: Level::Cards,
                members: Members::ByCard(by_card.into()),
                noun,
                only_mark: None,
            }
        };
        match sort {
            "tiles" => self.filter(Level::Cards, self.kinds_that(|it| it.tile.is_some()), noun),
            "pieces" => self.all_pieces(),
            "zones" => self.filter(Level::Zones, classes.terrain(0)..classes.mark(0), noun),
            "marks" => self.filter(Level::Marks, classes.mark(0)..classes.count() as Class, noun),
            "cells" => self.filter(Level::Cards, 0..classes.terrain(0), noun),
            "empty cells" => self.filter(Level::Cards, [Classes::EMPTY], noun),
            "face-down cards" => self.filter(Level::Cards, [Classes::FACE_DOWN], noun),
            "same kind" => relative(true, "the same kind"),
            "other kinds" => relative(false, "another kind"),
            _ => self.all_cards(),
        }
    }

    fn terrain<K>(&self, id: &str, key: &Key<K>) -> Result<Filter> {
        let terrains = &self.ruleset.landscape.terrains;
        let terrain = self.find(terrains, &["terrains"], "terrain", id, key)?;
        let class = terrain.map(|terrain| self.patterns.classes.terrain(terrain));
        Ok(self.filter(Level::Zones, class, Noun::new(&title(id), None)))
    }

    fn one_kind<K>(&self, id: &str, key: &Key<K>) -> Result<Filter> {
        let kind = self.ruleset.kinds.get(id);
        let level = if kind.is_some_and(is_piece) { Level::Pieces } else { Level::Cards };
        let noun = kind.map_or_else(|| Noun::new(&title(id), None), Noun::of_kind);
        let index = self.ruleset.kinds.get_index_of(id);
        let alike = self.kinds_that(|other| Some(other.piece.counts_as) == index);
        Ok(self.filter(
            level,
            self.kind(id, key)?.map(Classes::kind).into_iter().chain(alike),
            noun,
        ))
    }

    fn union(&self, list: &List<ThingsKeys>, key: &Key<ThingsKeys>) -> Result<Filter> {
        let mut filters = Vec::new();
        for item in list.items() {
            let filter = self.unnamed(item)?;
            if !matches!(filter.members, Members::Fixed(_)) {
                return Err(item.problem("this cannot stand in a list"));
            }
            filters.extend(Some(filter).filter(|it| it.classes().next().is_some()));
        }
        let has = |level| filters.iter().any(|filter| filter.level == level);
        let level =
            match (has(Level::Cards), has(Level::Pieces), has(Level::Zones), has(Level::Marks)) {
                (false, true, false, false) => Level::Pieces,
                (_, _, false, false) => Level::Cards,
                (false, false, true, false) => Level::Zones,
                (false, false, false, true) => Level::Marks,
                _ => {
                    let problem = key.problem("this list mixes cards, terrains and marks");
                    return Err(problem.with_help("count each sort in a part of its own"));
                }
            };
        Ok(self.filter(level, filters.iter().flat_map(Filter::classes), Noun::default()))
    }

    /// What a description starts from, before it is narrowed.
    pub fn undescribed(&self, keys: &DescribedKeys) -> Result<Filter> {
        match (keys.of.is_given(), keys.kind.text(), keys.terrain.text(), keys.field.text()) {
            (_, None, None, None) => self.unnamed(&keys.of),
            (false, Some(id), None, None) => self.one_kind(id, &keys.kind),
            (false, None, Some(id), None) => self.terrain(id, &keys.terrain),
            (false, None, None, Some(id)) => self.listed_in(id, &keys.field),
            _ => {
                Err(keys.of.problem("give only one of \"of\", \"kind\", \"terrain\" and \"field\""))
            }
        }
    }

    fn described(&self, keys: &DescribedKeys, key: &Key<ThingsKeys>) -> Result<Filter> {
        let mut filter = self.undescribed(keys)?;
        if (keys.with.is_given() || keys.except.is_given()) && !filter.is_fixed() {
            return Err(key.problem("kinds that depend on a card cannot be narrowed"));
        }
        if let Some(field) = keys.with.text() {
            self.field_type(field, &keys.with)?;
            let having = self.by_class(|_, it| has_value(it, field, keys.is.get().map(|is| &is.0)));
            let classes = filter.classes().filter(|&class| having[usize::from(class)]);
            filter = self.filter(filter.level, classes, Noun::default());
        } else if keys.is.is_given() {
            return Err(keys.is.problem("this needs a field").with_help("add with = \"…\""));
        }
        if let Some(except) = keys.except.given().map(|it| self.unnamed(it)).transpose()? {
            let classes = filter.classes().filter(|&it| !except.test(Classes::EMPTY)(it));
            filter = self.filter(filter.level, classes, Noun::default());
        }
        Ok(filter)
    }

    fn listed_in<K>(&self, field: &str, key: &Key<K>) -> Result<Filter> {
        if self
            .field_type(field, key)?
            .is_some_and(|it| !matches!(it, FieldType::Kind | FieldType::Kinds | FieldType::Points))
        {
            return Err(key.problem(format!("the field \"{field}\" holds no kinds")));
        }
        let by_card = self.by_card(field, |value, id| match value {
            Json::Array(ids) => ids.iter().any(|listed| listed == id),
            _ => value == id || value.get(id).is_some(),
        });
        let noun = Noun::of_plural(&title(field));
        Ok(Filter {
            level: Level::Cards,
            members: Members::ByCard(by_card.into()),
            noun,
            only_mark: None,
        })
    }

    /// For each class that gives a field, what `read` makes of its value for each kind's id.
    fn by_card<T: Copy + Default>(
        &self,
        field: &str,
        read: impl Fn(&Json, &str) -> T,
    ) -> Vec<Box<[T]>> {
        self.by_class(|_, kind| match kind.fields.get(field) {
            Some(value) => self.by_class(|id, _| read(value, id)).into(),
            None => Box::default(),
        })
    }

    pub(super) fn by_class<T: Clone + Default>(&self, read: impl Fn(&str, &Kind) -> T) -> Vec<T> {
        let mut values = vec![T::default(); self.patterns.classes.count()];
        for (index, (id, kind)) in self.ruleset.kinds.iter().enumerate() {
            values[usize::from(Classes::kind(index))] = read(id, kind);
        }
        values
    }

    /// The type of a field, unless a mod has removed it.
    pub(super) fn field_type<K>(&self, id: &str, key: &Key<K>) -> Result<Option<FieldType>> {
        let fields = &self.ruleset.fields;
        Ok(self.find(fields, &["fields"], "field", id, key)?.map(|index| fields[index].kind))
    }

    /// A field whose values are added up.
    pub(super) fn amounts(&self, key: &Key<FieldName>) -> Result<FieldValues> {
        let id = key.text().unwrap_or_default();
        let amount = |value: &Json| value.as_f64().or(value.as_bool().map(f64::from));
        let by_card = match self.field_type(id, key)? {
            None | Some(FieldType::Number | FieldType::Switch) => None,
            Some(FieldType::Points) => Some(
                self.by_card(id, |it, kind| it.get(kind).and_then(amount).unwrap_or(0.0)).into(),
            ),
            Some(_) => return Err(key.problem(format!("the field \"{id}\" holds no number"))),
        };
        let values = self.by_class(|_, kind| kind.fields.get(id).and_then(amount).unwrap_or(0.0));
        Ok(FieldValues { values: values.into(), by_card })
    }

    /// What cards are compared by, if not their kind. A run needs numbers.
    pub(super) fn quality(&self, key: &Key<FieldName>, is_run: bool) -> Result<Option<Quality>> {
        let id = match key.text() {
            Some(id) if id == Fact::Face.word() => return Ok(Some(Quality::Face)),
            Some(id) => id,
            None if is_run => {
                return Err(key.problem("a run needs a number").with_help("add by = \"…\""));
            }
            None => return Ok(None),
        };
        let is_number = matches!(self.field_type(id, key)?, None | Some(FieldType::Number));
        if is_run && !is_number {
            return Err(key.problem(format!("the field \"{id}\" holds no number")));
        }
        let given = self.ruleset.kinds.values().filter_map(|kind| kind.fields.get(id));
        let distinct = indexmap::IndexSet::<_>::from_iter(given);
        let number = |value: &Json| match is_number {
            true => value.as_f64(),
            false => distinct.get_index_of(value).map(|index| index as f64),
        };
        Ok(Some(Quality::Field(self.by_class(|_, kind| number(kind.fields.get(id)?)).into())))
    }
}

/// Whether a card has a field, with a value that says something.
pub(super) fn gives(kind: &Kind, field: &str) -> bool {
    kind.fields.get(field).is_some_and(|value| match value {
        Json::Bool(on) => *on,
        Json::Array(items) => !items.is_empty(),
        Json::Object(entries) => !entries.is_empty(),
        _ => true,
    })
}

pub(super) fn is_piece(kind: &Kind) -> bool {
    matches!(*kind.face, Face::Piece(_))
}

fn has_value(kind: &Kind, field: &str, wanted: Option<&Json>) -> bool {
    match (kind.fields.get(field), wanted) {
        (_, None) => gives(kind, field),
        (Some(Json::Array(items)), Some(wanted)) => items.contains(wanted),
        (Some(value), Some(wanted)) => {
            value == wanted || value.as_f64().is_some_and(|number| Some(number) == wanted.as_f64())
        }
        (None, Some(wanted)) => *wanted == false || *wanted == 0,
    }
}
