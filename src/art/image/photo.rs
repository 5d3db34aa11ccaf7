//! PNG, JPEG and WebP files, as cameras and drawing programs save them.

use std::io::Cursor;

use imagesize::ImageType;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Encoded, Format};
use crate::art::ArtError;

/// No file may have more pixels than a square of this side.
const MAX_SIDE: usize = 10_500;
/// A file with a longer side is scaled down.
const LONGEST_UNCHANGED: usize = 4096;
/// The longest side after that. It is at least half of this, which is 300 dpi on a tarot card.
const LONGEST_CONVERTED: usize = 2840;
const JPEG_QUALITY: u8 = 90;

/// What the header of a file says.
pub(super) struct Photo {
    pub format: Format,
    size: [usize; 2],
    /// As EXIF numbers it, where 1 is upright.
    orientation: u32,
}

/// Rows from the top, with 3 bytes a pixel, or 4 with straight alpha.
pub(super) struct Bitmap {
    size: [usize; 2],
    channels: usize,
    bytes: Vec<u8>,
}

impl Photo {
    pub fn inspect(bytes: &[u8]) -> Result<Self, ArtError> {
        let format = match imagesize::image_type(bytes) {
            Ok(ImageType::Png) => Format::Png,
            Ok(ImageType::Jpeg) => Format::Jpeg,
            Ok(ImageType::Webp) => Format::WebP,
            _ => return Err(ArtError::NotAnImage),
        };
        let imagesize::ImageSize { width, height } =
            imagesize::blob_size(bytes).map_err(|_| ArtError::NotAnImage)?;
        if width.min(height) == 0 {
            return Err(ArtError::Empty);
        } else if width.saturating_mul(height) > MAX_SIDE * MAX_SIDE {
            let [width, height, limit] = [width, height, MAX_SIDE].map(|side| side as u32);
            return Err(ArtError::TooLarge { width, height, limit });
        }
        Ok(Self { format, size: [width, height], orientation: orientation(bytes).unwrap_or(1) })
    }

    /// Whether the file can be shown as it is.
    pub fn is_ready(&self) -> bool {
        self.orientation == 1 && self.size.iter().all(|&side| side <= LONGEST_UNCHANGED)
    }

    /// The picture upright, and no larger than print needs.
    pub fn convert(&self, bytes: &[u8]) -> Option<Encoded> {
        self.reduce(bytes, self.size[0].max(self.size[1]).div_ceil(LONGEST_CONVERTED))
    }

    pub fn shorter_side(&self) -> usize {
        self.size[0].min(self.size[1])
    }

    /// The picture upright, and smaller by a factor.
    pub fn reduce(&self, bytes: &[u8], factor: usize) -> Option<Encoded> {
        self.decode(bytes)?.reduced(factor).upright(self.orientation).encode()
    }

    pub fn decode(&self, bytes: &[u8]) -> Option<Bitmap> {
        let pixels = self.size[0] * self.size[1];
        let room =
            |length: Option<usize>| length.filter(|&it| it <= 4 * pixels).map(|it| vec![0; it]);
        let bytes = match self.format {
            Format::Jpeg => {
                let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGB);
                let options = options.set_max_width(self.size[0]).set_max_height(self.size[1]);
                zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), options)
                    .decode()
                    .ok()?
            }
            Format::WebP => {
                let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).ok()?;
                let mut buffer = room(decoder.output_buffer_size())?;
                decoder.read_image(&mut buffer).ok().map(|()| buffer)?
            }
            _ => {
                let mut decoder = png::Decoder::new(Cursor::new(bytes));
                decoder.set_transformations(png::Transformations::normalize_to_color8());
                let mut reader = decoder.read_info().ok()?;
                let mut buffer = room(reader.output_buffer_size())?;
                reader.next_frame(&mut buffer).ok().map(|_| buffer)?
            }
        };
        let (channels, bytes) = match (bytes.len() / pixels, bytes.len() % pixels) {
            (1, 0) => (3, bytes.iter().flat_map(|&grey| [grey; 3]).collect()),
            (2, 0) => (4, bytes.chunks(2).flat_map(|it| [it[0], it[0], it[0], it[1]]).collect()),
            (channels @ (3 | 4), 0) => (channels, bytes),
            _ => return None,
        };
        Some(Bitmap { size: self.size, channels, bytes })
    }
}

fn orientation(bytes: &[u8]) -> Option<u32> {
    // Cameras write much that is malformed beside the one tag that matters here.
    let read =
        exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(bytes));
    let tags = read.or_else(|error| error.distill_partial_result(drop)).ok()?;
    let value = tags.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0);
    value.filter(|value| (1..=8).contains(value))
}

impl Bitmap {
    fn pixel(&self, x: usize, y: usize) -> &[u8] {
        &self.bytes[(y * self.size[0] + x) * self.channels..][..self.channels]
    }

    /// Each square of `factor` pixels a side as its mean, in which clear pixels have no say.
    fn reduced(self, factor: usize) -> Self {
        if factor == 1 {
            return self;
        }
        let (size, channels) = (self.size.map(|side| side.div_ceil(factor)), self.channels);
        let mut bytes = Vec::with_capacity(size[0] * size[1] * channels);
        for band in self.bytes.chunks(self.size[0] * channels * factor) {
            // For each new pixel: the weighted sums of red, green and blue, the weight, the count.
            let mut sums = vec![[0_u64; 5]; size[0]];
            for row in band.chunks(self.size[0] * channels) {
                for (sum, pixels) in sums.iter_mut().zip(row.chunks(factor * channels)) {
                    for pixel in pixels.chunks_exact(channels) {
                        let weight = u64::from(pixel.get(3).copied().unwrap_or(u8::MAX));
                        sum[0] += u64::from(pixel[0]) * weight;
                        sum[1] += u64::from(pixel[1]) * weight;
                        sum[2] += u64::from(pixel[2]) * weight;
                        sum[3] += weight;
                        sum[4] += 1;
                    }
                }
            }
            for [red, green, blue, weight, count] in sums {
                let [red, green, blue] = [red, green, blue].map(|sum| (sum / weight.max(1)) as u8);
                bytes.extend_from_slice(&[red, green, blue, (weight / count) as u8][..channels]);
            }
        }
        Self { size, channels, bytes }
    }

    fn upright(self, orientation: u32) -> Self {
        let [width, height] = self.size;
        let is_sideways = orientation >= 5;
        let (flips_x, flips_y) =
            (matches!(orientation, 2 | 3 | 7 | 8), matches!(orientation, 3 | 4 | 6 | 7));
        let size = if is_sideways { [height, width] } else { self.size };
        let mut bytes = Vec::with_capacity(self.bytes.len());
        for (across, down) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let (x, y) = if is_sideways { (down, across) } else { (across, down) };
            let (x, y) =
                (if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y });
            bytes.extend_from_slice(self.pixel(x, y));
        }
        Self { size, channels: self.channels, bytes }
    }

    /// As JPEG, unless some of it is transparent.
    fn encode(&self) -> Option<Encoded> {
        let ([width, height], mut bytes) = (self.size.map(|side| side as u16), Vec::new());
        if self.channels == 4 && self.bytes.chunks(4).any(|pixel| pixel[3] < u8::MAX) {
            let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
            encoder.set_color(png::ColorType::Rgba);
            encoder.write_header().ok()?.write_image_data(&self.bytes).ok()?;
            return Some(Encoded { format: Format::Png, bytes: bytes.into() });
        }
        use jpeg_encoder::{ColorType, Encoder};
        let colours = if self.channels == 4 { ColorType::Rgba } else { ColorType::Rgb };
        Encoder::new(&mut bytes, JPEG_QUALITY).encode(&self.bytes, width, height, colours).ok()?;
        Some(Encoded { format: Format::Jpeg, bytes: bytes.into() })
    }
}
