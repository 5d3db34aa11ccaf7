//! Intervals around a mean.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// Beyond this, Student's distribution hardly changes, and grows slow to compute.
const MOST_FREEDOM: u64 = 10_000;
/// Tunes the intervals that hold at any time: they are tightest at about ten times this many games.
const MIXTURE_GAMES: f64 = 30.0;

/// A mean, with the interval that holds the true value at least 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
}

/// How sure an interval must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    /// The chance that it misses the truth.
    risk: f64,
    /// Whether that is the chance of ever missing it, when one looks after every game.
    is_any_time: bool,
}

impl Confidence {
    /// For a number of games that was fixed in advance.
    pub const PLANNED: Self = Self { risk: 0.05, is_any_time: false };
    /// For a study that is watched, or stopped because of what it shows.
    pub const ANY_TIME: Self = Self { risk: 0.05, is_any_time: true };

    /// With one of `parts` equal parts of the risk, so that so many intervals hold together.
    pub fn split(self, parts: usize) -> Self {
        Self { risk: self.risk / parts.max(1) as f64, ..self }
    }

    /// For a verdict on one of `parts` figures, among the several verdicts of a report.
    pub fn for_verdict(self, parts: usize) -> Self {
        self.split(5).split(parts)
    }

    /// How many standard errors an interval reaches, where the variance is known.
    pub fn reach(self, count: u64) -> f64 {
        if !self.is_any_time {
            return Normal::standard().inverse_cdf(1.0 - self.risk / 2.0);
        }
        // Robbins's normal mixture boundary.
        let growth = 1.0 + count as f64 / MIXTURE_GAMES;
        (growth / (growth - 1.0) * (growth / (self.risk * self.risk)).ln()).sqrt()
    }

    /// As [`Self::reach`], where the variance comes from the same games.
    fn reach_with_doubt(self, count: u64) -> f64 {
        let student = StudentsT::new(0.0, 1.0, count.saturating_sub(1).min(MOST_FREEDOM) as f64);
        match student {
            Err(_) => f64::INFINITY,
            // The first few games often agree by chance, and one who looks at each would be misled.
            Ok(student) if self.is_any_time => {
                let freedom = student.freedom();
                self.reach(count) * (1.0 + 2.0 / freedom + 20.0 / (freedom * freedom))
            }
            Ok(student) => student.inverse_cdf(1.0 - self.risk / 2.0),
        }
    }
}

/// What the games say about a mean, from which an interval of any confidence follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub mean: f64,
    /// The variance of the mean.
    pub variance: f64,
    pub count: u64,
    is_share: bool,
}

impl Sample {
    pub fn of_numbers(mean: f64, variance: f64, count: u64) -> Self {
        let variance = if count < 2 { f64::INFINITY } else { variance };
        Self { mean, variance, count, is_share: false }
    }

    pub fn of_shares(mean: f64, variance: f64, count: u64) -> Self {
        Self { is_share: true, ..Self::of_numbers(mean, variance, count) }
    }

    /// The share of `count` games in which something happened.
    pub fn of_hits(hits: u64, count: u64) -> Self {
        let mean = hits.min(count) as f64 / count.max(1) as f64;
        Self::of_shares(mean, mean * (1.0 - mean) / count.saturating_sub(1) as f64, count)
    }

    pub fn estimate(&self, confidence: Confidence) -> Estimate {
        if self.is_share {
            return self.wilson(confidence.reach(self.count));
        }
        let reach = match self.count {
            0 | 1 => f64::INFINITY,
            count => confidence.reach_with_doubt(count) * self.variance.sqrt(),
        };
        Estimate { mean: self.mean, low: self.mean - reach, high: self.mean + reach }
    }

    /// Wilson's interval, with this many standard errors.
    fn wilson(&self, z: f64) -> Estimate {
        let Self { mean, variance, count, .. } = *self;
        let binomial = mean * (1.0 - mean);
        // Shared wins vary less than wins and losses do, and so count as more games. Among many
        // ties the few others are easily missed, so one more win and one more loss are allowed for.
        let count = count as f64;
        let count = (binomial / (variance + 0.5 / (count * count))).max(count);
        if count <= 0.0 {
            return Estimate { mean, low: 0.0, high: 1.0 };
        }
        let pull = z * z / count;
        let centre = (mean + pull / 2.0) / (1.0 + pull);
        let reach = (pull * binomial + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let (low, high) = ((centre - reach).max(0.0), (centre + reach).min(1.0));
        Estimate { mean, low: low.min(mean), high: high.max(mean) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::count::Sums;
    use crate::state::Stream;

    #[test]
    fn an_interval_that_is_watched_from_the_second_game_seldom_ever_misses() {
        let ever_misses = |&seed: &u64| {
            let (mut sums, mut stream) = (Sums::default(), Stream::new(seed, ""));
            (0..200).any(|_| {
                sums.add(stream.below(1_001) as i64);
                !sums.numbers(1).estimate(Confidence::ANY_TIME).covers(500.0)
            })
        };
        assert!((0..1_000).filter(ever_misses).count() <= 50);
    }
}
