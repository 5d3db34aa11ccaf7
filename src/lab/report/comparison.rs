//! What the same deals show under two rulesets.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Report, Unit, sentences};
use crate::lab::count::{Gauges, Ledger};

/// The chance of calling any difference clear, among all of them, if the rules play alike.
const FALSE_ALARMS: f64 = 0.05;

/// What the same deals show under two rulesets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What changed, in a few plain sentences.
    pub summary: Vec<String>,
    /// How many deals were played under both.
    pub games: u64,
    /// The change in the players' mean score.
    pub mean_score: Difference,
    /// The change in every figure that both rulesets have, by its key.
    pub differences: IndexMap<String, Difference>,
    /// The games under the base rules.
    pub base: Report,
    /// The games under the changed rules.
    pub changed: Report,
}

/// How one figure changed, deal for deal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// What the figure is, as the start of a sentence.
    pub label: String,
    /// How to read its numbers.
    pub unit: Unit,
    /// Its mean under the base rules.
    pub base: f64,
    /// Its mean under the changed rules.
    pub changed: f64,
    /// The mean of changed minus base, over the deals that measured it under both.
    pub difference: f64,
    /// The lower end of the 95% interval of that.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// In how many deals it differed.
    pub deals_changed: u64,
    /// Whether it stands out from chance, allowing for how many figures were looked at.
    pub clear: bool,
}

impl Comparison {
    pub(super) fn of(ledger: &Ledger, gauges: &Gauges) -> Self {
        // Bonferroni's correction. A figure that never differed could not have raised an alarm.
        let tests = ledger.differences.iter().filter(|sums| sums.nonzero > 0).count().max(1);
        let pairs = gauges.pairs.iter().zip(&ledger.differences);
        let differences: IndexMap<_, _> = pairs
            .map(|(pair, sums)| {
                let gauge = &gauges.sides[1][pair[1]];
                let mean = |side: usize| ledger.tallies[side].figures[pair[side]].mean(gauge.scale);
                let change = sums.mean(gauge.scale);
                let difference = Difference {
                    label: gauge.label.clone(),
                    unit: gauge.unit,
                    base: mean(0).mean,
                    changed: mean(1).mean,
                    difference: change.mean,
                    low: change.low,
                    high: change.high,
                    deals_changed: sums.nonzero,
                    clear: sums.p_value() < FALSE_ALARMS / tests as f64,
                };
                (gauge.key.clone(), difference)
            })
            .collect();
        let mut comparison = Self {
            summary: Vec::new(),
            games: ledger.played,
            mean_score: differences["mean_score"].clone(),
            differences,
            base: Report::of(ledger, gauges, 0),
            changed: Report::of(ledger, gauges, 1),
        };
        comparison.summary = sentences::on_comparison(&comparison);
        comparison
    }

    /// The one sentence that says most about the change, once a deal has been played under both.
    pub fn headline(&self) -> Option<String> {
        sentences::on_changes(self).into_iter().next()
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let numbers = [self.difference, self.low, self.high];
        let [difference, low, high] = numbers.map(|number| self.unit.show_change(number));
        write!(f, "{difference} ({low} to {high})")
    }
}
