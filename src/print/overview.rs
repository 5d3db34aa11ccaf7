//! Everything at a glance.

use super::{Copies, Deck, cannot_draw};
use crate::Result;
use crate::art::{self, Align, Canvas, Colour};

impl Deck {
    /// One PNG image with each card and tile once, above its id and count.
    pub fn contact_sheet(&self) -> Result<Vec<u8>> {
        const SIDE: f32 = 120.0;
        const STEP: [f32; 2] = [130.0, 146.0];
        const GAP: f32 = 10.0;
        self.ensure_some()?;
        let count = self.stacks.len();
        let columns = (count + count / 2).isqrt().max(1);
        let [width, height] = [STEP[0] * columns as f32, STEP[1] * count.div_ceil(columns) as f32];
        // A few cards are drawn larger, so that their text can be read.
        let scale = (1500.0 / width).clamp(1.0, 4.0).floor();
        let mut canvas = Canvas::for_pixels(width + GAP, height + GAP, scale);
        canvas.rect([0.0, 0.0, width + GAP, height + GAP], 0.0, Some(Colour::WHITE), None);
        for (index, Copies { component, copies, .. }) in self.stacks.iter().enumerate() {
            let x = GAP + (index % columns) as f32 * STEP[0];
            let y = GAP + (index / columns) as f32 * STEP[1];
            canvas.face(&component.picture, [x, y, SIDE, SIDE]);
            let (label, at) =
                (format!("{} ×{copies}", component.id), [x + SIDE / 2.0, y + SIDE + 13.0]);
            canvas.text(&label, at, 10.0, Colour::INK, Align::Centre, false);
        }
        art::png(&canvas.finish(), scale).map_err(cannot_draw)
    }
}
