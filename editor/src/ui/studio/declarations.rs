//! A form for each pile, grid, setting or other thing of one sort that the rules declare.

use egui::{Align, Layout, Ui};
use tilewright::edit::{Declaration, DeclarationKind};

use super::form;
use crate::model::{Session, Studio};
use crate::ui::widgets::{self, bold};
use crate::ui::{Kit, theme};

const COLUMN: f32 = 450.0;

pub fn show(
    ui: &mut Ui,
    session: &Session,
    sort: DeclarationKind,
    name: &mut String,
    kit: &mut Kit,
) {
    let across = (((ui.available_width() - 32.0) / COLUMN) as usize).clamp(1, 3);
    widgets::page(ui, across as f32 * COLUMN, |ui| {
        if sort != DeclarationKind::Game {
            let noun = sort.words()[1];
            let typed =
                widgets::entry(ui, name, &format!("Name a new {noun}"), &format!("New {noun}"));
            let addition = typed.and_then(|name| sort.addition(session.game().ruleset(), &name));
            addition.into_iter().for_each(|edit| kit.send(Studio::Edit(edit)));
            ui.add_space(4.0);
        }
        for row in session.workbench.declarations.chunks(across) {
            ui.columns(across, |columns| {
                for (ui, declaration) in columns.iter_mut().zip(row) {
                    widgets::steady(ui, &declaration.entry, |ui| {
                        card(ui, session, declaration, kit);
                    });
                }
            });
        }
    });
}

fn card(ui: &mut Ui, session: &Session, declaration: &Declaration, kit: &mut Kit) {
    theme::card(theme::SIDE).show(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.horizontal(|ui| {
                ui.label(bold(&declaration.name, 16.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(removal) = declaration.removal() {
                        let remove = ui
                            .button("Remove")
                            .accessible_name(format!("Remove {}", declaration.name));
                        kit.on_click(remove, Studio::Edit(removal));
                    }
                });
            });
            for field in &declaration.fields {
                let row = form::FormRow {
                    owner: &declaration.entry.join("."),
                    name: format!("{} of {}", field.label, declaration.name),
                    field,
                    value: declaration.value(&field.key),
                };
                if let Some(value) = row.show(ui, session, kit) {
                    kit.send(Studio::Edit(declaration.edit(&field.key, value)));
                }
            }
        });
    });
}
