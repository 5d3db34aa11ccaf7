//! Asks for a run of numbered cards.

use egui::{DragValue, Popup, PopupCloseBehavior, Ui};
use tilewright::edit::CardRun;

use crate::ui::widgets::{faint, primary};

pub struct CardRunForm {
    numbers: [i32; 2],
    copies: u32,
}

impl Default for CardRunForm {
    fn default() -> Self {
        Self { numbers: [1, 10], copies: 4 }
    }
}

impl CardRunForm {
    /// A button that opens it. The cards take whatever name has been typed beside that.
    pub fn show(&mut self, ui: &mut Ui, name: &mut String) -> Option<CardRun> {
        let button = ui.button("Numbered cards…");
        let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let is_wanted = popup.style(|_: &mut egui::Style| ()).show(|ui| {
            let [first, last] = &mut self.numbers;
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut self.copies).range(1..=999)).accessible_name("Copies");
                ui.label("of each number from");
                ui.add(DragValue::new(first).range(-999..=999)).accessible_name("First number");
                ui.label("to");
                ui.add(DragValue::new(last).range(-999..=999)).accessible_name("Last number");
            });
            ui.label(faint("For a suit, first type its name beside New card."));
            let is_wanted = ui.add(primary("Add the cards")).clicked();
            is_wanted.then(|| ui.close()).is_some()
        });
        let Self { numbers, copies } = *self;
        let run = || CardRun { name: std::mem::take(name).trim().to_owned(), numbers, copies };
        is_wanted?.inner.then(run)
    }
}
