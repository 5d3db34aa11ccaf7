//! A coarse raster of a tile that says which zone lies where.
//!
//! Curves are exact but hard to subtract from each other. On a grid, "what can be seen of this
//! zone" and "how far is it from here to another" are simple, whatever the shapes.

use std::collections::VecDeque;
use std::f64::consts::SQRT_2;

use kurbo::{BezPath, Circle, PathEl, Point};

use super::geometry::SIDE;

/// Cells along a side. A multiple of six puts the ends and middles of ports between cells.
pub const SPAN: usize = 60;
/// The side of a cell.
pub const CELL: f64 = SIDE / SPAN as f64;
/// The number of cells. They are numbered row by row.
pub const CELLS: usize = SPAN * SPAN;

/// The zone, if any, of each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid(Vec<Option<u8>>);

impl Grid {
    pub fn new() -> Self {
        Self(vec![None; CELLS])
    }

    pub fn get(&self, cell: usize) -> Option<usize> {
        self.0[cell].map(usize::from)
    }

    pub fn set(&mut self, cell: usize, zone: usize) {
        self.0[cell] = u8::try_from(zone).ok();
    }

    pub fn cells_of(&self, zone: usize) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(move |&cell| self.get(cell) == Some(zone))
    }

    /// Gives `zone` the cells inside an outline that ends where it starts.
    pub fn fill(&mut self, outline: &BezPath, zone: usize) {
        let mut corners = Vec::new();
        kurbo::flatten(outline, 0.2, |element: PathEl| {
            corners.extend(element.end_point());
        });
        corners.extend(corners.first().copied());
        for row in 0..SPAN {
            let y = centre(row * SPAN).y;
            let mut crossings: Vec<f64> = corners
                .array_windows()
                .filter(|[a, b]| (a.y < y) != (b.y < y))
                .map(|[a, b]| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
                .collect();
            crossings.sort_by(f64::total_cmp);
            for &[left, right] in crossings.as_chunks().0 {
                between(left, right).for_each(|column| self.set(row * SPAN + column, zone));
            }
        }
    }

    /// Gives `zone` the cells inside a circle.
    pub fn fill_circle(&mut self, Circle { center, radius }: Circle, zone: usize) {
        for row in between(center.y - radius, center.y + radius) {
            let half = (radius.powi(2) - (centre(row * SPAN).y - center.y).powi(2)).max(0.0).sqrt();
            between(center.x - half, center.x + half)
                .for_each(|column| self.set(row * SPAN + column, zone));
        }
    }

    /// The connected areas that no zone has yet.
    pub fn empty_areas(&self) -> Vec<Vec<usize>> {
        let mut seen: Vec<bool> = self.0.iter().map(Option::is_some).collect();
        let mut areas = Vec::new();
        for start in 0..CELLS {
            if seen[start] {
                continue;
            }
            let (mut area, mut pending) = (Vec::new(), vec![start]);
            while let Some(cell) = pending.pop() {
                if !std::mem::replace(&mut seen[cell], true) {
                    area.push(cell);
                    pending.extend(neighbours(cell).into_iter().flatten());
                }
            }
            areas.push(area);
        }
        areas
    }

    /// Grows the zones at an even pace until no cell is empty.
    pub fn spread(&mut self) {
        let mut front: VecDeque<usize> =
            (0..CELLS).filter(|&cell| self.0[cell].is_some()).collect();
        while let Some(cell) = front.pop_front() {
            for next in neighbours(cell).into_iter().flatten() {
                if self.0[next].is_none() {
                    self.0[next] = self.0[cell];
                    front.push_back(next);
                }
            }
        }
    }

    /// For each cell, about how far it is to another zone or the rim.
    pub fn clearances(&self) -> Vec<f64> {
        let is_inner = |cell: usize| {
            neighbours(cell)
                .iter()
                .all(|next| next.is_some_and(|next| self.0[next] == self.0[cell]))
        };
        let mut clearances: Vec<f64> =
            (0..CELLS).map(|cell| if is_inner(cell) { SIDE } else { CELL / 2.0 }).collect();
        let steps = [(1, CELL), (SPAN - 1, CELL * SQRT_2), (SPAN, CELL), (SPAN + 1, CELL * SQRT_2)];
        // One sweep down and, by reversing, one up. No step wraps: rim cells are already least.
        for _ in 0..2 {
            for cell in SPAN + 1..CELLS {
                for (back, length) in steps {
                    clearances[cell] = clearances[cell].min(clearances[cell - back] + length);
                }
            }
            clearances.reverse();
        }
        clearances
    }
}

/// The middle of a cell.
pub fn centre(cell: usize) -> Point {
    Point::new(((cell % SPAN) as f64 + 0.5) * CELL, ((cell / SPAN) as f64 + 0.5) * CELL)
}

/// The cell nearest to a point.
pub fn cell_at(point: Point) -> usize {
    let [column, row] = [point.x, point.y].map(|value| ((value / CELL) as usize).min(SPAN - 1));
    row * SPAN + column
}

/// The cells to the north, east, south and west.
pub fn neighbours(cell: usize) -> [Option<usize>; 4] {
    let (column, row) = (cell % SPAN, cell / SPAN);
    [
        (row > 0).then(|| cell - SPAN),
        (column + 1 < SPAN).then_some(cell + 1),
        (row + 1 < SPAN).then_some(cell + SPAN),
        (column > 0).then(|| cell - 1),
    ]
}

/// The rows or columns whose middles lie between two coordinates.
fn between(low: f64, high: f64) -> std::ops::Range<usize> {
    let index = |value: f64| ((value / CELL).round() as usize).min(SPAN);
    index(low)..index(high)
}
