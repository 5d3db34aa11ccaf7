//! Running sums, and the estimates that follow from them.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The share of a two-sided 95% interval's distribution that lies below its upper end.
const UPPER_END: f64 = 0.975;
/// Beyond this, Student's distribution hardly changes, and grows slow to compute.
const MOST_FREEDOM: u64 = 10_000;

/// A mean, with the interval that holds the true value 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean over the games played; 0 if there were none.
    pub mean: f64,
    /// The lower end. It is infinite, and null in JSON, if there were too few games to have one.
    pub low: f64,
    /// The upper end, likewise.
    pub high: f64,
}

impl Estimate {
    /// Whether the interval holds this value.
    pub fn covers(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Wilson's interval, for a share whose mean over `count` games has this variance.
    fn of_share(mean: f64, variance: f64, count: u64) -> Self {
        let binomial = mean * (1.0 - mean);
        // Shared wins vary less than wins and losses do, and so count as more games.
        let is_varied = variance > 0.0 && variance.is_finite();
        let count = if is_varied { binomial / variance } else { count as f64 };
        if count <= 0.0 {
            return Self { mean, low: 0.0, high: 1.0 };
        }
        let z = Normal::standard().inverse_cdf(UPPER_END);
        let pull = z * z / count;
        let centre = (mean + pull / 2.0) / (1.0 + pull);
        let reach = (pull * binomial + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let (low, high) = ((centre - reach).max(0.0), (centre + reach).min(1.0));
        Self { mean, low: low.min(mean), high: high.max(mean) }
    }
}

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

    /// The mean in units of `unit`, with Student's interval.
    pub fn mean(&self, unit: i64) -> Estimate {
        let mean = self.sum as f64 / (self.count.max(1) as f64 * unit as f64);
        let error = self.variance_of_mean().sqrt() / unit as f64;
        let reach = self.student().map_or(f64::INFINITY, |t| t.inverse_cdf(UPPER_END) * error);
        Estimate { mean, low: mean - reach, high: mean + reach }
    }

    /// The mean of numbers from 0 to `whole`, as a share of it.
    pub fn share(&self, whole: i64) -> Estimate {
        let whole = whole as f64;
        let mean = self.sum as f64 / (self.count.max(1) as f64 * whole);
        Estimate::of_share(mean, self.variance_of_mean() / (whole * whole), self.count)
    }

    /// How often chance alone would put the mean this far from 0.
    pub fn p_value(&self) -> f64 {
        let Some(student) = self.student().filter(|_| self.sum != 0) else { return 1.0 };
        let t = (self.sum as f64 / self.count as f64).abs() / self.variance_of_mean().sqrt();
        let by_size = if t.is_finite() { 2.0 * student.sf(t) } else { 0.0 };
        // A few differences that agree are no surer than as many coins that fall alike.
        let by_signs = 2.0 * 0.5_f64.powf(self.nonzero as f64);
        by_size.max(by_signs)
    }

    fn student(&self) -> Option<StudentsT> {
        StudentsT::new(0.0, 1.0, self.count.saturating_sub(1).min(MOST_FREEDOM) as f64).ok()
    }

    fn variance_of_mean(&self) -> f64 {
        if self.count < 2 {
            return f64::INFINITY;
        }
        // Taking out the whole part of the mean first keeps this exact for large, steady numbers.
        let (whole, rest) = (self.sum / i128::from(self.count), self.sum % i128::from(self.count));
        let centred =
            self.squares.saturating_sub(whole.saturating_mul(self.sum.saturating_add(rest)));
        let count = self.count as f64;
        (centred as f64 - (rest as f64).powi(2) / count).max(0.0) / (count * (count - 1.0))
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

    /// The parts as a share of the wholes, if there were any. Its interval treats each game as one.
    pub fn share(&self) -> Option<Estimate> {
        let (count, total) = (self.wholes.count as f64, self.wholes.sum as f64);
        (self.wholes.sum > 0).then(|| {
            let mean = self.parts.sum as f64 / total;
            let scatter = self.parts.squares as f64 - 2.0 * mean * self.products as f64
                + mean * mean * self.wholes.squares as f64;
            // Less than one unit of scatter is an error of rounding.
            let scatter = if scatter < 1.0 { 0.0 } else { scatter * count / (count - 1.0) };
            Estimate::of_share(mean, scatter / (total * total), self.wholes.count)
        })
    }
}
