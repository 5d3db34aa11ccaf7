//! The tiles that have been laid, and the pieces on them.

use egui::{Color32, Rect, Response, Sense, Tooltip, Ui, Vec2, vec2};
use tilewright::art::{Face, Picture};
use tilewright::view::{self, FEEL, SceneArea, Spot};

use super::camera::{Camera, Lens};
use super::hand::Hand;
use super::{lights, places, regions, targets, tooltip};
use crate::model::Session;
use crate::ui::side::Spotlight;
use crate::ui::{Kit, theme, widgets};

/// Gives the lens that it was drawn through.
pub fn show(
    ui: &mut Ui,
    camera: &mut Camera,
    session: &Session,
    hand: &mut Hand,
    moving: &[Spot],
    spotlight: &mut Spotlight,
    kit: &mut Kit,
) -> Option<Lens> {
    let board = session.scene().board.as_ref()?;
    let ground = ui.interact(ui.max_rect(), ui.scope_id().with("ground"), Sense::DRAG);
    ground.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Board"));
    let lens = camera.steer(ui, &ground, board.bounds);
    places::titles(ui, lens, session, board, spotlight, kit);
    paint(ui, lens, board, moving, kit);
    if session.builder.is_none() {
        lights::recent_points(ui.painter(), lens, session, board);
    }
    lights::on_board(ui.painter(), lens, session.scene(), board, spotlight, &kit.lit);
    squares(ui, lens, session, hand, kit);
    let is_on_target = other_targets(ui, lens, session, board, hand, kit);
    if let Some(pointer) = ground.hover_pos().filter(|_| !is_on_target && !ground.dragged()) {
        match regions::zone_at(lens, board, pointer) {
            Some(zone) => region(ui, &ground, lens, session, board, zone, kit),
            None => carry(
                ui,
                Rect::from_center_size(pointer, Vec2::splat(FEEL.tile * lens.scale)),
                session,
                hand,
                kit,
            ),
        }
    }
    if targets::wants_turn(ui) {
        hand.turn(1);
    }
    spare_hand(ui, session, hand, kit);
    camera.buttons(ui, lens);
    Some(lens)
}

fn paint(ui: &Ui, lens: Lens, board: &SceneArea, moving: &[Spot], kit: &mut Kit) {
    let painter = ui.painter();
    let still = board
        .sprites
        .iter()
        .enumerate()
        .filter(|&(sprite, _)| !moving.contains(&Spot::Board { sprite }));
    let faces = still.filter_map(|(_, it)| Some((it, lens.rect(it.rect), it.picture.as_ref()?)));
    let (tiles, pieces): (Vec<_>, Vec<_>) =
        faces.partition(|(sprite, ..)| matches!(sprite.face.as_deref(), Some(Face::Tile(_))));
    for (_, rect, _) in tiles.iter().filter(|(.., face)| face.is_rectangle()) {
        painter.rect_filled(rect.expand(1.0).translate(vec2(1.0, 3.0)), 2, theme::BAR);
    }
    for (_, rect, face) in &tiles {
        kit.gallery.paint(painter, *face, *rect);
    }
    for (sprite, ..) in &tiles {
        lights::mark(painter, lights::outline(lens, sprite), sprite);
    }
    for (_, rect, face) in pieces {
        // A piece stays large enough for its number to be read.
        kit.gallery.paint(
            painter,
            face,
            rect.expand(((20.0 - rect.width()) / 2.0).clamp(0.0, rect.width() / 2.0)),
        );
    }
}

fn squares(ui: &Ui, lens: Lens, session: &Session, hand: &mut Hand, kit: &mut Kit) {
    for (spot, ways) in hand.targets(session.scene()) {
        if let Spot::Square { rect, .. } = spot {
            let is_square = rect.width == rect.height;
            let outline =
                if is_square { (lens.rect(rect), 0.0) } else { lights::round(lens.rect(rect)) };
            targets::cell(ui, lens, outline, &ways, session, hand, kit);
        }
    }
}

/// Lights the zones, tiles and pieces that can be chosen. It says if the pointer is on any target.
fn other_targets(
    ui: &Ui,
    lens: Lens,
    session: &Session,
    board: &SceneArea,
    hand: &Hand,
    kit: &mut Kit,
) -> bool {
    let mut is_on_target = false;
    for (spot, offers) in hand.targets(session.scene()) {
        let offer = offers[0];
        match spot {
            Spot::Zone { sprite, zone } => {
                let piece =
                    view::Rect::around(board.sprites[sprite].anchor(zone), [FEEL.zone_dot; 2]);
                let dot = targets::dot(ui, lens.rect(piece), session, offer, kit);
                if dot.hovered() || dot.has_focus() {
                    is_on_target |= dot.hovered();
                    let lit = regions::light(ui.painter(), lens, session.scene(), board, spot);
                    widgets::explain(&dot, |ui| {
                        tooltip::preview(ui, session, offer);
                        ui.separator();
                        regions::describe(ui, &lit);
                    });
                }
            }
            Spot::Board { sprite } => {
                let outline = lights::outline(lens, &board.sprites[sprite]);
                targets::sprite(ui, lens, &board.sprites[sprite], session, offer, kit);
                is_on_target |= ui.rect_contains_pointer(outline.0);
            }
            Spot::Square { rect, .. } => is_on_target |= ui.rect_contains_pointer(lens.rect(rect)),
            Spot::Table { .. } | Spot::Seat { .. } => {}
        }
    }
    is_on_target
}

/// The regions under the pointer, and their tile large enough to make out what is on it.
fn region(
    ui: &Ui,
    ground: &Response,
    lens: Lens,
    session: &Session,
    board: &SceneArea,
    zone: Spot,
    kit: &mut Kit,
) {
    let lit = regions::light(ui.painter(), lens, session.scene(), board, zone);
    let Spot::Zone { sprite, .. } = zone else { return };
    Tooltip::for_widget(ground).at_pointer().gap(18.0).show(|ui| {
        ui.set_max_width(380.0);
        regions::describe(ui, &lit);
        ui.add_space(4.0);
        tooltip::sprite(ui, &board.sprites[sprite], kit);
    });
}

/// The ghost of the tile, following the pointer over ground where it cannot lie.
fn carry(ui: &Ui, rect: Rect, session: &Session, hand: &Hand, kit: &mut Kit) {
    if let Some(face) = hand.to_lay(session.scene()) {
        let tint = Color32::WHITE.gamma_multiply(0.5);
        kit.gallery.paint_tinted(ui.painter(), face.turned(hand.turns), rect, tint);
    }
}

/// Shows the tile and its arrows in a corner, if it lies in no pile that can be seen.
fn spare_hand(ui: &Ui, session: &Session, hand: &mut Hand, kit: &mut Kit) {
    let sprites = &session.scene().table.sprites;
    let is_unseen =
        |face: &&Picture| sprites.iter().all(|sprite| sprite.picture.as_ref() != Some(face));
    if let Some(face) = hand.to_lay(session.scene()).filter(is_unseen) {
        let rect =
            Rect::from_min_size(ui.max_rect().min + vec2(40.0, 12.0), Vec2::splat(FEEL.tile));
        kit.gallery.paint(ui.painter(), face.turned(hand.turns), rect);
        places::arrows(ui, rect, hand);
    }
}
