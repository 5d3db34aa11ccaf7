//! A designer's image files: recognising them, embedding them, and keeping them from the disk.
//!
//! A `photo` is turned upright, scaled down and put into the colours of sRGB, and a `drawing` is put
//! into the SVG that every viewer knows. That is slow, so each file is prepared once for each run of the program.

pub(super) mod drawing;
mod effort;
pub(super) mod flowed;
mod photo;
mod profile;
pub(super) mod xml;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use kurbo::Rect;
use resvg::usvg::fontdb::Database;
use resvg::usvg::{self, ImageKind};

use super::svg::{RectAttributes, Svg, put};
use super::{ArtError, text};
use drawing::Drawing;
use photo::Photo;

/// Checks that `bytes` are a PNG, JPEG, WebP or SVG image that can be drawn.
///
/// No pixels are decoded, so a small file that claims to be huge costs nothing.
pub fn check_image(bytes: &[u8]) -> Result<(), ArtError> {
    Image::of(bytes).map(drop)
}

/// A photo in fewer bytes, with no fewer pixels than a printed card needs.
pub(crate) fn scaled_down(bytes: &[u8]) -> Option<Arc<[u8]>> {
    let image = Image::of(bytes).ok()?;
    let ImageSource::Photo(photo) = &image.source else { return None };
    Some(image.compressed.get_or_init(|| photo.compress(bytes)).as_ref()?.bytes.clone())
}

/// The usual ending of the name of an image file with these contents.
pub(crate) fn image_ending(bytes: &[u8]) -> Result<&'static str, ArtError> {
    Ok(match Image::of(bytes)?.format() {
        Format::Png => "png",
        Format::Jpeg => "jpg",
        Format::WebP => "webp",
        Format::Svg => "svg",
    })
}

/// What is wrong with an image that was accepted, each as the rest of a sentence about it.
pub(crate) fn image_flaws(bytes: &[u8]) -> Vec<String> {
    let Ok(image) = Image::of(bytes) else { return Vec::new() };
    match &image.source {
        ImageSource::Photo(_) if image.encoded(bytes).is_some() => Vec::new(),
        ImageSource::Photo(_) => vec!["is damaged, and is not drawn".to_owned()],
        ImageSource::Drawing(drawing) => {
            drawing.left_out.iter().map(|it| format!("is drawn without {it}")).collect()
        }
    }
}

/// How many times as wide as it is high an image is.
pub(super) fn proportions(bytes: &[u8]) -> Option<f64> {
    Some(Image::of(bytes).ok()?.proportions())
}

/// How an image meets a frame of other proportions.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    /// All of the image shows.
    Inside,
    /// All of the frame is covered, by the middle of the image.
    Cover,
    /// The frame is covered, if that costs at most this share of the image. It is cut off the
    /// sides or the foot, and never off the top. An image with a clear ground is never cut.
    Trim(f64),
}

/// Embeds an image, unless [`check_image`] refuses it.
pub(super) fn draw(svg: &mut Svg, bytes: &[u8], area: Rect, fit: Fit) {
    if svg.is_trial || area.width() <= 0.0 || area.height() <= 0.0 {
        return;
    }
    let Ok(image) = Image::of(bytes) else { return };
    let misfit = image.proportions() * area.height() / area.width();
    // What matters in a picture is seldom at its sides, so a loss there counts for less.
    let lost = if misfit < 1.0 { 1.0 - misfit } else { (1.0 - 1.0 / misfit) / 1.5 };
    let fit = match fit {
        Fit::Cover => "xMidYMid slice",
        Fit::Trim(most) if lost <= most && image.is_opaque(bytes) => "xMidYMin slice",
        Fit::Trim(_) | Fit::Inside => "xMidYMid meet",
    };
    // Defined at a fixed height, so that one copy serves every size.
    let unit = RectAttributes(Rect::new(0.0, 0.0, 100.0 * area.width() / area.height(), 100.0))
        .to_string();
    let side = svg.density.map(|density| (area.size().max_side() * density) as u32);
    let stamp = svg.stamp(("image", bytes, &unit, fit, side), |svg, _| {
        let Some(whole) = image.encoded(bytes) else { return };
        let Encoded { format, bytes } =
            side.and_then(|side| reduced(&whole.bytes, side)).unwrap_or(whole);
        let format = match format {
            Format::Png => "png",
            Format::Jpeg => "jpeg",
            Format::WebP => "webp",
            Format::Svg => "svg+xml",
        };
        put!(svg, r#"<image {unit} preserveAspectRatio="{fit}" "#);
        put!(svg, r#"href="data:image/{format};base64,{}"/>"#, BASE64_STANDARD.encode(bytes));
    });
    svg.place(stamp, area.origin(), area.height() / 100.0);
}

/// A photo with little more than `side` pixels on its shorter side, if it has many more.
///
/// The renderer samples a few pixels for each that it draws, which makes a large photo jagged.
fn reduced(bytes: &[u8], side: u32) -> Option<Encoded> {
    let image = Image::of(bytes).ok()?;
    let ImageSource::Photo(photo) = &image.source else { return None };
    let halvings = (photo.size[0].min(photo.size[1]) / side.max(1)).checked_ilog2()? as usize;
    let halvings = halvings.min(image.halved.len());
    image.halved[halvings.checked_sub(1)?]
        .get_or_init(|| photo.reduce(bytes, 1 << halvings))
        .clone()
}

/// Options under which a document can show the images that it embeds, and no others.
pub(super) fn sealed_options() -> usvg::Options<'static> {
    options(text::built_in_fonts(), |bytes| Image::of(bytes).ok()?.encoded(bytes)?.into_kind())
}

/// The same for a drawing. It may embed photos but no further drawing, which bounds the recursion.
fn drawing_options(fonts: Arc<Database>) -> usvg::Options<'static> {
    options(fonts, |bytes| {
        Photo::inspect(bytes).ok()?;
        Image::of(bytes).ok()?.encoded(bytes)?.into_kind()
    })
}

fn options(fonts: Arc<Database>, load: fn(&[u8]) -> Option<ImageKind>) -> usvg::Options<'static> {
    usvg::Options {
        fontdb: fonts,
        image_href_resolver: usvg::ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, _| load(&bytes)),
            resolve_string: Box::new(|_, _| None),
        },
        ..usvg::Options::default()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Jpeg,
    WebP,
    Svg,
}

/// A file that every viewer shows alike.
#[derive(Clone)]
struct Encoded {
    format: Format,
    bytes: Arc<[u8]>,
}

impl Encoded {
    fn into_kind(self) -> Option<ImageKind> {
        let bytes = Arc::new(self.bytes.to_vec());
        Some(match self.format {
            Format::Png => ImageKind::PNG(bytes),
            Format::Jpeg => ImageKind::JPEG(bytes),
            Format::WebP => ImageKind::WEBP(bytes),
            Format::Svg => ImageKind::SVG(drawing::parse(str::from_utf8(&bytes).ok()?).ok()?),
        })
    }
}

enum ImageSource {
    Photo(Photo),
    Drawing(Drawing),
}

/// What is known of one file.
struct Image {
    source: ImageSource,
    converted: OnceLock<Option<Encoded>>,
    compressed: OnceLock<Option<Encoded>>,
    /// At a half of its size, a quarter, and so on.
    halved: [OnceLock<Option<Encoded>>; 6],
    /// Nothing if it is damaged.
    is_opaque: OnceLock<Option<bool>>,
}

impl Image {
    fn of(bytes: &[u8]) -> Result<Arc<Self>, ArtError> {
        /// The files that are remembered had at most this size between them.
        const MOST_BYTES: usize = 256 << 20;
        type Known = (HashMap<u64, Arc<Image>>, usize);
        static KNOWN: LazyLock<Mutex<Known>> = LazyLock::new(Mutex::default);
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        if let Some(image) = known().0.get(&hasher.finish()) {
            return Ok(image.clone());
        }
        let source = match Photo::inspect(bytes) {
            Err(ArtError::NotAnImage) => ImageSource::Drawing(Drawing::new(bytes)?),
            photo => ImageSource::Photo(photo?),
        };
        let image = Arc::new(Self {
            source,
            converted: OnceLock::new(),
            halved: Default::default(),
            compressed: OnceLock::new(),
            is_opaque: OnceLock::new(),
        });
        let mut known = known();
        if known.1 > MOST_BYTES {
            *known = Known::default();
        }
        known.1 += bytes.len();
        known.0.insert(hasher.finish(), image.clone());
        Ok(image)
    }

    fn format(&self) -> Format {
        match &self.source {
            ImageSource::Photo(photo) => photo.format,
            ImageSource::Drawing(_) => Format::Svg,
        }
    }

    fn proportions(&self) -> f64 {
        match &self.source {
            ImageSource::Photo(photo) => f64::from(photo.size[0]) / f64::from(photo.size[1]),
            ImageSource::Drawing(drawing) => drawing.proportions,
        }
    }

    fn is_opaque(&self, bytes: &[u8]) -> bool {
        match &self.source {
            ImageSource::Photo(photo) if !photo.has_alpha => true,
            _ => self.opacity(bytes) == Some(true),
        }
    }

    fn opacity(&self, bytes: &[u8]) -> Option<bool> {
        *self.is_opaque.get_or_init(|| match &self.source {
            ImageSource::Photo(photo) => photo.is_opaque(bytes),
            ImageSource::Drawing(drawing) => drawing.is_opaque(),
        })
    }

    fn encoded(&self, bytes: &[u8]) -> Option<Encoded> {
        match &self.source {
            ImageSource::Photo(photo) if photo.is_ready() => {
                self.opacity(bytes).map(|_| Encoded { format: photo.format, bytes: bytes.into() })
            }
            ImageSource::Photo(photo) => {
                self.converted.get_or_init(|| photo.convert(bytes)).clone()
            }
            ImageSource::Drawing(drawing) => {
                self.converted.get_or_init(|| drawing.convert()).clone()
            }
        }
    }
}
