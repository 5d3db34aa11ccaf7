//! Where a tile's zones are, for pointing at them and standing pieces on them.

use kurbo::{Affine, Point};

use super::geometry::{CENTRE, Rim};
use super::grid::{self, Grid};
use super::layout::{OUTSIDE, TileLayout};
use super::spots::{self, SpotPurpose};
use super::{TileArt, trace};
use crate::geometry::Tiling;

/// The geometry of a tile as it lies, in the coordinates of its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct TileShape {
    anchors: Vec<[f32; 2]>,
    outlines: Vec<Vec<Vec<[f32; 2]>>>,
    unturned: Grid,
    unturn: Affine,
}

impl TileShape {
    pub(in crate::art) fn new(tile: &TileArt, tiling: Tiling) -> Self {
        let (rim, layout) = (Rim(tiling), TileLayout::new(&tile.zones, Rim(tiling)));
        let turn = Affine::translate((-rim.margin(), 0.0)) * rim.turning(tile.turns);
        let turned = |point: Point| coordinates(turn * point);
        let anchors = spots::place(&layout)
            .iter()
            .filter(|spot| matches!(spot.purpose, SpotPurpose::Piece))
            .map(|spot| turned(spot.centre))
            .collect();
        let outlines_of = |zone: usize| {
            let outlines = trace::outlines(&layout.visible, zone, rim).into_iter();
            outlines.map(|outline| outline.into_iter().map(turned).collect()).collect()
        };
        let outlines = layout.plan.all().map(outlines_of).collect();
        Self { anchors, outlines, unturned: layout.visible, unturn: turn.inverse() }
    }

    /// Where a piece stands in a zone: well inside, and clear of marks and other anchors.
    /// For a zone that cannot be seen or does not exist, it is the middle of the tile.
    pub fn anchor(&self, zone: usize) -> [f32; 2] {
        self.anchors.get(zone).copied().unwrap_or(coordinates(CENTRE))
    }

    /// The zone that is seen at a point, if the point is on the tile.
    pub fn zone_at(&self, point: [f32; 2]) -> Option<usize> {
        if !point.iter().all(|value| (0.0..=100.0).contains(value)) {
            return None;
        }
        let cell = grid::cell_at(self.unturn * Point::new(point[0].into(), point[1].into()));
        self.unturned.get(cell).filter(|&zone| zone != OUTSIDE)
    }

    /// Closed polygons around what can be seen of a zone, and around any holes in it.
    pub fn outline(&self, zone: usize) -> &[Vec<[f32; 2]>] {
        self.outlines.get(zone).map_or(&[], Vec::as_slice)
    }
}

fn coordinates(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}
