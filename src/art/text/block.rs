//! Paragraphs that are wrapped, and shrunk to fit a box.

use std::collections::HashSet;
use std::ops::Range;

use kurbo::{Point, Rect, Size};
use unicode_script::{Script, UnicodeScript};

use super::font::Typeface;
use super::line::{Itemised, Line, MIDDLE_TO_BASELINE};
use super::{Align, Paragraph};
use crate::art::Colour;
use crate::art::svg::Svg;

// Proportions of the font size.
const LINE_HEIGHT: f64 = 1.18;
const BLANK_HEIGHT: f64 = 0.6;
/// Scripts that stack marks above and below their letters need more.
const TALL_LINE_HEIGHT: f64 = 1.4;

/// How a block is set.
#[derive(Clone, Copy)]
pub(in crate::art) struct Setting<'a> {
    pub typeface: Typeface<'a>,
    /// The size of text that needs no shrinking.
    pub largest: f64,
    /// Left and right change places in a paragraph that is read from the right.
    pub align: Align,
}

struct Row {
    line: Line,
    align: Align,
    /// At size 1.
    height: f64,
}

pub(in crate::art) struct Block {
    rows: Vec<Row>,
    pub size: f64,
    missing: Vec<String>,
}

impl Block {
    /// Sets `paragraphs` at the largest size at which they fit in `room`.
    pub fn fit(paragraphs: &[Paragraph], room: Size, setting: Setting<'_>) -> Self {
        let first = paragraphs.iter().position(|it| !it.is_blank()).unwrap_or(0);
        let end = paragraphs.iter().rposition(|it| !it.is_blank()).map_or(0, |last| last + 1);
        let flows: Vec<_> =
            paragraphs[first..end].iter().map(|it| Flow::new(it, setting.typeface)).collect();
        let widest =
            flows.iter().flat_map(|it| &it.words).map(|word| word.width).fold(0.0, f64::max);
        let unwrapped =
            0.999 * room.width / flows.iter().map(|it| length(&it.words)).fold(0.0, f64::max);
        // Slightly smaller centred text is better than another row.
        let is_centred = setting.align == Align::Centre;
        let limit = if is_centred && unwrapped > 0.75 * setting.largest {
            unwrapped
        } else {
            room.width / widest
        };
        let mut size = setting.largest.min(limit).max(0.01);
        let height =
            |size: f64| flows.iter().map(|it| it.height(room.width / size)).sum::<f64>() * size;
        while height(size) > room.height && size >= 1.0 {
            size *= 0.97;
        }
        let rows =
            flows.iter().flat_map(|flow| flow.rows(room.width / size, setting.align)).collect();
        Self { rows, size, missing: flows.into_iter().flat_map(|flow| flow.text.missing).collect() }
    }

    pub fn height(&self) -> f64 {
        self.rows.iter().map(|row| row.height * self.size).sum()
    }

    /// A block for each of its rows.
    pub fn into_rows(self) -> impl Iterator<Item = Self> {
        let size = self.size;
        self.rows.into_iter().map(move |row| Self { rows: vec![row], size, missing: Vec::new() })
    }

    /// Draws the block across `area`, and halfway down it.
    pub fn draw(&self, svg: &mut Svg, area: Rect, colour: Colour) {
        svg.notes.missing.extend(self.missing.iter().cloned());
        if !self.rows.is_empty() {
            svg.notes.sizes.push(self.size);
        }
        let mut top = area.center().y - self.height() / 2.0;
        for Row { line, align, height } in &self.rows {
            let baseline = top + (height / 2.0 + MIDDLE_TO_BASELINE) * self.size;
            let at = Point::new(area.x0 + align.share() * area.width(), baseline);
            line.draw(svg, at, self.size, colour, *align);
            top += height * self.size;
        }
    }

    /// Draws the block from the top of `area`.
    pub fn hang(&self, svg: &mut Svg, area: Rect, colour: Colour) {
        self.draw(svg, Rect { y1: area.y0 + self.height(), ..area }, colour);
    }
}

/// What cannot be broken, and the space after it. The widths are at size 1.
struct Word {
    range: Range<usize>,
    width: f64,
    space: f64,
}

/// A paragraph in words.
struct Flow {
    text: Itemised,
    words: Vec<Word>,
    line_height: f64,
}

impl Flow {
    fn new(paragraph: &Paragraph, typeface: Typeface<'_>) -> Self {
        let text = Itemised::new(paragraph, typeface, true);
        let mut start = 0;
        let word = |end: usize| {
            let from = std::mem::replace(&mut start, end);
            let range = from..from + text.text[from..end].trim_end_matches(is_space).len();
            let (width, space) =
                (text.line(range.clone()).width(), text.line(range.end..end).width());
            Word { range, width, space }
        };
        let words =
            breaks(&text).into_iter().map(word).filter(|word| !word.range.is_empty()).collect();
        let is_tall = |letter: char| {
            use Script::{Common, Cyrillic, Greek, Inherited, Latin};
            !matches!(letter.script(), Common | Inherited | Latin | Greek | Cyrillic)
        };
        let line_height = if text.text.contains(is_tall) { TALL_LINE_HEIGHT } else { LINE_HEIGHT };
        Self { text, words, line_height }
    }

    fn height(&self, width: f64) -> f64 {
        (wrap(&self.words, width).len() as f64 * self.line_height).max(BLANK_HEIGHT)
    }

    fn rows(&self, width: f64, align: Align) -> Vec<Row> {
        let align = match align {
            Align::Left if self.text.is_rtl => Align::Right,
            align => align,
        };
        if self.words.is_empty() {
            return vec![Row { line: self.text.line(0..0), align, height: BLANK_HEIGHT }];
        }
        let rows = if align == Align::Centre {
            wrap_evenly(&self.words, width)
        } else {
            wrap(&self.words, width)
        };
        let line =
            |words: &[Word]| self.text.line(words[0].range.start..words[words.len() - 1].range.end);
        rows.into_iter()
            .map(|words| Row { line: line(words), align, height: self.line_height })
            .collect()
    }
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{200b}'
}

/// Where a line may end: after spaces, and inside the scripts that are written without them.
fn breaks(all: &Itemised) -> Vec<usize> {
    use Script::{Han, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
    let text = &all.text;
    let allowed: HashSet<_> = unicode_linebreak::linebreaks(text).map(|(at, _)| at).collect();
    let may_break = |&at: &usize| {
        let (Some(before), Some(after)) =
            (text[..at].chars().next_back(), text[at..].chars().next())
        else {
            return false;
        };
        let either = |scripts: &[Script]| {
            scripts.contains(&before.script()) || scripts.contains(&after.script())
        };
        match () {
            () if is_space(before) || is_space(after) => !is_space(after),
            // Their words are found only with a dictionary, but these vowels start and end syllables.
            () if either(&[Thai, Lao]) => "เแโใไເແໂໃໄ".contains(after) || "ะำๆະຳ".contains(before),
            () if either(&[Khmer, Myanmar]) => after.is_alphabetic(),
            () => either(&[Han, Hiragana, Katakana]) && allowed.contains(&at),
        }
    };
    all.boundaries().filter(may_break).chain([text.len()]).collect()
}

fn length(words: &[Word]) -> f64 {
    words.iter().map(|word| word.width + word.space).sum::<f64>()
        - words.last().map_or(0.0, |it| it.space)
}

/// Wraps into as few rows as `width` allows, as narrowly as possible so that no word dangles.
fn wrap_evenly(words: &[Word], width: f64) -> Vec<&[Word]> {
    let fewest = wrap(words, width);
    (10..20)
        .map(|twentieths| wrap(words, width * f64::from(twentieths) / 20.0))
        .find(|rows| rows.len() == fewest.len())
        .unwrap_or(fewest)
}

fn wrap(mut words: &[Word], width: f64) -> Vec<&[Word]> {
    let mut rows = Vec::new();
    while !words.is_empty() {
        let mut used = 0.0;
        let fitting = words.iter().take_while(|word| {
            used += word.width + word.space;
            used - word.space <= width
        });
        let (row, rest) = words.split_at(fitting.count().max(1));
        rows.push(row);
        words = rest;
    }
    rows
}
