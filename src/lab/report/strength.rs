//! Which component or action is too strong, and which is dead, by restricted play.

use indexmap::IndexMap;
use serde::Serialize;

use super::summary::{Finding, SentenceRank, Summary, list};
use super::{FigureUnit, Report, ReportTable, sentences};
use crate::lab::Estimate;
use crate::lab::count::{Confidence, Gauges, Ledger, Measure, Sample};
use crate::ruleset::title;

/// A choice is dead if a bot that is offered it surely takes it in fewer games than this.
const DEAD: f64 = 0.1;
/// A choice makes no difference if doing without it surely costs less win rate than this.
const SLIGHT: f64 = 0.05;
/// A component decides the game if a bot that must do without it surely loses this share of its
/// wins.
const DECISIVE: f64 = 0.5;

/// What a bot loses when it may not make a choice, against bots that may.
///
/// Its intervals all hold together 95 times in 100.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Strength {
    /// At most five findings in plain words, the most important first.
    pub summary: Vec<String>,
    #[serde(flatten)]
    pub(super) words: Summary,
    /// How many deals were played.
    pub games: u64,
    /// Each card, tile and piece, by its id.
    pub components: IndexMap<String, WinRateCost>,
    /// Each action, by its name.
    pub actions: IndexMap<String, WinRateCost>,
    /// The same deals with no restriction.
    pub unrestricted: Report,
}

/// What it costs a bot to do without one component or action.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WinRateCost {
    /// What people call it.
    pub name: String,
    /// The win rate that the bot loses.
    pub cost: f64,
    /// The lower end of the 95% interval of that.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// In how many games the free bot could choose it, and could choose something else.
    pub offered: u64,
    /// In how many of those it chose it.
    pub chosen: u64,
}

impl Strength {
    pub(super) fn of(ledger: &Ledger, gauges: &Gauges, actions: &[String]) -> Self {
        let (catalogue, unrestricted) = (&ledger.catalogues[0], Report::of(ledger, gauges, 0));
        let readings = gauges.sides[0].iter().zip(&ledger.tallies[0].figures);
        let all = |wanted: fn(Measure) -> bool| {
            readings.clone().filter(move |(gauge, _)| wanted(gauge.measure))
        };
        let chosen = all(|it| matches!(it, Measure::Chosen(_))).map(|(_, sums)| sums.nonzero);
        let offered = all(|it| matches!(it, Measure::Offered(_))).map(|(_, sums)| sums.nonzero);
        let confidence = ledger.confidence().split(chosen.clone().filter(|&it| it > 0).count());
        let kinds = catalogue.components.iter().map(|kind| (kind.id.clone(), kind.name.clone()));
        let names = kinds.chain(actions.iter().map(|name| (name.clone(), title(name))));
        let trials = all(|it| matches!(it, Measure::TrialWins(_))).zip(offered.zip(chosen));
        let mut costs =
            names.zip(trials).map(|((id, name), ((gauge, sums), (offered, chosen)))| {
                let lost = sums.numbers_with_unseen(gauge.scale, 1.0).estimate(confidence);
                let (low, high) = (lost.low.max(-1.0), lost.high.min(1.0));
                (id, WinRateCost { name, cost: lost.mean, low, high, offered, chosen })
            });
        let mut strength = Self {
            summary: Vec::new(),
            words: Summary::default(),
            games: ledger.played,
            components: costs.by_ref().take(catalogue.components.len()).collect(),
            actions: costs.collect(),
            unrestricted,
        };
        let played = format!("Restricted play in {}", sentences::played(&strength.unrestricted));
        (strength.summary, strength.words) = Summary::of(played, strength.findings());
        strength
    }

    fn findings(&self) -> Vec<Finding> {
        let report = &self.unrestricted;
        let mut findings = sentences::caveats(report);
        if !report.has_figures() {
            return findings;
        }
        let usual = report.bots.first().map_or(0.0, |(_, bot)| bot.win_rate);
        let strongest = |costs, what| {
            let ranked = ranked(costs);
            let (first, others) = ranked.split_first().filter(|(first, _)| first.low > 0.0)?;
            let verdict = match others.first() {
                // Where several actions are needed, naming one of them helps nobody.
                Some(second) if second.high >= first.low && what == "action" => return None,
                Some(second) if second.high >= first.low => {
                    format!("is among the strongest {what}s")
                }
                _ if what == "component" && first.low > DECISIVE * usual => {
                    "may be too strong".to_owned()
                }
                _ => format!("is the strongest {what}"),
            };
            let name = &first.name;
            let loss = format!(
                "a bot that may not choose it loses {first} of the games more than a free one"
            );
            let others = others.iter().filter(|it| it.low > 0.0).map(|it| it.with_cost());
            let others = list(others).map(|names| format!(" Next: {names}.")).unwrap_or_default();
            Some(format!("{name} {verdict}: {loss}.{others}"))
        };
        let all = || self.components.values().chain(self.actions.values());
        let naming = |verdict: &str, test: &dyn Fn(&WinRateCost) -> bool| {
            list(all().filter(|it| test(it)).map(|it| &it.name))
                .map(|it| format!("{verdict}: {it}."))
        };
        let no_component = || match self
            .components
            .values()
            .filter(|it| it.offered > 0)
            .map(|it| it.high)
            .reduce(f64::max)
        {
            Some(most) => format!(
                "No component is clearly needed: refusing one where that is allowed costs {} of win rate at most.",
                FigureUnit::Share.show(most)
            ),
            None => "The bot never had a choice between components.".to_owned(),
        };
        // A component that is seldom a choice costs little to forbid, however much it gives.
        let strict = report.confidence.for_verdict(report.components.len());
        let held =
            report.components.values().filter_map(|it| Some((&it.name, it.holder.as_ref()?)));
        let mut winning = Vec::from_iter(
            held.filter(|(_, rate)| rate.at(strict).low > report.even_rate() + SLIGHT),
        );
        winning.sort_by(|a, b| b.1.estimate.mean.total_cmp(&a.1.estimate.mean));
        let holders = list(winning.iter().map(|(name, rate)| {
            format!("{name} ({})", FigureUnit::Share.show(rate.estimate.mean))
        }));
        let answers = [
            holders.map(|names| format!("Those who have these win more than their share, whether or not they could refuse them: {names}.")),
            strongest(&self.components, "component").or_else(|| Some(no_component())),
            naming(
                "Dead, as the bot seldom or never chooses them when it can",
&WinRateCost::is_dead,
            ),
            naming("Traps, as the bot wins more without them", &|it| it.high < 0.0),
            strongest(&self.actions, "action"),
            naming("Chosen, but making little or no difference to who wins", &|it| {
                it.chosen > 0 && !winning.iter().any(|(name, _)| **name == it.name)
                    && !it.is_dead()
                    && (-SLIGHT..=0.0).contains(&it.low)
                    && (0.0..SLIGHT).contains(&it.high)
            }),
        ];
        findings
            .extend(answers.into_iter().flatten().map(|sentence| (SentenceRank::Answer, sentence)));
        let forced = naming("Not measured, as the bot never had the choice", &|it| it.offered == 0);
        findings.extend(forced.map(|sentence| (SentenceRank::Note, sentence)));
        findings
    }

    pub(super) fn tables(&self) -> Vec<ReportTable> {
        let table = |heading, costs| {
            let row = |cost: &WinRateCost| {
                let counts = [cost.offered, cost.chosen].map(|games| games.to_string());
                [cost.name.clone(), cost.to_string()].into_iter().chain(counts).collect()
            };
            let header =
                [heading, "Win rate lost without it", "Games with the choice", "Chosen in"];
            ReportTable::new(&header, ranked(costs).into_iter().map(row))
        };
        vec![table("Components", &self.components), table("Actions", &self.actions)]
    }
}

/// Those that were ever a choice, the costliest to do without first.
pub(super) fn ranked(costs: &IndexMap<String, WinRateCost>) -> Vec<&WinRateCost> {
    let mut ranked: Vec<_> = costs.values().filter(|cost| cost.offered > 0).collect();
    ranked.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    ranked
}

impl WinRateCost {
    pub(super) fn estimate(&self) -> Estimate {
        Estimate { mean: self.cost, low: self.low, high: self.high }
    }

    fn is_dead(&self) -> bool {
        let taken = Sample::of_hits(self.chosen, self.offered);
        self.low <= 0.0 && taken.estimate(Confidence::PLANNED).high < DEAD
    }

    fn with_cost(&self) -> String {
        format!("{} ({})", self.name, FigureUnit::Share.show(self.cost))
    }
}

impl std::fmt::Display for WinRateCost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&FigureUnit::Share.show_estimate(self.estimate()))
    }
}
