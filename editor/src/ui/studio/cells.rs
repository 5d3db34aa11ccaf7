//! A grid that scrolls under its headings and behind its first column, as a spreadsheet's does.

use egui::{Align, Color32, Layout, Rect, ScrollArea, Ui, UiBuilder, pos2, vec2};

use crate::ui::{fonts, theme, widgets};

const ROW: f32 = 26.0;
const HEADINGS: f32 = 32.0;

pub struct CellGrid<'a> {
    pub name: &'a str,
    pub widths: &'a [f32],
    pub rows: usize,
    /// The row and column to bring into view.
    pub reveal: Option<(usize, usize)>,
}

impl CellGrid<'_> {
    /// Has `cell` draw each cell that is in view, by its row and column. A heading has no row.
    pub fn show(&self, ui: &mut Ui, mut cell: impl FnMut(&mut Ui, Option<usize>, usize)) {
        let mut lefts = vec![0.0];
        self.widths.iter().for_each(|width| lefts.push(lefts[lefts.len() - 1] + width));
        let (first, total) = (self.widths.first().copied().unwrap_or(0.0), lefts[lefts.len() - 1]);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        let area = ScrollArea::both().id_salt(self.name).auto_shrink(false);
        area.show_viewport(ui, |ui, view| {
            let origin = ui.max_rect().min.to_vec2();
            ui.set_min_size(vec2(total + 12.0, HEADINGS + self.rows as f32 * ROW + 12.0));
            let place = |row: usize, column: usize| {
                let corner = pos2(lefts[column], HEADINGS + row as f32 * ROW);
                Rect::from_min_size(corner, vec2(self.widths[column], ROW))
            };
            if let Some((row, column)) = self.reveal.filter(|(_, at)| *at < self.widths.len()) {
                let mut wanted = place(row, column).translate(origin);
                wanted.min -= vec2(first, HEADINGS);
                ui.scroll_to_rect(wanted, None);
            }
            let rows = (view.min.y / ROW) as usize..self.rows.min((view.max.y / ROW) as usize);
            for row in [None].into_iter().chain(rows.map(Some)) {
                for column in 0..self.widths.len() {
                    let (mut rect, mut open) = (place(row.unwrap_or(0), column), view);
                    match row {
                        Some(_) => open.min.y += HEADINGS,
                        None => (rect.min.y, rect.max.y) = (view.min.y, view.min.y + HEADINGS),
                    }
                    match column {
                        0 => rect = rect.translate(vec2(view.min.x, 0.0)),
                        _ => open.min.x += first,
                    }
                    if !open.intersects(rect) {
                        continue;
                    }
                    let rect = rect.translate(origin);
                    let builder = UiBuilder::new()
                        .scope_id(egui::Id::unique((self.name, row, column)))
                        .max_rect(rect.shrink(0.5))
                        .layout(Layout::left_to_right(Align::Center));
                    let mut ui = ui.new_child(builder);
                    ui.shrink_clip_rect(open.translate(origin).intersect(rect));
                    ui.painter().rect_filled(rect, 0, theme::CONTROL);
                    fill(&ui, if row.is_none() { theme::RAISED } else { theme::BAR });
                    cell(&mut ui, row, column);
                }
            }
        });
    }
}

pub fn fill(ui: &Ui, colour: Color32) {
    ui.painter().rect_filled(ui.max_rect(), 0, colour);
}

/// Paints the start of a text in a cell, on one line.
pub fn text(ui: &Ui, text: &str, is_bold: bool, ink: Color32) {
    const MOST_LETTERS: usize = 120;
    let start: String = text.chars().take(MOST_LETTERS).collect();
    let font = if is_bold { fonts::bold(13.0) } else { fonts::plain(13.0) };
    let room = ui.max_rect().shrink2(vec2(6.0, 0.0));
    widgets::line(ui.painter(), room, &start.replace('\n', " ↵ "), font, ink);
}

/// A width for a column that shows most of these texts whole.
pub fn width<'a>(texts: impl Iterator<Item = &'a str>, least: f32) -> f32 {
    let longest = texts.map(|text| text.chars().count()).max().unwrap_or(0);
    (longest as f32 * 7.6 + 18.0).clamp(least, 260.0)
}
