//! Splits a paragraph by font and direction, and sets any part of it as a line.

use std::ops::Range;

use kurbo::{Point, Rect};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::font::{self, Font, Typeface};
use super::shape::Run;
use super::{Align, Paragraph, Span, Style};
use crate::art::emoji::Emoji;
use crate::art::svg::Svg;
use crate::art::{Colour, Icon};

// Proportions of the font size.
const EMOJI_SIDE: f64 = 1.1;
const EMOJI_ADVANCE: f64 = 1.16;
pub(super) const MIDDLE_TO_BASELINE: f64 = 0.36;
/// Stands in the text for an emoji or an icon.
const OBJECT: &str = "\u{fffc}";

/// How one grapheme is drawn.
#[derive(Clone)]
enum Mark {
    Letter(Font, Style, Script),
    Emoji(Emoji),
    Icon(Icon),
}

struct Cluster {
    range: Range<usize>,
    mark: Mark,
    level: Level,
}

/// A paragraph with a font and a direction for each grapheme.
pub(super) struct Itemised {
    pub text: String,
    clusters: Vec<Cluster>,
    pub is_rtl: bool,
    /// The graphemes that no font has.
    pub missing: Vec<String>,
}

impl Itemised {
    /// With `is_flowing`, a run of spaces counts as one.
    pub fn new(paragraph: &Paragraph, typeface: Typeface<'_>, is_flowing: bool) -> Self {
        let mut all =
            Self { text: String::new(), clusters: Vec::new(), is_rtl: false, missing: Vec::new() };
        for span in &paragraph.0 {
            let (text, style) = match span {
                Span::Letters(text, style) => (text, *style),
                Span::Icon(Icon::Text(text)) => (text, Style::default()),
                Span::Icon(icon) => {
                    all.push(OBJECT, Mark::Icon(icon.clone()));
                    continue;
                }
            };
            text.graphemes(true).for_each(|it| all.push_grapheme(it, style, typeface, is_flowing));
        }
        let bidi = ParagraphBidiInfo::new(&all.text, None);
        all.clusters
            .iter_mut()
            .for_each(|cluster| cluster.level = bidi.levels[cluster.range.start]);
        all.is_rtl = bidi.paragraph_level.is_rtl();
        all
    }

    fn push_grapheme(
        &mut self,
        grapheme: &str,
        style: Style,
        typeface: Typeface<'_>,
        is_flowing: bool,
    ) {
        if let Some(emoji) = Emoji::find(grapheme) {
            return self.push(OBJECT, Mark::Emoji(emoji));
        }
        let letters: String = grapheme.chars().filter_map(printable).collect();
        let is_repeat = letters == " " && (self.text.is_empty() || self.text.ends_with(' '));
        let Some(first) = letters.chars().next().filter(|_| !(is_flowing && is_repeat)) else {
            return;
        };
        let font = typeface.font_for(&letters, style).or_else(|| {
            self.missing.push(letters.clone());
            font::last_resort()
        });
        // Spaces and punctuation stay in the run of the letters before them.
        let script = match (first.script(), self.clusters.last().map(|it| &it.mark)) {
            (Script::Common | Script::Inherited, Some(&Mark::Letter(_, _, script))) => script,
            (Script::Common | Script::Inherited, _) => Script::Latin,
            (script, _) => script,
        };
        font.into_iter().for_each(|font| self.push(&letters, Mark::Letter(font, style, script)));
    }

    fn push(&mut self, text: &str, mark: Mark) {
        let range = self.text.len()..self.text.len() + text.len();
        self.text += text;
        self.clusters.push(Cluster { range, mark, level: Level::ltr() });
    }

    /// Where each grapheme starts.
    pub fn boundaries(&self) -> impl Iterator<Item = usize> {
        self.clusters.iter().map(|cluster| cluster.range.start)
    }

    /// Sets some of the text, in the order in which it is seen.
    pub fn line(&self, part: Range<usize>) -> Line {
        let [first, end] = [part.start, part.end]
            .map(|at| self.clusters.partition_point(|it| it.range.start < at));
        let same_run = |a: &Cluster, b: &Cluster| match (&a.mark, &b.mark) {
            (Mark::Letter(f, s, t), Mark::Letter(g, u, v)) => {
                (f, s, t, a.level) == (g, u, v, b.level)
            }
            _ => false,
        };
        let runs: Vec<_> = self.clusters[first..end.max(first)].chunk_by(same_run).collect();
        let levels: Vec<_> = runs.iter().map(|run| run[0].level).collect();
        let piece = |index: usize| {
            let (Cluster { range, mark, level }, last) =
                (&runs[index][0], &runs[index][runs[index].len() - 1]);
            match mark.clone() {
                Mark::Letter(font, style, _) => Piece::Letters(Run::new(
                    &self.text[range.start..last.range.end],
                    font,
                    style,
                    level.is_rtl(),
                )),
                Mark::Emoji(emoji) => Piece::Emoji(emoji),
                Mark::Icon(icon) => Piece::Icon(icon),
            }
        };
        let pieces = ParagraphBidiInfo::reorder_visual(&levels).into_iter().map(piece).collect();
        Line { pieces, missing: Vec::new() }
    }
}

/// Turns tabs and line breaks into spaces, and drops what XML or a font cannot show.
fn printable(letter: char) -> Option<char> {
    match letter {
        '\t' | '\n' | '\u{2028}' | '\u{2029}' => Some(' '),
        '\u{fe0e}' | '\u{fe0f}' | '\u{fffe}' | '\u{ffff}' => None,
        _ => (!letter.is_control()).then_some(letter),
    }
}

enum Piece {
    Letters(Run),
    Emoji(Emoji),
    Icon(Icon),
}

impl Piece {
    fn width(&self) -> f64 {
        match self {
            Self::Letters(run) => run.width,
            Self::Emoji(_) | Self::Icon(_) => EMOJI_ADVANCE,
        }
    }
}

/// One line of text, from left to right.
pub(in crate::art) struct Line {
    pieces: Vec<Piece>,
    missing: Vec<String>,
}

impl Line {
    /// Plain text in the usual fonts.
    pub fn new(text: &str, bold: bool) -> Self {
        Self::set(&Paragraph::plain(text), Typeface { own: &[], is_heavy: bold })
    }

    pub fn set(paragraph: &Paragraph, typeface: Typeface<'_>) -> Self {
        let all = Itemised::new(paragraph, typeface, false);
        Self { pieces: all.line(0..all.text.len()).pieces, missing: all.missing }
    }

    /// The width at size 1.
    pub fn width(&self) -> f64 {
        self.pieces.iter().map(Piece::width).sum()
    }

    /// Draws the line with its baseline through `at`.
    pub fn draw(&self, svg: &mut Svg, at: Point, size: f64, colour: Colour, align: Align) {
        svg.notes.missing.extend(self.missing.iter().cloned());
        let mut left = at.x - align.share() * size * self.width();
        for piece in &self.pieces {
            let (width, side) = (size * piece.width(), EMOJI_SIDE * size);
            let centre = Point::new(left + width / 2.0, at.y - MIDDLE_TO_BASELINE * size);
            match piece {
                Piece::Letters(run) => run.draw(svg, Point::new(left, at.y), size, colour, align),
                Piece::Emoji(emoji) => emoji.draw(svg, centre, side),
                Piece::Icon(icon) => {
                    icon.draw(svg, Rect::from_center_size(centre, (side, side)), colour);
                }
            }
            left += width;
        }
    }

    /// Draws the line in the middle of `area`, as large as fits.
    pub fn fill(&self, svg: &mut Svg, area: Rect, colour: Colour) {
        let size = (area.height() / EMOJI_SIDE).min(area.width() / self.width());
        self.draw(
            svg,
            area.center() + (0.0, MIDDLE_TO_BASELINE * size),
            size,
            colour,
            Align::Centre,
        );
    }
}
