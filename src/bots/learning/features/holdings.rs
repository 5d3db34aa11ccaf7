//! What each seat has, and where.

use super::{Features, MOST_TRAITS, Note, TABLE};
use crate::ruleset::PileStyle;
use crate::state::{PlaceId, State};

impl Features {
    pub(super) fn visit_holdings(&self, state: &State, note: &mut impl Note) {
        let kinds = self.traits.len();
        let mut copies = vec![0_u16; state.players() * kinds];
        for place in state.layout.place_ids() {
            let rule = state.layout.rule_index(place);
            let Some(seat) = state.layout.owner(place).map(usize::from) else {
                self.visit_shared(state, place, note);
                continue;
            };
            let is_pile = state.pile(place).is_some();
            for id in state.contents(place) {
                let item = state.item(id);
                let kind = usize::from(item.kind);
                note(seat, self.sizes + 2 * rule + usize::from(item.face_up), 1.0);
                // A player knows what is in their own deck, but not what lies face down in a grid.
                if is_pile || state.knows(Some(seat), id) {
                    copies[seat * kinds + kind] += 1;
                }
                if item.face_up {
                    note(seat, self.placed_kinds + rule * kinds + kind, 1.0);
                    for &(index, amount) in &self.traits[kind] {
                        note(seat, self.placed_traits + rule * self.trait_count + index, amount);
                    }
                }
            }
        }
        for (seat, copies) in copies.chunks(kinds.max(1)).enumerate() {
            self.visit_collection(seat, copies, note);
        }
    }

    /// All that a seat has, as a number of copies of each kind.
    fn visit_collection(&self, seat: usize, copies: &[u16], note: &mut impl Note) {
        let (mut sums, mut all) = ([0.0; MOST_TRAITS], 0.0);
        for (kind, &count) in copies.iter().enumerate().filter(|it| *it.1 > 0) {
            let count = f64::from(count);
            all += count;
            note(seat, self.held_kinds + kind, count);
            note(seat, self.details + 3 * kind, 1.0);
            note(seat, Self::VARIETY, 1.0);
            note(seat, Self::PAIRS, count * (count - 1.0));
            self.traits[kind].iter().for_each(|&(index, amount)| sums[index] += count * amount);
        }
        for (index, &sum) in sums[..self.trait_count].iter().enumerate().filter(|it| *it.1 != 0.0) {
            let first = self.held_traits + 4 * index;
            note(seat, first, sum);
            note(seat, first + 1, sum / all);
            note(seat, first + 2, sum * sum / all);
        }
    }

    /// How full a shared place is, and what has been left on top of it for the seat that is to act.
    fn visit_shared(&self, state: &State, place: PlaceId, note: &mut impl Note) {
        let rule = state.layout.rule_index(place);
        let Some(pile) = state.pile(place) else {
            return note(TABLE, self.sizes + 2 * rule, state.contents(place).count() as f64);
        };
        note(TABLE, self.sizes + 2 * rule, pile.items.len() as f64);
        let is_stack =
            state.layout.rule(place).pile().is_some_and(|it| it.style == PileStyle::Stack);
        let is_left = |&top: &_| state.item(top).face_up && state.kind(top).home != Some(rule);
        if let Some((top, seat)) =
            pile.top().filter(|it| is_stack && is_left(it)).zip(state.seat_to_act())
        {
            let kind = usize::from(state.item(top).kind);
            note(seat, self.details + 3 * kind + 1, 1.0);
            for &(index, amount) in &self.traits[kind] {
                note(seat, self.held_traits + 4 * index + 3, amount);
            }
        }
    }
}
