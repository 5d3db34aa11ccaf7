//! Lines of text with emoji among the letters: measuring, wrapping and drawing.

use kurbo::{Point, Rect, Size};
use unicode_segmentation::UnicodeSegmentation;

use super::emoji::Emoji;
use super::svg::{Escaped, Svg, put};
use super::{Colour, font};

// Proportions of the font size.
const EMOJI_SIDE: f64 = 1.1;
const EMOJI_ADVANCE: f64 = 1.16;
const MIDDLE_TO_BASELINE: f64 = 0.36;
const LINE_HEIGHT: f64 = 1.18;

/// Which point of a line of text lies at the position given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

/// The width that [`Canvas::text`](super::Canvas::text) gives to `text`.
pub fn text_width(text: &str, size: f32, bold: bool) -> f32 {
    Line::new(text, bold).width() as f32 * size
}

enum Run {
    Letters(String),
    Emoji(Emoji),
}

/// One line of text, cleaned of control characters.
pub(super) struct Line {
    runs: Vec<Run>,
    bold: bool,
}

impl Line {
    pub fn new(text: &str, bold: bool) -> Self {
        let mut runs = Vec::new();
        for grapheme in text.graphemes(true) {
            let letters = grapheme.chars().filter_map(printable);
            match (Emoji::find(grapheme), runs.last_mut()) {
                (Some(emoji), _) => runs.push(Run::Emoji(emoji)),
                (None, Some(Run::Letters(run))) => run.extend(letters),
                (None, _) => runs.push(Run::Letters(letters.collect())),
            }
        }
        Self { runs, bold }
    }

    /// The width at size 1.
    fn width(&self) -> f64 {
        self.runs.iter().map(|run| self.run_width(run)).sum()
    }

    fn run_width(&self, run: &Run) -> f64 {
        match run {
            Run::Letters(letters) => font::width(letters, self.bold),
            Run::Emoji(_) => EMOJI_ADVANCE,
        }
    }

    /// Draws the line with its baseline through `at`.
    pub fn draw(&self, svg: &mut Svg, at: Point, size: f64, colour: Colour, align: Align) {
        let (share, anchor) = match align {
            Align::Left => (0.0, "start"),
            Align::Centre => (0.5, "middle"),
            Align::Right => (1.0, "end"),
        };
        let mut left = at.x - share * size * self.width();
        for run in &self.runs {
            let width = size * self.run_width(run);
            match run {
                Run::Letters(letters) if letters.trim().is_empty() => {}
                Run::Letters(letters) => {
                    let (x, y, font) = (left + share * width, at.y, font::attributes(self.bold));
                    put!(svg, r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" {font} "#);
                    put!(
                        svg,
                        r#"text-anchor="{anchor}" fill="{colour}">{}</text>"#,
                        Escaped(letters)
                    );
                }
                Run::Emoji(emoji) => {
                    let centre = Point::new(left + width / 2.0, at.y - MIDDLE_TO_BASELINE * size);
                    emoji.draw(svg, centre, EMOJI_SIDE * size);
                }
            }
            left += width;
        }
    }

    /// Draws the line in the middle of `area`, as large as fits.
    pub fn fill(&self, svg: &mut Svg, area: Rect, colour: Colour) {
        let size = (area.height() / EMOJI_SIDE).min(area.width() / self.width());
        self.draw_centred(svg, area.center(), size, colour);
    }

    fn draw_centred(&self, svg: &mut Svg, centre: Point, size: f64, colour: Colour) {
        self.draw(svg, centre + (0.0, MIDDLE_TO_BASELINE * size), size, colour, Align::Centre);
    }
}

/// Turns tabs and line breaks into spaces, and drops what XML or the font cannot show.
fn printable(letter: char) -> Option<char> {
    match letter {
        '\t' | '\n' => Some(' '),
        '\u{fe0e}' | '\u{fe0f}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => (!letter.is_control()).then_some(letter),
    }
}

/// Centred bold paragraphs, wrapped at spaces and shrunk to fit a box.
pub(super) struct Block {
    lines: Vec<Line>,
    size: f64,
}

impl Block {
    /// Sets `paragraphs` at the largest size, up to `largest`, at which they fit in `room`.
    pub fn fit(paragraphs: &[String], room: Size, largest: f64) -> Self {
        let paragraphs: Vec<Vec<Word>> = paragraphs
            .iter()
            .map(|text| text.split_whitespace().map(Word::new).collect())
            .collect();
        let widest = paragraphs.iter().flatten().map(|word| word.width).fold(0.0, f64::max);
        let space = font::width(" ", true);
        let length =
            |words: &Vec<Word>| words.iter().map(|word| word.width + space).sum::<f64>() - space;
        let unwrapped = 0.999 * room.width / paragraphs.iter().map(length).fold(0.0, f64::max);
        // Slightly smaller text is better than another row.
        let limit = if unwrapped > 0.75 * largest { unwrapped } else { room.width / widest };
        let mut size = largest.min(limit);
        loop {
            let rows: Vec<&[Word]> =
                paragraphs.iter().flat_map(|words| wrap_evenly(words, room.width / size)).collect();
            if rows.len() as f64 * size * LINE_HEIGHT <= room.height || size < 1.0 {
                return Self { lines: rows.into_iter().map(join).collect(), size };
            }
            size *= 0.97;
        }
    }

    pub fn height(&self) -> f64 {
        self.lines.len() as f64 * self.size * LINE_HEIGHT
    }

    pub fn draw(&self, svg: &mut Svg, centre: Point, colour: Colour) {
        for (row, line) in self.lines.iter().enumerate() {
            let down = (row as f64 + 0.5) * self.size * LINE_HEIGHT - self.height() / 2.0;
            line.draw_centred(svg, centre + (0.0, down), self.size, colour);
        }
    }
}

struct Word<'a> {
    text: &'a str,
    width: f64,
}

impl<'a> Word<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, width: Line::new(text, true).width() }
    }
}

fn join(words: &[Word]) -> Line {
    Line::new(&words.iter().map(|word| word.text).collect::<Vec<_>>().join(" "), true)
}

/// Wraps into as few rows as `width` allows, as narrowly as possible so that no word dangles.
fn wrap_evenly<'a>(words: &'a [Word<'a>], width: f64) -> Vec<&'a [Word<'a>]> {
    let fewest = wrap(words, width);
    (10..20)
        .map(|twentieths| wrap(words, width * f64::from(twentieths) / 20.0))
        .find(|rows| rows.len() == fewest.len())
        .unwrap_or(fewest)
}

fn wrap<'a>(mut words: &'a [Word<'a>], width: f64) -> Vec<&'a [Word<'a>]> {
    let space = font::width(" ", true);
    let mut rows = Vec::new();
    while !words.is_empty() {
        let mut used = -space;
        let fitting = words.iter().take_while(|word| {
            used += space + word.width;
            used <= width
        });
        let (row, rest) = words.split_at(fitting.count().max(1));
        rows.push(row);
        words = rest;
    }
    rows
}
