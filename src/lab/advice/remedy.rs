//! Looks for one number that mends a fault: a glance at many values, a closer look around the best,
//! and then fresh deals to confirm it.

use std::sync::Arc;

use serde_json::Value as Json;

use super::faults::Target;
use super::numbers::TunableNumber;
use crate::lab::{Figure, FigureUnit, Plan, Progress, Report, Study};
use crate::language::pattern::shortfall;
use crate::ruleset::Ruleset;
use crate::state::Stream;

/// The most values that get a glance, and the fewest games in one.
const MOST_TRIED: usize = 24;
const FEWEST_GAMES: u64 = 30;
/// A remedy must go this much of the way to the goal, at least.
const LEAST_GAIN: f64 = 1.0 / 3.0;
/// What it counts against a change if it doubles the scores or the length, as a part of the fault.
const UPSET: f64 = 0.6;

/// A change that helped on fresh deals.
pub(super) struct Remedy {
    pub key: String,
    pub value: Json,
    pub sentence: String,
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
    /// A remedy, or else the number of changes that were tried.
    pub fn run(&self, target: &Target) -> Result<Remedy, usize> {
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
        let changes = Vec::from_iter(changes.into_iter().map(|(_, it)| it).take(MOST_TRIED));
        let tried = changes.len();
        let ranked = self.rank(target, changes, self.plan.games / tried.max(1) as u64);
        let finalists = ranked.iter().take(3).cloned().chain(beside_best(&ranked)).collect();
        let best = self.rank(target, finalists, self.plan.games / 3).into_iter().next();
        best.and_then(|change| self.confirm(target, change)).ok_or(tried)
    }

    /// Those that can be played, the best first. Of equals, the smallest change is.
    fn rank<'a>(&self, target: &Target, changes: Vec<Change<'a>>, games: u64) -> Vec<Change<'a>> {
        let plan = Plan { games: games.max(FEWEST_GAMES), ..self.plan.clone() };
        let judge = |change: Change<'a>| {
            let (figure, upset) = self.measure(target, &change, plan.clone())?;
            let miss = miss(target, &figure) + UPSET * upset * miss(target, &target.now);
            let step =
                change.0.value.as_f64().zip(change.1.as_f64()).map_or(1.0, |(a, b)| (a - b).abs());
            Some((miss, step, change))
        };
        let mut judged = Vec::from_iter(changes.into_iter().filter_map(judge));
        judged.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        judged.into_iter().map(|(.., change)| change).collect()
    }

    fn confirm(&self, target: &Target, change: Change<'_>) -> Option<Remedy> {
        let seed = Stream::new(self.plan.seed, "(confirm)").next_u64();
        let (figure, _) = self.measure(target, &change, Plan { seed, ..self.plan.clone() })?;
        let [before, after] = [&target.now, &figure].map(|it| it.estimate);
        let is_clear = after.high < before.low || before.high < after.low;
        let helps = miss(target, &figure) <= (1.0 - LEAST_GAIN) * miss(target, &target.now);
        let shown = match figure.unit {
            FigureUnit::Share => format!("{:.0}%", 100.0 * after.mean),
            FigureUnit::Number => format!("{:.1}", after.mean),
        };
        let ((number, value), result) = (change, target.words.replace("{}", &shown));
        let setting = match value {
            Json::Bool(on) => format!("switched {}", if on { "on" } else { "off" }),
            _ => format!("at {value} in place of {}", number.value),
        };
        let sentence = format!("With {} {setting}, {result}.", number.name);
        (is_clear && helps).then(|| Remedy { key: number.key.clone(), value, sentence })
    }

    /// The target's figure after a change, and from 0 to 1 how far that upsets the rest of the game.
    /// None if it breaks the game, or the search is stopped.
    fn measure(
        &self,
        target: &Target,
        (number, value): &Change<'_>,
        plan: Plan,
    ) -> Option<(Figure, f64)> {
        if self.progress.is_cancelled() {
            return None;
        }
        let recipe = self.ruleset.recipe().clone().with_setting(&number.key, value.clone());
        let changed = self.ruleset.adjusted_to(&recipe).ok()?;
        let study = Study::glance(changed, self.ruleset.clone(), &target.key, plan).ok()?;
        let findings = study.run(self.progress).ok()?;
        let report = findings.report();
        let is_sound =
            report.is_complete() && report.failed == 0 && report.cut_off <= report.games / 20;
        let upset = |key: &str| {
            let [before, after] = [self.usual, report].map(|it| it.figures[key].estimate.mean);
            ((after - before).abs() / before.abs().max(1.0)).min(1.0)
        };
        let figure =
            report.figure(&target.key).ok().filter(|figure| is_sound && figure.games > 0)?;
        Some((figure, upset("mean_score").max(upset("turns"))))
    }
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
