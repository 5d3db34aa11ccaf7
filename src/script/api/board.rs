//! The members of the board, and of its tiles, zones and regions.

use super::{Call, Member, change, field, query};
use crate::ruleset::Port;
use crate::script::context::Vocabulary;
use crate::script::vm::Datum;
use crate::state::{At, ItemId, Object, Placement, Region, Seat};
use crate::{Problem, Result};

pub(super) const BOARD: &[Member] = &[
    query("tile", |call| {
        let square = [coordinate(call, 1)?, coordinate(call, 2)?];
        call.give_object(call.state().board.at(square).map(|laid| Object::Item(laid.item)))
    }),
    query("placement", |call| {
        let (x, y, turns) =
            (coordinate(call, 1)?, coordinate(call, 2)?, call.whole(3, 0..=3)? as u8);
        call.give_object(Some(Object::Placement(Placement { x, y, turns })))
    }),
    query("placements", |call| placements(call, false)),
    query("fits", |call| placements(call, true)),
    query("regions", |call| {
        let (rule, state) = (region_rule(call, 1)?, call.state());
        call.give_list(state.regions(rule).map(Object::Region))
    }),
    query("claimed_regions", |call| {
        let (rule, state) = (region_rule(call, 1)?, call.state());
        let claimed = state.board.pieces.iter().filter_map(|&piece| match state.item(piece).at {
            At::Zone(tile, zone) => state.region(rule, tile, zone),
            _ => None,
        });
        call.give_set(claimed.map(Object::Region))
    }),
    query("pieces", |call| {
        let (kind, state) = (call.optional(1, Call::kind)?, call.state());
        let pieces = state.board.pieces.iter().copied();
        call.give_list(
            pieces
                .filter(|&piece| kind.is_none_or(|kind| kind == state.item(piece).kind))
                .map(Object::Item),
        )
    }),
];

pub(super) const TILE: &[Member] = &[
    field("x", |call| placement_part(call, |at| at.x)),
    field("y", |call| placement_part(call, |at| at.y)),
    field("rotation", |call| placement_part(call, |at| at.turns.into())),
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

pub(super) const ZONE: &[Member] = &[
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
        call.context.state.borrow_mut().erase(tile, zone, mark)
    }),
];

pub(super) const REGION: &[Member] = &[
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
    Ok(call.id(position, Vocabulary::Regions)? as u8)
}

fn mark(call: &Call<'_>, position: usize) -> Result<usize> {
    call.id(position, Vocabulary::Marks)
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

/// Returns every placement of a tile, or only whether there is one.
fn placements(call: &Call<'_>, only_whether: bool) -> Result<()> {
    let (object, state) = (call.object(1, "a tile")?, call.state());
    let tile = if let Object::Item(item) = object { state.tile(item) } else { None };
    let tile = tile.ok_or_else(|| call.wrong(1, "a tile"))?;
    if only_whether {
        call.give(Datum::Switch(state.board.fits(tile)))
    } else {
        call.give_filled(|list| {
            state.board.visit_placements(tile, |at| list.push(Object::Placement(at)));
        })
    }
}

fn placement_part(call: &Call<'_>, part: fn(Placement) -> i16) -> Result<()> {
    let placement = call.state().laid(call.item()).ok().map(|laid| laid.placement);
    call.give(placement.map_or(Datum::Nil, |placement| Datum::Number(part(placement).into())))
}

fn zone_at(call: &Call<'_>) -> Result<()> {
    let (name, state) = (call.text(1)?, call.state());
    let Some(&[port]) = Port::parse(name).as_deref() else {
        return Err(Problem::unknown("port", name, Port::all().map(|port| port.to_string())));
    };
    let turns = state.laid(call.item()).map_or(0, |laid| laid.placement.turns);
    call.give_object(
        state.tile(call.item()).map(|tile| Object::Zone(call.item(), tile.zone_at(port, turns))),
    )
}

fn zones(call: &Call<'_>) -> Result<()> {
    let (terrain, state) =
        (call.optional(1, |call, position| call.id(position, Vocabulary::Terrains))?, call.state());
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
