//! What the games under one ruleset show.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Figure, Unit, sentences};
use crate::lab::count::{Gauge, Gauges, Ledger, Measure, Tally, UseTally};
use crate::lab::play::Named;
use crate::lab::{Deal, Estimate, Plan, Spread};
use crate::{Problem, Result};

/// What the games under one ruleset show.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What matters most, in a few plain sentences.
    pub summary: Vec<String>,
    /// The rules that were played.
    pub rules: Rules,
    /// The games that were asked for. [`Plan::deal`] gives any of them by its number.
    pub plan: Plan,
    /// How many were played.
    pub games: u64,
    /// How many of those came to their end.
    pub finished: u64,
    /// How many were stopped at the cap on actions. They are scored as they stood, and nobody wins.
    pub cut_off: u64,
    /// How many met an error in a rule. They count towards no figure.
    pub failed: u64,
    /// The first of those.
    pub failure: Option<Failure>,
    /// The share of the games that everybody wins; none if no game measured it.
    pub all_win: Option<f64>,
    /// The share of the games that nobody wins, likewise.
    pub none_win: Option<f64>,
    /// How each seat fared.
    pub seats: Vec<Standing>,
    /// How each bot fared in a seat, by its name.
    pub bots: IndexMap<String, Standing>,
    /// The figures by their keys, such as `turns`, `seat.1.win_rate` and `category.ID`.
    pub figures: IndexMap<String, Figure>,
    /// The spreads of `score` and each `category.ID` over players, and of `actions` and `margin`.
    pub spreads: IndexMap<String, Spread>,
    /// Each card, tile and piece, by its id.
    pub components: IndexMap<String, Usage>,
    /// Each line of Lua that awards points, by `FILE:LINE`.
    pub scoring_rules: IndexMap<String, Usage>,
    /// Games that are worth a look, such as the `longest` and the `most_lopsided`.
    pub notable: IndexMap<&'static str, Deal>,
}

/// Which rules were played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// The game's title.
    pub name: String,
    /// The variants that were on.
    pub variants: Vec<String>,
    /// The settings that were changed.
    pub settings: IndexMap<String, Json>,
    /// A hash of the rules' files.
    pub fingerprint: String,
}

/// How a seat or a bot fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its share of the games. A shared win counts as an equal fraction for each winner.
    pub win_rate: f64,
    /// The 95% interval of that.
    pub win_rate_interval: [f64; 2],
    /// Its mean score.
    pub mean_score: f64,
    /// The 95% interval of that.
    pub mean_score_interval: [f64; 2],
}

/// How a component or a scoring rule takes part in the games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Usage {
    /// What people call it.
    pub name: String,
    /// How many games were examined for it.
    pub games: u64,
    /// The share of those in which it came into play.
    pub in_play: Estimate,
    /// The win rate of the players who had it, if any did.
    pub win_rate: Option<Estimate>,
}

/// A game in which a rule failed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// The game. [`Deal::save`] reproduces the error.
    #[serde(flatten)]
    pub deal: Deal,
    /// The error's place, cause and likely fix.
    pub error: String,
}

impl Report {
    pub(super) fn of(ledger: &Ledger, gauges: &Gauges, side: usize) -> Self {
        let (plan, catalogue) = (&ledger.plan, &ledger.catalogues[side]);
        let (tally, gauges) = (&ledger.tallies[side], &gauges.sides[side]);
        let readings = || gauges.iter().zip(&tally.figures);
        let reading = |measure| readings().find(|(gauge, _)| gauge.measure == measure);
        let estimate = |measure| reading(measure).map(|(gauge, sums)| gauge.estimate(sums));
        let standing = |wins, score| Some(Standing::new(estimate(wins)?, estimate(score)?));
        let of_seat = |seat| standing(Measure::SeatWins(seat), Measure::SeatScore(seat));
        let of_bot = |bot| standing(Measure::BotWins(bot), Measure::BotScore(bot));
        let cut_off = reading(Measure::CutOff).map_or(0, |(_, sums)| sums.nonzero);
        let share = |measure| {
            let (gauge, sums) = reading(measure).filter(|(_, sums)| sums.count() > 0)?;
            Some(gauge.estimate(sums).mean)
        };
        let spreads = spreads(tally, &catalogue.categories);
        let failure = |(game, error)| Failure { deal: plan.deal(game), error };
        let mut report = Self {
            summary: Vec::new(),
            rules: catalogue.rules.clone(),
            plan: Plan { threads: 0, ..plan.clone() },
            games: ledger.played,
            finished: ledger.played.saturating_sub(cut_off).saturating_sub(tally.failed),
            cut_off,
            failed: tally.failed,
            failure: tally.first_failure.clone().map(failure),
            all_win: share(Measure::AllWin),
            none_win: share(Measure::NoneWin),
            seats: (0..plan.bots.len()).filter_map(of_seat).collect(),
            bots: plan
                .bots
                .iter()
                .filter_map(|&bot| Some((bot.to_string(), of_bot(bot)?)))
                .collect(),
            figures: figures(gauges, tally),
            components: usages(catalogue.components.iter().cloned(), &tally.components),
            scoring_rules: usages(catalogue.awards.iter().map(|it| it.named()), &tally.awards),
            notable: notable(&spreads, plan),
            spreads,
        };
        report.summary = sentences::on_report(&report);
        report
    }

    /// One of [`Self::figures`], or `component.ID` or `rule.FILE:LINE` with or without `.win_rate`.
    pub fn figure(&self, key: &str) -> Result<Figure> {
        let usages = [("component", &self.components), ("rule", &self.scoring_rules)];
        let of_usages = usages.into_iter().flat_map(|(group, usages)| {
            usages.iter().flat_map(move |(id, usage)| usage.figures(&format!("{group}.{id}")))
        });
        let mut all: IndexMap<_, _> = self.figures.clone().into_iter().chain(of_usages).collect();
        all.swap_remove(key).ok_or_else(|| Problem::unknown("figure", key, all.keys()))
    }

    /// Whether every game that was asked for was played.
    pub fn is_complete(&self) -> bool {
        self.games == self.plan.games_here()
    }
}

fn figures(gauges: &[Gauge], tally: &Tally) -> IndexMap<String, Figure> {
    let readings = gauges.iter().zip(&tally.figures);
    readings
        .filter(|(gauge, _)| !matches!(gauge.measure, Measure::InPlay(_)))
        .map(|(gauge, sums)| {
            let (label, estimate) = (gauge.label.clone(), gauge.estimate(sums));
            (gauge.key.clone(), Figure { label, unit: gauge.unit, games: sums.count(), estimate })
        })
        .collect()
}

fn spreads(tally: &Tally, categories: &[Named]) -> IndexMap<String, Spread> {
    let whole = [("score", &tally.scores), ("actions", &tally.actions), ("margin", &tally.margins)];
    let keys = categories.iter().map(|category| format!("category.{}", category.id));
    let all = whole.map(|(key, bars)| (key.to_owned(), bars)).into_iter();
    all.chain(keys.zip(&tally.categories)).map(|(key, bars)| (key, bars.spread())).collect()
}

fn usages(names: impl Iterator<Item = Named>, tallies: &[UseTally]) -> IndexMap<String, Usage> {
    let usage = |(Named { id, name }, UseTally { games, wins }): (Named, &UseTally)| {
        (id, Usage { name, games: games.count(), in_play: games.share(1), win_rate: wins.share() })
    };
    names.zip(tallies).map(usage).collect()
}

fn notable(spreads: &IndexMap<String, Spread>, plan: &Plan) -> IndexMap<&'static str, Deal> {
    let bars = |key: &str| &spreads[key].bars;
    let picks = [
        ("longest", bars("actions").last()),
        ("shortest", bars("actions").first()),
        ("most_lopsided", bars("margin").last()),
        ("closest", bars("margin").first()),
        ("highest_score", bars("score").last()),
        ("lowest_score", bars("score").first()),
    ];
    picks.into_iter().filter_map(|(name, bar)| Some((name, plan.deal(bar?.game)))).collect()
}

impl Standing {
    fn new(wins: Estimate, score: Estimate) -> Self {
        Self {
            win_rate: wins.mean,
            win_rate_interval: [wins.low, wins.high],
            mean_score: score.mean,
            mean_score_interval: [score.low, score.high],
        }
    }
}

impl Usage {
    /// Whether games were examined for it, and it came into play in none.
    pub fn is_unused(&self) -> bool {
        self.games > 0 && self.in_play.mean == 0.0
    }

    fn figures(&self, key: &str) -> [(String, Figure); 2] {
        let figure = |label, games, estimate| Figure { label, unit: Unit::Share, games, estimate };
        let unknown = Estimate { mean: 0.0, low: 0.0, high: 1.0 };
        let (games, wins) = self.win_rate.map_or((0, unknown), |wins| (self.games, wins));
        let in_play = format!("The share of games with {}", self.name);
        [
            (key.to_owned(), figure(in_play, self.games, self.in_play)),
            (
                format!("{key}.win_rate"),
                figure(format!("The win rate with {}", self.name), games, wins),
            ),
        ]
    }
}

impl std::fmt::Display for Rules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let settings = self.settings.iter().map(|(key, value)| format!("{key} = {value}"));
        let changes: Vec<_> = self.variants.iter().cloned().chain(settings).collect();
        match changes.is_empty() {
            true => f.write_str(&self.name),
            false => write!(f, "{} ({})", self.name, changes.join(", ")),
        }
    }
}
