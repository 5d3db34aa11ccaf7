use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{KindId, PlaceId, Seat};
use crate::ruleset::{Form, GridRule, Kind, PlaceRule, Ruleset};
use crate::{Result, limits};

/// The places that a ruleset has for a given number of players.
#[derive(Debug)]
pub(crate) struct Layout {
    pub ruleset: Arc<Ruleset>,
    pub players: usize,
    board: Option<PlaceId>,
    /// How many items a game starts with.
    pub(super) starting_count: usize,
    /// For each kind, a number that those share whose backs look alike.
    backs: Vec<u16>,
    /// For each place, the index of its rule and the seat that owns it.
    places: Vec<(usize, Option<Seat>)>,
    /// The name of each place in logs.
    keys: Vec<String>,
    kinds: FxHashMap<String, KindId>,
    /// For each rule of a grid and each of its cells, the cells beside it, row by row.
    adjacent: Vec<Vec<Box<[u16]>>>,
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
            if rule.per_player {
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
        let adjacent =
            ruleset.places.values().map(|rule| rule.grid().map(adjacency).unwrap_or_default());
        let is_board = |&(rule, _): &(usize, _)| matches!(ruleset.places[rule].form, Form::Board);
        let board = places.iter().position(is_board).map(|place| place as PlaceId);
        let (adjacent, backs) = (adjacent.collect(), backs(&ruleset));
        let layout = Self {
            adjacent,
            backs,
            board,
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

    pub fn board(&self) -> Option<PlaceId> {
        self.board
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
        &self.adjacent[self.rule_index(grid)]
    }

    pub fn kind(&self, kind: KindId) -> &Kind {
        &self.ruleset.kinds[usize::from(kind)]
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

fn adjacency(grid: &GridRule) -> Vec<Box<[u16]>> {
    let around = |at: u16, count: u16| at.saturating_sub(1)..count.min(at + 2);
    let beside = |cell: u16| {
        let (x, y) = (cell % grid.columns, cell / grid.columns);
        let square =
            around(y, grid.rows).flat_map(|row| around(x, grid.columns).map(move |it| (it, row)));
        let touching =
            square.filter(|&it| it != (x, y) && (grid.diagonals || it.0 == x || it.1 == y));
        touching.map(|(column, row)| row * grid.columns + column).collect()
    };
    (0..grid.columns * grid.rows).map(beside).collect()
}
