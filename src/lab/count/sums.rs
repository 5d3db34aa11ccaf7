//! Running sums of whole numbers.

use serde::{Deserialize, Serialize};

use super::Sample;

/// A figure that is 0 in all but one game of this many is a rare one.
const RARE: u64 = 10;

/// The sums of one whole number from each game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sums {
    count: u64,
    /// How many of the numbers were not 0.
    pub nonzero: u64,
    sum: i128,
    squares: i128,
}

impl Sums {
    pub fn add(&mut self, value: i64) {
        let sum = i128::from(value);
        self.merge(&Self { count: 1, nonzero: u64::from(value != 0), sum, squares: sum * sum });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count = self.count.saturating_add(other.count);
        self.nonzero = self.nonzero.saturating_add(other.nonzero);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean, in units of `unit`.
    pub fn mean(&self, unit: i64) -> f64 {
        self.sum as f64 / (self.count.max(1) as f64 * unit as f64)
    }

    /// The standard deviation, in units of `unit`.
    pub fn deviation(&self, unit: i64) -> f64 {
        (self.scatter() / self.count.max(1) as f64).sqrt() / unit as f64
    }

    /// The usual size of those numbers that were not 0, in units of `unit`.
    pub fn size(&self, unit: i64) -> f64 {
        (self.squares as f64 / self.nonzero.max(1) as f64).max(0.0).sqrt() / unit as f64
    }

    /// The numbers as points or counts, in units of `unit`.
    pub fn numbers(&self, unit: i64) -> Sample {
        let is_rare = self.nonzero < self.count / RARE;
        let least = 1.0 / unit as f64;
        self.numbers_with_unseen(unit, if is_rare { self.size(unit).max(least) } else { least })
    }

    /// As [`Self::numbers`], allowing for rare games that lie `unseen` from the mean.
    ///
    /// Games that all agree do not show that every game would. So the variance is that of two more
    /// games, one on either side.
    pub fn numbers_with_unseen(&self, unit: i64, unseen: f64) -> Sample {
        let scatter = self.scatter() / (unit as f64).powi(2) + 2.0 * unseen * unseen;
        Sample::of_numbers(self.mean(unit), scatter / self.pairs(), self.count)
    }

    /// Numbers from 0 to `whole`, as shares of it.
    pub fn shares(&self, whole: i64) -> Sample {
        let variance = self.scatter() / (whole as f64).powi(2) / self.pairs();
        Sample::of_shares(self.mean(whole), variance, self.count)
    }

    /// What the scatter is divided by to give the variance of the mean.
    fn pairs(&self) -> f64 {
        self.count as f64 * self.count.saturating_sub(1) as f64
    }

    /// The sum of the squares of the distances from the mean.
    fn scatter(&self) -> f64 {
        let count = i128::from(self.count.max(1));
        // Taking out the whole part of the mean first keeps this exact for large, steady numbers.
        let (whole, rest) = (self.sum / count, self.sum % count);
        let centred =
            self.squares.saturating_sub(whole.saturating_mul(self.sum.saturating_add(rest)));
        (centred as f64 - (rest as f64).powi(2) / count as f64).max(0.0)
    }
}

/// The sums of a part and its whole from each game, such as wins among a card's holders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ratio {
    parts: Sums,
    wholes: Sums,
    products: i128,
}

impl Ratio {
    pub fn add(&mut self, part: i64, whole: i64) {
        self.parts.add(part);
        self.wholes.add(whole);
        self.products += i128::from(part) * i128::from(whole);
    }

    pub fn merge(&mut self, other: &Self) {
        self.parts.merge(&other.parts);
        self.wholes.merge(&other.wholes);
        self.products = self.products.saturating_add(other.products);
    }

    /// How many games had a whole.
    pub fn count(&self) -> u64 {
        self.wholes.count
    }

    /// The parts as a share of the wholes, if there were any. It treats each game as one.
    pub fn shares(&self) -> Option<Sample> {
        let (count, total) = (self.wholes.count as f64, self.wholes.sum as f64);
        (self.wholes.sum > 0).then(|| {
            let mean = self.parts.sum as f64 / total;
            let scatter = self.parts.squares as f64 - 2.0 * mean * self.products as f64
                + mean * mean * self.wholes.squares as f64;
            // The readings are whole numbers, so a scatter below 1 can only come from rounding.
            let scatter = if scatter < 1.0 { 0.0 } else { scatter * count / (count - 1.0) };
            Sample::of_shares(mean, scatter / (total * total), self.wholes.count)
        })
    }
}
