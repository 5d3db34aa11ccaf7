//! Asks under which rules a save is to open, and shows the difference.

use egui::{ScrollArea, Ui};

use super::widgets::{bold, counted, faint, primary};
use super::{Kit, dialog, theme};
use crate::model::{Command, ResumeRules, Resuming};

pub fn show(ui: &Ui, resuming: &Resuming, kit: &mut Kit) {
    let is_dismissed = dialog::modal(ui, "resume", |ui| {
        ui.heading("The rules have changed since this game was saved");
        ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show(ui, |ui| {
            resuming.changes.iter().for_each(|change| _ = ui.label(format!("• {change}")));
        });
        ui.separator();
        ui.label(faint("The scores, as it was played and under today's rules"));
        for (name, [then, now]) in &resuming.totals {
            ui.label(bold(format!("{name}: {then} → {now}"), 14.0));
        }
        if resuming.waiting > 0 {
            let waiting = counted(resuming.waiting, "action");
            ui.colored_label(
                theme::GOLD,
                format!("Today's rules stop it early, with {waiting} waiting."),
            );
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let own = ui.add(primary("Open it as it was played"));
            kit.on_click(own, Command::Resume(Some(ResumeRules::ItsOwnRules)));
            kit.on_click(
                ui.button("Use today's rules"),
                Command::Resume(Some(ResumeRules::TodaysRules)),
            );
            kit.on_click(ui.button("Cancel"), Command::Resume(None));
        });
    });
    if is_dismissed {
        kit.send(Command::Resume(None));
    }
}
