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
    Number(Number),
    Text(Arc<str>),
    Object(Object),
}

/// A finite number, which can therefore be compared and hashed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number(f64);

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl Number {
    pub fn get(self) -> f64 {
        self.0
    }
}

impl Value {
    /// None for infinity and "not a number".
    pub fn number(number: f64) -> Option<Self> {
        // Adding zero turns -0 into 0, which is equal but has other bits.
        number.is_finite().then_some(Self::Number(Number(number + 0.0)))
    }

    pub fn from_json(json: Option<&Json>) -> Self {
        match json {
            Some(Json::Bool(switch)) => Self::Switch(*switch),
            Some(Json::String(text)) => Self::Text(text.as_str().into()),
            other => other.and_then(Json::as_f64).and_then(Self::number).unwrap_or_default(),
        }
    }

    /// The item that it is, or that it is a part of.
    #[inline]
    pub fn item(&self) -> Option<ItemId> {
        match *self {
            Self::Object(
                Object::Item(item)
                | Object::Zone(item, _)
                | Object::Region(Region { tile: item, .. }),
            ) => Some(item),
            _ => None,
        }
    }

    pub(super) fn item_mut(&mut self) -> Option<&mut ItemId> {
        match self {
            Self::Object(
                Object::Item(item)
                | Object::Zone(item, _)
                | Object::Region(Region { tile: item, .. }),
            ) => Some(item),
            _ => None,
        }
    }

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
