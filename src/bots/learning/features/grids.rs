//! How things lie on grids: beside room to grow, in matching lines, and in connected groups.

use smallvec::{SmallVec, smallvec};

use super::{Features, Note, TABLE};
use crate::geometry::{Point, moved};
use crate::limits;
use crate::ruleset::GridRule;
use crate::state::{ItemId, State};

/// The features of one grid, by their distance from its first.
const ALIKE_IN_ROW: usize = 0;
const ALIKE_IN_COLUMN: usize = 1;
const ROOM: usize = 2;
const PIECES: usize = 3;
const OFF_CENTRE: usize = 4;
const STEPS: usize = 5;
const GROUPS: usize = 6;
const LARGEST_GROUP: usize = 7;
/// The free cells that would make a line of 3, 4 and 5: for a seat that waits, then one that acts.
const THREATS: usize = 8;
/// How wide and how tall a group gets, for each seat apart, as each may have its own way to go.
const SPANS: usize = 14;
pub(super) const COUNT: usize = SPANS + 2 * limits::PLAYERS;

/// Lines are not looked for on a grid with more cells than this, where that takes too long.
const MOST_CELLS_FOR_LINES: usize = 100;

impl Features {
    pub(super) fn visit_grids(&self, state: &State, note: &mut impl Note) {
        for place in state.layout.place_ids() {
            let Some(grid) = state.layout.rule(place).grid() else { continue };
            let (first, cells) =
                (self.grids + state.layout.rule_index(place) * COUNT, state.cells(place));
            if let Some(seat) = state.layout.owner(place) {
                self.visit_own_grid(state, grid, cells, (seat.into(), first), note);
                continue;
            }
            // Where there are as many kinds as players, each is taken to be one player's mark.
            let are_marks = self.traits.len() == state.players();
            let owner = |cell: &Option<ItemId>| {
                let item = state.item((*cell)?);
                item.owner
                    .map(usize::from)
                    .or((are_marks && item.face_up).then_some(item.kind.into()))
            };
            let owners: SmallVec<[_; 128]> =
                cells.iter().map(|cell| owner(cell).unwrap_or(TABLE)).collect();
            let note = &mut |seat, feature, amount| note(seat, first + feature, amount);
            visit_groups(grid, &owners, note);
            if cells.len() <= MOST_CELLS_FOR_LINES && owners.iter().any(|&it| it != TABLE) {
                visit_threats(state, grid, cells, &owners, note);
            }
        }
    }

    fn visit_own_grid(
        &self,
        state: &State,
        grid: &GridRule,
        cells: &[Option<ItemId>],
        (seat, first): (usize, usize),
        note: &mut impl Note,
    ) {
        let shown = |cell: &Option<ItemId>| {
            cell.map(|it| state.item(it)).filter(|it| it.face_up).map(|it| usize::from(it.kind))
        };
        let kinds: SmallVec<[_; 64]> = cells.iter().map(shown).collect();
        let columns = usize::from(grid.columns);
        for (cell, &here) in kinds.iter().enumerate() {
            let Some(kind) = here else { continue };
            let beside = grid.adjacent[cell].iter();
            let room = beside.filter(|&&it| kinds[usize::from(it)].is_none()).count() as f64;
            note(seat, first + ROOM, room);
            note(seat, self.details + 3 * kind + 2, room);
            let in_row = kinds[cell - cell % columns..cell].iter().filter(|&&it| it == here);
            note(seat, first + ALIKE_IN_ROW, in_row.count() as f64);
            let above = kinds[..cell].iter().skip(cell % columns).step_by(columns);
            note(seat, first + ALIKE_IN_COLUMN, above.filter(|&&it| it == here).count() as f64);
        }
    }
}

fn visit_groups(grid: &GridRule, owners: &[usize], note: &mut impl Note) {
    let mut is_seen: SmallVec<[bool; 128]> = smallvec![false; owners.len()];
    // For each seat, the size of its largest group, and the width and height of any.
    let mut most = [[0; 3]; limits::PLAYERS];
    let mut group = Vec::new();
    for (start, &seat) in owners.iter().enumerate().filter(|it| *it.1 != TABLE) {
        if std::mem::replace(&mut is_seen[start], true) {
            continue;
        }
        group.push(start as u16);
        let (mut size, mut low, mut high) = (0, [i32::MAX; 2], [0; 2]);
        while let Some(cell) = group.pop() {
            let [x, y] = grid.point(cell);
            (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
            size += 1;
            let off = (2 * x + 1 - i32::from(grid.columns)).abs()
                + (2 * y + 1 - i32::from(grid.rows)).abs();
            note(seat, OFF_CENTRE, off.into());
            note(seat, STEPS, grid.step(cell).unwrap_or(0) as f64);
            for &other in &grid.adjacent[usize::from(cell)] {
                let index = usize::from(other);
                if owners[index] == seat && !std::mem::replace(&mut is_seen[index], true) {
                    group.push(other);
                }
            }
        }
        note(seat, PIECES, size.into());
        note(seat, GROUPS, 1.0);
        let sizes = [size, high[0] - low[0] + 1, high[1] - low[1] + 1];
        most[seat] = std::array::from_fn(|index| most[seat][index].max(sizes[index]));
    }
    for (seat, [size, width, height]) in most.into_iter().enumerate().filter(|it| it.1[0] > 0) {
        note(seat, LARGEST_GROUP, size.into());
        note(seat, SPANS + 2 * seat, width.into());
        note(seat, SPANS + 2 * seat + 1, height.into());
    }
}

fn visit_threats(
    state: &State,
    grid: &GridRule,
    cells: &[Option<ItemId>],
    owners: &[usize],
    note: &mut impl Note,
) {
    let owner = |at: Point| grid.cell_at(at).map_or(TABLE, |cell| owners[usize::from(cell)]);
    let forwards = grid.tiling.touching().iter().filter(|&&way| way > [0, 0]);
    for &way in forwards.chain(grid.tiling.diagonals()) {
        for cell in grid.cell_ids().filter(|&cell| cells[usize::from(cell)].is_none()) {
            let run = |way: Point| {
                let mut at = moved(grid.point(cell), way);
                let (seat, mut length) = (owner(at), 0);
                while seat != TABLE && owner(at) == seat {
                    (at, length) = (moved(at, way), length + 1);
                }
                (seat, length)
            };
            let runs = match [run(way), run([-way[0], -way[1]])] {
                [(seat, one), (other, two)] if seat == other => [(seat, one + two), (TABLE, 0)],
                runs => runs,
            };
            for (seat, length) in runs.into_iter().filter(|it| it.1 >= 2) {
                let acts = usize::from(state.seat_to_act() == Some(seat));
                note(seat, THREATS + 3 * acts + length.min(4) - 2, 1.0);
            }
        }
    }
}
