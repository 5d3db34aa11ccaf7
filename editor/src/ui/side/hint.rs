//! The move that a bot would make, and why.

use egui::{RichText, Ui};

use crate::model::Session;
use crate::ui::theme;
use crate::ui::widgets::bold;

pub fn show(ui: &mut Ui, session: &Session) {
    let mut offers = session.scene().offers.iter();
    let Some(offer) = offers.find(|it| Some(&it.action) == session.hint.as_ref()) else { return };
    super::footer(ui, "hint", |ui| {
        theme::card(theme::RAISED).stroke((1.0, theme::SKY)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(bold(format!("Hint · {}", offer.title), 14.0).color(theme::SKY));
            ui.label(RichText::new(&session.hint_reason).size(13.0));
        });
    });
}
