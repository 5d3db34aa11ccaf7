//! The game's title, where its rules are, and the commands that every tab has.

use egui::{Align, Button, KeyboardShortcut, Label, Layout, Panel, Ui};

use super::widgets::{self, bold, faint, short_path};
use super::{Kit, Tab, shortcuts, theme};
use crate::model::{Command, Dialog, Play, Rules, Session};

pub fn show(ui: &mut Ui, session: &Session, tab: &mut Tab, kit: &mut Kit) {
    Panel::top("top bar").frame(theme::bar(theme::BAR)).show(ui, |ui| {
        ui.horizontal(|ui| {
            kit.on_click(ui.button("‹ Games"), Command::ShowStart);
            let ruleset = session.game().ruleset();
            widgets::icon(ui, kit, ruleset.icon(), 22.0);
            ui.label(bold(ruleset.name(), 16.0));
            if Tab::ALL.len() > 1 {
                for &(each, name) in Tab::ALL {
                    ui.selectable_value(tab, each, name);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                commands(ui, session, kit);
                ui.separator();
                rules(ui, session, kit);
            });
        });
    });
}

fn commands(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    kit.on_click(ui.button("New game"), Command::PlayAgain);
    let mut button = |text, is_enabled, keys: KeyboardShortcut, command| {
        let keys = ui.ctx().format_shortcut(&keys);
        kit.on_click(ui.add_enabled(is_enabled, Button::new(text)).on_hover_text(keys), command);
    };
    button("Open", true, shortcuts::OPEN, Command::Ask(Some(Dialog::Open)));
    button("Save", true, shortcuts::SAVE, Command::Save);
    button("Redo", session.redo_target().is_some(), shortcuts::REDO, Play::Redo.into());
    button("Undo", session.undo_target().is_some(), shortcuts::UNDO, Play::Undo.into());
}

fn rules(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let Some(folder) = session.folder() else {
        let tip = "Makes your own copy of the rules, and carries this game over to it.";
        kit.on_click(ui.button("📝 Edit the rules").on_hover_text(tip), Rules::OwnCopy);
        ui.add(Label::new(faint("The rules are built in")).truncate());
        return;
    };
    let tip = format!("{}\nEdit any file there and save it: the game follows.", folder.display());
    let button = ui.button("📂 Open the rules").on_hover_text(&tip);
    kit.on_click(button, Command::Reveal(folder.to_owned()));
    ui.add(Label::new(faint(short_path(folder))).truncate()).on_hover_text(tip);
}
