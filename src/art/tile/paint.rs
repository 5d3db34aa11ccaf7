//! Draws a tile from the ground up.

use kurbo::{Affine, BezPath, Point, Rect};

use super::geometry::{CENTRE, Jitter, Rim, SQUARE};
use super::layout::{OUTSIDE, TileLayout};
use super::spots::{self, SpotPurpose, ZoneSpot};
use super::water::STREAM_WIDTH;
use super::{TileArt, TileLook, canopy, grid, trace};
use crate::art::Colour;
use crate::art::image::{self, Fit};
use crate::art::svg::{PathData, Svg, put};
use crate::art::text::TextLine;

/// What shows between the zones of a tile that has no ground.
const EARTH: Colour = Colour([0xc9, 0xb4, 0x86]);
const SAND: Colour = Colour([0xe9, 0xdf, 0xae]);

/// Draws a tile as it lies, with its marks and a faint edge.
pub fn tile(svg: &mut Svg, tile: &TileArt, rim: Rim) {
    let outline = rim.outline();
    if let Some(bytes) = &tile.image {
        put!(svg, r#"<g transform="rotate({} 50 50)">"#, rim.degrees(tile.turns));
        svg.clipped_to(&outline, |svg| {
            svg.sparingly(|svg| image::draw(svg, bytes, SQUARE, Fit::Cover));
        });
        put!(svg, "</g>");
    } else {
        let layout = TileLayout::new(&tile.zones, rim);
        let painter = ZonePainter { layout: &layout, turn: rim.turning(tile.turns) };
        svg.clipped_to(&outline, |svg| painter.landscape(svg));
        spots::place(&layout).iter().for_each(|spot| painter.mark(svg, spot));
    }
    let edge = Affine::scale_about(0.995, CENTRE) * outline;
    put!(svg, r#"<path d="{}" fill="none" stroke="black" "#, PathData(&edge));
    put!(svg, r#"stroke-opacity=".13" stroke-width=".5"/>"#);
}

struct ZonePainter<'a> {
    layout: &'a TileLayout<'a>,
    turn: Affine,
}

impl ZonePainter<'_> {
    fn colour(&self, zone: usize) -> Colour {
        self.layout.plan.zones[zone].colour
    }

    fn landscape(&self, svg: &mut Svg) {
        let plan = &self.layout.plan;
        self.ground(svg);
        self.grass(svg);
        let order = self.layout.stacking_order();
        for system in order.chunk_by(|&a, &b| plan.system(a) == plan.system(b)) {
            match plan.look(system[0]) {
                TileLook::Woods => canopy::draw(svg, self.layout, system[0], self.turn),
                TileLook::Stream | TileLook::Pool => self.water(svg, system),
                TileLook::Ground => {
                    let clearing = self.turn * &self.layout.areas[system[0]];
                    svg.fill(&clearing, self.colour(system[0]));
                    svg.stroke(&clearing, self.colour(system[0]).darken(0.3), 1.4);
                }
            }
        }
    }

    fn ground(&self, svg: &mut Svg) {
        let TileLayout { plan, ground, grounds_touch, .. } = self.layout;
        let base = ground.get(0).map_or(EARTH, |zone| self.colour(zone));
        svg.rect(SQUARE.inset(1.0), 0.0, base);
        let mut borders = Vec::new();
        for zone in plan.with_look(TileLook::Ground) {
            if self.colour(zone) != base || *grounds_touch {
                let outlines = trace::outlines(ground, zone, plan.rim);
                svg.fill(&(self.turn * polygons(&outlines)), self.colour(zone));
                borders.push((self.turn * inland_edges(&outlines), self.colour(zone).darken(0.3)));
            }
        }
        if *grounds_touch {
            borders.iter().for_each(|(border, colour)| svg.stroke(border, *colour, 1.4));
        }
    }

    /// Scatters tufts on the ground. They keep off the rim, so tiles meet in a plain colour.
    fn grass(&self, svg: &mut Svg) {
        let TileLayout { plan, visible, .. } = self.layout;
        let clearances = visible.clearances();
        let mut jitter = Jitter::new(!plan.seed());
        let rows = (-2..=2).map(|index| f64::from(index) * 19.0);
        for offset in rows.clone().flat_map(|y| rows.clone().map(move |x| (x, y))) {
            let point = CENTRE + offset + jitter.offset(7.5);
            let cell = grid::cell_at(point);
            let ground = visible
                .get(cell)
                .filter(|&zone| zone != OUTSIDE && plan.look(zone) == TileLook::Ground);
            if let Some(zone) = ground.filter(|_| clearances[cell] > 3.5) {
                let colour = self.colour(zone);
                let tuft = svg.stamp(("tuft", colour), |svg, _| {
                    put!(svg, r#"<path d="M-1 1.5Q-1.2 0-2.4-.8M0 1.5V-2M1 1.5Q1.2 0 2.4-1" "#);
                    put!(svg, r#"fill="none" stroke="{}" "#, colour.darken(0.15));
                    put!(svg, r#"stroke-width=".7" stroke-linecap="round"/>"#);
                });
                svg.place(tuft, self.turn * point, 1.0 + jitter.within(0.2));
            }
        }
    }

    /// Draws joined waters a coat at a time, so that no bank runs between them.
    fn water(&self, svg: &mut Svg, system: &[usize]) {
        type Shade = fn(Colour) -> Colour;
        // How far each coat spreads beyond the water's edge, and its colour.
        let coats: [(f64, Shade); 4] = [
            (2.0, |_| SAND),
            (0.6, |colour| colour.darken(0.2)),
            (-0.3, |colour| colour),
            (-3.0, |colour| colour.lighten(0.16)),
        ];
        for (spread, shade) in coats {
            for &zone in system {
                let colour = shade(self.colour(zone));
                let (course, area) = (&self.layout.inland[zone].course, &self.layout.areas[zone]);
                if !course.is_empty() {
                    svg.stroke(&(self.turn * course), colour, STREAM_WIDTH + 2.0 * spread);
                }
                if !area.is_empty() {
                    self.pool_coat(svg, zone, colour, spread);
                }
            }
        }
    }

    /// Fills a pool's area, grown by `spread`. A bay does not shrink, as it must fill its ports.
    fn pool_coat(&self, svg: &mut Svg, zone: usize, colour: Colour, spread: f64) {
        let area = self.turn * &self.layout.areas[zone];
        if let Some(patch) = self.layout.inland[zone].patch {
            let growth = Affine::scale_about(1.0 + spread / patch.radius, self.turn * patch.center);
            svg.fill(&(growth * area), colour);
        } else if spread > 0.0 {
            svg.stroke(&area, colour, 2.0 * spread);
        } else {
            svg.fill(&area, colour);
        }
    }

    fn mark(&self, svg: &mut Svg, spot: &ZoneSpot) {
        let SpotPurpose::Mark(icon, count) = spot.purpose else {
            return;
        };
        if spot.radius < 1.0 {
            return;
        }
        let (centre, radius) = (self.turn * spot.centre, spot.radius);
        let colour = self.colour(spot.zone);
        // An icon would be lost among trees, and a blue one in water, without a pale backing.
        let (backing, side) = match self.layout.plan.look(spot.zone) {
            TileLook::Ground => (colour, radius * 1.85),
            TileLook::Woods => {
                let glade = colour.mix(SAND, 0.7);
                svg.disc(centre, radius * 0.92, colour.darken(0.36), 1.0);
                svg.disc(centre, radius * 0.84, glade, 1.0);
                (glade, radius * 1.35)
            }
            TileLook::Stream | TileLook::Pool => {
                svg.disc(centre, radius * 0.95, Colour::WHITE, 0.55);
                (colour.lighten(0.55), radius * 1.6)
            }
        };
        icon.draw(svg, Rect::from_center_size(centre, (side, side)), backing.ink());
        if count > 1 {
            let label = Rect::from_center_size(
                centre + (radius * 0.3, radius * 0.55),
                (radius * 1.3, radius * 0.8),
            );
            svg.rect(label, radius * 0.3, Colour::PAPER);
            TextLine::label(&format!("×{count}")).fill(
                svg,
                label.inset(-radius * 0.05),
                Colour::INK,
            );
        }
    }
}

fn polygons(outlines: &[Vec<Point>]) -> BezPath {
    let mut path = BezPath::new();
    for (first, rest) in outlines.iter().filter_map(|outline| outline.split_first()) {
        path.move_to(*first);
        rest.iter().for_each(|&point| path.line_to(point));
    }
    path
}

/// The parts of outlines that do not run along the rim.
fn inland_edges(outlines: &[Vec<Point>]) -> BezPath {
    let mut path = BezPath::new();
    for outline in outlines {
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            if trace::on_edge(from) && trace::on_edge(to) {
                continue;
            }
            if path.current_position() != Some(from) {
                path.move_to(from);
            }
            path.line_to(to);
        }
    }
    path
}
