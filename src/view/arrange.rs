//! Lays the piles and grids out so that they fill a window of a given shape.
//!
//! The result depends only on the ruleset and the number of players, so nothing jumps in play.

use super::geometry::Rect;
use super::grids::GridFrame;
use super::scene::{Caption, Panel};
use crate::art::Shape;
use crate::geometry::Tiling;
use crate::ruleset::{Kind, PileStyle, PlaceForm};
use crate::state::{Layout, PlaceId};

/// Between two cards of one place.
const GAP: f32 = 6.0;
/// Between places, and between panels.
const MARGIN: f32 = 18.0;
const PADDING: f32 = 10.0;
const CAPTION: f32 = 28.0;
const HEADER: f32 = 46.0;
const COUNTER: f32 = 72.0;

type TableSize = [f32; 2];

/// Where a place's cards go.
#[derive(Clone, Copy)]
pub(super) struct PlaceArea {
    pub place: PlaceId,
    pub rect: Rect,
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

/// Some places, laid out from the origin.
#[derive(Clone, Default)]
pub(super) struct Arrangement {
    pub size: TableSize,
    pub areas: Vec<PlaceArea>,
    pub counters: Vec<ShownVariable>,
    pub captions: Vec<Caption>,
    pub panels: Vec<Panel>,
}

/// The arrangement whose cards come out largest in a window `aspect` times as wide as it is high.
///
/// The seat that is `first` leads, and the others shrink if that makes its cards much larger.
pub(super) fn arrange(layout: &Layout, aspect: f32, first: Option<usize>) -> Arrangement {
    /// How much the size of the others' cards counts, against that of one's own.
    const OTHERS_WEIGHT: f32 = 0.4;
    let seats = (0..layout.players).map(|seat| (seat + first.unwrap_or(0)) % layout.players);
    let panels: Vec<_> = seats.filter_map(|seat| panel(layout, seat)).collect();
    let mut candidates = Vec::new();
    for shared in shared_places(layout) {
        for seats in grids(&panels) {
            candidates.push((Arrangement::column([shared.clone(), seats.clone()]), 1.0));
            candidates.push((Arrangement::row([shared.clone(), seats]), 1.0));
        }
        let Some((own, others @ [_, ..])) = first.and(panels.split_first()) else { continue };
        for scale in [0.8, 0.65, 0.5] {
            for others in grids(others).map(|others| others.scaled(scale)) {
                let [own, shared] = [own, &shared].map(|part| move || part.clone());
                let row = |parts: [_; 2]| Arrangement::row(parts);
                let column = |parts: [_; 2]| Arrangement::column(parts);
                let ways = [
                    row([own(), column([shared(), others.clone()])]),
                    column([shared(), row([own(), others.clone()])]),
                    row([column([shared(), own()]), others.clone()]),
                    column([shared(), column([own(), others])]),
                ];
                candidates.extend(ways.map(|way| (way, scale)));
            }
        }
    }
    let cost = |(Arrangement { size, .. }, scale): &(Arrangement, f32)| {
        (size[0] / aspect).max(size[1]) / scale.powf(OTHERS_WEIGHT)
    };
    candidates.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default().0
}

/// The shared places in each of a few shapes.
fn shared_places(layout: &Layout) -> Vec<Arrangement> {
    let mut shapes = Vec::<Arrangement>::new();
    for blocks in (1..=4).map(|folds| places(layout, None, folds)) {
        for shape in breaking_widths(&blocks).into_iter().map(|it| Arrangement::flow(&blocks, it)) {
            let is_no_worse =
                |it: &Arrangement| it.size[0] <= shape.size[0] && it.size[1] <= shape.size[1];
            if !shapes.iter().any(is_no_worse) {
                shapes.push(shape);
            }
        }
    }
    shapes
}

/// Panels with each number of them abreast.
fn grids(panels: &[Arrangement]) -> impl Iterator<Item = Arrangement> {
    (1..=panels.len().max(1)).map(|across| {
        Arrangement::column(panels.chunks(across).map(|row| Arrangement::row(row.iter().cloned())))
    })
}

/// The widths at which a flow of these blocks breaks differently, widest first.
fn breaking_widths(blocks: &[Arrangement]) -> Vec<f32> {
    let ends = blocks.iter().scan(0.0, |width, block| {
        *width += block.size[0] + MARGIN;
        Some(*width)
    });
    let mut widths: Vec<f32> =
        ends.chain(blocks.iter().map(|block| block.size[0])).chain([0.0]).collect();
    widths.sort_by(|a, b| b.total_cmp(a));
    widths.dedup();
    widths
}

/// A player's places under a header with their name, if they have any to show.
fn panel(layout: &Layout, seat: usize) -> Option<Arrangement> {
    const NARROWEST: f32 = 320.0;
    let blocks = places(layout, Some(seat as u8), 1);
    let width = blocks.iter().map(|block| block.size[0]).reduce(f32::max)?.max(NARROWEST);
    let inner = Arrangement::flow(&blocks, width);
    let size = [width + 2.0 * PADDING, HEADER + inner.size[1] + PADDING];
    let header = Rect::new([PADDING, 0.0], [width, HEADER]);
    let mut panel = Arrangement { size, ..Arrangement::default() };
    panel.panels.push(Panel { seat, rect: Rect::new([0.0, 0.0], size), header });
    panel.put(inner, [PADDING, HEADER]);
    Some(panel)
}

/// A block for each visible place of an owner: grids first. A row is folded into `folds` lines.
fn places(layout: &Layout, owner: Option<u8>, folds: usize) -> Vec<Arrangement> {
    let mut owned: Vec<_> =
        layout.place_ids().filter(|&place| layout.owner(place) == owner).collect();
    owned.sort_by_key(|&place| layout.rule(place).grid().is_none());
    let variables = layout.ruleset.variables.values().enumerate();
    let shown = variables.filter(|(_, it)| {
        it.shown.is_some() && it.on.is_none() && it.per_player == owner.is_some()
    });
    let counters = shown.map(|(variable, rule)| Arrangement {
        size: [COUNTER, CAPTION + COUNTER],
        counters: vec![ShownVariable {
            variable,
            owner,
            rect: Rect::new([0.0, CAPTION], [COUNTER; 2]),
        }],
        captions: vec![Caption {
            rect: Rect::new([0.0, 0.0], [COUNTER, CAPTION - GAP]),
            text: rule.name.clone(),
        }],
        ..Arrangement::default()
    });
    owned.into_iter().filter_map(|place| block(layout, place, folds)).chain(counters).collect()
}

fn block(layout: &Layout, place: PlaceId, folds: usize) -> Option<Arrangement> {
    let rule = layout.rule(place);
    let (columns, rows, scale) = match &rule.form {
        PlaceForm::Grid(grid) if grid.over.is_none() => {
            (grid.columns.into(), grid.rows.into(), 1.0)
        }
        PlaceForm::Pile(pile) if pile.style == PileStyle::Stack => (1, 1, pile.scale),
        PlaceForm::Pile(pile) if pile.style == PileStyle::Row => {
            let columns = (pile.slots as usize).div_ceil(folds).max(pile.slots.min(2) as usize);
            (columns, (pile.slots as usize).div_ceil(columns), pile.scale)
        }
        _ => return None,
    };
    let shape = shape_of(layout, place);
    let size = rule.size.or_else(|| resident(layout, place)?.sides.front.card_size());
    let card = size.map_or(shape.size(), |it| it.shaped(shape).on_table()).map(|side| side * scale);
    let mut area = PlaceArea { place, rect: Rect::default(), shape, card, gap: GAP, columns, rows };
    let size = match rule.grid() {
        Some(grid) => {
            if grid.is_drawn() || layout.has_footprints {
                let shape =
                    if grid.tiling == Tiling::Squares { Shape::Square } else { Shape::Round };
                area = PlaceArea { shape, card: grid.tiling.cell_size(), gap: 0.0, ..area };
            }
            // A grid that grows is shown whole, so its cells are smaller until it has grown.
            let is_shown = |cell: &[i32; 2]| {
                grid.extent.is_none_or(|it| cell[0] <= it[0].into() && cell[1] <= it[1].into())
            };
            let cells = grid.cell_ids().map(|cell| grid.point(cell)).filter(is_shown);
            let bounds = GridFrame::unplaced(&area, grid).bounds(cells);
            [bounds.width, bounds.height]
        }
        None => [columns as f32 * (card[0] + GAP) - GAP, rows as f32 * (card[1] + GAP) - GAP],
    };
    // A player's own grid needs no caption to say whose it is, and room is scarce there.
    let has_caption = !(rule.name.is_empty() || rule.per_player && rule.grid().is_some());
    let top = if has_caption { CAPTION } else { 0.0 };
    // It keeps clear of the ring around a lit card.
    let caption =
        Caption { rect: Rect::new([0.0, 0.0], [size[0], CAPTION - GAP]), text: rule.name.clone() };
    Some(Arrangement {
        size: [size[0], size[1] + top],
        areas: vec![PlaceArea { rect: Rect::new([0.0, top], size), ..area }],
        captions: Vec::from_iter(has_caption.then_some(caption)),
        ..Arrangement::default()
    })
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

impl Arrangement {
    fn row(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::line(0, parts)
    }

    fn column(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::line(1, parts)
    }

    /// Puts parts one after another along an axis. A column is centred, and a row hangs from the top.
    fn line(axis: usize, parts: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<_> = parts.into_iter().filter(|part| part.size[0] > 0.0).collect();
        let mut line = Self::default();
        line.size[1 - axis] = parts.iter().map(|part| part.size[1 - axis]).fold(0.0, f32::max);
        let mut next = 0.0;
        for part in parts {
            let at =
                if axis == 0 { [next, 0.0] } else { [(line.size[0] - part.size[0]) / 2.0, next] };
            line.size[axis] = next + part.size[axis];
            next = line.size[axis] + if axis == 0 { MARGIN } else { PADDING };
            line.put(part, at);
        }
        line
    }

    /// Puts blocks in rows, starting a new one where the next would pass `width`.
    fn flow(blocks: &[Self], width: f32) -> Self {
        let (mut rows, mut used) = (Vec::<Vec<Self>>::new(), 0.0);
        for block in blocks {
            used += MARGIN + block.size[0];
            match rows.last_mut().filter(|_| used <= width) {
                Some(row) => row.push(block.clone()),
                None => {
                    rows.push(vec![block.clone()]);
                    used = block.size[0];
                }
            }
        }
        Self::column(rows.into_iter().map(Self::row))
    }

    fn scaled(mut self, factor: f32) -> Self {
        let rects = (self.captions.iter_mut().map(|caption| &mut caption.rect))
            .chain(self.panels.iter_mut().flat_map(|it| [&mut it.rect, &mut it.header]))
            .chain(self.counters.iter_mut().map(|counter| &mut counter.rect))
            .chain(self.areas.iter_mut().map(|area| &mut area.rect));
        for Rect { x, y, width, height } in rects {
            [x, y, width, height].into_iter().for_each(|length| *length *= factor);
        }
        for area in &mut self.areas {
            (area.card, area.gap) = (area.card.map(|side| side * factor), area.gap * factor);
        }
        Self { size: self.size.map(|side| side * factor), ..self }
    }

    fn put(&mut self, part: Self, [dx, dy]: TableSize) {
        let moved = |rect: Rect| Rect { x: rect.x + dx, y: rect.y + dy, ..rect };
        self.areas.extend(
            part.areas.into_iter().map(|area| PlaceArea { rect: moved(area.rect), ..area }),
        );
        self.captions.extend(
            part.captions
                .into_iter()
                .map(|caption| Caption { rect: moved(caption.rect), ..caption }),
        );
        self.counters.extend(
            part.counters.into_iter().map(|it| ShownVariable { rect: moved(it.rect), ..it }),
        );
        let move_panel =
            |panel: Panel| Panel { rect: moved(panel.rect), header: moved(panel.header), ..panel };
        self.panels.extend(part.panels.into_iter().map(move_panel));
    }
}
