//! Piles, grids and the board, all seen as cells. A pile is one row.

use super::spot::{Spot, Spots};
use super::tiling::{Point, Tiling, moved};
use crate::ruleset::pattern::{Class, Classes};
use crate::state::{ItemId, Place, PlaceId, State};

#[derive(Clone, Copy)]
pub(super) struct Area<'a> {
    state: &'a State,
    place: PlaceId,
    cells: Cells<'a>,
    pub tiling: Tiling,
}

#[derive(Clone, Copy)]
enum Cells<'a> {
    Grid { cells: &'a [Option<ItemId>], columns: i32 },
    Pile(&'a [ItemId]),
    Board,
}

impl<'a> Area<'a> {
    #[inline]
    pub fn of(state: &'a State, place: PlaceId) -> Self {
        let mut tiling = Tiling::Squares;
        let cells = match (&state.places[usize::from(place)], state.layout.rule(place).grid()) {
            (Place::Grid(cells), Some(grid)) => {
                if grid.diagonals {
                    tiling = Tiling::SquaresWithCorners;
                }
                Cells::Grid { cells, columns: grid.columns.into() }
            }
            (Place::Pile(pile), _) => Cells::Pile(&pile.items),
            _ => Cells::Board,
        };
        Self { state, place, cells, tiling }
    }

    pub fn is_board(self) -> bool {
        matches!(self.cells, Cells::Board)
    }

    /// The cell at a point, unless that is outside.
    #[inline(always)]
    pub fn at(&self, [x, y]: Point) -> Option<Spot> {
        match self.cells {
            Cells::Grid { cells, columns } if (0..columns).contains(&x) => {
                Some(self.in_grid([x, y], *cells.get((y * columns + x) as usize)?))
            }
            Cells::Pile(items) if y == 0 => Some(self.holding([x, y], *items.get(x as usize)?)),
            Cells::Board => self.on_board([x, y]),
            _ => None,
        }
    }

    fn on_board(&self, [x, y]: Point) -> Option<Spot> {
        let laid = self.state.board.at([x.try_into().ok()?, y.try_into().ok()?]);
        Some(self.in_grid([x, y], laid.map(|laid| laid.item)))
    }

    #[inline(always)]
    fn in_grid(&self, [x, y]: Point, item: Option<ItemId>) -> Spot {
        let (class, item) = (class_in_cell(self.state, item), item.unwrap_or(0));
        Spot { place: self.place, y: y as i16, x: x as i16, zone: Spot::WHOLE, class, item }
    }

    /// In a pile every card counts, as a hand lies face down.
    #[inline]
    fn holding(&self, point: Point, item: ItemId) -> Spot {
        let class = Classes::kind(self.state.item(item).kind.into());
        Spot { class, item, ..self.in_grid(point, None) }
    }

    /// Visits every cell, in reading order; on the board, every tile, as they were laid.
    #[inline]
    pub fn visit(&self, mut visit: impl FnMut(Spot)) {
        match self.cells {
            Cells::Grid { cells, columns } => {
                let [mut x, mut y] = [0, 0];
                for &item in cells {
                    visit(self.in_grid([x, y], item));
                    x += 1;
                    if x == columns {
                        [x, y] = [0, y + 1];
                    }
                }
            }
            Cells::Pile(items) => {
                (0..).zip(items).for_each(|(x, &it)| visit(self.holding([x, 0], it)));
            }
            Cells::Board => {
                (0..self.state.board.tiles.len())
                    .for_each(|it| visit(Spot::laid(self.state, self.place, it)));
            }
        }
    }

    pub fn add_all(&self, spots: &mut Spots) {
        self.visit(|spot| spots.push(spot));
    }

    #[inline]
    pub fn visit_touching(&self, spot: Spot, mut visit: impl FnMut(Spot)) {
        for &way in self.tiling.touching() {
            if let Some(other) = self.at(moved(spot.point(), way)) {
                visit(other);
            }
        }
    }

    /// How many of a cell's sides face outwards: off a grid, or to a free square of the board.
    pub fn outer_sides(&self, spot: Spot) -> usize {
        let is_outer = |&&way: &&Point| match self.at(moved(spot.point(), way)) {
            Some(other) => self.is_board() && other.class == Classes::EMPTY,
            None => true,
        };
        Tiling::Squares.touching().iter().filter(is_outer).count()
    }
}

#[inline(always)]
pub(super) fn class_in_cell(state: &State, item: Option<ItemId>) -> Class {
    match item.map(|item| state.item(item)) {
        None => Classes::EMPTY,
        Some(item) if item.face_up => Classes::kind(item.kind.into()),
        Some(_) => Classes::FACE_DOWN,
    }
}
