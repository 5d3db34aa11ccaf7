//! The games that are worth a look, and every figure in tables.

use egui::{CollapsingHeader, Grid, Ui};
use tilewright::lab::ReportTable;

use crate::model::{Lab, LabRun};
use crate::ui::Kit;
use crate::ui::widgets::{bold, faint, section};

pub fn show(ui: &mut Ui, run: &LabRun, kit: &mut Kit) {
    section(ui, "Games to look at", |ui| {
        ui.horizontal_wrapped(|ui| {
            for (name, deal) in &run.answer.findings.report().notable {
                let button = ui.button(format!(
                    "The {} game",
                    name.replace('_', " ").replace(" score", "-scoring")
                ));
                kit.on_click(button.on_hover_text(deal.arguments()), Lab::Open(deal.clone()));
            }
        });
    });
    section(ui, "All the figures", |ui| {
        ui.label(faint("In brackets: where the true value lies, 95 times in 100."));
        for table in &run.tables {
            let header = CollapsingHeader::new(&table.header[0]);
            header.default_open(std::ptr::eq(table, &run.tables[0])).show(ui, |ui| grid(ui, table));
        }
    });
}

fn grid(ui: &mut Ui, table: &ReportTable) {
    Grid::new(&table.header[0]).striped(true).spacing([24.0, 4.0]).show(ui, |ui| {
        for title in &table.header {
            ui.label(bold(title, 13.0));
        }
        for row in &table.rows {
            ui.end_row();
            for cell in row {
                ui.label(cell);
            }
        }
    });
}
