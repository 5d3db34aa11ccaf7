use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value as Json;

use super::appearance::{Images, Sides, colour_or, design};
use super::caption::Captions;
use super::footprint::Footprint;
use super::landscape::{Landscape, Tile};
use super::node::Node;
use super::places::PlaceRule;
use super::schema::{Amount, ComponentKeys, FieldKeys, FieldType, RulesetKeys};
use super::settings::{Bounds, Settings};
use super::{index_of, title};
use crate::art::{CardArt, Colour, Face, Icon, PieceArt, Shape, Silhouette, TileArt};
use crate::{Problem, Result, limits};

const CARD_COLOUR: Colour = Colour([0xc9, 0xb9, 0x97]);
const SHARED_KEYS: [&str; 8] =
    ["name", "plural", "about", "pile", "count", "count_per_player", "when", "effect"];

/// A kind of card, tile or piece. A game has any number of copies of it.
#[derive(Debug)]
pub(crate) struct Kind {
    pub name: String,
    pub plural: Option<String>,
    /// The condition that it carries, as it is written.
    pub when: Option<Node>,
    /// Its effect or its list of them, as written.
    pub effect: Option<Node>,
    /// What it does, in words, a line for each fact.
    pub about: Vec<String>,
    /// The index of the place that it starts in.
    pub home: Option<usize>,
    count: u32,
    count_per_player: u32,
    /// The declared fields that it gives.
    pub fields: IndexMap<String, Json>,
    pub tile: Option<Tile>,
    pub footprint: Option<Footprint>,
    pub piece: Piece,
    pub face: Arc<Face>,
    pub sides: Sides,
    /// Its entry in the TOML. A key that is also a declared field is that field here.
    pub node: Node,
}

/// What only pieces can change.
#[derive(Debug)]
pub(crate) struct Piece {
    pub scale: f32,
    pub weight: u16,
    /// The index of the kind that it counts as: its own, unless it names another.
    pub counts_as: usize,
    /// Empty unless it is a die.
    pub faces: Vec<Json>,
}

impl Kind {
    /// The other kinds that are printed on it: on its back, or on the cells that it covers.
    pub(crate) fn parts(&self) -> impl Iterator<Item = usize> {
        let cells = self.footprint.iter().flat_map(|it| &it.kinds).copied();
        self.sides.reverse.into_iter().chain(cells.filter(|&part| part != self.piece.counts_as))
    }
    /// How many copies start in each of its home piles.
    pub fn copies(&self, players: usize) -> usize {
        (self.count_per_player as usize).saturating_mul(players).saturating_add(self.count as usize)
    }

    /// Whether it is a tile that players know only by its looks.
    pub fn is_anonymous_tile(&self) -> bool {
        self.tile.is_some() && self.node.get("name").is_none()
    }

    pub fn shape(&self) -> Shape {
        match &*self.face {
            Face::Card(card) => card.shape,
            _ => Shape::Square,
        }
    }
}

/// The keys that the runtime itself reads in an entry of this section.
pub(crate) fn built_in_keys(section: &str) -> impl Iterator<Item = &'static str> {
    let own: &[&str] = match section {
        "tiles" => &["image", "back", "zones"],
        "pieces" => &["figure", "icon", "colour", "scale", "weight", "counts_as", "faces"],
        _ => &[
            "icon", "image", "colour", "text", "shape", "size", "layout", "back", "covers", "flips",
        ],
    };
    SHARED_KEYS.iter().chain(own).copied()
}

/// Everything that a component's entry can refer to.
pub(super) struct KindReader<'a> {
    pub keys: &'a RulesetKeys,
    pub tree: &'a Node,
    /// The same, less the designer's fields that are named like built-in keys.
    pub built_in: &'a Node,
    pub settings: &'a Settings,
    pub places: &'a IndexMap<String, PlaceRule>,
    pub landscape: &'a Landscape,
    pub changes: &'a [super::Change],
}

/// A component's entry, before it is checked.
pub(super) struct KindEntry<'a> {
    pub section: &'static str,
    pub keys: &'a ComponentKeys,
    /// Where its built-in keys are read.
    pub node: &'a Node,
    /// Where its fields are read.
    written: &'a Node,
    pub name: String,
}

impl<'a> KindReader<'a> {
    pub fn read(&self, images: &mut Images<'_>) -> Result<IndexMap<String, Kind>> {
        let entries = self.entries()?;
        let captions = Captions {
            entries: &entries,
            fields: &self.keys.fields,
            settings: self.settings,
            icons: images.icons(self.tree)?,
            tree: self.tree,
        };
        let read = |(index, (id, _)): (usize, (&String, _))| {
            Ok((id.clone(), self.read_kind(index, &captions, images)?))
        };
        let mut kinds = entries.iter().enumerate().map(read).collect::<Result<_>>()?;
        design::read(&mut kinds, self.tree, self.places, &captions, images)?;
        Ok(kinds)
    }

    /// Cards, tiles and pieces, which share one set of ids.
    fn entries(&self) -> Result<IndexMap<String, KindEntry<'a>>> {
        let RulesetKeys { cards, tiles, pieces, .. } = self.keys;
        let mut entries = IndexMap::new();
        for (section, components) in [("cards", cards), ("tiles", tiles), ("pieces", pieces)] {
            for (id, keys) in components {
                let [node, written] =
                    [self.built_in, self.tree].map(|it| it.near(section).near(id));
                let name = keys.name.clone().unwrap_or_else(|| title(id));
                let entry = KindEntry { section, keys, node, written, name };
                if let Some(first) = entries.insert(id.clone(), entry) {
                    return Err(Problem::new(format!("two components are called \"{id}\""))
                        .with_help(format!("the other is at {}", first.node.key_location()))
                        .at(node.key_location()));
                }
            }
        }
        Ok(entries)
    }

    fn read_kind(
        &self,
        index: usize,
        captions: &Captions<'_>,
        images: &mut Images<'_>,
    ) -> Result<Kind> {
        let entry @ &KindEntry { keys, node, .. } = &captions.entries[index];
        let fields = self.read_fields(entry, captions.entries)?;
        let amount = |amount: &Option<Amount>, key| {
            amount.as_ref().map(|amount| self.settings.amount(amount, node.near(key))).transpose()
        };
        let count_per_player = amount(&keys.count_per_player, "count_per_player")?;
        let count = amount(&keys.count, "count")?.unwrap_or(u32::from(count_per_player.is_none()));
        let tiling = self.keys.grids.values().next().map(|grid| grid.tiling).unwrap_or_default();
        let footprint =
            |rows| Footprint::read(rows, index, captions.entries, self.changes, tiling, keys.flips);
        let image = node.get("image").map(|name| images.image(name)).transpose()?;
        let tile = match &keys.zones {
            Some(zones) => Some(self.landscape.read_tile(zones, node.near("zones"))?),
            None if entry.section == "tiles" => return Err(node.problem("\"zones\" is missing")),
            None => None,
        };
        let face = if let Some(tile) = &tile {
            let zones = tile.zones.iter().map(|zone| self.landscape.zone_art(zone)).collect();
            Face::Tile(TileArt { zones, image, turns: 0 })
        } else if entry.section == "pieces" {
            Face::Piece(PieceArt {
                figure: keys.figure.map(Silhouette::from).unwrap_or_default(),
                seat: None,
            })
        } else {
            let icon: Icon = images.icon(node)?;
            Face::Card(CardArt {
                name: entry.name.clone(),
                icon,
                colour: colour_or(CARD_COLOUR, keys.colour.as_deref(), node)?,
                image,
                lines: captions.lines(entry, &fields)?,
                badges: captions.badges(&fields),
                value: captions.corner(&fields),
                shape: keys.shape.map(Shape::from).unwrap_or_default(),
            })
        };
        let face = Arc::new(face);
        let mut about = captions.about(entry, &fields)?;
        about.extend(tile.iter().flat_map(|tile| self.landscape.explain_marks(tile)));
        Ok(Kind {
            name: if entry.name.is_empty() {
                captions.icon_or_id(entry)
            } else {
                entry.name.clone()
            },
            plural: keys.plural.clone(),
            when: node.get("when").cloned(),
            effect: node.get("effect").cloned(),
            about,
            home: self.read_home(captions.entries.keys()[index].as_ref(), entry)?,
            count,
            count_per_player: count_per_player.unwrap_or(0),
            fields,
            tile,
            footprint: node.get("covers").map(footprint).transpose()?,
            piece: self.read_piece(index, captions.entries)?,
            sides: Sides::plain(&face),
            face,
            node: entry.written.clone(),
        })
    }

    fn read_piece(&self, index: usize, entries: &IndexMap<String, KindEntry<'_>>) -> Result<Piece> {
        let KindEntry { keys, node, .. } = entries[index];
        let weight = keys.weight.as_ref().map(|it| self.settings.amount(it, node.near("weight")));
        let (weight, scale) = (weight.transpose()?.unwrap_or(1), keys.scale.unwrap_or(1.0));
        if weight > limits::WEIGHT {
            return Err(node
                .near("weight")
                .problem(format!("this is over the limit of {}", limits::WEIGHT)));
        } else if !(0.2..=3.0).contains(&scale) {
            return Err(node.near("scale").problem("a scale is from 0.2 to 3"));
        }
        let faces: Vec<Json> = match &keys.faces {
            Some(Json::Array(faces)) => faces.clone(),
            count => {
                let count = count.as_ref().and_then(Json::as_u64).unwrap_or(0);
                (1..=count).take(limits::DIE_FACES + 1).map(Json::from).collect()
            }
        };
        let is_sound = (1..=limits::DIE_FACES).contains(&faces.len())
            && faces.iter().all(|face| face.is_number() || face.is_string());
        if keys.faces.is_some() && !is_sound {
            let message = format!("a die has from 1 to the limit of {} faces", limits::DIE_FACES);
            return Err(node
                .near("faces")
                .problem(message)
                .with_help("write 6, or list numbers or texts"));
        }
        let other = |id: &String| index_of(entries, "piece", id, node.near("counts_as"));
        let counts_as = keys.counts_as.as_ref().map_or(Ok(index), other)?;
        Ok(Piece { scale, weight: weight as u16, counts_as, faces })
    }

    fn read_home(
        &self,
        own: &str,
        KindEntry { keys, node, .. }: &KindEntry<'_>,
    ) -> Result<Option<usize>> {
        match (&keys.pile, node.get("count").or(node.get("count_per_player"))) {
            (Some(id), _) => {
                index_of(&self.keys.piles, "pile", id, node.near("pile"))?;
                let home = self.places.get_index_of(id);
                let home = home.or_else(|| self.places.get_index_of(&format!("{id}-{own}")));
                let help = "give it a pile of its own, and fill the family from that in the set-up";
                let shared = || {
                    node.near("pile").problem("nothing can start in this family").with_help(help)
                };
                home.map(Some).ok_or_else(shared)
            }
            (None, Some(count)) => Err(count
                .problem("these copies have no pile to start in")
                .with_help("add pile = \"…\" with the id of a pile")),
            (None, None) => Ok(None),
        }
    }

    fn read_fields(
        &self,
        entry: &KindEntry<'_>,
        kinds: &IndexMap<String, KindEntry<'_>>,
    ) -> Result<IndexMap<String, Json>> {
        let mut fields = IndexMap::new();
        for (key, node) in entry.written.entries() {
            if let Some(field) = self.keys.fields.get(key) {
                self.check_field(field, node, kinds)?;
                fields.insert(key.clone(), node.to_json());
            } else if !built_in_keys(entry.section).any(|known| known == key) {
                let declared = self.keys.fields.keys().map(String::as_str);
                let known: Vec<&str> =
                    declared.chain(built_in_keys(entry.section).map(|key| key as &str)).collect();
                let mut problem = Problem::unknown("key", key, &known);
                if crate::problem::closest(key, &known).is_none() {
                    problem =
                        problem.with_help(format!("to use it, declare [fields.{key}] with a type"));
                }
                return Err(problem.at(node.key_location()));
            }
        }
        Ok(fields)
    }

    fn check_field(
        &self,
        field: &FieldKeys,
        node: &Node,
        kinds: &IndexMap<String, KindEntry<'_>>,
    ) -> Result<()> {
        let is_removed = |id: &str| self.changes.iter().any(|it| it.removes_component(id));
        let kind = |node: &Node| match node.decode::<String>()? {
            id if is_removed(&id) => Ok(()),
            id => index_of(kinds, "card, tile or piece", &id, node).map(drop),
        };
        let number = |node: &Node| {
            node.decode::<f64>()?;
            let Some(range) = &field.range else { return Ok(()) };
            Bounds::new(range)?
                .check(&node.to_json())
                .map_err(|problem| problem.at(node.location()))
        };
        match field.kind {
            FieldType::Switch => node.decode::<bool>().map(drop),
            FieldType::Text => node.decode::<String>().map(drop),
            FieldType::Number => number(node),
            FieldType::Kind => kind(node),
            FieldType::Category => {
                index_of(&self.keys.categories, "category", &node.decode::<String>()?, node)
                    .map(drop)
            }
            FieldType::Kinds => {
                node.decode::<Vec<String>>()?;
                node.items().iter().try_for_each(kind)
            }
            FieldType::Points => {
                node.decode::<IndexMap<String, f64>>()?;
                node.entries().try_for_each(|(id, points)| match kinds.get(id) {
                    Some(_) => number(points),
                    None if is_removed(id) => number(points),
                    None => Err(Problem::unknown("card, tile or piece", id, kinds.keys())
                        .at(points.key_location())),
                })
            }
        }
    }
}
