//! The panel at the right: the players, then a page of the designer's choice.

mod console;
mod hint;
mod log;
mod mods;
mod report;
mod scenarios;
mod scores;
mod seats;
mod settings;
mod verdict;

use egui::{Button, Panel, Ui, vec2};

use super::{Kit, theme, widgets};
use crate::model::Session;
pub use scores::{Spotlight, reasons_tooltip, sheet};

const WIDTH: f32 = 336.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum SidePage {
    #[default]
    Scores,
    Settings,
    Mods,
    Log,
    Console,
}

const PAGES: [(SidePage, &str); 5] = [
    (SidePage::Scores, "Scores"),
    (SidePage::Settings, "Settings"),
    (SidePage::Mods, "Mods"),
    (SidePage::Log, "Log"),
    (SidePage::Console, "Console"),
];

#[derive(Default)]
pub struct SidePanel {
    page: SidePage,
    scores: scores::Scores,
    settings: settings::SettingsPanel,
    mods: mods::Mods,
    log: log::LogPanel,
    console: console::Console,
}

impl SidePanel {
    /// Draws it, and returns the score entries that the pointer is over.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) -> Spotlight {
        let mut spotlight = Spotlight::new();
        let panel = Panel::right("side").exact_size(WIDTH).resizable(false);
        panel.frame(theme::bar(theme::SIDE)).show(ui, |ui| {
            seats::show(ui, session, &mut spotlight, kit);
            self.tabs(ui);
            // These come and go below the page, so that no slider moves while it is dragged.
            hint::show(ui, session);
            scenarios::show(ui, session, kit);
            verdict::show(ui, session, kit);
            report::show(ui, session, &mut spotlight, kit);
            widgets::steady(ui, ("page", self.page as u8), |ui| match self.page {
                SidePage::Scores => self.scores.show(ui, session, &mut spotlight, kit),
                SidePage::Settings => self.settings.show(ui, session, kit),
                SidePage::Mods => self.mods.show(ui, session, kit),
                SidePage::Log => self.log.show(ui, session, kit),
                SidePage::Console => self.console.show(ui, session, kit),
            });
        });
        spotlight
    }

    fn tabs(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 8.0;
            for (page, name) in PAGES {
                let tab = Button::selectable(self.page == page, name).min_size(vec2(0.0, 26.0));
                if ui.add(tab).clicked() {
                    self.page = page;
                }
            }
        });
        ui.separator();
    }
}

/// The scrolling body of a page, which takes whatever height is left.
fn scrolling() -> egui::ScrollArea {
    egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0)
}

/// A strip at the foot of the panel.
fn footer(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().inner_margin(egui::Margin { top: 6, ..egui::Margin::ZERO });
    Panel::bottom(id).frame(frame).show_separator_line(false).show(ui, contents);
}
