//! The small steps that every search is made of.

use crate::Result;
use crate::script::Engine;
use crate::state::{ItemId, Knowledge, Revision, State, Stream};

/// A whole game that agrees with all that is known.
///
/// A shuffled pile has no order, so its kinds are sorted back. The engine keeps a Lua table for each
/// pairing of an item with a kind that it meets, and this keeps those few.
pub(super) fn guess(knowledge: &Knowledge, stream: &mut Stream) -> State {
    let mut state = knowledge.sample(stream.next_u64());
    for place in state.layout.place_ids() {
        let unordered = state.pile(place).map_or(&[][..], |pile| &pile.items[..pile.shuffled]);
        let is_unseen = |item: &ItemId| state.item(*item).known_to == 0;
        let items: Vec<_> = unordered.iter().copied().filter(is_unseen).collect();
        let mut kinds: Vec<_> = items.iter().map(|&item| state.item(item).kind).collect();
        kinds.sort_unstable();
        for (item, kind) in items.into_iter().zip(kinds) {
            state.items[usize::from(item)].kind = kind;
        }
    }
    state.revision = Revision::default();
    state
}

/// The game after its legal action number `index`.
pub(super) fn after(engine: &Engine, state: &State, index: usize) -> Result<State> {
    let mut next = state.clone();
    engine.apply(&mut next, &state.legal_actions()[index]).map(|()| next)
}

/// Plays the legal action number `index`.
pub(super) fn play(engine: &Engine, state: &mut State, index: usize) -> Result<()> {
    let action = state.legal_actions()[index].clone();
    engine.apply(state, &action)
}

/// Whether the seat that was to act in `before` is still making the same turn.
pub(super) fn is_same_turn(before: &State, now: &State) -> bool {
    now.turn() == before.turn() && now.seat_to_act() == before.seat_to_act()
}

/// Whether `seat` has seen something since `before` that it could not have foreseen.
pub(super) fn is_surprise(before: &State, now: &State, seat: usize) -> bool {
    let is_news = |item| now.knows(Some(seat), item) && !before.knows(Some(seat), item);
    now.dice.used != before.dice.used || before.item_ids().any(is_news)
}
