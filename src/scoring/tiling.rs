//! All that patterns know of geometry. Another shape of cell is another [`Tiling`].

use crate::ruleset::pattern::{Axis, Turning};

/// A cell, or the way from one cell to another.
pub(super) type Point = [i32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Tiling {
    Squares,
    /// Squares that touch at their corners too.
    SquaresWithCorners,
}

impl Tiling {
    /// The ways to the cells that touch one, in reading order.
    #[inline]
    pub fn touching(self) -> &'static [Point] {
        match self {
            Self::Squares => &[[0, -1], [-1, 0], [1, 0], [0, 1]],
            Self::SquaresWithCorners => {
                &[[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]]
            }
        }
    }

    /// The directions of an axis, each onwards in reading order.
    pub fn directions(self, axis: Axis) -> &'static [Point] {
        match axis {
            Axis::Rows => &[[1, 0]],
            Axis::Columns => &[[0, 1]],
            Axis::Diagonals => &[[1, 1], [-1, 1]],
        }
    }

    /// The steps between two cells, where a step may cross a corner.
    pub fn distance(self, [ax, ay]: Point, [bx, by]: Point) -> i32 {
        (ax - bx).abs().max((ay - by).abs())
    }

    /// Each way in which a shape may lie, as a function of its cells.
    pub fn orientations(self, turning: Turning) -> impl Iterator<Item = impl Fn(Point) -> Point> {
        let ways = match turning {
            Turning::Fixed => 1,
            Turning::Turned => 4,
            Turning::Mirrored => 8,
        };
        (0..ways).map(|way| {
            move |[x, y]: Point| {
                let mirrored = [if way < 4 { x } else { -x }, y];
                (0..way % 4).fold(mirrored, |[x, y], _| [-y, x])
            }
        })
    }
}

#[inline]
pub(super) fn moved([x, y]: Point, [dx, dy]: Point) -> Point {
    [x + dx, y + dy]
}

/// A number that the cells of one straight line in a direction share.
pub(super) fn line_through([x, y]: Point, [dx, dy]: Point) -> i32 {
    if dy == 0 { y } else { x - y * dx }
}
