//! Information-set Monte Carlo tree search.
//!
//! The bot lists its `plans` for this turn and tries each in many guesses at what it cannot see,
//! dropping the worse half after each round. Every plan meets the same guesses, so luck cancels
//! out. A trial follows the `tree` of what was learnt in earlier ones, then a short `playout`.
//! An `endgame` with no secrets and no chance is solved exactly first.

mod endgame;
mod plans;
mod playout;
mod tree;

use self::plans::TurnPlan;
use self::tree::Tree;
use super::guesser::Guesser;
use super::judge::Judge;
use super::lookahead::overdue_chances;
use crate::Result;
use crate::state::{State, Stream};

/// The fewest trials that tell anything about a plan.
const TRIALS_FOR_EACH_PLAN: usize = 20;

/// A plan, with what its trials have shown.
struct Candidate {
    plan: TurnPlan,
    tree: Tree,
    worth: f64,
}

/// The index of the action that begins the best plan found in at most about `iterations` trials.
pub(super) fn choose(
    judge: Judge<'_>,
    real: &State,
    iterations: usize,
    stream: &mut Stream,
) -> Result<usize> {
    let (engine, guesser) = (judge.engine, Guesser::new(judge.engine, real, judge.seat));
    let mut world = guesser.guess(stream.next_u64());
    let judge = judge.scaled_to(&mut world)?;
    let openings = judge.options(&world, usize::MAX, stream)?;
    let openings = endgame::soundest_actions(engine, &world, openings, iterations)?;
    let openings = overdue_chances(engine, &world, &openings)?.unwrap_or(openings);
    let most = (iterations / TRIALS_FOR_EACH_PLAN).max(2);
    let plans = plans::promising(&judge, &world, openings, most, stream)?;
    let candidate = |plan| Candidate { plan, tree: Tree::default(), worth: 0.0 };
    let mut candidates: Vec<_> = plans.into_iter().map(candidate).collect();

    // A choice among few plans needs less than the full effort.
    let trials = iterations.min(2 * iterations * candidates.len() / (most + 1));
    let rounds = candidates.len().next_power_of_two().ilog2() as usize;
    while candidates.iter().any(|other| other.plan.opening != candidates[0].plan.opening) {
        for _ in 0..(trials / rounds / candidates.len()).max(1) {
            let (world, luck) = (guesser.guess(stream.next_u64()), stream.next_u64());
            for candidate in &mut candidates {
                candidate.worth += candidate.trial(&judge, &world, luck)?;
            }
        }
        candidates.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    Ok(candidates.first().map_or(0, |best| best.plan.opening))
}

impl Candidate {
    /// Follows the plan in one possible world, and gives the worth of where that leads.
    fn trial(&mut self, judge: &Judge<'_>, world: &State, luck: u64) -> Result<f64> {
        let seat = world.seat_to_act().unwrap_or_default();
        let mut state = self.plan.follow(judge.engine, world)?;
        playout::finish_turn(judge, world, &mut state, luck)?;
        let path = self.tree.descend(judge.engine, &mut state, seat)?;
        let worths = playout::play_on(judge, world, state, luck)?;
        self.tree.learn(&path, &worths);
        Ok(worths[seat])
    }
}
