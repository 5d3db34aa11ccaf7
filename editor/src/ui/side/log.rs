use egui::{Label, RichText, Sense, Ui};
use tilewright::view::Narration;

use crate::model::{Play, Rules, Session};
use crate::ui::widgets::{self, faint};
use crate::ui::{Kit, theme};

const ROW: f32 = 20.0;

/// Every action in words, with the playtesters' notes. A click goes to that moment.
#[derive(Default)]
pub struct Log {
    note: String,
}

impl Log {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, kit: &mut Kit) {
        super::footer(ui, "note", |ui| {
            if let Some(text) =
                widgets::entry(ui, &mut self.note, "A note on this moment", "Add note")
            {
                kit.send(Play::Note(text));
            }
            let tip = "Records these scores and legal actions, and checks them after each reload.";
            kit.on_click(
                ui.button("Save the table as a scenario").on_hover_text(tip),
                Rules::SaveScenario,
            );
        });
        let story = session.view.story(session.game()).iter().enumerate();
        let lines: Vec<_> = story.flat_map(|(action, told)| lines(session, action, told)).collect();
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW;
        super::scrolling().stick_to_bottom(true).show_rows(ui, ROW, lines.len(), |ui, visible| {
            for (action, seat, text) in &lines[visible] {
                ui.horizontal(|ui| {
                    if *action > session.game().position() {
                        ui.set_opacity(0.45);
                    }
                    let number = seat.map(|_| action.to_string()).unwrap_or_default();
                    ui.add_sized([26.0, ROW], Label::new(faint(number)));
                    match seat {
                        Some(seat) => drop(widgets::picture(ui, kit, widgets::token(*seat), 18.0)),
                        None => ui.add_space(26.0),
                    }
                    let line = ui.add(Label::new(text.clone()).truncate().sense(Sense::click()));
                    kit.on_click(line, Play::GoTo(*action));
                });
            }
        });
    }
}

/// An action's own line, then one for each announcement and note.
fn lines(
    session: &Session,
    action: usize,
    told: &Narration,
) -> Vec<(usize, Option<usize>, RichText)> {
    let text = |text: &str, colour| RichText::new(text).size(13.0).color(colour);
    let news = told.announcements.iter().map(|news| text(news, theme::GOLD));
    let notes = session.game().notes().iter().filter(|note| note.action == action);
    let notes = notes.map(|note| text(&format!("💬 {}: {}", note.author, note.text), theme::SKY));
    let more = news.chain(notes).map(|text| (action, None, text));
    [(action, told.seat, text(&told.text, theme::TEXT))].into_iter().chain(more).collect()
}
