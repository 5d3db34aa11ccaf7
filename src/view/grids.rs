//! The sprites of a grid: its cells, and what lies in them.

use super::blocks::{PlaceArea, shape_of};
use super::geometry::Rect;
use super::scene::{Spot, Sprite};
use super::sprites::Sprites;
use crate::art::{Build, CellsArt, Face, Icon, Picture};
use crate::geometry::Point;
use crate::ruleset::GridRule;
use crate::state::{At, ItemId, Object, PlaceId, Placement};

/// How much of a cell's width an item covers that lies over it.
const OVERLAY: f32 = 0.55;
/// How much of a hexagon a card can cover.
const INSIDE_HEXAGON: f32 = 0.8;
/// The most cards of a stack that peep out from under the top one.
const PEEPING: usize = 3;

impl Sprites<'_> {
    pub fn grid(&mut self, area: &PlaceArea, sprites: &mut Vec<Sprite>) {
        let layout = self.state.layout.clone();
        let Some(rule) = layout.rule(area.place).grid() else { return };
        let window = self.state.window(area.place);
        let is_shown = |&cell: &u16| {
            rule.point(cell)[1] < area.rows as i32
                && window.is_none_or(|it| it.contains(rule.point(cell)))
        };
        let cells = Vec::from_iter(rule.cell_ids().filter(is_shown));
        let frame = GridFrame::fitting(area, rule, &cells);
        let lies_over = |&place: &PlaceId| {
            let over = layout.rule(place).grid().and_then(|grid| grid.over);
            over == Some(layout.rule_index(area.place))
                && layout.owner(place) == layout.owner(area.place)
        };
        let is_simple = layout.is_simple(area.place);
        for &cell in &cells {
            let top = self.state.cells(area.place)[usize::from(cell)].filter(|_| is_simple);
            let mut sprite = self.sprite(top, frame.rect(rule.point(cell)), area.shape);
            sprite.is_vacant = self.state.cells(area.place)[usize::from(cell)].is_none();
            self.dress_cell(&mut sprite, area.place, rule, cell);
            self.add(sprites, sprite, Object::Cell(area.place, cell), top);
        }
        for grid in std::iter::once(area.place).chain(layout.place_ids().filter(lies_over)) {
            self.frames.insert(grid, frame);
            if grid != area.place || !is_simple {
                self.contents(grid, area.place, &cells, sprites);
            }
        }
    }

    fn dress_cell(&self, sprite: &mut Sprite, grid: PlaceId, rule: &GridRule, cell: u16) {
        if rule.is_drawn() {
            let art =
                CellsArt { tiling: rule.tiling, cells: vec![([0, 0], rule.art(cell))], ways: 0 };
            sprite.show(Picture::from(Face::Icon(Icon::None)).built(Build::Cells(art)));
            sprite.name =
                self.state.describe(&crate::state::Value::Object(Object::Cell(grid, cell)), None);
        }
        if let Some(sort) = rule.sort(cell) {
            sprite.name = format!("{}, {}", sort.name, sprite.name);
            sprite.about.extend(Some(sort.about.clone()).filter(|about| !about.is_empty()));
        }
        self.tag(sprite, Object::Cell(grid, cell));
    }

    /// Draws what a grid holds over the cells of `ground`, the lowest things first.
    fn contents(
        &mut self,
        grid: PlaceId,
        ground: PlaceId,
        cells: &[u16],
        sprites: &mut Vec<Sprite>,
    ) {
        let (state, mut drawn) = (self.state, Vec::new());
        for &cell in cells {
            let own =
                state.stack_at(grid, cell).filter(|&it| state.item(it).at == At::Cell(grid, cell));
            let is_piece = |item: &ItemId| matches!(*state.kind(*item).face, Face::Piece(_));
            let (pieces, cards): (Vec<_>, Vec<_>) = own.partition(is_piece);
            for (under, &card) in cards.iter().rev().enumerate() {
                let Some(mut rect) = state.placement(card).and_then(|at| self.lying(card, at))
                else {
                    continue;
                };
                if grid != ground {
                    rect = Rect::around(rect.centre(), [rect.width * OVERLAY; 2]);
                }
                let rise = (cards.len().min(PEEPING + 1) - 1).saturating_sub(under) as f32
                    * rect.width
                    * 0.04;
                drawn.push((
                    card,
                    Rect { x: rect.x - rise, y: rect.y - rise, ..rect },
                    cards.len(),
                ));
            }
            if let Some(rule) = state.layout.rule(grid).grid() {
                let room = self.frames[&grid].rect(rule.point(cell));
                let is_alone = grid == ground && rule.stack == 1;
                let share = if is_alone { 0.92 } else { OVERLAY };
                let rects = self.cluster(&pieces, room, share);
                drawn.extend(pieces.into_iter().zip(rects).map(|(piece, rect)| (piece, rect, 1)));
            }
            let below = self.spots[&Object::Cell(ground, cell)];
            self.spots.insert(Object::Cell(grid, cell), below);
        }
        let is_piece = |item| matches!(*state.kind(item).face, Face::Piece(_));
        drawn.sort_by_cached_key(|&(item, ..)| (is_piece(item), state.level(item)));
        for (item, rect, count) in drawn {
            let mut sprite = self.sprite(Some(item), rect, shape_of(&state.layout, grid));
            sprite.count = Some(count).filter(|&count| count > 1);
            if let (At::Cell(_, cell), true) = (state.item(item).at, grid != ground) {
                self.spots.insert(Object::Cell(grid, cell), Spot::Table { sprite: sprites.len() });
            }
            self.add(sprites, sprite, Object::Item(item), None);
        }
    }

    /// Where an item is drawn when it lies on a grid in this way.
    pub fn lying(&self, item: ItemId, at: Placement) -> Option<Rect> {
        let (frame, rule) = (self.frames.get(&at.place)?, self.state.layout.rule(at.place).grid()?);
        let cover = self.state.cover_at(item, at)?;
        let rect = cover.iter().map(|it| frame.rect(rule.point(it.0))).reduce(Rect::union)?;
        let is_inside = rule.tiling.sides().len() > 4 && self.state.kind(item).footprint.is_none();
        Some(if is_inside {
            Rect::around(rect.centre(), [rect.width * INSIDE_HEXAGON; 2])
        } else {
            rect
        })
    }
}

/// Where the cells of a grid are on the table.
#[derive(Clone, Copy)]
pub(super) struct GridFrame {
    area: PlaceArea,
    tiling: crate::geometry::Tiling,
    origin: [f32; 2],
    scale: f32,
}

impl GridFrame {
    /// The cells at the area's own size, from the origin.
    pub fn unplaced(area: &PlaceArea, rule: &GridRule) -> Self {
        Self { area: *area, tiling: rule.tiling, origin: [0.0; 2], scale: 1.0 }
    }

    fn fitting(area: &PlaceArea, rule: &GridRule, cells: &[u16]) -> Self {
        let frame = Self::unplaced(area, rule);
        let bounds = frame.bounds(cells.iter().map(|&cell| rule.point(cell)));
        let scale = (area.rect.width / bounds.width).min(area.rect.height / bounds.height);
        let origin = [0, 1].map(|axis| area.rect.centre()[axis] - bounds.centre()[axis] * scale);
        Self { origin, scale, ..frame }
    }

    pub fn bounds(self, cells: impl Iterator<Item = Point>) -> Rect {
        cells.map(|cell| self.rect(cell)).reduce(Rect::union).unwrap_or_default()
    }

    fn rect(self, cell: Point) -> Rect {
        let (PlaceArea { card, gap, .. }, position) = (self.area, self.tiling.position(cell));
        let along =
            |axis: usize| position[axis] / self.tiling.cell_size()[axis] * (card[axis] + gap);
        let corner = [0, 1].map(|axis| self.origin[axis] + along(axis) * self.scale);
        Rect::new(corner, card.map(|side| side * self.scale))
    }
}
