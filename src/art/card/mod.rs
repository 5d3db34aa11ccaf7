//! The fronts of cards and tokens: what is on them, and the layouts that arrange it.

mod classic;
mod framed;
mod simple;
mod template;

use std::sync::Arc;

use kurbo::{Point, Rect};

pub(crate) use template::Template;

use super::image::{self, Fit};
use super::outline::Outline;
use super::svg::{RectAttributes, Svg, put};
use super::text::{Font, Line, Paragraph, Setting, Typeface};
use super::{Align, CardSize, Colour, Face, Icon};

const GOLD: Colour = Colour([0xff, 0xd5, 0x5c]);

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

/// Where the parts of a card go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum CardLayout {
    /// A large icon and a few bold words, to be read across a table.
    #[default]
    Classic,
    /// A title, a window for the picture, a line of fields and a box of running text.
    Framed,
    /// The value and the icon in two corners, to be read in a fanned hand.
    Playing,
    /// Large text on the card's colour.
    Words,
    /// Nothing but the image.
    Picture,
    /// The designer's own drawing, with the words for each of its slots.
    Own(Arc<Template>, Vec<Vec<Paragraph>>),
}

impl CardLayout {
    pub const NAMED: [(&str, Self); 5] = [
        ("classic", Self::Classic),
        ("framed", Self::Framed),
        ("playing", Self::Playing),
        ("words", Self::Words),
        ("picture", Self::Picture),
    ];
}

/// What a [`CardArt`] has no room for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Design {
    pub size: Option<CardSize>,
    pub layout: CardLayout,
    /// A line for each field that shows itself.
    pub fields: Vec<Paragraph>,
    pub text: Vec<Paragraph>,
    pub title_fonts: Arc<[Font]>,
    pub text_fonts: Arc<[Font]>,
    /// Whether a picture that runs to the edge also fills the corners.
    pub is_uncut: bool,
}

impl Design {
    /// The design of a face that has none.
    pub(super) fn plain(face: &Face) -> Self {
        let lines = if let Face::Card(card) = face { &card.lines[..] } else { &[] };
        Self { text: lines.iter().map(|line| Paragraph::plain(line)).collect(), ..Self::default() }
    }
}

/// A card as it is being drawn.
#[derive(Clone, Copy)]
struct Card<'a> {
    art: &'a CardArt,
    design: &'a Design,
    outline: Outline,
}

pub(super) fn draw(svg: &mut Svg, art: &CardArt, design: &Design, outline: Outline) {
    let card = Card { art, design, outline };
    match &design.layout {
        CardLayout::Classic => classic::draw(svg, card),
        CardLayout::Framed => framed::draw(svg, card),
        CardLayout::Playing => simple::playing(svg, card),
        CardLayout::Words => simple::words(svg, card),
        CardLayout::Picture if art.image.is_none() => classic::draw(svg, card),
        CardLayout::Picture => card.to_the_edge(svg, |svg, area| card.draw_picture(svg, area)),
        CardLayout::Own(template, words) => {
            card.to_the_edge(svg, |svg, _| template.draw(svg, card, words));
        }
    }
}

/// The colour all round the edge of a card, if there is just one.
pub(super) fn edge_colour(art: &CardArt, design: &Design) -> Option<Colour> {
    match design.layout {
        CardLayout::Picture if art.image.is_some() => None,
        CardLayout::Own(..) => None,
        CardLayout::Playing => Some(Colour::WHITE),
        CardLayout::Words => Some(art.colour),
        CardLayout::Classic | CardLayout::Framed | CardLayout::Picture => Some(border_colour(art)),
    }
}

fn border_colour(art: &CardArt) -> Colour {
    art.colour.darken(0.42)
}

impl<'a> Card<'a> {
    fn border_colour(self) -> Colour {
        border_colour(self.art)
    }

    fn name(self) -> [Paragraph; 1] {
        [Paragraph::plain(&self.art.name)]
    }

    /// The fields, then the text.
    fn lines(self) -> Vec<Paragraph> {
        [&self.design.fields[..], &self.design.text].concat()
    }

    fn title_setting(self, largest: f64, align: Align) -> Setting<'a> {
        Setting {
            typeface: Typeface { own: &self.design.title_fonts, is_heavy: true },
            largest,
            align,
        }
    }

    /// Text is heavy only if none of it is marked as bold, which would then not stand out.
    fn text_setting(self, largest: f64, align: Align, is_heavy: bool) -> Setting<'a> {
        let is_heavy = is_heavy && !self.design.text.iter().any(Paragraph::has_bold);
        Setting { typeface: Typeface { own: &self.design.text_fonts, is_heavy }, largest, align }
    }

    /// Fills the whole card with the colour of its edge.
    fn draw_blank(self, svg: &mut Svg) {
        let (area, radius) = self.outline.inset(0.0);
        svg.rect(area, radius, edge_colour(self.art, self.design).unwrap_or(Colour::WHITE));
    }

    fn to_the_edge(self, svg: &mut Svg, draw: impl FnOnce(&mut Svg, Rect)) {
        let (area, radius) = self.outline.inset(0.0);
        svg.clipped(area, if self.design.is_uncut { 0.0 } else { radius }, |svg| {
            svg.rect(area, 0.0, Colour::WHITE);
            draw(svg, area);
        });
    }

    /// The card's colour, lit from the middle.
    fn draw_glow(self, svg: &mut Svg, area: Rect) {
        let colour = self.art.colour;
        let glow = svg.define(("glow", colour), |svg, id| {
            let (middle, rim) = (colour.lighten(0.68), colour.lighten(0.05));
            put!(svg, r#"<radialGradient id="{id}" cy=".45" r=".68">"#);
            put!(svg, r#"<stop offset=".15" stop-color="{middle}"/>"#);
            put!(svg, r#"<stop offset="1" stop-color="{rim}"/></radialGradient>"#);
        });
        put!(svg, r#"<rect {} fill="url(#{glow})"/>"#, RectAttributes(area));
    }

    fn has_picture(self) -> bool {
        self.art.image.is_some() || self.art.icon != Icon::None
    }

    /// Covers `area` with the image, or else puts the icon in it.
    fn draw_picture(self, svg: &mut Svg, area: Rect) {
        match &self.art.image {
            Some(bytes) => image::draw(svg, bytes, area, Fit::Cover),
            None => {
                let room = Rect::from_center_size(area.center(), area.size() * 0.82);
                self.art.icon.draw(svg, room, self.art.colour.darken(0.72));
            }
        }
    }

    fn draw_medallion(self, svg: &mut Svg, text: &str, centre: Point, radius: f64, fill: Colour) {
        svg.disc(centre, radius, self.border_colour(), 1.0);
        svg.disc(centre, radius - 1.3, fill, 1.0);
        let area = Rect::from_center_size(centre, (radius * 1.5, radius * 1.4));
        let typeface = Typeface { own: &self.design.title_fonts, is_heavy: true };
        Line::set(&Paragraph::plain(text), typeface).fill(svg, area, Colour::INK);
    }

    /// The badges, then the value, from the right end of a strip. Gives the room that is left.
    fn draw_medallions(self, svg: &mut Svg, mut strip: Rect) -> Rect {
        let value = self.art.value.iter().map(|value| (value, GOLD));
        let all: Vec<_> =
            value.chain(self.art.badges.iter().map(|it| (it, Colour::PAPER))).collect();
        let side = strip.height().min(strip.width() / 2.0 / all.len() as f64);
        for (text, fill) in all {
            let centre = Point::new(strip.x1 - side / 2.0, strip.center().y);
            self.draw_medallion(svg, text, centre, side / 2.0, fill);
            strip.x1 -= side * 1.06;
        }
        strip
    }
}
