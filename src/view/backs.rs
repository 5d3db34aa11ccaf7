//! The backs that tell hidden cards apart. Everybody sees them, so they are read from the true
//! cards, and not from the stand-ins that a viewer's knowledge has.

use rustc_hash::FxHashMap;

use crate::ruleset::{Facing, Kind};
use crate::state::{ItemId, State};

/// For each stand-in of `masked` whose card has a back of its own: that card's kind.
///
/// A shuffled pile has no order, so its cards are left out.
pub(super) fn own_backs<'a>(
    real: &'a State,
    masked: &State,
    viewer: Option<usize>,
) -> FxHashMap<ItemId, &'a Kind> {
    let mut backs = FxHashMap::default();
    if !real.ruleset().kinds.values().any(|kind| kind.sides.has_own_back) {
        return backs;
    }
    for place in real.layout.place_ids() {
        let hidden = |state: &State| {
            let placed = state.contents(place).skip(real.pile(place).map_or(0, |it| it.shuffled));
            placed.filter(|&item| !state.knows(viewer, item)).collect::<Vec<_>>()
        };
        let mut kinds: Vec<_> = hidden(real).into_iter().map(|item| real.kind(item)).collect();
        // The order of another's hand is their secret.
        if real.layout.rule(place).pile().is_some_and(|pile| pile.face == Facing::Owner) {
            kinds.sort_by_cached_key(|kind| {
                kind.node.get("back").map(|it| it.to_json().to_string())
            });
        }
        backs.extend(hidden(masked).into_iter().zip(kinds).filter(|(_, it)| it.sides.has_own_back));
    }
    backs
}
