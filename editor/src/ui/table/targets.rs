//! The things that are lit because a click on them plays an action.

use egui::{Align2, Color32, Rect, Response, StrokeKind, Ui, Vec2};
use tilewright::view::{Offer, Sprite};

use super::hand::{Hand, offer_name, turns_of};
use super::{lights, tooltip};
use crate::model::{Play, Session};
use crate::ui::widgets::{hotspot, pill};
use crate::ui::{Kit, theme};

const GHOST: Color32 = Color32::from_rgba_premultiplied(225, 225, 225, 225);

/// A card, cell, pile, tile or piece that can be chosen.
pub fn sprite(
    ui: &Ui,
    outline: (Rect, f32),
    sprite: &Sprite,
    session: &Session,
    offer: usize,
    kit: &mut Kit,
) {
    let response = target(ui, outline.0, session, offer, kit);
    lights::ring(ui.painter(), outline, colour(session, offer, &response));
    ghost(ui, &response, outline.0, session, offer, kit);
    response.on_hover_ui(|ui| {
        if !sprite.about.is_empty() {
            tooltip::sprite(ui, sprite, kit);
            ui.separator();
        }
        tooltip::preview(ui, session, offer);
    });
}

/// A dot on a zone where a piece may go.
pub fn dot(ui: &Ui, piece: Rect, session: &Session, offer: usize, kit: &mut Kit) -> Response {
    let radius = (piece.width() * 0.22).max(4.0);
    let reach = Rect::from_center_size(piece.center(), Vec2::splat(radius * 3.0));
    let response = target(ui, reach, session, offer, kit);
    ui.painter().circle_filled(piece.center(), radius + 3.0, Color32::from_white_alpha(170));
    ui.painter().circle(
        piece.center(),
        radius,
        colour(session, offer, &response),
        (1.5, theme::INK),
    );
    ghost(ui, &response, piece, session, offer, kit);
    response
}

/// A free square, given the offers for each way round that the tile fits there.
///
/// A tile that does not fit as it is held turns on to the next way that does.
pub fn square(
    ui: &Ui,
    rect: Rect,
    ways: &[(usize, &Offer)],
    session: &Session,
    hand: &mut Hand,
    kit: &mut Kit,
) {
    let further = |offer: &Offer| (turns_of(offer).unwrap_or_default() + 4 - hand.turns) % 4;
    let Some(&(index, offer)) = ways.iter().min_by_key(|(_, offer)| further(offer)) else { return };
    let response = target(ui, rect, session, index, kit);
    let is_hinted = ways.iter().any(|(_, way)| session.hint.as_ref() == Some(&way.action));
    let colour = if is_hinted { theme::SKY } else { theme::GOLD };
    let strength = if further(offer) == 0 || is_hinted { 1.0 } else { 0.4 };
    let edge = (1.5, colour.gamma_multiply(strength));
    ui.painter().rect(
        rect.shrink(3.0),
        6,
        colour.gamma_multiply(0.2 * strength),
        edge,
        StrokeKind::Inside,
    );
    ghost(ui, &response, rect, session, index, kit);
    if response.hovered() && wants_turn(ui) {
        // Start from the way that is shown, so that every turn has an effect.
        hand.turns = turns_of(offer).unwrap_or_default();
    }
    response.on_hover_ui(|ui| tooltip::preview(ui, session, index));
}

/// Whether R or the right mouse button was pressed.
pub fn wants_turn(ui: &Ui) -> bool {
    let is_typing = ui.ctx().text_edit_focused();
    ui.input(|input| {
        input.pointer.secondary_clicked() || input.key_pressed(egui::Key::R) && !is_typing
    })
}

fn target(ui: &Ui, rect: Rect, session: &Session, index: usize, kit: &mut Kit) -> Response {
    let offer = &session.scene().offers[index];
    let response = hotspot(ui, rect, ("offer", index), &offer_name(offer), true);
    kit.on_click(response.clone(), Play::Act(offer.action.clone()));
    response
}

fn colour(session: &Session, offer: usize, response: &Response) -> Color32 {
    if response.hovered() || response.has_focus() {
        Color32::WHITE
    } else if session.hint.as_ref() == Some(&session.scene().offers[offer].action) {
        theme::SKY
    } else {
        theme::GOLD
    }
}

/// Under the pointer: what would be put there, and what it would score. Elsewhere, the hint.
fn ghost(ui: &Ui, response: &Response, rect: Rect, session: &Session, offer: usize, kit: &mut Kit) {
    let plate = |text: &str, fill| {
        pill(
            ui.painter(),
            rect.center_top(),
            Align2::CENTER_CENTER,
            text,
            13.0,
            [fill, theme::INK],
        );
    };
    if !response.hovered() && !response.has_focus() {
        if session.hint.as_ref() == Some(&session.scene().offers[offer].action) {
            plate("Hint", theme::SKY);
        }
        return;
    }
    if let Some(face) = &session.view.ghosts[offer] {
        kit.gallery.paint_tinted(ui.painter(), face, rect, GHOST);
    }
    if let Some(preview) = session.view.preview(session.game(), offer).filter(|it| it.points != 0) {
        plate(&format!("{:+}", preview.points), theme::of_points(preview.points));
    }
}
