//! Any one thing that can be drawn.

use kurbo::Rect;

use super::svg::Svg;
use super::{ArtError, BackArt, CardArt, Colour, Icon, PieceArt, Pixels, TileArt, raster};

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
        let mut svg = Svg::default();
        self.draw(&mut svg);
        svg.finish(self.size())
    }

    /// The face rasterised `width_px` wide.
    pub fn pixels(&self, width_px: u32) -> Result<Pixels, ArtError> {
        raster::pixels(&self.svg(), width_px as f32 / self.size()[0])
    }

    /// The colour all round its edge, if there is just one.
    pub(crate) fn edge_colour(&self) -> Option<Colour> {
        match self {
            Self::Card(card) => Some(card.border_colour()),
            Self::Back(back) => Some(back.border_colour()),
            Self::Tile(_) | Self::Piece(_) | Self::Icon(_) => None,
        }
    }

    pub(super) fn draw(&self, svg: &mut Svg) {
        match self {
            Self::Card(card) => card.draw(svg),
            Self::Back(back) => back.draw(svg),
            Self::Tile(tile) => tile.draw(svg),
            Self::Piece(piece) => piece.draw(svg),
            Self::Icon(icon) => icon.draw(svg, Rect::new(0.0, 0.0, 100.0, 100.0), Colour::INK),
        }
    }
}
