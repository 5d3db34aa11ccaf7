//! Names for the things on the table: stable ones for the log, and readable ones for people.

use rustc_hash::FxHashSet;

use super::{Action, At, EVERYONE, ItemId, Layout, Object, PlaceId, Placement, State, Value};
use crate::ruleset::{Port, title};

impl Placement {
    /// Reads the name that a placement has in the log.
    pub fn from_key(layout: &Layout, key: &str) -> Option<Self> {
        let (place, rest) = key.split_once('/')?;
        let (place, (square, turns)) = (layout.find_place(place)?, rest.split_once("/r")?);
        let (x, y) = square.split_once(',')?;
        let near =
            |text: &str| text.parse().ok().filter(|it| (-Self::REACH..=Self::REACH).contains(it));
        let turns = turns.parse().ok().filter(|&turns| turns < layout.ways(place))?;
        Some(Self { place, x: near(x)?, y: near(y)?, turns })
    }
}

impl State {
    /// The name that a legal action's target has in the log, such as `hand#1/joker`.
    pub fn target_name(&self, action: &Action) -> Option<String> {
        self.target_key(&action.target)
    }

    /// The name of a target in the log. It holds no index that a change of rules could shift.
    pub(crate) fn target_key(&self, target: &Value) -> Option<String> {
        match target {
            Value::Nil => None,
            Value::Switch(switch) => Some(switch.to_string()),
            Value::Number(number) => Some(number.get().to_string()),
            Value::Text(text) => Some(text.to_string()),
            Value::Object(object) => Some(self.object_key(*object)),
            Value::Table(entries) => {
                let items = entries.iter().map(|(_, item)| self.describe(item, None));
                Some(Vec::from_iter(items).join(", "))
            }
        }
    }

    pub(crate) fn object_key(&self, object: Object) -> String {
        match object {
            Object::Game => "game".to_owned(),
            Object::Player(seat) => format!("player#{}", seat + 1),
            Object::Place(place) => self.layout.place_key(place).to_owned(),
            Object::Cell(grid, cell) => {
                let [x, y] = self.layout.cell_position(grid, cell);
                format!("{}/{x},{y}", self.layout.place_key(grid))
            }
            Object::Item(item) => self.item_key(item),
            Object::Zone(tile, zone) => {
                format!("{}/{}", self.item_key(tile), self.zone_key(tile, zone))
            }
            Object::Region(region) => self.object_key(Object::Zone(region.tile, region.zone)),
            Object::Placement(Placement { place, x, y, turns }) => {
                format!("{}/{x},{y}/r{turns}", self.layout.place_key(place))
            }
        }
    }

    fn item_key(&self, id: ItemId) -> String {
        let item = self.item(id);
        let kind = self.layout.kind_key(item.kind);
        match item.at {
            At::Cell(grid, cell) => {
                let key = self.object_key(Object::Cell(grid, cell));
                match self.stack_at(grid, cell).position(|other| other == id) {
                    Some(below @ 1..) => format!("{key}/#{}", below + 1),
                    _ => key,
                }
            }
            At::On(bearer) => {
                let earlier = self.riders(bearer).take_while(|&other| other != id).count();
                format!("{}/on#{}", self.item_key(bearer), earlier + 1)
            }
            At::Board(index) => {
                let Placement { place, x, y, .. } = self.board.tiles[usize::from(index)].placement;
                format!("{}/{x},{y}", self.layout.place_key(place))
            }
            At::Zone(tile, zone) => format!("{}/{kind}", self.object_key(Object::Zone(tile, zone))),
            At::Pile(place) => self.card_key(place, id, self.knows(self.seat_to_act(), id)),
            At::Waiting(_) | At::Removed => kind.to_owned(),
        }
    }

    /// A card in a pile goes by its kind, or else by its position.
    fn card_key(&self, place: PlaceId, id: ItemId, by_kind: bool) -> String {
        let below = self.contents(place).take_while(|&other| other != id);
        let (pile, kind) = (self.layout.place_key(place), self.item(id).kind);
        if !by_kind {
            return format!("{pile}/#{}", below.count() + 1);
        }
        let is_twin = |&other: &ItemId| self.item(other).kind == kind && self.was_seen(other);
        let kind = self.layout.kind_key(kind);
        match below.filter(is_twin).count() {
            0 => format!("{pile}/{kind}"),
            twins => format!("{pile}/{kind}#{}", twins + 1),
        }
    }

    /// Whether the seat that is to act has seen an item since it was last shuffled.
    fn was_seen(&self, item: ItemId) -> bool {
        let seats = self.seat_to_act().map_or(EVERYONE, |seat| 1 << seat);
        self.item(item).seen_by & seats == seats
    }

    /// The name that format 1 gave a card that the seat to act has seen, and then lost track of.
    fn former_key(&self, item: ItemId) -> Option<String> {
        let At::Pile(place) = self.item(item).at else { return None };
        let is_lost = self.was_seen(item) && !self.knows(self.seat_to_act(), item);
        is_lost.then(|| self.card_key(place, item, true))
    }

    /// A zone goes by a port that it has as its tile lies: the middle of a side, if it has one.
    fn zone_key(&self, tile: ItemId, zone: u8) -> String {
        let port = self.zone_ports(tile, zone).min_by_key(|port| port.side().1 != 1);
        port.map_or_else(|| format!("zone#{}", zone + 1), |port| port.to_string())
    }

    /// The ports of a zone, as its tile lies.
    pub(crate) fn zone_ports(&self, tile: ItemId, zone: u8) -> impl Iterator<Item = Port> {
        let turns = self.laid(tile).map_or(0, |laid| laid.placement.turns);
        Port::all(self.ruleset().landscape.tiling).filter(move |&port| {
            self.tile(tile).is_some_and(|tile| tile.zone_at(port, turns) == zone)
        })
    }

    /// Whether `key` names `target`. Any port names its zone, so that a tile can be redrawn.
    pub(crate) fn is_named(&self, target: &Value, key: Option<&str>) -> bool {
        let renamed = target.item().and_then(|item| {
            let rest = key?.strip_prefix(&self.former_key(item)?)?;
            (rest.is_empty() || rest.starts_with('/')).then(|| self.item_key(item) + rest)
        });
        let key = renamed.as_deref().or(key);
        match (target, key.and_then(|key| key.rsplit_once('/'))) {
            (&Value::Object(Object::Zone(tile, zone)), Some((at, name)))
                if Port::parse(self.ruleset().landscape.tiling, name).is_some() =>
            {
                self.zone_ports(tile, zone).any(|port| port.to_string() == name)
                    && self.item_key(tile) == at
            }
            _ => self.target_key(target).as_deref() == key,
        }
    }

    /// Fills each `{}` of a text with what everybody would call the next value.
    pub(crate) fn sentence(&self, text: &str, values: impl IntoIterator<Item = Value>) -> String {
        let mut names = values.into_iter().map(|value| self.describe(&value, None));
        let mut parts = text.split("{}");
        let first = parts.next().unwrap_or_default().to_owned();
        parts.fold(first, |text, part| text + &names.next().unwrap_or_default() + part)
    }

    /// What a person would call a value, using only what `viewer` knows.
    pub(crate) fn describe(&self, value: &Value, viewer: Option<usize>) -> String {
        let Some(object) = value.object() else {
            return self.target_key(value).unwrap_or_default();
        };
        let landscape = &self.ruleset().landscape;
        match object {
            Object::Game => self.ruleset().name().to_owned(),
            Object::Player(seat) => format!("Player {}", seat + 1),
            Object::Place(place) => self.layout.rule(place).name.clone(),
            Object::Cell(grid, cell) => {
                match self.layout.rule(grid).grid().and_then(|it| it.step(cell)) {
                    Some(step) => format!("space {step}"),
                    None => {
                        let [x, y] = self.layout.cell_position(grid, cell);
                        format!("row {y}, column {x}")
                    }
                }
            }
            Object::Item(item) if self.knows(viewer, item) => self.kind(item).name.clone(),
            Object::Item(_) => "a hidden card".to_owned(),
            Object::Zone(tile, zone) => {
                let terrain = self
                    .zone(tile, zone)
                    .and_then(|zone| landscape.terrains.get_index(zone.terrain));
                let terrain = terrain.filter(|_| self.knows(viewer, tile));
                terrain.map_or("a zone".to_owned(), |(id, _)| {
                    format!("{} at {}", title(id), self.zone_key(tile, zone))
                })
            }
            Object::Region(region) => {
                let tiles: FxHashSet<_> = self.region_zones(region).map(|(tile, _)| tile).collect();
                let (name, count) =
                    (&landscape.regions[usize::from(region.rule)].name, tiles.len());
                format!("{name} of {count} tile{}", if count == 1 { "" } else { "s" })
            }
            Object::Placement(Placement { place, x, y, turns }) => {
                let round = self.layout.tiling(place).turns();
                let degrees = u32::from(turns % round) * 360 / u32::from(round);
                let flipped = if turns >= round { ", flipped" } else { "" };
                match degrees {
                    0 => format!("({x}, {y}){flipped}"),
                    _ => format!("({x}, {y}){flipped}, turned {degrees}°"),
                }
            }
        }
    }
}
