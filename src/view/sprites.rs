//! Turns the items of a game into sprites, and remembers which sprite shows which object.

use rustc_hash::FxHashMap;

use super::FEEL;
use super::blocks::{FOOT, PlaceArea, ShownVariable};
use super::geometry::{Rect, zone_shapes};
use super::grids::GridFrame;
use super::packing::Arrangement;
use super::scene::{SceneArea, Spot, Sprite};
use crate::art::{Build, Dress, Face, Picture, PieceArt, Shape, TileArt, ZoneArt};
use crate::geometry::Tiling;
use crate::ruleset::caption::plain_text;
use crate::ruleset::{Kind, PileStyle};
use crate::state::{ItemId, Object, PlaceId, State};

/// How much of a card's width a piece covers that stands on it.
const RIDER: f32 = 0.42;

pub(super) struct Sprites<'a> {
    pub state: &'a State,
    pub viewer: Option<usize>,
    /// The items to mark, each with the seat that touched it.
    pub touched: FxHashMap<ItemId, usize>,
    /// A face-down card that the viewer has just looked at, and so is shown.
    pub looked_at: Option<ItemId>,
    pub hand_order: &'a [String],
    /// The kinds of the hidden cards that have backs of their own.
    pub backs: FxHashMap<ItemId, &'a Kind>,
    pub spots: FxHashMap<Object, Spot>,
    /// Where each grid that has been drawn is.
    pub frames: FxHashMap<PlaceId, GridFrame>,
    /// Where the first cell of each board is, if there are several.
    pub origins: FxHashMap<PlaceId, [f32; 2]>,
    /// Each counter, with the index of its sprite.
    pub counters: Vec<(ShownVariable, usize)>,
}

impl Sprites<'_> {
    pub fn table(&mut self, arrangement: Arrangement) -> SceneArea {
        let mut sprites = Vec::new();
        for area in &arrangement.areas {
            match self.state.layout.rule(area.place).pile().map(|pile| pile.style) {
                Some(PileStyle::Stack) => self.stack(area, &mut sprites),
                Some(PileStyle::Tally) => self.supply(area, &mut sprites),
                Some(_) => self.row(area, &mut sprites),
                None => self.grid(area, &mut sprites),
            }
        }
        self.counters = arrangement.counters.iter().copied().zip(sprites.len()..).collect();
        sprites.extend(arrangement.counters.iter().map(|counter| self.counter(counter)));
        self.add_riders(&mut sprites, |sprite| Spot::Table { sprite });
        let Arrangement { size, captions, panels, .. } = arrangement;
        SceneArea { bounds: Rect::new([0.0, 0.0], size), sprites, captions, panels }
    }

    fn stack(&mut self, area: &PlaceArea, sprites: &mut Vec<Sprite>) {
        let (top, count) =
            (self.state.contents(area.place).last(), self.state.contents(area.place).count());
        let mut sprite = self.sprite(top, area.rect, area.shape);
        let is_shuffled = self.state.pile(area.place).is_some_and(|pile| pile.shuffled > 0);
        sprite.count_below(Some(count).filter(|&count| count > 1 || is_shuffled));
        self.name_after_pile(&mut sprite, area.place);
        self.add(sprites, sprite, Object::Place(area.place), top);
    }

    pub fn name_after_pile(&self, sprite: &mut Sprite, pile: PlaceId) {
        let pile = &self.state.layout.rule(pile).name;
        if !pile.is_empty() {
            sprite.name = format!("{pile}: {}", sprite.name);
        }
    }

    /// Draws what stands on the things of one area, and what stands on that.
    pub fn add_riders(&mut self, sprites: &mut Vec<Sprite>, spot: fn(usize) -> Spot) {
        let state = self.state;
        let bearers = state.extras.riders.iter().filter_map(|&rider| state.bearers(rider).nth(1));
        let mut bearers = Vec::from_iter(bearers);
        bearers.sort_by_cached_key(|&bearer| state.bearers(bearer).count());
        for bearer in indexmap::IndexSet::<_>::from_iter(bearers) {
            let below = match self.spots.get(&Object::Item(bearer)) {
                Some(&at @ (Spot::Table { sprite } | Spot::Board { sprite }))
                    if at == spot(sprite) =>
                {
                    sprites[sprite].rect
                }
                _ => continue,
            };
            let riders = Vec::from_iter(state.riders(bearer));
            let rects = match *state.kind(bearer).face {
                Face::Piece(_) => {
                    let share = 1.0 / state.kind(bearer).piece.scale;
                    self.cluster(&riders, Rect { y: below.y - below.height * 0.3, ..below }, share)
                }
                _ => self.cluster(&riders, below, RIDER),
            };
            for (rider, rect) in riders.into_iter().zip(rects) {
                self.spots.insert(Object::Item(rider), spot(sprites.len()));
                sprites.push(self.sprite(Some(rider), rect, Shape::Round));
            }
        }
    }

    /// Sets things side by side in the middle of `room`, each at most this share of its width.
    pub fn cluster(&self, items: &[ItemId], room: Rect, share: f32) -> Vec<Rect> {
        let across = (items.len() as f32).sqrt().ceil().max(1.0);
        let (rows, width) = ((items.len() as f32 / across).ceil(), room.width.min(room.height));
        let (side, [x, y]) =
            (width * if across > 1.0 { share.min(0.92 / across) } else { share }, room.centre());
        let place = |(index, &item): (usize, &ItemId)| {
            let (column, row) = (index as f32 % across, (index as f32 / across).floor());
            let centre =
                [x + (column - (across - 1.0) / 2.0) * side, y + (row - (rows - 1.0) / 2.0) * side];
            Rect::around(centre, [side * self.state.kind(item).piece.scale; 2])
        };
        items.iter().enumerate().map(place).collect()
    }

    pub fn add(
        &mut self,
        sprites: &mut Vec<Sprite>,
        sprite: Sprite,
        object: Object,
        item: Option<ItemId>,
    ) {
        let spot = Spot::Table { sprite: sprites.len() };
        self.spots.extend(
            item.map(Object::Item).into_iter().chain([object]).map(|object| (object, spot)),
        );
        sprites.push(sprite);
    }

    pub fn sprite(&self, item: Option<ItemId>, rect: Rect, shape: Shape) -> Sprite {
        let shown = item.and_then(|item| self.upper_kind(item));
        let picture = item.map(|item| self.picture(item));
        let moved_by = item.and_then(|item| self.touched.get(&item).copied());
        let blank = if item.is_some() { "face down" } else { "empty" };
        let is_round =
            |it: &Picture| it.tiling() != Tiling::Squares || matches!(**it.face(), Face::Piece(_));
        let mut sprite = Sprite {
            rect,
            shape: if picture.as_ref().is_some_and(is_round) {
                Shape::Round
            } else {
                item.map_or(shape, |item| self.state.kind(item).shape())
            },
            face: picture.as_ref().map(|it| it.face().clone()),
            picture,
            name: shown.map_or(blank, |kind| &kind.name).to_owned(),
            about: shown.map(|kind| kind.about.clone()).unwrap_or_default(),
            count: None,
            count_at: [rect.x + rect.width * 0.92, rect.y + rect.height * 0.94],
            moved: moved_by.is_some(),
            moved_by,
            is_carried: false,
            held_as: None,
            uncovered: 1.0,
            tilt: 0.0,
            is_vacant: false,
            refusal: None,
        };
        if let Some(item) = item {
            if let Some(face) = self.state.face(item).filter(|_| shown.is_some()) {
                sprite.name = format!("{}: {}", sprite.name, plain_text(face));
            }
            if shown.is_some()
                && !self.state.is_in_sight(self.viewer, item)
                && self.looked_at == Some(item)
            {
                sprite.about.push("It lies face down. You see it until your next move.".to_owned());
            }
            self.tag(&mut sprite, Object::Item(item));
        }
        sprite
    }

    /// A card in a private hand is shown to its owner. One that lies face down is shown to nobody.
    pub fn is_shown(&self, item: ItemId) -> bool {
        self.state.is_in_sight(self.viewer, item)
            || self.looked_at == Some(item) && self.state.knows(self.viewer, item)
    }

    /// The kind whose own back a face-down item shows, if it has one.
    fn backed(&self, item: ItemId) -> Option<&Kind> {
        let known = self.state.knows(self.viewer, item).then(|| self.state.kind(item));
        known.or_else(|| self.backs.get(&item).copied())
    }

    /// The kind whose front is up: its own, or the one that is printed on its back.
    fn upper_kind(&self, item: ItemId) -> Option<&Kind> {
        if self.is_shown(item) {
            return Some(self.state.kind(item));
        }
        Some(&self.state.ruleset().kinds[self.backed(item)?.sides.reverse?])
    }

    /// An item as it lies.
    pub fn picture(&self, item: ItemId) -> Picture {
        self.upright(item).turned(self.state.placement(item).map_or(0, |at| at.turns))
    }

    /// An item as it is now, but not turned.
    pub fn upright(&self, item: ItemId) -> Picture {
        let (state, kind) = (self.state, self.state.kind(item));
        let front = &kind.sides.front;
        if !self.is_shown(item) {
            return self.backed(item).map_or(&kind.sides.pile_back, |it| &it.sides.back).clone();
        }
        match &*kind.face {
            Face::Piece(piece) => {
                let picture = front.with_face(Face::Piece(PieceArt {
                    seat: state.item(item).owner,
                    ..piece.clone()
                }));
                match (front.build(), state.face(item)) {
                    (Some(Build::Piece(dress)), Some(face)) => picture.built(Build::Piece(Dress {
                        face: Some(plain_text(face)),
                        ..dress.clone()
                    })),
                    _ => picture,
                }
            }
            Face::Tile(tile) if state.board.has_changed_marks(item) => {
                let zone = |(art, zone): (&ZoneArt, u8)| {
                    let all = state.ruleset().landscape.marks.values().enumerate();
                    let marks = all
                        .map(|(index, mark)| (mark.icon.clone(), state.marks(item, zone, index)));
                    ZoneArt { marks: marks.filter(|it| it.1 > 0).collect(), ..art.clone() }
                };
                let zones = tile.zones.iter().zip(0..).map(zone).collect();
                front.with_face(Face::Tile(TileArt { zones, ..tile.clone() }))
            }
            _ => front.clone(),
        }
    }

    /// As [`Self::find`], for an object of an earlier moment. A placement leads to the tile that
    /// now lies there.
    pub fn find_laid(&self, object: Object) -> Vec<Spot> {
        let mut tiles = self.state.board.tiles.iter();
        match object {
            Object::Placement(at) if self.state.layout.rule(at.place).is_board() => {
                let index = tiles.position(|it| it.placement.cell() == at.cell());
                Vec::from_iter(index.map(|sprite| Spot::Board { sprite }))
            }
            Object::Region(region) if !tiles.any(|it| it.item == region.tile) => Vec::new(),
            _ => self.find(object),
        }
    }

    /// Where to look for an object. A region is in many places, and a hidden item in none.
    pub fn find(&self, object: Object) -> Vec<Spot> {
        match object {
            Object::Player(seat) => vec![Spot::Seat { seat: seat.into() }],
            Object::Placement(at) => match self.state.layout.rule(at.place).grid() {
                Some(grid) => {
                    let cell = grid.cell_at(at.moved([-1, -1]).point());
                    cell.map(|cell| self.find(Object::Cell(at.place, cell))).unwrap_or_default()
                }
                None => vec![Spot::Square { rect: self.cell_of_board(at), turns: at.turns }],
            },
            Object::Region(region) => {
                let zones = self.state.region_zones(region);
                zones.flat_map(|(tile, zone)| self.find(Object::Zone(tile, zone))).collect()
            }
            _ => Vec::from_iter(self.spots.get(&object).copied()),
        }
    }
}

impl Sprite {
    /// Puts a number under it, where that covers none of its words.
    pub(super) fn count_below(&mut self, count: Option<usize>) {
        let Rect { y, width, height, .. } = self.rect;
        let lower = FOOT * 0.5 * (width / FEEL.tile).min(1.0);
        (self.count, self.count_at) = (count, [self.rect.centre()[0], y + height + lower]);
    }

    pub(super) fn show(&mut self, picture: Picture) {
        (self.face, self.picture) = (Some(picture.face().clone()), Some(picture));
    }
    /// The point of a tile's zone at which a piece stands; for anything else, its centre.
    pub fn anchor(&self, zone: usize) -> [f32; 2] {
        let Some(shape) = self.picture.as_ref().and_then(zone_shapes) else {
            return self.rect.centre();
        };
        let [x, y] = shape.anchor(zone);
        [self.rect.x + x, self.rect.y + y]
    }
}
