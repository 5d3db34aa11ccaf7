//! Lays the piles and grids out so that what matters to the viewer is as large as a window allows.
//!
//! In a game with rules, the result depends only on those and on the number of players, so nothing
//! jumps in play.

use super::Viewpoint;
use super::blocks::{Block, is_drawn, is_supply};
use super::packing::{Arrangement, COLUMN, Packing, ROW, TableSize, joined};
use crate::ruleset::{Facing, PileRole};
use crate::state::{PlaceId, State};

/// The sizes that the other players' places can have, against the viewer's.
const RIVALS_SCALES: [f32; 6] = [1.0, 0.8, 0.65, 0.5, 0.4, 0.3];
/// How much the size of their cards counts, against that of the viewer's.
const RIVALS_WEIGHT: f32 = 0.3;
/// The same on a phone, where the viewer's own could otherwise not be read.
const RIVALS_WEIGHT_IF_SMALL: f32 = 0.15;
/// The most lines into which a row of cards is folded.
const MOST_FOLDS: usize = 4;

/// The three parts of a table.
const SHARED: usize = 0;
const OWN: usize = 1;
const RIVALS: usize = 2;

/// A way to put them together: two are joined along one axis, and the third along another.
#[derive(Clone, Copy)]
struct Way {
    pair: (usize, [usize; 2]),
    third: (usize, usize),
    is_pair_first: bool,
}

/// In each, the viewer's places touch the shared ones. Of two that are as good, the earlier is taken.
const WAYS: [Way; 7] = {
    const fn way(pair: (usize, [usize; 2]), third: (usize, usize), is_pair_first: bool) -> Way {
        Way { pair, third, is_pair_first }
    }
    [
        way((ROW, [OWN, RIVALS]), (COLUMN, SHARED), false),
        way((COLUMN, [SHARED, RIVALS]), (ROW, OWN), false),
        way((COLUMN, [SHARED, OWN]), (ROW, RIVALS), true),
        way((COLUMN, [SHARED, OWN]), (COLUMN, RIVALS), false),
        way((ROW, [SHARED, RIVALS]), (COLUMN, OWN), true),
        way((ROW, [SHARED, OWN]), (ROW, RIVALS), true),
        way((ROW, [SHARED, OWN]), (COLUMN, RIVALS), false),
    ]
};

impl Way {
    fn size(self, parts: [TableSize; 3]) -> TableSize {
        let (axis, [one, other]) = self.pair;
        joined(self.third.0, joined(axis, parts[one], parts[other]), parts[self.third.1])
    }

    /// The size of what holds the viewer's places and the shared ones.
    fn near_size(self, mut parts: [TableSize; 3]) -> TableSize {
        if self.third.1 == RIVALS {
            parts[RIVALS] = [0.0; 2];
        }
        self.size(parts)
    }

    fn pack(self, parts: [Packing; 3]) -> Packing {
        let pair = Packing::line(self.pair.0, self.pair.1.map(|it| parts[it].clone()));
        let third = parts[self.third.1].clone();
        Packing::line(self.third.0, if self.is_pair_first { [pair, third] } else { [third, pair] })
    }
}

/// The arrangement whose cards come out largest in the viewer's window.
///
/// The other seats shrink if that makes the viewer's cards much larger, unless the screen is shared.
pub(super) fn arrange(state: &State, viewpoint: &Viewpoint) -> Arrangement {
    let (aspect, first) = (viewpoint.aspect, viewpoint.viewer.filter(|_| !viewpoint.is_shared));
    let (layout, players) = (&state.layout, state.players());
    let mut owned = layout.place_ids().filter(|&it| layout.owner(it).is_some());
    let has_panels = owned.any(|it| is_drawn(layout, it) && !is_supply(layout, it));
    let table = Table { state, aspect, first, viewer: viewpoint.viewer, has_panels };
    let seats = Vec::from_iter((0..players).map(|seat| (seat + first.unwrap_or(0)) % players));
    let (favoured, others) = seats.split_at(usize::from(first.is_some()));
    let (shared, own, rivals) = match first {
        Some(_) => (table.shapes(None), table.panels(favoured), table.panels(others)),
        None => (table.shapes(None), table.panels(others), table.panels(favoured)),
    };
    let weight = if viewpoint.is_small { RIVALS_WEIGHT_IF_SMALL } else { RIVALS_WEIGHT };
    let scales = RIVALS_SCALES.map(|scale| (scale, scale.powf(weight)));
    let scales = &scales[..if rivals[0].size[0] > 0.0 { scales.len() } else { 1 }];
    // Of two that are as large on the screen, the one that wastes less is better.
    let room = |[width, height]: TableSize| {
        (width / aspect).max(height) + 0.02 * (width / aspect).min(height)
    };
    let (mut least, mut best) = (f32::INFINITY, None);
    for (shared, own) in shared.iter().flat_map(|it| own.iter().map(move |own| (it, own))) {
        let bare = [ROW, COLUMN].map(|axis| room(joined(axis, shared.size, own.size)));
        for &(scale, worth) in scales {
            if bare[0].min(bare[1]) / worth >= least {
                break;
            }
            for (rivals, way) in rivals.iter().flat_map(|it| WAYS.map(|way| (it, way))) {
                let sizes = [shared.size, own.size, rivals.size.map(|side| side * scale)];
                let (whole, near) = (room(way.size(sizes)), room(way.near_size(sizes)));
                // A phone may have to show the viewer's own and the shared places alone.
                let cost = if viewpoint.is_small { (whole + near) / 2.0 } else { whole } / worth;
                if cost < least {
                    (least, best) = (cost, Some((way, [shared, own, rivals], scale)));
                }
            }
        }
    }
    let packed = best.map(|(way, [shared, own, rivals], scale)| {
        way.pack([shared.clone(), own.clone(), rivals.clone().scaled(scale)])
    });
    let mut arrangement = packed.map(|packing| packing.lay_out()).unwrap_or_default();
    arrangement.panels.sort_by_key(|panel| seats.iter().position(|&seat| seat == panel.seat));
    arrangement
}

struct Table<'a> {
    state: &'a State,
    aspect: f32,
    first: Option<usize>,
    viewer: Option<usize>,
    /// Whether the players have more than a supply. If not, the viewer's lies with the shared places.
    has_panels: bool,
}

impl Table<'_> {
    /// The panels of some seats, in each shape and with each number of them abreast.
    fn panels(&self, seats: &[usize]) -> Vec<Packing> {
        let shapes = Vec::from_iter(seats.iter().map(|&seat| self.shapes(Some(seat as u8))));
        let most = shapes.iter().map(Vec::len).max().unwrap_or(1);
        let grids = (0..most).flat_map(|shape| {
            let panel = |(own, &seat): (&Vec<Packing>, _)| {
                own[shape.min(own.len() - 1)].clone().in_panel(seat)
            };
            let panels = Vec::from_iter(shapes.iter().zip(seats).map(panel));
            (1..=seats.len().max(1)).map(move |across| {
                let rows = panels.chunks(across).map(|row| Packing::line(ROW, row.iter().cloned()));
                Packing::line(COLUMN, rows)
            })
        });
        best_shapes(grids)
    }

    /// The places of an owner, in each of a few shapes. There is at least one.
    fn shapes(&self, owner: Option<u8>) -> Vec<Packing> {
        let shapes = (1..=MOST_FOLDS).flat_map(|folds| {
            let (rows, is_as_written) = self.rows(owner, folds);
            // The designer's rows break only in an upright window.
            let may_break = !is_as_written || self.aspect < 1.0;
            let breaks =
                rows.iter().filter(|_| may_break).flat_map(|row| Packing::breaking_widths(row));
            let mut widths = Vec::from_iter(breaks.chain([f32::INFINITY]));
            widths.sort_by(|a, b| b.total_cmp(a));
            widths.dedup();
            widths.into_iter().map(move |width| {
                Packing::line(COLUMN, rows.iter().map(|row| Packing::flow(row, width)))
            })
        });
        best_shapes(shapes)
    }

    /// The rows of the ruleset's `arrangement`, then one of all else. It says if there were any such.
    fn rows(&self, owner: Option<u8>, folds: usize) -> (Vec<Vec<Packing>>, bool) {
        let layout = &self.state.layout;
        let is_a_rivals = self.first.is_some() && owner.map(usize::from) != self.first;
        let block = |place| Block::place(self.state, place, folds, is_a_rivals).map(Packing::block);
        let holder = self.viewer.or(self.state.seat_to_act()).unwrap_or(0);
        let is_here = |&place: &PlaceId| match layout.owner(place) {
            Some(seat) if !self.has_panels => owner.is_none() && usize::from(seat) == holder,
            seat => seat == owner,
        };
        let mut rest = Vec::from_iter(layout.place_ids().filter(is_here));
        // A player's hand is nearest to them. Elsewhere the small things come first.
        rest.sort_by_key(|&place| {
            (layout.rule(place).grid().is_some() != owner.is_some(), is_supply(layout, place))
        });
        let pile = |place: &PlaceId| layout.rule(*place).pile();
        let discard =
            rest.iter().position(|it| pile(it).is_some_and(|it| it.role == PileRole::Discard));
        let deck = rest.iter().position(|it| pile(it).is_some_and(|it| it.face == Facing::Down));
        if let Some((discard, deck)) = discard.zip(deck).filter(|(discard, deck)| discard < deck) {
            rest[discard..=deck].rotate_left(1);
        }
        let mut take = |id: &String| -> Option<PlaceId> {
            Some(rest.remove(rest.iter().position(|&it| layout.place_id(it) == id)?))
        };
        let written = layout.ruleset.arrangement.iter();
        let written =
            written.map(|row| Vec::from_iter(row.iter().filter_map(&mut take).filter_map(block)));
        let mut rows = Vec::from_iter(written.filter(|row| !row.is_empty()));
        let is_as_written = !rows.is_empty();
        let counters = Block::counters(layout, owner).map(Packing::block);
        let rest = Vec::from_iter(rest.into_iter().filter_map(block));
        match rows.last_mut().filter(|_| rest.is_empty()) {
            Some(last) => last.extend(counters),
            None => rows.push(rest.into_iter().chain(counters).collect()),
        }
        (rows, is_as_written)
    }
}

/// Leaves out each shape that is no narrower and no lower than another.
fn best_shapes(all: impl Iterator<Item = Packing>) -> Vec<Packing> {
    let is_no_worse =
        |it: &Packing, than: &Packing| it.size[0] <= than.size[0] && it.size[1] <= than.size[1];
    let mut best = Vec::<Packing>::new();
    for shape in all {
        if !best.iter().any(|it| is_no_worse(it, &shape)) {
            best.retain(|it| !is_no_worse(&shape, it));
            best.push(shape);
        }
    }
    best
}
