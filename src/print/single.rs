//! One image for each card, as print shops ask.

use std::ops::RangeInclusive;
use std::path::Path;

use super::{Backs, Deck, PageSetup, cannot_draw};
use crate::art::{self, Picture};
use crate::edit::Component;
use crate::{Problem, Result, files};

const MM_PER_INCH: f32 = 25.4;
const RESOLUTIONS: RangeInclusive<u32> = 30..=1200;

impl Deck {
    /// The resolution that print shops ask for.
    pub const USUAL_DPI: u32 = 300;

    /// Writes a PNG file for each card and tile, and gives their names: `ID.png`, and `ID.back.png`
    /// if the setup has backs. They are opaque, and have square corners.
    pub fn write_images(&self, folder: &Path, setup: &PageSetup, dpi: u32) -> Result<Vec<String>> {
        self.ensure_some()?;
        setup.check()?;
        if !RESOLUTIONS.contains(&dpi) {
            let help = format!("choose from {} to {}", RESOLUTIONS.start(), RESOLUTIONS.end());
            return Err(
                Problem::new(format!("images cannot have {dpi} dots to the inch")).with_help(help)
            );
        }
        let mut names = Vec::new();
        for Component { id, picture: front, back, .. } in self.stacks.iter().map(|it| &it.component)
        {
            let size = setup.size_of(&setup.sized(front));
            let back = (setup.backs != Backs::None).then(|| (format!("{id}.back.png"), back));
            for (name, side) in [(format!("{id}.png"), front)].into_iter().chain(back) {
                let png = image(&setup.sized_like(side, front), size, setup.bleed, dpi);
                files::write(&folder.join(&name), png.map_err(|problem| problem.during(&name))?)?;
                names.push(name);
            }
        }
        Ok(names)
    }
}

fn image(picture: &Picture, size: [f32; 2], bleed: f32, dpi: u32) -> Result<Vec<u8>> {
    let pixels = |length: f32| (length / MM_PER_INCH * dpi as f32).round() as u32;
    let (trimmed, whole) = (size.map(pixels), size.map(|side| pixels(side + 2.0 * bleed)));
    let drawn = picture.uncut().stretched(trimmed).map_err(cannot_draw)?;
    let edge = picture.edge_colour();
    let behind = edge.unwrap_or(art::Colour::WHITE).0;
    let mut rgb = Vec::with_capacity(3 * whole[0] as usize * whole[1] as usize);
    for (x, y) in (0..whole[1]).flat_map(|y| (0..whole[0]).map(move |x| (x, y))) {
        let [(x, is_beside), (y, is_beyond)] =
            [(x, 0), (y, 1)].map(|(at, axis)| reflected(at, trimmed[axis], whole[axis]));
        // A border runs on in its colour, and any other picture in its reflection.
        let pixel = match edge.filter(|_| is_beside || is_beyond) {
            Some(_) => &[0; 4],
            None => &drawn.rgba[4 * (y * trimmed[0] as usize + x)..][..4],
        };
        let shining_through =
            |channel: usize| u16::from(behind[channel]) * u16::from(255 - pixel[3]) / 255;
        rgb.extend(
            [0, 1, 2].map(|channel| pixel[channel].saturating_add(shining_through(channel) as u8)),
        );
    }
    encode(&rgb, whole, dpi).map_err(|error| cannot_draw(art::ArtError::Png(error.to_string())))
}

/// The row or column of the picture that one of the image shows, and whether it is in the bleed.
fn reflected(at: u32, trimmed: u32, whole: u32) -> (usize, bool) {
    let (side, inner) = (i64::from(trimmed), i64::from(at) - i64::from((whole - trimmed) / 2));
    let folded = inner.rem_euclid(2 * side);
    (folded.min(2 * side - 1 - folded) as usize, !(0..side).contains(&inner))
}

fn encode(rgb: &[u8], [width, height]: [u32; 2], dpi: u32) -> Result<Vec<u8>, png::EncodingError> {
    let (mut bytes, per_metre) = (Vec::new(), (dpi as f32 * 1000.0 / MM_PER_INCH).round() as u32);
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    encoder.write_header()?.write_image_data(rgb)?;
    Ok(bytes)
}
