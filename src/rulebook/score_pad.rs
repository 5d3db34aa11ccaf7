//! A page of empty score sheets, as SVG. All lengths are in millimetres.

use super::Rulebook;
use super::pages::{MARGIN, RULE};
use crate::art::{Align, Canvas, Colour, text_width};

const NAMES: f32 = 48.0;
const GAP: f32 = 10.0;

impl Rulebook {
    /// As many sheets as fit, each with a row for every category and a column for every player.
    pub(crate) fn score_pad(&self, [width, height]: [f32; 2], players: usize) -> String {
        let names = std::iter::once(self.title()).chain(self.categories.iter().map(String::as_str));
        let names = Vec::from_iter(names.chain(["Total"]));
        let [across, down] = [width, height].map(|side| side - 2.0 * MARGIN);
        let row = (down / names.len() as f32).min(8.0);
        let sheet = row * names.len() as f32;
        let mut canvas = Canvas::for_pdf(width, height);
        for copy in 0..((down + GAP) / (sheet + GAP)).max(1.0) as usize {
            let top = MARGIN + copy as f32 * (sheet + GAP);
            for (index, name) in names.iter().enumerate() {
                let (y, is_bold) =
                    (top + index as f32 * row, index == 0 || index == names.len() - 1);
                let size =
                    (row * 0.45).min((NAMES - 4.0) / text_width(name, 1.0, is_bold).max(1.0));
                let at = [MARGIN + 2.0, y + row * 0.66];
                canvas.text(name, at, size, Colour::INK, Align::Left, is_bold);
                canvas.rect([MARGIN, y, across, row], 0.0, None, Some((RULE, 0.2)));
            }
            let column = (across - NAMES) / players as f32;
            for seat in 0..players {
                let area = [MARGIN + NAMES + seat as f32 * column, top, column, sheet];
                canvas.rect(area, 0.0, None, Some((Colour::INK, 0.2)));
            }
        }
        canvas.finish()
    }
}
