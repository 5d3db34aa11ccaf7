//! The outline of a zone that grows in from the tile's sides: a woods or a bay.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, BezPath, CubicBez, ParamCurve, Point, Shape, Vec2};

use super::TileLook;
use super::geometry::{CENTRE, Jitter, PORTS, Rim, best, direction, middle, points_along};
use super::junction::{self, JunctionReach};
use super::water::Inland;
use super::zone_map::ZoneMap;

// Degrees by which an outline that leaves a corner leans from the diagonal towards its own side.
const LEAN: f64 = 2.0;
const LEAN_FROM_WOODS: f64 = 14.0;
const LEAN_AT_TIP: f64 = -4.0;

/// A place that the outline passes on its way round the tile.
#[derive(Clone, Copy)]
enum CoastPoint {
    /// A stretch of the rim, perhaps of no length, with the lean at either end.
    Rim { from: f64, to: f64, leans: [f64; 2] },
    /// A point inside the tile, passed when the tour gets to `position`.
    Inside { position: f64, point: Point },
}

impl CoastPoint {
    fn position(self) -> f64 {
        match self {
            Self::Rim { from: position, .. } | Self::Inside { position, .. } => position,
        }
    }

    /// Where the outline arrives and where it leaves.
    fn ends(self, rim: Rim) -> [Point; 2] {
        match self {
            Self::Rim { from, to, .. } => [rim.at(from), rim.at(to)],
            Self::Inside { point, .. } => [point; 2],
        }
    }
}

/// The closed, clockwise outline of a zone that has ports.
pub fn outline(plan: &ZoneMap, inland: &[Inland], zone: usize, jitter: &mut Jitter) -> BezPath {
    let mut stops: Vec<CoastPoint> =
        plan.runs(zone).map(|(first, after)| run(plan, first, after)).collect();
    if stops.is_empty() {
        return plan.rim.outline();
    }
    let reaches = junction::reaches(plan, zone);
    for &reach in &reaches {
        if let JunctionReach::Rim(port) = reach {
            stops.push(CoastPoint::Rim {
                from: port as f64,
                to: port as f64,
                leans: [LEAN_AT_TIP; 2],
            });
        }
    }
    let natural = tour(plan.rim, &mut stops, jitter);
    let shores = reaches.iter().filter_map(|&reach| match reach {
        JunctionReach::Water(port) => Some((port, shore(plan, inland, zone, plan.owner(port)?)?)),
        JunctionReach::Rim(_) => None,
    });
    let detours: Vec<CoastPoint> = shores
        .filter(|&(_, point)| !natural.contains(point))
        .map(|(port, point)| CoastPoint::Inside { position: middle(port), point })
        .collect();
    if detours.is_empty() {
        return natural;
    }
    stops.extend(detours);
    tour(plan.rim, &mut stops, jitter)
}

fn run(plan: &ZoneMap, first: usize, after: usize) -> CoastPoint {
    let neighbours = [first + PORTS - 1, after].map(|port| plan.port_look(port));
    // A stream is narrower than its port, so its neighbour comes up to the bank.
    let bank = if plan.rim.is_square() { 0.5 } else { 0.0 };
    let [back, on] = neighbours.map(|look| if look == Some(TileLook::Stream) { bank } else { 0.0 });
    let leans =
        neighbours.map(|look| if look == Some(TileLook::Woods) { LEAN_FROM_WOODS } else { LEAN });
    CoastPoint::Rim { from: first as f64 - back, to: after as f64 + on, leans }
}

/// The point of a water's system at which `woods` should meet it.
fn shore(plan: &ZoneMap, inland: &[Inland], woods: usize, water: usize) -> Option<Point> {
    let home = plan.middle_of([woods]).lerp(CENTRE, 0.85);
    let system = || plan.system_zones(water).map(|zone| &inland[zone]);
    let nearness = |point: &Point| -point.distance(home);
    let ponds = system().filter_map(|inland| inland.patch).map(|pond| {
        // The woods overlaps the water well, or the grounds would seem to slip past.
        let offset = (pond.radius - 16.0).max(-2.0);
        pond.center + direction(plan.middle_of([woods]) - pond.center) * offset
    });
    let courses = system().flat_map(|inland| points_along(&inland.course, 2.0));
    best(ponds, nearness).or_else(|| best(courses, nearness))
}

/// Links the stops with curves, in clockwise order.
fn tour(rim: Rim, stops: &mut [CoastPoint], jitter: &mut Jitter) -> BezPath {
    stops.sort_by(|a, b| a.position().total_cmp(&b.position()));
    let stop = |index: usize| stops[index % stops.len()];
    // The direction of the handle at one end (0 arriving, 1 leaving) of a stop.
    let handle = |index: usize, end: usize| {
        let sign = if end == 0 { -1.0 } else { 1.0 };
        match stop(index) {
            CoastPoint::Rim { from, to, leans } => heading(rim, [from, to][end], sign * leans[end]),
            CoastPoint::Inside { .. } => {
                direction(stop(index + 1).ends(rim)[0] - stop(index + stops.len() - 1).ends(rim)[1])
                    * sign
            }
        }
    };
    let mut path = BezPath::new();
    path.move_to(stop(0).ends(rim)[0]);
    for index in 0..stops.len() {
        if let CoastPoint::Rim { from, to, .. } = stop(index) {
            let corners = (0..=2 * PORTS).step_by(rim.ports_in_side()).map(|corner| corner as f64);
            corners
                .filter(|&corner| from < corner && corner < to)
                .for_each(|corner| path.line_to(rim.at(corner)));
            path.line_to(rim.at(to));
        }
        let (start, end) = (stop(index).ends(rim)[1], stop(index + 1).ends(rim)[0]);
        let rim_to_rim = matches!(
            [stop(index), stop(index + 1)],
            [CoastPoint::Rim { .. }, CoastPoint::Rim { .. }]
        );
        let [leaving, arriving] = [(index, 1), (index + 1, 0)].map(|(index, side)| {
            let share = match stop(index) {
                CoastPoint::Inside { .. } => 0.3,
                CoastPoint::Rim { .. } if rim_to_rim => 0.56,
                CoastPoint::Rim { .. } => 0.4,
            };
            handle(index, side) * start.distance(end).min(100.0) * (share + jitter.within(0.04))
        });
        meander(&mut path, CubicBez::new(start, start + leaving, end + arriving, end), jitter);
    }
    path.close_path();
    path
}

/// Follows a curve with a gentle wave, which dies away at the ends so that they keep their aim.
fn meander(path: &mut BezPath, curve: CubicBez, jitter: &mut Jitter) {
    const STEPS: u32 = 28;
    const WAVELENGTH: f64 = 52.0;
    let chord = curve.p3 - curve.p0;
    let swing = chord.turn_90() * 0.03;
    let phase = jitter.within(PI);
    for along in (1..STEPS).map(|step| f64::from(step) / f64::from(STEPS)) {
        let wave = (phase + TAU * along * chord.length() / WAVELENGTH).sin();
        path.line_to(curve.eval(along) + swing * wave * (PI * along).sin().powi(3));
    }
    path.line_to(curve.p3);
}

/// The direction in which an outline leaves the rim: square to a side, or close to the diagonal.
fn heading(rim: Rim, position: f64, lean: f64) -> Vec2 {
    if rim.is_corner(position) {
        let diagonal = direction(CENTRE - rim.at(position)).to_point();
        (Affine::rotate(lean.to_radians()) * diagonal).to_vec2()
    } else {
        rim.inward(position)
    }
}
