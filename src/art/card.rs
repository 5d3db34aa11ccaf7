//! The fronts of cards and tokens.

use std::sync::Arc;

use kurbo::{Point, Rect, Size};

use super::image::{self, Fit};
use super::svg::{Frame, Svg, put};
use super::text::{Block, Line};
use super::{Colour, Icon};

/// The width of the dark border.
const BORDER: f64 = 3.0;

/// The outline of a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shape {
    /// An upright card, 100×130.
    #[default]
    Portrait,
    /// A wide card, 170×130.
    Landscape,
    /// A square, 100×100.
    Square,
    /// A round token, 100×100.
    Round,
}

impl Shape {
    /// The width and height.
    pub fn size(self) -> [f32; 2] {
        match self {
            Self::Portrait => [100.0, 130.0],
            Self::Landscape => [170.0, 130.0],
            Self::Square | Self::Round => [100.0, 100.0],
        }
    }

    /// The area and corner radius of the outline, moved inwards by `margin`.
    pub(super) fn inset(self, margin: f64) -> (Rect, f64) {
        let [width, height] = self.size().map(f64::from);
        let radius: f64 = if self == Self::Round { 50.0 } else { 9.0 };
        (Rect::new(0.0, 0.0, width, height).inset(-margin), (radius - margin).max(2.0))
    }
}

/// The front of a card: its name on top, a picture, and lines of text below.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CardArt {
    /// The title. Without one, the icon takes its room.
    pub name: String,
    /// The picture.
    pub icon: Icon,
    /// The colour from which the border and background are derived.
    pub colour: Colour,
    /// An image that fills the card in place of the icon.
    pub image: Option<Arc<[u8]>>,
    /// Short texts, each wrapped at spaces, all shrunk to fit.
    pub lines: Vec<String>,
    /// Small emoji in the picture's left corner.
    pub badges: Vec<String>,
    /// A number in a disc in the picture's right corner.
    pub value: Option<String>,
    /// The outline.
    pub shape: Shape,
}

impl CardArt {
    pub(super) fn draw(&self, svg: &mut Svg) {
        let (outer, outer_radius) = self.shape.inset(0.0);
        let (inner, radius) = self.shape.inset(BORDER);
        svg.rect(outer, outer_radius, self.border_colour());
        let mut picture = inner;
        svg.clipped(inner, radius, |svg| {
            picture.y0 += self.draw_background_and_name(svg, inner);
            picture.y1 -= self.draw_lines(svg, inner);
        });
        if self.image.is_none() {
            self.draw_icon(svg, picture);
        }
        self.draw_corners(svg, picture);
    }

    pub(super) fn border_colour(&self) -> Colour {
        self.colour.darken(0.42)
    }

    /// The width that text may take, and how far it stays from the top or bottom edge.
    fn text_room(&self, inner: Rect) -> (f64, f64) {
        match self.shape {
            Shape::Round => (inner.width() * 0.62, 8.0),
            _ => (inner.width() - 6.0, 0.0),
        }
    }

    /// Returns the height that the name takes.
    fn draw_background_and_name(&self, svg: &mut Svg, inner: Rect) -> f64 {
        let glow = svg.define(("glow", self.colour), |svg, id| {
            let (middle, rim) = (self.colour.lighten(0.68), self.colour.lighten(0.05));
            put!(svg, r#"<radialGradient id="{id}" cy=".45" r=".68">"#);
            put!(svg, r#"<stop offset=".15" stop-color="{middle}"/>"#);
            put!(svg, r#"<stop offset="1" stop-color="{rim}"/></radialGradient>"#);
        });
        put!(svg, r#"<rect {} fill="url(#{glow})"/>"#, Frame(inner));
        if let Some(bytes) = &self.image {
            image::draw(svg, bytes, inner, Fit::Cover);
        }
        if self.name.trim().is_empty() {
            return 0.0;
        }
        let (width, margin) = self.text_room(inner);
        let name = Block::fit(std::slice::from_ref(&self.name), Size::new(width, 27.0), 17.5);
        let height = name.height() + margin + 1.0;
        let banner = Rect { y1: inner.y0 + height, ..inner };
        svg.rect(banner.inflate(1.0, 0.0), 0.0, self.border_colour());
        name.draw(svg, banner.center() + (0.0, margin / 2.0 - 1.0), self.border_colour().ink());
        height
    }

    /// Returns the height that the lines take.
    fn draw_lines(&self, svg: &mut Svg, inner: Rect) -> f64 {
        let (width, margin) = self.text_room(inner);
        let room = Size::new(width, inner.height() * 0.43 - 2.0 * margin);
        let block = Block::fit(&self.lines, room, inner.height() * 0.15);
        if block.height() == 0.0 {
            return 0.0;
        }
        let height = block.height() + margin + 3.0;
        let panel = Rect { y0: inner.y1 - height, ..inner };
        svg.rect(panel, 0.0, Colour::PAPER);
        block.draw(svg, panel.center() - (0.0, margin / 2.0), Colour::INK);
        height
    }

    fn draw_icon(&self, svg: &mut Svg, picture: Rect) {
        let share = if self.shape == Shape::Round { 0.68 } else { 0.8 };
        // A row of emoji must stay clear of the corners that are in use.
        let corners = self.shape == Shape::Landscape && self.value.is_some();
        let width = picture.width() * if corners { 0.62 } else { share };
        let size = Size::new(width, width.min(picture.height() * 0.88));
        self.icon.draw(
            svg,
            Rect::from_center_size(picture.center(), size),
            self.colour.darken(0.72),
        );
    }

    fn draw_corners(&self, svg: &mut Svg, picture: Rect) {
        const BADGE: f64 = 10.5;
        let corner = |radius: f64| match self.shape {
            Shape::Round => Point::new(radius + 5.0, (picture.y0 + radius).max(30.0)),
            _ => picture.origin() + (radius + 1.5, radius + 2.0),
        };
        // Badges overlap rather than run into the text.
        let spare = (picture.y1 - corner(BADGE).y - BADGE).max(0.0);
        let step = (spare / (self.badges.len().max(2) - 1) as f64).min(2.0 * BADGE + 1.0);
        for (row, badge) in self.badges.iter().enumerate() {
            let centre = corner(BADGE) + (0.0, row as f64 * step);
            self.draw_medallion(svg, badge, centre, BADGE, Colour::PAPER);
        }
        if let Some(value) = &self.value {
            const GOLD: Colour = Colour([0xff, 0xd5, 0x5c]);
            let radius = if self.shape == Shape::Landscape { 15.5 } else { 13.0 };
            let Point { x, y } = corner(radius);
            self.draw_medallion(
                svg,
                value,
                Point::new(2.0 * picture.center().x - x, y),
                radius,
                GOLD,
            );
        }
    }

    fn draw_medallion(&self, svg: &mut Svg, text: &str, centre: Point, radius: f64, fill: Colour) {
        svg.disc(centre, radius, self.border_colour(), 1.0);
        svg.disc(centre, radius - 1.3, fill, 1.0);
        let area = Rect::from_center_size(centre, (radius * 1.5, radius * 1.4));
        Line::new(text, true).fill(svg, area, Colour::INK);
    }
}
