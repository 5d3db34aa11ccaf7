//! The shapes of all of a tile's zones, and what is left visible when they are stacked.

use kurbo::{BezPath, Circle, Point};

use super::geometry::{CENTRE, Jitter, Rim, best, middle, points_along};
use super::grid::{self, CELLS, Grid};
use super::water::{self, Inland, STREAM_WIDTH};
use super::zone_map::ZoneMap;
use super::{TileLook, ZoneArt, coast};

/// The zone of the cells that are no part of the tile.
pub const OUTSIDE: usize = u8::MAX as usize;

/// An unturned tile, ready to be drawn or queried.
pub struct TileLayout<'a> {
    pub plan: ZoneMap<'a>,
    pub inland: Vec<Inland>,
    /// The outline of each zone. It is empty for a bare stream, and for ground with ports.
    pub areas: Vec<BezPath>,
    /// The zone that is on top.
    pub visible: Grid,
    /// The ground, also where something covers it.
    pub ground: Grid,
    /// Whether two grounds meet with nothing between them.
    pub grounds_touch: bool,
}

impl<'a> TileLayout<'a> {
    pub fn new(zones: &'a [ZoneArt], rim: Rim) -> Self {
        let plan = ZoneMap::new(zones, rim);
        let mut jitter = Jitter::new(plan.seed());
        let inland = water::route(&plan, &mut jitter);
        let area = |zone: usize| match (inland[zone].patch, plan.look(zone)) {
            (Some(patch), _) => water::blob(patch, &mut jitter),
            (None, TileLook::Woods | TileLook::Pool) => {
                coast::outline(&plan, &inland, zone, &mut jitter)
            }
            (None, TileLook::Ground | TileLook::Stream) => BezPath::new(),
        };
        let areas = plan.all().map(area).collect();
        let mut layout = Self {
            plan,
            inland,
            areas,
            visible: Grid::new(),
            ground: Grid::new(),
            grounds_touch: false,
        };
        layout.stack();
        // No ground may flow round the outside of a tile that does not fill its square.
        let outside = (0..CELLS).filter(|&cell| rim.depth(grid::centre(cell)) < 0.0);
        outside.for_each(|cell| layout.visible.set(cell, OUTSIDE));
        layout.share_ground();
        layout
    }

    /// The zones that lie on the open ground, from the bottom up.
    pub fn stacking_order(&self) -> Vec<usize> {
        let plan = &self.plan;
        let mut zones: Vec<usize> = plan
            .all()
            .filter(|&zone| plan.look(zone) != TileLook::Ground || !plan.has_ports(zone))
            .collect();
        zones.sort_by_key(|&zone| {
            let is_island = !plan.is_water(zone) && !plan.has_ports(zone);
            (is_island, plan.is_water(zone), plan.system(zone), plan.look(zone) == TileLook::Pool)
        });
        zones
    }

    fn stack(&mut self) {
        for zone in self.stacking_order() {
            self.visible.fill(&self.areas[zone], zone);
            for point in points_along(&self.inland[zone].course, 1.5) {
                self.visible.fill_circle(Circle::new(point, STREAM_WIDTH / 2.0 + 0.6), zone);
            }
        }
    }

    /// Gives each uncovered area to the grounds whose ports open on it.
    fn share_ground(&mut self) {
        let plan = &self.plan;
        for area in self.visible.empty_areas() {
            let inside = |at: f64| plan.rim.at(at) + plan.rim.inward(at) * grid::CELL * 0.95;
            let opens_on_area = |port: usize| area.contains(&grid::cell_at(inside(middle(port))));
            let grounds: Vec<usize> = plan
                .with_look(TileLook::Ground)
                .filter(|&zone| plan.ports(zone).any(opens_on_area))
                .collect();
            self.grounds_touch |= grounds.len() > 1;
            if let [only] = grounds[..] {
                area.iter().for_each(|&cell| self.ground.set(cell, only));
                continue;
            }
            let claims: Vec<(Point, usize)> =
                grounds.iter().flat_map(|&zone| claims(plan, zone)).collect();
            for cell in area {
                let nearest =
                    best(&claims, |(point, _)| -point.distance_squared(grid::centre(cell)));
                if let Some(&(_, zone)) = nearest {
                    self.ground.set(cell, zone);
                }
            }
        }
        self.ground.spread();
        for cell in 0..CELLS {
            if let (None, Some(zone)) = (self.visible.get(cell), self.ground.get(cell)) {
                self.visible.set(cell, zone);
            }
        }
    }
}

/// The points from which a ground claims land: its ports, and a way between those that lie apart.
fn claims(plan: &ZoneMap, zone: usize) -> Vec<(Point, usize)> {
    let mut points: Vec<Point> = plan.ports(zone).map(|port| plan.rim.at(middle(port))).collect();
    if plan.runs(zone).count() > 1 {
        let hub = plan.middle_of([zone]).midpoint(CENTRE);
        for (first, after) in plan.runs(zone) {
            let start = plan.rim.at((first + after) as f64 / 2.0);
            points.extend([0.4, 0.7, 1.0].map(|share| start.lerp(hub, share)));
        }
    }
    points.into_iter().map(|point| (point, zone)).collect()
}
