//! Room for marks and pieces.
//!
//! Each mark, and each zone's piece, is a disc that in turn moves to the place in its zone where
//! it can be largest. A few rounds of that spread them evenly over a zone of any shape.

use kurbo::Point;

use super::TileLook;
use super::geometry::{CENTRE, best, centroid};
use super::grid::{self, SPAN};
use super::layout::TileLayout;
use super::water::STREAM_WIDTH;
use crate::art::Icon;

const ROUNDS: usize = 4;
/// The radius of a mark with all the room that it wants.
const MARK_RADIUS: f64 = 13.5;
/// Room beyond this radius is of no use, so discs gather towards the middle of a wide zone.
const AMPLE: f64 = 17.0;
/// More of a kind than this are drawn once, with a number.
const MAX_COPIES: u32 = 4;
const MAX_MARKS_IN_ZONE: usize = 12;

/// What a spot is for.
#[derive(Clone, Copy)]
pub enum SpotPurpose<'a> {
    Piece,
    /// An icon, and how many it stands for.
    Mark(&'a Icon, u32),
}

/// A disc of a zone that no other spot overlaps.
pub struct ZoneSpot<'a> {
    pub zone: usize,
    pub purpose: SpotPurpose<'a>,
    pub centre: Point,
    pub radius: f64,
}

/// A place where a spot could go.
struct SpotCandidate {
    point: Point,
    /// The radius that the zone's shape allows here.
    room: f64,
    /// A slight preference for the heart of the zone, which settles ties.
    appeal: f64,
}

/// Finds a spot for each zone's piece and for each of its marks.
pub fn place<'a>(layout: &TileLayout<'a>) -> Vec<ZoneSpot<'a>> {
    let clearances = layout.visible.clearances();
    let sites: Vec<Vec<SpotCandidate>> =
        layout.plan.all().map(|zone| sites(layout, &clearances, zone)).collect();
    let mut spots: Vec<ZoneSpot> = Vec::new();
    for (zone, art) in layout.plan.zones.iter().enumerate() {
        let spot = |purpose| ZoneSpot { zone, purpose, centre: CENTRE, radius: 0.0 };
        spots.push(spot(SpotPurpose::Piece));
        spots.extend(marks(&art.marks).map(spot));
    }
    for round in 0..ROUNDS {
        for index in 0..spots.len() {
            // In the first round, the later spots have no place yet.
            let placed = if round == 0 { index } else { spots.len() };
            let others = centres_except(&spots[..placed], index);
            let score =
                |site: &&SpotCandidate| site.room.min(half_gap(site.point, &others)) + site.appeal;
            if let Some(site) = best(&sites[spots[index].zone], score) {
                (spots[index].centre, spots[index].radius) = (site.point, site.room);
            }
        }
    }
    for index in 0..spots.len() {
        let gap = half_gap(spots[index].centre, &centres_except(&spots, index));
        spots[index].radius = spots[index].radius.min(gap).min(MARK_RADIUS);
    }
    spots
}

fn marks(marks: &[(Icon, u32)]) -> impl Iterator<Item = SpotPurpose<'_>> {
    let shown = marks.iter().filter(|(icon, _)| *icon != Icon::None);
    let copies = shown.flat_map(|(icon, count)| {
        let (copies, each) = if *count > MAX_COPIES { (1, *count) } else { (*count, 1) };
        std::iter::repeat_n(SpotPurpose::Mark(icon, each), copies as usize)
    });
    copies.take(MAX_MARKS_IN_ZONE)
}

fn sites(layout: &TileLayout, clearances: &[f64], zone: usize) -> Vec<SpotCandidate> {
    // An icon does not fill its disc, and one on a stream would be tiny if it kept off the banks.
    // A spring counts as no wider than its stream, so that pieces do not flock to it and hide it.
    let (overhang, ample) = match layout.plan.look(zone) {
        TileLook::Stream => (4.0, STREAM_WIDTH / 2.0 + 3.5),
        _ => (1.0, AMPLE),
    };
    let mut cells: Vec<usize> = layout.visible.cells_of(zone).collect();
    let heart = centroid(cells.iter().map(|&cell| grid::centre(cell)));
    let widest = cells.iter().map(|&cell| clearances[cell]).fold(0.0, f64::max);
    cells.retain(|&cell| clearances[cell] >= (widest * 0.6).min(5.0));
    // In a wide zone, every other cell is choice enough.
    if cells.len() > 400 {
        cells.retain(|cell| (cell + cell / SPAN).is_multiple_of(2));
    }
    let site = |cell: usize| {
        let point = grid::centre(cell);
        let room = (clearances[cell] + overhang).min(layout.plan.rim.depth(point) - 1.0).min(ample);
        SpotCandidate { point, room, appeal: -0.04 * point.distance(heart) }
    };
    cells.into_iter().map(site).collect()
}

fn centres_except(spots: &[ZoneSpot], index: usize) -> Vec<Point> {
    let others = spots.iter().enumerate().filter(|&(other, _)| other != index);
    others.map(|(_, spot)| spot.centre).collect()
}

/// Half the distance to the nearest of `others`.
fn half_gap(point: Point, others: &[Point]) -> f64 {
    others.iter().map(|other| other.distance_squared(point)).fold(f64::INFINITY, f64::min).sqrt()
        / 2.0
}
