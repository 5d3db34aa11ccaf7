use egui::{Label, RichText, Sense, Ui};
use tilewright::view::LogLine;

use crate::model::{PlayCommand, RulesCommand, Session};
use crate::ui::widgets::{self, faint};
use crate::ui::{Kit, theme};

/// The actions in words, with the playtesters' notes. A line lights its place, and a click goes there.
#[derive(Default)]
pub struct LogPanel {
    note: String,
    /// The action that it last scrolled to.
    followed: usize,
}

impl LogPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        super::footer(ui, "note", |ui| {
            if let Some(text) =
                widgets::entry(ui, &mut self.note, "A note on this moment", "Add note")
            {
                kit.send(PlayCommand::Note(text));
            }
            let tip = "Records these scores and legal actions, and checks them after each reload.";
            kit.on_click(
                ui.button("Save the table as a scenario").on_hover_text(tip),
                RulesCommand::SaveScenario,
            );
        });
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 2.0);
        ui.spacing_mut().interact_size.y = 18.0;
        let story = session.view.story(session.game());
        let now = session.game().position();
        let has_moved = std::mem::replace(&mut self.followed, now) != now;
        super::scrolling().animated(false).show(ui, |ui| {
            if let Some(&(first @ 1.., _)) = story.first() {
                kit.on_click(ui.link("Go back to earlier actions"), PlayCommand::GoTo(first));
            }
            for (action, line) in story {
                line.iter().for_each(|line| row(ui, session, line, kit));
                for note in session.game().notes().iter().filter(|note| note.action == *action) {
                    let text = RichText::new(format!("💬 {}: {}", note.author, note.text));
                    let note =
                        ui.add(Label::new(text.size(13.0).color(theme::SKY)).sense(Sense::click()));
                    kit.on_click(note, PlayCommand::GoTo(*action));
                }
                if has_moved && *action == now {
                    ui.scroll_to_cursor(None);
                }
            }
        });
    }
}

fn row(ui: &mut Ui, session: &Session, line: &LogLine, kit: &mut Kit) {
    ui.horizontal_top(|ui| {
        if line.action > session.game().position() {
            ui.set_opacity(0.45);
        }
        let number = line.seat.map(|_| line.action.to_string()).unwrap_or_default();
        ui.add_sized([26.0, 18.0], Label::new(faint(number)));
        line.seat
            .into_iter()
            .for_each(|it| drop(widgets::picture(ui, kit, widgets::token(it), 18.0)));
        ui.vertical(|ui| {
            let words = Label::new(RichText::new(&line.text).size(13.0)).wrap();
            let words = ui.add(words.sense(Sense::click()));
            if words.hovered() || words.has_focus() {
                let recent = session.scene().log.iter().filter(|it| it.action == line.action);
                kit.lit.extend(recent.flat_map(|it| &it.spots));
            }
            kit.on_click(words, PlayCommand::GoTo(line.action));
            for result in &line.results {
                ui.add(Label::new(faint(result)).wrap());
            }
        });
    });
}
