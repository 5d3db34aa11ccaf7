use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use serde::Serialize;

use crate::art::{Face, Picture, TileArt, TileShape};

/// A rectangle in the units of a scene, in which a tile is 100 wide. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rect {
    /// Its left edge.
    pub x: f32,
    /// Its top edge.
    pub y: f32,
    /// Its width.
    pub width: f32,
    /// Its height.
    pub height: f32,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    pub fn new([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self { x, y, width, height }
    }

    /// The rectangle with this centre and size.
    pub fn around([x, y]: [f32; 2], size: [f32; 2]) -> Self {
        Self::new([x - size[0] / 2.0, y - size[1] / 2.0], size)
    }

    /// Its centre.
    pub fn centre(self) -> [f32; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self::new([x, y], [right - x, bottom - y])
    }
}

/// Where the zones of a square tile lie.
pub fn tile_shape(tile: &TileArt) -> Rc<TileShape> {
    zone_shapes(&Face::Tile(tile.clone()).into()).unwrap_or_else(|| Rc::new(tile.shape()))
}

/// Where the zones of a tile's picture lie. Working that out is slow, so each thread remembers the answers.
pub fn zone_shapes(picture: &Picture) -> Option<Rc<TileShape>> {
    const MOST_REMEMBERED: usize = 2_048;
    thread_local! {
        static SHAPES: RefCell<HashMap<Picture, Rc<TileShape>>> = RefCell::default();
    }
    SHAPES.with_borrow_mut(|shapes| {
        if let Some(shape) = shapes.get(picture) {
            return Some(shape.clone());
        }
        if shapes.len() >= MOST_REMEMBERED {
            shapes.clear();
        }
        let shape = Rc::new(picture.tile_shape()?);
        Some(shapes.entry(picture.clone()).or_insert(shape).clone())
    })
}
