//! Drags things across the table: as legal moves, by hand, or to put a hand in order.

use egui::{Align2, Color32, CursorIcon, Key, Pos2, Rect, StrokeKind, Ui, Vec2};
use tilewright::art::{Face, Picture};
use tilewright::view::{FEEL, HandOption, Scene, Spot};

use super::camera::Lenses;
use super::hand::Hand;
use super::{lights, tooltip};
use crate::model::{PlayCommand, Session};
use crate::ui::widgets::pill;
use crate::ui::{Kit, theme};

#[derive(Default)]
pub struct Dragging {
    held: Option<Dragged>,
    /// Whether the present press has been looked at already.
    is_considered: bool,
}

struct Dragged {
    /// None once a move has picked it up, since it is then whatever the scene says is carried.
    from: Option<Spot>,
    by_hand: Option<HandOption>,
    picture: Option<Picture>,
    size: Vec2,
}

/// What letting go would do.
struct Release {
    rect: Rect,
    command: PlayCommand,
    offer: Option<usize>,
}

impl Dragging {
    /// Picks up whatever a drag has begun on, and says whether anything is held.
    pub fn follow(&mut self, ui: &Ui, lenses: Lenses, scene: &Scene, kit: &mut Kit) -> bool {
        let (origin, is_dragging) = ui.input(|input| {
            let pointer = &input.pointer;
            (pointer.press_origin(), pointer.primary_down() && pointer.is_decidedly_dragging())
        });
        let is_new = is_dragging && !std::mem::replace(&mut self.is_considered, is_dragging);
        self.is_considered = is_dragging;
        let is_ours = |at: &Pos2| {
            ui.max_rect().contains(*at)
                && ui.ctx().layer_id_at(*at).is_none_or(|it| it == ui.layer_id())
        };
        if let Some(origin) = origin.filter(|_| is_new).filter(is_ours) {
            self.held = Dragged::at(origin, lenses, scene, kit);
        }
        self.held.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));
        self.held.is_some()
    }

    pub fn show(&mut self, ui: &Ui, lenses: Lenses, session: &Session, hand: &Hand, kit: &mut Kit) {
        let (Some(held), scene) = (&self.held, session.scene()) else { return };
        let (pointer, is_down) =
            ui.input(|it| (it.pointer.latest_pos(), it.pointer.primary_down()));
        let releases = held.releases(lenses, scene, hand);
        for release in &releases {
            let edge = (1.5, theme::GOLD.gamma_multiply(0.6));
            ui.painter().rect_stroke(release.rect, 6, edge, StrokeKind::Inside);
        }
        let chosen = pointer.and_then(|at| {
            let under = releases.into_iter().rfind(|it| it.rect.contains(at));
            held.reordering(at, lenses, scene).or(under)
        });
        if !is_down {
            chosen.into_iter().for_each(|release| kit.send(release.command));
            self.held = None;
            return;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if let Some(pointer) = pointer {
            held.paint(ui, pointer, chosen.as_ref(), lenses, session, hand, kit);
        }
    }
}

impl Dragged {
    fn at(origin: Pos2, lenses: Lenses, scene: &Scene, kit: &mut Kit) -> Option<Self> {
        let from = lenses.sprite_at(scene, origin)?;
        let (sprite, size) = (scene.sprite(from)?, lenses.rect(scene, from)?.size());
        let is_piece = matches!(sprite.face.as_deref(), Some(Face::Piece(_)));
        let most =
            if is_piece && scene.board.is_some() { FEEL.piece_pixels } else { f32::INFINITY };
        let size = size.min(Vec2::splat(most));
        let by_hand = scene.handling.as_ref().and_then(|it| it.dragging(from)).cloned();
        let held = Self { from: Some(from), by_hand, picture: sprite.picture.clone(), size };
        let drags = Vec::from_iter(
            scene.offers.iter().filter(|it| it.drag.is_some_and(|it| it.from == from)),
        );
        match drags[..] {
            [only] if only.drag?.to.is_none() && !only.ends_game && only.caution.is_none() => {
                kit.send(PlayCommand::Act(only.action.clone()));
                Some(Self { from: None, ..held })
            }
            [] if held.by_hand.is_none() && sprite.held_as.is_none() => None,
            _ => Some(held),
        }
    }

    fn is_it(&self, scene: &Scene, spot: Spot) -> bool {
        self.from
            .map_or_else(|| scene.sprite(spot).is_some_and(|it| it.is_carried), |it| it == spot)
    }

    /// The last of those at a point is the one that is meant.
    fn releases(&self, lenses: Lenses, scene: &Scene, hand: &Hand) -> Vec<Release> {
        if let Some((option, handling)) = self.by_hand.as_ref().zip(scene.handling.as_ref()) {
            let start = self.from.and_then(|it| lenses.rect(scene, it)).map(|it| it.center());
            let release = |landing| {
                let rect =
                    lenses.landing(landing).filter(|it| start.is_none_or(|at| !it.contains(at)))?;
                let command = PlayCommand::MoveByHand(option.filled(&landing.name));
                Some(Release { rect, command, offer: None })
            };
            return handling.landings_for(option).filter_map(release).collect();
        }
        let mut offers = Vec::from_iter(scene.offers.iter().enumerate());
        offers.sort_by_key(|(_, it)| (hand.holds(it), std::cmp::Reverse(hand.steps_to(it))));
        let releases = offers.into_iter().filter_map(|(index, offer)| {
            let to = offer.drag.filter(|it| self.is_it(scene, it.from))?.to?;
            let command = PlayCommand::Act(offer.action.clone());
            Some(Release { rect: lenses.shown(scene, to)?, command, offer: Some(index) })
        });
        releases.collect()
    }

    fn reordering(&self, at: Pos2, lenses: Lenses, scene: &Scene) -> Option<Release> {
        let to = lenses.sprite_at(scene, at)?;
        let command = PlayCommand::OrderHand(scene.hand_order_after(self.from?, to)?);
        Some(Release { rect: lenses.rect(scene, to)?, command, offer: None })
    }

    #[expect(clippy::too_many_arguments)]
    fn paint(
        &self,
        ui: &Ui,
        pointer: Pos2,
        chosen: Option<&Release>,
        lenses: Lenses,
        session: &Session,
        hand: &Hand,
        kit: &mut Kit,
    ) {
        let (scene, painter) = (session.scene(), ui.painter());
        chosen.iter().for_each(|it| lights::ring(painter, (it.rect, 6.0), Color32::WHITE));
        let index = chosen.and_then(|it| it.offer);
        let offer = index.map(|it| &scene.offers[it]);
        let laid = offer.and_then(|it| Some((it.laying.as_ref()?, lenses.of(it.spot?)?)));
        let carried = scene.table.sprites.iter().find(|it| it.is_carried && self.from.is_none());
        let loose = match hand.to_lay(scene) {
            Some(picture) if self.by_hand.is_none() => Some(picture.turned(hand.turns)),
            _ => carried.map_or(&self.picture, |it| &it.picture).clone(),
        };
        let (picture, rect) = match laid {
            Some((laying, lens)) => (Some(laying.picture.clone()), lens.rect(laying.rect)),
            None => (loose, Rect::from_center_size(pointer, self.size)),
        };
        if let Some(picture) = picture {
            kit.gallery.paint_tinted(painter, picture, rect, Color32::WHITE.gamma_multiply(0.9));
        }
        if let Some(preview) = index.and_then(|it| session.view.preview(session.game(), it)) {
            let flag = if offer.is_some_and(|it| it.ends_game) { " 🏁" } else { "" };
            let (text, colours) =
                (preview.badge.clone() + flag, [tooltip::colour(preview), theme::INK]);
            if !text.is_empty() {
                pill(painter, rect.center_top(), Align2::CENTER_CENTER, text.trim(), 15.0, colours);
            }
        }
    }
}
