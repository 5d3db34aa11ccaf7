//! How components look: plain descriptions in, SVG out.
//!
//! The editor, the browser page and the printer all draw the SVG that is made here, so a
//! component looks the same everywhere. A [`Face`] describes one component and a `Canvas`
//! lays out many; [`Face::pixels`] and [`png`] rasterise them.
//!
//! This folder uses no other module of the crate, knows no game and reads no file.

mod back;
mod canvas;
mod card;
mod colour;
mod effort;
mod emoji;
mod error;
mod face;
mod font;
mod icon;
mod image;
mod piece;
mod raster;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tile;

pub use back::BackArt;
pub(crate) use canvas::Canvas;
pub use card::{CardArt, Shape};
pub use colour::{Colour, ParseColourError};
pub(crate) use emoji::EMOJI_CREDIT;
pub use error::ArtError;
pub use face::Face;
pub use icon::Icon;
pub use image::check_image;
pub use piece::{Figure, PieceArt, seat_colour};
pub(crate) use raster::parse;
pub use raster::{Pixels, png};
pub(crate) use text::{Align, text_width};
pub use tile::{Look, TileArt, TileShape, ZoneArt};
