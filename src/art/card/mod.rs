//! The fronts of cards and tokens: what is on them, and the layouts that arrange it.

mod classic;
mod framed;
mod simple;
mod slot;
mod template;

use std::sync::Arc;

use kurbo::{Point, Rect};

pub(crate) use template::Template;

use super::image::{self, Fit};
use super::outline::Outline;
use super::svg::{RectAttributes, Svg, put};
use super::text::{Font, HanLanguage, Paragraph, Prose, TextLine, Typeface, largest_size};
use super::{Align, CardSize, Colour, Face, Icon};

const GOLD: Colour = Colour([0xff, 0xd5, 0x5c]);
/// The share of an image that may be cut off so that it fills its window.
const MOST_TRIMMED: f64 = 0.3;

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
    /// The title. It takes the room of a missing picture, and gives up its own if it is empty.
    pub name: String,
    /// The picture.
    pub icon: Icon,
    /// The colour from which the border and background are derived.
    pub colour: Colour,
    /// An image in place of the icon.
    pub image: Option<Arc<[u8]>>,
    /// Short texts, each wrapped, and all shrunk to fit.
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
    /// Whether it is drawn in dark lines on white.
    pub saves_ink: bool,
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
        CardLayout::Picture => {
            card.to_the_edge(svg, |svg, area| card.draw_picture(svg, area, Fit::Cover));
        }
        CardLayout::Own(template, words) => {
            card.to_the_edge(svg, |svg, _| template.draw(svg, card, words));
        }
    }
    // White cards need a line to be cut along.
    if svg.saves_ink && !design.is_uncut {
        let (area, radius) = outline.inset(0.0);
        svg.frame(area, radius, art.colour.lighten(0.3), 0.3);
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

/// The size for words that share `room` with a picture, given their height at any size.
///
/// Words of the first size in `shares` may take that share of the room, and smaller ones more, up to
/// the second share at the second size. So the picture gives way before the words become tiny.
fn shared_size(
    limit: f64,
    room: f64,
    [(large, least), (small, most)]: [(f64, f64); 2],
    mut height: impl FnMut(f64) -> f64,
) -> f64 {
    let need = |size: f64| ((large - size) / (large - small)).clamp(0.0, 1.0);
    largest_size(limit, |size| height(size) <= room * (least + (most - least) * need(size)))
}

impl<'a> Card<'a> {
    fn border_colour(self) -> Colour {
        border_colour(self.art)
    }

    fn has_name(self) -> bool {
        !self.art.name.trim().is_empty()
    }

    fn name(self) -> Prose {
        Prose::new(&[Paragraph::plain(&self.art.name)], self.title_typeface())
    }

    /// The fields, then the text.
    fn lines(self) -> Vec<Paragraph> {
        [&self.design.fields[..], &self.design.text].concat()
    }

    fn typeface(self, own: &'a [Font], is_heavy: bool) -> Typeface<'a> {
        let text = self.design.text.iter().flat_map(Paragraph::letters);
        Typeface { own, is_heavy, language: HanLanguage::of(self.art.name.chars().chain(text)) }
    }

    fn title_typeface(self) -> Typeface<'a> {
        self.typeface(&self.design.title_fonts, true)
    }

    fn prose(self, paragraphs: &[Paragraph]) -> Prose {
        Prose::new(paragraphs, self.typeface(&self.design.text_fonts, false))
    }

    /// The fields and the text, in bold if they are only a few words. If some are marked as bold,
    /// the others are not, or those would not stand out.
    fn bold_lines(self, most_letters: usize) -> Prose {
        let lines = self.lines();
        let is_heavy = lines.iter().flat_map(Paragraph::letters).count() <= most_letters
            && !lines.iter().any(Paragraph::has_bold);
        Prose::new(&lines, self.typeface(&self.design.text_fonts, is_heavy))
    }

    /// Fills the whole card with the colour of its edge.
    fn draw_blank(self, svg: &mut Svg) {
        let (area, radius) = self.outline.inset(0.0);
        let colour = edge_colour(self.art, self.design).filter(|_| !svg.saves_ink);
        svg.rect(area, radius, colour.unwrap_or(Colour::WHITE));
    }

    /// Fills a part of the card, or only frames it to save ink. Gives the colour for words on it.
    fn draw_panel(self, svg: &mut Svg, area: Rect, radius: f64, colour: Colour) -> Colour {
        if svg.saves_ink {
            svg.frame(area, radius, self.art.colour.darken(0.2), 0.5 * self.outline.unit());
            return Colour::INK;
        }
        svg.rect(area, radius, colour);
        colour.ink()
    }

    /// A fine line just inside a large field of the card's colour, which would look bare without.
    fn draw_keyline(self, svg: &mut Svg, (area, radius): (Rect, f64)) {
        if !svg.saves_ink {
            svg.frame(area, radius, self.art.colour.lighten(0.5), 0.5 * self.outline.unit());
        }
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
        if svg.saves_ink {
            return;
        }
        let colour = self.art.colour;
        let glow = svg.define(("glow", colour), |svg, id| {
            let (middle, rim) = (colour.lighten(0.72), colour.lighten(0.15));
            put!(svg, r#"<radialGradient id="{id}" cy=".45" r=".75">"#);
            put!(svg, r#"<stop offset=".15" stop-color="{middle}"/>"#);
            put!(svg, r#"<stop offset="1" stop-color="{rim}"/></radialGradient>"#);
        });
        put!(svg, r#"<rect {} fill="url(#{glow})"/>"#, RectAttributes(area));
    }

    fn has_picture(self) -> bool {
        self.art.image.is_some() || self.art.icon != Icon::None
    }

    /// The height beyond which a picture of this width would only have room to spare.
    fn picture_height(self, width: f64) -> f64 {
        width / self.art.image.as_deref().and_then(image::proportions).unwrap_or(1.0)
    }

    /// Draws the image in `area`, or else the icon.
    fn draw_picture(self, svg: &mut Svg, area: Rect, fit: Fit) {
        svg.sparingly(|svg| match &self.art.image {
            Some(bytes) => image::draw(svg, bytes, area, fit),
            None => {
                let room = Rect::from_center_size(area.center(), area.size() * 0.82);
                self.art.icon.draw(svg, room, self.art.colour.darken(0.72));
            }
        });
    }

    /// The name in the place of a picture, as large as fits beside the badges and the value.
    fn draw_headline(self, svg: &mut Svg, area: Rect, ink: Colour) {
        let (unit, name) = (self.outline.unit(), &self.art.name);
        let mut room = area;
        if self.art.value.is_some() || !self.art.badges.is_empty() {
            let strip = Rect { y1: area.y1.min(area.y0 + 24.0 * unit), ..area };
            if area.height() > 2.2 * strip.height() {
                self.draw_medallions(svg, strip);
                room.y0 = strip.y1;
                // The name stays in the middle if there is room for that.
                room.y1 -= (room.height() - 40.0 * unit).clamp(0.0, strip.height());
            } else {
                let strip = area.inflate(0.0, (20.0 * unit - area.height()).min(0.0) / 2.0);
                room.x1 = self.draw_medallions(svg, strip).x1 - unit;
            }
        }
        // A number or a letter, such as "10" or "K", is all that such a card is about.
        let is_sign = name.chars().count() <= 3
            && name.chars().all(|it| it.is_ascii_graphic() && !it.is_lowercase());
        let largest = (if is_sign { 60.0 } else { 24.0 } * unit).min(0.6 * area.height());
        self.name().fit(room.size(), largest, Align::Centre).draw(svg, room, ink);
    }

    fn draw_medallion(self, svg: &mut Svg, text: &str, centre: Point, radius: f64, fill: Colour) {
        let (rim, fill) = if svg.saves_ink { (0.5, Colour::WHITE) } else { (0.1 * radius, fill) };
        svg.disc(centre, radius, self.border_colour(), 1.0);
        svg.disc(centre, (radius - rim).max(0.0), fill, 1.0);
        let area = Rect::from_center_size(centre, (radius * 1.5, radius * 1.4));
        TextLine::label_in(text, self.title_typeface()).fill(svg, area, Colour::INK);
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
