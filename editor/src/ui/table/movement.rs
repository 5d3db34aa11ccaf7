//! Shows the last action happening: things slide and turn over, and points rise.

use egui::{Align2, Rect, Ui, emath::easing, vec2};
use tilewright::art::seat_colour;
use tilewright::view::{FEEL, Scene, Spot};

use super::camera::Lenses;
use crate::model::Session;
use crate::ui::widgets::pill;
use crate::ui::{Kit, theme};

#[derive(Default)]
pub struct Movement {
    /// The number of actions on the table when it was last drawn.
    position: Option<usize>,
    /// When the last of them began to be shown.
    began: Option<f64>,
    /// The points that are rising, each with its seat, place and starting time. They go on rising
    /// through the next action.
    rising: Vec<(usize, i64, egui::Pos2, f64)>,
    is_new: bool,
}

impl Movement {
    /// Keeps up with the game, and gives the things that are on their way. Going back moves nothing.
    pub fn follow(&mut self, ui: &Ui, session: &Session) -> Vec<Spot> {
        let (position, now) = (session.game().position(), ui.input(|input| input.time));
        let earlier = self.position.replace(position).unwrap_or(position);
        self.is_new = position > earlier;
        if position != earlier {
            self.began = self.is_new.then_some(now);
        }
        self.began.take_if(|began| now - *began > FEEL.slide_seconds.into());
        self.began.iter().flat_map(|_| &session.scene().motions).map(|motion| motion.to).collect()
    }

    pub fn show(&mut self, ui: &Ui, scene: &Scene, lenses: Lenses, kit: &mut Kit) {
        let now = ui.input(|input| input.time);
        for gain in scene.gains.iter().filter(|_| self.is_new) {
            let at = lenses.rect(scene, gain.spot).map(|rect| rect.center());
            let lower = vec2(0.0, FEEL.gain_spacing)
                * self.rising.iter().filter(|it| Some(it.2) == at).count() as f32;
            self.rising.extend(at.map(|at| (gain.seat, gain.points, at + lower, now)));
        }
        self.rising.retain(|&(.., began)| now - began < FEEL.rise_seconds.into());
        if let Some(began) = self.began {
            slide(ui, scene, lenses, (now - began) as f32 / FEEL.slide_seconds, kit);
        }
        for &(seat, points, at, began) in &self.rising {
            let share = (now - began) as f32 / FEEL.rise_seconds;
            let (mut painter, colour) = (ui.painter().clone(), seat_colour(seat));
            painter.set_opacity(4.0 * (1.0 - share));
            let at = at - vec2(0.0, FEEL.rise_pixels * easing::cubic_out(share));
            let colours = [colour, colour.ink()].map(theme::colour);
            pill(&painter, at, Align2::CENTER_CENTER, &format!("{points:+}"), 20.0, colours);
        }
        if self.began.is_some() || !self.rising.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}

fn slide(ui: &Ui, scene: &Scene, lenses: Lenses, share: f32, kit: &mut Kit) {
    let share = easing::cubic_out(share.min(1.0));
    for motion in &scene.motions {
        let picture = scene.sprite(motion.to).and_then(|sprite| sprite.picture.as_ref());
        let Some((picture, to)) = picture.zip(lenses.rect(scene, motion.to)) else { continue };
        // What comes from nowhere on the table drops onto it.
        let above = to.center() - vec2(0.0, if motion.turns_over { 0.0 } else { FEEL.drop_pixels });
        let from =
            motion.from.and_then(|it| lenses.rect(scene, it)).map_or(above, |it| it.center());
        let rect = Rect::from_center_size(from.lerp(to.center(), share), to.size());
        let width = if motion.turns_over { share } else { 1.0 };
        kit.gallery.paint_turning(ui.painter(), picture, rect, width);
    }
}
