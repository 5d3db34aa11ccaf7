//! The rules as text: a list of files with a search, and the open file.

mod files;
mod highlight;
mod text;

use egui::{Align, CentralPanel, Label, Layout, Panel, Ui};

use super::widgets::{self, bold, faint, primary};
use super::{Kit, theme};
use crate::model::{Code, Command, OpenFile, RulesCommand, Session, Tab};

#[derive(Default)]
pub struct CodePane {
    search: String,
    text: text::TextArea,
}

impl CodePane {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        let list = Panel::left("files").exact_size(230.0).resizable(false);
        list.frame(theme::bar(theme::SIDE)).show(ui, |ui| {
            kit.on_click(ui.button("‹ The rules in words"), Command::Show(Tab::Rules));
            files::show(ui, session, &mut self.search, kit);
        });
        let Some(page) = session.pages.open() else { return };
        Panel::top("file").frame(theme::bar(theme::SIDE)).show(ui, |ui| header(ui, page, kit));
        CentralPanel::no_frame().show(ui, |ui| {
            ui.painter().rect_filled(ui.max_rect(), 0, theme::BAR);
            match page.text() {
                Ok(text) => self.text.show(ui, session, page, text, kit),
                Err(problem) => widgets::problem(ui, problem),
            }
        });
    }
}

fn header(ui: &mut Ui, page: &OpenFile, kit: &mut Kit) {
    ui.allocate_ui_with_layout(
        [ui.available_width(), 26.0].into(),
        Layout::right_to_left(Align::Center),
        |ui| {
            match page.file.path() {
                None => {
                    let tip =
                        "These rules are built in. This copies them, and carries the game over.";
                    kit.on_click(
                        ui.add(primary("Make my own copy to edit")).on_hover_text(tip),
                        RulesCommand::OwnCopy,
                    );
                }
                Some(path) => {
                    let open =
                        ui.button("Open in my editor").on_hover_text(path.display().to_string());
                    kit.on_click(open, Command::Reveal(path.into()));
                    if page.typed.is_some() {
                        kit.on_click(ui.button("Revert"), Code::Revert);
                        kit.on_click(ui.add(primary("Save the file")), Command::Save);
                    } else {
                        ui.label(faint("Saved"));
                    }
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(bold(page.file.name(), 14.0)).truncate())
            });
        },
    );
}
