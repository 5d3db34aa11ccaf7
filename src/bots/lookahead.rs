//! The small steps that every search is made of.

use crate::Result;
use crate::script::Engine;
use crate::state::State;

/// The rounds for which a bot may leave a game's chance alone.
const PATIENCE: usize = 3;
/// Makes a bot take the shorter of two equal lines, and so get on with its turn.
pub(super) const STEP_COST: f64 = 1e-9;

/// The game after its legal action number `index`.
pub(super) fn after(engine: &Engine, state: &State, index: usize) -> Result<State> {
    let mut next = state.clone();
    engine.apply(&mut next, &state.legal_actions()[index]).map(|()| next)
}

/// As [`after`], but once the turn has passed, the next one's actions are not all listed.
pub(super) fn after_in_turn(engine: &Engine, state: &State, index: usize) -> Result<State> {
    let mut next = state.clone();
    engine.apply_in_turn(&mut next, index).map(|()| next)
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
    now.dice.used != before.dice.used || now.cards_learnt_since(before, Some(seat)).next().is_some()
}

/// A search that sees only bad luck ahead would put it off for ever. Once it has waited long
/// enough, these are the openings that draw or roll, if there are any.
pub(super) fn overdue_chances(
    engine: &Engine,
    world: &State,
    openings: &[usize],
) -> Result<Option<Vec<usize>>> {
    let mut daring = Vec::new();
    for &opening in openings.iter().filter(|_| world.rounds_without_chance() >= PATIENCE) {
        if after_in_turn(engine, world, opening)?.rounds_without_chance() == 0 {
            daring.push(opening);
        }
    }
    Ok(Some(daring).filter(|it| !it.is_empty()))
}
