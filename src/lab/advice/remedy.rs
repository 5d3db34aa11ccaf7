//! Looks for one number that mends a fault: a glance at many values with hasty bots, a closer look
//! around the best, and then fresh deals to confirm it.

use std::sync::Arc;

use serde_json::Value as Json;

use super::faults::Target;
use super::numbers::TunableNumber;
use crate::bots::Style;
use crate::lab::{Cache, Estimate, Figure, FigureUnit, Plan, Progress, Report, Study};
use crate::language::pattern::shortfall;
use crate::ruleset::Ruleset;
use crate::state::Stream;

/// The fewest and the most games in a glance at one value.
const FEWEST_GAMES: u64 = 20;
const MOST_GAMES: u64 = 30;
/// A remedy must go this much of the way to the goal, at least.
const LEAST_GAIN: f64 = 1.0 / 3.0;
/// What it counts against a change if it doubles the scores or the length, as a part of the fault.
const UPSET: f64 = 0.6;
/// The same if it takes its number far from what is usual.
const BOLDNESS: f64 = 0.2;

/// A change that helped on fresh deals.
pub(super) struct Remedy {
    pub key: String,
    pub value: Json,
    pub sentence: String,
    /// The games that confirmed it.
    report: Report,
}

pub(super) struct Search<'a> {
    pub ruleset: &'a Arc<Ruleset>,
    pub plan: &'a Plan,
    /// The games under the rules as they are.
    pub usual: &'a Report,
    pub progress: &'a Progress,
}

type Change<'a> = (&'a TunableNumber, Json);

impl Search<'_> {
    /// A remedy, or else the number of changes that were tried, which is `most` at most.
    pub fn run(&self, target: &Target, most: usize) -> Result<Remedy, usize> {
        // Each number gets its likeliest value tried before any gets its second.
        let mut changes = Vec::new();
        for number in &target.numbers {
            changes.extend(
                number
                    .alternatives()
                    .into_iter()
                    .enumerate()
                    .map(|(rank, it)| (rank, (number, it))),
            );
        }
        changes.sort_by_key(|(rank, _)| *rank);
        let changes = Vec::from_iter(changes.into_iter().map(|(_, it)| it).take(most));
        let tried = changes.len();
        let each = (self.plan.games / tried.max(1) as u64).clamp(FEWEST_GAMES, MOST_GAMES);
        let ranked = self.rank(target, changes, each);
        // The fewer games each has had, the more of them deserve a closer look.
        let leaders = ranked.iter().take(if each < MOST_GAMES { 3 } else { 2 });
        let finalists = leaders.cloned().chain(beside_best(&ranked)).collect();
        let best = self.rank(target, finalists, self.plan.games / 5).into_iter().next();
        best.and_then(|change| self.confirm(target, change)).ok_or(tried)
    }

    /// Those that can be played, the best first. Of equals, the smallest change is.
    fn rank<'a>(&self, target: &Target, changes: Vec<Change<'a>>, games: u64) -> Vec<Change<'a>> {
        let plan = Plan { games: games.max(FEWEST_GAMES), ..self.plan.clone() };
        let judge = |change: Change<'a>| {
            let study = self.study(target, &change, Style::Hasty, plan.clone())?;
            let (figure, report) = self.measure(target, study)?;
            let upset = |key: &str| {
                let [before, after] = [self.usual, &report].map(|it| it.figures[key].estimate.mean);
                ((after - before).abs() / before.abs().max(1.0)).min(1.0)
            };
            let step = change.0.distance_from_usual(&change.1);
            let cost = UPSET * upset("mean_score").max(upset("turns")) + BOLDNESS * step;
            Some((miss(target, &figure) + cost * miss(target, &target.now), change))
        };
        let mut judged = Vec::from_iter(changes.into_iter().filter_map(judge));
        judged.sort_by(|a, b| a.0.total_cmp(&b.0));
        judged.into_iter().map(|(_, change)| change).collect()
    }

    /// Plays fresh deals: a third of the plan's, and the rest too if those are promising but unclear.
    fn confirm(&self, target: &Target, change: Change<'_>) -> Option<Remedy> {
        let (seed, cache) = (Stream::new(self.plan.seed, "(confirm)").next_u64(), Cache::default());
        for games in [self.plan.games.div_ceil(3), self.plan.games] {
            let plan = Plan { seed, games, ..self.plan.clone() };
            let study = self.study(target, &change, Style::Plain, plan)?.with_cache(&cache);
            let (figure, report) = self.measure(target, study)?;
            let [before, after] = [&target.now, &figure].map(|it| it.estimate);
            if !helps(target, &figure) {
                break;
            } else if after.high < before.low || before.high < after.low {
                let (number, value) = change;
                let setting = match value {
                    Json::Bool(on) => format!("switched {}", if on { "on" } else { "off" }),
                    _ => format!("at {value} in place of {}", number.value),
                };
                let sentence =
                    format!("With “{}” {setting}, {}.", number.name, result(target, &figure));
                return Some(Remedy { key: number.key.clone(), value, sentence, report });
            }
        }
        None
    }

    /// None if the change breaks the rules, or the search is stopped.
    fn study(
        &self,
        target: &Target,
        (number, value): &Change<'_>,
        style: Style<'static>,
        plan: Plan,
    ) -> Option<Study> {
        if self.progress.is_cancelled() {
            return None;
        }
        let recipe = self.ruleset.recipe().clone().with_setting(&number.key, value.clone());
        let changed = self.ruleset.adjusted_to(&recipe).ok()?;
        Study::glance(changed, self.ruleset.clone(), &target.key, style, plan).ok()
    }

    /// The target's figure in a study, and all the rest. None if its games do not end well.
    fn measure(&self, target: &Target, study: Study) -> Option<(Figure, Report)> {
        let report = study.run(self.progress).ok()?.report().clone();
        let is_sound =
            report.is_complete() && report.failed == 0 && report.cut_off <= report.games / 20;
        let figure = report.figure(&target.key).ok().filter(|it| is_sound && it.games > 0)?;
        Some((figure, report))
    }
}

impl Remedy {
    /// A sentence, if its games did not show another fault, which may then only follow from its own.
    pub fn side_effect(&self, other: &Target) -> Option<String> {
        let figure = self.report.figure(&other.key).ok().filter(|it| it.games > 0)?;
        let Estimate { low, high, .. } = figure.estimate;
        (helps(other, &figure) && low <= other.goal[1] && other.goal[0] <= high).then(|| {
            format!("The change above may mend this too: with it, {}.", result(other, &figure))
        })
    }
}

fn result(target: &Target, figure: &Figure) -> String {
    let shown = match figure.unit {
        FigureUnit::Share => format!("{:.0}%", 100.0 * figure.estimate.mean),
        FigureUnit::Number => format!("{:.1}", figure.estimate.mean),
    };
    target.words.replace("{}", &shown)
}

fn helps(target: &Target, figure: &Figure) -> bool {
    miss(target, figure) <= (1.0 - LEAST_GAIN) * miss(target, &target.now)
}

fn miss(target: &Target, figure: &Figure) -> f64 {
    shortfall(figure.estimate.mean, target.goal.map(Some))
}

/// The values half-way between the best one and the nearest on each side that have been played.
fn beside_best<'a>(ranked: &[Change<'a>]) -> Vec<Change<'a>> {
    let Some((number, best)) = ranked.first().and_then(|it| Some((it.0, it.1.as_f64()?))) else {
        return Vec::new();
    };
    let same = ranked.iter().filter(|it| it.0.key == number.key).map(|it| &it.1);
    let known = Vec::from_iter(same.chain([&number.value]).filter_map(Json::as_f64));
    let below = known.iter().copied().filter(|&it| it < best).reduce(f64::max);
    let above = known.iter().copied().filter(|&it| it > best).reduce(f64::min);
    let between = below.into_iter().chain(above).map(|it| number.nearest((it + best) / 2.0));
    between
        .filter(|it| it.as_f64().is_some_and(|it| !known.contains(&it)))
        .map(|it| (number, it))
        .collect()
}
