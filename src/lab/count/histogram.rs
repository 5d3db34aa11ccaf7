//! How the values of a figure are spread.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Values from here on keep only their first four digits, which bounds the number of bars.
const EXACT_BELOW: u64 = 10_000;

/// For each value, how often it came up and the first game that had it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram(BTreeMap<i64, (u64, u64)>);

/// The range and shape of a figure's values.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    /// Their standard deviation.
    pub deviation: f64,
    /// The least, the three quartiles, and the greatest.
    pub quartiles: [i64; 5],
    /// Every value that came up, from the least.
    pub bars: Vec<Bar>,
}

/// One value of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Bar {
    /// The value, to four digits.
    pub value: i64,
    /// How often it came up.
    pub count: u64,
    /// The number of the first game that had it.
    pub game: u64,
}

impl Histogram {
    pub fn add(&mut self, value: i64, game: u64) {
        let scale = (value.unsigned_abs() / EXACT_BELOW).checked_ilog10().map_or(0, |log| log + 1);
        self.add_bar(value - value % 10_i64.pow(scale), (1, game));
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&value, &bar)| self.add_bar(value, bar));
    }

    fn add_bar(&mut self, value: i64, (count, game): (u64, u64)) {
        let bar = self.0.entry(value).or_insert((0, game));
        *bar = (bar.0.saturating_add(count), bar.1.min(game));
    }

    pub fn spread(&self) -> Spread {
        let bar = |(&value, &(count, game))| Bar { value, count, game };
        let bars: Vec<Bar> = self.0.iter().map(bar).collect();
        let total = bars.iter().map(|bar| bar.count as f64).sum::<f64>().max(1.0);
        let average = |of: &dyn Fn(f64) -> f64| {
            bars.iter().fold(0.0, |sum, bar| sum + of(bar.value as f64) * bar.count as f64) / total
        };
        let mean = average(&|value| value);
        let quartile = |quarters: usize| {
            let mut passed = 0.0;
            let reaches = |bar: &&Bar| {
                passed += bar.count as f64;
                passed >= total * quarters as f64 / 4.0
            };
            bars.iter().find(reaches).map_or(0, |bar| bar.value)
        };
        let deviation = average(&|value| (value - mean).powi(2)).sqrt();
        Spread { deviation, quartiles: std::array::from_fn(quartile), bars }
    }
}
