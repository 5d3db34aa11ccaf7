//! How components look: plain descriptions in, SVG out.
//!
//! The editor, the browser page and the printer all draw the SVG that is made here, so a
//! component looks the same everywhere. A [`Face`] describes one component, a [`Picture`] adds its
//! size, layout and fonts, and a `Canvas` lays out many. [`Picture::pixels`] and [`png()`] rasterise.
//!
//! This folder uses no module of the crate but `geometry` and the decoder of text in `files`. It
//! knows no game, and reads no file but the computer's fonts.

mod back;
mod canvas;
mod card;
mod cells;
mod colour;
mod emoji;
mod error;
mod face;
mod icon;
mod image;
mod outline;
mod picture;
mod piece;
mod raster;
mod size;
mod svg;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod tile;

pub use back::BackArt;
pub(crate) use canvas::{Canvas, TextRow};
pub use card::{CardArt, Shape};
pub(crate) use card::{CardLayout, Design, Template};
pub(crate) use cells::{CellArt, CellsArt};
pub use colour::{Colour, ParseColourError};
pub(crate) use emoji::EMOJI_CREDIT;
pub use error::ArtError;
pub use face::Face;
pub use icon::Icon;
pub use image::check_image;
pub(crate) use image::{image_ending, image_flaws, scaled_down};
pub(crate) use picture::Build;
pub use picture::Picture;
pub(crate) use piece::Dress;
pub use piece::{PieceArt, Silhouette, seat_colour};
pub(crate) use raster::parse;
pub use raster::{Pixels, png};
pub use size::{CardSize, ParseSizeError};
pub(crate) use tags::Tag;
pub(crate) use text::{Align, Emphasis, Font, Paragraph, TextSpan, text_width};
pub use tile::{TileArt, TileLook, TileShape, ZoneArt};
