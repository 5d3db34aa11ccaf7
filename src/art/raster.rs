//! From SVG to pixels.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::{ArtError, image};

/// No picture has more pixels than a square of this side, which takes 256 MiB.
const MAX_SIDE: u32 = 8192;

/// A rasterised picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// Rows from the top, four bytes a pixel, with premultiplied alpha.
    pub rgba: Vec<u8>,
}

/// Renders an SVG document as a PNG file, at `scale` pixels to the unit.
///
/// A picture with more pixels than 8192×8192 is refused.
pub fn png(svg: &str, scale: f32) -> Result<Vec<u8>, ArtError> {
    render(svg, scale)?.encode_png().map_err(|error| ArtError::Png(error.to_string()))
}

/// Parses an SVG document with the embedded font and no access to files.
pub(crate) fn parse(svg: &str) -> Result<usvg::Tree, ArtError> {
    usvg::Tree::from_str(svg, &image::sealed_options())
        .map_err(|error| ArtError::Svg(error.to_string()))
}

pub(super) fn pixels(svg: &str, scale: f32) -> Result<Pixels, ArtError> {
    render(svg, scale).map(into_pixels)
}

/// Renders an SVG document at exactly this width and height.
pub(super) fn stretched(svg: &str, size: [u32; 2]) -> Result<Pixels, ArtError> {
    fill(&parse(svg)?, size).map(into_pixels)
}

fn into_pixels(pixmap: Pixmap) -> Pixels {
    Pixels { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take() }
}

fn render(svg: &str, scale: f32) -> Result<Pixmap, ArtError> {
    draw(&parse(svg)?, scale)
}

pub(super) fn draw(tree: &usvg::Tree, scale: f32) -> Result<Pixmap, ArtError> {
    fill(
        tree,
        [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32),
    )
}

pub(super) fn fill(tree: &usvg::Tree, [width, height]: [u32; 2]) -> Result<Pixmap, ArtError> {
    let size = tree.size();
    if u64::from(width) * u64::from(height) > u64::from(MAX_SIDE).pow(2) {
        return Err(ArtError::TooLarge { width, height, limit: MAX_SIDE });
    }
    let mut pixmap = Pixmap::new(width, height).ok_or(ArtError::Empty)?;
    // Scaling to the rounded size leaves no half-covered row at the edge.
    let fit = Transform::from_scale(width as f32 / size.width(), height as f32 / size.height());
    resvg::render(tree, fit, &mut pixmap.as_mut());
    Ok(pixmap)
}
