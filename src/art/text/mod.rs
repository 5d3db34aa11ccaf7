//! Text in any script, with emoji and icons among the letters.
//!
//! `font` and `installed` say which fonts to try, `shape` has parley turn a paragraph into lines of
//! glyphs, `line` draws those, and `block` finds the size at which paragraphs fit.

mod block;
mod font;
mod installed;
mod line;
mod shape;

pub(super) use block::{Prose, TextBlock, largest_size};
pub(crate) use font::Font;
pub(super) use font::{Typeface, built_in_fonts};
pub(super) use installed::{HanLanguage, can_show, installed_fonts};
pub(super) use line::TextLine;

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
    TextLine::plain(text, bold).width as f32 * size
}

/// The emphasis that a designer has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Emphasis {
    pub bold: bool,
    pub italic: bool,
}

/// A piece of a paragraph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextSpan {
    Letters(String, Emphasis),
    Icon(Icon),
}

/// Text that breaks only where it must. An empty one is a blank line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Paragraph(pub Vec<TextSpan>);

impl Paragraph {
    pub fn plain(text: &str) -> Self {
        Self(vec![TextSpan::Letters(text.to_owned(), Emphasis::default())])
    }

    pub fn is_blank(&self) -> bool {
        self.0
            .iter()
            .all(|span| matches!(span, TextSpan::Letters(text, _) if text.trim().is_empty()))
    }

    /// Its letters, without its icons.
    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        self.0.iter().flat_map(|span| match span {
            TextSpan::Letters(text, _) => text.chars(),
            TextSpan::Icon(_) => "".chars(),
        })
    }

    pub(super) fn has_bold(&self) -> bool {
        self.0.iter().any(|span| matches!(span, TextSpan::Letters(_, style) if style.bold))
    }
}
