//! The choices of paper and sizes. All lengths are in millimetres.

use std::ops::RangeInclusive;

use crate::art::{Build, CardSize, Face, Picture, Shape};
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

const WIDTHS: RangeInclusive<f32> = 10.0..=200.0;
const BLEEDS: RangeInclusive<f32> = 0.0..=10.0;
const OFFSETS: RangeInclusive<f32> = -10.0..=10.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8½ × 11 inches.
    Letter,
    /// 297 × 420 mm.
    A3,
    /// 8½ × 14 inches.
    Legal,
}

impl Paper {
    /// Its width and height in millimetres.
    pub fn size(self) -> [f32; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
            Self::A3 => [297.0, 420.0],
            Self::Legal => [215.9, 355.6],
        }
    }
}

/// Where the backs of the cards go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Backs {
    /// They are not printed.
    #[default]
    None,
    /// Each page is followed by its backs, for duplex printing on the long edge.
    Duplex,
    /// Half of each page has the backs, and is folded behind the other half.
    Folded,
}

/// How a deck is printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSetup {
    /// The paper.
    pub paper: Paper,
    /// The shorter side of a card that has no size of its own, in millimetres.
    pub card_width: f32,
    /// The size of every card, whatever the ruleset says.
    pub card_size: Option<CardSize>,
    /// The width of a tile, in millimetres. A cell of a grid is half as wide.
    pub tile_width: f32,
    /// How far each picture runs on past the cut, in millimetres.
    pub bleed: f32,
    /// Where the backs go.
    pub backs: Backs,
    /// How far each page of duplex backs is moved to the right and down, in millimetres.
    pub back_offset: [f32; 2],
}

impl PageSetup {
    /// A4, with the sizes in the settings `print.card_width` and `print.tile_width`, or else
    /// 63 mm and 45 mm.
    pub fn of(ruleset: &Ruleset) -> Self {
        let setting = |key| Some(ruleset.setting(key)?.value.as_f64()? as f32);
        Self {
            paper: Paper::A4,
            card_width: setting("print.card_width").unwrap_or(63.0),
            card_size: None,
            tile_width: setting("print.tile_width").unwrap_or(45.0),
            bleed: 0.0,
            backs: Backs::None,
            back_offset: [0.0; 2],
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let lengths = [
            ("a card's width", self.card_width, WIDTHS),
            ("a tile's width", self.tile_width, WIDTHS),
            ("the bleed", self.bleed, BLEEDS),
            ("the offset of the backs", self.back_offset[0], OFFSETS),
            ("the offset of the backs", self.back_offset[1], OFFSETS),
        ];
        match lengths.into_iter().find(|(_, length, range)| !range.contains(length)) {
            Some((what, length, range)) => Err(Problem::new(format!(
                "{what} cannot be {length} mm"
            ))
            .with_help(format!("choose from {} to {} mm", range.start(), range.end()))),
            None => Ok(()),
        }
    }

    /// A front as it is printed.
    pub(super) fn sized(&self, front: &Picture) -> Picture {
        self.sized_like(front, front)
    }

    /// Either side of a card as it is printed.
    pub(super) fn sized_like(&self, side: &Picture, front: &Picture) -> Picture {
        let (Some(size), Face::Card(card)) = (self.card_size, &**front.face()) else {
            return side.clone();
        };
        let [width, height] = front.size();
        let size = size.shaped(if width > height { Shape::Landscape } else { card.shape });
        side.resized(Some(size), card.shape)
    }

    /// The width and height of a front that has been [`sized`](Self::sized).
    pub(super) fn size_of(&self, front: &Picture) -> [f32; 2] {
        let shorter =
            if matches!(**front.face(), Face::Tile(_)) { self.tile_width } else { self.card_width };
        let [width, height] = front.size();
        if let Some(Build::Cells(_)) = front.build() {
            return [width, height].map(|side| side * self.tile_width / 2.0 / 100.0);
        }
        let scaled = [width, height].map(|side| side * shorter / width.min(height));
        front.card_size().map_or(scaled, CardSize::millimetres)
    }
}
