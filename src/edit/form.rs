//! What a form, or a spreadsheet's header, must know about the keys of components.

use indexmap::{IndexMap, IndexSet};
use serde_json::Value as Json;

use super::Section;
use crate::art::CardLayout;
use crate::ruleset::caption::formatted;
use crate::ruleset::kind::built_in_keys;
use crate::ruleset::schema::FieldKeys;
use crate::ruleset::{Bounds, Domain, FieldType, Ruleset, title};

/// A key that a component may have.
#[derive(Clone, Debug, PartialEq)]
pub struct FormField {
    /// Its key in the TOML.
    pub key: String,
    /// Its title.
    pub label: String,
    /// A sentence on what it means.
    pub about: String,
    /// The values that it takes.
    pub input: Input,
    /// Whether the ruleset declares it under `fields`.
    pub declared: bool,
    pub(crate) names: IndexMap<String, String>,
    /// How its number is written.
    pub(crate) format: Option<String>,
}

/// The values that a field takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Any text.
    Text,
    /// An emoji, a few letters or the name of an image file.
    Icon,
    /// The name of an image file.
    Image,
    /// Text such as `#7fb95a`.
    Colour,
    /// True or false.
    Switch,
    /// A number, within these bounds if there are any.
    Number(Option<Bounds>),
    /// A whole number from 0, or the key of one of these settings.
    Amount(Vec<String>),
    /// One of these ids.
    Choice(Vec<String>),
    /// A list of these ids.
    Choices(Vec<String>),
    /// A table with a number for some of these ids.
    Points(Vec<String>, Option<Bounds>),
    /// A tile's zones, which a [`TileDraft`](super::TileDraft) makes.
    Zones,
}

impl FormField {
    /// The built-in keys of a section, then the fields that the ruleset declares.
    pub fn all(ruleset: &Ruleset, section: Section) -> Vec<Self> {
        let keys = built_in_keys(section.key()).filter(|key| !ruleset.fields.contains_key(*key));
        let others = ruleset.fields.iter().map(|(key, keys)| {
            let names = match keys.kind {
                FieldType::Category => names(ruleset, "categories"),
                FieldType::Kind | FieldType::Kinds | FieldType::Points => {
                    ruleset.kinds.iter().map(|(id, kind)| (id.clone(), kind.name.clone())).collect()
                }
                _ => IndexMap::new(),
            };
            let field = Self::new(key, &title(key), &keys.about, declared(ruleset, keys));
            Self { declared: true, names, format: keys.format.clone(), ..field }
        });
        keys.map(|key| Self::built_in(ruleset, key)).chain(others).collect()
    }

    /// What people call one of the ids that it takes.
    pub fn name_of(&self, id: &str) -> String {
        self.names.get(id).cloned().unwrap_or_else(|| title(id))
    }

    /// One of its values as people read it, with names in place of ids.
    pub fn words(&self, value: &Json) -> String {
        let listed = |items: Vec<String>| items.join(", ");
        match (value, &self.input) {
            (Json::Null, _) => String::new(),
            (Json::Bool(is_on), _) => if *is_on { "yes" } else { "no" }.to_owned(),
            (Json::String(id), Input::Amount(_) | Input::Choice(_) | Input::Choices(_)) => {
                self.name_of(id)
            }
            (Json::String(text), _) => text.clone(),
            (Json::Array(items), _) => listed(items.iter().map(|it| self.words(it)).collect()),
            (Json::Object(points), _) => {
                listed(points.iter().map(|(id, n)| format!("{} {n}", self.name_of(id))).collect())
            }
            (Json::Number(number), _) => {
                let written = number.as_f64().zip(self.format.as_deref());
                written
                    .and_then(|(it, code)| formatted(it, code))
                    .unwrap_or_else(|| number.to_string())
            }
        }
    }

    /// Whether the tile painter or the rule builder edits it, and not a form.
    pub fn has_own_editor(&self) -> bool {
        !self.declared && matches!(&*self.key, "zones" | "when" | "effect")
    }

    pub(crate) fn new(key: &str, label: &str, about: &str, input: Input) -> Self {
        let [key, label, about] = [key, label, about].map(str::to_owned);
        Self { key, label, about, input, declared: false, names: IndexMap::new(), format: None }
    }

    /// One of the keys that the runtime itself reads, such as `pile`.
    pub fn built_in(ruleset: &Ruleset, key: &str) -> Self {
        let (input, about) = built_in(ruleset, key);
        let names = match input {
            Input::Amount(_) => {
                let settings = ruleset.settings().filter(|setting| setting.declared);
                settings.map(|it| (it.key.clone(), format!("{} ({})", it.value, it.name))).collect()
            }
            _ if key == "pile" => names(ruleset, "piles"),
            _ if key == "counts_as" => names(ruleset, "pieces"),
            _ => IndexMap::new(),
        };
        Self { names, ..Self::new(key, &title(key), about, input) }
    }

    pub(crate) fn worded(self, label: &str, about: &str) -> Self {
        Self { label: label.to_owned(), about: about.to_owned(), ..self }
    }
}

fn names(ruleset: &Ruleset, section: &str) -> IndexMap<String, String> {
    ruleset.tree.section(section).map(|(id, node)| (id.clone(), node.title(id))).collect()
}

fn built_in(ruleset: &Ruleset, key: &str) -> (Input, &'static str) {
    let choice = |ids: [&str; 4]| Input::Choice(ids.map(String::from).into());
    let piles = ruleset.places.iter().filter(|(_, place)| place.pile().is_some());
    let pieces = ruleset.tree.section("pieces").map(|(id, _)| id.clone());
    let number = |low, high, whole| Input::Number(Some(Bounds { low, high, whole }));
    let amount = || {
        let settings = ruleset.settings().filter(|setting| {
            setting.declared && matches!(setting.domain, Domain::Number(bounds) if bounds.whole)
        });
        Input::Amount(settings.map(|setting| setting.key.clone()).collect())
    };
    match key {
        "name" => (Input::Text, "Its title; by default, made from its id."),
        "about" => (Input::Text, "A sentence for its tooltip."),
        "text" => (Input::Text, "Words on it. {key} stands for a setting or one of its fields."),
        "pile" => (
            Input::Choice(piles.map(|(id, _)| id.clone()).collect()),
            "The pile that it starts in.",
        ),
        "count" => (amount(), "How many copies start there."),
        "count_per_player" => (amount(), "How many more start there for each player."),
        "icon" => (Input::Icon, "An emoji or an image file."),
        "image" => (Input::Image, "An image file that fills it."),
        "colour" => (Input::Colour, "Its colour."),
        "shape" => (choice(["portrait", "landscape", "square", "round"]), "Its outline."),
        "size" => {
            (Input::Text, "poker, bridge, tarot, mini or square, or millimetres such as 59x92.")
        }
        "layout" => (Input::Choice(layouts(ruleset)), "Where its title, picture and text go."),
        "back" => {
            (Input::Icon, "An image file, a colour, or the id of the card on its other side.")
        }
        "figure" => (choice(["person", "house", "disc", "cube"]), "Its outline."),
        "plural" => (Input::Text, "What several are called, if that is not regular."),
        "covers" => {
            (Input::Text, "The cells that it covers, in rows that end in /: o o / o . is an L.")
        }
        "flips" => (Input::Switch, "Whether it may be flipped as well as turned."),
        "scale" => (number(0.2, 3.0, false), "How large it is drawn."),
        "weight" => (amount(), "How many pieces it counts for in a majority."),
        "counts_as" => (Input::Choice(pieces.collect()), "Another piece that it counts as too."),
        "faces" => (
            number(1.0, crate::limits::DIE_FACES as f64, true),
            "Makes it a die, with so many faces.",
        ),
        "zones" => (Input::Zones, "Its landscape."),
        _ => (Input::Text, ""),
    }
}

/// The built-in layouts, and the designer's own that are in use.
fn layouts(ruleset: &Ruleset) -> Vec<String> {
    let entries = ruleset.tree.section("piles").chain(ruleset.tree.section("cards"));
    let used = entries.filter_map(|(_, entry)| entry.get("layout")?.decode::<String>().ok());
    let all: IndexSet<_> =
        CardLayout::NAMED.map(|(name, _)| name.to_owned()).into_iter().chain(used).collect();
    all.into_iter().collect()
}

fn declared(ruleset: &Ruleset, keys: &FieldKeys) -> Input {
    let kinds = || ruleset.kinds.keys().cloned().collect();
    let bounds = keys.range.as_ref().and_then(|[low, high]| {
        let whole = low.is_i64() && high.is_i64();
        Some(Bounds { low: low.as_f64()?, high: high.as_f64()?, whole })
    });
    match keys.kind {
        FieldType::Switch => Input::Switch,
        FieldType::Number => Input::Number(bounds),
        FieldType::Text => Input::Text,
        FieldType::Category => {
            Input::Choice(ruleset.categories().iter().map(|row| row.id.clone()).collect())
        }
        FieldType::Kind => Input::Choice(kinds()),
        FieldType::Kinds => Input::Choices(kinds()),
        FieldType::Points => Input::Points(kinds(), bounds),
    }
}
