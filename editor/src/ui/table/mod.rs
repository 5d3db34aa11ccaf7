//! The table: piles and grids, the board, and all that can be clicked on them.

mod arranging;
mod board;
pub mod by_hand;
mod camera;
mod dragging;
mod ending;
mod hand;
mod lights;
mod movement;
mod places;
mod regions;
mod targets;
mod tooltip;

use egui::{CentralPanel, Color32, Label, Panel, Rect, Ui, Vec2};
use tilewright::view::{FEEL, Scene};

use super::side::Spotlight;
use super::{Kit, theme, widgets};
use crate::model::{PlayCommand, Session};
use camera::{Camera, Lens, Lenses};
pub use hand::{Hand, offer_name};
use movement::Movement;
pub use tooltip::preview;

/// Beside a board, for the arrows on either side of a tile.
const ROOM_FOR_ARROWS: f32 = 64.0;

#[derive(Default)]
pub struct TablePanel {
    pub hand: Hand,
    camera: Camera,
    ending: ending::EndingBanner,
    movement: Movement,
    dragging: dragging::Dragging,
    /// Those of the last frame, which is what a drag began on.
    lenses: Option<Lenses>,
}

impl TablePanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        mut spotlight: Spotlight,
        kit: &mut Kit,
    ) {
        let strip =
            egui::Frame::new().fill(theme::FELT_EDGE).inner_margin(egui::Margin::symmetric(10, 2));
        Panel::top("progress").frame(strip).show_separator_line(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.add(Label::new(widgets::faint(&session.scene().progress)).wrap());
        });
        CentralPanel::no_frame().show(ui, |ui| {
            let (scene, whole) = (session.scene(), ui.max_rect());
            if whole.size().min_elem() < 8.0 * FEEL.margin {
                return;
            }
            widgets::felt(ui.painter(), whole);
            reshape(ui, session, kit);
            let (places, board) = split(scene, whole);
            if session.builder.is_none() {
                self.ending.show(ui, whole, session, &mut spotlight, kit);
            }
            if board.is_some() {
                ui.painter().rect_filled(places, 0, Color32::from_black_alpha(50));
            }
            let side = if board.is_some() { ROOM_FOR_ARROWS / 2.0 } else { FEEL.margin };
            let room = places.shrink2(egui::vec2(side, FEEL.margin));
            let lens = Lens::fitting(scene.table.bounds, room, largest_scale(scene));
            self.hand.is_arranging &= scene.handling.is_some();
            let lenses = self.lenses.filter(|_| !self.hand.is_arranging);
            self.camera.is_still =
                lenses.is_some_and(|it| self.dragging.follow(ui, it, scene, kit));
            let moving = self.movement.follow(ui, session);
            places::show(ui, lens, session, &mut self.hand, &moving, &mut spotlight, kit);
            lights::on_table(ui.painter(), lens, scene, &spotlight, &kit.lit);
            let board = board.and_then(|board| {
                let mut ui = ui.new_child(egui::UiBuilder::new().id_salt("board").max_rect(board));
                ui.set_clip_rect(board);
                let lens = board::show(
                    &mut ui,
                    &mut self.camera,
                    session,
                    &mut self.hand,
                    &moving,
                    &mut spotlight,
                    kit,
                );
                lens.zip(Some(board))
            });
            let lenses = *self.lenses.insert(Lenses { table: lens, board });
            match self.hand.is_arranging {
                true => arranging::show(ui, lens, scene, kit),
                false => by_hand::show(ui, lenses, session, &mut self.hand, kit),
            }
            self.movement.show(ui, scene, lenses, kit);
            self.dragging.show(ui, lenses, session, &self.hand, kit);
        });
    }
}

/// Beside a board the piles stay small; otherwise a small game may grow to fill the window.
fn largest_scale(scene: &Scene) -> f32 {
    if scene.board.is_some() { 1.1 } else { FEEL.largest_fit }
}

/// The most room that the piles and grids may have.
fn room_for_places(scene: &Scene, whole: Rect) -> Vec2 {
    let share = match (&scene.board, scene.table.panels.is_empty()) {
        (None, _) => 1.0,
        (Some(_), true) => 0.2,
        (Some(_), false) => 0.45,
    };
    whole.size() * egui::vec2(share, 1.0) - Vec2::splat(2.0 * FEEL.margin)
}

/// Has the table laid out again if the window has a new shape. A panel that opens only shrinks it.
fn reshape(ui: &Ui, session: &Session, kit: &mut Kit) {
    /// What the bars and the panel at the side usually take.
    const SURROUNDINGS: Vec2 = egui::vec2(336.0, 160.0);
    let usual = (ui.ctx().content_rect().size() - SURROUNDINGS).max(Vec2::splat(8.0 * FEEL.margin));
    let room = room_for_places(session.scene(), Rect::from_min_size(egui::Pos2::ZERO, usual));
    let aspect = room.x.max(1.0) / room.y;
    if (aspect / session.look.aspect).ln().abs() > 0.05 {
        kit.send(PlayCommand::Reshape(aspect));
    }
}

/// The rectangles of the places and of the board.
fn split(scene: &Scene, whole: Rect) -> (Rect, Option<Rect>) {
    if scene.board.is_none() {
        return (whole, None);
    }
    let room = Rect::from_min_size(whole.min, room_for_places(scene, whole));
    let bounds = scene.table.bounds;
    let width = Lens::fitting(bounds, room, largest_scale(scene)).rect(bounds).width();
    let width = if scene.table.sprites.is_empty() { 0.0 } else { width + ROOM_FOR_ARROWS };
    let (places, board) = whole.split_left_right_at_x(whole.min.x + width);
    (places, Some(board))
}
