//! Reads, writes and describes a table from the declarations of its keys.

use std::cell::RefCell;

use indexmap::IndexMap;
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value as Json};

use super::{Key, Syntax, TitledSlot};
use crate::ruleset::Node;
use crate::words::listed;
use crate::{Problem, Result};

/// The declaration of one key.
#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub key: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// The form that it belongs to, such as `each = "pair"`; empty if it belongs to all.
    pub form: String,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
}

impl Declared {
    pub(super) fn new(about: &'static str, names: &[&'static str]) -> Self {
        let [key, title] = [0, 1].map(|index| names.get(index).copied().unwrap_or_default());
        Self { key, title, about, form: String::new(), schema: |_| true.into() }
    }
}

/// One key, or several that stand side by side in a table. Only a lone key uses `declared`.
pub(crate) trait Keyed: Sized {
    fn take(table: &KeyTable<'_>, declared: &Declared) -> Result<Self>;
    fn put(&self, declared: &Declared, table: &mut Map<String, Json>);
    fn declare(declared: Declared, all: &mut Vec<Declared>);
    fn reach<'a>(&'a mut self, declared: &Declared, slots: &mut Vec<TitledSlot<'a>>);
}

impl<T: Syntax> Keyed for Key<T> {
    fn take(table: &KeyTable<'_>, declared: &Declared) -> Result<Self> {
        table.get(declared.key).map_or_else(|| Ok(Self::at(table.node, None)), Self::read)
    }

    fn put(&self, declared: &Declared, table: &mut Map<String, Json>) {
        let value = Some(self.write()).filter(|value| !value.is_null());
        table.extend(value.map(|value| (declared.key.to_owned(), value)));
    }

    fn declare(declared: Declared, all: &mut Vec<Declared>) {
        all.push(Declared { schema: SchemaGenerator::subschema_for::<T>, ..declared });
    }

    fn reach<'a>(&'a mut self, declared: &Declared, slots: &mut Vec<TitledSlot<'a>>) {
        slots.push((declared.title, self));
    }
}

/// One of several forms that a table can have. The builder can put another in its place.
#[derive(Clone, Debug)]
pub(crate) struct Form<T>(pub Key<T>);

impl<T: Keyed + Syntax> Keyed for Form<T> {
    fn take(table: &KeyTable<'_>, declared: &Declared) -> Result<Self> {
        Ok(Self(Key::at(table.node, Some(T::take(table, declared)?))))
    }

    fn put(&self, declared: &Declared, table: &mut Map<String, Json>) {
        self.0.get().into_iter().for_each(|form| form.put(declared, table));
    }

    fn declare(declared: Declared, all: &mut Vec<Declared>) {
        T::declare(declared, all);
    }

    fn reach<'a>(&'a mut self, declared: &Declared, slots: &mut Vec<TitledSlot<'a>>) {
        slots.push((declared.title, &mut self.0));
    }
}

/// A table that notes which of its keys are read, since any other would silently do nothing.
pub(crate) struct KeyTable<'a> {
    node: &'a Node,
    read: RefCell<Vec<&'static str>>,
}

impl<'a> KeyTable<'a> {
    pub(super) fn get(&self, key: &'static str) -> Option<&'a Node> {
        self.read.borrow_mut().push(key);
        self.node.get(key)
    }

    /// Which form it has. Each has a key, and perhaps that key's value; one with no key fits any table.
    pub(super) fn form(&self, heads: &[&[&'static str]]) -> Result<usize> {
        let fits = |head: &&[&str]| match **head {
            [key] => self.node.get(key).is_some(),
            [key, word] => self.node.get(key).is_some_and(|it| it.to_json() == word),
            _ => true,
        };
        let mut keys = heads.iter().filter(|head| fits(head)).filter_map(|head| head.first());
        if let Some(first) = keys.next()
            && let Some(second) = keys.find(|key| *key != first)
        {
            let problem = Problem::new(format!("this has both \"{first}\" and \"{second}\""));
            let problem = problem.with_help("give each a { … } of its own");
            return Err(problem.at(self.node.near(second).key_location()));
        }
        heads.iter().position(fits).ok_or_else(|| {
            let keys = Vec::from_iter(heads.iter().filter_map(|head| head.first().copied()));
            let guess = self.node.keys().find_map(|key| crate::problem::closest(key, &keys));
            self.node.problem("this does not say what to do").with_help(match guess {
                Some(key) => format!("did you mean \"{key}\"?"),
                None => format!("begin with one of these keys: {}", keys.join(", ")),
            })
        })
    }
}

/// All the keys that a table of this type can have.
pub(crate) fn declared<T: Keyed>() -> Vec<Declared> {
    let mut all = Vec::new();
    T::declare(Declared::new("", &[]), &mut all);
    all
}

pub(super) fn read<T: Keyed>(node: &Node) -> Result<T> {
    if node.table().is_none() {
        return Err(node.problem("this should be a table of keys and values"));
    }
    let table = KeyTable { node, read: RefCell::default() };
    let value = T::take(&table, &Declared::new("", &[]))?;
    match node.entries().find(|(key, _)| !table.read.borrow().contains(&key.as_str())) {
        Some((key, node)) => Err(stray(key, &declared::<T>()).at(node.key_location())),
        None => Ok(value),
    }
}

/// Why a key was not read.
fn stray(key: &str, all: &[Declared]) -> Problem {
    let mut forms = Vec::from_iter(all.iter().filter(|it| it.key == key).map(|it| it.form.clone()));
    forms.retain(|form| !form.is_empty());
    let help = if key == "points" && !forms.is_empty() {
        "it goes with each = …; to multiply a count, write times = …".to_owned()
    } else if !forms.is_empty() {
        format!("it goes with {}", listed(forms, "or"))
    } else if declared::<super::RuleKeys>().iter().any(|it| it.key == key && it.form.is_empty()) {
        "it belongs at the top of a rule under [scoring]".to_owned()
    } else {
        return Problem::unknown("key", key, all.iter().map(|it| it.key));
    };
    Problem::new(format!("\"{key}\" does nothing here")).with_help(help)
}

pub(super) fn write(value: &impl Keyed) -> Json {
    let mut table = Map::new();
    value.put(&Declared::new("", &[]), &mut table);
    table.into()
}

pub(super) fn slots<T: Keyed>(value: &mut T) -> Vec<TitledSlot<'_>> {
    let mut slots = Vec::new();
    value.reach(&Declared::new("", &[]), &mut slots);
    slots
}

pub(super) fn schema<T: Keyed>(generator: &mut SchemaGenerator) -> Schema {
    let mut by_key = IndexMap::<_, Vec<_>>::new();
    declared::<T>().into_iter().for_each(|it| by_key.entry(it.key).or_default().push(it));
    let property = |(key, uses): (&str, Vec<Declared>)| {
        let mut types = Vec::from_iter(uses.iter().map(|it| (it.schema)(generator)));
        types.dedup();
        let about = uses.last().map(|it| it.about.trim());
        (key.to_owned(), serde_json::json!({ "description": about, "anyOf": types }))
    };
    let properties = Map::from_iter(by_key.into_iter().map(property));
    schemars::json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}
