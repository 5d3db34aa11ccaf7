//! Colours, and the shades that are derived from the one that a designer picks.

use std::fmt;
use std::str::FromStr;

/// An opaque sRGB colour, written `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

/// Text that does not spell a [`Colour`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write # and three or six hex digits, such as \"#4a8f3c\"")]
pub struct ParseColourError(String);

impl Colour {
    /// Pure white.
    pub const WHITE: Self = Self([0xff; 3]);
    /// The warm near-black of text and outlines.
    pub const INK: Self = Self([0x24, 0x1f, 0x1c]);
    /// The cream on which text is set.
    pub const PAPER: Self = Self([0xfd, 0xf8, 0xea]);

    /// The colour `amount` (0 to 1) of the way from this one to `other`.
    #[must_use]
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * amount).round() as u8
        }))
    }

    /// This colour moved `amount` (0 to 1) of the way to white.
    #[must_use]
    pub fn lighten(self, amount: f32) -> Self {
        self.mix(Self::WHITE, amount)
    }

    /// This colour moved `amount` (0 to 1) of the way to black.
    #[must_use]
    pub fn darken(self, amount: f32) -> Self {
        self.mix(Self([0; 3]), amount)
    }

    /// [`Self::INK`] or [`Self::WHITE`], whichever reads better on this colour.
    #[must_use]
    pub fn ink(self) -> Self {
        /// Both inks have the same contrast ratio at 0.21, but the eye prefers white a little longer.
        const BALANCE: f32 = 0.27;
        let [red, green, blue] = self.0.map(|value| (f32::from(value) / 255.0).powf(2.2));
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        if luminance > BALANCE { Self::INK } else { Self::WHITE }
    }
}

impl FromStr for Colour {
    type Err = ParseColourError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .and_then(|hex| hex.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(&[r1, r0, g1, g0, b1, b0]) => Ok(Self([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => Err(ParseColourError(text.to_owned())),
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl serde::Serialize for Colour {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
