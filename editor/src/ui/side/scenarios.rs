//! How the ruleset's scenarios fared after the last reload.

use egui::{CollapsingHeader, ScrollArea, Ui};

use crate::model::{RulesCommand, Session};
use crate::ui::widgets::{bold, counted, faint};
use crate::ui::{Kit, theme};

pub fn show(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let Some(results) = session.scenarios.as_ref().filter(|all| !all.is_empty()) else { return };
    let failures =
        results.iter().filter_map(|result| Some((&result.name, result.failure.as_ref()?)));
    let (failures, all): (Vec<_>, _) = (failures.collect(), counted(results.len(), "scenario"));
    super::footer(ui, "scenarios", |ui| {
        if failures.is_empty() {
            ui.label(faint(format!("✓ {all} passed")).color(theme::GREEN));
            return;
        }
        let title = match session.is_edited_as_text {
            true => bold(format!("{} of {all} failed", failures.len()), 13.0).color(theme::RED),
            false => faint(format!("{} of {all} describe the earlier rules", failures.len())),
        };
        CollapsingHeader::new(title).id_salt("failures").show_unindented(ui, |ui| {
            ScrollArea::vertical().max_height(150.0).min_scrolled_height(150.0).show(ui, |ui| {
                for (name, problem) in failures {
                    ui.label(bold(name, 12.0));
                    ui.label(faint(problem.summary()));
                }
            });
        });
        if results.iter().any(|result| result.can_be_accepted()) {
            let accept = ui.button("Accept the new results");
            let tip =
                "If you changed the rules on purpose: has each scenario expect what they now give.";
            kit.on_click(accept.on_hover_text(tip), RulesCommand::AcceptResults);
        }
    });
}
