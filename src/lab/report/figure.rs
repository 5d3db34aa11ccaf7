//! A named estimate, and how numbers are written for people.

use serde::Serialize;

use crate::lab::Estimate;
use crate::lab::count::{Confidence, Sample};

/// Something that the games measure.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figure {
    /// What it is, as the start of a sentence.
    pub label: String,
    /// How to read its numbers.
    pub unit: FigureUnit,
    /// How many games measured it.
    pub games: u64,
    /// Its mean and interval.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// None for a figure that is worked out from others.
    #[serde(skip)]
    pub(in crate::lab) sample: Option<Sample>,
}

impl Figure {
    pub(super) fn new(
        label: String,
        unit: FigureUnit,
        sample: Sample,
        confidence: Confidence,
    ) -> Self {
        let estimate = sample.estimate(confidence);
        Self { label, unit, games: sample.count, estimate, sample: Some(sample) }
    }

    /// Its interval at another confidence.
    pub(in crate::lab) fn at(&self, confidence: Confidence) -> Estimate {
        self.sample.map_or(self.estimate, |sample| sample.estimate(confidence))
    }
}

/// How to read a figure's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FigureUnit {
    /// Points, or a count.
    Number,
    /// From 0 to 1, and shown as a percentage.
    Share,
}

impl FigureUnit {
    /// A value, rounded for people.
    pub fn show(self, value: f64) -> String {
        match self {
            _ if !value.is_finite() => "?".to_owned(),
            Self::Number => format!("{:.2}", without_negative_zero(value, 0.005)),
            Self::Share => format!("{:.1}%", without_negative_zero(value * 100.0, 0.05)),
        }
    }

    /// A change in a value, with its sign.
    pub fn show_change(self, change: f64) -> String {
        let sign = if change > 0.0 && change.is_finite() { "+" } else { "" };
        // The end of an interval that leaves out 0 must not be rounded to it.
        let (scaled, symbol) =
            if self == Self::Share { (change * 100.0, "%") } else { (change, "") };
        match self.show(change) {
            shown if shown == self.show(0.0) && scaled.abs() > 1e-9 => {
                let decimals = -scaled.abs().log10().floor() as usize;
                format!("{scaled:+.decimals$}{symbol}")
            }
            shown => format!("{sign}{shown}"),
        }
    }

    /// A mean, with its interval in brackets.
    pub fn show_estimate(self, estimate: Estimate) -> String {
        let [mean, low, high] =
            [estimate.mean, estimate.low, estimate.high].map(|it| self.show(it));
        format!("{mean} ({low} to {high})")
    }
}

fn without_negative_zero(value: f64, least_shown: f64) -> f64 {
    if value.abs() < least_shown { 0.0 } else { value }
}

impl std::fmt::Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.games {
            0 => f.write_str("not measured"),
            _ => f.write_str(&self.unit.show_estimate(self.estimate)),
        }
    }
}
