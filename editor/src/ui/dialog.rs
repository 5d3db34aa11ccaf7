use egui::{Id, Key, Modal, TextEdit, Ui, vec2};

use super::widgets::{self, faint, primary};
use super::{Kit, theme};
use crate::model::{Browse, Command, Dialog, Editor, Message};

/// Asks for a path. It can be typed, because not every system has a file dialog.
#[derive(Default)]
pub struct PathDialog {
    shown: Option<Dialog>,
    path: String,
}

impl PathDialog {
    pub fn show(&mut self, ui: &Ui, editor: &Editor, kit: &mut Kit) {
        let is_new = self.shown.as_ref() != editor.dialog();
        self.shown = editor.dialog().cloned();
        let Some(dialog) = editor.dialog() else { return };
        if is_new {
            self.path = match dialog {
                Dialog::Open => String::new(),
                Dialog::Save(suggestion) => suggestion.display().to_string(),
            };
        }
        let modal = Modal::new(Id::unique("path")).frame(theme::card(theme::SIDE).inner_margin(20));
        let modal = modal.show(ui.ctx(), |ui| {
            ui.set_width(560.0);
            self.contents(ui, dialog, kit);
            match editor.message() {
                Some(Message::Error(problem)) => widgets::problem(ui, problem),
                Some(Message::Notice(text)) => drop(ui.label(faint(text))),
                None => {}
            }
        });
        if modal.should_close() {
            kit.send(Command::Ask(None));
        }
    }

    fn contents(&mut self, ui: &mut Ui, dialog: &Dialog, kit: &mut Kit) {
        let is_open = *dialog == Dialog::Open;
        ui.heading(if is_open { "Open a game" } else { "Save the game" });
        ui.label(faint(if is_open {
            "Type the path of a ruleset's folder, a saved game or a mod. You can also drop one on the window."
        } else {
            "The file holds a copy of the rules, so it opens anywhere."
        }));
        let field = TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY);
        let field = ui.add(field.margin(vec2(8.0, 6.0))).accessible_name("Path");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        // A path that is copied from a file manager often comes in quotes.
        let path = self.path.trim().trim_matches(['"', '\'']);
        ui.horizontal(|ui| {
            let verb = primary(if is_open { "Open this" } else { "Save here" });
            if (ui.add_enabled(!path.is_empty(), verb).clicked() || entered) && !path.is_empty() {
                kit.send(if is_open { Command::Open } else { Command::SaveAs }(path.into()));
            }
            if is_open {
                kit.on_click(ui.button("Find a folder…"), Command::Browse(Browse::Folder));
                kit.on_click(ui.button("Find a saved game…"), Command::Browse(Browse::Save));
            } else {
                kit.on_click(ui.button("Choose a place…"), Command::Browse(Browse::Destination));
            }
            kit.on_click(ui.button("Cancel"), Command::Ask(None));
        });
    }
}
