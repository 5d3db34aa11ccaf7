//! The menu that renames, copies and deletes a game or a mod.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{PopupCloseBehavior, Ui};
use tilewright::ruleset::Source;

use super::{Kit, widgets};
use crate::model::Library;

pub fn menu(ui: &mut Ui, source: &Source, name: &str, can_delete: bool, kit: &mut Kit) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) = MenuButton::new("…").config(config).ui(ui, |ui| {
        ui.set_width(260.0);
        let mut command = None;
        if source.path().is_some() {
            let id = ui.scope_id().with("new name");
            let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            let entered = widgets::entry(ui, &mut typed, "Another name", "Rename");
            command = entered.map(|name| Library::Rename(source.clone(), name));
            ui.data_mut(|data| data.insert_temp(id, typed));
        }
        if ui.button("Make a copy").clicked() {
            command = Some(Library::Copy(source.clone(), format!("{name}, a copy")));
        }
        if can_delete && ui.button("Delete").on_hover_text("You can bring it back.").clicked() {
            command = Some(Library::Delete(source.clone()));
        }
        if let Some(command) = command {
            kit.send(command);
            ui.close();
        }
    });
    button.accessible_name(format!("More for {name}")).on_hover_text("Rename, copy or delete");
}
