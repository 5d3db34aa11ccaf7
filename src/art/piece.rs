//! Players' pieces and colours.

use kurbo::Rect;

use super::svg::{Svg, put};
use super::text::TextLine;
use super::{Colour, Icon};

/// These differ in lightness as well as hue, and none is the green or blue of a landscape.
const SEAT_COLOURS: [Colour; 8] = [
    Colour([0xd5, 0x3e, 0x0c]), // vermilion
    Colour([0x1c, 0x4f, 0xc4]), // royal blue
    Colour([0xfa, 0xdc, 0x32]), // yellow
    Colour([0xf2, 0x9a, 0xcb]), // pink
    Colour([0x33, 0x30, 0x36]), // charcoal
    Colour([0xf7, 0xf4, 0xec]), // ivory
    Colour([0x7e, 0x1f, 0x5e]), // plum
    Colour([0xf0, 0x9c, 0x1a]), // amber
];
const UNOWNED: Colour = Colour([0xb5, 0xa4, 0x8c]);

/// The colour of a seat, counted from 0. The colours repeat after eight.
pub fn seat_colour(seat: usize) -> Colour {
    SEAT_COLOURS[seat % SEAT_COLOURS.len()]
}

/// The silhouette of a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Silhouette {
    /// Someone in a tunic.
    #[default]
    Person,
    /// A house with eaves.
    House,
    /// A disc.
    Disc,
    /// A cube.
    Cube,
}

impl Silhouette {
    fn silhouette(self) -> &'static str {
        match self {
            Self::Person => {
                "M39 34A16 16 0 1 1 61 34Q78 36 89 52Q92 63 81 63L72 57L80 92H57L50 85L43 92H20\
                 L28 57L19 63Q8 63 11 52Q22 36 39 34Z"
            }
            Self::House => "M50 9L93 50H82V90H18V50H7Z",
            Self::Disc => "M10 50A40 40 0 1 1 90 50A40 40 0 1 1 10 50Z",
            Self::Cube => "M11 28L29 11H89V71L72 89H11Z",
        }
    }

    /// The part that lies in shade, which gives the figure depth.
    fn shade(self) -> &'static str {
        match self {
            Self::Person => "M39 34Q50 42 61 34Q50 47 39 34Z",
            Self::House => "M50 9L93 50H76L50 25L24 50H7Z",
            Self::Disc => "M10 50A40 40 0 0 0 90 50A41 41 0 0 1 10 50Z",
            Self::Cube => "M11 28L29 11H89V71L72 89V28Z",
        }
    }

    fn label_area(self) -> Rect {
        let centre = match self {
            Self::Person => (50.0, 61.0),
            Self::House => (50.0, 64.0),
            Self::Disc => (50.0, 48.0),
            Self::Cube => (41.5, 58.5),
        };
        Rect::from_center_size(centre, (44.0, 52.0))
    }
}

/// A piece in its owner's colour. It bears the seat's number, so colour is never the only sign.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceArt {
    /// The silhouette.
    pub figure: Silhouette,
    /// The owner, counted from 0. A piece without one is bare wood.
    pub seat: Option<u8>,
}

/// What a [`PieceArt`] has no room for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dress {
    /// It takes the place of the seat's number.
    pub icon: Icon,
    /// Its colour while it has no owner.
    pub colour: Option<Colour>,
    /// For a die: the face that is up.
    pub face: Option<String>,
}

fn die(svg: &mut Svg, colour: Colour, face: &str) {
    const PIPS: [(f64, f64); 3] = [(21.0, -21.0), (21.0, 21.0), (21.0, 0.0)];
    let area = Rect::new(8.0, 8.0, 92.0, 92.0);
    svg.rect(area.inset(3.0), 19.0, Colour::INK);
    svg.rect(area, 16.0, colour);
    let Ok(count @ 1..=6) = face.parse::<usize>() else {
        return Icon::Text(face.to_owned()).draw(svg, area.inset(-12.0), colour.ink());
    };
    let pairs = PIPS[..count / 2].iter().flat_map(|&(x, y)| [(x, y), (-x, -y)]);
    for offset in pairs.chain((count % 2 == 1).then_some((0.0, 0.0))) {
        svg.disc(area.center() + offset, 8.0, colour.ink(), 1.0);
    }
}

impl PieceArt {
    pub(super) fn draw(&self, svg: &mut Svg, dress: &Dress) {
        let colour = self.seat.map(|seat| seat_colour(seat.into())).or(dress.colour);
        if let Some(face) = &dress.face {
            return die(svg, colour.unwrap_or(Colour::PAPER), face);
        }
        let colour = colour.unwrap_or(UNOWNED);
        let outline = self.figure.silhouette();
        // A light line around a dark one stands out on any ground.
        for (line, width) in [(Colour::WHITE, 12), (Colour::INK, 5)] {
            put!(svg, r#"<path d="{outline}" fill="{colour}" stroke="{line}" "#);
            put!(svg, r#"stroke-width="{width}" stroke-linejoin="round"/>"#);
        }
        put!(svg, r#"<path d="{}" fill-opacity=".22"/>"#, self.figure.shade());
        if dress.icon != Icon::None {
            dress.icon.draw(svg, self.figure.label_area(), colour.ink());
        } else if let Some(seat) = self.seat {
            let number = (u16::from(seat) + 1).to_string();
            TextLine::label(&number).fill(svg, self.figure.label_area(), colour.ink());
        }
    }
}
