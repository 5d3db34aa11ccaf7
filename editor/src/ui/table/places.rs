//! The piles, the grids and the players' own panels.

use egui::{Align2, Color32, Rect, StrokeKind, Ui, Vec2, vec2};
use tilewright::art::Picture;
use tilewright::view::{Panel, SceneArea, Spot, Sprite};

use super::camera::Lens;
use super::hand::Hand;
use super::{lights, targets, tooltip};
use crate::model::Session;
use crate::ui::side::{Spotlight, reasons_tooltip};
use crate::ui::widgets::{self, hotspot, line, pill};
use crate::ui::{Kit, fonts, theme};

pub fn show(
    ui: &Ui,
    lens: Lens,
    session: &Session,
    hand: &mut Hand,
    moving: &[Spot],
    spotlight: &mut Spotlight,
    kit: &mut Kit,
) {
    let scene = session.scene();
    titles(ui, lens, session, &scene.table, spotlight, kit);
    let (targets, to_lay) = (hand.targets(scene), hand.to_lay(scene));
    let in_hand = scene
        .table
        .sprites
        .iter()
        .position(|it| it.is_carried && to_lay.is_some() && it.picture.as_ref() == to_lay);
    for (index, sprite) in scene.table.sprites.iter().enumerate() {
        let face =
            sprite.picture.as_ref().filter(|_| !moving.contains(&Spot::Table { sprite: index }));
        let held = face.filter(|_| in_hand == Some(index)).map(|face| face.turned(hand.turns));
        let face = held.as_ref().or(face);
        lights::tilted(ui.painter(), lens, sprite, || paint(ui, lens, sprite, face, kit));
    }
    // Targets come after all the sprites, so that a ghost is over those that it would cover.
    for (index, sprite) in scene.table.sprites.iter().enumerate() {
        let outline = lights::uncovered(lens, sprite);
        match targets.iter().find(|(spot, _)| *spot == Spot::Table { sprite: index }) {
            Some((_, offers)) if scene.offers[offers[0]].laying.is_some() => {
                targets::cell(ui, lens, outline, offers, session, hand, kit);
            }
            Some((_, offers)) => targets::sprite(ui, lens, sprite, session, offers[0], kit),
            None if sprite.face.is_some() || sprite.refusal.is_some() => {
                let spot = hotspot(ui, outline.0, ("sprite", index), &sprite.name, false);
                spot.on_hover_ui(|ui| tooltip::sprite(ui, sprite, kit));
            }
            None => {}
        }
    }
    for sprite in &scene.table.sprites {
        if let Some(count) = sprite.count {
            let size = (lens.rect(sprite.rect).width() * 0.17).round().clamp(9.0, 13.0);
            let (at, colours) = (lens.point(sprite.count_at), [theme::BAR, theme::TEXT]);
            pill(ui.painter(), at, Align2::CENTER_CENTER, &count.to_string(), size, colours);
        }
    }
    if let Some(index) = in_hand {
        arrows(ui, lens.rect(scene.table.sprites[index].rect), hand);
    }
    if scene.board.is_none() && targets::wants_turn(ui) {
        hand.turn(1);
    }
}

/// The players' panels and the captions of an area.
pub fn titles(
    ui: &Ui,
    lens: Lens,
    session: &Session,
    area: &SceneArea,
    spotlight: &mut Spotlight,
    kit: &mut Kit,
) {
    for each in &area.panels {
        panel(ui, lens, session, each, spotlight, kit);
    }
    for caption in &area.captions {
        let (rect, colour) = (lens.rect(caption.rect), theme::TEXT.gamma_multiply(0.8));
        let font = fonts::bold((rect.height() * 0.8).round().clamp(9.0, 14.0));
        line(ui.painter(), rect, &caption.text, font, colour);
    }
}

fn panel(
    ui: &Ui,
    lens: Lens,
    session: &Session,
    panel: &Panel,
    spotlight: &mut Spotlight,
    kit: &mut Kit,
) {
    let (scene, painter, seat) = (session.scene(), ui.painter(), panel.seat);
    let is_to_act = scene.seat_to_act == Some(seat);
    let edge = if is_to_act { (2.0, theme::GOLD) } else { (1.0, Color32::from_white_alpha(22)) };
    painter.rect(
        lens.rect(panel.rect),
        16.0 * lens.scale,
        Color32::from_black_alpha(70),
        edge,
        StrokeKind::Inside,
    );
    let header = lens.rect(panel.header);
    let (token, rest) = header.split_left_right_at_x(header.min.x + header.height());
    let (name, score) = rest.split_left_right_at_x(rest.max.x - header.height() * 1.8);
    let font = fonts::bold((header.height() * 0.52).round().clamp(11.0, 22.0));
    kit.gallery.paint(painter, widgets::token(seat), token.shrink(token.height() * 0.1));
    line(painter, name.shrink2(vec2(3.0, 0.0)), &scene.seats[seat].name, font.clone(), theme::TEXT);
    painter.text(
        score.right_center(),
        Align2::RIGHT_CENTER,
        scene.sheet.total(seat),
        font,
        theme::GOLD,
    );
    let score =
        hotspot(ui, score, ("total", seat), &format!("Score of {}", scene.seats[seat].name), false);
    reasons_tooltip(&score, session, spotlight, |entry| entry.seat == seat);
}

fn paint(ui: &Ui, lens: Lens, sprite: &Sprite, face: Option<&Picture>, kit: &mut Kit) {
    let (painter, (rect, radius)) = (ui.painter(), lights::outline(lens, sprite));
    let Some(face) = face else {
        let edge = (1.0, Color32::from_white_alpha(18));
        painter.rect(rect, radius, Color32::from_black_alpha(35), edge, StrokeKind::Inside);
        return;
    };
    if face.is_rectangle() {
        let depth = if sprite.count.is_some_and(|count| count > 1) { 4.0 } else { 1.5 };
        painter.rect_filled(
            rect.translate(vec2(0.4, 1.0) * depth),
            radius,
            Color32::from_black_alpha(110),
        );
    }
    kit.gallery.paint(painter, face, lens.rect(sprite.rect));
    if sprite.is_carried {
        lights::ring(painter, (rect, radius), theme::GREEN);
    } else {
        lights::mark(painter, (rect, radius), sprite);
    }
}

/// The green arrows on either side of the tile that is to be laid.
pub fn arrows(ui: &Ui, tile: Rect, hand: &mut Hand) {
    for (centre, symbol, name, turns) in [
        (tile.left_center() - vec2(15.0, 0.0), "↺", "Turn anticlockwise", -1),
        (tile.right_center() + vec2(15.0, 0.0), "↻", "Turn clockwise", 1),
    ] {
        let arrow =
            hotspot(ui, Rect::from_center_size(centre, Vec2::splat(28.0)), name, name, true);
        let fill = if arrow.hovered() { Color32::WHITE } else { theme::GREEN };
        ui.painter().circle(centre, 13.0, fill, (1.0, theme::INK));
        ui.painter().text(centre, Align2::CENTER_CENTER, symbol, fonts::bold(20.0), theme::INK);
        if arrow
            .on_hover_text(format!("{name}. R and the right mouse button turn it too."))
            .clicked()
        {
            hand.turn(turns);
        }
    }
}
