//! What a position is worth, as a bot has learnt it by playing itself.
//!
//! The worth is a weighted sum of `features`, with weights that shift as the game gets late.
//! `training` plays the games, `fit` finds the weights that predict them, and `store` keeps those.
//! All of it uses only arithmetic that gives the same bits on every machine.

mod features;
mod fit;
mod ridge;
mod store;
mod training;

use serde::{Deserialize, Serialize};

use self::features::{Features, TABLE};
pub use self::store::keep_learning_in;
pub(crate) use self::training::Lessons;
use crate::script::{Engine, Standings};
use crate::state::{State, Stream};
use crate::{Result, limits};

/// What a bot has learnt about one ruleset and number of players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Learning {
    /// For each feature: its weight half-way through a game, and what that gains by the end.
    weights: Vec<[f64; 2]>,
    /// For each feature of the table, what it says about the share of the game that has passed.
    clock: Vec<f64>,
    /// A usual lead at the end, in points.
    scale: f64,
    /// The usual score, where nobody has a rival.
    par: f64,
    /// Whether all players win or lose together, as one who plays alone does.
    is_cooperative: bool,
    /// The mean length of a game between bots that have learnt nothing.
    naive_turns: usize,
}

/// What has been learnt, ready to be applied to one ruleset.
#[derive(Debug)]
pub(crate) struct Intuition {
    features: Features,
    learning: Learning,
}

impl Learning {
    /// The weight of a point before anything has been learnt.
    fn point_weight(&self) -> f64 {
        0.25 / self.scale
    }

    /// Counts the points and the ruleset's own estimate, and nothing else.
    fn naive_weights(&self, features: &Features) -> Vec<[f64; 2]> {
        let mut weights = vec![[0.0; 2]; features.count()];
        weights[Features::POINTS][0] = self.point_weight();
        weights[Features::ESTIMATE][0] = self.point_weight();
        weights
    }

    /// How much each seat's features count for `seat`, and then the table's: for it, or against it.
    fn sides(&self, state: &State, seat: usize) -> [f64; TABLE + 1] {
        let is_friend = |it| self.is_cooperative || state.ruleset().are_partners(seat, it);
        let friends = (0..state.players()).filter(|&it| is_friend(it)).count();
        let mut sides = [0.0; TABLE + 1];
        for (other, side) in sides.iter_mut().enumerate().take(state.players()) {
            *side = match is_friend(other) {
                true => 1.0 / friends as f64,
                false => -1.0 / (state.players() - friends) as f64,
            };
        }
        // Among rivals, what is the same for all cannot be good for each.
        sides[TABLE] = f64::from(u8::from(self.is_cooperative));
        sides
    }
}

/// Turns the share of a game that has passed into -1 at its start, and 1 at its end.
fn lateness(share: f64) -> f64 {
    2.0 * share.clamp(0.0, 1.0) - 1.0
}

impl Intuition {
    /// A usual lead at the end, in points.
    pub(super) fn scale(&self) -> f64 {
        self.learning.scale
    }

    /// Whether it is time for a move that ignores what has been learnt.
    ///
    /// Rivals can both learn that whoever ends a round pays for it, and wait for ever. So the
    /// further a game goes past twice its naive length, the more often they lose patience.
    pub(super) fn is_impatient(&self, state: &State, stream: &mut Stream) -> bool {
        let Learning { naive_turns, is_cooperative, .. } = self.learning;
        let overrun = state.turn().saturating_sub(2 * naive_turns).min(3 * naive_turns);
        !is_cooperative && overrun > 0 && stream.below(10 * naive_turns) < overrun
    }

    /// How well each seat stands, between -1 and 1. One seat counts some more points as its own.
    pub(super) fn outlooks(
        &self,
        engine: &Engine,
        state: &mut State,
        standings: &Standings,
        (favoured, bonus): (usize, f64),
    ) -> Result<Vec<f64>> {
        let learning = &self.learning;
        let (mut sums, mut share) = ([[0.0; 2]; limits::PLAYERS + 1], 0.0);
        sums[favoured][0] = bonus * learning.point_weight();
        self.features.visit(engine, state, standings, &mut |owner, feature, amount| {
            let [weight, gain] = learning.weights[feature];
            sums[owner][0] += weight * amount;
            sums[owner][1] += gain * amount;
            if owner == TABLE {
                share += learning.clock[feature] * amount;
            }
        })?;
        let late = lateness(share);
        let outlook = |seat| {
            let sides = learning.sides(state, seat).into_iter().zip(&sums);
            let worth: f64 = sides.map(|(side, [sum, gain])| side * (sum + late * gain)).sum();
            let outlook = worth / (0.4 + worth * worth).sqrt();
            if outlook.is_finite() { outlook } else { 0.0 }
        };
        Ok((0..state.players()).map(outlook).collect())
    }
}
