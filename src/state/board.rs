//! The boards on which tiles are laid edge to edge. One list of tiles serves them all.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::grids::too_wide;
use super::regions::Partition;
use super::{ItemId, KindId, Layout, PlaceId};
use crate::geometry::{Point, Span, Tiling};
use crate::ruleset::{Port, Terrains, Tile};
use crate::{Problem, Result};

/// A cell of a board or grid, and a way to turn something there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Placement {
    pub place: PlaceId,
    /// Grows to the east. A grid counts from 1.
    pub x: i16,
    /// Grows to the south.
    pub y: i16,
    /// Clockwise turns, each by one side. From a whole round on, it is flipped first.
    pub turns: u8,
}

impl Placement {
    /// How far from the origin a tile may lie.
    pub const REACH: i16 = 30_000;

    #[inline]
    pub fn point(self) -> Point {
        [self.x.into(), self.y.into()]
    }

    #[inline]
    pub fn moved(self, [dx, dy]: Point) -> Self {
        Self { x: self.x + dx as i16, y: self.y + dy as i16, ..self }
    }

    /// A number for its cell, however it is turned.
    #[inline]
    pub fn cell(self) -> u64 {
        let parts = [self.place, self.x.cast_unsigned(), self.y.cast_unsigned()];
        parts.into_iter().fold(0, |number, part| number << 16 | u64::from(part))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    /// In the order in which they were laid.
    pub tiles: Vec<Laid>,
    /// The items that stand on zones.
    pub pieces: Vec<ItemId>,
    pub(super) changed_marks: Vec<MarkChange>,
    pub(super) map: Arc<Map>,
}

/// The marks that the rules have added to a zone, or taken off it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MarkChange {
    pub tile: ItemId,
    pub zone: u8,
    pub mark: usize,
    pub by: i32,
}

/// All that follows from the tiles. It is large, so states share it until one lays a tile.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Map {
    /// The index of the tile, and the zone, of each node. Nodes number all the zones on the board.
    pub(super) nodes: Vec<(u16, u8)>,
    /// One for each way of connecting zones.
    pub(super) partitions: Vec<Partition>,
    /// The index of the tile on each [cell](Placement::cell).
    cells: FxHashMap<u64, u16>,
    /// The free cells that touch a tile, and the middle of each empty board.
    openings: Vec<Opening>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Laid {
    pub item: ItemId,
    pub kind: KindId,
    pub placement: Placement,
    pub(super) first_node: u32,
}

#[derive(Clone, Debug, PartialEq)]
struct Opening {
    at: Placement,
    /// For each port, the terrains that the neighbour there does not accept.
    refused: [Terrains; Port::COUNT],
}

impl Opening {
    fn new(at: Placement) -> Self {
        Self { at: Placement { turns: 0, ..at }, refused: [0; _] }
    }

    /// A bit for each number of turns with which a tile fits. It is written without branches, for
    /// speed.
    #[inline]
    fn ways(&self, tile: &Tile) -> u8 {
        let fits = |turns| self.clash(tile, turns).fold(0, |all, one| all | one) == 0;
        let add = |ways, turns| ways | u8::from(fits(turns)) << turns;
        let ways = (0..4).fold(0, add);
        if tile.tiling == Tiling::Squares { ways } else { (4..tile.tiling.turns()).fold(ways, add) }
    }

    fn clash(&self, tile: &Tile, turns: u8) -> impl Iterator<Item = Terrains> {
        tile.edges[usize::from(turns)]
            .iter()
            .zip(&self.refused)
            .map(|(edge, refused)| edge & refused)
    }
}

impl Board {
    pub fn new(layout: &Layout) -> Self {
        let landscape = &layout.ruleset.landscape;
        let middle = |&place| Opening::new(Placement { place, x: 0, y: 0, turns: 0 });
        let map = Map {
            nodes: Vec::new(),
            partitions: vec![Partition::new(landscape.marks.len()); landscape.regions.len()],
            cells: FxHashMap::default(),
            openings: layout.boards.iter().map(middle).collect(),
        };
        Self {
            tiles: Vec::new(),
            pieces: Vec::new(),
            changed_marks: Vec::new(),
            map: Arc::new(map),
        }
    }

    /// The tile on a placement's cell.
    #[inline]
    pub fn at(&self, placement: Placement) -> Option<&Laid> {
        self.map.cells.get(&placement.cell()).map(|&index| &self.tiles[usize::from(index)])
    }

    pub fn tiles_on(&self, board: PlaceId) -> impl DoubleEndedIterator<Item = &Laid> {
        self.tiles.iter().filter(move |laid| laid.placement.place == board)
    }

    /// Whether the rules have added marks to a tile, or taken any off.
    pub fn has_changed_marks(&self, tile: ItemId) -> bool {
        self.changed_marks.iter().any(|change| change.tile == tile)
    }

    /// Every mention of an item.
    pub(super) fn items_mut(&mut self) -> impl Iterator<Item = &mut ItemId> {
        (self.tiles.iter_mut().map(|laid| &mut laid.item))
            .chain(&mut self.pieces)
            .chain(self.changed_marks.iter_mut().map(|change| &mut change.tile))
    }

    /// The tile and zone of a node.
    #[inline]
    pub(super) fn zone(&self, node: u32) -> (ItemId, u8) {
        let (index, zone) = self.map.nodes[node as usize];
        (self.tiles[usize::from(index)].item, zone)
    }

    #[inline]
    fn openings(&self, board: PlaceId) -> impl Iterator<Item = &Opening> {
        self.map.openings.iter().filter(move |opening| opening.at.place == board)
    }

    /// Visits every way to lay a tile so that it touches the others and matches wherever it does.
    #[inline]
    pub fn visit_placements(&self, board: PlaceId, tile: &Tile, mut visit: impl FnMut(Placement)) {
        for opening in self.openings(board) {
            let mut ways = opening.ways(tile);
            while ways != 0 {
                visit(Placement { turns: ways.trailing_zeros() as u8, ..opening.at });
                ways &= ways - 1;
            }
        }
    }

    /// The first of [`Self::visit_placements`].
    pub fn first_placement(&self, board: PlaceId, tile: &Tile) -> Option<Placement> {
        self.openings(board).find_map(|opening| {
            let ways = opening.ways(tile);
            (ways != 0).then(|| Placement { turns: ways.trailing_zeros() as u8, ..opening.at })
        })
    }

    /// Says why a tile cannot go on a cell whatever its sides are, leaving aside where it is now.
    pub fn check_room(&self, layout: &Layout, item: ItemId, placement: Placement) -> Result<()> {
        if self.at(placement).is_some_and(|laid| laid.item != item) {
            return Err(Problem::new("there is a tile there already"));
        }
        let Some(extent) = layout.rule(placement.place).extent() else { return Ok(()) };
        let others = self.tiles_on(placement.place).filter(|laid| laid.item != item);
        let span = Span::with(Span::of(others.map(|it| it.placement.point())), placement.point());
        if span.fits(extent) { Ok(()) } else { Err(too_wide(extent)) }
    }

    /// Says why a placement on a free cell is not among those of [`Self::visit_placements`], if it is not.
    pub fn check_fit(&self, tile: &Tile, placement: Placement) -> Result<()> {
        let opening = self.map.openings.iter().find(|it| it.at.cell() == placement.cell());
        let opening = opening.ok_or_else(|| Problem::new("it would touch no other tile"))?;
        let mut ports = Port::all(tile.tiling).zip(opening.clash(tile, placement.turns));
        match ports.find(|&(_, clash)| clash != 0) {
            Some((port, _)) => {
                let side = tile.tiling.sides()[port.side().0].name;
                Err(Problem::new(format!("its {side} side does not match")))
            }
            None => Ok(()),
        }
    }

    /// Lays a tile on a free cell, whether or not it matches: that is for the rules to say.
    pub(super) fn lay(
        &mut self,
        layout: &Layout,
        item: ItemId,
        kind: KindId,
        placement: Placement,
    ) {
        let Some(tile) = &layout.kind(kind).tile else { return };
        let is_first = self.tiles_on(placement.place).next().is_none();
        let (landscape, map) = (&layout.ruleset.landscape, Arc::make_mut(&mut self.map));
        let laid = Laid { item, kind, placement, first_node: map.nodes.len() as u32 };
        let index = self.tiles.len() as u16;
        map.cells.insert(placement.cell(), index);
        self.tiles.push(laid);
        map.nodes.extend((0..tile.zones.len() as u8).map(|zone| (index, zone)));
        let filled = if is_first { Placement { x: 0, y: 0, ..placement } } else { placement };
        if let Some(filled) = map.openings.iter().position(|it| it.at.cell() == filled.cell()) {
            map.openings.remove(filled);
        }
        for (partition, rule) in map.partitions.iter_mut().zip(landscape.regions.values()) {
            partition.add_tile(rule, tile, laid.first_node);
            for change in self.changed_marks.iter().filter(|change| change.tile == item) {
                partition.add_marks(
                    laid.first_node + u32::from(change.zone),
                    change.mark,
                    change.by,
                );
            }
        }
        for (side, way) in tile.tiling.sides().iter().enumerate() {
            let beside = placement.moved(way.step);
            match map.cells.get(&beside.cell()) {
                Some(&index) => {
                    map.connect(layout, tile, laid, side, self.tiles[usize::from(index)]);
                }
                None => map.open(layout, tile, beside, side),
            }
        }
        if let Some(extent) = layout.rule(placement.place).extent() {
            let own = self.tiles.iter().filter(|it| it.placement.place == placement.place);
            let reach = Span::of(own.map(|it| it.placement.point())).map(|span| span.reach(extent));
            let is_near = |at: Placement| reach.is_some_and(|reach| reach.contains(at.point()));
            map.openings.retain(|it| it.at.place != placement.place || is_near(it.at));
        }
    }

    /// Takes a tile off. Regions cannot be split, so the others are all laid again.
    pub(super) fn lift(&mut self, layout: &Layout, index: usize) {
        let mut tiles = std::mem::take(&mut self.tiles);
        tiles.remove(index);
        self.map = Self::new(layout).map;
        tiles.into_iter().for_each(|it| self.lay(layout, it.item, it.kind, it.placement));
    }

    pub(super) fn change_marks(&mut self, node: u32, change: MarkChange) {
        let partitions = &mut Arc::make_mut(&mut self.map).partitions;
        partitions.iter_mut().for_each(|it| it.add_marks(node, change.mark, change.by));
        let is_same = |it: &&mut MarkChange| MarkChange { by: change.by, ..**it } == change;
        match self.changed_marks.iter_mut().find(is_same) {
            Some(earlier) => earlier.by += change.by,
            None => self.changed_marks.push(change),
        }
    }
}

impl Map {
    fn connect(&mut self, layout: &Layout, tile: &Tile, laid: Laid, side: usize, neighbour: Laid) {
        let Some(other) = &layout.kind(neighbour.kind).tile else { return };
        for port in Port::on_side(tile.tiling, side) {
            let ours = laid.first_node + u32::from(tile.zone_at(port, laid.placement.turns));
            let theirs = other.zone_at(port.facing(), neighbour.placement.turns);
            for partition in &mut self.partitions {
                partition.touch(ours, neighbour.first_node + u32::from(theirs));
            }
        }
    }

    /// Notes what the free cell on one side of a new tile must match. `beside` has that tile's turns.
    fn open(&mut self, layout: &Layout, tile: &Tile, beside: Placement, side: usize) {
        if beside.x.abs().max(beside.y.abs()) > Placement::REACH {
            return;
        }
        let index = self.openings.iter().position(|it| it.at.cell() == beside.cell());
        let index = index.unwrap_or_else(|| {
            self.openings.push(Opening::new(beside));
            self.openings.len() - 1
        });
        for port in Port::on_side(tile.tiling, side) {
            let terrain = tile.zones[usize::from(tile.zone_at(port, beside.turns))].terrain;
            let meets = layout.ruleset.landscape.terrains[terrain].meets;
            self.openings[index].refused[port.facing().index()] = !meets;
        }
    }
}
