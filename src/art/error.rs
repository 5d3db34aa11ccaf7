//! What can go wrong with a picture.

/// Why an image was refused, or a drawing could not be rasterised.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArtError {
    /// The bytes are in no format that can be drawn.
    #[error("this is not a PNG, JPEG, WebP or SVG image")]
    NotAnImage,
    /// An image, or the picture that was asked for, has too many pixels.
    #[error("a picture of {width}×{height} pixels is too large: the limit is {limit}×{limit}")]
    TooLarge {
        /// The width in pixels.
        width: u32,
        /// The height in pixels.
        height: u32,
        /// The side of the largest square that is allowed.
        limit: u32,
    },
    /// The picture that was asked for has no pixels.
    #[error("a picture must be at least one pixel wide and high")]
    Empty,
    /// An SVG document is malformed.
    #[error("the SVG cannot be read: {0}")]
    Svg(String),
    /// An SVG image has filters that would take minutes to draw, and cannot be left out.
    #[error("the SVG uses a filter, such as a blur or a shadow; remove it, or save as PNG")]
    Filter,
    /// An SVG image has too many elements, or repeats them too often.
    #[error("the SVG draws over {limit} shapes, or repeats itself; simplify it, or save as PNG")]
    TooIntricate {
        /// The most elements that are allowed.
        limit: usize,
    },
    /// The PNG encoder failed.
    #[error("the PNG cannot be written: {0}")]
    Png(String),
}
