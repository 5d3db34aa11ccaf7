//! The names by which a move by hand says what it takes, and where that goes.
//!
//! They follow from what the seat sees, so neither a name nor a refusal tells a secret. They also
//! stay right while other people move other things.

use super::{At, ItemId, Object, PlaceId, Placement, Seat, State, Value};
use crate::{Problem, Result};

/// What a move by hand takes hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handled {
    Item(ItemId),
    /// The top of a pile, which chance may have yet to decide.
    Top(PlaceId),
}

impl State {
    /// Whether an item's front is in a viewer's sight: face up, or in their own hand.
    pub(crate) fn is_in_sight(&self, viewer: Option<usize>, id: ItemId) -> bool {
        let item = self.item(id);
        let is_in_hand = matches!(item.at, At::Pile(pile) if self.is_private_to(pile, viewer));
        self.knows(viewer, id) && (is_in_hand || item.face_up)
    }

    /// The name of an item, such as `hand#1/joker`, `hand#2/#3` or `area#1/2,1`.
    pub(crate) fn handle(&self, viewer: Option<usize>, id: ItemId) -> String {
        let item = self.item(id);
        match item.at {
            At::Pile(pile) => {
                let (key, below) =
                    (self.layout.place_key(pile), self.contents(pile).take_while(|&it| it != id));
                if !self.is_in_sight(viewer, id) {
                    return format!("{key}/#{}", below.count() + 1);
                }
                let is_twin =
                    |&it: &ItemId| self.item(it).kind == item.kind && self.is_in_sight(viewer, it);
                match (self.layout.kind_key(item.kind), below.filter(is_twin).count()) {
                    (kind, 0) => format!("{key}/{kind}"),
                    (kind, twins) => format!("{key}/{kind}#{}", twins + 1),
                }
            }
            At::On(bearer) => {
                let earlier = self.riders(bearer).take_while(|&other| other != id).count();
                format!("{}/on#{}", self.handle(viewer, bearer), earlier + 1)
            }
            At::Zone(tile, zone) => {
                let earlier = self.board.pieces.iter().take_while(|&&other| other != id);
                let earlier = earlier.filter(|&&other| self.item(other).at == item.at).count();
                format!("{}/on#{}", self.object_key(Object::Zone(tile, zone)), earlier + 1)
            }
            _ => self.object_key(Object::Item(id)),
        }
    }

    pub(super) fn find_handled(&self, seat: Seat, name: &str) -> Result<Handled> {
        let place = self.find_place(name.split('/').next().unwrap_or_default())?;
        if !name.contains('/') && self.pile(place).is_some() {
            return Ok(Handled::Top(place));
        }
        let mut there = self.item_ids().filter(|&it| self.place_of(it) == Some(place));
        match there.find(|&it| self.handle(Some(seat.into()), it) == name) {
            Some(item) if self.is_undrawn(item) => Ok(Handled::Top(place)),
            Some(item) => Ok(Handled::Item(item)),
            None => {
                Err(Problem::new("that is no longer there").with_help(format!("it was {name}")))
            }
        }
    }

    /// A place, a cell, a square of a board, a zone or a player.
    pub(super) fn find_destination(&self, name: &str) -> Result<Object> {
        if let Ok(seat) = self.find_seat(name) {
            return Ok(Object::Player(seat));
        }
        let unknown = || Problem::new(format!("there is no place \"{name}\""));
        let mut parts = name.split('/');
        let place = self.find_place(parts.next().unwrap_or_default())?;
        let Some(square) = parts.next() else { return Ok(Object::Place(place)) };
        let key = format!("{}/{square}/r0", self.layout.place_key(place));
        let at = Placement::from_key(&self.layout, &key).ok_or_else(unknown)?;
        let found = match (self.layout.rule(place).grid(), parts.next()) {
            (Some(grid), None) => {
                grid.cell_at(at.moved([-1, -1]).point()).map(|cell| Object::Cell(place, cell))
            }
            (None, None) => self.layout.rule(place).is_board().then_some(Object::Placement(at)),
            (_, Some(_)) => self.board.at(at).and_then(|laid| {
                let zones = 0..self.tile(laid.item)?.zones.len() as u8;
                let mut zones = zones.map(|zone| Object::Zone(laid.item, zone));
                zones.find(|&zone| self.is_named(&Value::Object(zone), Some(name)))
            }),
        };
        found.ok_or_else(unknown)
    }

    pub(super) fn find_place(&self, key: &str) -> Result<PlaceId> {
        let keys = || self.layout.place_ids().map(|place| self.layout.place_key(place));
        self.layout.find_place(key).ok_or_else(|| Problem::unknown("place", key, keys()))
    }

    pub(super) fn find_seat(&self, name: &str) -> Result<Seat> {
        let seat = seat_named(name).filter(|&seat| usize::from(seat) < self.players());
        seat.ok_or_else(|| Problem::new(format!("there is no player \"{name}\"")))
    }
}

/// The seat of a name such as `player#2`.
pub(super) fn seat_named(name: &str) -> Option<Seat> {
    name.strip_prefix("player#")?.parse::<Seat>().ok()?.checked_sub(1)
}
