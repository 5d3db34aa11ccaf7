//! The size of a printed card.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Shape;

const SIDES: RangeInclusive<f32> = 10.0..=300.0;
const NAMED: [(&str, [f32; 2]); 10] = [
    ("poker", [63.5, 88.9]),
    ("bridge", [57.15, 88.9]),
    ("tarot", [70.0, 120.0]),
    ("mini", [44.45, 63.5]),
    ("square", [70.0, 70.0]),
    ("euro", [59.0, 92.0]),
    ("mini-euro", [44.0, 68.0]),
    ("mini-american", [41.0, 63.0]),
    ("japanese", [59.0, 86.0]),
    ("jumbo", [88.9, 127.0]),
];

/// A card's width and height, written as a name such as `poker`, or in millimetres as `63.5x88.9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CardSize {
    micrometres: [u32; 2],
}

/// Text that does not spell a [`CardSize`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{:?} is not a size: write millimetres from {} to {}, such as \"63.5x88.9\", or one of {}",
    self.0, SIDES.start(), SIDES.end(), CardSize::names().collect::<Vec<_>>().join(", ")
)]
pub struct ParseSizeError(String);

impl CardSize {
    /// A size in millimetres, unless a side is under 10 or over 300.
    pub fn new(sides: [f32; 2]) -> Option<Self> {
        let micrometres = sides.map(|side| (side * 1000.0).round() as u32);
        sides.iter().all(|side| SIDES.contains(side)).then_some(Self { micrometres })
    }

    /// The sizes that have names.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.into_iter().map(|(name, _)| name)
    }

    /// The width and height in millimetres.
    pub fn millimetres(self) -> [f32; 2] {
        self.micrometres.map(|side| side as f32 / 1000.0)
    }

    /// The room that it takes on the table, where a poker card is as wide as one with no size.
    pub(crate) fn on_table(self) -> [f32; 2] {
        self.millimetres().map(|side| side * 100.0 / 63.5)
    }

    /// This size on its side for a wide card, and cut down for a square or round one.
    pub(crate) fn shaped(self, shape: Shape) -> Self {
        let [width, height] = self.micrometres;
        let micrometres = match shape {
            Shape::Portrait => [width, height],
            Shape::Landscape => [width.max(height), width.min(height)],
            Shape::Square | Shape::Round => [width.min(height); 2],
        };
        Self { micrometres }
    }
}

impl FromStr for CardSize {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = text.trim().to_lowercase();
        let named = NAMED.iter().find(|(name, _)| *name == plain.replace([' ', '_'], "-"));
        let length =
            |side: &str| side.trim().trim_end_matches("mm").trim().replace(',', ".").parse().ok();
        let measured =
            || plain.split_once(['x', '×']).and_then(|(a, b)| Some([length(a)?, length(b)?]));
        let sides = named.map(|(_, sides)| *sides).or_else(measured);
        sides.and_then(Self::new).ok_or_else(|| ParseSizeError(text.to_owned()))
    }
}
