//! A deck as PNG images: for Tabletop Simulator, and for a look at everything at once.

use serde::Serialize;

use super::{Deck, Stack, cannot_draw};
use crate::Result;
use crate::art::{self, Align, Canvas, Colour, Face};

const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;
/// Ten cards then stay within 4096 pixels, which every graphics card takes.
const CARD_PIXELS: f32 = 400.0;

/// One custom deck for Tabletop Simulator, and the numbers that its import dialogue asks for.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ImageSheet {
    /// A name for its files: the pile's id and a number.
    pub name: String,
    /// The cards in a row.
    pub columns: usize,
    /// The cards in a column.
    pub rows: usize,
    /// The number of cards. The last place holds the back, which is shown for a hidden card.
    pub cards: usize,
    /// The faces, as a PNG file.
    #[serde(skip)]
    pub faces: Vec<u8>,
    /// The back, as a PNG file.
    #[serde(skip)]
    pub back: Vec<u8>,
}

impl Deck {
    /// Sheets of at most 10 × 7 cards, each of one pile and one shape.
    pub fn image_sheets(&self) -> Result<Vec<ImageSheet>> {
        let mut sheets = Vec::new();
        for ((pile, back), copies) in
            self.grouped(|it| (it.component.pile.clone(), it.back.clone()))?
        {
            for cards in copies.chunks(MOST_COLUMNS * MOST_ROWS - 1) {
                let name = format!("{}-{}", pile.as_deref().unwrap_or("other"), sheets.len() + 1);
                sheets.push(image_sheet(name, cards, &back)?);
            }
        }
        Ok(sheets)
    }

    /// One PNG image with each card and tile once, above its id and count.
    pub fn contact_sheet(&self) -> Result<Vec<u8>> {
        const SIDE: f32 = 120.0;
        const STEP: [f32; 2] = [130.0, 146.0];
        const GAP: f32 = 10.0;
        self.ensure_some()?;
        let count = self.stacks.len();
        let columns = (count + count / 2).isqrt().max(1);
        let [width, height] = [STEP[0] * columns as f32, STEP[1] * count.div_ceil(columns) as f32];
        let mut canvas = Canvas::new(width + GAP, height + GAP);
        canvas.rect([0.0, 0.0, width + GAP, height + GAP], 0.0, Some(Colour::WHITE), None);
        for (index, Stack { component, copies, .. }) in self.stacks.iter().enumerate() {
            let x = GAP + (index % columns) as f32 * STEP[0];
            let y = GAP + (index / columns) as f32 * STEP[1];
            canvas.face(&component.face, [x, y, SIDE, SIDE]);
            let (label, at) =
                (format!("{} ×{copies}", component.id), [x + SIDE / 2.0, y + SIDE + 13.0]);
            canvas.text(&label, at, 10.0, Colour::INK, Align::Centre, false);
        }
        art::png(&canvas.finish(), 1.0).map_err(cannot_draw)
    }
}

fn image_sheet(name: String, cards: &[&Stack], back: &Face) -> Result<ImageSheet> {
    let places = cards.len() + 1;
    let rows = places.div_ceil(MOST_COLUMNS).max(2);
    let columns = places.div_ceil(rows).max(2);
    let [width, height] = back.size().map(|side| (side * CARD_PIXELS / back.size()[0]).round());
    let draw = |columns: usize, rows: usize, faces: &mut dyn Iterator<Item = (usize, &Face)>| {
        let mut canvas = Canvas::new(width * columns as f32, height * rows as f32);
        for (at, face) in faces {
            let area =
                [(at % columns) as f32 * width, (at / columns) as f32 * height, width, height];
            canvas.rect(area, 0.0, face.edge_colour(), None);
            canvas.face(face, area);
        }
        art::png(&canvas.finish(), 1.0).map_err(cannot_draw)
    };
    let fronts = cards.iter().map(|stack| &*stack.component.face).enumerate();
    let faces = draw(columns, rows, &mut fronts.chain([(columns * rows - 1, back)]))?;
    let back = draw(1, 1, &mut std::iter::once((0, back)))?;
    Ok(ImageSheet { name, columns, rows, cards: cards.len(), faces, back })
}
