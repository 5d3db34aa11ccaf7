use std::fmt;

/// One of the twelve points at which a tile touches its neighbours: three a side, clockwise
/// from `N1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Port(u8);

/// The sides of a tile in the order of their ports, each with the step to the neighbour there.
pub(crate) const SIDES: [(&str, [i16; 2]); 4] =
    [("north", [0, -1]), ("east", [1, 0]), ("south", [0, 1]), ("west", [-1, 0])];
const LETTERS: [char; 4] = ['N', 'E', 'S', 'W'];

impl Port {
    pub const COUNT: usize = 12;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn on_side(side: usize) -> [Self; 3] {
        [0, 1, 2].map(|offset| Self(side as u8 * 3 + offset))
    }

    /// The ports that a name such as `E2` stands for. A side's letter stands for all three.
    pub fn parse(name: &str) -> Option<Vec<Self>> {
        let mut letters = name.chars();
        let letter = letters.next()?.to_ascii_uppercase();
        let ports = Self::on_side(LETTERS.iter().position(|&side| side == letter)?);
        match letters.as_str() {
            "" => Some(ports.to_vec()),
            number => Some(vec![*ports.get(number.parse::<usize>().ok()?.checked_sub(1)?)?]),
        }
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Where this port is after clockwise quarter turns of its tile.
    pub fn turned(self, turns: u8) -> Self {
        Self((self.0 + 3 * (turns % 4)) % 12)
    }

    /// The port that comes to lie here after clockwise quarter turns of its tile.
    pub fn unturned(self, turns: u8) -> Self {
        self.turned(4 - turns % 4)
    }

    /// The neighbour's port that this one touches.
    pub fn facing(self) -> Self {
        Self((self.0 / 3 + 2) % 4 * 3 + 2 - self.0 % 3)
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", LETTERS[self.index() / 3], self.0 % 3 + 1)
    }
}
