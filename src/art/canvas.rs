//! Whole tables and print sheets.

use kurbo::{Point, Rect, Size};

use super::svg::{RectAttributes, Svg, put};
use super::text::{Prose, TextBlock, TextLine, Typeface};
use super::{Align, Colour, Paragraph, Picture};

/// An SVG document of many faces, drawn in the order given. Rectangles are `[x, y, w, h]`.
#[derive(Clone, Debug)]
pub struct Canvas {
    size: [f32; 2],
    svg: Svg,
    density: Option<f64>,
}

impl Canvas {
    /// An empty, transparent canvas.
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: [width, height], svg: Svg::default(), density: None }
    }

    /// A canvas whose words can be searched and copied once it is part of a PDF.
    pub fn for_pdf(width: f32, height: f32) -> Self {
        let mut canvas = Self::new(width, height);
        canvas.svg.keeps_text = true;
        canvas
    }

    /// A canvas that will be rasterised at so many pixels to a unit, and needs no finer photos.
    pub fn for_pixels(width: f32, height: f32, density: f32) -> Self {
        Self { density: Some(density.into()), ..Self::new(width, height) }
    }

    /// Draws a face in the middle of `rect`, as large as fits. Equal faces share their markup.
    pub fn face(&mut self, face: impl Into<Picture>, rect: [f32; 4]) {
        let face: Picture = face.into();
        let area = to_rect(rect);
        let [width, height] = face.size().map(f64::from);
        let scale = (area.width() / width).min(area.height() / height);
        self.svg.density = self.density.map(|density| density * scale);
        let stamp = self.svg.stamp(("face", face.identity()), |svg, _| face.draw(svg));
        self.svg.place(stamp, area.center() - (width * scale / 2.0, height * scale / 2.0), scale);
    }

    /// Draws a rounded rectangle. A stroke is a colour and a width.
    pub fn rect(
        &mut self,
        rect: [f32; 4],
        radius: f32,
        fill: Option<Colour>,
        stroke: Option<(Colour, f32)>,
    ) {
        let fill = fill.map_or_else(|| "none".to_owned(), |colour| colour.to_string());
        put!(self.svg, r#"<rect {} rx="{radius}" fill="{fill}""#, RectAttributes(to_rect(rect)));
        if let Some((colour, width)) = stroke {
            put!(self.svg, r#" stroke="{colour}" stroke-width="{width}""#);
        }
        put!(self.svg, "/>");
    }

    /// Draws one line of text, which may hold emoji, with its baseline through `at`.
    pub fn text(
        &mut self,
        text: &str,
        at: [f32; 2],
        size: f32,
        colour: Colour,
        align: Align,
        bold: bool,
    ) {
        let at = Point::new(at[0].into(), at[1].into());
        TextLine::plain(text, bold).draw(&mut self.svg, at, size.into(), colour, align);
    }

    /// Turns what `draw` draws a quarter to the left about the origin, so that text runs upwards.
    pub fn sideways(&mut self, draw: impl FnOnce(&mut Self)) {
        self.tilted(-90.0, [0.0; 2], draw);
    }

    /// Turns what `draw` draws clockwise about a point.
    pub fn tilted(&mut self, degrees: f32, [x, y]: [f32; 2], draw: impl FnOnce(&mut Self)) {
        if degrees == 0.0 {
            return draw(self);
        }
        put!(self.svg, r#"<g transform="rotate({degrees} {x} {y})">"#);
        draw(self);
        put!(self.svg, "</g>");
    }

    /// Draws a row of running text, from its top left corner.
    pub fn row(&mut self, row: &TextRow, [x, y]: [f32; 2], colour: Colour) {
        row.block.hang(&mut self.svg, to_rect([x, y, row.width, 0.0]), colour);
    }

    /// The finished document.
    pub fn finish(self) -> String {
        self.svg.finish(self.size)
    }
}

/// One row of running text, so that a page can end after any.
pub struct TextRow {
    block: TextBlock,
    width: f32,
}

impl TextRow {
    /// Breaks paragraphs into rows. A word that is too long for one makes the text smaller.
    pub fn wrap(paragraphs: &[Paragraph], size: f32, width: f32) -> Vec<Self> {
        let room = Size::new(width.into(), f64::INFINITY);
        let block = Prose::new(paragraphs, Typeface::default()).fit(room, size.into(), Align::Left);
        block.into_rows().map(|block| Self { block, width }).collect()
    }

    /// The room that it needs.
    pub fn height(&self) -> f32 {
        self.block.height() as f32
    }
}

fn to_rect(rect: [f32; 4]) -> Rect {
    let [x, y, width, height] = rect.map(f64::from);
    Rect::from_origin_size((x, y), (width, height))
}
