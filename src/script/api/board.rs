//! The members of the board, and of its tiles, zones and regions.

use super::{ApiMember, Call, change, field, query};
use crate::ruleset::Port;
use crate::script::context::IdList;
use crate::script::vm::Datum;
use crate::state::{At, ItemId, Object, Placement, Region, Seat};
use crate::{Problem, Result};

pub(super) const BOARD: &[ApiMember] = &[
    query("tile", |call| {
        let square = Placement {
            place: call.place(),
            x: coordinate(call, 1)?,
            y: coordinate(call, 2)?,
            turns: 0,
        };
        call.give_object(call.state().board.at(square).map(|laid| Object::Item(laid.item)))
    }),
    query("regions", |call| {
        let (rule, state) = (region_rule(call, 1)?, call.state());
        call.give_list(state.regions(rule).filter(|it| is_here(call, it.tile)).map(Object::Region))
    }),
    query("claimed_regions", |call| {
        let (rule, state) = (region_rule(call, 1)?, call.state());
        let claimed = state.board.pieces.iter().filter_map(|&piece| match state.item(piece).at {
            At::Zone(tile, zone) => state.region(rule, tile, zone),
            _ => None,
        });
        call.give_set(claimed.filter(|it| is_here(call, it.tile)).map(Object::Region))
    }),
    query("pieces", |call| {
        let (kind, state) = (call.optional(1, Call::kind)?, call.state());
        let pieces = state.board.pieces.iter().copied().filter(|&piece| is_here(call, piece));
        call.give_list(
            pieces
                .filter(|&piece| {
                    kind.is_none_or(|kind| state.layout.counts_as(state.item(piece).kind, kind))
                })
                .map(Object::Item),
        )
    }),
];

pub(super) const TILE: &[ApiMember] = &[
    field("x", |call| placement_part(call, |at| at.x)),
    field("y", |call| placement_part(call, |at| at.y)),
    field("rotation", |call| {
        placement_part(call, |at| (at.turns % call.context.layout.tiling(at.place).turns()).into())
    }),
    query("touching", |call| {
        let (state, tiling) = (call.state(), call.context.ruleset().landscape.tiling);
        let at = state.laid(call.item())?.placement;
        let beside = tiling.touching().iter().filter_map(|&way| state.board.at(at.moved(way)));
        call.give_list(beside.map(|laid| Object::Item(laid.item)))
    }),
    query("zone_at", zone_at),
    query("complete_regions", |call| {
        let (tile, state) = (call.item(), call.state());
        let zones = 0..state.tile(tile).map_or(0, |tile| tile.zones.len() as u8);
        let regions = zones.flat_map(|zone| state.regions_of(tile, zone));
        call.give_set(regions.filter(|&region| state.open_ports(region) == 0).map(Object::Region))
    }),
    query("regions", |call| {
        let (rule, tile, state) = (region_rule(call, 1)?, call.item(), call.state());
        let zones = 0..state.tile(tile).map_or(0, |tile| tile.zones.len() as u8);
        call.give_set(zones.filter_map(|zone| state.region(rule, tile, zone)).map(Object::Region))
    }),
];

pub(super) const ZONE: &[ApiMember] = &[
    query("region", |call| {
        let (rule, (tile, zone), state) =
            (call.optional(1, region_rule)?, this_zone(call), call.state());
        let region = match rule {
            Some(rule) => state.region(rule, tile, zone),
            None => state.regions_of(tile, zone).next(),
        };
        call.give_object(region.map(Object::Region))
    }),
    query("marks", |call| {
        let (tile, zone) = this_zone(call);
        call.give_number(call.state().marks(tile, zone, mark(call, 1)?))
    }),
    change("erase", |call| {
        let ((tile, zone), mark) = (this_zone(call), mark(call, 1)?);
        call.context.state.borrow_mut().set_marks(tile, zone, mark, 0)
    }),
    change("add", |call| {
        let ((tile, zone), mark) = (this_zone(call), mark(call, 1)?);
        let more =
            call.optional(2, |call, at| call.whole(at, i16::MIN.into()..=i16::MAX.into()))?;
        let count =
            call.state().marks(tile, zone, mark).saturating_add_signed(more.unwrap_or(1) as i32);
        call.touch(tile, |state| state.set_marks(tile, zone, mark, count))
    }),
];

pub(super) const REGION: &[ApiMember] = &[
    field("complete", |call| {
        call.give(Datum::Switch(call.state().open_ports(this_region(call)) == 0))
    }),
    field("open_ports", |call| call.give_number(call.state().open_ports(this_region(call)))),
    query("zones", zones),
    query("tiles", |call| {
        call.give_set(
            call.state().region_zones(this_region(call)).map(|(tile, _)| Object::Item(tile)),
        )
    }),
    query("joined", joined),
    query("marks", |call| {
        call.give_number(call.state().region_marks(this_region(call), mark(call, 1)?))
    }),
    query("pieces", |call| {
        let (kind, state) = (call.optional(1, Call::kind)?, call.state());
        call.give_list(state.region_pieces(this_region(call), kind).map(Object::Item))
    }),
    query("majority", |call| {
        let seats = call.state().majority(this_region(call), call.optional(1, Call::kind)?);
        let players = 0..call.context.layout.players as Seat;
        call.give_list(players.filter(|seat| seats >> seat & 1 == 1).map(Object::Player))
    }),
];

fn coordinate(call: &Call<'_>, position: usize) -> Result<i16> {
    let reach = i64::from(Placement::REACH);
    Ok(call.whole(position, -reach..=reach)? as i16)
}

fn region_rule(call: &Call<'_>, position: usize) -> Result<u8> {
    Ok(call.id(position, IdList::Regions)? as u8)
}

fn mark(call: &Call<'_>, position: usize) -> Result<usize> {
    call.id(position, IdList::Marks)
}

fn this_zone(call: &Call<'_>) -> (ItemId, u8) {
    match call.this {
        Object::Zone(tile, zone) => (tile, zone),
        _ => (0, 0),
    }
}

fn this_region(call: &Call<'_>) -> Region {
    match call.this {
        Object::Region(region) => region,
        _ => Region { rule: 0, tile: 0, zone: 0 },
    }
}

/// Whether an item is on the board before the colon.
fn is_here(call: &Call<'_>, item: ItemId) -> bool {
    call.context.layout.boards.len() == 1 || call.state().place_of(item) == Some(call.place())
}

fn placement_part(call: &Call<'_>, part: impl FnOnce(Placement) -> i16) -> Result<()> {
    let placement = call.state().placement(call.item());
    call.give(placement.map_or(Datum::Nil, |placement| Datum::Number(part(placement).into())))
}

fn zone_at(call: &Call<'_>) -> Result<()> {
    let (name, state) = (call.text(1)?, call.state());
    let tiling = state.ruleset().landscape.tiling;
    let Some(&[port]) = Port::parse(tiling, name).as_deref() else {
        return Err(Problem::unknown("port", name, Port::all(tiling).map(|port| port.to_string())));
    };
    let turns = state.laid(call.item()).map_or(0, |laid| laid.placement.turns);
    call.give_object(
        state.tile(call.item()).map(|tile| Object::Zone(call.item(), tile.zone_at(port, turns))),
    )
}

fn zones(call: &Call<'_>) -> Result<()> {
    let (terrain, state) =
        (call.optional(1, |call, position| call.id(position, IdList::Terrains))?, call.state());
    let fits = |&(tile, zone): &_| {
        terrain.is_none() || state.zone(tile, zone).map(|zone| zone.terrain) == terrain
    };
    call.give_list(
        state
            .region_zones(this_region(call))
            .filter(fits)
            .map(|(tile, zone)| Object::Zone(tile, zone)),
    )
}

/// The zones outside a region that its own zones run into.
fn joined(call: &Call<'_>) -> Result<()> {
    let (region, state) = (this_region(call), &*call.state());
    let neighbours = state.region_zones(region).flat_map(|(tile, zone)| {
        let joined = state.zone(tile, zone).map_or(&[][..], |zone| &zone.joined);
        joined.iter().map(move |&other| (tile, other))
    });
    let outside =
        neighbours.filter(|&(tile, zone)| state.region(region.rule, tile, zone).is_none());
    call.give_set(outside.map(|(tile, zone)| Object::Zone(tile, zone)))
}
