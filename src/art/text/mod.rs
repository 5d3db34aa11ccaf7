//! Text in any script, with emoji and icons among the letters.
//!
//! `font` finds a font for each character, `shape` turns runs into glyphs, `line` orders and draws
//! them, and `block` wraps paragraphs and shrinks them to fit.

mod block;
mod font;
mod line;
mod shape;
mod system;

pub(super) use block::{Block, Setting};
pub(crate) use font::Font;
pub(super) use font::{Typeface, database, is_built_in};
pub(super) use line::Line;

use super::Icon;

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

impl Align {
    /// How much of the line lies before that point.
    pub(super) fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// The width that [`Canvas::text`](super::Canvas::text) gives to `text`.
pub fn text_width(text: &str, size: f32, bold: bool) -> f32 {
    Line::new(text, bold).width() as f32 * size
}

/// The emphasis that a designer has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub bold: bool,
    pub italic: bool,
}

/// A piece of a paragraph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Span {
    Letters(String, Style),
    Icon(Icon),
}

/// Text that breaks only where it must. An empty one is a blank line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Paragraph(pub Vec<Span>);

impl Paragraph {
    pub fn plain(text: &str) -> Self {
        Self(vec![Span::Letters(text.to_owned(), Style::default())])
    }

    pub fn is_blank(&self) -> bool {
        self.0.iter().all(|span| matches!(span, Span::Letters(text, _) if text.trim().is_empty()))
    }

    pub(super) fn has_bold(&self) -> bool {
        self.0.iter().any(|span| matches!(span, Span::Letters(_, style) if style.bold))
    }
}
