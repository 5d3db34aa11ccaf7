//! The components of a ruleset, as a gallery shows them.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::FormField;
use super::enforced::RuleWords;
use crate::Location;
use crate::art::{Face, Picture};
use crate::ruleset::{Kind, Port, Ruleset, Tile};

/// The part of the TOML in which a component stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    /// `[cards]`
    Cards,
    /// `[tiles]`
    Tiles,
    /// `[pieces]`
    Pieces,
}

impl Section {
    /// Every section, in the order in which components are listed.
    pub const ALL: [Self; 3] = [Self::Cards, Self::Tiles, Self::Pieces];

    /// Its key in the TOML.
    pub fn key(self) -> &'static str {
        match self {
            Self::Cards => "cards",
            Self::Tiles => "tiles",
            Self::Pieces => "pieces",
        }
    }

    /// The section that a cell names, in the singular too.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let singular = |name: &str| name.to_lowercase().trim_end_matches('s').to_owned();
        Self::ALL.into_iter().find(|section| singular(section.key()) == singular(name))
    }

    pub(crate) fn of(kind: &Kind) -> Self {
        match *kind.face {
            Face::Tile(_) => Self::Tiles,
            Face::Piece(_) => Self::Pieces,
            _ => Self::Cards,
        }
    }
}

/// A kind of card, tile or piece.
#[derive(Clone, Debug)]
pub struct Component {
    /// What rules and edits call it.
    pub id: String,
    /// Where it stands in the TOML.
    pub section: Section,
    /// Its title.
    pub name: String,
    /// What it does, a line for each fact.
    pub about: Vec<String>,
    /// The words of each of its effects.
    pub effects: Vec<String>,
    /// Whether it has text that no effect, condition or other rule can be behind.
    pub is_unenforced: bool,
    /// What it shows.
    pub face: Arc<Face>,
    /// How it looks in play.
    pub picture: Picture,
    /// How it looks face down.
    pub back: Picture,
    /// The id of the pile that it starts in.
    pub pile: Option<String>,
    /// The copies in the whole game at the start; 0 if only the rules bring it in.
    pub count: usize,
    /// Its keys and values as they are written, with the variants applied.
    pub values: Map<String, Json>,
    /// The id of the variant that adds it, unless the ruleset itself does.
    pub variant: Option<String>,
    /// The line that defines it.
    pub location: Location,
    marks: Vec<(String, usize)>,
    sides: Option<[String; 4]>,
}

impl Component {
    /// The value that it has for a key, whether that is written or goes without saying.
    ///
    /// It is null if there is none.
    pub fn value(&self, field: &FormField) -> Json {
        let is_piece = self.section == Section::Pieces;
        let usual = || match &*field.key {
            _ if field.declared => Json::Null,
            "name" => self.name.clone().into(),
            "count" if self.pile.is_some() && !self.values.contains_key("count_per_player") => {
                1.into()
            }
            "weight" | "scale" if is_piece => 1.into(),
            "figure" if is_piece => "person".into(),
            _ => Json::Null,
        };
        self.values.get(&field.key).cloned().unwrap_or_else(usual)
    }

    /// Whether each word of a search is in its id, name, description or values.
    pub fn matches(&self, search: &str) -> bool {
        let values: String = self.values.values().map(|value| format!(" {value}")).collect();
        let text = format!("{} {} {}{values}", self.id, self.name, self.about.join(" "));
        let text = text.to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}

/// Every component of a ruleset, counted for one number of players.
#[derive(Clone, Debug)]
pub struct Catalogue(Vec<Component>);

impl Catalogue {
    /// Lists the cards, then the tiles, then the pieces.
    pub fn new(ruleset: &Ruleset, players: usize) -> Self {
        let words = RuleWords::of(ruleset);
        let component = |(index, (id, kind)): (usize, (&String, &Kind))| {
            let own = ruleset.effects.all.iter().filter(|it| it.carrier == Some(index));
            Component {
                effects: own.map(|it| it.text.clone()).collect(),
                is_unenforced: words.leave_unenforced(ruleset, index),
                ..describe(ruleset, id, kind, players)
            }
        };
        Self(ruleset.kinds.iter().enumerate().map(component).collect())
    }

    /// The components, in the order of the files.
    pub fn components(&self) -> &[Component] {
        &self.0
    }

    /// One component, by its id.
    pub fn get(&self, id: &str) -> Option<&Component> {
        self.0.iter().find(|component| component.id == id)
    }

    /// An id that no component has, made from a title or from another id.
    pub fn free_id(&self, title: &str) -> String {
        Self::id_from(title, |id| self.get(id).is_some())
    }

    pub(crate) fn id_from(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
        crate::words::first_free(&crate::words::slug(title, "new"), is_taken)
    }
}

/// What some components add up to, such as those that a search finds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeckTotals {
    /// The number of different components.
    pub kinds: usize,
    /// The number of copies of them all.
    pub copies: usize,
    /// The copies that start in each pile, by its id.
    pub piles: IndexMap<String, usize>,
    /// How often each mark appears, by its id.
    pub marks: IndexMap<String, usize>,
    /// The square tiles with each pattern of sides, whichever way they are turned, commonest first.
    /// A side is named by the terrain of its middle port.
    pub sides: IndexMap<[String; 4], usize>,
}

impl DeckTotals {
    /// Adds up these components.
    pub fn of<'a>(components: impl IntoIterator<Item = &'a Component>) -> Self {
        let mut totals = Self::default();
        for Component { count, pile, marks, sides, .. } in components {
            totals.kinds += 1;
            totals.copies += count;
            if let Some(pile) = pile {
                *totals.piles.entry(pile.clone()).or_default() += count;
            }
            for (mark, number) in marks {
                *totals.marks.entry(mark.clone()).or_default() += number * count;
            }
            if let Some(sides) = sides {
                *totals.sides.entry(sides.clone()).or_default() += count;
            }
        }
        totals.sides.sort_by(|_, first, _, second| second.cmp(first));
        totals
    }
}

fn describe(ruleset: &Ruleset, id: &str, kind: &Kind, players: usize) -> Component {
    let home = kind.home.and_then(|home| ruleset.places.get_index(home));
    let piles = home.map_or(0, |(_, pile)| if pile.per_player { players } else { 1 });
    let marks = kind.tile.iter().flat_map(|tile| &tile.zones).flat_map(|zone| &zone.marks);
    let variant = ruleset.packages.iter().skip(1).find(|layer| layer.holds(&kind.node.origin.file));
    Component {
        id: id.to_owned(),
        section: Section::of(kind),
        name: kind.name.clone(),
        about: kind.about.clone(),
        effects: Vec::new(),
        is_unenforced: false,
        face: kind.face.clone(),
        picture: kind.sides.front.clone(),
        back: kind.sides.back.clone(),
        pile: home.map(|(id, _)| id.clone()),
        count: kind.copies(players).saturating_mul(piles),
        values: values(kind),
        variant: variant.map(|layer| layer.id.clone()),
        location: kind.node.key_location(),
        marks: marks
            .map(|&(mark, number)| (id_at(&ruleset.landscape.marks, mark), number as usize))
            .collect(),
        sides: kind
            .tile
            .as_ref()
            .filter(|it| it.tiling.turns() == 4)
            .map(|tile| pattern(ruleset, tile)),
    }
}

/// A component's keys and values.
pub(crate) fn values(kind: &Kind) -> Map<String, Json> {
    kind.node.entries().map(|(key, node)| (key.clone(), node.to_json())).collect()
}

/// The id of the entry at `index`.
pub(crate) fn id_at<T>(section: &IndexMap<String, T>, index: usize) -> String {
    section.get_index(index).map(|(id, _)| id.clone()).unwrap_or_default()
}

/// The terrains of the sides, turned the way that sorts first.
fn pattern(ruleset: &Ruleset, tile: &Tile) -> [String; 4] {
    let terrain = |side, turns| {
        let middle = Port::on_side(tile.tiling, side).nth(1);
        middle.map_or(0, |port| tile.zones[usize::from(tile.zone_at(port, turns))].terrain)
    };
    let turned = (0..4).map(|turns| [0, 1, 2, 3].map(|side| terrain(side, turns)));
    turned.min().unwrap_or_default().map(|terrain| id_at(&ruleset.landscape.terrains, terrain))
}
