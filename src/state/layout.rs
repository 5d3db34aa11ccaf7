use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{KindId, PlaceId, Seat};
use crate::geometry::Tiling;
use crate::ruleset::{GridRule, Kind, PlaceRule, Ruleset};
use crate::{Result, limits};

/// The places that a ruleset has for a given number of players.
#[derive(Debug)]
pub(crate) struct Layout {
    pub ruleset: Arc<Ruleset>,
    pub players: usize,
    pub boards: Vec<PlaceId>,
    /// Whether any card covers several cells.
    pub has_footprints: bool,
    /// How many items a game starts with.
    pub(super) starting_count: usize,
    /// For each kind, a number that those share whose backs look alike.
    backs: Vec<u16>,
    /// For each place, the index of its rule and the seat that owns it.
    places: Vec<(usize, Option<Seat>)>,
    /// The name of each place in logs.
    keys: Vec<String>,
    kinds: FxHashMap<String, KindId>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        self.players == other.players && self.ruleset.is_same_as(&other.ruleset)
    }
}

impl Layout {
    pub fn new(ruleset: Arc<Ruleset>, players: usize) -> Result<Self> {
        let mut places = Vec::new();
        for (index, rule) in ruleset.places.values().enumerate() {
            if rule.pile().is_some_and(|pile| players < pile.fewest_players) {
                continue;
            } else if rule.per_player {
                places.extend((0..players as Seat).map(|seat| (index, Some(seat))));
            } else {
                places.push((index, None));
            }
        }
        let key = |&(rule, owner): &(usize, Option<Seat>)| match (
            ruleset.places.get_index(rule),
            owner,
        ) {
            (Some((id, _)), Some(seat)) => format!("{id}#{}", seat + 1),
            (shared, _) => shared.map(|(id, _)| id.clone()).unwrap_or_default(),
        };
        let (keys, kinds) =
            (places.iter().map(key).collect(), ruleset.kinds.keys().cloned().zip(0..).collect());
        let boards =
            places.iter().zip(0..).filter(|((rule, _), _)| ruleset.places[*rule].is_board());
        let layout = Self {
            backs: backs(&ruleset),
            boards: boards.map(|(_, place)| place).collect(),
            has_footprints: ruleset.kinds.values().any(|kind| kind.footprint.is_some()),
            starting_count: 0,
            ruleset,
            players,
            places,
            keys,
            kinds,
        };
        let mut total: usize = 0;
        for (_, kind, copies) in layout.starting_items() {
            total = total.saturating_add(copies);
            if total > limits::ITEMS {
                let message =
                    format!("this brings the game over the limit of {} components", limits::ITEMS);
                return Err(layout.kind(kind).node.near("count").problem(message));
            }
        }
        Ok(Self { starting_count: total, ..layout })
    }

    /// Each pile with a kind that starts in it, and the number of copies.
    pub fn starting_items(&self) -> impl Iterator<Item = (PlaceId, KindId, usize)> {
        self.ruleset.kinds.values().enumerate().flat_map(move |(index, kind)| {
            let homes =
                self.place_ids().filter(move |&place| kind.home == Some(self.rule_index(place)));
            homes.map(move |place| (place, index as KindId, kind.copies(self.players)))
        })
    }

    pub fn place_ids(&self) -> impl Iterator<Item = PlaceId> + use<> {
        0..self.places.len() as PlaceId
    }

    pub fn rule_index(&self, place: PlaceId) -> usize {
        self.places[usize::from(place)].0
    }

    pub fn rule(&self, place: PlaceId) -> &PlaceRule {
        &self.ruleset.places[self.rule_index(place)]
    }

    pub fn owner(&self, place: PlaceId) -> Option<Seat> {
        self.places[usize::from(place)].1
    }

    /// The place of this rule that is shared, or else belongs to `owner`.
    pub fn place(&self, rule: usize, owner: Option<Seat>) -> Option<PlaceId> {
        let fits = |&(index, seat): &(usize, Option<Seat>)| {
            index == rule && (seat.is_none() || seat == owner)
        };
        self.places.iter().position(fits).map(|place| place as PlaceId)
    }

    /// The place that has this name in logs.
    pub fn find_place(&self, key: &str) -> Option<PlaceId> {
        self.keys.iter().position(|other| other == key).map(|place| place as PlaceId)
    }

    /// The shape of a grid's or a board's cells.
    pub fn tiling(&self, place: PlaceId) -> Tiling {
        self.rule(place).grid().map_or(self.ruleset.landscape.tiling, |grid| grid.tiling)
    }

    /// Whether each cell of a grid is no more than the place of one card.
    pub fn is_simple(&self, grid: PlaceId) -> bool {
        let is_plain = |it: &GridRule| it.stack == 1 && it.extent.is_none() && !it.is_drawn();
        !self.has_footprints && self.rule(grid).grid().is_some_and(is_plain)
    }

    /// In how many ways something can lie there. On a grid it may be flipped too.
    pub fn ways(&self, place: PlaceId) -> u8 {
        self.tiling(place).turns() << u8::from(!self.rule(place).is_board())
    }

    /// The id that the TOML gives a place.
    pub fn place_id(&self, place: PlaceId) -> &str {
        self.ruleset.places.get_index(self.rule_index(place)).map_or("", |(id, _)| id)
    }

    /// The name of a place in logs: its id, and the number of its owner if it has one.
    pub fn place_key(&self, place: PlaceId) -> &str {
        &self.keys[usize::from(place)]
    }

    /// The column and row of a cell, from 1.
    pub fn cell_position(&self, grid: PlaceId, cell: u16) -> [u16; 2] {
        let columns = self.rule(grid).grid().map_or(1, |grid| grid.columns);
        [cell % columns + 1, cell / columns + 1]
    }

    /// For each cell of a grid, the cells beside it.
    pub fn adjacent(&self, grid: PlaceId) -> &[Box<[u16]>] {
        self.rule(grid).grid().map_or(&[], |grid| &grid.adjacent)
    }

    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.ruleset.kinds[usize::from(kind)]
    }

    /// Whether a kind is another, or counts as that.
    #[inline]
    pub fn counts_as(&self, kind: KindId, other: KindId) -> bool {
        kind == other || self.kind(kind).piece.counts_as == usize::from(other)
    }

    pub(super) fn back(&self, kind: KindId) -> u16 {
        self.backs[usize::from(kind)]
    }

    /// The id that the TOML gives a kind.
    pub fn kind_key(&self, kind: KindId) -> &str {
        self.ruleset.kinds.get_index(usize::from(kind)).map_or("", |(id, _)| id)
    }

    pub fn find_kind(&self, id: &str) -> Option<KindId> {
        self.kinds.get(id).copied()
    }
}

fn backs(ruleset: &Ruleset) -> Vec<u16> {
    let mut looks = IndexSet::new();
    let number = |kind: &Kind| {
        let home = kind.home.and_then(|rule| ruleset.places[rule].pile());
        let look = (home.map(|pile| (pile.back_colour, &pile.back_icon)), kind.shape());
        looks.insert_full(look).0 as u16
    };
    ruleset.kinds.values().map(number).collect()
}
