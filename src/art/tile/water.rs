//! The courses of streams, and the places of pools and other zones that touch no side.

use std::f64::consts::TAU;

use kurbo::{BezPath, Circle, Point, Vec2};

use super::TileLook;
use super::geometry::{CENTRE, Jitter, Rim, best, direction, points_along};
use super::zone_map::ZoneMap;

/// The width of every stream, so that it meets its neighbour exactly.
pub const STREAM_WIDTH: f64 = 10.0;
const SPRING_RADIUS: f64 = 8.0;
/// How far a stream runs straight in from the rim before it may bend.
const MOUTH: f64 = 3.0;

/// What a zone has inside the tile.
#[derive(Clone, Default)]
pub struct Inland {
    /// The centre lines of a stream.
    pub course: BezPath,
    /// The pond, spring or island.
    pub patch: Option<Circle>,
}

/// Lays out the inland part of every zone.
pub fn route(plan: &ZoneMap, jitter: &mut Jitter) -> Vec<Inland> {
    let mut router = Router { plan, jitter, inland: vec![Inland::default(); plan.zones.len()] };
    let (fed, isolated): (Vec<usize>, Vec<usize>) = plan
        .all()
        .filter(|&zone| !plan.has_ports(zone))
        .filter(|&zone| plan.look(zone) != TileLook::Stream || plan.joined(zone).next().is_none())
        .partition(|&zone| plan.joined(zone).any(|other| plan.has_ports(other)));
    let (flowing, linking): (Vec<usize>, Vec<usize>) =
        plan.with_look(TileLook::Stream).partition(|&zone| plan.has_ports(zone));
    // Each step needs the places that the one before has settled.
    fed.iter().for_each(|&zone| router.place_fed(zone));
    flowing.iter().for_each(|&zone| router.route_stream(zone));
    isolated.iter().for_each(|&zone| router.place_in_the_open(zone, isolated.len()));
    linking.iter().for_each(|&zone| router.route_stream(zone));
    router.inland
}

struct Router<'a> {
    plan: &'a ZoneMap<'a>,
    jitter: &'a mut Jitter,
    inland: Vec<Inland>,
}

impl Router<'_> {
    /// Whether a zone shares the tile with water that it must not touch.
    fn is_crowded(&self, zone: usize) -> bool {
        let plan = self.plan;
        plan.all().any(|other| plan.is_water(other) && plan.system(other) != plan.system(zone))
    }

    /// Places a pool near the streams that feed it.
    fn place_fed(&mut self, zone: usize) {
        let plan = self.plan;
        let pools = plan.with_look(TileLook::Pool).count();
        let marks = plan.zones[zone].marks.iter().map(|&(_, count)| f64::from(count)).sum::<f64>();
        let (reach, radius) = if self.is_crowded(zone) || pools > 1 {
            (23.0, 17.5)
        } else {
            (3.0, 18.0 + 2.0 * marks.min(3.0))
        };
        let towards = direction(plan.middle_of(plan.joined(zone)) - CENTRE);
        // Ground that passes between the water and a woods must be seen to.
        let has_strip =
            plan.with_look(TileLook::Ground).any(|ground| plan.runs(ground).count() > 1);
        let woods =
            Vec::from_iter(plan.with_look(TileLook::Woods).filter(|&it| plan.has_ports(it)));
        let shift = match woods[..] {
            [woods] if has_strip && pools == 1 && !self.is_crowded(zone) => {
                direction(CENTRE - plan.middle_of([woods])) * (radius - 9.0)
            }
            _ => towards * reach,
        };
        let pool = Circle::new(CENTRE + shift, radius);
        let overlaps = |other: Circle| other.center.distance(pool.center) < other.radius + radius;
        if self.patches().any(overlaps) {
            self.place_in_the_open(zone, pools);
        } else {
            self.inland[zone].patch = Some(pool);
        }
    }

    fn patches(&self) -> impl Iterator<Item = Circle> {
        self.inland.iter().filter_map(|inland| inland.patch)
    }

    /// Places one of `count` patches where there is most room.
    fn place_in_the_open(&mut self, zone: usize, count: usize) {
        let wanted = 24.0 / (count as f64).sqrt();
        let streams = self.inland.iter().flat_map(|inland| points_along(&inland.course, 5.0));
        let obstacles: Vec<Circle> = streams
            .map(|point| Circle::new(point, STREAM_WIDTH / 2.0))
            .chain(self.patches())
            .collect();
        let room = |point: Point| {
            let gaps = obstacles.iter().map(|other| other.center.distance(point) - other.radius);
            gaps.fold(self.plan.rim.depth(point), f64::min) - 5.0
        };
        // A lone patch takes the middle; one of several keeps aside to leave room for the rest.
        let enough = if count == 1 { f64::INFINITY } else { wanted };
        let lattice = (2..19)
            .flat_map(|x| (2..19).map(move |y| Point::new(f64::from(x * 5), f64::from(y * 5))));
        self.inland[zone].patch = best(lattice, |&point| room(point).min(enough))
            .map(|centre| Circle::new(centre, room(centre).clamp(5.0, wanted.max(5.0))));
    }

    fn route_stream(&mut self, zone: usize) {
        let plan = self.plan;
        let ports = plan.mouths(zone);
        let ends: Vec<Point> = plan.joined(zone).map(|other| self.heart(other)).collect();
        let mut course = BezPath::new();
        match (&ports[..], &ends[..]) {
            (&[port], []) => {
                let length = if self.is_crowded(zone) { 32.0 } else { 43.0 };
                let normal = plan.rim.inward(port);
                let spring = plan.rim.at(port)
                    + normal * length
                    + normal.turn_90() * self.jitter.within(5.0);
                self.flow_in(&mut course, port, spring);
                self.inland[zone].patch = Some(Circle::new(spring, SPRING_RADIUS));
            }
            (&[from, to], []) => self.flow_through(&mut course, from, to),
            _ => {
                let hub = ends.first().copied().unwrap_or_else(|| self.heart(zone));
                ports.iter().for_each(|&port| self.flow_in(&mut course, port, hub));
                for &end in ends.iter().skip(1) {
                    course.move_to(hub);
                    course.quad_to(hub.midpoint(end) + self.jitter.offset(5.0), end);
                }
            }
        }
        self.inland[zone].course = course;
    }

    /// The point at which streams that join a zone meet it.
    fn heart(&self, zone: usize) -> Point {
        let plan = self.plan;
        match (self.inland[zone].patch, plan.look(zone)) {
            (Some(patch), _) => patch.center,
            (None, TileLook::Stream) => plan.middle_of(plan.system_zones(zone)).midpoint(CENTRE),
            (None, _) => plan.middle_of([zone]).lerp(CENTRE, 0.3),
        }
    }

    fn flow_in(&mut self, course: &mut BezPath, port: f64, end: Point) {
        let (mouth, normal) = enter(self.plan.rim, course, port);
        let length = mouth.distance(end);
        let sway = normal.turn_90() * self.jitter.within(length * 0.25);
        course.curve_to(mouth + normal * length * 0.4, end.lerp(mouth, 0.35) + sway, end);
    }

    fn flow_through(&mut self, course: &mut BezPath, from: f64, to: f64) {
        let rim = self.plan.rim;
        let (start, leaving) = enter(rim, course, from);
        let arriving = rim.inward(to);
        let end = rim.at(to) + arriving * MOUTH;
        let handle = start.distance(end) * 0.42;
        if (leaving + arriving).length() < 0.01 {
            // A straight crossing would look like a canal.
            let side = self.jitter.within(1.0).signum() * (5.0 + self.jitter.within(1.5));
            let bend =
                start.midpoint(end) + leaving.turn_90() * side + leaving * self.jitter.within(8.0);
            let along = (end - start) * 0.2;
            course.curve_to(start + leaving * handle / 2.0, bend - along, bend);
            course.curve_to(bend + along, end + arriving * handle / 2.0, end);
        } else {
            course.curve_to(start + leaving * handle, end + arriving * handle, end);
        }
        course.line_to(rim.at(to));
    }
}

/// Starts a course at a port, square to the side. Returns where it has got to, and its heading.
fn enter(rim: Rim, course: &mut BezPath, port: f64) -> (Point, Vec2) {
    let (start, normal) = (rim.at(port), rim.inward(port));
    course.move_to(start);
    course.line_to(start + normal * MOUTH);
    (start + normal * MOUTH, normal)
}

/// A smooth, irregular outline close to a circle, clockwise.
pub fn blob(circle: Circle, jitter: &mut Jitter) -> BezPath {
    const KNOTS: usize = 9;
    let knots: [Point; KNOTS] = std::array::from_fn(|index| {
        let radius = circle.radius * (1.05 + jitter.within(0.16));
        circle.center + Vec2::from_angle(TAU * index as f64 / KNOTS as f64) * radius
    });
    let mut path = BezPath::new();
    path.move_to(knots[KNOTS - 1].midpoint(knots[0]));
    for (index, &knot) in knots.iter().enumerate() {
        path.quad_to(knot, knot.midpoint(knots[(index + 1) % KNOTS]));
    }
    path.close_path();
    path
}
