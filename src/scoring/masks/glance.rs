//! Tells what a card would bring in each cell of a home grid, without playing it there.

use std::cell::Cell;

use smallvec::{SmallVec, smallvec};

use super::{Focus, Masks, Number, View};
use crate::language::pattern::Classes;
use crate::state::{At, KindId, PlaceId, Seat, State};

/// One card changes little, so a condition that lacks more than this is not looked at again.
const WITHIN_REACH: f64 = 2.0;

/// How a player's home grid would look with one cell changed.
#[derive(Clone, Copy)]
pub(crate) struct Glance {
    pub points: i64,
    /// A bit for each card on offer whose condition would be met.
    pub conditions: u64,
}

impl Masks {
    pub fn home(&self, seat: Seat) -> PlaceId {
        self.grids[usize::from(seat)]
    }

    /// A glance for each of `cells`, with a face-up card of this kind in it.
    pub fn glances(&self, state: &State, seat: Seat, kind: KindId, cells: &[u16]) -> Vec<Glance> {
        let mut points: SmallVec<[i64; 16]> = smallvec![0; state.ruleset().categories().len()];
        self.with_view(state, seat, &mut points, |view| {
            let conditions = self.conditions_in_reach(view);
            let (mut classes, mut by_class) = (*view.classes, view.by_class.to_vec());
            let glance = |&cell: &u16| {
                let (cell, new) = (usize::from(cell), Classes::kind(kind.into()));
                let old = std::mem::replace(&mut classes[cell], new);
                let toggle = |masks: &mut [u64]| {
                    [old, new].into_iter().for_each(|it| masks[usize::from(it)] ^= 1 << cell);
                };
                toggle(&mut by_class);
                let failed = Cell::new(false);
                let changed = View { classes: &classes, by_class: &by_class, failed, ..*view };
                self.awards.iter().flatten().for_each(|it| _ = it(&changed, Focus::default()));
                let is_met = conditions.iter().map(|it| it(&changed, Focus::default()) == 0.0);
                let glance = Glance {
                    points: view.points.iter().map(Cell::take).sum(),
                    conditions: is_met.fold(0, |bits, it| bits << 1 | u64::from(it)),
                };
                toggle(&mut by_class);
                classes[cell] = old;
                glance
            };
            cells.iter().map(glance).collect()
        })
    }

    /// The conditions of the face-up cards in shared piles that the player nearly meets.
    fn conditions_in_reach(&self, view: &View<'_>) -> Vec<&Number> {
        let state = view.state;
        let on_offer = state.items.iter().filter(|item| {
            item.face_up && matches!(item.at, At::Pile(pile) if state.layout.owner(pile).is_none())
        });
        let conditions = on_offer.filter_map(|item| self.lacking[usize::from(item.kind)].as_ref());
        conditions.filter(|it| it(view, Focus::default()) <= WITHIN_REACH).collect()
    }
}
