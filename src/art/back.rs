//! The backs of cards, tokens and tiles.

use kurbo::{BezPath, PathEl, Point, Rect, Vec2};

use super::outline::Outline;
use super::svg::Svg;
use super::{Colour, Icon, Shape};

/// A latticed back with an emblem in the middle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BackArt {
    /// The colour from which the pattern is derived.
    pub colour: Colour,
    /// The emblem. Without one, a star takes its place.
    pub icon: Icon,
    /// The outline.
    pub shape: Shape,
}

impl BackArt {
    pub(super) fn border_colour(&self) -> Colour {
        self.colour.darken(0.35)
    }

    pub(super) fn draw(&self, svg: &mut Svg, outline: Outline) {
        if svg.saves_ink {
            return self.draw_in_lines(svg, outline);
        }
        let trim = self.colour.mix(Colour::PAPER, 0.55);
        let dark = self.border_colour();
        for (margin, colour) in [(0.0, dark), (5.0, trim), (6.2, self.colour)] {
            let (area, radius) = outline.inset(margin);
            svg.rect(area, radius, colour);
        }
        let (field, radius) = outline.inset(6.2);
        svg.clipped(field, radius, |svg| {
            svg.fill(&lattice(field), self.colour.darken(0.16));
        });

        let centre = field.center();
        for (radius, colour) in [(27.0, dark), (25.0, trim), (23.6, dark)] {
            svg.disc(centre, radius, colour, 1.0);
        }
        if self.icon == Icon::None {
            svg.fill(&star(centre, 18.0).collect(), trim);
        }
        self.icon.draw(svg, Rect::from_center_size(centre, (32.0, 32.0)), dark.ink());
    }

    fn draw_in_lines(&self, svg: &mut Svg, outline: Outline) {
        let (dark, (whole, radius)) = (self.border_colour(), outline.inset(0.0));
        svg.rect(whole, radius, Colour::WHITE);
        let (field, radius) = outline.inset(6.0);
        svg.frame(field, radius, dark, 0.6);
        svg.frame(Rect::from_center_size(field.center(), (50.0, 50.0)), 25.0, dark, 0.6);
        if self.icon == Icon::None {
            svg.stroke(&star(field.center(), 18.0).collect(), dark, 0.6);
        }
        let emblem = Rect::from_center_size(field.center(), (32.0, 32.0));
        svg.sparingly(|svg| self.icon.draw(svg, emblem, dark));
    }
}

/// Stars that touch at their tips, covering `area` symmetrically.
fn lattice(area: Rect) -> BezPath {
    const STEP: f64 = 16.0;
    let offsets = |length: f64| {
        let reach = (length / STEP / 2.0).ceil() as i32;
        (-reach..=reach).map(|index| f64::from(index) * STEP)
    };
    offsets(area.height())
        .flat_map(|y| offsets(area.width()).map(move |x| area.center() + (x, y)))
        .flat_map(|centre| star(centre, STEP / 2.0))
        .collect()
}

/// A star of four points with hollow sides.
fn star(centre: Point, radius: f64) -> impl Iterator<Item = PathEl> {
    let mut path = BezPath::new();
    path.move_to(centre + (0.0, -radius));
    let mut previous = Vec2::new(0.0, -radius);
    for _ in 0..4 {
        let tip = previous.turn_90();
        path.quad_to(centre + (previous + tip) * 0.18, centre + tip);
        previous = tip;
    }
    path.into_iter()
}
