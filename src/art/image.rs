//! Image files from mods: recognising them, embedding them, and keeping them from the disk.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::Rect;
use resvg::usvg::{self, ImageKind};

use super::svg::{Frame, Svg, put};
use super::{ArtError, effort, font};

/// The most pixels along either side of an image.
const MAX_SIDE: u32 = 4096;
/// The deepest nesting of elements in an SVG image. Parsing and drawing recurse that deep.
const MAX_DEPTH: usize = 64;

/// Checks that `bytes` are a PNG, JPEG or SVG image of at most 4096×4096 pixels.
///
/// No pixels are decoded, so a small file that claims to be huge costs nothing.
pub fn check_image(bytes: &[u8]) -> Result<(), ArtError> {
    load(bytes).map(drop)
}

/// How an image meets a frame of other proportions.
#[derive(Clone, Copy, Hash)]
pub(super) enum Fit {
    /// All of the image shows.
    Inside,
    /// All of the frame is covered.
    Cover,
}

/// Embeds an image, unless [`check_image`] refuses it.
pub(super) fn draw(svg: &mut Svg, bytes: &[u8], area: Rect, fit: Fit) {
    // Defined at a fixed height, so that one copy serves every size.
    let unit = Frame(Rect::new(0.0, 0.0, 100.0 * area.width() / area.height(), 100.0)).to_string();
    let stamp = svg.stamp(("image", bytes, &unit, fit), |svg, _| {
        let format = match load(bytes) {
            Ok(ImageKind::PNG(_)) => "png",
            Ok(ImageKind::JPEG(_)) => "jpeg",
            Ok(ImageKind::SVG(_)) => "svg+xml",
            _ => return,
        };
        let fit = match fit {
            Fit::Inside => "meet",
            Fit::Cover => "slice",
        };
        put!(svg, r#"<image {unit} preserveAspectRatio="xMidYMid {fit}" "#);
        put!(svg, r#"href="data:image/{format};base64,{}"/>"#, BASE64_STANDARD.encode(bytes));
    });
    svg.place(stamp, area.origin(), area.height() / 100.0);
}

/// Options under which a document can show the images that it embeds, and no others.
pub(super) fn sealed_options() -> usvg::Options<'static> {
    options(load)
}

fn options(load: fn(&[u8]) -> Result<ImageKind, ArtError>) -> usvg::Options<'static> {
    usvg::Options {
        fontdb: font::database(),
        image_href_resolver: usvg::ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, _| load(&bytes).ok()),
            resolve_string: Box::new(|_, _| None),
        },
        ..usvg::Options::default()
    }
}

fn load(bytes: &[u8]) -> Result<ImageKind, ArtError> {
    match std::str::from_utf8(bytes) {
        Ok(text) if text.contains("<svg") => load_svg(text),
        _ => load_raster(bytes),
    }
}

fn load_svg(text: &str) -> Result<ImageKind, ArtError> {
    // Entities could smuggle in nesting that the count does not see.
    if text.contains("<!ENTITY") {
        return Err(ArtError::Svg("it declares entities; save it as plain SVG".into()));
    }
    if nesting_depth(text) > MAX_DEPTH {
        return Err(ArtError::Svg(format!("its elements are nested over {MAX_DEPTH} deep")));
    }
    effort::check(text)?;
    // It may embed rasters but no further SVG, which bounds the recursion.
    let tree = usvg::Tree::from_str(text, &options(load_raster))
        .map_err(|error| ArtError::Svg(error.to_string()))?;
    // A style can ask for a filter without an element.
    if !tree.filters().is_empty() {
        return Err(ArtError::Filter);
    }
    check_size([tree.size().width(), tree.size().height()].map(|side| side.ceil() as u32))?;
    Ok(ImageKind::SVG(tree))
}

/// How deeply the elements of an XML text nest, counted without recursion.
fn nesting_depth(mut text: &str) -> usize {
    const SKIPPED: [(&str, &str); 4] =
        [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", "")];
    let (mut depth, mut deepest) = (0_usize, 0);
    while let Some((_, tag)) = text.split_once('<') {
        text = tag;
        let skipped =
            SKIPPED.iter().find_map(|(open, close)| Some((tag.strip_prefix(open)?, close)));
        if let Some((content, close)) = skipped {
            text = content.split_once(close).map_or("", |(_, rest)| rest);
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !closes_itself(tag) {
            depth += 1;
            deepest = deepest.max(depth);
        }
    }
    deepest
}

/// Whether the tag at the start of `text` ends in `/>`.
fn closes_itself(text: &str) -> bool {
    let mut quote = None;
    for (index, letter) in text.char_indices() {
        match (quote, letter) {
            (_, '<') => break,
            (None, '>') => return text[..index].ends_with('/'),
            (None, '"' | '\'') => quote = Some(letter),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    false
}

fn load_raster(bytes: &[u8]) -> Result<ImageKind, ArtError> {
    if let Some(size) = png_size(bytes) {
        check_size(size).map(|()| ImageKind::PNG(Arc::new(bytes.to_vec())))
    } else {
        let size = jpeg_size(bytes).ok_or(ArtError::NotAnImage)?;
        check_size(size).map(|()| ImageKind::JPEG(Arc::new(bytes.to_vec())))
    }
}

fn check_size([width, height]: [u32; 2]) -> Result<(), ArtError> {
    if width.min(height) == 0 {
        Err(ArtError::Empty)
    } else if width.max(height) > MAX_SIDE {
        Err(ArtError::TooLarge { width, height, limit: MAX_SIDE })
    } else {
        Ok(())
    }
}

fn png_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let header = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")?;
    let (width, rest) = header.split_first_chunk()?;
    Some([*width, *rest.first_chunk()?].map(u32::from_be_bytes))
}

/// Walks the segments of a JPEG file as far as the header of its frame.
fn jpeg_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let mut rest = bytes.strip_prefix(b"\xff\xd8")?;
    loop {
        let skipped = match *rest {
            [0xff, 0xff, ..] => 1,
            [0xff, 0xc0..=0xc2, _, _, _, h1, h0, w1, w0, ..] => {
                return Some([[w1, w0], [h1, h0]].map(|side| u16::from_be_bytes(side).into()));
            }
            [0xff, 0xc4 | 0xdb | 0xdd | 0xe0..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => return None,
        };
        rest = rest.get(skipped..)?;
    }
}
