use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde_json::Value as Json;

use super::{Placement, Region};

pub(crate) type ItemId = u16;
pub(crate) type KindId = u16;
pub(crate) type PlaceId = u16;
pub(crate) type Seat = u8;

/// Something on the table that rules can refer to and players can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Object {
    Game,
    Player(Seat),
    Place(PlaceId),
    Cell(PlaceId, u16),
    Item(ItemId),
    Zone(ItemId, u8),
    Region(Region),
    Placement(Placement),
}

/// What a variable holds, or an action is aimed at.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    #[default]
    Nil,
    Switch(bool),
    Number(FiniteNumber),
    Text(Arc<str>),
    Object(Object),
    /// A list or a map, as its keys and values, in the order of the keys. Only variables hold one.
    Table(Arc<[(Value, Value)]>),
}

impl Object {
    /// The item that it is, or that it is a part of.
    #[inline]
    pub fn item(mut self) -> Option<ItemId> {
        self.item_mut().copied()
    }

    #[inline]
    pub(super) fn item_mut(&mut self) -> Option<&mut ItemId> {
        match self {
            Self::Item(item) | Self::Zone(item, _) | Self::Region(Region { tile: item, .. }) => {
                Some(item)
            }
            _ => None,
        }
    }
}

/// A finite number, which can therefore be compared and hashed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FiniteNumber(f64);

impl Eq for FiniteNumber {}

impl Hash for FiniteNumber {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl FiniteNumber {
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Value {
    /// None for infinity and "not a number".
    pub fn number(number: f64) -> Option<Self> {
        // Adding zero turns -0 into 0, which is equal but has other bits.
        number.is_finite().then_some(Self::Number(FiniteNumber(number + 0.0)))
    }

    pub fn from_json(json: Option<&Json>) -> Self {
        match json {
            Some(Json::Bool(switch)) => Self::Switch(*switch),
            Some(Json::String(text)) => Self::Text(text.as_str().into()),
            Some(Json::Array(items)) => {
                Self::list(items.iter().map(|it| Self::from_json(Some(it))))
            }
            Some(Json::Object(entries)) => {
                let entry = |(key, item): (&String, _)| {
                    (Self::Text(key.as_str().into()), Self::from_json(Some(item)))
                };
                Self::table(entries.iter().map(entry).collect())
            }
            other => other.and_then(Json::as_f64).and_then(Self::number).unwrap_or_default(),
        }
    }

    /// Its keys must be numbers or texts.
    pub fn table(mut entries: Vec<(Self, Self)>) -> Self {
        entries.sort_by(|(a, _), (b, _)| match (a, b) {
            (Self::Number(a), Self::Number(b)) => a.0.total_cmp(&b.0),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            _ => matches!(a, Self::Text(_)).cmp(&matches!(b, Self::Text(_))),
        });
        Self::Table(entries.into())
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let entry = |(item, key): (Self, u32)| (Self::Number(FiniteNumber(key.into())), item);
        Self::Table(items.into_iter().zip(1..).map(entry).collect())
    }

    /// The items of a table, or else itself unless it is nil.
    pub fn each(&self) -> impl Iterator<Item = &Self> {
        let (entries, own) = match self {
            Self::Table(entries) => (&entries[..], None),
            _ => (&[][..], Some(self).filter(|it| **it != Self::Nil)),
        };
        entries.iter().map(|(_, item)| item).chain(own)
    }

    pub fn objects(&self) -> impl Iterator<Item = Object> {
        self.each().filter_map(Self::object)
    }

    /// The entry of a table that has this number as its key.
    pub fn entry(&self, key: u32) -> Self {
        let Self::Table(entries) = self else { return Self::Nil };
        let found = entries.iter().find(|it| it.0 == Self::Number(FiniteNumber(key.into())));
        found.map(|it| it.1.clone()).unwrap_or_default()
    }

    pub fn with_entry(&self, key: u32, item: Self) -> Self {
        let entries = if let Self::Table(entries) = self { entries.to_vec() } else { Vec::new() };
        Self::table([entries, vec![(Self::Number(FiniteNumber(key.into())), item)]].concat())
    }

    /// What it is to a pattern: a table counts its entries, and anything else but a number is 0 or 1.
    pub fn amount(&self) -> f64 {
        match self {
            Self::Number(number) => number.0,
            Self::Table(entries) => entries.len() as f64,
            Self::Nil | Self::Switch(false) => 0.0,
            _ => 1.0,
        }
    }

    /// The item that it is, or that it is a part of.
    #[inline]
    pub fn item(&self) -> Option<ItemId> {
        self.object()?.item()
    }

    /// Whether it mentions an item, at any depth.
    pub(super) fn holds(&self, item: ItemId) -> bool {
        match self {
            Self::Table(entries) => entries.iter().any(|(_, value)| value.holds(item)),
            _ => self.item() == Some(item),
        }
    }

    /// Gives each item that it mentions the id that `new_id` lists for it, if any.
    pub fn rename(&mut self, new_id: &[ItemId]) {
        self.visit_items(&mut |item| *item = *new_id.get(usize::from(*item)).unwrap_or(item));
    }

    pub(super) fn visit_items(&mut self, visit: &mut dyn FnMut(&mut ItemId)) {
        match self {
            Self::Object(object) => object.item_mut().into_iter().for_each(visit),
            Self::Table(entries) => {
                Arc::make_mut(entries).iter_mut().for_each(|it| it.1.visit_items(visit));
            }
            _ => {}
        }
    }

    #[inline]
    pub fn object(&self) -> Option<Object> {
        match self {
            Self::Object(object) => Some(*object),
            _ => None,
        }
    }
}

/// Something that a player can do: one of a phase's actions, with its target.
///
/// It has meaning only under the rules that offered it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    /// The index of its rule among all the actions of the ruleset.
    pub(crate) rule: u16,
    pub(crate) target: Value,
}
