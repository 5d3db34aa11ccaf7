//! Turns a study's sums into estimates, and those into sentences, tables and pages.

mod charts;
mod comparison;
mod figure;
mod page;
mod sentences;
mod simulation;
mod tables;

use serde::Serialize;

pub use self::comparison::{Comparison, Difference};
pub use self::figure::{Figure, Unit};
pub use self::simulation::{Failure, Report, Rules, Standing, Usage};
pub use self::tables::Table;
use super::count::{FORMAT, Gauges, Ledger};

/// What a study found. As JSON, it is what `simulate` and `compare` print.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    tilewright_lab: u32,
    #[serde(flatten)]
    body: Body,
    /// A shard's own sums, from which `merge` works.
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Box<Ledger>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum Body {
    Simulation(Box<Report>),
    Comparison(Box<Comparison>),
}

impl Findings {
    pub(super) fn of(ledger: &Ledger) -> Self {
        let gauges = Gauges::new(&ledger.catalogues, &ledger.plan);
        let body = match ledger.catalogues.len() {
            1 => Body::Simulation(Box::new(Report::of(ledger, &gauges, 0))),
            _ => Body::Comparison(Box::new(Comparison::of(ledger, &gauges))),
        };
        let shard = ledger.plan.shard.map(|_| Box::new(ledger.clone()));
        Self { tilewright_lab: FORMAT, body, shard }
    }

    /// The report on the rules; in a comparison, on the changed rules.
    pub fn report(&self) -> &Report {
        match &self.body {
            Body::Simulation(report) => report,
            Body::Comparison(comparison) => &comparison.changed,
        }
    }

    /// The differences, if two rulesets were compared.
    pub fn comparison(&self) -> Option<&Comparison> {
        match &self.body {
            Body::Simulation(_) => None,
            Body::Comparison(comparison) => Some(comparison),
        }
    }

    /// What matters most, in a few plain sentences.
    pub fn summary(&self) -> &[String] {
        self.comparison().map_or(&self.report().summary, |comparison| &comparison.summary)
    }

    /// The figures, worded and rounded for people.
    pub fn tables(&self) -> Vec<Table> {
        self.comparison().map_or_else(|| self.report().tables(), Comparison::tables)
    }
}
