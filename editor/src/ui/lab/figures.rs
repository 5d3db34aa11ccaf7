//! The games that are worth a look, and every figure in tables.

use egui::{CollapsingHeader, Grid, RichText, Ui};
use tilewright::versions::KeptResult;

use crate::model::{Lab, LabRun};
use crate::ui::widgets::{bold, faint, section};
use crate::ui::{Kit, theme};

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
            header
                .default_open(std::ptr::eq(table, &run.tables[0]))
                .show(ui, |ui| grid(ui, &table.header, &table.rows));
        }
    });
}

/// A result from before: its findings, and its figures at a click.
pub fn kept(ui: &mut Ui, result: &KeptResult) {
    ui.label(RichText::new(format!("📊 {}", result.played)).size(13.0).color(theme::FAINT));
    result.summary.iter().for_each(|it| _ = ui.label(RichText::new(it).size(13.0)));
    if let Some((header, rows)) = result.table.split_first() {
        let figures = CollapsingHeader::new(faint("Its figures"));
        figures.id_salt((&result.played, result.time)).show(ui, |ui| grid(ui, header, rows));
    }
}

fn grid(ui: &mut Ui, header: &[String], rows: &[Vec<String>]) {
    Grid::new(header).striped(true).spacing([24.0, 4.0]).show(ui, |ui| {
        for title in header {
            ui.label(bold(title, 13.0));
        }
        for row in rows {
            ui.end_row();
            for cell in row {
                ui.label(cell);
            }
        }
    });
}
