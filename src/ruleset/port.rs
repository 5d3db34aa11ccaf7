use std::fmt;

use crate::geometry::Tiling;

/// One of the twelve points at which a tile touches its neighbours, clockwise from the first side:
/// three to a side of a square, and two to a side of a hexagon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Port {
    index: u8,
    tiling: Tiling,
}

impl Port {
    pub const COUNT: usize = 12;

    #[inline]
    pub fn in_side(tiling: Tiling) -> u8 {
        match tiling {
            Tiling::Squares => 3,
            Tiling::Hexagons => 2,
        }
    }

    pub fn all(tiling: Tiling) -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(move |index| Self { index, tiling })
    }

    #[inline]
    pub fn on_side(tiling: Tiling, side: usize) -> impl Iterator<Item = Self> {
        let first = side as u8 * Self::in_side(tiling);
        (first..first + Self::in_side(tiling)).map(move |index| Self { index, tiling })
    }

    /// A bit for each port of a side.
    pub fn bits_of_side(tiling: Tiling, side: usize) -> u16 {
        Self::on_side(tiling, side).fold(0, |bits, port| bits | 1 << port.index)
    }

    /// The ports that a name such as `E2` stands for. A side's letters stand for all of its own.
    pub fn parse(tiling: Tiling, name: &str) -> Option<Vec<Self>> {
        let (letters, number) =
            name.split_at(name.find(|it: char| !it.is_alphabetic()).unwrap_or(name.len()));
        let side = tiling.sides().iter().position(|it| it.letters.eq_ignore_ascii_case(letters))?;
        let mut ports = Self::on_side(tiling, side);
        match number {
            "" => Some(ports.collect()),
            number => Some(vec![ports.nth(number.parse::<usize>().ok()?.checked_sub(1)?)?]),
        }
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.index)
    }

    /// Its side, and its place along that.
    #[inline]
    pub fn side(self) -> (usize, u8) {
        match self.tiling {
            Tiling::Squares => (self.index() / 3, self.index % 3),
            Tiling::Hexagons => (self.index() / 2, self.index % 2),
        }
    }

    /// Where this port is after clockwise turns of its tile.
    #[inline]
    pub fn turned(self, turns: u8) -> Self {
        Self { index: (self.index + Self::in_side(self.tiling) * turns) % 12, ..self }
    }

    /// The port that comes to lie here after clockwise turns of its tile.
    #[inline]
    pub fn unturned(self, turns: u8) -> Self {
        self.turned(self.tiling.turns() - turns)
    }

    /// The neighbour's port that this one touches.
    #[inline]
    pub fn facing(self) -> Self {
        let along = self.side().1;
        Self { index: (self.index + 5 + Self::in_side(self.tiling) - 2 * along) % 12, ..self }
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (side, along) = self.side();
        write!(f, "{}{}", self.tiling.sides()[side].letters, along + 1)
    }
}
