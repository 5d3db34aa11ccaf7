//! Patterns and effects as designers write them: a typed tree, whose names are not yet looked up.
//!
//! A key is declared with its type, its title in menus and its line of the reference. From that,
//! the macros in `declare` make its reader, its writer and its schema, and give the builder a way
//! to reach it.

mod course;
mod declare;
mod parts;
mod steps;
mod table;
mod values;

use std::any::Any;

use schemars::JsonSchema;
use serde_json::Value as Json;

pub(crate) use course::*;
pub(crate) use parts::*;
pub(crate) use steps::*;
pub(crate) use table::{Declared, Keyed, declared};
pub(crate) use values::*;

use super::menus::{Alternative, KeyInput, Offered, Vocabulary};
use crate::ruleset::Node;
use crate::ruleset::node::Content;
use crate::{Location, Problem, Result};

/// Something that can be the value of a key.
pub(crate) trait Syntax: Clone + JsonSchema + Offered + Send + Sync + 'static {
    fn read(node: &Node) -> Result<Self>;

    /// Null if nothing is left of it.
    fn write(&self) -> Json;

    /// The keys and items directly inside it, each with its title. An item has none.
    fn slots(&mut self) -> Vec<TitledSlot<'_>> {
        Vec::new()
    }

    /// Has an item of a list change places with the one before it.
    fn move_up(&mut self, _item: usize) {}
}

pub(crate) type TitledSlot<'a> = (&'static str, &'a mut dyn Slot);

/// What the builder calls a key, so that it can tell which words belong to which. It is 0 elsewhere.
pub(crate) type KeyId = usize;

/// A key of a table, or an item of a list. It may have no value.
#[derive(Clone, Debug)]
pub(crate) struct Key<T> {
    value: Option<T>,
    /// Where it is written, or else its table is. The node is empty.
    origin: Option<Node>,
    pub id: KeyId,
}

impl<T> Default for Key<T> {
    fn default() -> Self {
        Self { value: None, origin: None, id: 0 }
    }
}

impl<T> From<T> for Key<T> {
    fn from(value: T) -> Self {
        Self { value: Some(value), ..Self::default() }
    }
}

impl<T> Key<T> {
    fn at(node: &Node, value: Option<T>) -> Self {
        Self { value, origin: Some(node.with_content(Content::Scalar(Json::Null))), id: 0 }
    }

    /// One with no value, which only says where a problem is.
    pub fn blank_at(node: &Node) -> Self {
        Self::at(node, None)
    }

    pub fn get(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn is_given(&self) -> bool {
        self.value.is_some()
    }

    /// Itself, if it has a value.
    pub fn given(&self) -> Option<&Self> {
        self.is_given().then_some(self)
    }

    /// Its value, or else a problem that says how to give it one.
    pub fn needed(&self, message: &str, help: &str) -> Result<&T> {
        self.get().ok_or_else(|| self.problem(message).with_help(help))
    }

    pub fn location(&self) -> Option<Location> {
        self.origin.as_ref().map(Node::location)
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self.location())
    }
}

impl<T: Copy> Key<T> {
    pub fn or(&self, usual: T) -> T {
        self.value.unwrap_or(usual)
    }
}

impl<T: Syntax> Key<T> {
    pub fn read(node: &Node) -> Result<Self> {
        Ok(Self::at(node, Some(T::read(node)?)))
    }

    pub fn write(&self) -> Json {
        self.get().map_or(Json::Null, T::write)
    }
}

impl<T> Key<List<T>> {
    /// The items of its list; none if it has no value.
    pub fn items(&self) -> impl Iterator<Item = &Key<T>> + Clone {
        self.get().into_iter().flat_map(List::items)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.items().filter_map(Key::get)
    }
}

/// One value, or a list of them. Its last item has no value, and is where the builder adds one.
#[derive(Clone, Debug)]
pub(crate) struct List<T>(Vec<Key<T>>);

impl<T> List<T> {
    pub fn items(&self) -> impl Iterator<Item = &Key<T>> + Clone {
        self.0.iter().filter_map(Key::given)
    }

    pub fn end(&self) -> KeyId {
        self.0.last().map_or(0, |blank| blank.id)
    }
}

impl<T> FromIterator<Key<T>> for List<T> {
    fn from_iter<I: IntoIterator<Item = Key<T>>>(items: I) -> Self {
        Self(items.into_iter().chain([Key::default()]).collect())
    }
}

impl<T: Syntax> Syntax for List<T> {
    fn read(node: &Node) -> Result<Self> {
        match node.one_or_more() {
            [] => Err(node.problem("this list is empty")),
            items => items.iter().map(Key::read).collect(),
        }
    }

    fn write(&self) -> Json {
        let mut items = Vec::from_iter(self.items().map(Key::write).filter(|it| !it.is_null()));
        match &items[..] {
            [] => Json::Null,
            // A lone list inside a list keeps its brackets, as it may mean something else without.
            [item] if !item.is_array() => items.remove(0),
            _ => items.into(),
        }
    }

    fn slots(&mut self) -> Vec<TitledSlot<'_>> {
        self.0.iter_mut().map(|item| ("", item as _)).collect()
    }

    fn move_up(&mut self, item: usize) {
        self.0.swap(item - 1, item);
    }
}

impl<T: JsonSchema> JsonSchema for List<T> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        format!("OneOrMore{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let one = generator.subschema_for::<T>();
        schemars::json_schema!({ "anyOf": [one, { "type": "array", "items": one }] })
    }
}

/// A key of any type, as the builder reaches it.
pub(crate) trait Slot {
    fn id(&mut self) -> &mut KeyId;
    fn written(&self) -> Json;
    fn inside(&mut self) -> Vec<TitledSlot<'_>>;
    fn input(&self) -> KeyInput;
    fn alternatives(&self, vocabulary: &Vocabulary<'_>) -> Vec<Alternative<Box<dyn Any>>>;
    /// Takes the value of one of its own alternatives, or none.
    fn replace(&mut self, value: Option<Box<dyn Any>>);
    fn replace_by_reading(&mut self, node: &Node) -> Result<()>;
    fn move_up(&mut self, item: usize);
}

impl<T: Syntax> Slot for Key<T> {
    fn id(&mut self) -> &mut KeyId {
        &mut self.id
    }

    fn written(&self) -> Json {
        self.write()
    }

    fn inside(&mut self) -> Vec<TitledSlot<'_>> {
        self.value.as_mut().map(T::slots).unwrap_or_default()
    }

    fn input(&self) -> KeyInput {
        T::INPUT
    }

    fn alternatives(&self, vocabulary: &Vocabulary<'_>) -> Vec<Alternative<Box<dyn Any>>> {
        let erased = |mut it: Alternative<T>| {
            it.is_chosen = self.get().is_some_and(|now| it.value.write() == now.write());
            it.map(|value| Box::new(value) as _)
        };
        T::alternatives(vocabulary, self.get()).into_iter().map(erased).collect()
    }

    fn replace(&mut self, value: Option<Box<dyn Any>>) {
        self.value = value.and_then(|value| value.downcast().ok()).map(|value| *value);
    }

    fn replace_by_reading(&mut self, node: &Node) -> Result<()> {
        T::read(node).map(|value| self.value = Some(value))
    }

    fn move_up(&mut self, item: usize) {
        self.value.iter_mut().for_each(|list| list.move_up(item));
    }
}
