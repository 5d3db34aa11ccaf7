//! What the last change to the rules does over many games, in brief.

use egui::{Label, RichText, Ui};

use crate::model::{Command, Session, Tab};
use crate::ui::widgets::{counted, faint};
use crate::ui::{Kit, theme};

pub fn show(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let run =
        session.experiments.run.as_ref().filter(|run| run.is_current && session.report().is_some());
    let Some(comparison) = run.and_then(|run| run.findings.comparison()) else { return };
    let is_running = session.experiments.is_running();
    super::footer(ui, "verdict", |ui| {
        theme::card(theme::RAISED).inner_margin(10).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            let deals = counted(comparison.games as usize, "deal");
            let title = format!("Over {deals}{} ›", if is_running { " so far" } else { "" });
            kit.on_click(ui.link(title).on_hover_text("Open the lab"), Command::Show(Tab::Lab));
            match comparison.headline() {
                Some(headline) => ui.add(Label::new(RichText::new(headline).size(13.0))),
                None => ui.label(faint("The bots are playing…")),
            };
        });
    });
}
