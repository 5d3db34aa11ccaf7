//! The trees of a woods, seen from above.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Circle, Point, Vec2};

use super::geometry::{CENTRE, Jitter, points_along};
use super::grid;
use super::layout::TileLayout;
use crate::art::Colour;
use crate::art::svg::{Id, Svg};

const TREE_RADIUS: f64 = 6.6;

/// Draws a woods on a tile that is turned by `turn`.
pub fn draw(svg: &mut Svg, layout: &TileLayout, zone: usize, turn: Affine) {
    let colour = layout.plan.zones[zone].colour;
    svg.fill(&(turn * &layout.areas[zone]), colour.darken(0.24));

    let sunlit = colour.mix(Colour([0xb8, 0xd8, 0x58]), 0.16);
    let crowns = [colour, sunlit, colour.darken(0.1)].map(|shade| crown(svg, shade));
    let mut jitter = Jitter::new(layout.plan.seed() ^ zone as u64);
    let mut trees = inner_trees(layout, zone, &mut jitter);
    trees.iter_mut().for_each(|tree| tree.center = turn * tree.center);
    trees.sort_by(|a, b| a.center.y.total_cmp(&b.center.y));
    for tree in trees {
        let shade = (1.5 + jitter.within(1.49)) as usize;
        svg.place(crowns[shade], tree.center, tree.radius / TREE_RADIUS);
    }
    for point in rim_trees(layout, zone) {
        svg.place(crowns[0], turn * point, 0.92);
    }
}

/// Trees along the border, then as many as fit within it. None is cut by the rim.
fn inner_trees(layout: &TileLayout, zone: usize, jitter: &mut Jitter) -> Vec<Circle> {
    let clearances = layout.visible.clearances();
    let is_inside = |point: Point| layout.visible.get(grid::cell_at(point)) == Some(zone);
    let mut trees: Vec<Circle> = Vec::new();
    for &[from, to] in points_along(&layout.areas[zone], 6.0).array_windows() {
        let radius = (4.6 + jitter.within(1.1)).min(layout.plan.rim.depth(from) * 0.5);
        let centre = from + (to - from).turn_90() / 6.0 * radius * (0.55 + jitter.within(0.3));
        if radius > 1.5 {
            trees.push(Circle::new(centre, radius));
        }
    }
    // Throwing darts gives an even cover with no rows in it.
    for _ in 0..900 {
        let point = CENTRE + jitter.offset(43.5);
        let radius = TREE_RADIUS + jitter.within(1.0);
        let radius = radius.min(clearances[grid::cell_at(point)] + 0.5);
        let is_clear = |tree: &Circle| tree.center.distance(point) > (tree.radius + radius) * 0.68;
        if radius > 3.2 && is_inside(point) && trees.iter().all(is_clear) {
            trees.push(Circle::new(point, radius));
        }
    }
    trees
}

/// Trees that stand on the rim. The next tile draws their other halves, which hides the seam.
fn rim_trees(layout: &TileLayout, zone: usize) -> impl Iterator<Item = Point> {
    let rim = layout.plan.rim;
    // A port has room for as many trees as a side has ports.
    let (in_port, in_side) = (rim.ports_in_side(), rim.ports_in_side().pow(2));
    let slots = layout.plan.ports(zone).flat_map(move |port| port * in_port..(port + 1) * in_port);
    // The woods narrows to a point at a corner, so no tree fits next to one.
    slots
        .filter(move |slot| (1..in_side - 1).contains(&(slot % in_side)))
        .map(move |slot| rim.at((slot as f64 + 0.5) / in_port as f64))
}

/// One tree around the origin, lit from the upper left.
fn crown(svg: &mut Svg, colour: Colour) -> Id {
    svg.stamp(("crown", colour), |svg, _| {
        svg.fill(&rosette(Point::new(0.3, 0.5), TREE_RADIUS + 0.3, 8), colour.darken(0.36));
        svg.fill(&rosette(Point::new(-0.1, -0.2), TREE_RADIUS - 0.4, 8), colour);
        let light = colour.mix(Colour([0xe4, 0xf4, 0xa0]), 0.17);
        svg.fill(&rosette(Point::new(-1.1, -1.4), TREE_RADIUS * 0.55, 5), light);
    })
}

fn rosette(centre: Point, radius: f64, lobes: u32) -> BezPath {
    let at = |lobe: f64, share: f64| {
        centre + Vec2::from_angle(0.3 + TAU * lobe / f64::from(lobes)) * radius * share
    };
    let mut path = BezPath::new();
    path.move_to(at(0.0, 0.86));
    for lobe in (0..lobes).map(f64::from) {
        path.quad_to(at(lobe + 0.5, 1.22), at(lobe + 1.0, 0.86));
    }
    path
}
