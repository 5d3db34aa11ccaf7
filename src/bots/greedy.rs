//! The bot that takes the most points that it can see in its present turn.
//!
//! It follows each action to the end of the turn, so it will pay first to gain later. Where a turn
//! has too many ways to go, it follows those that look best so far.

use super::guesser::Guesser;
use super::judge::Judge;
use super::lookahead::{STEP_COST, after_in_turn, is_same_turn, is_surprise, overdue_chances};
use super::placements::{keep_best_cells, lays_tile, sort_tile_placements};
use crate::Result;
use crate::state::{State, Stream};

/// The most actions that it weighs at the first step of a turn, and at each later one.
const OPENINGS: usize = 200;
const WIDTH: usize = 24;
/// How many lines of play it follows at once, for all openings together.
const LINES: usize = 24;
/// From this step on it follows half as many lines at each, down to one for each opening.
const BROAD_STEPS: usize = 4;
/// Where a line is cut short, since some turns never end.
const MOST_STEPS: usize = 40;
/// A line is also cut short at this many draws or rolls, after which it is only a guess.
const MOST_SURPRISES: usize = 3;
/// It tries no further place for a tile once it has weighed this many actions that follow one.
const AFTER_PLACEMENTS: usize = 6;

/// A beam search of one turn, in one guess at the hidden cards.
struct TurnSearch<'a> {
    judge: &'a Judge<'a>,
    world: &'a State,
    /// How many lines it follows for each opening.
    lines: usize,
    /// How many actions it has played after the openings.
    later_actions: usize,
}

/// A turn that has been played in part.
struct PartialTurn {
    state: State,
    surprises: usize,
}

/// The index of the action that leaves it furthest ahead.
pub(super) fn choose(judge: &Judge<'_>, real: &State, stream: &mut Stream) -> Result<usize> {
    let seed = stream.next_u64();
    // The options are listed first: if there is only one, no guess at the hidden cards is needed.
    let mut openings = judge.blind_options(real, OPENINGS, stream)?;
    if let [only] = openings[..] {
        return Ok(only);
    }
    let world = &Guesser::new(judge.engine, real, judge.seat).guess(seed);
    sort_tile_placements(&mut openings, judge.engine, world)?;
    let lines = LINES / openings.len().max(1);
    let mut search = TurnSearch { judge, world, lines, later_actions: 0 };
    let mut best_opening = |openings: &[usize]| {
        search.later_actions = 0;
        best_of(openings, |index| {
            match lays_tile(world, index) && search.later_actions >= AFTER_PLACEMENTS {
                true => Ok(f64::NEG_INFINITY),
                false => search.best_turn(index, stream),
            }
        })
    };
    let (best, reached) = best_opening(&openings)?;
    match overdue_chances(judge.engine, world, &openings)? {
        Some(daring) if reached <= judge.worth(&mut world.clone())? => Ok(best_opening(&daring)?.0),
        _ => Ok(best),
    }
}

/// The index of the action that looks best one step ahead, of at most `width`.
pub(super) fn best_step(
    judge: &Judge<'_>,
    state: &State,
    width: usize,
    stream: &mut Stream,
) -> Result<usize> {
    let worth = |index| judge.worth(&mut after_in_turn(judge.engine, state, index)?);
    Ok(best_of(&judge.blind_options(state, width, stream)?, worth)?.0)
}

fn best_of(indices: &[usize], mut worth: impl FnMut(usize) -> Result<f64>) -> Result<(usize, f64)> {
    let mut best = (0, f64::NEG_INFINITY);
    for &index in indices {
        let worth = worth(index)?;
        if worth > best.1 {
            best = (index, worth);
        }
    }
    Ok(best)
}

impl TurnSearch<'_> {
    /// The worth of the best turn that begins with the action `opening`.
    fn best_turn(&mut self, opening: usize, stream: &mut Stream) -> Result<f64> {
        let (judge, world, mut best) = (self.judge, self.world, f64::NEG_INFINITY);
        let mut follow = |from: &State, surprises: usize, index: usize, step: usize| -> Result<_> {
            let mut state = after_in_turn(judge.engine, from, index)?;
            if is_same_turn(world, &state) && step < MOST_STEPS {
                let surprises = surprises + usize::from(is_surprise(from, &state, judge.seat));
                if surprises < MOST_SURPRISES {
                    return Ok(Some(PartialTurn { state, surprises }));
                }
            }
            best = best.max(judge.worth(&mut state)? - STEP_COST * step as f64);
            Ok(None)
        };
        let (mut lines, mut step) = (Vec::from_iter(follow(world, 0, opening, 1)?), 1);
        while !lines.is_empty() {
            step += 1;
            let mut longer = Vec::new();
            for PartialTurn { state, surprises } in &lines {
                let mut options = judge.blind_options(state, WIDTH, stream)?;
                // This only looks ahead: when the card is really played, every cell is an opening.
                if judge.is_plain() {
                    keep_best_cells(&mut options, judge.engine, state)?;
                }
                for index in options {
                    longer.extend(follow(state, *surprises, index, step)?);
                    self.later_actions += 1;
                }
            }
            let most = (self.lines as u64 >> step.saturating_sub(BROAD_STEPS)).max(1);
            lines = most_promising(judge, longer, most as usize)?;
        }
        Ok(best)
    }
}

fn most_promising(
    judge: &Judge<'_>,
    lines: Vec<PartialTurn>,
    most: usize,
) -> Result<Vec<PartialTurn>> {
    if lines.len() <= most {
        return Ok(lines);
    }
    let weigh = |mut line: PartialTurn| Ok((judge.worth(&mut line.state)?, line));
    let mut weighed = lines.into_iter().map(weigh).collect::<Result<Vec<_>>>()?;
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(weighed.into_iter().take(most).map(|(_, line)| line).collect())
}
