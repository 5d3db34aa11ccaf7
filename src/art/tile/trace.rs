//! From the cells of a zone back to smooth outlines.

use std::collections::BTreeSet;

use kurbo::{Point, Vec2};

use super::geometry::{Rim, SIDE};
use super::grid::{self, CELL, Grid};

/// The corner, seen from a cell's middle, at which each of its sides starts going clockwise.
const CORNERS: [(f64, f64); 4] = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
/// Outlines with fewer sides than this are specks left by the grid.
const MIN_SIDES: usize = 9;
const SMOOTHING_PASSES: usize = 5;

/// The closed outlines of a zone: clockwise around it, and anticlockwise around its holes.
pub fn outlines(grid: &Grid, zone: usize, rim: Rim) -> Vec<Vec<Point>> {
    let step = |cell: usize, side: usize| {
        grid::neighbours(cell)[side].filter(|&next| grid.get(next) == Some(zone))
    };
    let mut borders: BTreeSet<(usize, usize)> = grid
        .cells_of(zone)
        .flat_map(|cell| (0..4).map(move |side| (cell, side)))
        .filter(|&(cell, side)| step(cell, side).is_none())
        .collect();
    let mut outlines = Vec::new();
    while let Some(&(mut cell, mut side)) = borders.first() {
        let mut outline = Vec::new();
        while borders.remove(&(cell, side)) {
            outline.push(grid::centre(cell) + Vec2::from(CORNERS[side]) * CELL);
            let onward = (side + 1) % 4;
            (cell, side) = match step(cell, onward) {
                None => (cell, onward),
                Some(ahead) => {
                    step(ahead, side).map_or((ahead, side), |round| (round, (side + 3) % 4))
                }
            };
        }
        if outline.len() >= MIN_SIDES {
            outlines.push((0..SMOOTHING_PASSES).fold(outline, |outline, _| smooth(&outline, rim)));
        }
    }
    outlines
}

/// Whether a point of an outline lies on the edge of the square.
pub fn on_edge(point: Point) -> bool {
    point.x.min(point.y).min(SIDE - point.x).min(SIDE - point.y) < 0.01
}

/// Irons out the grid's steps. Points on the rim stay, so that outlines meet across tiles.
fn smooth(outline: &[Point], rim: Rim) -> Vec<Point> {
    let count = outline.len();
    let eased = |(index, &point): (usize, &Point)| {
        let between = outline[(index + count - 1) % count].midpoint(outline[(index + 1) % count]);
        if rim.is_square() && on_edge(point) { point } else { point.midpoint(between) }
    };
    outline.iter().enumerate().map(eased).collect()
}
