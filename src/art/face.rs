//! Any one thing that can be drawn.

use super::{ArtError, BackArt, CardArt, Icon, Picture, PieceArt, Pixels, TileArt};

/// The visible side of a component. Equal faces look the same, so a face can key a cache.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// The front of a card or token.
    Card(CardArt),
    /// The back of a card, token or tile.
    Back(BackArt),
    /// A landscape tile.
    Tile(TileArt),
    /// A player's piece.
    Piece(PieceArt),
    /// An icon with nothing behind it.
    Icon(Icon),
}

impl Face {
    /// The width and height, in the units of its SVG.
    pub fn size(&self) -> [f32; 2] {
        match self {
            Self::Card(CardArt { shape, .. }) | Self::Back(BackArt { shape, .. }) => shape.size(),
            Self::Tile(_) | Self::Piece(_) | Self::Icon(_) => [100.0, 100.0],
        }
    }

    /// The face as a standalone SVG document.
    pub fn svg(&self) -> String {
        Picture::from(self).svg()
    }

    /// The face rasterised `width_px` wide.
    pub fn pixels(&self, width_px: u32) -> Result<Pixels, ArtError> {
        Picture::from(self).pixels(width_px)
    }
}
