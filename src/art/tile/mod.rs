//! Landscape tiles, generated from their zones.
//!
//! The work goes in stages, all on the unturned tile so that turning never changes its picture:
//!
//! 1. `zone_map` reads off who owns each port and what is joined to what.
//! 2. `water` routes the streams and places the pools.
//! 3. `junction` finds where woods must reach out to part two grounds, and `coast` outlines them.
//! 4. `layout` stacks those shapes on a `grid`, which then says what is visible where.
//! 5. `spots` finds room for marks and pieces.
//! 6. `paint` and `canopy` draw the result, and `shape` answers questions about it.

mod canopy;
mod coast;
mod geometry;
mod grid;
mod junction;
mod layout;
mod paint;
mod shape;
mod spots;
mod trace;
mod water;
mod zone_map;

use std::sync::Arc;

pub use shape::TileShape;

use super::svg::Svg;
use super::{Colour, Icon};
use crate::geometry::Tiling;

/// How a zone is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TileLook {
    /// Open land, which fills whatever the other zones leave.
    Ground,
    /// Trees, which grow in from the zone's sides.
    Woods,
    /// A band from port to port, into a zone that it joins, or from a spring.
    Stream,
    /// A pond, or a bay if it has ports.
    Pool,
}

/// One connected piece of a tile's landscape.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ZoneArt {
    /// How it is drawn.
    pub look: TileLook,
    /// Its main colour.
    pub colour: Colour,
    /// Its ports before turning, clockwise: bit 0 is N1, bit 3 is E1 and bit 11 is W3.
    pub ports: u16,
    /// The indices of the zones of this tile that it runs into.
    pub joins: Vec<usize>,
    /// What lies in it, and how many of each. Over four of a kind show as one and a number.
    pub marks: Vec<(Icon, u32)>,
}

/// A square tile, 100×100. Its [`Picture`](super::Picture) may make a hexagon of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileArt {
    /// Its zones. Only the first 24 are drawn.
    pub zones: Vec<ZoneArt>,
    /// An image that replaces the generated landscape and its marks.
    pub image: Option<Arc<[u8]>>,
    /// Clockwise quarter turns. Marks stay upright.
    pub turns: u8,
}

impl TileArt {
    /// Where the zones are, as the tile lies.
    pub fn shape(&self) -> TileShape {
        TileShape::new(self, Tiling::Squares)
    }

    pub(super) fn draw(&self, svg: &mut Svg, tiling: Tiling) {
        let rim = geometry::Rim(tiling);
        svg.shifted(-rim.margin(), |svg| paint::tile(svg, self, rim));
    }
}
