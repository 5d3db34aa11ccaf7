//! Banners for what went wrong, and for what was done.

use egui::{Align, Align2, Area, Color32, Id, Label, Layout, Margin, Order, Panel, ScrollArea, Ui};
use tilewright::Problem;

use super::widgets::{self, bold, counted};
use super::{Kit, theme};
use crate::model::{Command, Editor, Notice, RulesCommand, Session, Tab};

const ERROR: Color32 = Color32::from_rgb(0x55, 0x26, 0x24);
const WARNING: Color32 = Color32::from_rgb(0x52, 0x40, 0x18);

pub fn show(ui: &mut Ui, editor: &Editor, kit: &mut Kit) {
    if let Some(session) = editor.session() {
        troubles(ui, session, kit);
    }
}

/// What came of the last command. Its strip is always there, so that nothing else changes its size.
pub fn message(ui: &mut Ui, editor: &Editor, kit: &mut Kit) {
    const HEIGHT: f32 = 26.0;
    let message = editor.message().filter(|_| editor.dialog().is_none());
    let fill = if message.is_some() { theme::RAISED } else { theme::BAR };
    let frame = theme::bar(fill).inner_margin(Margin::symmetric(12, 0));
    let strip = Panel::bottom("message").exact_size(HEIGHT).resizable(false).frame(frame);
    let is_line = |text: &str| !text.contains('\n');
    strip.show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| match message {
            Some(Notice::Notice(text)) if is_line(text) => {
                kit.on_click(ui.small_button("OK"), Command::Dismiss);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(text).truncate().selectable(true));
                });
            }
            _ => {}
        });
    });
    let Some(message) = message.filter(|it| !matches!(it, Notice::Notice(text) if is_line(text)))
    else {
        return;
    };
    let fill = if matches!(message, Notice::Error(_)) { ERROR } else { theme::RAISED };
    let area = Area::new(Id::unique("long message")).order(Order::Foreground);
    area.anchor(Align2::LEFT_BOTTOM, [8.0, -4.0]).show(ui.ctx(), |ui| {
        theme::card(fill).show(ui, |ui| {
            ui.set_width(760.0);
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                kit.on_click(ui.button("OK"), Command::Dismiss);
                ui.vertical(|ui| long_message(ui, message, kit));
            });
        });
    });
}

fn long_message(ui: &mut Ui, message: &Notice, kit: &mut Kit) {
    match message {
        Notice::Error(problem) => {
            widgets::problem(ui, problem);
            if let Some(path) = problem.location().and_then(|at| at.path.as_ref()) {
                kit.on_click(ui.link("Open that file in my editor"), Command::Reveal(path.into()));
            }
        }
        Notice::Notice(text) => _ = ui.add(Label::new(text).selectable(true)),
    }
}

fn troubles(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    if let Some(problem) = session.broken() {
        let title = "The rules' files have a mistake. The last good rules are still in play.";
        banner(ui, "broken", ERROR, title, problem, kit);
        Panel::top("ways back").frame(theme::bar(ERROR)).show(ui, |ui| {
            ui.horizontal(|ui| {
                let restore = ui.button("Go back to the last good rules");
                let restore = restore.on_hover_text("What is broken is kept in a .bak file.");
                kit.on_click(restore, RulesCommand::RestoreLastGood);
                kit.on_click(ui.button("Choose an earlier version"), Command::Show(Tab::Versions));
            });
        });
    }
    if let Some(problem) = session.fault() {
        let title = "A rule failed. Nothing is lost: mend the rule and save, or undo.";
        banner(ui, "fault", ERROR, title, problem, kit);
    }
    if let Some(problem) = session.save_problem() {
        let title = "The game cannot be saved. Play on: it is tried again every second.";
        banner(ui, "unsaved", WARNING, title, problem, kit);
    }
    if let Some(stop) = session.game().stopped() {
        let title = format!(
            "These rules do not allow action {}, so the game stops before it, with {} kept for when they do.",
            stop.action,
            counted(session.game().kept_actions(), "action"),
        );
        banner(ui, "stop", WARNING, &title, &stop.reason, kit);
    }
}

fn banner(ui: &mut Ui, id: &str, fill: Color32, title: &str, problem: &Problem, kit: &mut Kit) {
    Panel::top(id).frame(theme::bar(fill)).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(bold(title, 14.0));
            if let Some(location) = problem.location() {
                kit.on_click(ui.link(format!("Open {location}")), widgets::open_rule(location));
            }
        });
        let area = ScrollArea::vertical().max_height(110.0).min_scrolled_height(110.0);
        area.auto_shrink([false, true]).show(ui, |ui| widgets::problem(ui, problem));
    });
}
