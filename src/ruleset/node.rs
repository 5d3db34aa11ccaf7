use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::files::{Origin, TextFile};
use crate::{Location, Problem, Result, limits};

/// A TOML value that remembers its file and line, through every layer that is merged into it.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub content: Content,
    pub origin: Origin,
    /// Where its key stands in the same file.
    pub key_span: Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// A switch, number or text.
    Scalar(Json),
    List(Vec<Node>),
    Table(IndexMap<String, Node>),
}

impl Node {
    /// What people call the entry with this id: its `name`, or else its id as words.
    pub(crate) fn title(&self, id: &str) -> String {
        let own = self.get("name").and_then(|name| name.decode::<String>().ok());
        own.filter(|name| !name.is_empty()).unwrap_or_else(|| super::title(id))
    }
    pub fn parse(file: &Arc<TextFile>) -> Result<Self> {
        let table = DeTable::parse(&file.text).map_err(|error| {
            // The parser has a limit of its own, which is deeper than ours.
            let cause =
                if error.message().contains("recursion") { &too_deep() } else { error.message() };
            TextFile::syntax_problem(cause, file.locate(error.span().unwrap_or(0..0)))
        })?;
        Self::from_toml(file, 0..0, Spanned::new(0..0, DeValue::Table(table.into_inner())), 0)
    }

    fn from_toml(
        file: &Arc<TextFile>,
        key_span: Range<usize>,
        value: Spanned<DeValue<'_>>,
        depth: usize,
    ) -> Result<Self> {
        let origin = Origin { file: file.clone(), span: value.span() };
        if depth > limits::NESTING {
            return Err(Problem::new(too_deep()).at(origin.location()));
        }
        let out_of_range = || Problem::new("this number is too large").at(origin.location());
        let content = match value.into_inner() {
            DeValue::String(text) => Content::Scalar(text.into()),
            DeValue::Boolean(switch) => Content::Scalar(switch.into()),
            DeValue::Datetime(date) => Content::Scalar(date.to_string().into()),
            DeValue::Integer(digits) => {
                let number = i64::from_str_radix(digits.as_str(), digits.radix());
                Content::Scalar(number.map_err(|_| out_of_range())?.into())
            }
            DeValue::Float(digits) => {
                let number = digits.as_str().parse().ok().filter(|n: &f64| n.is_finite());
                Content::Scalar(number.ok_or_else(out_of_range)?.into())
            }
            DeValue::Array(items) => Content::List(
                (items.into_iter())
                    .map(|item| Self::from_toml(file, item.span(), item, depth + 1))
                    .collect::<Result<_>>()?,
            ),
            DeValue::Table(entries) => Content::Table(
                (entries.into_iter())
                    .map(|(key, value)| {
                        let node = Self::from_toml(file, key.span(), value, depth + 1)?;
                        Ok((key.into_inner().into_owned(), node))
                    })
                    .collect::<Result<_>>()?,
            ),
        };
        Ok(Self { content, origin, key_span })
    }

    /// A node with other content that points to the same place as this one.
    pub fn with_content(&self, content: Content) -> Self {
        Self { content, origin: self.origin.clone(), key_span: self.key_span.clone() }
    }

    pub fn with_json(&self, value: &Json) -> Self {
        self.with_content(match value {
            Json::Array(items) => Content::List(items.iter().map(|v| self.with_json(v)).collect()),
            Json::Object(entries) => Content::Table(
                entries.iter().map(|(k, v)| (k.clone(), self.with_json(v))).collect(),
            ),
            scalar => Content::Scalar(scalar.clone()),
        })
    }

    pub fn to_json(&self) -> Json {
        match &self.content {
            Content::Scalar(value) => value.clone(),
            Content::List(items) => items.iter().map(Self::to_json).collect(),
            Content::Table(entries) => entries.iter().map(|(k, v)| (k, v.to_json())).collect(),
        }
    }

    pub fn table(&self) -> Option<&IndexMap<String, Self>> {
        match &self.content {
            Content::Table(entries) => Some(entries),
            _ => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut IndexMap<String, Self>> {
        match &mut self.content {
            Content::Table(entries) => Some(entries),
            _ => None,
        }
    }

    /// The entries of a table; none for any other value.
    pub fn entries(&self) -> impl Iterator<Item = (&String, &Self)> {
        self.table().into_iter().flatten()
    }

    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.entries().map(|(key, _)| key)
    }

    /// The items of a list; none for any other value.
    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::List(items) => items,
            _ => &[],
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.content, Content::List(_))
    }

    /// The items of a list, or any other value as the only one.
    pub fn one_or_more(&self) -> &[Self] {
        if self.is_list() { self.items() } else { std::slice::from_ref(self) }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.table()?.get(key)
    }

    /// The entry `key`, or this node if there is none: the nearest place to blame.
    pub fn near(&self, key: &str) -> &Self {
        self.get(key).unwrap_or(self)
    }

    /// The entries of the section `key`, which may be absent.
    pub fn section(&self, key: &str) -> impl Iterator<Item = (&String, &Self)> {
        self.get(key).into_iter().flat_map(Self::entries)
    }

    /// Follows a dotted path such as `cards.knight.count`.
    pub fn find_mut(&mut self, path: &str) -> Option<&mut Self> {
        path.split('.').try_fold(self, |node, key| node.table_mut()?.get_mut(key))
    }

    /// Every value that is not a table, by its dotted path.
    pub fn leaves(&self) -> Vec<(String, &Self)> {
        let below = |(key, node): (&String, _)| match Self::table(node) {
            None => vec![(key.clone(), node)],
            Some(_) => {
                let leaves = Self::leaves(node).into_iter();
                leaves.map(|(path, leaf)| (format!("{key}.{path}"), leaf)).collect()
            }
        };
        self.entries().flat_map(below).collect()
    }

    /// Whether this text is one of its values, at any depth.
    pub fn mentions(&self, word: &str) -> bool {
        let mut inner = self.items().iter().chain(self.entries().map(|(_, node)| node));
        let is_leaf = !self.is_list() && self.table().is_none();
        if is_leaf { self.to_json() == word } else { inner.any(|node| node.mentions(word)) }
    }

    /// Takes out the entries whose keys pass `test`, as a table of their own.
    pub fn split_off(&mut self, test: impl Fn(&str) -> bool) -> Self {
        let taken =
            self.table_mut().map(|table| table.extract_if(.., |key, _| test(key)).collect());
        self.with_content(Content::Table(taken.unwrap_or_default()))
    }

    pub fn location(&self) -> Location {
        self.origin.location()
    }

    pub fn key_location(&self) -> Location {
        self.origin.file.locate(self.key_span.clone())
    }

    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self.location())
    }
}

fn too_deep() -> String {
    format!("this is over the limit of {} levels of tables and lists", limits::NESTING)
}
