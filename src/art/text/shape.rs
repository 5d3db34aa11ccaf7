//! Turns a run of letters in one font and one direction into glyphs, and draws them.

use kurbo::{BezPath, Point, Vec2};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_script::{Script, UnicodeScript};

use super::font::{FAMILY, Font, is_invisible};
use super::{Align, Style};
use crate::art::Colour;
use crate::art::svg::{Escaped, PathData, Svg, put};

/// The size at which glyphs are defined.
const EM: f64 = 1000.0;

/// Letters that are ready to be drawn.
pub(super) struct Run {
    font: Font,
    style: Style,
    content: Content,
    /// At size 1.
    pub width: f64,
}

enum Content {
    /// Any viewer sets these alike, so they stay text that can be searched and copied.
    Plain(String),
    /// Each glyph, and its place at size 1.
    Glyphs(Vec<(GlyphId, Vec2)>),
}

impl Run {
    pub fn new(text: &str, font: Font, style: Style, is_rtl: bool) -> Self {
        let shaped = plain(text, &font).filter(|_| !is_rtl && (font.style.italic || !style.italic));
        let (content, width) = (shaped.or_else(|| glyphs(text, &font, is_rtl)))
            .unwrap_or((Content::Glyphs(Vec::new()), 0.0));
        Self { font, style, content, width }
    }

    /// Draws the run with the left end of its baseline at `at`. Where a viewer sets it narrower
    /// than it was measured, it keeps to the side that `align` says.
    pub fn draw(&self, svg: &mut Svg, at: Point, size: f64, colour: Colour, align: Align) {
        match &self.content {
            Content::Plain(text) if text.trim().is_empty() => {}
            Content::Plain(text) => {
                let (x, y) = (at.x + align.share() * size * self.width, at.y);
                let anchor = ["start", "middle", "end"][align as usize];
                let weight = if self.font.style.bold { "bold" } else { "normal" };
                let slant = if self.font.style.italic { r#" font-style="oblique""# } else { "" };
                put!(svg, r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}"{slant} "#);
                // Verdana, for browsers without the typeface, is as wide.
                put!(svg, r#"font-family="{FAMILY},Verdana,sans-serif" font-weight="{weight}" "#);
                put!(svg, r#"xml:space="preserve" text-anchor="{anchor}" fill="{colour}">"#);
                put!(svg, "{}</text>", Escaped(text));
            }
            Content::Glyphs(glyphs) => self.draw_glyphs(svg, glyphs, at, size, colour),
        }
    }

    fn draw_glyphs(
        &self,
        svg: &mut Svg,
        glyphs: &[(GlyphId, Vec2)],
        at: Point,
        size: f64,
        colour: Colour,
    ) {
        let Some(face) = self.font.face() else { return };
        let (Point { x, y }, scale) = (at, size / EM);
        // A style that the font lacks is imitated.
        let slant = if self.style.italic && !self.font.style.italic { "skewX(-11)" } else { "" };
        put!(
            svg,
            r#"<g fill="{colour}" transform="translate({x:.2} {y:.2})scale({scale:.6}){slant}""#
        );
        if self.style.bold && !self.font.style.bold {
            put!(svg, r#" stroke="{colour}" stroke-width="35" stroke-linejoin="round""#);
        }
        put!(svg, ">");
        for &(glyph, offset) in glyphs {
            let stamp = svg.stamp(("glyph", self.font.id(), glyph.0), |svg, _| {
                let mut outline =
                    Outline { path: BezPath::new(), scale: EM / f64::from(face.units_per_em()) };
                face.outline_glyph(glyph, &mut outline);
                put!(svg, r#"<path d="{}"/>"#, PathData(&outline.path));
            });
            svg.place(stamp, (offset * EM).to_point(), 1.0);
        }
        put!(svg, "</g>");
    }
}

/// Text in the embedded font that needs no shaping. Kerning, which is ignored, only narrows it.
fn plain(text: &str, font: &Font) -> Option<(Content, f64)> {
    let face = font.embedded()?;
    let advance = |letter: char| {
        let is_simple = matches!(
            letter.script(),
            Script::Latin | Script::Greek | Script::Cyrillic | Script::Common
        );
        let glyph = face.glyph_index(letter).filter(|_| is_simple && !is_invisible(letter))?;
        Some(f64::from(face.glyph_hor_advance(glyph)?))
    };
    let width = text.chars().map(advance).sum::<Option<f64>>()?;
    Some((Content::Plain(text.to_owned()), width / f64::from(face.units_per_em())))
}

fn glyphs(text: &str, font: &Font, is_rtl: bool) -> Option<(Content, f64)> {
    let face = rustybuzz::Face::from_face(font.face()?);
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
    let shaped = rustybuzz::shape(&face, &[], buffer);
    let length = |units: i32| f64::from(units) / f64::from(face.units_per_em());
    let mut width = 0.0;
    let placed = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).map(|(glyph, at)| {
        let offset = Vec2::new(width + length(at.x_offset), -length(at.y_offset));
        width += length(at.x_advance);
        (GlyphId(glyph.glyph_id as u16), offset)
    });
    Some((Content::Glyphs(placed.collect()), width))
}

/// Collects a glyph's outline, turned so that y grows downwards.
struct Outline {
    path: BezPath,
    scale: f64,
}

impl Outline {
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(f64::from(x) * self.scale, -f64::from(y) * self.scale)
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(x1, y1), self.point(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(x1, y1), self.point(x2, y2), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
