//! Plays a few turns on, quickly but not blindly.

use crate::Result;
use crate::bots::greedy;
use crate::bots::judge::Judge;
use crate::bots::lookahead::{after, is_same_turn, play};
use crate::state::{State, Stream};

/// How many turns each player gets, the present one included.
const ROUNDS: usize = 2;
/// A bot that has learnt what positions are worth loses more than it gains by playing on so far.
const ROUNDS_WITH_INTUITION: usize = 1;
/// Each turn of a playout is the best of this many random ones.
const TRIES: usize = 4;
/// Where a turn is cut short, since some never end.
const STEPS_IN_TURN: usize = 8;
/// The most actions that are weighed at each step of the searching seat's present turn.
const WIDTH: usize = 24;

/// Plays greedily until the turn that `root` is in has ended.
pub(super) fn finish_turn(
    judge: &Judge<'_>,
    root: &State,
    state: &mut State,
    luck: u64,
) -> Result<()> {
    let mut stream = Stream::new(luck, "");
    for _ in 0..STEPS_IN_TURN {
        let index = match state.legal_actions() {
            _ if !is_same_turn(root, state) => break,
            [_] => 0,
            _ => greedy::best_step(judge, state, WIDTH, &mut stream)?,
        };
        play(judge.engine, state, index)?;
    }
    Ok(())
}

/// Plays to the end of the last round that is searched, and gives the worth to each seat there.
pub(super) fn play_on(
    judge: &Judge<'_>,
    root: &State,
    mut state: State,
    luck: u64,
) -> Result<Vec<f64>> {
    let (round, played) = (root.players(), state.turn() - root.turn());
    let rounds = if judge.has_learnt() { ROUNDS_WITH_INTUITION } else { ROUNDS };
    let horizon = played.next_multiple_of(round).max(rounds * round);
    let mut worths = None;
    for turn in played..horizon {
        // Each turn has its own random stream, so that trials of different plans meet the same
        // luck.
        let mut stream = Stream::new(luck.wrapping_add(turn as u64), "");
        let Some((next, worth)) = decent_turn(judge, &state, &mut stream)? else { break };
        (state, worths) = (next, Some(worth));
    }
    worths.map_or_else(|| judge.worths(&mut state), Ok)
}

/// The best of a few random turns, with its worth to each seat; none if the game is over.
fn decent_turn(
    judge: &Judge<'_>,
    state: &State,
    stream: &mut Stream,
) -> Result<Option<(State, Vec<f64>)>> {
    let Some(seat) = state.seat_to_act() else { return Ok(None) };
    let mut best: Option<(State, Vec<f64>)> = None;
    for opening in judge.options(state, TRIES, stream)?.into_iter().cycle().take(TRIES) {
        let mut next = after(judge.engine, state, opening)?;
        for _ in 1..STEPS_IN_TURN {
            if !is_same_turn(state, &next) {
                break;
            }
            let index = stream.below(next.legal_actions().len());
            play(judge.engine, &mut next, index)?;
        }
        let worths = judge.worths(&mut next)?;
        if best.as_ref().is_none_or(|(_, best)| worths[seat] > best[seat]) {
            best = Some((next, worths));
        }
    }
    Ok(best)
}
