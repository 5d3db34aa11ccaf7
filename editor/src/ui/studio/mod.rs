//! The components: a gallery or a table of them all, and a form for the one that is selected.

mod card_run;
mod cells;
mod declarations;
mod emoji;
mod form;
pub mod import;
mod inputs;
mod painter;
mod shelves;
mod table;
mod toolbar;
mod totals;

use egui::{CentralPanel, Panel, ScrollArea, Ui};
use tilewright::edit::DeckTotals;

use super::{Kit, theme, widgets};
use crate::model::Session;
pub use toolbar::edited_mod;

const TABLE_HINT: &str =
    "Click a cell and type, or paste cells from a spreadsheet. Click a heading to sort.";

#[derive(Default)]
pub struct ComponentsTab {
    toolbar: toolbar::Toolbar,
    search: String,
    /// The name of the next pile, setting or the like.
    name: String,
    form: form::ComponentForm,
    /// Whether the table is on show in place of the gallery.
    is_table: bool,
    table: table::CardTable,
}

impl ComponentsTab {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let bench = &session.workbench;
        Panel::top("toolbar")
            .frame(theme::bar(theme::SIDE))
            .show(ui, |ui| self.toolbar.show(ui, session, kit));
        if let Some(pending) = &bench.import {
            import::show(ui, pending, kit);
        }
        if let Some(sort) = bench.sort {
            return declarations::show(ui, session, sort, &mut self.name, kit);
        }
        let side = Panel::right("form").exact_size(430.0).resizable(false);
        side.frame(theme::bar(theme::SIDE)).show(ui, |ui| match bench.selected() {
            Some(component) => {
                _ = ui.push_id(&component.id, |ui| {
                    self.form.show(ui, session, component, kit);
                });
            }
            None => _ = ui.label(widgets::faint("Click a card, tile or piece to change it.")),
        });
        let all = bench.catalogue.components().iter();
        let found: Vec<_> =
            all.filter(|it| self.search.is_empty() || it.matches(&self.search)).collect();
        CentralPanel::no_frame().show(ui, |ui| {
            widgets::felt(ui.painter(), ui.max_rect());
            egui::Frame::new().inner_margin(12).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.selectable_value(&mut self.is_table, false, "Pictures");
                    ui.selectable_value(&mut self.is_table, true, "Rows");
                    widgets::search(ui, &mut self.search, "Find a card or tile");
                });
                let totals = DeckTotals::of(found.iter().copied());
                if self.is_table {
                    totals::show(ui, &totals, session, kit);
                    ui.label(widgets::faint(TABLE_HINT));
                    return self.table.show(ui, session, &found, kit);
                }
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    totals::show(ui, &totals, session, kit);
                    shelves::show(ui, session, &found, kit);
                });
            });
        });
    }
}
