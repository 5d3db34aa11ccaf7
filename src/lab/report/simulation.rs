//! What the games under one ruleset show.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::summary::Summary;
use super::{BotCheck, Figure, FigureUnit, Skill, sentences};
use crate::lab::count::{
    Confidence, GameTally, Gauge, Gauges, Ledger, Measure, Sample, StandIn, UseTally,
    in_order_of_play,
};
use crate::lab::play::NamedId;
use crate::lab::{AimCheck, Deal, Estimate, Plan, Spread};
use crate::{Problem, Result};

/// The key of the figure for the gap between the best seat's win rate and the worst's.
pub const SEAT_GAP: &str = "seat_gap";

/// What the games under one ruleset show.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// At most five findings in plain words, the most important first.
    pub summary: Vec<String>,
    #[serde(flatten)]
    pub(super) words: Summary,
    /// The rules that were played.
    pub rules: PlayedRules,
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
    pub failure: Option<FailedGame>,
    /// How many of the base rules' games could not be scored again under these.
    pub not_repeated: u64,
    /// The share of the games that everybody wins; none if no game measured it.
    pub all_win: Option<f64>,
    /// The share of the games that nobody wins, likewise.
    pub none_win: Option<f64>,
    /// How each seat fared.
    pub seats: Vec<Standing>,
    /// How each place in the order of play fared, the starter first.
    pub order: Vec<OrderStanding>,
    /// How each bot fared in a seat, by its name.
    pub bots: IndexMap<String, Standing>,
    /// How much thinking helps; none if all the bots are random.
    pub skill: Option<Skill>,
    /// How other ways to play fared against these bots, if they were checked.
    pub checks: IndexMap<String, BotCheck>,
    /// The ruleset's aims, by the keys of their figures.
    pub aims: IndexMap<String, AimCheck>,
    /// The figures by their keys, such as `turns`, `seat.1.win_rate` and `category.ID`.
    pub figures: IndexMap<String, Figure>,
    /// The spreads of `score` and each `category.ID` over players, and of `actions` and `margin`.
    pub spreads: IndexMap<String, Spread>,
    /// Each card, tile and piece, by its id.
    pub components: IndexMap<String, Usage>,
    /// Each line of Lua that awards points, by `FILE:LINE`, and each pattern, by `scoring.ID`.
    pub scoring_rules: IndexMap<String, Usage>,
    /// Games that are worth a look, such as the `longest` and the `most_lopsided`.
    pub notable: IndexMap<&'static str, Deal>,
    #[serde(skip)]
    pub(in crate::lab) confidence: Confidence,
    #[serde(skip)]
    pub(super) stand_in: Option<StandIn>,
}

/// Which rules were played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedRules {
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

/// How a place in the order of play fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct OrderStanding {
    /// Its share of the games. A shared win counts as an equal fraction for each winner.
    pub win_rate: f64,
    /// The 95% interval of that.
    pub win_rate_interval: [f64; 2],
}

/// The seat, or the place in the order of play, whose win rate is furthest from even.
pub(in crate::lab) struct Lean<'a> {
    /// Who that is, as the start of a sentence.
    pub who: String,
    pub key: String,
    pub rate: &'a Figure,
    /// Whether chance cannot explain it, allowing for how many were looked at.
    pub is_sure: bool,
}

/// How a component or a scoring rule takes part in the games.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Usage {
    /// What people call it.
    pub name: String,
    /// How many games were examined for it.
    pub games: u64,
    /// The share of those in which it came into play.
    pub in_play: Estimate,
    /// The share in which a player took it, played it or held it at the end.
    pub used: Estimate,
    /// The win rate of the players who had it, if any did.
    pub win_rate: Option<Estimate>,
    /// The same in the games in which some players had a component and others did not.
    pub holder: Option<Figure>,
    /// The index of the pile that a component starts in.
    #[serde(skip)]
    pub(super) home: Option<usize>,
    /// What the three estimates follow from.
    #[serde(skip)]
    samples: [Sample; 3],
}

/// A game in which a rule failed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FailedGame {
    /// The game. If the error `is_repeatable`, [`Deal::save`] reproduces it.
    #[serde(flatten)]
    pub deal: Deal,
    /// The error's place, cause and likely fix.
    pub error: String,
    /// Whether the deal's own bots meet it. If not, it came up in a side game or in scoring again.
    pub is_repeatable: bool,
}

impl Report {
    pub(super) fn of(ledger: &Ledger, gauges: &Gauges, side: usize) -> Self {
        let (plan, catalogue) = (&ledger.plan, &ledger.catalogues[side]);
        let (tally, gauges) = (&ledger.tallies[side], &gauges.sides[side]);
        let confidence = ledger.confidence();
        let readings = || gauges.iter().zip(&tally.figures);
        let reading = |measure| readings().find(|(gauge, _)| gauge.measure == measure);
        let estimate =
            |measure| reading(measure).map(|(gauge, sums)| gauge.sample(sums).estimate(confidence));
        let standing = |wins, score| Some(Standing::new(estimate(wins)?, estimate(score)?));
        let of_seat = |seat| standing(Measure::SeatWins(seat), Measure::SeatScore(seat));
        let of_bot = |bot| standing(Measure::BotWins(bot), Measure::BotScore(bot));
        let cut_off = reading(Measure::CutOff).map_or(0, |(_, sums)| sums.nonzero);
        let share = |measure| {
            let (gauge, sums) = reading(measure).filter(|(_, sums)| sums.count() > 0)?;
            Some(sums.mean(gauge.scale))
        };
        let spreads = spreads(tally, &catalogue.categories);
        let failure = |(game, error)| FailedGame {
            deal: plan.deal(game),
            error,
            is_repeatable: !tally.failed_aside,
        };
        let figures = figures(gauges, tally, confidence);
        let components = catalogue.components.iter().cloned();
        let mut components = usages(components, &tally.components, confidence);
        components.values_mut().zip(&catalogue.homes).for_each(|(it, &home)| it.home = home);
        let awards = catalogue.awards.iter().map(|it| it.named());
        let mut scoring_rules = usages(awards, &tally.awards, confidence);
        let held = (components.values_mut().zip((0..).map(Measure::Holder)))
            .chain(scoring_rules.values_mut().zip((0..).map(Measure::Scorer)));
        for (usage, measure) in held {
            usage.holder =
                reading(measure).filter(|(_, sums)| sums.count() > 0).map(|(it, sums)| {
                    Figure::new(it.label.clone(), it.unit, it.sample(sums), confidence)
                });
        }
        let of_place = |place| {
            let Estimate { mean, low, high } = estimate(Measure::OrderWins(place))?;
            Some(OrderStanding { win_rate: mean, win_rate_interval: [low, high] })
        };
        let uncounted = tally.failed.saturating_add(tally.not_repeated);
        let mut report = Self {
            summary: Vec::new(),
            words: Summary::default(),
            rules: catalogue.rules.clone(),
            plan: Plan { threads: 0, ..plan.clone() },
            games: ledger.played,
            finished: ledger.played.saturating_sub(cut_off).saturating_sub(uncounted),
            cut_off,
            failed: tally.failed,
            failure: tally.first_failure.clone().map(failure),
            not_repeated: tally.not_repeated,
            all_win: share(Measure::AllWin),
            none_win: share(Measure::NoneWin),
            seats: (0..plan.bots.len()).filter_map(of_seat).collect(),
            bots: plan
                .bots
                .iter()
                .filter_map(|&bot| Some((bot.to_string(), of_bot(bot)?)))
                .collect(),
            order: (0..plan.bots.len()).filter_map(of_place).collect(),
            checks: IndexMap::new(),
            stand_in: ledger.stand_in,
            skill: Skill::of(&figures, plan),
            aims: IndexMap::new(),
            figures,
            components,
            scoring_rules,
            notable: notable(&spreads, plan),
            spreads,
            confidence,
        };
        report.checks = BotCheck::all(&report, catalogue, readings());
        for (key, bounds) in &catalogue.aims {
            report.aims.insert(key.clone(), bounds.check(key, report.figure(key).ok()));
        }
        (report.summary, report.words) =
            Summary::of(sentences::played(&report), sentences::on_report(&report));
        report
    }

    /// One of [`Self::figures`], or `component.ID` or `rule.KEY` alone, or with `.used`, `.win_rate` or `.holder`.
    pub fn figure(&self, key: &str) -> Result<Figure> {
        let usages = [("component", &self.components), ("rule", &self.scoring_rules)];
        let of_usages = usages.into_iter().flat_map(|(group, usages)| {
            usages.iter().flat_map(move |(id, usage)| {
                usage.figures(&format!("{group}.{id}"), self.confidence)
            })
        });
        let mut all: IndexMap<_, _> = self.figures.clone().into_iter().chain(of_usages).collect();
        all.swap_remove(key).ok_or_else(|| Problem::unknown("figure", key, all.keys()))
    }

    /// Whether every game that was asked for was played.
    pub fn is_complete(&self) -> bool {
        self.games == self.plan.games_here()
    }

    /// Whether most of its games count towards its figures.
    pub(in crate::lab) fn has_figures(&self) -> bool {
        self.finished.saturating_add(self.cut_off) > self.games / 2
    }

    pub(super) fn seat_rates(&self) -> impl Iterator<Item = &Figure> {
        (1..=self.seats.len()).map(|seat| &self.figures[&format!("seat.{seat}.win_rate")])
    }

    /// Whether the order of play says anything that the seats do not.
    pub(in crate::lab) fn has_own_order(&self) -> bool {
        let differs = |(seat, place): (&Standing, &OrderStanding)| seat.win_rate != place.win_rate;
        self.figures["order.1.win_rate"].games > 0
            && self.seats.iter().zip(&self.order).any(differs)
    }

    pub(in crate::lab) fn lean(&self) -> Option<Lean<'_>> {
        let (seats, even) = (0..self.seats.len(), self.even_rate());
        let mut all =
            Vec::from_iter(seats.clone().map(|it| (format!("Seat {}", it + 1), "seat", it)));
        let places = seats.filter(|_| self.has_own_order());
        all.extend(
            places.map(|it| (crate::words::capitalised(&in_order_of_play(it)), "order", it)),
        );
        let strict = self.confidence.for_verdict(all.len());
        let lean = |(who, group, index): (String, &str, usize)| {
            let key = format!("{group}.{}.win_rate", index + 1);
            let rate = &self.figures[&key];
            Lean { who, key, rate, is_sure: !rate.at(strict).covers(even) }
        };
        // Of two seats, the one that is ahead is named.
        let distance =
            |it: &Lean<'_>| (it.rate.estimate.mean - even).abs() + 1e-9 * it.rate.estimate.mean;
        all.into_iter().map(lean).reduce(|a, b| if distance(&b) > distance(&a) { b } else { a })
    }

    /// Components that come into play, but that players have far less often than others from their pile.
    pub(in crate::lab) fn idle_components(&self) -> impl Iterator<Item = (&String, &Usage)> {
        /// Players surely have it in fewer games than this...
        const IDLE: f64 = 0.1;
        /// ...and another from its pile this many times as often.
        const RATIO: f64 = 5.0;
        let mut busiest = IndexMap::<_, f64>::new();
        for usage in self.components.values() {
            let most = busiest.entry(usage.home).or_default();
            *most = most.max(usage.used.low);
        }
        self.components.iter().filter(move |(_, usage)| {
            let is_outdone = usage.home.is_some() && busiest[&usage.home] > RATIO * usage.used.high;
            usage.used.high < IDLE && is_outdone && !usage.is_unused()
        })
    }

    /// A sentence on the games in which a rule failed, and one on those that were cut off.
    pub(in crate::lab) fn mishaps(&self) -> impl Iterator<Item = String> {
        sentences::mishaps(self, "").map(|(_, sentence)| sentence)
    }

    /// The win rate that every seat would have in a fair game.
    pub(in crate::lab) fn even_rate(&self) -> f64 {
        self.seats.iter().map(|seat| seat.win_rate).sum::<f64>() / self.seats.len() as f64
    }

    /// Whether every game so far was won by all of its players or by none, and some by all.
    pub(in crate::lab) fn is_cooperative(&self) -> bool {
        let shares = self.all_win.zip(self.none_win).filter(|_| self.seats.len() > 1);
        shares.is_some_and(|(all, none)| all > 0.0 && all + none > 1.0 - 1e-9)
    }

    /// Whether a figure says anything that a more important figure does not say already.
    pub(in crate::lab) fn is_telling(&self, key: &str) -> bool {
        let is_echo = match key.split('.').collect::<Vec<_>>()[..] {
            ["bot", ..] => self.bots.len() == 1,
            ["seat", _, figure] => figure != "win_rate" || self.is_cooperative(),
            ["order", ..] => !self.has_own_order() || self.is_cooperative(),
            ["ties"] | ["leader", _] => self.is_cooperative(),
            ["all_win" | "none_win"] => self.seats.len() == 1,
            ["won_at_random" | "relative_margin"] => true,
            _ => false,
        };
        !is_echo
    }
}

fn figures(
    gauges: &[Gauge],
    tally: &GameTally,
    confidence: Confidence,
) -> IndexMap<String, Figure> {
    let (mut figures, mut seats) = (IndexMap::new(), Vec::new());
    for (gauge, sums) in gauges.iter().zip(&tally.figures).filter(|it| !it.0.measure.is_detail()) {
        let sample = gauge.sample(sums);
        seats.extend(matches!(gauge.measure, Measure::SeatWins(_)).then_some(sample));
        let figure = Figure::new(gauge.label.clone(), gauge.unit, sample, confidence);
        figures.insert(gauge.key.clone(), figure);
    }
    figures.insert(SEAT_GAP.to_owned(), seat_gap(&seats, confidence));
    figures
}

/// Its interval is as wide as those of the seats allow, when they all hold together.
fn seat_gap(seats: &[Sample], confidence: Confidence) -> Figure {
    let rates: Vec<_> = seats.iter().map(|it| it.estimate(confidence.split(seats.len()))).collect();
    let gap = |best: fn(&Estimate) -> f64, worst: fn(&Estimate) -> f64| {
        let gap = rates.iter().map(best).fold(0.0, f64::max)
            - rates.iter().map(worst).fold(1.0, f64::min);
        gap.max(0.0)
    };
    Figure {
        label: "The gap between the seats' win rates".to_owned(),
        unit: FigureUnit::Share,
        games: seats.get(1).map_or(0, |second| second.count),
        estimate: Estimate {
            mean: gap(|it| it.mean, |it| it.mean),
            low: gap(|it| it.low, |it| it.high),
            high: gap(|it| it.high, |it| it.low),
        },
        sample: None,
    }
}

fn spreads(tally: &GameTally, categories: &[NamedId]) -> IndexMap<String, Spread> {
    let whole = [("score", &tally.scores), ("actions", &tally.actions), ("margin", &tally.margins)];
    let keys = categories.iter().map(|category| format!("category.{}", category.id));
    let all = whole.map(|(key, bars)| (key.to_owned(), bars)).into_iter();
    all.chain(keys.zip(&tally.categories)).map(|(key, bars)| (key, bars.spread())).collect()
}

fn usages(
    names: impl Iterator<Item = NamedId>,
    tallies: &[UseTally],
    confidence: Confidence,
) -> IndexMap<String, Usage> {
    let usage = |(NamedId { id, name }, UseTally { games, wins }): (NamedId, &UseTally)| {
        let used = Sample::of_hits(wins.count(), games.count());
        let samples = [games.shares(1), used, wins.shares().unwrap_or(Sample::of_hits(0, 0))];
        let [in_play, used, win_rate] = samples.map(|sample| sample.estimate(confidence));
        let (games, win_rate) = (games.count(), (wins.count() > 0).then_some(win_rate));
        (id, Usage { name, games, in_play, used, win_rate, holder: None, home: None, samples })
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

    fn figures(&self, key: &str, confidence: Confidence) -> Vec<(String, Figure)> {
        let figure = |ending, label: &str, sample| {
            let label = format!("{label} {}", self.name);
            (format!("{key}{ending}"), Figure::new(label, FigureUnit::Share, sample, confidence))
        };
        let [in_play, used, wins] = self.samples;
        let mut all = vec![
            figure("", "The share of games with", in_play),
            figure(".used", "The share of games in which a player has", used),
            figure(".win_rate", "The win rate with", wins),
        ];
        let unheld = || figure(".holder", "The win rate of whoever has", Sample::of_hits(0, 0));
        all.push(self.holder.clone().map_or_else(unheld, |it| (format!("{key}.holder"), it)));
        all
    }
}

impl std::fmt::Display for PlayedRules {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let settings = self.settings.iter().map(|(key, value)| format!("{key} = {value}"));
        let changes: Vec<_> = self.variants.iter().cloned().chain(settings).collect();
        match changes.is_empty() {
            true => f.write_str(&self.name),
            false => write!(f, "{} ({})", self.name, changes.join(", ")),
        }
    }
}
