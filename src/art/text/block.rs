//! Paragraphs that are wrapped, and shrunk to fit a box.

use kurbo::{Point, Rect, Size};
use unicode_script::{Script, UnicodeScript};

use super::font::Typeface;
use super::line::{MIDDLE_TO_BASELINE, TextLine};
use super::shape::ShapedParagraph;
use super::{Align, Paragraph};
use crate::art::Colour;
use crate::art::svg::Svg;

// Proportions of the font size.
const LINE_HEIGHT: f64 = 1.26;
const HEAVY_LINE_HEIGHT: f64 = 1.16;
/// Scripts that stack marks above and below their letters need more.
const TALL_LINE_HEIGHT: f64 = 1.42;
const BLANK_HEIGHT: f64 = 0.55;
/// What parts two paragraphs once the end of a line no longer shows where one ends.
const PARAGRAPH_GAP: f64 = 0.28;

/// The largest size up to `limit` that `fits`, to within a hundredth or so.
pub(in crate::art) fn largest_size(limit: f64, mut fits: impl FnMut(f64) -> bool) -> f64 {
    const SMALLEST: f64 = 0.01;
    let (mut low, mut high) = (SMALLEST, limit.max(SMALLEST));
    if fits(high) {
        return high;
    }
    while high > 1.01 * low {
        let middle = (low * high).sqrt().max(high / 2.0);
        *(if fits(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// Paragraphs whose size and width are still to be chosen.
pub(in crate::art) struct Prose {
    /// Each with the height of its lines.
    paragraphs: Vec<(ShapedParagraph, f64)>,
}

impl Prose {
    pub fn new(paragraphs: &[Paragraph], typeface: Typeface<'_>) -> Self {
        let first = paragraphs.iter().position(|it| !it.is_blank()).unwrap_or(0);
        let end = paragraphs.iter().rposition(|it| !it.is_blank()).map_or(0, |last| last + 1);
        let is_tall = |letter: char| {
            use Script::{Common, Cyrillic, Greek, Inherited, Latin};
            !letter.is_ascii()
                && !matches!(letter.script(), Common | Inherited | Latin | Greek | Cyrillic)
        };
        let shape = |paragraph: &Paragraph| {
            let height = match () {
                () if paragraph.is_blank() => BLANK_HEIGHT,
                () if paragraph.letters().any(is_tall) => TALL_LINE_HEIGHT,
                () if typeface.is_heavy => HEAVY_LINE_HEIGHT,
                () => LINE_HEIGHT,
            };
            (ShapedParagraph::new(paragraph, typeface), height)
        };
        Self { paragraphs: paragraphs[first..end].iter().map(shape).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.paragraphs.is_empty()
    }

    /// The size at which `measure` of every paragraph just fits in a width.
    fn size_for(&self, width: f64, measure: fn(&ShapedParagraph) -> f64) -> f64 {
        0.999 * width / self.paragraphs.iter().map(|(it, _)| measure(it)).fold(0.0, f64::max)
    }

    /// The size up to `largest` above which a word would be too long for a line.
    pub fn limit(&self, width: f64, largest: f64) -> f64 {
        largest.min(self.size_for(width, |it| it.narrowest))
    }

    /// A slightly smaller size if no paragraph then needs a second line, or else the same.
    pub fn tidied(&self, size: f64, width: f64) -> f64 {
        let unwrapped = self.size_for(width, |it| it.widest);
        if unwrapped > 0.78 * size { size.min(unwrapped) } else { size }
    }

    /// Whether every paragraph is a single line.
    pub fn is_unwrapped(&self, size: f64, width: f64) -> bool {
        size <= self.size_for(width, |it| it.widest)
    }

    fn gap(&self, size: f64, width: f64) -> f64 {
        if self.is_unwrapped(size, width) { 0.0 } else { PARAGRAPH_GAP }
    }

    pub fn height(&mut self, size: f64, width: f64) -> f64 {
        let (gap, mut total, mut was_blank) = (self.gap(size, width), 0.0, true);
        for (text, height) in &mut self.paragraphs {
            let lines = text.wrap(width / size);
            total +=
                lines.max(1) as f64 * *height + if was_blank || lines == 0 { 0.0 } else { gap };
            was_blank = lines == 0;
        }
        size * total
    }

    /// Sets it at the largest size at which it fits in `room`.
    pub fn fit(mut self, room: Size, largest: f64, align: Align) -> TextBlock {
        let limit = self.limit(room.width, largest);
        let size = largest_size(limit, |size| self.height(size, room.width) <= room.height);
        let size = if align == Align::Centre { self.tidied(size, room.width) } else { size };
        self.set(size, room.width, align)
    }

    /// Left and right change places in a paragraph that is read from the right.
    pub fn set(self, size: f64, width: f64, align: Align) -> TextBlock {
        let (mut rows, gap, mut was_blank) = (Vec::new(), self.gap(size, width), true);
        for (mut text, height) in self.paragraphs {
            let count = text.wrap(width / size);
            if align == Align::Centre && count > 1 {
                // As narrow as it can be in so many lines, so that no word dangles.
                let widths = (10..20).map(|twentieths| width / size * f64::from(twentieths) / 20.0);
                let (mut widths, narrowest) = (widths.chain([width / size]), text.narrowest);
                widths.any(|it| text.wrap(it.max(narrowest * 1.001)) == count);
            }
            let align = match align {
                Align::Left if text.is_right_to_left() => Align::Right,
                align => align,
            };
            let mut gap = if was_blank || count == 0 { 0.0 } else { gap };
            was_blank = count == 0;
            let lines = text.lines().chain((count == 0).then(TextLine::default));
            rows.extend(lines.map(|line| BlockRow {
                line,
                align,
                gap: std::mem::take(&mut gap),
                height,
            }));
        }
        TextBlock { rows, size }
    }
}

/// Its lengths are at size 1.
struct BlockRow {
    line: TextLine,
    align: Align,
    /// The room above it.
    gap: f64,
    height: f64,
}

/// Lines that are ready to be drawn.
pub(in crate::art) struct TextBlock {
    rows: Vec<BlockRow>,
    size: f64,
}

impl TextBlock {
    pub fn height(&self) -> f64 {
        self.rows.iter().map(|row| (row.gap + row.height) * self.size).sum()
    }

    /// The letters of each row.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|row| row.line.words.as_str())
    }

    /// A block for each of its rows.
    pub fn into_rows(self) -> impl Iterator<Item = Self> {
        let size = self.size;
        self.rows.into_iter().map(move |row| Self { rows: vec![row], size })
    }

    /// Draws the block across `area`, and halfway down it.
    pub fn draw(&self, svg: &mut Svg, area: Rect, colour: Colour) {
        if !self.rows.is_empty() {
            svg.notes.sizes.push(self.size);
        }
        let mut top = area.center().y - self.height() / 2.0;
        for BlockRow { line, align, gap, height } in &self.rows {
            let baseline = top + (gap + height / 2.0 + MIDDLE_TO_BASELINE) * self.size;
            let at = Point::new(area.x0 + align.share() * area.width(), baseline);
            line.draw(svg, at, self.size, colour, *align);
            top += (gap + height) * self.size;
        }
    }

    /// Draws the block from the top of `area`.
    pub fn hang(&self, svg: &mut Svg, area: Rect, colour: Colour) {
        self.draw(svg, Rect { y1: area.y0 + self.height(), ..area }, colour);
    }
}
