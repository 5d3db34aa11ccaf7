//! The choices before a game: seats, variants and seed.

use egui::{DragValue, TextEdit, Ui, vec2};

use super::Kit;
use super::widgets::{self, bold, faint, primary, section};
use crate::model::{Command, Lobby, Seating};

pub fn show(ui: &mut Ui, lobby: &Lobby, kit: &mut Kit) {
    widgets::page(ui, 860.0, |ui| {
        ui.horizontal(|ui| {
            kit.on_click(ui.button("‹ Games"), Command::ShowStart);
            super::rulebook::button(ui, kit);
        });
        ui.add_space(10.0);
        ui.horizontal(|ui| {
            widgets::icon(ui, kit, lobby.ruleset.icon(), 64.0);
            ui.vertical(|ui| {
                ui.label(bold(lobby.ruleset.name(), 28.0));
                ui.label(lobby.ruleset.about());
            });
        });
        ui.add_space(14.0);
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.columns_const(|[left, right]| {
            section(left, "Players", |ui| seats(ui, lobby, kit));
            left.add_space(8.0);
            let start = primary("Start the game").min_size(vec2(left.available_width(), 42.0));
            kit.on_click(left.vertical_centered(|ui| ui.add(start)).inner, Seating::Start);
            section(right, "Variants and mods", |ui| variants(ui, lobby, kit));
        });
    });
}

fn seats(ui: &mut Ui, lobby: &Lobby, kit: &mut Kit) {
    ui.horizontal(|ui| {
        for count in lobby.ruleset.players() {
            let button =
                egui::Button::new(count.to_string()).selected(count == lobby.players.len());
            let button = ui.add(button.min_size(vec2(30.0, 28.0)));
            kit.on_click(
                button.accessible_name(widgets::counted(count, "player")),
                Seating::Count(count),
            );
        }
    });
    ui.add_space(4.0);
    for (seat, player) in lobby.players.iter().enumerate() {
        ui.horizontal(|ui| {
            widgets::picture(ui, kit, widgets::token(seat), 30.0);
            let mut renamed = player.clone();
            let field =
                TextEdit::singleline(&mut renamed.name).char_limit(40).margin(vec2(6.0, 5.0));
            let field = ui.add(field.desired_width(ui.available_width() - 130.0));
            if field.accessible_name(format!("Name of player {}", seat + 1)).changed() {
                kit.send(Seating::Seat(seat, renamed));
            }
            if lobby.takes_bots
                && let Some(player) = widgets::level(ui, seat, player)
            {
                kit.send(Seating::Seat(seat, player));
            }
        });
    }
    ui.separator();
    ui.horizontal(|ui| {
        let (label, mut seed) = (ui.label("Seed"), lobby.seed);
        if ui.add(DragValue::new(&mut seed)).labelled_by(label.id).changed() {
            kit.send(Seating::Seed(seed));
        }
        ui.label(faint("The same seed gives the same deal."));
    });
}

fn variants(ui: &mut Ui, lobby: &Lobby, kit: &mut Kit) {
    if let Some((source, on)) = widgets::variant_switches(ui, &lobby.available, &lobby.ruleset, kit)
    {
        kit.send(Seating::Switch(source, on));
    }
    if lobby.available.is_empty() {
        ui.label(faint("There are none yet. You can make one at the table."));
    }
}
