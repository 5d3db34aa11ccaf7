//! Solves the end of a game exactly, when it is near and holds no secrets and no chance.

use crate::Result;
use crate::bots::judge::result;
use crate::bots::lookahead::after;
use crate::script::Engine;
use crate::state::State;

/// The most actions that may be left in the game.
const DEPTH: usize = 12;
/// The positions that it may look at for each iteration of the bot's effort.
const POSITIONS_FOR_EACH_ITERATION: usize = 150;

/// Those of the actions with these indices that have the best certain result, or all if that cannot be known.
pub(super) fn soundest_actions(
    engine: &Engine,
    state: &State,
    all: Vec<usize>,
    iterations: usize,
) -> Result<Vec<usize>> {
    let mut solver = Solver {
        engine,
        root: state,
        seat: state.seat_to_act().unwrap_or_default(),
        positions_left: iterations.saturating_mul(POSITIONS_FOR_EACH_ITERATION),
    };
    let mut results = Vec::new();
    for &index in &all {
        match solver.solve(&after(engine, state, index)?, DEPTH, [-1.0, 1.0])? {
            Some(result) => results.push(result),
            None => return Ok(all),
        }
    }
    let best = results.iter().copied().fold(-1.0, f64::max);
    Ok(all.into_iter().zip(results).filter(|&(_, it)| it == best).map(|(index, _)| index).collect())
}

struct Solver<'a> {
    engine: &'a Engine,
    root: &'a State,
    seat: usize,
    positions_left: usize,
}

impl Solver<'_> {
    /// Alpha-beta search, in which every rival plays against this seat. None if it gives up.
    fn solve(&mut self, state: &State, depth: usize, window: [f64; 2]) -> Result<Option<f64>> {
        if depth == 0 || self.positions_left == 0 || !self.is_certain(state) {
            return Ok(None);
        }
        self.positions_left -= 1;
        let Some(actor) = state.seat_to_act() else {
            return Ok(Some(result(&self.engine.standings(state)?.winners, self.seat)));
        };
        let ([mut floor, mut ceiling], is_ours) =
            (window, state.ruleset().are_partners(actor, self.seat));
        for index in 0..state.legal_actions().len() {
            let next = after(self.engine, state, index)?;
            match self.solve(&next, depth - 1, [floor, ceiling])? {
                None => return Ok(None),
                Some(result) if is_ours => floor = floor.max(result),
                Some(result) => ceiling = ceiling.min(result),
            }
            if floor >= ceiling {
                break;
            }
        }
        Ok(Some(if is_ours { floor } else { ceiling }))
    }

    fn is_certain(&self, state: &State) -> bool {
        let is_open =
            |state: &State| state.item_ids().all(|item| state.knows(Some(self.seat), item));
        state.dice.used == self.root.dice.used
            && !state.flow.is_together
            && !state.ruleset().variables.values().any(|it| it.is_secret)
            && is_open(self.root)
            && is_open(state)
    }
}
