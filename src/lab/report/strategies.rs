//! Is there one best strategy? How bots fare that each favour one score category.

use indexmap::IndexMap;
use serde::Serialize;

use super::summary::{Finding, SentenceRank, Summary, list};
use super::{FigureUnit, Report, ReportTable, sentences};
use crate::lab::Estimate;
use crate::lab::count::{Gauges, Ledger, Measure};

/// How bots fare against one another when each favours one score category.
///
/// Its intervals all hold together 95 times in 100.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Strategies {
    /// At most five findings in plain words, the most important first.
    pub summary: Vec<String>,
    #[serde(flatten)]
    pub(super) words: Summary,
    /// How many deals were played. Each strategy played each of them once.
    pub games: u64,
    /// The id of the category that clearly does best, if one does.
    pub best: Option<String>,
    /// The bot that favours each category, by its id.
    pub strategies: IndexMap<String, Strategy>,
    /// The bot among them that counts all points alike.
    pub balanced: Strategy,
    /// The same deals with no bot favouring anything.
    pub usual_play: Report,
}

/// How one way of playing fares.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Strategy {
    /// What people call the category that it favours.
    pub name: String,
    /// Its win rate against the others.
    pub win_rate: Estimate,
}

impl Strategies {
    pub(super) fn of(ledger: &Ledger, gauges: &Gauges) -> Self {
        let catalogue = &ledger.catalogues[0];
        let confidence = ledger.confidence().split(catalogue.trials());
        let readings = gauges.sides[0].iter().zip(&ledger.tallies[0].figures);
        let trials = readings.filter(|(gauge, _)| matches!(gauge.measure, Measure::TrialWins(_)));
        let rates: Vec<_> = trials.map(|(it, sums)| it.sample(sums).estimate(confidence)).collect();
        let strategy =
            |name: &str, trial: usize| Strategy { name: name.into(), win_rate: rates[trial] };
        let categories = catalogue.categories.iter().enumerate();
        let strategies: IndexMap<_, _> =
            categories.map(|(trial, it)| (it.id.clone(), strategy(&it.name, trial))).collect();
        let beats_all = |(id, it): &(&String, &Strategy)| {
            strategies
                .iter()
                .all(|(rival, other)| rival == *id || other.win_rate.high < it.win_rate.low)
        };
        let mut found = Self {
            summary: Vec::new(),
            words: Summary::default(),
            games: ledger.played,
            best: strategies.iter().find(beats_all).map(|(id, _)| id.clone()),
            balanced: strategy("No favourite", strategies.len()),
            strategies,
            usual_play: Report::of(ledger, gauges, 0),
        };
        let played = format!("Strategies in {}", sentences::played(&found.usual_play));
        (found.summary, found.words) = Summary::of(played, found.findings());
        found
    }

    fn findings(&self) -> Vec<Finding> {
        let mut findings = sentences::caveats(&self.usual_play);
        let mut ranked = self.ranked();
        ranked.retain(|&it| !std::ptr::eq(it, &self.balanced));
        let Some(&top) = ranked.first().filter(|_| self.usual_play.has_figures()) else {
            return findings;
        };
        let (name, wins) = (&top.name, FigureUnit::Share.show_estimate(top.win_rate));
        let is_level = |it: &&&Strategy| it.win_rate.high >= top.win_rate.low;
        let level = list(ranked.iter().skip(1).filter(is_level).map(|it| &it.name));
        let balanced = self.balanced.win_rate;
        let against_balance = match () {
            () if balanced.high < top.win_rate.low => {
                format!("Favouring {name} beats counting all points alike")
            }
            () if top.win_rate.high < balanced.low => {
                "Counting all points alike beats favouring any category".to_owned()
            }
            () => "No favourite clearly beats counting all points alike".to_owned(),
        };
        let weak = list(ranked.iter().filter(|it| !is_level(it)).map(|it| &it.name));
        let answers = [
            Some(match level {
                None => {
                    format!("Favouring {name} is the one best strategy of these: it wins {wins}.")
                }
                Some(level) => format!(
                    "No one strategy is clearly best: favouring {name} wins {wins}, and {level} may do as well."
                ),
            }),
            Some(format!(
                "{against_balance}: a bot with no favourite wins {}.",
                FigureUnit::Share.show_estimate(balanced)
            )),
            weak.filter(|_| self.best.is_none())
                .map(|weak| format!("It clearly pays less to favour {weak}.")),
        ];
        findings
            .extend(answers.into_iter().flatten().map(|sentence| (SentenceRank::Answer, sentence)));
        findings
    }

    /// All of them, the one that wins most first.
    pub(super) fn ranked(&self) -> Vec<&Strategy> {
        let mut ranked: Vec<_> = self.strategies.values().chain([&self.balanced]).collect();
        ranked.sort_by(|a, b| b.win_rate.mean.total_cmp(&a.win_rate.mean));
        ranked
    }

    pub(super) fn table(&self) -> ReportTable {
        let row =
            |it: &Strategy| vec![it.name.clone(), FigureUnit::Share.show_estimate(it.win_rate)];
        ReportTable::new(&["Favourite", "Win rate"], self.ranked().into_iter().map(row))
    }
}
