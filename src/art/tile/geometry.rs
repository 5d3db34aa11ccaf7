//! The tile's square and its rim.
//!
//! A position on the rim is counted in ports, clockwise from the north-west corner: port 0 runs
//! from 0 to 1, the north-east corner is at 3, and 12 is the start again.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The length of a side.
pub const SIDE: f64 = 100.0;
/// The whole tile.
pub const SQUARE: Rect = Rect::new(0.0, 0.0, SIDE, SIDE);
/// The middle of the tile.
pub const CENTRE: Point = Point::new(SIDE / 2.0, SIDE / 2.0);
/// The number of ports, three to a side.
pub const PORTS: usize = 12;

/// The point at a position on the rim.
pub fn rim(position: f64) -> Point {
    let inward = inward(position);
    let along = position.rem_euclid(3.0) / 3.0 - 0.5;
    CENTRE - inward * (SIDE / 2.0) - inward.turn_90() * along * SIDE
}

/// The unit normal of the side on which a position lies.
pub fn inward(position: f64) -> Vec2 {
    const NORMALS: [(f64, f64); 4] = [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
    NORMALS[(position / 3.0).floor().rem_euclid(4.0) as usize].into()
}

/// The position of the middle of a port.
pub fn middle(port: usize) -> f64 {
    port as f64 + 0.5
}

/// How far a point is inside the tile.
pub fn depth(point: Point) -> f64 {
    point.x.min(point.y).min(SIDE - point.x).min(SIDE - point.y)
}

/// The map from the unturned tile to the tile as it lies.
pub fn turning(turns: u8) -> Affine {
    Affine::rotate_about(f64::from(turns % 4) * FRAC_PI_2, CENTRE)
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
