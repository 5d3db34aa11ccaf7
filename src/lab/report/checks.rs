//! Can the lab's bot be trusted? How other ways to play fare against it.

use indexmap::IndexMap;
use serde::Serialize;

use super::{FigureUnit, Report};
use crate::lab::Estimate;
use crate::lab::count::{Gauge, Measure, Sums};
use crate::lab::play::RulesetOutline;
use crate::words::count;

/// A challenger is better only if it surely wins this much more often than the study's bots.
const CLEAR_GAIN: f64 = 0.03;

/// How a longer search or a one-sided strategy fares, in one seat among the study's bots.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BotCheck {
    /// What people call it.
    pub name: String,
    /// The id of the category or action that it is one-sided about.
    pub subject: Option<String>,
    /// How many games it played.
    pub games: u64,
    /// Its win rate in them.
    pub win_rate: Estimate,
    /// Whether it clearly beats the study's bots, allowing for how many were tried.
    pub is_better: bool,
}

impl BotCheck {
    pub(super) fn all<'a>(
        report: &Report,
        catalogue: &RulesetOutline,
        readings: impl Iterator<Item = (&'a Gauge, &'a Sums)>,
    ) -> IndexMap<String, Self> {
        let challengers = catalogue.challengers();
        let strict = report.confidence.for_verdict(challengers.len());
        // Where nobody need win, the rate to beat is itself only an estimate.
        let usual = match report.seats.first() {
            Some(seat) if report.seats.len() == 1 || report.is_cooperative() => {
                seat.win_rate_interval[1]
            }
            _ => 1.0 / report.seats.len() as f64,
        };
        let readings =
            readings.filter(|(gauge, _)| matches!(gauge.measure, Measure::Challenger(_)));
        let checks = challengers.into_iter().zip(readings).map(|(it, (gauge, sums))| {
            let sample = gauge.sample(sums);
            let check = Self {
                name: it.name,
                subject: it.subject.map(str::to_owned),
                games: sample.count,
                win_rate: sample.estimate(report.confidence),
                is_better: sample.estimate(strict).low > usual + CLEAR_GAIN,
            };
            (it.id, check)
        });
        checks.filter(|(_, check)| check.games > 0).collect()
    }

    /// What it means that this one is better.
    pub(in crate::lab) fn warning(&self) -> String {
        let (rate, games) =
            (FigureUnit::Share.show_estimate(self.win_rate), count(self.games, "game"));
        let meaning = match self.subject {
            Some(_) => "Either the game has one best strategy, or the bot has a hole",
            None => "The bot has a hole",
        };
        format!(
            "{} beats the lab's bot: it wins {rate} of {games}. {meaning}, so trust the rest less.",
            self.name
        )
    }
}

impl Report {
    /// The challenger that most surely beats the study's bots, if any clearly does.
    pub(in crate::lab) fn better_player(&self) -> Option<&BotCheck> {
        let better = self.checks.values().filter(|check| check.is_better);
        better.max_by(|a, b| a.win_rate.low.total_cmp(&b.win_rate.low))
    }
}
