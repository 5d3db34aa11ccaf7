//! PNG, JPEG and WebP files, as cameras and drawing programs save them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::profile::PhotoProfile;
use super::{Encoded, Format};
use crate::art::ArtError;

/// No file may have more pixels than a square of this side.
const MAX_SIDE: u32 = 10_500;
/// A file with a longer side is scaled down.
const LONGEST_UNCHANGED: u32 = 4096;
/// The longest side after that. It is at least half of this, which is 300 dpi on a tarot card.
const LONGEST_CONVERTED: u32 = 2840;
const JPEG_QUALITY: u8 = 90;

/// What the header of a file says.
pub(super) struct Photo {
    pub format: Format,
    /// Its width and height once it is upright.
    pub size: [u32; 2],
    pub has_alpha: bool,
    orientation: Orientation,
    /// Nothing if its colours are those of sRGB.
    profile: Option<PhotoProfile>,
    /// Whether it is a JPEG file in RGB or CMYK, which some viewers cannot show.
    is_unusual: bool,
}

impl Photo {
    pub fn inspect(bytes: &[u8]) -> Result<Self, ArtError> {
        let format = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => Format::Png,
            Ok(ImageFormat::Jpeg) => Format::Jpeg,
            Ok(ImageFormat::WebP) => Format::WebP,
            _ => return Err(ArtError::NotAnImage),
        };
        let (orientation, profile, has_alpha, is_unusual) =
            (Orientation::NoTransforms, None, false, false);
        let mut photo = Self { format, size: [1, 1], has_alpha, orientation, profile, is_unusual };
        // A file that is damaged this early is accepted too, and gets the same warning as any other.
        let Some(mut decoder) = decoder(bytes) else { return Ok(photo) };
        let (width, height) = decoder.dimensions();
        if width.min(height) == 0 {
            return Err(ArtError::Empty);
        } else if u64::from(width) * u64::from(height) > u64::from(MAX_SIDE).pow(2) {
            return Err(ArtError::TooLarge { width, height, limit: MAX_SIDE });
        }
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        photo.orientation = decoder.orientation().unwrap_or(orientation);
        photo.size = match photo.orientation {
            Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [height, width],
            _ => [width, height],
        };
        photo.has_alpha = decoder.color_type().has_alpha();
        photo.profile =
            decoder.icc_profile().ok().flatten().and_then(|icc| PhotoProfile::new(&icc));
        photo.is_unusual = jpeg_decoder(bytes)
            .and_then(|it| it.input_colorspace())
            .is_some_and(|space| !matches!(space, ColorSpace::YCbCr | ColorSpace::Luma));
        Ok(photo)
    }

    /// Whether every viewer shows the file rightly as it is.
    pub fn is_ready(&self) -> bool {
        let is_plain = self.orientation == Orientation::NoTransforms && self.profile.is_none();
        is_plain && !self.is_unusual && !self.is_large()
    }

    fn is_large(&self) -> bool {
        self.size.iter().any(|&side| side > LONGEST_UNCHANGED)
    }

    /// Whether no part of it is clear, or nothing if the file is damaged.
    pub fn is_opaque(&self, bytes: &[u8]) -> Option<bool> {
        let pixels = DynamicImage::from_decoder(decoder(bytes)?).ok()?;
        Some(!self.has_alpha || is_opaque(&pixels.into_rgba8()))
    }

    /// The picture as every viewer shows it. A drawing program's PNG file stays sharp.
    pub fn convert(&self, bytes: &[u8]) -> Option<Encoded> {
        match self.format == Format::Png && !self.is_large() {
            true => encode(&self.pixels(bytes, 1)?, Format::Png),
            false => self.compress(bytes),
        }
    }

    /// The same, no larger than print needs.
    pub fn compress(&self, bytes: &[u8]) -> Option<Encoded> {
        self.reduce(bytes, self.size[0].max(self.size[1]).div_ceil(LONGEST_CONVERTED))
    }

    /// The same, smaller by a factor. It is a JPEG file unless some of it is clear.
    pub fn reduce(&self, bytes: &[u8], factor: u32) -> Option<Encoded> {
        let pixels = self.pixels(bytes, factor)?;
        let is_opaque = !self.has_alpha || is_opaque(&pixels);
        encode(&pixels, if is_opaque { Format::Jpeg } else { Format::Png })
    }

    /// The picture upright, in sRGB, and smaller by a factor.
    fn pixels(&self, bytes: &[u8], factor: u32) -> Option<RgbaImage> {
        let inks = self.profile.as_ref().filter(|it| it.is_for_inks()).and_then(|_| inks(bytes));
        let profile = self.profile.as_ref().filter(|it| it.is_for_inks() == inks.is_some());
        let mut pixels = match inks {
            Some(inks) => inks,
            None => DynamicImage::from_decoder(decoder(bytes)?).ok()?.into_rgba8(),
        };
        if factor > 1 {
            pixels = self.shrunk(pixels, factor);
        }
        profile.into_iter().for_each(|profile| profile.convert(&mut pixels));
        let mut pixels = DynamicImage::from(pixels);
        pixels.apply_orientation(self.orientation);
        Some(pixels.into_rgba8())
    }

    /// Colours are weighted by their opacity, or those of clear pixels would leave a fringe.
    fn shrunk(&self, mut pixels: RgbaImage, factor: u32) -> RgbaImage {
        let weigh = |pixels: &mut RgbaImage, by: fn(u16, u16) -> u16| {
            for pixel in pixels.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
                let alpha = pixel[3].into();
                pixel.0[..3].iter_mut().for_each(|it| *it = by((*it).into(), alpha).min(255) as u8);
            }
        };
        if self.has_alpha {
            weigh(&mut pixels, |level, alpha| level * alpha / 255);
        }
        let [width, height] = [pixels.width(), pixels.height()].map(|side| side.div_ceil(factor));
        let mut small = imageops::thumbnail(&pixels, width, height);
        if self.has_alpha {
            weigh(&mut small, |level, alpha| level * 255 / alpha.max(1));
        }
        small
    }
}

fn decoder(bytes: &[u8]) -> Option<impl ImageDecoder> {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?.into_decoder().ok()
}

/// `image` hides how a JPEG file codes its colours, so its own decoder is asked.
fn jpeg_decoder(bytes: &[u8]) -> Option<JpegDecoder<Cursor<&[u8]>>> {
    let options = DecoderOptions::default().set_strict_mode(false);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().ok().map(|()| decoder)
}

/// The cyan, magenta, yellow and black of a JPEG file for print, which stores each one inverted.
fn inks(bytes: &[u8]) -> Option<RgbaImage> {
    let mut decoder = jpeg_decoder(bytes)?;
    let (width, height) = decoder.dimensions()?;
    let mut levels = decoder.decode().ok()?;
    levels.iter_mut().for_each(|level| *level = !*level);
    RgbaImage::from_raw(width as u32, height as u32, levels)
}

fn is_opaque(pixels: &RgbaImage) -> bool {
    pixels.chunks(4).all(|pixel| pixel[3] == u8::MAX)
}

fn encode(pixels: &RgbaImage, format: Format) -> Option<Encoded> {
    let mut bytes = Vec::new();
    let written = match format {
        Format::Jpeg => {
            JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(pixels)
        }
        _ => pixels.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png),
    };
    written.ok().map(|()| Encoded { format, bytes: bytes.into() })
}
