//! What is said of the thing under the pointer.

use egui::{Color32, RichText, Ui};
use tilewright::art::Face;
use tilewright::view::{Preview, Sprite};

use crate::model::Session;
use crate::ui::widgets::{self, bold, faint, signed};
use crate::ui::{Kit, theme};

fn is_worth_a_look(sprite: &Sprite) -> bool {
    sprite.face.as_deref().is_some_and(|face| !matches!(face, Face::Back(_)))
}

/// A card or tile, large enough to read, with what it does.
pub fn sprite(ui: &mut Ui, sprite: &Sprite, kit: &mut Kit) {
    ui.horizontal_top(|ui| {
        if let Some(face) = sprite.picture.as_ref().filter(|_| is_worth_a_look(sprite)) {
            widgets::picture(ui, kit, face, 150.0);
        }
        ui.vertical(|ui| {
            ui.set_max_width(220.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.label(bold(&sprite.name, 15.0));
            for fact in &sprite.about {
                ui.label(RichText::new(fact).size(13.0));
            }
            if let Some(count) = sprite.count {
                ui.label(faint(format!("{count} in this pile")));
            }
            if let Some(reason) = &sprite.refusal {
                ui.label(faint(format!("Not now: {reason}.")).color(theme::RED));
            }
        });
    });
}

/// What a move would score, and why.
pub fn preview(ui: &mut Ui, session: &Session, offer: usize) {
    let scene = session.scene();
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(bold(&scene.offers[offer].title, 14.0));
    if scene.offers[offer].ends_game {
        ui.label(bold("🏁 This ends the game.", 13.0).color(theme::RED));
    }
    if let Some(caution) = &scene.offers[offer].caution {
        ui.label(bold(caution, 13.0).color(theme::RED));
    }
    let Some(preview) = session.view.preview(session.game(), offer) else { return };
    ui.label(match preview.range {
        None | Some([0, 0]) => faint(&preview.summary),
        Some(_) => bold(&preview.summary, 13.0).color(colour(preview)),
    });
    for difference in &preview.differences {
        ui.horizontal(|ui| {
            ui.label(signed(difference.after - difference.before));
            ui.label(RichText::new(&difference.label).size(13.0));
            if Some(difference.seat) != session.view.viewer {
                ui.label(faint(format!("for {}", scene.seats[difference.seat].name)));
            }
        });
        difference.sum.iter().for_each(|sum| drop(ui.label(faint(format!("      {sum}")))));
    }
    if preview.more > 0 {
        ui.label(faint(format!("and {} more", preview.more)));
    }
}

/// The colour of a gain or of a loss, if a move cannot be the other.
pub fn colour(preview: &Preview) -> Color32 {
    match preview.range {
        Some([least, most]) if least >= 0 || most <= 0 => theme::of_points(least + most),
        _ => theme::TEXT,
    }
}
