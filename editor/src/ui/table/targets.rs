//! The things that are lit because a click on them plays an action.

use egui::{Align2, Color32, Key, Rect, Response, StrokeKind, Ui, Vec2};
use tilewright::view::{Offer, Sprite};

use super::camera::Lens;
use super::hand::{Hand, offer_name, turns_of};
use super::{lights, tooltip};
use crate::model::{PlayCommand, Session};
use crate::ui::widgets::{explain, hotspot, pill};
use crate::ui::{Kit, theme};

const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
const GHOST: Color32 = Color32::from_rgba_premultiplied(225, 225, 225, 225);

/// A card, cell, pile, tile or piece that can be chosen.
pub fn sprite(
    ui: &Ui,
    lens: Lens,
    sprite: &Sprite,
    session: &Session,
    offer: usize,
    kit: &mut Kit,
) {
    let outline = lights::uncovered(lens, sprite);
    let response = target(ui, outline.0, session, offer, kit);
    match colour(session, offer, &response) {
        theme::GOLD if sprite.is_vacant => lights::vacancy(ui.painter(), outline, sprite),
        colour => {
            lights::tilted(ui.painter(), lens, sprite, || {
                lights::ring(ui.painter(), outline, colour);
            });
        }
    }
    ghost(ui, &response, outline.0, session, offer, kit);
    explain(&response, |ui| {
        ui.scope(|ui| tooltip::preview(ui, session, offer));
        if !sprite.about.is_empty() {
            ui.separator();
            tooltip::sprite(ui, sprite, kit);
        }
    });
}

/// A dot on a zone where a piece may go.
pub fn dot(ui: &Ui, piece: Rect, session: &Session, offer: usize, kit: &mut Kit) -> Response {
    let radius = (piece.width() * 0.22).max(4.0);
    let reach = Rect::from_center_size(piece.center(), Vec2::splat(radius * 3.0));
    let response = target(ui, reach, session, offer, kit);
    // A plus on a dark disc, so that it is not taken for one of the tile's own symbols.
    let (painter, centre) = (ui.painter(), piece.center());
    let ink = Some(colour(session, offer, &response))
        .filter(|&it| it != theme::GOLD)
        .unwrap_or(Color32::WHITE);
    painter.circle(centre, radius + 2.5, theme::BAR, (1.5, ink));
    painter.hline(centre.x - radius * 0.7..=centre.x + radius * 0.7, centre.y, (2.0, ink));
    painter.vline(centre.x, centre.y - radius * 0.7..=centre.y + radius * 0.7, (2.0, ink));
    ghost(ui, &response, piece, session, offer, kit);
    response
}

/// A free cell, given the offers for each way round that the thing in hand fits there.
///
/// If the tile does not fit the way that it is held, it is shown turned to the next way that fits.
pub fn cell(
    ui: &Ui,
    lens: Lens,
    (rect, radius): (Rect, f32),
    offers: &[usize],
    session: &Session,
    hand: &mut Hand,
    kit: &mut Kit,
) {
    let ways = Vec::from_iter(offers.iter().map(|&it| (it, &session.scene().offers[it])));
    let further = |offer: &Offer| hand.steps_to(offer);
    let Some(&(index, offer)) = ways.iter().min_by_key(|(_, offer)| further(offer)) else { return };
    let response = target_known_as(ui, rect, session, index, ways[0].0, kit);
    let is_hinted = ways.iter().any(|(_, way)| session.hint.as_ref() == Some(&way.action));
    let colour = if is_hinted { theme::SKY } else { theme::GOLD };
    let strength = if further(offer) == 0 || is_hinted { 1.0 } else { 0.4 };
    let edge = (1.5, colour.gamma_multiply(strength));
    ui.painter().rect(
        rect.shrink(3.0),
        radius.max(6.0),
        colour.gamma_multiply(0.2 * strength),
        edge,
        StrokeKind::Inside,
    );
    let lies = offer.laying.as_ref().filter(|_| response.hovered() || response.has_focus());
    ghost(ui, &response, lies.map_or(rect, |it| lens.rect(it.rect)), session, index, kit);
    if (response.hovered() || response.has_focus()) && wants_turn(ui) {
        // Start from the way that is shown, so that every turn has an effect.
        hand.turns = turns_of(offer).unwrap_or_default();
    }
    explain(&response, |ui| tooltip::preview(ui, session, index));
}

/// Whether R or the right mouse button was pressed.
pub fn wants_turn(ui: &Ui) -> bool {
    let is_typing = ui.ctx().text_edit_focused();
    ui.input(|input| input.pointer.secondary_clicked() || input.key_pressed(Key::R) && !is_typing)
}

fn target(ui: &Ui, rect: Rect, session: &Session, index: usize, kit: &mut Kit) -> Response {
    target_known_as(ui, rect, session, index, index, kit)
}

/// The focus stays with an `id` as a tile is turned, but never passes to the next question's targets.
fn target_known_as(
    ui: &Ui,
    rect: Rect,
    session: &Session,
    index: usize,
    id: usize,
    kit: &mut Kit,
) -> Response {
    let offer = &session.scene().offers[index];
    let response =
        hotspot(ui, rect, ("offer", session.game().position(), id), &offer_name(offer), true);
    // With the focus nowhere, an arrow key takes it to the first target.
    let is_arrow = |key| ui.input(|input| input.key_pressed(key));
    if ARROWS.into_iter().any(is_arrow) && ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
    kit.on_click(response.clone(), PlayCommand::Act(offer.action.clone()));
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
    let offers = &session.scene().offers;
    if offers[offer].ends_game && !offers.iter().all(|offer| offer.ends_game) {
        pill(
            ui.painter(),
            rect.center(),
            Align2::CENTER_CENTER,
            "🏁",
            18.0,
            [theme::TEXT, theme::INK],
        );
    }
    if !response.hovered() && !response.has_focus() {
        if session.hint.as_ref() == Some(&session.scene().offers[offer].action) {
            plate("Hint", theme::SKY);
        }
        return;
    }
    let laid = offers[offer].laying.as_ref().map(|laying| &laying.picture);
    if let Some(face) = laid.or(offers[offer].picture.as_ref()) {
        kit.gallery.paint_tinted(ui.painter(), face, rect, GHOST);
    }
    if let Some(preview) =
        session.view.preview(session.game(), offer).filter(|it| !it.badge.is_empty())
    {
        plate(&preview.badge, tooltip::colour(preview));
    }
}
