//! The bot that takes the most points that it can see in its present turn.
//!
//! It follows each action to the end of the turn, so it will pay first to gain later. Where a turn
//! has too many ways to go, it follows those that look best so far.

use super::judge::Judge;
use super::lookahead::{after, guess, is_same_turn, is_surprise};
use crate::Result;
use crate::state::{Knowledge, State, Stream};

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
/// Makes it take the shorter of two equal lines, and so get on with its turn.
const STEP_COST: f64 = 1e-9;

/// A turn that has been played in part.
struct Line {
    state: State,
    surprises: usize,
}

/// The index of the action that leaves it furthest ahead, in one guess at the hidden cards.
pub(super) fn choose(
    judge: &Judge<'_>,
    knowledge: &Knowledge,
    stream: &mut Stream,
) -> Result<usize> {
    let world = guess(knowledge, stream);
    let openings = judge.options(&world, OPENINGS, stream)?;
    let lines = LINES / openings.len().max(1);
    best_of(openings, |index| best_ending(judge, &world, index, lines, stream))
}

/// The index of the action that looks best one step ahead, of at most `width`.
pub(super) fn best_step(
    judge: &Judge<'_>,
    state: &State,
    width: usize,
    stream: &mut Stream,
) -> Result<usize> {
    let worth = |index| judge.worth(&mut after(judge.engine, state, index)?);
    best_of(judge.options(state, width, stream)?, worth)
}

fn best_of(indices: Vec<usize>, mut worth: impl FnMut(usize) -> Result<f64>) -> Result<usize> {
    let mut best = (0, f64::NEG_INFINITY);
    for index in indices {
        let worth = worth(index)?;
        if worth > best.1 {
            best = (index, worth);
        }
    }
    Ok(best.0)
}

/// The worth of the best turn that begins with `opening`, by a beam search of `most` lines.
fn best_ending(
    judge: &Judge<'_>,
    world: &State,
    opening: usize,
    most: usize,
    stream: &mut Stream,
) -> Result<f64> {
    let mut best = f64::NEG_INFINITY;
    let mut follow = |from: &State, surprises: usize, index: usize, step: usize| -> Result<_> {
        let mut state = after(judge.engine, from, index)?;
        if is_same_turn(world, &state) && step < MOST_STEPS {
            let surprises = surprises + usize::from(is_surprise(from, &state, judge.seat));
            if surprises < MOST_SURPRISES {
                return Ok(Some(Line { state, surprises }));
            }
        }
        best = best.max(judge.worth(&mut state)? - STEP_COST * step as f64);
        Ok(None)
    };
    let mut lines = Vec::from_iter(follow(world, 0, opening, 1)?);
    for step in 2.. {
        if lines.is_empty() {
            break;
        }
        let mut longer = Vec::new();
        for Line { state, surprises } in &lines {
            for index in judge.options(state, WIDTH, stream)? {
                longer.extend(follow(state, *surprises, index, step)?);
            }
        }
        lines = most_promising(judge, longer, (most >> step.saturating_sub(BROAD_STEPS)).max(1))?;
    }
    Ok(best)
}

fn most_promising(judge: &Judge<'_>, lines: Vec<Line>, most: usize) -> Result<Vec<Line>> {
    if lines.len() <= most {
        return Ok(lines);
    }
    let weigh = |mut line: Line| Ok((judge.worth(&mut line.state)?, line));
    let mut weighed = lines.into_iter().map(weigh).collect::<Result<Vec<_>>>()?;
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(weighed.into_iter().take(most).map(|(_, line)| line).collect())
}
