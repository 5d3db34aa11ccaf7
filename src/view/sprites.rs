//! Turns the items of a game into sprites, and remembers which sprite shows which object.

use rustc_hash::FxHashMap;

use super::arrange::{Arrangement, Site, shape_of};
use super::geometry::{Rect, tile_shape};
use super::scene::{Area, Spot, Sprite};
use crate::art::{Face, Picture, PieceArt, Shape, TileArt};
use crate::ruleset::{Kind, PileStyle};
use crate::state::{At, ItemId, Object, PlaceId, State};

const PIECE: f32 = 30.0;
/// How much of a cell's width an item covers that lies over it.
const OVERLAY: f32 = 0.55;

pub(super) struct Sprites<'a> {
    pub state: &'a State,
    pub viewer: Option<usize>,
    /// The items to mark, each with the seat that touched it.
    pub touched: FxHashMap<ItemId, usize>,
    /// The kinds of the hidden cards that have backs of their own.
    pub backs: FxHashMap<ItemId, &'a Kind>,
    pub spots: FxHashMap<Object, Spot>,
}

impl Sprites<'_> {
    pub fn table(&mut self, arrangement: Arrangement) -> Area {
        let mut sprites = Vec::new();
        for site in &arrangement.sites {
            match self.state.layout.rule(site.place).pile().map(|pile| pile.style) {
                Some(PileStyle::Stack) => self.stack(site, &mut sprites),
                Some(_) => self.row(site, &mut sprites),
                None => self.grid(site, &mut sprites),
            }
        }
        let Arrangement { size, captions, panels, .. } = arrangement;
        Area { bounds: Rect::new([0.0, 0.0], size), sprites, captions, panels }
    }

    fn stack(&mut self, site: &Site, sprites: &mut Vec<Sprite>) {
        let (top, count) =
            (self.state.contents(site.place).last(), self.state.contents(site.place).count());
        let mut sprite = self.sprite(top, site.rect, site.shape);
        let is_shuffled = self.state.pile(site.place).is_some_and(|pile| pile.shuffled > 0);
        sprite.count = Some(count).filter(|&count| count > 1 || is_shuffled);
        let pile = &self.state.layout.rule(site.place).name;
        sprite.name = format!("{pile}: {}", sprite.name);
        self.add(sprites, sprite, Object::Place(site.place), top);
    }

    fn row(&mut self, site: &Site, sprites: &mut Vec<Sprite>) {
        let items: Vec<_> = self.state.contents(site.place).collect();
        let across = items.len().div_ceil(site.rows).max(site.columns);
        let step = (site.rect.width - site.card[0]) / (across.max(2) - 1) as f32;
        let mut tray = self.sprite(None, site.rect, Shape::Landscape);
        tray.name = self.state.layout.rule(site.place).name.clone();
        self.add(sprites, tray, Object::Place(site.place), None);
        for (index, item) in items.into_iter().enumerate() {
            let (column, row) = ((index % across) as f32, (index / across) as f32);
            let corner =
                [site.rect.x + column * step, site.rect.y + row * (site.card[1] + site.gap)];
            let sprite = self.sprite(Some(item), Rect::new(corner, site.card), site.shape);
            self.add(sprites, sprite, Object::Item(item), None);
        }
    }

    fn grid(&mut self, site: &Site, sprites: &mut Vec<Sprite>) {
        let layout = self.state.layout.clone();
        let lies_over = |&place: &PlaceId| {
            let over = layout.rule(place).grid().and_then(|grid| grid.over);
            over == Some(layout.rule_index(site.place))
                && layout.owner(place) == layout.owner(site.place)
        };
        for grid in std::iter::once(site.place).chain(layout.place_ids().filter(lies_over)) {
            for (&item, cell) in self.state.cells(grid).iter().zip(0..) {
                let [x, y] = layout.cell_position(grid, cell);
                let offset = |index: u16, side: f32| f32::from(index - 1) * (side + site.gap);
                let corner =
                    [site.rect.x + offset(x, site.card[0]), site.rect.y + offset(y, site.card[1])];
                let mut rect = Rect::new(corner, site.card);
                if grid != site.place {
                    rect = Rect::around(rect.centre(), [site.card[0] * OVERLAY; 2]);
                }
                if grid == site.place || item.is_some() {
                    let sprite = self.sprite(item, rect, shape_of(&layout, grid));
                    self.add(sprites, sprite, Object::Cell(grid, cell), item);
                } else if let Some(&below) = self.spots.get(&Object::Cell(site.place, cell)) {
                    self.spots.insert(Object::Cell(grid, cell), below);
                }
            }
        }
    }

    fn add(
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

    /// The tiles in the order in which they were laid, then the pieces on them.
    pub fn board(&mut self) -> Area {
        let board = &self.state.board;
        let mut sprites = Vec::new();
        for laid in &board.tiles {
            let sprite = sprites.len();
            let zones = self.state.tile(laid.item).map_or(0, |tile| tile.zones.len());
            let spot_of =
                |zone: usize| (Object::Zone(laid.item, zone as u8), Spot::Zone { sprite, zone });
            self.spots.extend((0..zones).map(spot_of));
            self.spots.insert(Object::Item(laid.item), Spot::Board { sprite });
            let square = Rect::square(laid.placement.x, laid.placement.y);
            sprites.push(self.sprite(Some(laid.item), square, Shape::Square));
        }
        let bounds =
            sprites.iter().map(|tile| tile.rect).reduce(Rect::union).unwrap_or(Rect::square(0, 0));
        for (index, &piece) in board.pieces.iter().enumerate() {
            let at = self.state.item(piece).at;
            let At::Zone(tile, zone) = at else { continue };
            let Some(&Spot::Board { sprite }) = self.spots.get(&Object::Item(tile)) else {
                continue;
            };
            let [x, y] = sprites[sprite].anchor(zone.into());
            let earlier =
                board.pieces[..index].iter().filter(|&&other| self.state.item(other).at == at);
            let shift = earlier.count() as f32 * PIECE * 0.6;
            self.spots.insert(Object::Item(piece), Spot::Board { sprite: sprites.len() });
            sprites.push(self.sprite(
                Some(piece),
                Rect::around([x + shift, y], [PIECE; 2]),
                Shape::Round,
            ));
        }
        Area { bounds, sprites, captions: Vec::new(), panels: Vec::new() }
    }

    fn sprite(&self, item: Option<ItemId>, rect: Rect, shape: Shape) -> Sprite {
        let shown = item.and_then(|item| self.upper_kind(item));
        let picture = item.map(|item| self.picture(item));
        let moved_by = item.and_then(|item| self.touched.get(&item).copied());
        let blank = if item.is_some() { "face down" } else { "empty" };
        Sprite {
            rect,
            shape: item.map_or(shape, |item| self.state.kind(item).shape()),
            face: picture.as_ref().map(|it| it.face().clone()),
            picture,
            name: shown.map_or(blank, |kind| &kind.name).to_owned(),
            about: shown.map(|kind| kind.about.clone()).unwrap_or_default(),
            count: None,
            moved: moved_by.is_some(),
            moved_by,
            is_carried: false,
            refusal: None,
        }
    }

    /// A card in a private hand is shown to its owner. One that lies face down is shown to nobody.
    fn is_shown(&self, item: ItemId) -> bool {
        let in_hand = match self.state.item(item).at {
            At::Pile(place) => self.state.is_private_to(place, self.viewer),
            _ => false,
        };
        self.state.knows(self.viewer, item) && (in_hand || self.state.item(item).face_up)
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

    pub fn picture(&self, item: ItemId) -> Picture {
        let kind = self.state.kind(item);
        if !self.is_shown(item) {
            return self.backed(item).map_or(&kind.sides.pile_back, |it| &it.sides.back).clone();
        }
        match (&*kind.face, self.state.laid(item)) {
            (Face::Piece(piece), _) => {
                Face::Piece(PieceArt { seat: self.state.item(item).owner, ..piece.clone() }).into()
            }
            (Face::Tile(tile), Ok(laid)) => {
                Face::Tile(TileArt { turns: laid.placement.turns, ..tile.clone() }).into()
            }
            _ => kind.sides.front.clone(),
        }
    }

    /// As [`Self::find`], for an object of an earlier moment. A square stands for the tile on it.
    pub fn find_laid(&self, object: Object) -> Vec<Spot> {
        let mut tiles = self.state.board.tiles.iter();
        match object {
            Object::Placement(at) => {
                let index = tiles.position(|it| (it.placement.x, it.placement.y) == (at.x, at.y));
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
            Object::Placement(at) => {
                vec![Spot::Square { rect: Rect::square(at.x, at.y), turns: at.turns }]
            }
            Object::Region(region) => {
                let zones = self.state.region_zones(region);
                zones.flat_map(|(tile, zone)| self.find(Object::Zone(tile, zone))).collect()
            }
            _ => Vec::from_iter(self.spots.get(&object).copied()),
        }
    }
}

impl Sprite {
    /// The point of a tile's zone at which a piece stands; for anything else, its centre.
    pub fn anchor(&self, zone: usize) -> [f32; 2] {
        let Some(Face::Tile(tile)) = self.face.as_deref() else { return self.rect.centre() };
        let [x, y] = tile_shape(tile).anchor(zone);
        [self.rect.x + x, self.rect.y + y]
    }
}
