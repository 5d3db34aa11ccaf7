//! The colour profile of a photo, which says what its numbers mean.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

pub(super) struct PhotoProfile {
    to_srgb: Arc<Transform8BitExecutor>,
    space: DataColorSpace,
}

impl PhotoProfile {
    /// Nothing for a profile that cannot be read, or that changes no colour.
    pub fn new(icc: &[u8]) -> Option<Self> {
        let source = ColorProfile::new_from_slice(icc).ok()?;
        let (from, to) = match source.color_space {
            DataColorSpace::Rgb => (Layout::Rgba, Layout::Rgba),
            DataColorSpace::Cmyk => (Layout::Rgba, Layout::Rgb),
            DataColorSpace::Gray => (Layout::GrayAlpha, Layout::Rgba),
            _ => return None,
        };
        let options = TransformOptions::default();
        let to_srgb = source.create_transform_8bit(from, &ColorProfile::new_srgb(), to, options);
        let profile = Self { to_srgb: to_srgb.ok()?, space: source.color_space };
        let samples = match profile.space {
            DataColorSpace::Gray => [[40, 40, 40, 255], [128, 128, 128, 255], [200, 200, 200, 255]],
            _ => [[200, 60, 40, 255], [60, 200, 128, 255], [40, 60, 200, 255]],
        };
        let mut converted = samples.concat();
        profile.convert(&mut converted);
        let differs = |(a, b): (&u8, u8)| a.abs_diff(b) > 2;
        samples.as_flattened().iter().zip(converted).any(differs).then_some(profile)
    }

    /// Whether it is for cyan, magenta, yellow and black.
    pub fn is_for_inks(&self) -> bool {
        self.space == DataColorSpace::Cmyk
    }

    /// Turns pixels of four bytes into the red, green, blue and alpha of sRGB.
    pub fn convert(&self, pixels: &mut [u8]) {
        let source = match self.space {
            DataColorSpace::Gray => pixels.chunks(4).flat_map(|it| [it[0], it[3]]).collect(),
            _ => pixels.to_vec(),
        };
        // A transform fails only on buffers of the wrong length, and these have the right one.
        if self.is_for_inks() {
            let mut colours = vec![0; pixels.len() / 4 * 3];
            self.to_srgb.transform(&source, &mut colours).ok();
            for (pixel, it) in pixels.chunks_mut(4).zip(colours.chunks(3)) {
                pixel.copy_from_slice(&[it[0], it[1], it[2], u8::MAX]);
            }
        } else {
            self.to_srgb.transform(&source, pixels).ok();
        }
    }
}
