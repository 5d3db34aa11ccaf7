//! The room that each pile, grid and counter takes, with its caption.

use super::FEEL;
use super::geometry::Rect;
use super::grids::GridFrame;
use super::packing::TableSize;
use super::scene::Caption;
use crate::art::{Picture, Shape};
use crate::geometry::Tiling;
use crate::ruleset::{Facing, GridRule, Kind, PileRole, PileRule, PileStyle, PlaceForm};
use crate::state::{Layout, PlaceId, State};

/// Between two cards of one place.
const GAP: f32 = 8.0;
pub(super) const CAPTION: f32 = 28.0;
const COUNTER: f32 = 72.0;
/// Under a stack, for the number of its cards.
pub(super) const FOOT: f32 = 22.0;
/// How far the ends of a fanned hand hang down, against the height of a card.
pub(super) const FAN_DROP: f32 = 0.12;
/// The size of what lies in a supply, and the most sorts of it that have room at that size.
const SUPPLY_SCALE: f32 = 0.7;
const MOST_SUPPLIED: usize = 4;
/// The size of a player's own face-down stack, against that of a card that can be read.
const DECK_SCALE: f32 = 0.8;
/// How many cards wide a hand is whose cards the viewer cannot see.
const HIDDEN_HAND: usize = 2;
/// The longest side of a grid for cards that cover several cells, which must be read beside it.
const PLOT_SIDE: f32 = 440.0;
/// The side of a cell of such a card while it lies in a pile.
const PLOT_CELL: f32 = 52.0;

/// Where a place's cards go.
#[derive(Clone, Copy)]
pub(super) struct PlaceArea {
    pub place: PlaceId,
    pub rect: Rect,
    /// Where its block begins, and so do the others of its row.
    pub top: f32,
    pub shape: Shape,
    pub card: TableSize,
    pub gap: f32,
    pub columns: usize,
    pub rows: usize,
}

/// Where a variable of the game or of a player is shown.
#[derive(Clone, Copy)]
pub(super) struct ShownVariable {
    pub variable: usize,
    pub owner: Option<u8>,
    pub rect: Rect,
}

/// A place or a counter, from the origin.
pub(super) struct Block {
    pub size: TableSize,
    pub area: Option<PlaceArea>,
    pub counter: Option<ShownVariable>,
    pub caption: Option<Caption>,
}

/// It keeps clear of the ring around a lit card.
fn caption(text: &str, width: f32) -> Caption {
    Caption { rect: Rect::new([0.0, 0.0], [width, CAPTION - 6.0]), text: text.to_owned() }
}

impl Block {
    /// One for each variable of an owner that the table shows.
    pub fn counters(layout: &Layout, owner: Option<u8>) -> impl Iterator<Item = Self> {
        let variables = layout.ruleset.variables.values().enumerate();
        let shown = variables.filter(move |(_, it)| {
            it.shown.is_some() && it.on.is_none() && it.per_player == owner.is_some()
        });
        shown.map(move |(variable, rule)| Self {
            size: [COUNTER, CAPTION + COUNTER],
            area: None,
            counter: Some(ShownVariable {
                variable,
                owner,
                rect: Rect::new([0.0, CAPTION], [COUNTER; 2]),
            }),
            caption: Some(caption(&rule.name, COUNTER + 2.0 * GAP)),
        })
    }

    /// None for a place that is not drawn. A row is folded into `folds` lines.
    pub fn place(state: &State, place: PlaceId, folds: usize, is_a_rivals: bool) -> Option<Self> {
        let (layout, rule) = (&*state.layout, state.layout.rule(place));
        let (columns, rows, scale) = match &rule.form {
            PlaceForm::Grid(grid) if grid.over.is_none() => {
                (grid.columns.into(), rows_in_use(state, place, grid), 1.0)
            }
            PlaceForm::Pile(pile) if pile.style == PileStyle::Stack => (
                1,
                1,
                pile.scale
                    * if pile.face == Facing::Down && rule.per_player { DECK_SCALE } else { 1.0 },
            ),
            PlaceForm::Pile(pile) if pile.style == PileStyle::Row => match pile.slots as usize {
                slots if is_a_rivals && pile.face == Facing::Owner => {
                    (slots.min(HIDDEN_HAND), 1, pile.scale)
                }
                slots => {
                    // A hand may come to hold more, and those overlap.
                    let fewest = if pile.role == PileRole::Hand { 4 } else { 2 };
                    let columns = slots.div_ceil(folds).max(slots.min(fewest));
                    // Playing cards overlap, where others need another line.
                    let front = resident(layout, place).map(|it| &it.sides.front);
                    let is_one_fan =
                        is_hand(layout, place) && front.is_some_and(Picture::is_read_by_its_corner);
                    (columns, if is_one_fan { 1 } else { slots.div_ceil(columns) }, pile.scale)
                }
            },
            PlaceForm::Pile(pile) if pile.style == PileStyle::Tally => {
                let kinds = layout.ruleset.kinds.values();
                let sorts = kinds.filter(|it| it.home == Some(layout.rule_index(place))).count();
                (sorts.clamp(1, MOST_SUPPLIED), 1, pile.scale * SUPPLY_SCALE)
            }
            _ => return None,
        };
        let shape = shape_of(layout, place);
        let own_size = || resident(layout, place)?.sides.front.card_size();
        let size = rule.size.or_else(own_size);
        let card = size.map_or(shape.size(), |it| it.shaped(shape).on_table());
        let card = plot_size(layout, place).unwrap_or(card).map(|side| side * scale);
        let mut area = PlaceArea {
            place,
            rect: Rect::default(),
            top: 0.0,
            shape,
            card,
            gap: GAP,
            columns,
            rows,
        };
        let size = match rule.grid() {
            Some(grid) => size_of_grid(layout, grid, &mut area),
            None => {
                let fan =
                    if is_hand(layout, place) && columns > 1 { FAN_DROP * card[1] } else { 0.0 };
                [columns as f32 * (card[0] + GAP) - GAP, rows as f32 * (card[1] + GAP) - GAP + fan]
            }
        };
        // A player's own grid needs no caption to say whose it is, and room is scarce there.
        // Nor does a grid that is all there is.
        let is_alone = || layout.place_ids().all(|it| it == place || !is_drawn(layout, it));
        let is_plain = rule.grid().is_some() && (rule.per_player || is_alone());
        let has_caption = !rule.name.is_empty() && !is_plain;
        let top = if has_caption { CAPTION } else { 0.0 };
        let foot = rule.pile().filter(|pile| pile.style != PileStyle::Row).map_or(0.0, |_| FOOT);
        Some(Self {
            size: [size[0], top + size[1] + foot],
            area: Some(PlaceArea { rect: Rect::new([0.0, top], size), ..area }),
            counter: None,
            caption: has_caption.then(|| caption(&rule.name, size[0] + 2.0 * GAP)),
        })
    }
}

/// Whether a place has room of its own among the piles and grids.
pub(super) fn is_drawn(layout: &Layout, place: PlaceId) -> bool {
    match &layout.rule(place).form {
        PlaceForm::Grid(grid) => grid.over.is_none(),
        PlaceForm::Pile(pile) => pile.style != PileStyle::Hidden,
        PlaceForm::Board { .. } => false,
    }
}

pub(super) fn is_supply(layout: &Layout, place: PlaceId) -> bool {
    layout.rule(place).pile().is_some_and(|pile| pile.style == PileStyle::Tally)
}

/// Whether it is a row of cards that a player holds.
pub(super) fn is_hand(layout: &Layout, place: PlaceId) -> bool {
    let is_held = |pile: &PileRule| pile.role == PileRole::Hand && pile.style == PileStyle::Row;
    layout.owner(place).is_some() && layout.rule(place).pile().is_some_and(is_held)
}

/// Where nothing is enforced, a plain grid may never be used, so only one of its empty rows is shown.
fn rows_in_use(state: &State, place: PlaceId, grid: &GridRule) -> usize {
    if !state.has_no_rules() || !state.layout.is_simple(place) {
        return grid.rows.into();
    }
    let last = state.cells(place).iter().rposition(Option::is_some);
    last.map_or(1, |cell| cell / usize::from(grid.columns) + 2).min(grid.rows.into())
}

fn size_of_grid(layout: &Layout, grid: &GridRule, area: &mut PlaceArea) -> TableSize {
    if grid.is_drawn() || layout.has_footprints {
        let shape = if grid.tiling == Tiling::Squares { Shape::Square } else { Shape::Round };
        *area = PlaceArea { shape, card: grid.tiling.cell_size(), gap: 0.0, ..*area };
    }
    // A grid that grows is shown whole, so its cells are smaller until it has grown.
    let is_shown = |cell: &[i32; 2]| {
        cell[1] < area.rows as i32
            && grid.extent.is_none_or(|it| cell[0] <= it[0].into() && cell[1] <= it[1].into())
    };
    let cells = grid.cell_ids().map(|cell| grid.point(cell)).filter(is_shown);
    let Rect { width, height, .. } = GridFrame::unplaced(area, grid).bounds(cells);
    let scale =
        if layout.has_footprints { (PLOT_SIDE / width.max(height)).clamp(0.5, 1.0) } else { 1.0 };
    [width * scale, height * scale]
}

/// For an open pile that cards of several cells pass through: what holds the largest of them.
fn plot_size(layout: &Layout, place: PlaceId) -> Option<TableSize> {
    layout.rule(place).pile().filter(|pile| pile.face != Facing::Down)?;
    let kinds = || layout.ruleset.kinds.values();
    let is_resident = |kind: &Kind| kind.home == Some(layout.rule_index(place));
    let has_residents = kinds().any(is_resident);
    let plots = kinds().filter(|it| it.footprint.is_some() && (!has_residents || is_resident(it)));
    let sizes = plots.map(|kind| kind.sides.front.size().map(|side| side / FEEL.tile * PLOT_CELL));
    sizes.reduce(|one, other| [one[0].max(other[0]), one[1].max(other[1])])
}

/// The shape that a place declares, or else that of the kind which it is made to fit.
pub(super) fn shape_of(layout: &Layout, place: PlaceId) -> Shape {
    layout.rule(place).shape.or(resident(layout, place).map(Kind::shape)).unwrap_or_default()
}

/// What a place is made to fit: a kind that starts there, or else the first.
fn resident(layout: &Layout, place: PlaceId) -> Option<&Kind> {
    let kinds = || layout.ruleset.kinds.values();
    kinds().find(|kind| kind.home == Some(layout.rule_index(place))).or_else(|| kinds().next())
}
