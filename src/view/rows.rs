//! The sprites of the piles that are spread out: rows, fanned hands and supplies.

use super::blocks::{FAN_DROP, PlaceArea, is_hand};
use super::geometry::Rect;
use super::scene::{Spot, Sprite};
use super::sprites::Sprites;
use crate::art::{Picture, Shape};
use crate::state::{ItemId, Object};

/// The sizes to which the cards of a crowded row shrink, before they cover each other's words.
const SHRINKING: [f32; 5] = [1.0, 0.9, 0.8, 0.72, 0.64];
/// The degrees between two cards of a fan, and between its first and its last.
const FAN_STEP: f32 = 2.5;
const WIDEST_FAN: f32 = 14.0;

impl Sprites<'_> {
    pub fn row(&mut self, area: &PlaceArea, sprites: &mut Vec<Sprite>) {
        let (layout, mut items) =
            (&self.state.layout, Vec::from_iter(self.state.contents(area.place)));
        let is_hand = is_hand(layout, area.place);
        let is_held = is_hand && layout.owner(area.place).map(usize::from) == self.viewer;
        if is_held {
            self.put_in_order(&mut items);
        }
        let is_read_whole = |&item: &ItemId| {
            self.is_shown(item) && !self.state.kind(item).sides.front.is_read_by_its_corner()
        };
        let slots = slots(area, items.len(), is_hand, items.iter().any(is_read_whole));
        self.tray(area, sprites);
        for (item, Slot { rect, tilt, uncovered }) in items.into_iter().zip(slots) {
            let sprite = Sprite {
                held_as: self.held_as(item).filter(|_| is_held).map(str::to_owned),
                tilt,
                uncovered,
                ..self.sprite(Some(item), rect, area.shape)
            };
            self.add(sprites, sprite, Object::Item(item), None);
        }
    }

    /// One of each sort of thing, with the number of them.
    pub fn supply(&mut self, area: &PlaceArea, sprites: &mut Vec<Sprite>) {
        let mut sorts = indexmap::IndexMap::<Picture, Vec<ItemId>>::new();
        let mut items = Vec::from_iter(self.state.contents(area.place));
        items.sort_by_key(|&it| self.is_shown(it).then(|| self.state.item(it).kind));
        for item in items {
            sorts.entry(self.picture(item)).or_default().push(item);
        }
        self.tray(area, sprites);
        for (alike, slot) in sorts.values().zip(slots(area, sorts.len(), false, true)) {
            let spot = Spot::Table { sprite: sprites.len() };
            self.spots.extend(alike.iter().map(|&item| (Object::Item(item), spot)));
            let mut sprite = self.sprite(alike.first().copied(), slot.rect, area.shape);
            sprite.count_below(Some(alike.len()));
            self.name_after_pile(&mut sprite, area.place);
            sprites.push(Sprite { shape: Shape::Square, moved: false, moved_by: None, ..sprite });
        }
    }

    fn tray(&mut self, area: &PlaceArea, sprites: &mut Vec<Sprite>) {
        let name = self.state.layout.rule(area.place).name.clone();
        let tray = Sprite { name, ..self.sprite(None, area.rect, Shape::Landscape) };
        self.add(sprites, tray, Object::Place(area.place), None);
    }

    fn held_as(&self, item: ItemId) -> Option<&str> {
        self.is_shown(item).then(|| self.state.layout.kind_key(self.state.item(item).kind))
    }

    /// Sorts a hand as its holder likes it. Cards that have come since go last.
    fn put_in_order(&self, items: &mut [ItemId]) {
        let mut wanted = Vec::from_iter(self.hand_order.iter().map(|it| Some(it.as_str())));
        items.sort_by_cached_key(|&item| {
            let rank = wanted.iter().position(|&it| it.is_some() && it == self.held_as(item));
            rank.inspect(|&rank| wanted[rank] = None).unwrap_or(usize::MAX)
        });
    }
}

/// How one card of a row lies.
struct Slot {
    rect: Rect,
    tilt: f32,
    uncovered: f32,
}

/// Where so many cards go. A row starts at the left, and a hand fans out from the middle.
fn slots(area: &PlaceArea, count: usize, is_hand: bool, may_shrink: bool) -> Vec<Slot> {
    let room = area.rect;
    let capacity = |scale: f32| [area.columns, area.rows].map(|it| (it as f32 / scale) as usize);
    let sizes = &SHRINKING[..if may_shrink { SHRINKING.len() } else { 1 }];
    let fitting = sizes.iter().find(|&&it| capacity(it)[0] * capacity(it)[1] >= count);
    let scale = *fitting.unwrap_or(&sizes[sizes.len() - 1]);
    let ([columns, rows], [width, height]) = (capacity(scale), area.card.map(|it| it * scale));
    let lines = count.div_ceil(columns).clamp(1, rows);
    let across = if is_hand { 1 } else { columns }.max(count.div_ceil(lines));
    let [pitch, line_pitch] = [width, height].map(|side| side + area.gap * scale);
    let step = pitch.min((room.width - width) / (across.max(2) - 1) as f32);
    let spare = room.height - (lines - 1) as f32 * line_pitch - height;
    let slot = |index: usize| {
        let (column, line) = (index % across, index / across);
        let in_line = across.min(count - line * across);
        let (middle, y) = ((in_line - 1) as f32 / 2.0, room.y + line as f32 * line_pitch);
        let uncovered = if column + 1 < in_line { (step / width).min(1.0) } else { 1.0 };
        if !is_hand {
            let rect = Rect::new([room.x + column as f32 * step, y], [width, height]);
            return Slot { rect, tilt: 0.0, uncovered };
        }
        let (along, turn) = (column as f32 - middle, FAN_STEP.min(WIDEST_FAN / across as f32));
        // The cards lie on an arc, as far as there is room for one.
        let reach = (across - 1) as f32 / 2.0;
        let sag = (reach * step * (reach * turn).to_radians() / 2.0).min(height * FAN_DROP);
        let drop = sag * (along / reach.max(0.5)).powi(2) + (spare - sag).max(0.0) / 2.0;
        let x = room.centre()[0] + along * step - width / 2.0;
        Slot { rect: Rect::new([x, y + drop], [width, height]), tilt: along * turn, uncovered }
    };
    (0..count).map(slot).collect()
}
