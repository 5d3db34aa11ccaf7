//! Reads which things count, and the fields of cards.

use std::borrow::Cow;

use serde_json::Value as Json;

use super::part::items;
use super::{Reader, gives};
use crate::art::Face;
use crate::ruleset::node::Content;
use crate::ruleset::pattern::keys::FilterKeys;
use crate::ruleset::pattern::{Class, Classes, Field, Filter, Level, Members, Noun};
use crate::ruleset::{COMPONENT_SECTIONS, FieldType, Kind, Node, title};
use crate::{Problem, Result};

/// The words for whole sorts of thing. Each may be written in the singular too.
const SORTS: [&str; 10] = [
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

impl Reader<'_> {
    /// A set may name those above it.
    pub(super) fn read_sets(&mut self) -> Result<()> {
        for (id, node) in self.ruleset.tree.section("sets") {
            let mut filter = self.things(node)?;
            if node.get("name").is_none() {
                filter.noun = Noun::of_plural(&title(id));
            }
            self.patterns.sets.insert(id.clone(), filter);
        }
        Ok(())
    }

    pub(super) fn things(&self, node: &Node) -> Result<Filter> {
        let node = &*self.filled(node)?;
        match &node.content {
            Content::Scalar(_) => self.named_things(&node.decode::<String>()?, node),
            Content::List(_) => self.union(node),
            Content::Table(_) => self.described(node),
        }
    }

    pub(super) fn all_cards(&self) -> Filter {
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

    fn filter(&self, level: Level, classes: impl IntoIterator<Item = Class>, noun: Noun) -> Filter {
        let mut members = vec![false; self.patterns.classes.count()];
        classes.into_iter().for_each(|class| members[usize::from(class)] = true);
        Filter { level, members: Members::Fixed(members.into()), noun, only_mark: None }
    }

    pub(super) fn named_things(&self, name: &str, node: &Node) -> Result<Filter> {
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
            self.terrain(name, node)
        } else if self.ruleset.kinds.contains_key(name)
            || self.is_removed(&COMPONENT_SECTIONS, name)
        {
            self.one_kind(name, node)
        } else if self.is_removed(&["sets", "marks", "terrains"], name) {
            Ok(self.filter(Level::Cards, [], Noun::new(&title(name), None)))
        } else {
            let own = sets.keys().chain(landscape.marks.keys()).chain(landscape.terrains.keys());
            let known = own.chain(self.ruleset.kinds.keys()).map(String::as_str).chain(SORTS);
            Err(Problem::unknown("card, set, mark or terrain", name, known).at(node.location()))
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

    fn terrain(&self, id: &str, node: &Node) -> Result<Filter> {
        let terrains = &self.ruleset.landscape.terrains;
        let terrain = self.find(terrains, &["terrains"], "terrain", id, node)?;
        let class = terrain.map(|terrain| self.patterns.classes.terrain(terrain));
        Ok(self.filter(Level::Zones, class, Noun::new(&title(id), None)))
    }

    fn one_kind(&self, id: &str, node: &Node) -> Result<Filter> {
        let kind = self.ruleset.kinds.get(id);
        let level = if kind.is_some_and(is_piece) { Level::Pieces } else { Level::Cards };
        let noun = kind.map_or_else(|| Noun::new(&title(id), None), Noun::of_kind);
        let index = self.ruleset.kinds.get_index_of(id);
        let alike = self.kinds_that(|other| Some(other.piece.counts_as) == index);
        Ok(self.filter(level, self.kind(id, node)?.into_iter().chain(alike), noun))
    }

    fn union(&self, list: &Node) -> Result<Filter> {
        let mut filters = Vec::new();
        for node in items(list)? {
            let filter = self.things(node)?;
            if !matches!(filter.members, Members::Fixed(_)) {
                return Err(node.problem("this cannot stand in a list"));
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
                    let problem = list.problem("this list mixes cards, terrains and marks");
                    return Err(problem.with_help("count each sort in a part of its own"));
                }
            };
        let noun = Noun::any_of(filters.iter().map(|filter| &filter.noun));
        Ok(self.filter(level, filters.iter().flat_map(Filter::classes), noun))
    }

    fn described(&self, node: &Node) -> Result<Filter> {
        let keys: FilterKeys = node.decode()?;
        let mut filter = match (node.get("of"), &keys.kind, &keys.terrain, &keys.field) {
            (None, None, None, None) => self.all_cards(),
            (Some(of), None, None, None) => self.things(of)?,
            (None, Some(id), None, None) => self.one_kind(id, node.near("kind"))?,
            (None, None, Some(id), None) => self.terrain(id, node.near("terrain"))?,
            (None, None, None, Some(id)) => self.listed_in(id, node.near("field"))?,
            _ => {
                return Err(
                    node.problem("give only one of \"of\", \"kind\", \"terrain\" and \"field\"")
                );
            }
        };
        let narrowing = node.get("with").or(node.get("except"));
        if let Some(key) = narrowing.filter(|_| !matches!(filter.members, Members::Fixed(_))) {
            return Err(key.problem("kinds that depend on a card cannot be narrowed"));
        }
        if let Some(field) = &keys.with {
            self.field_type(field, node.near("with"))?;
            let is = node.get("is").map(|is| self.filled(is)).transpose()?.map(|is| is.to_json());
            let having: Vec<_> =
                self.kinds_that(|kind| has_value(kind, field, is.as_ref())).collect();
            let classes: Vec<_> = filter.classes().filter(|class| having.contains(class)).collect();
            let noun = match &is {
                Some(value) => filter.noun.followed_by(&format!("with {field} {}", plain(value))),
                None => self
                    .listing(&classes)
                    .unwrap_or(filter.noun.followed_by(&format!("with {field}"))),
            };
            filter = self.filter(filter.level, classes, noun);
        } else if let Some(is) = node.get("is") {
            return Err(is.problem("this needs a field").with_help("add with = \"…\""));
        }
        if let Some(except) = node.get("except").map(|node| self.things(node)).transpose()? {
            let classes = filter.classes().filter(|&it| !except.test(Classes::EMPTY)(it));
            let noun = filter.noun.followed_by(&format!("other than {}", except.noun.many));
            filter = self.filter(filter.level, classes, noun);
        }
        let noun = keys.name.map_or(filter.noun, |name| Noun::new(&name, keys.plural.as_deref()));
        Ok(Filter { noun, ..filter })
    }

    /// The kinds by name, if they are few.
    fn listing(&self, classes: &[Class]) -> Option<Noun> {
        const MOST_LISTED: usize = 5;
        let kinds = classes.iter().filter_map(|&class| self.patterns.classes.as_kind(class));
        let nouns: Vec<_> = kinds.map(|kind| Noun::of_kind(&self.ruleset.kinds[kind])).collect();
        (1..=MOST_LISTED).contains(&nouns.len()).then(|| Noun::any_of(&nouns))
    }

    fn listed_in(&self, field: &str, node: &Node) -> Result<Filter> {
        if self
            .field_type(field, node)?
            .is_some_and(|it| !matches!(it, FieldType::Kind | FieldType::Kinds | FieldType::Points))
        {
            return Err(node.problem(format!("the field \"{field}\" holds no kinds")));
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
    pub(super) fn field_type(&self, id: &str, node: &Node) -> Result<Option<FieldType>> {
        let fields = &self.ruleset.fields;
        Ok(self.find(fields, &["fields"], "field", id, node)?.map(|index| fields[index].kind))
    }

    /// A field whose values are added up.
    pub(super) fn amounts(&self, node: &Node) -> Result<Field> {
        let id: String = node.decode()?;
        let amount = |value: &Json| value.as_f64().or(value.as_bool().map(f64::from));
        let by_card = match self.field_type(&id, node)? {
            None | Some(FieldType::Number | FieldType::Switch) => None,
            Some(FieldType::Points) => Some(
                self.by_card(&id, |it, kind| it.get(kind).and_then(amount).unwrap_or(0.0)).into(),
            ),
            Some(_) => return Err(node.problem(format!("the field \"{id}\" holds no number"))),
        };
        let values = self.by_class(|_, kind| kind.fields.get(&id).and_then(amount).unwrap_or(0.0));
        Ok(Field { name: title(&id).to_lowercase(), values: values.into(), by_card })
    }

    /// A field whose values are compared: each class gets the first class with the same value.
    pub(super) fn likeness(&self, node: &Node) -> Result<Field> {
        let id: String = node.decode()?;
        self.field_type(&id, node)?;
        let values = self.by_class(|_, kind| {
            let mut alike = self.kinds_that(|other| other.fields.get(&id) == kind.fields.get(&id));
            alike.next().map_or(0.0, f64::from)
        });
        Ok(Field { name: title(&id).to_lowercase(), values: values.into(), by_card: None })
    }

    /// In a card's condition, `"{field}"` is the card's value, and `"{field.2}"` an item of it.
    pub(super) fn filled<'n>(&self, node: &'n Node) -> Result<Cow<'n, Node>> {
        let Content::Scalar(Json::String(text)) = &node.content else {
            return Ok(Cow::Borrowed(node));
        };
        let Some(path) = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) else {
            return Ok(Cow::Borrowed(node));
        };
        let (id, item) = path.split_once('.').map_or((path, None), |(id, n)| (id, Some(n)));
        let card = self.card.ok_or_else(|| {
            let problem = node.problem("only a card's condition can use its fields like this");
            problem.with_help(format!("write {{ field = \"{id}\" }}"))
        })?;
        let is_number = matches!(self.field_type(id, node)?, None | Some(FieldType::Number));
        let zero = Json::from(0);
        let value = card.fields.get(id).or(is_number.then_some(&zero));
        let value = match item {
            Some(item) => item.parse::<usize>().ok().and_then(|n| value?.get(n.checked_sub(1)?)),
            None => value,
        };
        let missing = || {
            let problem = node.problem(format!("\"{}\" has no {path}", card.name));
            problem
                .with_help(format!("give it {id} = …, with as many values as its condition uses"))
        };
        // A card's fields name kinds, whatever else has the same id.
        let as_kind = |id: &Json| serde_json::json!({ "kind": id });
        Ok(Cow::Owned(node.with_json(
            &match (value.ok_or_else(missing)?, self.field_type(id, node)?) {
                (Json::Array(ids), Some(FieldType::Kinds)) => ids.iter().map(as_kind).collect(),
                (id, Some(FieldType::Kind | FieldType::Kinds)) => as_kind(id),
                (value, _) => value.clone(),
            },
        )))
    }
}

fn is_piece(kind: &Kind) -> bool {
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

fn plain(value: &Json) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
