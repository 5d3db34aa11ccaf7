//! The answer to "What should I change?", with a button for each change that helped.

use egui::Ui;
use tilewright::lab::{Advice, AdviceFinding};

use crate::model::{Inquiry, Lab};
use crate::ui::Kit;
use crate::ui::widgets::{faint, primary, section};

pub fn show(ui: &mut Ui, run: &Inquiry<Advice>, kit: &mut Kit) {
    section(ui, "What to change next", |ui| {
        let Some(advice) = &run.found else {
            let words = if run.task.is_some() {
                "The bots are playing, to see what is wrong…"
            } else {
                "No games were played."
            };
            ui.label(faint(words));
            return;
        };
        if !run.is_current {
            ui.label(faint("The rules have changed since these games were played."));
        }
        for it in &advice.findings {
            finding(ui, it, kit);
            ui.separator();
        }
        match advice.findings.is_empty() {
            true => ui.label(&advice.conclusion),
            false => ui.label(faint(&advice.conclusion)),
        };
    });
}

fn finding(ui: &mut Ui, finding: &AdviceFinding, kit: &mut Kit) {
    ui.label(&finding.text);
    if !finding.is_settled {
        ui.label(faint("Trying changes…"));
    }
    let Some(asked) = &finding.explore else { return };
    ui.horizontal(|ui| {
        for (key, value) in finding.change.iter().flatten() {
            let button =
                ui.add(primary("Try it on the table")).on_hover_text(format!("{key} = {value}"));
            kit.on_click(button, Lab::Try(key.clone(), value.clone()));
        }
        let button = ui.button("Try other values").on_hover_text(&asked.vary);
        kit.on_click(button, Lab::Explore(asked.clone()));
    });
}
