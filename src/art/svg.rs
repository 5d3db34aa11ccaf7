//! The SVG document under construction, with its shared definitions.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::{self, Write};
use std::hash::{DefaultHasher, Hash, Hasher};

use kurbo::{BezPath, PathEl, Point, Rect};

use super::Colour;

/// Appends formatted markup to an [`Svg`].
macro_rules! put {
    ($svg:expr, $($markup:tt)*) => { $svg.append(format_args!($($markup)*)) };
}
pub(super) use put;

/// The name of a definition. It is derived from the content, so even documents that are
/// inlined in one web page agree on what an id means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Id(u64);

impl Id {
    fn of(key: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        Self(hasher.finish())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a{:x}", self.0)
    }
}

/// Markup that has been written so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Svg {
    body: String,
    definitions: String,
    defined: HashSet<Id>,
    paths: HashMap<Id, Option<Id>>,
    pub notes: TextNotes,
    /// Whether the default typeface stays text, as in a PDF, which embeds it. Elsewhere all text is
    /// drawn as outlines, so that no viewer needs a font.
    pub keeps_text: bool,
    /// Whether large areas are left white, and pictures are pale.
    pub saves_ink: bool,
    /// Whether only the notes are wanted, so that images need not be embedded.
    pub is_trial: bool,
    /// The pixels to a unit at which it will be rasterised, if that is known.
    pub density: Option<f64>,
}

/// What was found while text was set.
#[derive(Clone, Debug, Default)]
pub(super) struct TextNotes {
    /// The characters that no font has.
    pub missing: BTreeSet<String>,
    /// The size of each block of text.
    pub sizes: Vec<f64>,
}

impl Svg {
    pub fn trial() -> Self {
        Self { is_trial: true, ..Self::default() }
    }

    /// Appends markup; call it through [`put!`].
    pub fn append(&mut self, markup: fmt::Arguments<'_>) {
        // Writing to a `String` cannot fail.
        let _ = self.body.write_fmt(markup);
    }

    /// Returns the id for `key`. The first time, `write` supplies the element with that id.
    pub fn define(&mut self, key: impl Hash, write: impl FnOnce(&mut Self, Id)) -> Id {
        let id = Id::of(key);
        if self.defined.insert(id) {
            let outer = std::mem::take(&mut self.body);
            write(self, id);
            self.definitions += &std::mem::replace(&mut self.body, outer);
        }
        id
    }

    /// Defines the path that `trace` gives, if any. It is traced once for each `key`.
    pub fn define_path(
        &mut self,
        key: impl Hash,
        trace: impl FnOnce() -> Option<String>,
    ) -> Option<Id> {
        let key = Id::of(key);
        if let Some(&known) = self.paths.get(&key) {
            return known;
        }
        let id = trace()
            .map(|data| self.define(&data, |svg, id| put!(svg, r#"<path id="{id}" d="{data}"/>"#)));
        *self.paths.entry(key).or_insert(id)
    }

    /// Defines whatever `draw` draws as a group that [`Self::place`] can repeat.
    pub fn stamp(&mut self, key: impl Hash, draw: impl FnOnce(&mut Self, Id)) -> Id {
        self.define(key, |svg, id| {
            put!(svg, r#"<g id="{id}">"#);
            draw(svg, id);
            put!(svg, "</g>");
        })
    }

    /// Draws a stamp with its origin at `at`.
    pub fn place(&mut self, stamp: Id, at: Point, scale: f64) {
        let Point { x, y } = at;
        put!(
            self,
            r##"<use href="#{stamp}" transform="translate({x:.2} {y:.2})scale({scale:.4})"/>"##
        );
    }

    /// Shows what `draw` draws only inside a rounded rectangle.
    pub fn clipped(&mut self, area: Rect, radius: f64, draw: impl FnOnce(&mut Self)) {
        let frame = RectAttributes(area).to_string();
        let clip = self.define(("clip", &frame, radius.to_bits()), |svg, id| {
            put!(svg, r#"<clipPath id="{id}"><rect {frame} rx="{radius}"/></clipPath>"#);
        });
        put!(self, r#"<g clip-path="url(#{clip})">"#);
        draw(self);
        put!(self, "</g>");
    }

    /// Shows what `draw` draws only inside a path.
    pub fn clipped_to(&mut self, outline: &BezPath, draw: impl FnOnce(&mut Self)) {
        let data = PathData(outline).to_string();
        let clip = self.define(("clip", &data), |svg, id| {
            put!(svg, r#"<clipPath id="{id}"><path d="{data}"/></clipPath>"#);
        });
        put!(self, r#"<g clip-path="url(#{clip})">"#);
        draw(self);
        put!(self, "</g>");
    }

    /// Fills a rounded rectangle.
    pub fn rect(&mut self, area: Rect, radius: f64, fill: Colour) {
        put!(self, r#"<rect {} rx="{radius}" fill="{fill}"/>"#, RectAttributes(area));
    }

    /// Draws a line around a rounded rectangle, just inside its edge.
    pub fn frame(&mut self, area: Rect, radius: f64, colour: Colour, width: f64) {
        let area = RectAttributes(area.inset(-width / 2.0));
        put!(self, r#"<rect {area} rx="{radius}" fill="none" stroke="{colour}" "#);
        put!(self, r#"stroke-width="{width:.2}"/>"#);
    }

    /// Has what `draw` draws come out pale, if ink is to be saved.
    pub fn sparingly(&mut self, draw: impl FnOnce(&mut Self)) {
        if !self.saves_ink {
            return draw(self);
        }
        put!(self, r#"<g opacity=".4">"#);
        draw(self);
        put!(self, "</g>");
    }

    /// Has what `draw` draws lie further to the right.
    pub fn shifted(&mut self, right: f64, draw: impl FnOnce(&mut Self)) {
        if right == 0.0 {
            return draw(self);
        }
        put!(self, r#"<g transform="translate({right:.2})">"#);
        draw(self);
        put!(self, "</g>");
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: Point, radius: f64, fill: Colour, opacity: f64) {
        let Point { x, y } = centre;
        put!(
            self,
            r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" fill="{fill}" fill-opacity="{opacity}"/>"#
        );
    }

    /// Fills a path.
    pub fn fill(&mut self, path: &BezPath, colour: Colour) {
        put!(self, r#"<path d="{}" fill="{colour}"/>"#, PathData(path));
    }

    /// Draws a line along a path.
    pub fn stroke(&mut self, path: &BezPath, colour: Colour, width: f64) {
        let data = PathData(path);
        put!(self, r#"<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:.2}" "#);
        put!(self, r#"stroke-linecap="round" stroke-linejoin="round"/>"#);
    }

    /// Wraps the markup as a standalone document.
    pub fn finish(self, [width, height]: [f32; 2]) -> String {
        let Self { definitions, body, .. } = self;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\"><defs>{definitions}</defs>{body}</svg>"
        )
    }
}

/// Displays a rectangle as its four attributes.
pub(super) struct RectAttributes(pub Rect);

impl fmt::Display for RectAttributes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (x, y, width, height) = (self.0.x0, self.0.y0, self.0.width(), self.0.height());
        write!(formatter, r#"x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}""#)
    }
}

/// Displays a path with no more digits than can be seen.
pub(super) struct PathData<'a>(pub &'a BezPath);

impl fmt::Display for PathData<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|element| {
            let (command, points): (char, &[Point]) = match element {
                PathEl::MoveTo(to) => ('M', &[to]),
                PathEl::LineTo(to) => ('L', &[to]),
                PathEl::QuadTo(handle, to) => ('Q', &[handle, to]),
                PathEl::CurveTo(first, second, to) => ('C', &[first, second, to]),
                PathEl::ClosePath => ('Z', &[]),
            };
            formatter.write_char(command)?;
            points.iter().try_for_each(|Point { x, y }| write!(formatter, " {x:.2} {y:.2}"))
        })
    }
}

/// Displays text so that it cannot be taken for markup.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' => formatter.write_str("&lt;"),
            '>' => formatter.write_str("&gt;"),
            '"' => formatter.write_str("&quot;"),
            '&' => formatter.write_str("&amp;"),
            _ => formatter.write_char(letter),
        })
    }
}
