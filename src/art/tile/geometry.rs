//! The square that a tile is drawn in, and its rim.
//!
//! A position on the rim is counted in ports, clockwise from the tile's first corner: port 0 runs
//! from 0 to 1, and 12 is the start again.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::art::cells::{point, polygon};
use crate::geometry::Tiling;

/// The length of a side of the square.
pub const SIDE: f64 = 100.0;
/// The whole tile.
pub const SQUARE: Rect = Rect::new(0.0, 0.0, SIDE, SIDE);
/// The middle of the tile.
pub const CENTRE: Point = Point::new(SIDE / 2.0, SIDE / 2.0);
/// The number of ports.
pub const PORTS: usize = 12;

/// The outline of a tile.
#[derive(Clone, Copy)]
pub struct Rim(pub Tiling);

impl Rim {
    pub fn is_square(self) -> bool {
        self.0 == Tiling::Squares
    }

    pub fn ports_in_side(self) -> usize {
        PORTS / self.0.sides().len()
    }

    /// What the square has beyond the tile, on the left and on the right.
    pub fn margin(self) -> f64 {
        (SIDE - f64::from(self.0.cell_size()[0])) / 2.0
    }

    fn corner(self, index: usize) -> Point {
        point(self.0.corners()[index % self.0.sides().len()]) + (self.margin(), 0.0)
    }

    pub fn outline(self) -> BezPath {
        polygon(&Vec::from_iter((0..self.0.sides().len()).map(|index| self.corner(index))))
    }

    /// The side on which a position lies, and how far along it.
    fn locate(self, position: f64) -> (usize, f64) {
        let sides = position.rem_euclid(PORTS as f64) / self.ports_in_side() as f64;
        (sides as usize, sides.fract())
    }

    pub fn is_corner(self, position: f64) -> bool {
        self.locate(position).1 == 0.0
    }

    pub fn at(self, position: f64) -> Point {
        let (side, along) = self.locate(position);
        self.corner(side).lerp(self.corner(side + 1), along)
    }

    /// The unit normal of the side on which a position lies.
    pub fn inward(self, position: f64) -> Vec2 {
        self.normal(self.locate(position).0)
    }

    fn normal(self, side: usize) -> Vec2 {
        (self.corner(side + 1) - self.corner(side)).turn_90().normalize()
    }

    /// How far a point is inside the tile.
    pub fn depth(self, point: Point) -> f64 {
        let (across, down) = ((point.x - CENTRE.x).abs(), (point.y - CENTRE.y).abs());
        let reach = SIDE / 2.0 - self.margin();
        let slanting =
            if self.is_square() { down } else { across / 2.0 + down * reach / (SIDE / 2.0) };
        reach - across.max(slanting)
    }

    /// The map from the unturned tile to the tile as it lies.
    pub fn turning(self, turns: u8) -> Affine {
        Affine::rotate_about(self.degrees(turns) * TAU / 360.0, CENTRE)
    }

    pub fn degrees(self, turns: u8) -> f64 {
        f64::from(turns % self.0.turns()) * 360.0 / f64::from(self.0.turns())
    }
}

/// The position of the middle of a port.
pub fn middle(port: usize) -> f64 {
    port as f64 + 0.5
}

/// The average of some points, or the tile's centre if there are none.
pub fn centroid(points: impl Iterator<Item = Point>) -> Point {
    let (sum, count) = points
        .fold((Vec2::ZERO, 0.0_f64), |(sum, count), point| (sum + (point - CENTRE), count + 1.0));
    CENTRE + sum / count.max(1.0)
}

/// The vector of length 1 along `vector`, or zero if it has no direction.
pub fn direction(vector: Vec2) -> Vec2 {
    vector / vector.length().max(1e-6)
}

/// The item with the highest score.
pub fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// Points along a path, `step` apart.
pub fn points_along(path: &BezPath, step: f64) -> Vec<Point> {
    let mut points = Vec::new();
    let (mut from, mut ahead) = (Point::ZERO, 0.0);
    kurbo::flatten(path, 0.1, |element| match element {
        kurbo::PathEl::MoveTo(start) => (from, ahead) = (start, 0.0),
        kurbo::PathEl::LineTo(to) => {
            let length = from.distance(to);
            while ahead < length {
                points.push(from.lerp(to, ahead / length));
                ahead += step;
            }
            (from, ahead) = (to, ahead - length);
        }
        _ => {}
    });
    points
}

/// Repeatable irregularity.
pub struct Jitter(SplitMix64);

impl Jitter {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// A number from `-reach` to `reach`.
    pub fn within(&mut self, reach: f64) -> f64 {
        (f64::from(self.0.next_u32()) / f64::from(u32::MAX) * 2.0 - 1.0) * reach
    }

    /// A vector with both coordinates from `-reach` to `reach`.
    pub fn offset(&mut self, reach: f64) -> Vec2 {
        Vec2::new(self.within(reach), self.within(reach))
    }
}
