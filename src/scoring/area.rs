//! Piles, grids and the board, all seen as cells. A pile is one row.

use super::subject::{Occupant, Occupants};
use crate::geometry::{Point, Span, Tiling, moved};
use crate::language::pattern::{Axis, Class, Classes};
use crate::ruleset::GridRule;
use crate::state::{ItemId, Place, PlaceId, Placement, State};

#[derive(Clone, Copy)]
pub(super) struct Area<'a> {
    state: &'a State,
    place: PlaceId,
    cells: Cells<'a>,
    pub tiling: Tiling,
}

#[derive(Clone, Copy)]
enum Cells<'a> {
    Grid { cells: &'a [Option<ItemId>], grid: &'a GridRule },
    Pile(&'a [ItemId]),
    Board,
}

impl<'a> Area<'a> {
    #[inline]
    pub fn of(state: &'a State, place: PlaceId) -> Self {
        let rule = state.layout.rule(place).grid();
        let (cells, tiling) = match (&state.places[usize::from(place)], rule) {
            (Place::Grid(cells), Some(grid)) => (Cells::Grid { cells, grid }, grid.tiling),
            (Place::Pile(pile), _) => (Cells::Pile(&pile.items), Tiling::Squares),
            _ => (Cells::Board, state.ruleset().landscape.tiling),
        };
        Self { state, place, cells, tiling }
    }

    /// The directions of an axis, each onwards in reading order.
    pub fn directions(self, axis: Axis) -> &'static [Point] {
        match axis {
            Axis::Rows => &[[1, 0]],
            Axis::Columns => self.tiling.columns(),
            Axis::Diagonals => self.tiling.diagonals(),
        }
    }

    /// For a grid that grows: the rows and columns that are in use, if any are.
    pub fn in_use(self) -> Option<Option<Span>> {
        let Cells::Grid { cells, grid } = self.cells else { return None };
        let taken = cells.iter().zip(0..).filter_map(|(item, cell)| item.map(|_| grid.point(cell)));
        grid.extent.map(|_| Span::of(taken))
    }

    /// The numbers of a cell's column and row. A grid counts from 1, and the board from its first tile.
    pub fn numbers(self, spot: Occupant) -> Point {
        let first = self.in_use().flatten().map_or([0, 0], |span| span.first);
        [0, 1].map(|it| spot.point()[it] - first[it] + i32::from(!self.is_board()))
    }

    pub fn is_board(self) -> bool {
        matches!(self.cells, Cells::Board)
    }

    /// The cell at a point, unless that is outside.
    #[inline(always)]
    pub fn at(&self, [x, y]: Point) -> Option<Occupant> {
        match self.cells {
            Cells::Grid { cells, grid } => {
                grid.cell_at([x, y]).map(|it| self.in_grid(cells, it, [x, y]))
            }
            Cells::Pile(items) if y == 0 => Some(self.holding([x, y], *items.get(x as usize)?)),
            Cells::Board => self.on_board([x, y]),
            _ => None,
        }
    }

    fn on_board(&self, [x, y]: Point) -> Option<Occupant> {
        let at =
            Placement { place: self.place, x: x.try_into().ok()?, y: y.try_into().ok()?, turns: 0 };
        Some(
            self.state
                .board
                .at(at)
                .map_or(self.empty([x, y]), |laid| self.holding([x, y], laid.item)),
        )
    }

    #[inline(always)]
    fn empty(&self, [x, y]: Point) -> Occupant {
        let (place, zone, class) = (self.place, Occupant::WHOLE, Classes::EMPTY);
        Occupant { place, y: y as i16, x: x as i16, zone, class, item: 0 }
    }

    #[inline(always)]
    fn in_grid(&self, cells: &[Option<ItemId>], cell: u16, point: Point) -> Occupant {
        let item = cells[usize::from(cell)];
        Occupant {
            class: class_in_cell(self.state, cell, item),
            item: item.unwrap_or(0),
            ..self.empty(point)
        }
    }

    /// In a pile every card counts, as a hand lies face down.
    #[inline]
    fn holding(&self, point: Point, item: ItemId) -> Occupant {
        let class = Classes::kind(self.state.item(item).kind.into());
        Occupant { class, item, ..self.empty(point) }
    }

    /// Visits every cell, in reading order; on the board, every tile, as they were laid.
    #[inline]
    pub fn visit(&self, mut visit: impl FnMut(Occupant)) {
        match self.cells {
            Cells::Grid { cells, grid } => {
                let window = self.state.window(self.place);
                for (cell, point) in grid.cell_ids().map(|cell| (cell, grid.point(cell))) {
                    if window.is_none_or(|window| window.contains(point)) {
                        visit(self.in_grid(cells, cell, point));
                    }
                }
            }
            Cells::Pile(items) => {
                (0..).zip(items).for_each(|(x, &it)| visit(self.holding([x, 0], it)));
            }
            Cells::Board => {
                self.state
                    .board
                    .tiles_on(self.place)
                    .for_each(|laid| visit(Occupant::laid(laid.item, laid.kind, laid.placement)));
            }
        }
    }

    pub fn add_all(&self, spots: &mut Occupants) {
        self.visit(|spot| spots.push(spot));
    }

    #[inline]
    pub fn visit_touching(&self, spot: Occupant, mut visit: impl FnMut(Occupant)) {
        if let Cells::Grid { cells, grid } = self.cells {
            let beside = &grid.adjacent[(spot.y as u16 * grid.columns + spot.x as u16) as usize];
            return beside
                .iter()
                .for_each(|&cell| visit(self.in_grid(cells, cell, grid.point(cell))));
        }
        for &way in self.tiling.touching() {
            if let Some(other) = self.at(moved(spot.point(), way)) {
                visit(other);
            }
        }
    }

    /// How many of a cell's sides face outwards: off a grid, or to a free square of the board.
    pub fn outer_sides(&self, spot: Occupant) -> usize {
        let window = self.state.window(self.place);
        let is_usable = |point: &Point| window.is_none_or(|it: Span| it.contains(*point));
        let is_outer = |&&way: &&Point| match Some(moved(spot.point(), way))
            .filter(is_usable)
            .and_then(|it| self.at(it))
        {
            Some(other) => self.is_board() && other.class == Classes::EMPTY,
            None => true,
        };
        self.tiling.touching().iter().filter(is_outer).count()
    }

    /// Whether a cell faces outwards on half of its sides or more.
    pub fn is_corner(&self, spot: Occupant) -> bool {
        2 * self.outer_sides(spot) >= self.tiling.sides().len()
    }
}

#[inline(always)]
pub(super) fn class_in_cell(state: &State, cell: u16, item: Option<ItemId>) -> Class {
    match item {
        None => Classes::EMPTY,
        Some(item) if state.item(item).face_up => Classes::kind(state.kind_at(cell, item).into()),
        Some(_) => Classes::FACE_DOWN,
    }
}
