//! The small picture that stands for a card, a mark or a counter.

use std::sync::Arc;

use kurbo::Rect;

use super::Colour;
use super::image::{self, Fit};
use super::svg::Svg;
use super::text::TextLine;

/// An emoji, a few letters or an image.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Icon {
    /// Nothing is drawn.
    #[default]
    None,
    /// Emoji or a few letters, on one line.
    Text(String),
    /// A PNG, JPEG, WebP or SVG file. One that [`check_image`](super::check_image) refuses is not drawn.
    Image(Arc<[u8]>),
}

impl Icon {
    /// Draws the icon as large as fits in `area`, with any letters in `ink`.
    pub(super) fn draw(&self, svg: &mut Svg, area: Rect, ink: Colour) {
        match self {
            Self::None => {}
            Self::Text(text) => TextLine::label(text).fill(svg, area, ink),
            Self::Image(bytes) => image::draw(svg, bytes, area, Fit::Inside),
        }
    }
}
