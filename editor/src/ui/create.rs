//! Asks for the name of a new game, and for the way that it is played.

use egui::{Button, ComboBox, TextEdit, Ui, vec2};
use tilewright::ruleset::Source;

use super::widgets::{self, bold, faint, primary};
use super::{Kit, dialog};
use crate::model::{Command, FileTask, Library, Shelf};

/// Room for two columns of ways to play.
const WIDTH: f32 = 920.0;

#[derive(Default)]
pub struct Create {
    name: String,
    start: Option<StartFrom>,
}

#[derive(Clone, PartialEq)]
enum StartFrom {
    Rules(Source),
    Spreadsheet,
    Nothing,
}

impl Create {
    /// Draws it, and says whether it is to stay open.
    pub fn show(&mut self, ui: &Ui, shelf: &Shelf, kit: &mut Kit) -> bool {
        let mut is_done = false;
        let is_dismissed = dialog::modal(ui, "create", |ui| {
            ui.set_width(WIDTH);
            ui.heading("Create a game");
            let field =
                TextEdit::singleline(&mut self.name).hint_text("Name the game").char_limit(60);
            let field = ui.add(field.desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)));
            if ui.memory(|memory| memory.focused().is_none()) && self.name.is_empty() {
                field.request_focus();
            }
            field.accessible_name("Name the game");
            ui.add_space(6.0);
            self.ways(ui, shelf, kit);
            ui.add_space(6.0);
            is_done = ui.horizontal(|ui| self.buttons(ui, kit)).inner;
        });
        !is_done && !is_dismissed
    }

    fn ways(&mut self, ui: &mut Ui, shelf: &Shelf, kit: &mut Kit) {
        let first = shelf.starters.first().map(|(source, ..)| StartFrom::Rules(source.clone()));
        let chosen = self.start.get_or_insert(first.unwrap_or(StartFrom::Spreadsheet));
        let sheet = tilewright::art::Icon::Text("📊".to_owned());
        let starters = shelf.starters.iter();
        let starters = starters.map(|(at, way, it)| {
            (StartFrom::Rules(at.clone()), it.icon(), way.as_str(), it.about())
        });
        let about = "The cards of an .xlsx, .ods or .csv file or a Google Sheet, on a free table.";
        let blank = tilewright::art::Icon::Text("📄".to_owned());
        let empty = "A deck, a discard pile and hands. You add the cards and the rules.";
        let all = Vec::from_iter(starters.chain([
            (StartFrom::Spreadsheet, &sheet, "Start from a spreadsheet", about),
            (StartFrom::Nothing, &blank, "An empty game", empty),
        ]));
        for pair in all.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, (start, icon, name, about)) in columns.iter_mut().zip(pair) {
                    ui.horizontal(|ui| {
                        widgets::icon(ui, kit, icon, 38.0);
                        ui.vertical(|ui| {
                            ui.spacing_mut().item_spacing.y = 0.0;
                            ui.radio_value(chosen, start.clone(), bold(*name, 15.0));
                            ui.label(faint(*about));
                        });
                    });
                }
            });
        }
        let games = shelf.games.iter().filter_map(|it| {
            Some((StartFrom::Rules(it.source.clone()), it.ruleset.as_ref()?.name(), it.whose))
        });
        let shown =
            games.clone().find(|(start, ..)| start == chosen).map_or("Choose one", |it| it.1);
        ui.horizontal(|ui| {
            ui.label("Or start from any game:");
            let menu = ComboBox::from_id_salt("game").selected_text(shown).show_ui(ui, |ui| {
                for (start, name, whose) in games {
                    ui.selectable_value(
                        chosen,
                        start,
                        format!("{name} ({})", whose.to_lowercase()),
                    );
                }
            });
            menu.response.accessible_name("The game to start from");
        });
    }

    fn buttons(&self, ui: &mut Ui, kit: &mut Kit) -> bool {
        let name = self.name.trim().to_owned();
        let create = ui.add_enabled(!name.is_empty(), primary("Create it"));
        let is_created = create.on_disabled_hover_text("Give it a name first.").clicked();
        match self.start.clone().filter(|_| is_created) {
            Some(StartFrom::Rules(source)) => kit.send(Library::Create(source, name)),
            Some(StartFrom::Spreadsheet) => kit.send(Command::Ask(Some(FileTask::Create(name)))),
            Some(StartFrom::Nothing) => kit.send(Library::CreateEmpty(name)),
            None => {}
        }
        ui.add(Button::new("Cancel")).clicked() || is_created
    }
}
