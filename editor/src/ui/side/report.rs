//! What the last change to the rules did to the scores.

use egui::{Align, Color32, Label, Layout, RichText, ScrollArea, Ui};
use tilewright::view::ReasonChange;

use super::Spotlight;
use crate::model::{ChangeReport, RulesCommand, Session};
use crate::ui::widgets::{self, bold, faint, signed};
use crate::ui::{Kit, theme};

const FILL: Color32 = Color32::from_rgb(0x21, 0x40, 0x3e);

pub fn show(ui: &mut Ui, session: &Session, spotlight: &mut Spotlight, kit: &mut Kit) {
    let Some(report) = session.report() else { return };
    let tallest = ui.available_height() * 0.5 - 50.0;
    super::footer(ui, "report", |ui| {
        theme::card(FILL).inner_margin(10).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 18.0;
            row(ui, bold(&report.cause, 14.0).color(theme::GOLD), |ui| {
                let close = ui.add(egui::Button::new("✕").frame(false));
                kit.on_click(
                    close.accessible_name("Close the report"),
                    RulesCommand::DismissReport,
                );
            });
            let area = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest);
            area.show(ui, |ui| {
                report.lines.iter().for_each(|line| drop(ui.label(RichText::new(line).small())));
                if report.differences.is_empty() {
                    ui.label(faint("No score changed."));
                    return;
                }
                totals(ui, session, report, kit);
                ui.separator();
                for difference in &report.differences {
                    reason(ui, session, difference, spotlight, kit);
                }
            });
        });
    });
}

fn totals(ui: &mut Ui, session: &Session, report: &ChangeReport, kit: &mut Kit) {
    for (seat, (&[before, after], view)) in
        report.totals.iter().zip(&session.scene().seats).enumerate()
    {
        ui.horizontal(|ui| {
            widgets::picture(ui, kit, widgets::token(seat), 18.0);
            row(ui, bold(&view.name, 13.0), |ui| {
                ui.add_sized([34.0, 18.0], Label::new(signed(after - before)));
                let name = format!("{}: from {before} to {after}", view.name);
                ui.label(bold(format!("{before} → {after}"), 13.0)).accessible_name(name);
            });
        });
    }
}

fn reason(
    ui: &mut Ui,
    session: &Session,
    difference: &ReasonChange,
    spotlight: &mut Spotlight,
    kit: &mut Kit,
) {
    let ReasonChange { seat, label, before, after, .. } = difference;
    let line = ui.horizontal(|ui| {
        widgets::picture(ui, kit, widgets::token(*seat), 18.0);
        row(ui, RichText::new(label).small(), |ui| {
            ui.add_space(6.0);
            ui.label(RichText::new(format!("{before} → {after}")).small());
        });
    });
    if line.response.contains_pointer() {
        let entries = session.scene().sheet.entries.iter().enumerate();
        let same = entries.filter(|(_, entry)| entry.seat == *seat && entry.label == *label);
        spotlight.extend(same.map(|(index, _)| index));
    }
}

/// A title at the left, in whatever room the contents at the right leave.
fn row(ui: &mut Ui, title: RichText, right: impl FnOnce(&mut Ui)) {
    let size = egui::vec2(ui.available_width(), 18.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(title).truncate())
        });
    });
}
