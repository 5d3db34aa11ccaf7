//! Turns a study's sums into estimates, and those into sentences, tables and pages.

mod changes;
mod charts;
mod checks;
mod comparison;
mod figure;
mod page;
mod player_counts;
mod qualities;
mod sentences;
mod simulation;
mod skill;
mod strategies;
mod strength;
mod summary;
mod tables;

use serde::Serialize;

pub use self::checks::BotCheck;
pub use self::comparison::{Comparison, FigureChange};
pub use self::figure::{Figure, FigureUnit};
use self::player_counts::PlayerCounts;
pub use self::qualities::{GameQuality, Trend};
pub(super) use self::simulation::SEAT_GAP;
pub use self::simulation::{FailedGame, OrderStanding, PlayedRules, Report, Standing, Usage};
pub use self::skill::Skill;
pub use self::strategies::{Strategies, Strategy};
pub use self::strength::{Strength, WinRateCost};
use self::summary::Summary;
pub use self::tables::ReportTable;
use super::count::{FORMAT, Gauges, Ledger};
use super::play::Experiment;
use crate::ruleset::Ruleset;
use crate::versions::KeptResult;
use crate::{Problem, Result};

/// What a study found. As JSON, it is what the lab's commands print.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Findings {
    tilewright_lab: u32,
    #[serde(flatten)]
    body: FindingsBody,
    /// A shard's own sums, from which `merge` works.
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<Box<Ledger>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
enum FindingsBody {
    Simulation(Box<Report>),
    Comparison(Box<Comparison>),
    Strength(Box<Strength>),
    Strategies(Box<Strategies>),
    PlayerCounts(Box<PlayerCounts>),
}

impl Findings {
    pub(super) fn of(ledger: &Ledger) -> Self {
        let gauges = Gauges::new(&ledger.catalogues, &ledger.plan);
        let body = match (ledger.catalogues.len(), &ledger.catalogues[0].experiment) {
            (2, _) => FindingsBody::Comparison(Comparison::of(ledger, &gauges).into()),
            (_, None | Some(Experiment::Checks { .. })) => {
                FindingsBody::Simulation(Report::of(ledger, &gauges, 0).into())
            }
            (_, Some(Experiment::Strategies)) => {
                FindingsBody::Strategies(Strategies::of(ledger, &gauges).into())
            }
            (_, Some(Experiment::Strength { actions })) => {
                FindingsBody::Strength(Strength::of(ledger, &gauges, actions).into())
            }
        };
        let shard = ledger.plan.shard.map(|_| Box::new(ledger.clone()));
        Self { tilewright_lab: FORMAT, body, shard }
    }

    /// One report on the same study with different numbers of players.
    pub fn across_player_counts(parts: Vec<Self>) -> Result<Self> {
        let counts = PlayerCounts::of(parts).ok_or_else(|| Problem::new("no games were played"))?;
        Ok(Self {
            tilewright_lab: FORMAT,
            body: FindingsBody::PlayerCounts(counts.into()),
            shard: None,
        })
    }

    /// The findings for each number of players; of one number, just these.
    pub fn by_players(&self) -> &[Self] {
        match &self.body {
            FindingsBody::PlayerCounts(counts) => &counts.by_players,
            _ => std::slice::from_ref(self),
        }
    }

    /// The report on the rules: in a comparison the changed ones, and with the fewest players.
    pub fn report(&self) -> &Report {
        match &self.body {
            FindingsBody::Simulation(report) => report,
            FindingsBody::Comparison(comparison) => &comparison.changed,
            FindingsBody::Strength(strength) => &strength.unrestricted,
            FindingsBody::Strategies(strategies) => &strategies.usual_play,
            FindingsBody::PlayerCounts(counts) => counts.by_players[0].report(),
        }
    }

    /// The differences, if two rulesets were compared.
    pub fn comparison(&self) -> Option<&Comparison> {
        if let FindingsBody::Comparison(comparison) = &self.body { Some(comparison) } else { None }
    }

    /// What each choice is worth, if that was measured by restricted play.
    pub fn strength(&self) -> Option<&Strength> {
        if let FindingsBody::Strength(strength) = &self.body { Some(strength) } else { None }
    }

    /// How each strategy fared, if they played one another.
    pub fn strategies(&self) -> Option<&Strategies> {
        if let FindingsBody::Strategies(strategies) = &self.body { Some(strategies) } else { None }
    }

    /// At most five findings in plain words, the most important first.
    pub fn summary(&self) -> &[String] {
        match &self.body {
            FindingsBody::Simulation(report) => &report.summary,
            FindingsBody::Comparison(comparison) => &comparison.summary,
            FindingsBody::Strength(strength) => &strength.summary,
            FindingsBody::Strategies(strategies) => &strategies.summary,
            FindingsBody::PlayerCounts(counts) => &counts.summary,
        }
    }

    /// What was played, in a sentence.
    pub fn played(&self) -> &str {
        &self.words().played
    }

    /// The findings that the summary had no room for.
    pub fn notes(&self) -> &[String] {
        &self.words().notes
    }

    /// Whether enough of the games were played to their end for charts and tables to mean anything.
    pub fn has_figures(&self) -> bool {
        let has_figures = |part: &Self| {
            part.report().has_figures() && part.comparison().is_none_or(|it| it.base.has_figures())
        };
        self.by_players().iter().any(has_figures)
    }

    /// The figures, worded and rounded for people.
    pub fn tables(&self) -> Vec<ReportTable> {
        let mut tables = match &self.body {
            _ if !self.has_figures() => Vec::new(),
            FindingsBody::Simulation(report) => report.tables(),
            FindingsBody::Comparison(comparison) => comparison.tables(),
            FindingsBody::Strength(strength) => strength.tables(),
            FindingsBody::Strategies(strategies) => vec![strategies.table()],
            FindingsBody::PlayerCounts(counts) => counts.tables(),
        };
        tables.retain(|table| !table.rows.is_empty());
        tables
    }

    /// What is kept of it with the version of the rules that were played, once it has figures.
    pub fn to_keep(&self, ruleset: &Ruleset) -> Option<KeptResult> {
        let (report, sort) = (self.report(), std::mem::discriminant(&self.body));
        let base = self.comparison().map(|it| (&it.base.rules, it.rescored));
        let question = (sort, &report.plan.bots, report.plan.seed, base);
        let ReportTable { header, mut rows, .. } = self.tables().into_iter().next()?;
        rows.insert(0, header);
        (report.first_answer().is_none() && self.shard.is_none()).then(|| KeptResult {
            played: self.played().to_owned(),
            summary: self.summary().to_vec(),
            table: rows,
            ..KeptResult::new(ruleset, question, report.games)
        })
    }

    fn words(&self) -> &Summary {
        match &self.body {
            FindingsBody::Simulation(report) => &report.words,
            FindingsBody::Comparison(comparison) => &comparison.words,
            FindingsBody::Strength(strength) => &strength.words,
            FindingsBody::Strategies(strategies) => &strategies.words,
            FindingsBody::PlayerCounts(counts) => &counts.words,
        }
    }
}
