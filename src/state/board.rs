use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::regions::Partition;
use super::{ItemId, KindId, Layout};
use crate::ruleset::{Landscape, Port, SIDES, Terrains, Tile};
use crate::{Problem, Result};

/// A square of the board and a way to turn a tile there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Placement {
    /// Grows to the east.
    pub x: i16,
    /// Grows to the south.
    pub y: i16,
    /// Clockwise quarter turns, from 0 to 3.
    pub turns: u8,
}

impl Placement {
    /// How far from the origin a tile may lie.
    pub const REACH: i16 = 30_000;

    fn square(self) -> [i16; 2] {
        [self.x, self.y]
    }

    fn beside(self, side: usize) -> [i16; 2] {
        let [dx, dy] = SIDES[side].1;
        [self.x + dx, self.y + dy]
    }
}

/// The unbounded table on which tiles are laid edge to edge.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    /// In the order in which they were laid.
    pub tiles: Vec<Laid>,
    /// The items that stand on zones.
    pub pieces: Vec<ItemId>,
    /// Each node and mark that the rules have taken off the board.
    pub(super) erased: Vec<(u32, usize)>,
    pub(super) map: Arc<Map>,
}

/// All that follows from the tiles. It is large, so states share it until one lays a tile.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Map {
    /// The tile and zone of each node, which numbers all the zones on the board.
    pub(super) nodes: Vec<(ItemId, u8)>,

    /// One for each way of connecting zones.
    pub(super) partitions: Vec<Partition>,
    squares: FxHashMap<[i16; 2], u16>,
    /// The free squares that touch a tile.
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
    square: [i16; 2],
    /// For each port, the terrains that the neighbour there does not accept.
    refused: [Terrains; Port::COUNT],
}

impl Opening {
    /// A bit for each number of turns with which a tile fits. It has no branch to mispredict.
    #[inline]
    fn ways(&self, tile: &Tile) -> u8 {
        let fits = |turns| self.clash(tile, turns).fold(0, |all, one| all | one) == 0;
        (0..4).fold(0, |ways, turns| ways | u8::from(fits(turns)) << turns)
    }

    fn clash(&self, tile: &Tile, turns: u8) -> impl Iterator<Item = Terrains> {
        tile.edges[usize::from(turns)]
            .iter()
            .zip(&self.refused)
            .map(|(edge, refused)| edge & refused)
    }
}

impl Board {
    pub fn new(landscape: &Landscape) -> Self {
        let map = Map {
            nodes: Vec::new(),

            partitions: vec![Partition::new(landscape.marks.len()); landscape.regions.len()],
            squares: FxHashMap::default(),
            openings: Vec::new(),
        };
        Self { tiles: Vec::new(), pieces: Vec::new(), erased: Vec::new(), map: Arc::new(map) }
    }

    pub fn at(&self, square: [i16; 2]) -> Option<&Laid> {
        self.map.squares.get(&square).map(|&index| &self.tiles[usize::from(index)])
    }

    /// Every mention of an item.
    pub(super) fn items_mut(&mut self) -> impl Iterator<Item = &mut ItemId> {
        let tiles = self.tiles.iter_mut().map(|laid| &mut laid.item);
        tiles
            .chain(&mut self.pieces)
            .chain(Arc::make_mut(&mut self.map).nodes.iter_mut().map(|(tile, _)| tile))
    }

    /// The free squares where a tile might go.
    fn openings(&self) -> &[Opening] {
        if self.tiles.is_empty() {
            &[Opening { square: [0, 0], refused: [0; _] }]
        } else {
            &self.map.openings
        }
    }

    /// Visits every way to lay a tile so that it touches the others and matches wherever it does.
    #[inline]
    pub fn visit_placements(&self, tile: &Tile, mut visit: impl FnMut(Placement)) {
        for opening in self.openings() {
            let ([x, y], mut ways) = (opening.square, opening.ways(tile));
            while ways != 0 {
                visit(Placement { x, y, turns: ways.trailing_zeros() as u8 });
                ways &= ways - 1;
            }
        }
    }

    /// Whether a tile can be laid anywhere.
    pub fn fits(&self, tile: &Tile) -> bool {
        self.first_placement(tile).is_some()
    }

    /// The first of [`Self::visit_placements`].
    pub fn first_placement(&self, tile: &Tile) -> Option<Placement> {
        self.openings().iter().find_map(|opening| {
            let ([x, y], ways) = (opening.square, opening.ways(tile));
            (ways != 0).then(|| Placement { x, y, turns: ways.trailing_zeros() as u8 })
        })
    }

    pub fn check_free(&self, placement: Placement) -> Result<()> {
        match self.at(placement.square()) {
            Some(_) => Err(Problem::new("there is a tile there already")),
            None => Ok(()),
        }
    }

    /// Says why a placement is not among those of [`Self::visit_placements`], if it is not.
    pub fn check_fit(&self, tile: &Tile, placement: Placement) -> Result<()> {
        self.check_free(placement)?;
        let opening = self.map.openings.iter().find(|opening| opening.square == placement.square());
        let opening = opening.ok_or_else(|| Problem::new("it would touch no other tile"))?;
        match opening.clash(tile, placement.turns).position(|clash| clash != 0) {
            Some(port) => {
                Err(Problem::new(format!("its {} side does not match", SIDES[port / 3].0)))
            }
            None => Ok(()),
        }
    }

    /// Lays a tile on a free square, whether or not it matches: that is for the rules to say.
    pub(super) fn lay(
        &mut self,
        layout: &Layout,
        item: ItemId,
        kind: KindId,
        tile: &Tile,
        placement: Placement,
    ) {
        let (landscape, map) = (&layout.ruleset.landscape, Arc::make_mut(&mut self.map));
        let laid = Laid { item, kind, placement, first_node: map.nodes.len() as u32 };
        map.squares.insert(placement.square(), self.tiles.len() as u16);
        self.tiles.push(laid);
        map.nodes.extend((0..tile.zones.len() as u8).map(|zone| (item, zone)));

        if let Some(filled) = map.openings.iter().position(|it| it.square == placement.square()) {
            map.openings.remove(filled);
        }
        for (partition, rule) in map.partitions.iter_mut().zip(landscape.regions.values()) {
            partition.add_tile(rule, tile, laid.first_node);
        }
        for side in 0..SIDES.len() {
            match map.squares.get(&placement.beside(side)) {
                Some(&index) => {
                    map.connect(layout, tile, laid, side, self.tiles[usize::from(index)]);
                }
                None => map.open(landscape, tile, placement, side),
            }
        }
    }
}

impl Map {
    fn connect(&mut self, layout: &Layout, tile: &Tile, laid: Laid, side: usize, neighbour: Laid) {
        let Some(other) = &layout.kind(neighbour.kind).tile else { return };
        for port in Port::on_side(side) {
            let ours = laid.first_node + u32::from(tile.zone_at(port, laid.placement.turns));
            let theirs = other.zone_at(port.facing(), neighbour.placement.turns);
            for partition in &mut self.partitions {
                partition.touch(ours, neighbour.first_node + u32::from(theirs));
            }
        }
    }

    /// Notes what the free square on one side of a new tile must match.
    fn open(&mut self, landscape: &Landscape, tile: &Tile, placement: Placement, side: usize) {
        let square = placement.beside(side);
        if square.iter().any(|coordinate| coordinate.abs() > Placement::REACH) {
            return;
        }
        let index =
            self.openings.iter().position(|opening| opening.square == square).unwrap_or_else(
                || {
                    self.openings.push(Opening { square, refused: [0; _] });
                    self.openings.len() - 1
                },
            );
        for port in Port::on_side(side) {
            let terrain = tile.zones[usize::from(tile.zone_at(port, placement.turns))].terrain;
            self.openings[index].refused[port.facing().index()] =
                !landscape.terrains[terrain].meets;
        }
    }
}
