use egui::{Label, RichText, Ui};

use crate::model::{PlayCommand, Session};
use crate::ui::widgets::{self, faint};
use crate::ui::{Kit, theme};

/// A rule that prints in a loop would otherwise slow every frame.
const MOST_PRINTED: usize = 200;

/// What the rules have printed, and a line of Lua with which to look at the game.
#[derive(Default)]
pub struct Console {
    code: String,
}

impl Console {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        super::footer(ui, "code", |ui| {
            if let Some(code) = widgets::entry(ui, &mut self.code, "A line of Lua", "Run") {
                kit.send(PlayCommand::Inspect(code));
            }
        });
        super::scrolling().stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(faint("Look at the game with Lua: try game.players or player.number. What the rules print comes here too."));
            let earlier = session.game().printed().count().saturating_sub(MOST_PRINTED);
            if earlier > 0 {
                ui.label(faint(format!("{earlier} earlier lines are not shown.")));
            }
            for (location, text) in session.game().printed().skip(earlier) {
                let place = location.map(|location| format!("{location}: ")).unwrap_or_default();
                output(ui, &format!("{place}{text}"), theme::TEXT);
            }
            for (code, answer) in &session.console {
                output(ui, &format!("> {code}"), theme::GOLD);
                match answer {
                    Ok(text) => output(ui, text, theme::TEXT),
                    Err(problem) => output(ui, &problem.summary(), theme::RED),
                }
            }
        });
    }
}

fn output(ui: &mut Ui, text: &str, colour: egui::Color32) {
    ui.add(Label::new(RichText::new(text).monospace().color(colour)).selectable(true));
}
