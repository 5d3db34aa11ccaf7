//! One line of glyphs and emoji, and how it is drawn.

use std::collections::BTreeSet;

use kurbo::{Point, Rect};
use parley::{FontData, GlyphRun};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::pen::SvgPen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::font::{BUILT_IN, FAMILY, Typeface};
use super::shape::ShapedParagraph;
use super::{Align, Paragraph, TextSpan};
use crate::art::emoji::Emoji;
use crate::art::svg::{Escaped, Svg, put};
use crate::art::{Colour, Icon};

/// The size at which text is shaped and glyphs are defined.
pub(super) const EM: f64 = 1000.0;
// Proportions of the font size.
const SIGN_SIDE: f64 = 1.1;
pub(super) const SIGN_ADVANCE: f64 = 1.16;
pub(super) const MIDDLE_TO_BASELINE: f64 = 0.36;

/// A picture among the letters.
#[derive(Clone)]
pub(super) enum Sign {
    Emoji(Emoji),
    Icon(Icon),
}

#[derive(Clone)]
pub(super) enum LinePart {
    Glyphs(Glyphs),
    Sign(Sign),
}

/// One line of text. Its lengths are at size 1.
#[derive(Clone, Default)]
pub(in crate::art) struct TextLine {
    pub width: f64,
    /// What it says, for screen readers.
    pub(super) words: String,
    /// Each with its distance from the left end.
    pub(super) parts: Vec<(f64, LinePart)>,
    /// The characters that no font has.
    pub(super) missing: BTreeSet<String>,
}

impl TextLine {
    pub fn new(paragraph: &Paragraph, typeface: Typeface<'_>) -> Self {
        let mut shaped = ShapedParagraph::new(paragraph, typeface);
        shaped.wrap(f64::INFINITY);
        shaped.lines().next().unwrap_or_default()
    }

    /// Words in the default typeface.
    pub fn plain(text: &str, bold: bool) -> Self {
        Self::new(&Paragraph::plain(text), Typeface { is_heavy: bold, ..Typeface::default() })
    }

    /// Emoji or a few bold letters.
    pub fn label(text: &str) -> Self {
        Self::label_in(text, Typeface { is_heavy: true, ..Typeface::default() })
    }

    pub fn label_in(text: &str, typeface: Typeface<'_>) -> Self {
        Self::new(&Paragraph(vec![TextSpan::Icon(Icon::Text(text.to_owned()))]), typeface)
    }

    pub(super) fn append(&mut self, other: Self) {
        self.parts.extend(other.parts.into_iter().map(|(left, part)| (self.width + left, part)));
        self.words += &other.words;
        self.width += other.width;
    }

    /// Draws the line with its baseline through `at`.
    pub fn draw(&self, svg: &mut Svg, at: Point, size: f64, colour: Colour, align: Align) {
        svg.notes.missing.extend(self.missing.iter().cloned());
        if svg.is_trial || self.parts.is_empty() {
            return;
        }
        let (x, y, scale) = (at.x - align.share() * size * self.width, at.y, size / EM);
        put!(svg, r#"<g aria-label="{}" fill="{colour}">"#, Escaped(&self.words));
        for (left, part) in &self.parts {
            let x = x + left * size;
            let centre = Point::new(x + size * SIGN_ADVANCE / 2.0, y - MIDDLE_TO_BASELINE * size);
            let side = SIGN_SIDE * size;
            match part {
                LinePart::Glyphs(glyphs) => {
                    put!(svg, r#"<g transform="translate({x:.2} {y:.2})scale({scale:.6})">"#);
                    glyphs.draw(svg, colour);
                    put!(svg, "</g>");
                }
                LinePart::Sign(Sign::Emoji(emoji)) => emoji.draw(svg, centre, side),
                LinePart::Sign(Sign::Icon(icon)) => {
                    icon.draw(svg, Rect::from_center_size(centre, (side, side)), colour);
                }
            }
        }
        put!(svg, "</g>");
    }

    /// Draws the line in the middle of `area`, as large as fits.
    pub fn fill(&self, svg: &mut Svg, area: Rect, colour: Colour) {
        let size = (area.height() / SIGN_SIDE).min(area.width() / self.width);
        let at = area.center() + (0.0, MIDDLE_TO_BASELINE * size);
        self.draw(svg, at, size, colour, Align::Centre);
    }
}

/// Letters in one font and one direction, at the size [`EM`].
#[derive(Clone)]
pub(super) struct Glyphs {
    font: FontData,
    /// Which instance of a variable font it is.
    coordinates: Vec<NormalizedCoord>,
    /// Each glyph, and how far it lies to the right of the start and above the baseline.
    placed: Vec<(u32, [f32; 2])>,
    start: f32,
    is_thickened: bool,
    is_slanted: bool,
    /// The characters and their weight, unless they run from the right.
    text: Option<(String, f32)>,
}

impl Glyphs {
    pub fn new(first: &GlyphRun<'_, bool>, text: String) -> Self {
        let run = first.run();
        let coordinates = run.normalized_coords().iter();
        Self {
            font: run.font().clone(),
            coordinates: coordinates.map(|it| NormalizedCoord::from_bits(it.to_bits())).collect(),
            placed: Vec::new(),
            start: first.offset(),
            is_thickened: run.synthesis().embolden() && first.style().brush,
            is_slanted: run.synthesis().skew().is_some(),
            text: (!run.is_rtl()).then(|| (text, run.font_attrs().weight.value())),
        }
    }

    pub fn extend(&mut self, run: &GlyphRun<'_, bool>) {
        let place = |it: parley::Glyph| (it.id, [it.x - self.start, run.baseline() - it.y]);
        self.placed.extend(run.positioned_glyphs().map(place));
    }

    fn draw(&self, svg: &mut Svg, colour: Colour) {
        let default = BUILT_IN[0].iter().position(|it| it.data.id() == self.font.data.id());
        match (&self.text, default.filter(|_| svg.keeps_text)) {
            (Some((text, weight)), Some(index)) => {
                let slant = ["normal", "italic"][index];
                put!(svg, r#"<text font-family="{FAMILY}" font-size="{EM}" font-style="{slant}" "#);
                put!(svg, r#"font-weight="{weight}" style="font-optical-sizing:none" "#);
                put!(svg, r#"xml:space="preserve">{}</text>"#, Escaped(text));
            }
            _ => self.draw_outlines(svg, colour),
        }
    }

    fn draw_outlines(&self, svg: &mut Svg, colour: Colour) {
        let Ok(face) = FontRef::from_index(self.font.data.data(), self.font.index) else { return };
        let outlines = face.outline_glyphs();
        // An emphasis that the font lacks is imitated.
        let slant = if self.is_slanted { "skewX(11)" } else { "" };
        put!(svg, r#"<g transform="scale(1 -1){slant}""#);
        if self.is_thickened {
            put!(svg, r#" stroke="{colour}" stroke-width="35" stroke-linejoin="round""#);
        }
        put!(svg, ">");
        for &(glyph, [x, y]) in &self.placed {
            let key = (self.font.data.id(), self.font.index, &self.coordinates, glyph);
            let id = svg.define_path(key, || {
                let mut pen = SvgPen::with_precision(0);
                let instance = (Size::new(EM as f32), &self.coordinates[..]);
                outlines.get(GlyphId::new(glyph))?.draw(instance, &mut pen).ok()?;
                Some(pen.to_string()).filter(|path| !path.is_empty())
            });
            if let Some(id) = id {
                put!(svg, r##"<use href="#{id}" x="{x:.0}" y="{y:.0}"/>"##);
            }
        }
        put!(svg, "</g>");
    }
}
