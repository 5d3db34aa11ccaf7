//! The bot that plays its turn towards the position that it has learnt to value most.
//!
//! It follows each action to the end of the turn. Where luck or hidden cards have a part in that,
//! it does so in several guesses, and drops the worse actions as it goes.

use super::guesser::Guesser;
use super::judge::Judge;
use super::lookahead::{STEP_COST, after_in_turn, is_same_turn, is_surprise, overdue_chances};
use super::placements::{keep_best_cells, sort_tile_placements};
use crate::Result;
use crate::state::{State, Stream};

/// About how many positions it looks at for a choice in a real game.
pub(super) const EFFORT: usize = 200;
/// The same where many games matter more than good ones, as in its training.
pub(super) const HASTY_EFFORT: usize = 40;
/// However little its effort, it weighs this many of the actions that it could take.
const FEWEST_OPENINGS: usize = 16;
/// The most actions that it weighs at each later step of a turn.
const WIDTH: usize = 24;
/// How many of those it follows further, at the second step. After that it follows only the best.
const BRANCHES: usize = 3;
/// Where a line is cut short, since some turns never end.
const MOST_STEPS: usize = 12;
/// It makes one guess at most for so many positions of its effort.
const POSITIONS_FOR_A_GUESS: usize = 8;
/// A gamble that has beaten all other gambles in this many guesses needs no more. A greater effort
/// asks for one more for each hundred positions.
const CONVINCING: usize = 3;

/// What it has chosen, and how many positions it looked at.
pub(super) struct Decision {
    pub index: usize,
    pub positions: usize,
}

/// An action that could be taken now, with what the guesses so far show of it.
struct Opening {
    index: usize,
    /// Its mean worth.
    worth: f64,
    /// Whether another guess could give it another worth.
    is_gamble: bool,
    /// In how many guesses none was better.
    firsts: usize,
}

struct Search<'a> {
    judge: &'a Judge<'a>,
    stream: &'a mut Stream,
    positions: usize,
    /// Whether the line that is being followed has met something that the seat could not foresee.
    has_gambled: bool,
    /// Whether any line has ended the game, whose result may hang on cards that it never sees.
    has_ended: bool,
}

pub(super) fn choose(
    judge: &Judge<'_>,
    real: &State,
    effort: usize,
    stream: &mut Stream,
) -> Result<Decision> {
    let mut indices = judge.blind_options(real, usize::MAX, stream)?;
    if let [index] = indices[..] {
        return Ok(Decision { index, positions: 0 });
    }
    let guesser = Guesser::new(judge.engine, real, judge.seat);
    let mut world = guesser.guess(stream.next_u64());
    sort_tile_placements(&mut indices, judge.engine, &world)?;
    let mut search = Search { judge, stream, positions: 0, has_gambled: false, has_ended: false };
    let mut best = search.race(&guesser, &world, &indices, effort)?;
    if let Some(daring) = overdue_chances(judge.engine, &world, &indices)?
        && !daring.contains(&best.0)
        && best.1 <= judge.worth(&mut world)?
    {
        best = search.race(&guesser, &world, &daring, effort)?;
    }
    Ok(Decision { index: best.0, positions: search.positions })
}

impl Search<'_> {
    /// The best of the actions with these indices, and its worth. `first` is the first guess.
    fn race(
        &mut self,
        guesser: &Guesser,
        first: &State,
        indices: &[usize],
        effort: usize,
    ) -> Result<(usize, f64)> {
        let (limit, mut openings) = (self.positions + effort, Vec::new());
        let has_secrets = first.hidden_slots(Some(self.judge.seat)).next().is_some();
        for &index in indices {
            if openings.len() >= FEWEST_OPENINGS && self.positions >= limit {
                break;
            }
            let worth = self.open(first, index)?;
            let is_gamble = self.has_gambled || has_secrets;
            openings.push(Opening { index, worth, is_gamble, firsts: 0 });
        }
        openings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        openings.iter_mut().take(1).for_each(|best| best.firsts = 1);
        for guesses in 2..=effort / POSITIONS_FOR_A_GUESS {
            let is_convinced = openings.iter().all(|it| it.is_gamble)
                && guesses > CONVINCING + effort / 100
                && openings.iter().any(|it| it.firsts == guesses - 1);
            let is_certain = !self.has_ended && !openings.iter().any(|it| it.is_gamble);
            if is_convinced || is_certain || self.positions >= limit {
                break;
            }
            let (world, mut best) = (guesser.guess(self.stream.next_u64()), (0, f64::MIN));
            for (at, opening) in openings.iter_mut().enumerate() {
                let worth = self.open(&world, opening.index)?;
                opening.worth += (worth - opening.worth) / guesses as f64;
                best = if worth > best.1 { (at, worth) } else { best };
            }
            openings[best.0].firsts += 1;
            openings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
            openings.truncate((openings.len() * 2 / 3).max(3));
        }
        Ok(openings.first().map_or((0, 0.0), |best| (best.index, best.worth)))
    }

    /// The worth of the best turn that begins with one action, in one guess.
    fn open(&mut self, world: &State, index: usize) -> Result<f64> {
        self.has_gambled = false;
        let mut state = self.step(world, index)?;
        match is_same_turn(world, &state) {
            true => self.finish(&mut state, world, 2),
            false => self.judge.worth(&mut state),
        }
    }

    fn step(&mut self, state: &State, index: usize) -> Result<State> {
        let next = after_in_turn(self.judge.engine, state, index)?;
        self.positions += 1;
        self.has_gambled = self.has_gambled || is_surprise(state, &next, self.judge.seat);
        self.has_ended |= next.is_over();
        Ok(next)
    }

    /// The worth of the best way to end a turn that began at `root`, and is at this step.
    fn finish(&mut self, state: &mut State, root: &State, step: usize) -> Result<f64> {
        let judge = self.judge;
        if step > MOST_STEPS {
            return Ok(judge.worth(state)? - STEP_COST * step as f64);
        }
        let mut options = judge.blind_options(state, usize::MAX, self.stream)?;
        sort_tile_placements(&mut options, judge.engine, state)?;
        options.truncate(WIDTH);
        if judge.is_plain() {
            keep_best_cells(&mut options, judge.engine, state)?;
        }
        let (mut best, mut unfinished) = (None::<f64>, Vec::new());
        for index in options {
            let mut next = self.step(state, index)?;
            if is_same_turn(root, &next) {
                unfinished.push((0.0, next));
            } else {
                let worth = judge.worth(&mut next)? - STEP_COST * step as f64;
                best = Some(best.map_or(worth, |best| best.max(worth)));
            }
        }
        // A guess shows how a second draw or roll would go. Choosing by that would make every
        // gamble look safe, so a line that can do without one does.
        let is_sure = |(_, next): &(f64, State)| !next.has_met_chance_since(state);
        if state.has_met_chance_since(root) && (best.is_some() || unfinished.iter().any(is_sure)) {
            unfinished.retain(is_sure);
        }
        let branches = if step == 2 { BRANCHES } else { 1 };
        if unfinished.len() > branches {
            for (worth, next) in &mut unfinished {
                *worth = judge.worth(next)?;
            }
            unfinished.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        for (_, next) in unfinished.iter_mut().take(branches) {
            let worth = self.finish(next, root, step + 1)?;
            best = Some(best.map_or(worth, |best| best.max(worth)));
        }
        best.map_or_else(|| judge.worth(state), Ok)
    }
}
