//! Finds the weights that best predict how some games went.

use rustc_hash::FxHashSet;

use super::features::{Features, TABLE};
use super::ridge::{Ridge, Row, predict};
use super::training::Practice;
use super::{Learning, lateness};
use crate::bots::judge::result;
use crate::state::Stream;

/// The most features that get a weight: those that are most often there.
const MOST_FEATURES: usize = 250;
/// How many positions it takes to half believe a weight.
const DOUBT: f64 = 100.0;
/// How many times as many it takes for a feature that is one of many details.
const DOUBT_IN_DETAILS: f64 = 4.0;
/// A position's target is what followed it. This much comes from beyond the next position, whose
/// own worth gives the rest (temporal differences, with this as their λ).
const FORESIGHT: f64 = 0.8;
/// How often the targets are worked out again from the new weights.
const PASSES: usize = 12;

impl Learning {
    /// Knows only how large the scores of these games get, and whether players win together.
    pub(super) fn naive(features: &Features, games: &[Practice]) -> Self {
        let ended = || games.iter().filter(|game| game.end.is_over());
        let is_shared = |game: &Practice| [0, game.end.players()].contains(&game.winners.len());
        let is_alone = games.first().is_some_and(|game| game.end.players() == 1);
        let is_cooperative = is_alone || ended().next().is_some() && ended().all(is_shared);
        let clock = vec![0.0; features.count()];
        let mut learning = Self {
            weights: Vec::new(),
            clock,
            scale: 1.0,
            par: 0.0,
            naive_turns: 0,
            is_cooperative,
        };
        let mean = |of: &dyn Fn(&Practice) -> f64| {
            games.iter().map(of).sum::<f64>() / games.len().max(1) as f64
        };
        if is_cooperative {
            learning.par = mean(&|game| learning.lead(game, 0));
        }
        learning.scale = mean(&|game| learning.lead(game, 0).abs()).max(1.0);
        learning.weights = learning.naive_weights(features);
        learning
    }

    pub(super) fn fit(features: &Features, games: &[Practice]) -> Self {
        let mut learning = Self::naive(features, games);
        learning.fit_clock(games);
        learning.fit_weights(features, games);
        learning
    }

    fn lead(&self, game: &Practice, seat: usize) -> f64 {
        let sides = self.sides(&game.end, seat);
        game.points.iter().zip(sides).map(|(points, side)| points * side).sum::<f64>() - self.par
    }

    /// How well a game went for a seat, between -1 and 1. The lead teaches more than the result
    /// does, but never outweighs it.
    pub(super) fn outcome(&self, game: &Practice, seat: usize) -> f64 {
        let lead = self.lead(game, seat);
        let is_drawn =
            !self.is_cooperative && [0, game.end.players()].contains(&game.winners.len());
        let result = if is_drawn { 0.0 } else { result(&game.winners, seat) };
        0.5 * (result + lead / (lead.abs() + self.scale))
    }

    fn fit_clock(&mut self, games: &[Practice]) {
        let (mut rows, mut shares) = (Vec::new(), Vec::new());
        let mut sides = [0.0; TABLE + 1];
        sides[TABLE] = 1.0;
        for game in games {
            for (index, position) in game.positions.iter().enumerate() {
                rows.push(position.row(&sides));
                shares.push((index + 1) as f64 / (game.positions.len() + 1) as f64);
            }
        }
        let columns = keep_useful(&mut rows, self.clock.len());
        let penalties = Vec::from_iter(columns.iter().map(|(_, size)| *size));
        for ((feature, _), weight) in
            columns.iter().zip(Ridge::new(&rows, &penalties).solve(&shares))
        {
            self.clock[*feature] = weight;
        }
    }

    fn fit_weights(&mut self, features: &Features, games: &[Practice]) {
        // For each game as one seat saw it: the range of its rows, and its outcome.
        let (mut rows, mut lates, mut courses) = (Vec::new(), Vec::new(), Vec::new());
        for game in games {
            let players = game.end.players();
            // A second player's view is the first one's turned round, and so adds nothing.
            for seat in 0..if players > 2 && !self.is_cooperative { players } else { 1 } {
                let (sides, first) = (self.sides(&game.end, seat), rows.len());
                rows.extend(game.positions.iter().map(|position| position.row(&sides)));
                lates.extend(game.positions.iter().map(|it| lateness(it.share(&self.clock))));
                courses.push((first..rows.len(), self.outcome(game, seat)));
            }
        }
        let naive = |row: &Row| row.iter().map(|it| self.weights[it.0][0] * it.1).sum::<f64>();
        let naive = Vec::from_iter(rows.iter().map(naive));
        let columns = keep_useful(&mut rows, features.count());
        for (row, late) in rows.iter_mut().zip(lates) {
            *row =
                row.iter().flat_map(|&(at, it)| [(2 * at, it), (2 * at + 1, it * late)]).collect();
        }
        let doubt = |feature| match feature {
            Features::POINTS | Features::CONSTANT => 1.0,
            _ if features.is_detail(feature) => DOUBT * DOUBT_IN_DETAILS,
            _ => DOUBT,
        };
        let penalties = columns.iter().flat_map(|&(feature, size)| [doubt(feature) * size; 2]);
        let ridge = Ridge::new(&rows, &Vec::from_iter(penalties));

        // The regression finds what is to be added to the naive weights.
        let (mut more, mut targets) = (vec![0.0; 2 * columns.len()], vec![0.0; rows.len()]);
        for pass in 0..PASSES {
            let foresight = if pass == 0 { 1.0 } else { FORESIGHT };
            for (range, outcome) in &courses {
                let mut ahead = *outcome;
                for index in range.clone().rev() {
                    targets[index] = ahead - naive[index];
                    let worth = (naive[index] + predict(&rows[index], &more)).clamp(-1.0, 1.0);
                    ahead = foresight * ahead + (1.0 - foresight) * worth;
                }
            }
            more = ridge.solve(&targets);
        }
        for ((feature, _), more) in columns.iter().zip(more.chunks(2)) {
            let weights = self.weights[*feature].iter_mut().zip(more);
            weights.filter(|it| it.1.is_finite()).for_each(|(weight, more)| *weight += more);
        }
    }
}

/// Renumbers the rows' columns, keeping the commonest and only one of any that are equal.
///
/// For each that is left it gives its feature, and its mean square where it is not 0.
fn keep_useful(rows: &mut [Row], features: usize) -> Vec<(usize, f64)> {
    let (mut counts, mut squares) = (vec![0_usize; features], vec![0.0; features]);
    let (mut signatures, mut stream) = (vec![0.0_f64; features], Stream::new(0, ""));
    for row in &*rows {
        let factor = stream.below(1 << 20) as f64;
        for &(feature, value) in row {
            counts[feature] += 1;
            squares[feature] += value * value;
            signatures[feature] += value * factor;
        }
    }
    let mut seen = FxHashSet::default();
    let is_new = |&it: &usize| squares[it].is_normal() && seen.insert(signatures[it].to_bits());
    let mut kept = Vec::from_iter((0..features).filter(is_new));
    kept.sort_by_key(|&feature| std::cmp::Reverse(counts[feature]));
    kept.truncate(MOST_FEATURES);
    kept.sort_unstable();
    let mut columns = vec![None; features];
    kept.iter().enumerate().for_each(|(column, &feature)| columns[feature] = Some(column));
    for row in rows {
        *row = row.iter().filter_map(|&(feature, it)| Some((columns[feature]?, it))).collect();
    }
    kept.into_iter().map(|feature| (feature, squares[feature] / counts[feature] as f64)).collect()
}
