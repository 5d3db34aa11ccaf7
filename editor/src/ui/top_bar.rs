//! The game's title, the tabs, and the commands that every tab has.

use egui::{Align, Button, KeyboardShortcut, Label, Layout, Panel, Ui};

use super::widgets::{self, bold};
use super::{Kit, fonts, shortcuts, theme};
use crate::model::{Command, FileTask, RulesCommand, Session, Tab};

const TABS: [(Tab, &str, &str); 6] = [
    (Tab::Table, "Table", "Play the game."),
    (Tab::Components, "Components", "Design, print and export its cards and tiles."),
    (Tab::Rules, "Rules", "Read its rules, and change them where they stand."),
    (Tab::Lab, "Lab", "See what many games show."),
    (Tab::Versions, "Versions", "Name, compare and go back to earlier rules."),
    (Tab::Host, "Host", "Let playtesters join from a browser."),
];

pub fn show(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    Panel::top("top bar").frame(theme::bar(theme::BAR)).show(ui, |ui| {
        ui.horizontal(|ui| {
            kit.on_click(ui.button("‹ Games"), Command::ShowStart);
            ui.separator();
            for (tab, name, tip) in TABS {
                let is_shown = session.tab == tab || (session.tab, tab) == (Tab::Files, Tab::Rules);
                let button = ui.selectable_label(is_shown, bold(name, 14.0));
                kit.on_click(button.on_hover_text(tip), Command::Show(tab));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                commands(ui, session, kit);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| title(ui, session, kit));
            });
        });
    });
}

fn title(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let ruleset = session.game().ruleset();
    ui.separator();
    widgets::icon(ui, kit, ruleset.icon(), 22.0);
    let place = session.folder().map_or("Built in".to_owned(), |it| it.display().to_string());
    let house_rules = session.house_rules();
    if house_rules.is_empty() {
        ui.add(Label::new(bold(ruleset.name(), 16.0)).truncate()).on_hover_text(place);
        return;
    }
    let area = ui.available_rect_before_wrap().expand2(egui::vec2(0.0, 4.0));
    let (upper, lower) = area.split_top_bottom_at_fraction(0.55);
    widgets::line(ui.painter(), upper, ruleset.name(), fonts::bold(14.0), theme::TEXT);
    widgets::line(ui.painter(), lower, &house_rules.join(" · "), fonts::plain(11.5), theme::GOLD);
    let tip = format!("{}\n{place}", house_rules.join("\n"));
    widgets::hotspot(ui, area, "title", &window_title(Some(session)), false).on_hover_text(tip);
}

/// The game, its mods and the values that are being tried.
pub fn window_title(session: Option<&Session>) -> String {
    let Some(session) = session else { return "Tilewright".to_owned() };
    let name = session.game().ruleset().name().to_owned();
    format!("{} – Tilewright", [vec![name], session.house_rules()].concat().join(" · "))
}

fn commands(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    kit.on_click(ui.button("New game"), Command::PlayAgain);
    let mut button = |text, is_enabled, keys: KeyboardShortcut, command| {
        let keys = ui.ctx().format_shortcut(&keys);
        kit.on_click(ui.add_enabled(is_enabled, Button::new(text)).on_hover_text(keys), command);
    };
    button("Reload", true, shortcuts::RELOAD, RulesCommand::Reload.into());
    button("Open", true, shortcuts::OPEN, Command::Ask(Some(FileTask::Open)));
    button("Save", true, shortcuts::SAVE, Command::Save);
    button("Redo", session.can_redo(), shortcuts::REDO, Command::Redo);
    button("Undo", session.can_undo(), shortcuts::UNDO, Command::Undo);
}
