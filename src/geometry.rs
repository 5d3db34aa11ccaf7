//! The shapes that cells can have. Neighbours, turns, lines, art and print all ask a [`Tiling`].

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A cell, or the way from one cell to another. `y` grows downwards.
pub(crate) type Point = [i32; 2];

/// How cells fill the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tiling {
    /// Squares, in rows and columns.
    #[default]
    Squares,
    /// Hexagons that stand on a corner. Each row lies half a cell to the right of the one above.
    Hexagons,
}

/// One side of a cell.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// Where it faces, such as "north-east".
    pub name: &'static str,
    /// The same as files write it, such as "NE".
    pub letters: &'static str,
    /// The way to the cell beyond it.
    pub(crate) step: Point,
}

const fn side(name: &'static str, letters: &'static str, step: Point) -> Side {
    Side { name, letters, step }
}

const SQUARE: [Side; 4] = [
    side("north", "N", [0, -1]),
    side("east", "E", [1, 0]),
    side("south", "S", [0, 1]),
    side("west", "W", [-1, 0]),
];

const HEXAGON: [Side; 6] = [
    side("north-east", "NE", [1, -1]),
    side("east", "E", [1, 0]),
    side("south-east", "SE", [0, 1]),
    side("south-west", "SW", [-1, 1]),
    side("west", "W", [-1, 0]),
    side("north-west", "NW", [0, -1]),
];

/// The width of a hexagon that is 100 high.
const ACROSS: f32 = 86.602_54;

impl Tiling {
    /// The sides of a cell, clockwise.
    #[inline]
    pub fn sides(self) -> &'static [Side] {
        match self {
            Self::Squares => &SQUARE,
            Self::Hexagons => &HEXAGON,
        }
    }

    /// The width and height of a cell, in the units of pictures and scenes.
    pub fn cell_size(self) -> [f32; 2] {
        match self {
            Self::Squares => [100.0; 2],
            Self::Hexagons => [ACROSS, 100.0],
        }
    }

    /// The corner at which each side begins, from the top left of the cell's picture.
    pub fn corners(self) -> &'static [[f32; 2]] {
        const HALF: f32 = ACROSS / 2.0;
        match self {
            Self::Squares => &[[0.0, 0.0], [100.0, 0.0], [100.0, 100.0], [0.0, 100.0]],
            Self::Hexagons => &[
                [HALF, 0.0],
                [ACROSS, 25.0],
                [ACROSS, 75.0],
                [HALF, 100.0],
                [0.0, 75.0],
                [0.0, 25.0],
            ],
        }
    }

    /// The way from the picture of a cell to that of the one beyond a side.
    pub fn offset(self, side: &Side) -> [f32; 2] {
        self.position(side.step)
    }

    /// The top left of a cell's picture.
    pub(crate) fn position(self, [x, y]: Point) -> [f32; 2] {
        let [x, y] = [x as f32, y as f32];
        match self {
            Self::Squares => [x * 100.0, y * 100.0],
            Self::Hexagons => [(x + y / 2.0) * ACROSS, y * 75.0],
        }
    }

    /// The ways in which a cell can be turned.
    #[inline]
    pub(crate) fn turns(self) -> u8 {
        self.sides().len() as u8
    }

    /// The ways to the cells that share a side with one, in reading order.
    #[inline]
    pub(crate) fn touching(self) -> &'static [Point] {
        match self {
            Self::Squares => &[[0, -1], [-1, 0], [1, 0], [0, 1]],
            Self::Hexagons => &[[0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1]],
        }
    }

    /// The directions of the lines that cross the rows through the sides of cells.
    pub(crate) fn columns(self) -> &'static [Point] {
        match self {
            Self::Squares => &[[0, 1]],
            Self::Hexagons => &[[0, 1], [-1, 1]],
        }
    }

    /// The directions of the lines of cells that share only corners.
    pub(crate) fn diagonals(self) -> &'static [Point] {
        match self {
            Self::Squares => &[[1, 1], [-1, 1]],
            Self::Hexagons => &[],
        }
    }

    /// How many steps a way takes, if a step may cross a corner.
    pub(crate) fn distance(self, [x, y]: Point) -> i32 {
        match self {
            Self::Squares => x.abs().max(y.abs()),
            Self::Hexagons => x.abs().max(y.abs()).max((x + y).abs()),
        }
    }

    /// Where a cell of a shape goes when that is turned clockwise about the origin.
    ///
    /// From a whole round of turns on, the shape is first flipped from left to right.
    pub(crate) fn turned(self, [x, y]: Point, way: u8) -> Point {
        let slant = i32::from(self == Self::Hexagons);
        let start = if way < self.turns() { [x, y] } else { [-x - slant * y, y] };
        (0..way % self.turns()).fold(start, |[x, y], _| [-y, x + slant * y])
    }
}

#[inline]
pub(crate) fn moved([x, y]: Point, [dx, dy]: Point) -> Point {
    [x + dx, y + dy]
}

/// A number that the cells of one straight line in a direction share.
pub(crate) fn line_through([x, y]: Point, [dx, dy]: Point) -> i32 {
    if dy == 0 { y } else { x - y * dx }
}

/// The smallest rectangle of rows and columns that holds some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub first: Point,
    pub last: Point,
}

impl Span {
    pub fn of(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().fold(None, |span, cell| Some(Self::with(span, cell)))
    }

    pub fn with(span: Option<Self>, cell: Point) -> Self {
        let Self { first, last } = span.unwrap_or(Self { first: cell, last: cell });
        Self {
            first: [0, 1].map(|it| first[it].min(cell[it])),
            last: [0, 1].map(|it| last[it].max(cell[it])),
        }
    }

    #[inline]
    pub fn contains(self, cell: Point) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    /// All the cells that it could come to hold, if it may have so many columns and rows.
    pub fn reach(self, extent: [u16; 2]) -> Self {
        let room = |axis: usize| i32::from(extent[axis]) - 1;
        Self {
            first: [0, 1].map(|axis| self.last[axis] - room(axis)),
            last: [0, 1].map(|axis| self.first[axis] + room(axis)),
        }
    }

    pub fn fits(self, extent: [u16; 2]) -> bool {
        self.reach(extent).contains(self.first)
    }
}
