//! Each player's name, points and pieces left.

use egui::{Align, Frame, Label, Layout, Margin, Sense, Ui};

use super::scores::{Spotlight, reasons_tooltip};
use crate::model::{PlayCommand, Session};
use crate::ui::widgets::{self, bold, faint};
use crate::ui::{Kit, theme};

pub fn show(ui: &mut Ui, session: &Session, spotlight: &mut Spotlight, kit: &mut Kit) {
    let scene = session.scene();
    for (seat, view) in scene.seats.iter().enumerate() {
        let edge = if scene.seat_to_act == Some(seat) { theme::GOLD } else { theme::RAISED };
        let frame = Frame::new().fill(theme::RAISED).stroke((1.0, edge)).corner_radius(8);
        frame.inner_margin(Margin::symmetric(8, 2)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(5.0, 0.0);
            ui.horizontal(|ui| {
                widgets::picture(ui, kit, widgets::token(seat), 24.0);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    points(ui, session, seat, spotlight);
                    for (name, face, count) in view.tally.iter().rev() {
                        ui.label(format!("×{count}"))
                            .accessible_name(format!("{}: {count} × {name}", view.name));
                        ui.add_space(-4.0);
                        widgets::picture(ui, kit, face, 20.0).on_hover_text(name);
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        name(ui, session, seat, kit);
                    });
                });
            });
            if let Some(status) = &view.status {
                ui.label(faint(status));
            }
        });
        ui.add_space(-2.0);
    }
}

fn name(ui: &mut Ui, session: &Session, seat: usize, kit: &mut Kit) {
    let player = &session.game().players()[seat];
    let crown = if session.scene().sheet.winners.contains(&seat) { "🏆 " } else { "" };
    let name = Label::new(bold(format!("{crown}{}", player.name), 14.0)).truncate();
    if session.game().engine().has_no_rules() {
        ui.add(name);
        return;
    }
    let tip = format!("{}. Click to change who plays here.", widgets::level_name(player));
    let name = ui.add(name.sense(Sense::click())).on_hover_text(tip);
    egui::Popup::menu(&name).show(|ui| {
        if let Some(player) = widgets::levels(ui, player) {
            kit.send(PlayCommand::Seat(seat, player));
        }
    });
    if player.bot.is_some() && ui.available_width() > 24.0 {
        ui.label(faint("bot"));
    }
}

fn points(ui: &mut Ui, session: &Session, seat: usize, spotlight: &mut Spotlight) {
    let scene = session.scene();
    let total = scene.sheet.total(seat);
    let label =
        ui.add_sized([40.0, 24.0], Label::new(bold(total.to_string(), 18.0).color(theme::GOLD)));
    let label = label.accessible_name(format!("{}: {total} points", scene.seats[seat].name));
    reasons_tooltip(&label, session, spotlight, |entry| entry.seat == seat);
}
