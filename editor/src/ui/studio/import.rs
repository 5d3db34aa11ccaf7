//! What a spreadsheet would change, for the designer to accept or not.

use egui::{RichText, ScrollArea, Ui};
use tilewright::studio::Plan;

use crate::model::Studio;
use crate::ui::widgets::{counted, faint, primary};
use crate::ui::{Kit, dialog, theme};

pub fn show(ui: &Ui, plan: &Plan, kit: &mut Kit) {
    let is_dismissed = dialog::modal(ui, "import", |ui| {
        let differences = plan.differences();
        ui.heading(format!("This spreadsheet makes {}", counted(differences.len(), "change")));
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for difference in differences {
                ui.label(RichText::new(difference.to_string()).monospace());
            }
            for warning in plan.warnings() {
                ui.label(faint(format!("⚠ {}", warning.summary())).color(theme::GOLD));
            }
        });
        ui.horizontal(|ui| {
            let accept = ui.add_enabled(!differences.is_empty(), primary("Make these changes"));
            kit.on_click(accept, Studio::Import(true));
            kit.on_click(ui.button("Cancel"), Studio::Import(false));
        });
    });
    if is_dismissed {
        kit.send(Studio::Import(false));
    }
}
