//! The bot that takes the most points that it can see in its present turn.

use super::judge::Judge;
use super::lookahead::{after, guess, is_same_turn, some_actions};
use crate::Result;
use crate::script::Engine;
use crate::state::{Knowledge, State, Stream};

/// The most actions that it weighs at each step of a turn, so that no ruleset makes it slow.
const WIDTHS: [usize; 2] = [200, 24];

/// The index of the action that leaves it furthest ahead, in one guess at the hidden cards.
pub(super) fn choose(engine: &Engine, knowledge: &Knowledge, stream: &mut Stream) -> Result<usize> {
    let world = guess(knowledge, stream);
    best(&Judge::new(engine), &world, &WIDTHS, stream).map(|(index, _)| index)
}

/// The best action of the seat to act, and its worth, looking one step ahead for each width.
pub(super) fn best(
    judge: &Judge<'_>,
    state: &State,
    widths: &[usize],
    stream: &mut Stream,
) -> Result<(usize, f64)> {
    let seat = state.seat_to_act().unwrap_or_default();
    let mut found = (0, f64::NEG_INFINITY);
    for index in some_actions(state, widths[0], stream) {
        let mut next = after(judge.engine, state, index)?;
        let worth = match &widths[1..] {
            deeper @ [_, ..] if is_same_turn(state, &next) => best(judge, &next, deeper, stream)?.1,
            _ => judge.worths(&mut next)?[seat],
        };
        if worth > found.1 {
            found = (index, worth);
        }
    }
    Ok(found)
}
