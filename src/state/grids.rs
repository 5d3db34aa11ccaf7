//! What lies on the cells of grids: one thing to a cell, stacks, and cards that cover several.

use smallvec::SmallVec;

use super::{At, ItemId, KindId, Place, PlaceId, Placement, Seat, State};
use crate::geometry::{Point, Span, moved};
use crate::ruleset::GridRule;
use crate::{Problem, Result};

/// Some cells, each with the kind that shows there.
pub(crate) type Cover = SmallVec<[(u16, KindId); 4]>;

impl State {
    /// The kind that shows on a cell whose top item is `item`.
    #[inline]
    pub(crate) fn kind_at(&self, cell: u16, item: ItemId) -> KindId {
        let kind = self.item(item).kind;
        if !self.layout.has_footprints {
            return kind;
        }
        self.cover(item).iter().find(|it| it.0 == cell).map_or(kind, |it| it.1)
    }

    /// The cells that an item lies on.
    pub(crate) fn cover(&self, item: ItemId) -> Cover {
        self.placement(item).and_then(|at| self.cover_at(item, at)).unwrap_or_default()
    }

    /// How an item lies on a grid or board.
    pub(crate) fn placement(&self, item: ItemId) -> Option<Placement> {
        match self.item(item).at {
            At::Board(index) => Some(self.board.tiles[usize::from(index)].placement),
            At::Cell(place, cell) => {
                let turns =
                    if self.kind(item).footprint.is_some() { self.item(item).way } else { 0 };
                let [x, y] = self.layout.cell_position(place, cell).map(u16::cast_signed);
                Some(Placement { place, x, y, turns })
            }
            _ => None,
        }
    }

    /// The cells that an item would lie on, if the grid has them all.
    pub(crate) fn cover_at(&self, item: ItemId, at: Placement) -> Option<Cover> {
        let (grid, first) = (self.layout.rule(at.place).grid()?, moved(at.point(), [-1, -1]));
        let Some(footprint) = &self.kind(item).footprint else {
            return Some(Cover::from_slice(&[(grid.cell_at(first)?, self.item(item).kind)]));
        };
        let ways = footprint
            .cells
            .get(usize::from(at.turns))
            .filter(|_| footprint.tiling == grid.tiling)?;
        let cell = |(&way, &kind)| Some((grid.cell_at(moved(first, way))?, kind as KindId));
        ways.iter().zip(&footprint.kinds).map(cell).collect()
    }

    /// What lies in a cell, from the bottom up.
    pub(crate) fn stack_at(&self, grid: PlaceId, cell: u16) -> impl Iterator<Item = ItemId> {
        let below = self.extras.covered.iter().filter(move |it| (it.0, it.1) == (grid, cell));
        below.map(|it| it.2).chain(self.cells(grid)[usize::from(cell)])
    }

    /// For a grid with an extent: the cells that it can still come to use.
    #[inline]
    pub(crate) fn window(&self, place: PlaceId) -> Option<Span> {
        let grid = self.layout.rule(place).grid()?;
        let extent = grid.extent?;
        let middle = Span::with(None, grid.middle());
        Some(Span::of(self.taken_points(place, grid)).unwrap_or(middle).reach(extent))
    }

    fn taken_points(&self, place: PlaceId, grid: &GridRule) -> impl Iterator<Item = Point> {
        self.cells(place).iter().zip(0..).filter_map(|(item, cell)| item.map(|_| grid.point(cell)))
    }

    /// Whether a grid lets something be added on these cells. One with an extent must also stay
    /// in one piece.
    pub(crate) fn has_room(
        &self,
        place: PlaceId,
        cells: &[(u16, KindId)],
        window: Option<Span>,
    ) -> bool {
        let Some(grid) = self.layout.rule(place).grid() else { return false };
        let is_taken = |cell: u16| self.cells(place)[usize::from(cell)].is_some();
        let is_free = |cell| !is_taken(cell) || self.stack_at(place, cell).count() < grid.stack;
        let cells = || cells.iter().map(|it| it.0);
        let is_attached = |cell: u16| {
            is_taken(cell)
                || grid.adjacent[usize::from(cell)].iter().any(|&it| is_taken(it))
                || grid.point(cell) == grid.middle()
                    && self.taken_points(place, grid).next().is_none()
        };
        cells().all(is_free)
            && window.zip(grid.extent).is_none_or(|(window, extent)| {
                cells().all(|cell| window.contains(grid.point(cell)))
                    && cells().any(is_attached)
                    && Span::of(cells().map(|it| grid.point(it))).is_some_and(|it| it.fits(extent))
            })
    }

    /// Visits every different way to put an item on a grid, or a tile on a board.
    #[inline]
    pub(crate) fn visit_placements(
        &self,
        place: PlaceId,
        item: ItemId,
        mut visit: impl FnMut(Placement),
    ) -> Result<()> {
        let Some(grid) = self.layout.rule(place).grid() else {
            self.board.visit_placements(place, self.tile_to_lay(item)?, visit);
            return Ok(());
        };
        let ways = self.kind(item).footprint.as_ref().map_or(&[0][..], |it| &it.distinct);
        let window = self.window(place);
        for cell in
            grid.cell_ids().filter(|&it| window.is_none_or(|span| span.contains(grid.point(it))))
        {
            let [x, y] = self.layout.cell_position(place, cell).map(u16::cast_signed);
            let fits = |&at: &Placement| {
                self.cover_at(item, at).is_some_and(|it| self.has_room(place, &it, window))
            };
            ways.iter()
                .map(|&turns| Placement { place, x, y, turns })
                .filter(fits)
                .for_each(&mut visit);
        }
        Ok(())
    }

    /// Whether one chain of a seat's things touches all of a grid's borders that are that seat's.
    pub(crate) fn joins_borders(&self, place: PlaceId, seat: Seat) -> bool {
        let Some(grid) = self.layout.rule(place).grid() else { return false };
        let (borders, cells) = (grid.borders_of(seat.into()), self.cells(place));
        let Some(&(axis, edge)) = borders.first() else { return false };
        let mut is_seen = SmallVec::<[bool; 400]>::from_elem(false, cells.len());
        let mut is_new = |&cell: &u16| {
            cells[usize::from(cell)].is_some_and(|it| self.item(it).owner == Some(seat))
                && !std::mem::replace(&mut is_seen[usize::from(cell)], true)
        };
        let along = 0..i32::from([grid.rows, grid.columns][axis]);
        let mut starts = along.filter_map(|it| grid.cell_at([[edge, it], [it, edge]][axis]));
        starts.any(|start| {
            let mut waiting = SmallVec::<[u16; 64]>::from_iter(Some(start).filter(&mut is_new));
            let mut lacking = borders.clone();
            while let Some(cell) = waiting.pop() {
                lacking.retain(|&mut (axis, edge)| grid.point(cell)[axis] != edge);
                waiting
                    .extend(grid.adjacent[usize::from(cell)].iter().copied().filter(&mut is_new));
            }
            lacking.is_empty()
        })
    }

    /// The first of [`Self::visit_placements`].
    pub(crate) fn first_placement(
        &self,
        place: PlaceId,
        item: ItemId,
    ) -> Result<Option<Placement>> {
        if self.layout.rule(place).is_board() {
            return Ok(self.board.first_placement(place, self.tile_to_lay(item)?));
        }
        let mut first = None;
        self.visit_placements(place, item, |at| _ = first.get_or_insert(at)).map(|()| first)
    }

    /// Says why an item cannot go on some cells, leaving aside where it is now.
    pub(super) fn check_cover(&self, item: ItemId, place: PlaceId, cover: &Cover) -> Result<()> {
        let Some(grid) = self.layout.rule(place).grid() else { return Ok(()) };
        let others = |cell: u16| self.stack_at(place, cell).filter(move |&other| other != item);
        if cover.iter().any(|&(cell, _)| others(cell).count() >= grid.stack) {
            let id = self.layout.place_id(place);
            let help = format!("move its card away first, or give [grids.{id}] a higher stack");
            return Err(Problem::new("that cell is taken").with_help(help));
        }
        let Some(extent) = grid.extent else { return Ok(()) };
        let staying = grid.cell_ids().filter(|&cell| others(cell).next().is_some());
        let span = Span::of(staying.chain(cover.iter().map(|it| it.0)).map(|it| grid.point(it)));
        if span.is_some_and(|span| span.fits(extent)) { Ok(()) } else { Err(too_wide(extent)) }
    }

    /// Puts an item on top of whatever a cell holds.
    #[inline]
    pub(super) fn occupy(&mut self, grid: PlaceId, cell: u16, item: ItemId) {
        if let Some(below) = self.replace_top(grid, cell, Some(item)) {
            self.extras_mut().covered.push((grid, cell, below));
        }
    }

    /// Takes an item out of every cell of a grid that it is in. `first` is one of them.
    #[inline]
    pub(super) fn vacate(&mut self, grid: PlaceId, first: u16, item: ItemId) {
        if self.extras.covered.iter().any(|it| it.2 == item) {
            self.extras_mut().covered.retain(|it| it.2 != item);
        }
        let all = 0..self.cells(grid).len() as u16;
        for cell in if self.layout.has_footprints { all } else { first..first + 1 } {
            if self.cells(grid)[usize::from(cell)] == Some(item) {
                let below = self.extras.covered.iter().rposition(|it| (it.0, it.1) == (grid, cell));
                let below = below.map(|index| self.extras_mut().covered.remove(index).2);
                self.replace_top(grid, cell, below);
            }
        }
    }

    fn replace_top(&mut self, grid: PlaceId, cell: u16, item: Option<ItemId>) -> Option<ItemId> {
        let Place::Grid(cells) = &mut self.places[usize::from(grid)] else { return None };
        std::mem::replace(&mut cells[usize::from(cell)], item)
    }
}

pub(super) fn too_wide([columns, rows]: [u16; 2]) -> Problem {
    Problem::new(format!("this would pass the extent of {columns} columns and {rows} rows"))
}
