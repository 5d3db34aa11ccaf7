//! Tells at a glance which ways of laying a tile or a card are worth a closer look.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::lookahead::after_in_turn;
use crate::Result;
use crate::ruleset::{Port, Tile};
use crate::script::Engine;
use crate::state::{Action, Object, Placement, Region, State};

fn placement(action: &Action) -> Option<Placement> {
    if let Some(Object::Placement(at)) = action.target.object() { Some(at) } else { None }
}

/// Of the options that put one card in different cells of the player's own grid, keeps the one
/// that scores most, for each sort of cell and each set of conditions that it would meet.
pub(super) fn keep_best_cells(
    options: &mut Vec<usize>,
    engine: &Engine,
    state: &State,
) -> Result<()> {
    let Some((masks, seat)) = engine.whole_masks().zip(state.seat_to_act()) else { return Ok(()) };
    let (actions, home) = (state.legal_actions(), masks.home(seat as u8));
    let cell = |index: usize| match actions[index].target.object() {
        Some(Object::Cell(grid, cell)) if grid == home => Some(cell),
        _ => None,
    };
    let Some(first) = options.iter().find(|&&it| cell(it).is_some()).map(|&it| &actions[it]) else {
        return Ok(());
    };
    let alike = options.iter().filter(|&&it| actions[it].rule == first.rule);
    let (alike, cells): (Vec<_>, Vec<_>) = alike.filter_map(|&it| Some((it, cell(it)?))).unzip();
    let Some(carried) = engine.carried(state, first)? else { return Ok(()) };
    let glances = masks.glances(state, seat as u8, state.item(carried).kind, &cells);
    let sort = |at: usize| {
        let there = state.cells(home)[usize::from(cells[at])];
        (there.map(|item| state.item(item).face_up), glances[at].conditions)
    };
    let is_outdone = |at: usize| {
        let rank = |it: usize| (state.ruleset().sign_of_points() * glances[it].points, Reverse(it));
        (0..alike.len()).any(|other| rank(other) > rank(at) && sort(other) == sort(at))
    };
    options.retain(|index| !alike.iter().position(|it| it == index).is_some_and(is_outdone));
    Ok(())
}

/// Whether the legal action with this index lays a tile on a board.
pub(super) fn lays_tile(state: &State, index: usize) -> bool {
    placement(&state.legal_actions()[index])
        .is_some_and(|at| state.layout.rule(at.place).is_board())
}

/// If some of these legal actions lay a tile, sorts them: first those that do not, then those that
/// complete the most, then the snuggest fits.
pub(super) fn sort_tile_placements(
    indices: &mut [usize],
    engine: &Engine,
    state: &State,
) -> Result<()> {
    let Some(&index) = indices.iter().find(|&&index| lays_tile(state, index)) else {
        return Ok(());
    };
    let next = after_in_turn(engine, state, index)?;
    let laid = next.board.tiles.get(state.board.tiles.len());
    let Some(tile) = laid.and_then(|laid| next.tile(laid.item)) else { return Ok(()) };
    indices.sort_by_cached_key(|&index| {
        placement(&state.legal_actions()[index]).map(|at| Reverse(promise(state, tile, at)))
    });
    Ok(())
}

/// How many zones the regions have that a placement completes, and how many tiles it touches.
fn promise(state: &State, tile: &Tile, at: Placement) -> (usize, usize) {
    // For each port that meets a tile: the zone of the new tile, and the tile and zone that it meets.
    let mut meetings = SmallVec::<[_; Port::COUNT]>::new();
    let mut neighbours = 0;
    for (side, way) in tile.tiling.sides().iter().enumerate() {
        let Some(laid) = state.board.at(at.moved(way.step)) else { continue };
        let Some(other) = state.tile(laid.item) else { continue };
        neighbours += 1;
        for port in Port::on_side(tile.tiling, side) {
            let theirs = other.zone_at(port.facing(), laid.placement.turns);
            meetings.push((tile.zone_at(port, at.turns), laid.item, theirs));
        }
    }
    let mut completed = 0;
    for (zone, index) in tile.zones.iter().zip(0..) {
        let met = || meetings.iter().filter(move |(ours, ..)| *ours == index);
        if met().count() != zone.ports.count_ones() as usize {
            continue;
        }
        // A region of the narrowest kind is the first to be complete.
        let narrowest = |&(_, tile, zone): &_| {
            state.regions_of(tile, zone).min_by_key(|&region| state.open_ports(region))
        };
        let mut regions: SmallVec<[Region; Port::COUNT]> = met().filter_map(narrowest).collect();
        regions.sort_unstable();
        regions.dedup();
        if regions.iter().map(|&it| state.open_ports(it)).sum::<u32>() == zone.ports.count_ones() {
            completed +=
                regions.iter().map(|&it| state.region_zones(it).count() + 1).sum::<usize>();
        }
    }
    (completed, neighbours)
}
