//! Tells whether a seat has learnt anything between two moments of a game.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{ItemId, Journal, State, Value};

impl State {
    /// Whether chance has decided anything since `before`.
    pub(crate) fn has_met_chance_since(&self, before: &Self) -> bool {
        let used = |state: &Self| {
            let piles = state.layout.place_ids().filter_map(|place| state.pile(place));
            piles.map(|pile| pile.stream.used).sum::<usize>() + state.dice.used
        };
        used(self) != used(before)
    }

    /// The cards that `viewer` knows now, and did not know in `before`.
    pub(crate) fn cards_learnt_since(
        &self,
        before: &Self,
        viewer: Option<usize>,
    ) -> impl Iterator<Item = ItemId> {
        before.item_ids().filter(move |&it| self.knows(viewer, it) && !before.knows(viewer, it))
    }

    /// A hash of each thing that `viewer` can see after the action that `journal` tells of.
    ///
    /// Two games look the same to that viewer if the lists are equal. No card's id counts, so a
    /// guessed game can be compared with the true one.
    pub(crate) fn appearance(&self, viewer: Option<usize>, journal: &Journal) -> Vec<u64> {
        let words = |value: &Value| FxBuildHasher.hash_one(self.describe(value, viewer));
        let hidden = Vec::from_iter(self.hidden_slots(viewer));
        let open = self.variables.iter().enumerate().filter(|(slot, _)| !hidden.contains(slot));
        let mut parts = Vec::from_iter(open.map(|(_, value)| words(value)));
        parts.push(self.extras.values().map(words).fold(0, u64::wrapping_add));
        let look = |id: ItemId| {
            let item = self.item(id);
            let known = self.knows(viewer, id).then_some((item.kind, item.way));
            FxBuildHasher.hash_one((known, item.face_up))
        };
        parts.extend(self.layout.place_ids().map(|place| {
            let filled = Vec::from_iter(self.cells(place).iter().map(|cell| cell.map(look)));
            let looks = self.contents(place).map(look).fold(0, u64::wrapping_add);
            FxBuildHasher.hash_one((filled, looks, self.contents(place).count()))
        }));
        let stage = self.flow.stage().map(|stage| (stage.phase, stage.seat));
        let choices = (viewer == self.seat_to_act()).then_some(self.flow.legal.len());
        parts.push(FxBuildHasher.hash_one((stage, choices, self.flow.winners)));
        parts.push(FxBuildHasher.hash_one(&self.points));
        let reasons = Vec::from_iter(journal.entries.iter().map(|entry| &entry.label));
        parts.push(FxBuildHasher.hash_one((&journal.announcements, reasons)));
        parts
    }
}
