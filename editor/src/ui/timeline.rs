//! The game from start to end, with its scoring and the playtesters' notes.

use egui::{Align, Align2, Button, Layout, Panel, Pos2, Rect, Slider, Ui, lerp, pos2, vec2};

use super::widgets::{faint, hotspot};
use super::{Kit, fonts, theme};
use crate::model::{PlayCommand, Session};

pub fn show(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    let (position, length) = (session.game().position(), session.game().length());
    Panel::bottom("timeline").exact_size(42.0).frame(theme::bar(theme::BAR)).show(ui, |ui| {
        ui.horizontal_centered(|ui| {
            for (symbol, name, target) in [
                ("|◀", "To the start", 0),
                ("◀", "One action back", position.saturating_sub(1)),
                ("▶", "One action on", length.min(position + 1)),
                ("▶|", "To the end", length),
            ] {
                let button = ui.add_enabled(target != position, Button::new(symbol));
                kit.on_click(
                    button.accessible_name(name).on_hover_text(name),
                    PlayCommand::GoTo(target),
                );
            }
            track(ui, session, kit);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let turn = session.game().state().turn();
                ui.label(faint(format!("Turn {turn} · action {position} of {length}")));
            });
        });
    });
}

fn track(ui: &mut Ui, session: &Session, kit: &mut Kit) {
    const COUNTER_WIDTH: f32 = 180.0;
    let (game, mut position) = (session.game(), session.game().position());
    ui.spacing_mut().slider_width = ui.available_width() - COUNTER_WIDTH;
    let slider =
        Slider::new(&mut position, 0..=game.length().max(1)).show_value(false).smart_aim(false);
    let slider = ui.add_enabled(game.length() > 0, slider).accessible_name("Timeline");
    if slider.changed() {
        kit.send(PlayCommand::GoTo(position));
    }
    let rail = slider.rect.shrink2(vec2(slider.rect.height() / 2.5, 0.0));
    let at = |action: usize| -> Pos2 {
        let share = (action as f32 / game.length().max(1) as f32).min(1.0);
        pos2(lerp(rail.x_range(), share), rail.center().y)
    };
    for entry in &session.scene().sheet.entries {
        if let Some(action) = entry.action {
            ui.painter().circle(
                at(action) + vec2(0.0, 12.0),
                3.0,
                theme::seat(entry.seat),
                (0.5, theme::FAINT),
            );
        }
    }
    for (index, note) in game.notes().iter().enumerate() {
        let rect = Rect::from_center_size(at(note.action) - vec2(0.0, 11.0), vec2(16.0, 16.0));
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            "💬",
            fonts::plain(14.0),
            theme::TEXT,
        );
        let text = format!("{}: {}", note.author, note.text);
        let marker = hotspot(ui, rect, ("note", index), &format!("Note by {text}"), true);
        kit.on_click(marker.on_hover_text(text), PlayCommand::GoTo(note.action));
    }
}
