//! Measures figures at each value of one or two settings.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::axis::{AxisValue, adjusted, check_distinct, describe};
use super::count::{Confidence, FORMAT};
use super::play::RulesetOutline;
use super::{Figure, Plan, PlayedRules, Progress, Report, ReportTable, Study, SweepAxis};
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

/// Figures against one or two settings. Every point plays the same deals.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sweep {
    tilewright_lab: u32,
    /// The rules before any setting was varied.
    pub rules: PlayedRules,
    /// The games that are played at each point.
    pub plan: Plan,
    /// The settings that were varied.
    pub axes: Vec<SweepAxis>,
    /// The label of each figure, by its key.
    pub figures: IndexMap<String, String>,
    /// Each combination of values, with the last axis changing fastest.
    pub points: Vec<SweepPoint>,
}

/// What the games show at one choice of settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SweepPoint {
    /// The settings, by key.
    pub settings: IndexMap<String, serde_json::Value>,
    /// The figures, by key; none if the rules cannot be played so.
    pub figures: IndexMap<String, Figure>,
    /// Why the rules did not load, or the first error in a game.
    pub error: Option<String>,
}

/// A number whose values are worth trying, and what to watch meanwhile.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SweepSuggestion {
    /// The number's key.
    pub vary: String,
    /// The figure's key.
    pub figure: String,
    /// The value that the figure should have.
    pub aim: Option<f64>,
}

impl Sweep {
    /// Plays the plan at each point, and `show` hears the points so far. If `progress` is cancelled,
    /// it gives those.
    pub fn run(
        ruleset: &Arc<Ruleset>,
        plan: &Plan,
        axes: Vec<SweepAxis>,
        figures: &[String],
        progress: &Progress,
        mut show: impl FnMut(&Self),
    ) -> Result<Self> {
        if !matches!(axes.len(), 1 | 2) {
            return Err(Problem::new("a sweep varies one or two settings"));
        }
        check_distinct(&axes)?;
        let labels = labels(ruleset, plan, figures)?;
        let mut choices = vec![AxisValue::new()];
        for SweepAxis { key, values } in &axes {
            let with = |choice: &AxisValue, value| {
                choice.clone().into_iter().chain([(key.clone(), value)]).collect()
            };
            let extended =
                choices.iter().flat_map(|it| values.iter().cloned().map(|value| with(it, value)));
            choices = extended.collect();
        }
        let measure = |choice| SweepPoint::measure(ruleset, plan, choice, figures, progress);
        let mut sweep = Self {
            tilewright_lab: FORMAT,
            rules: RulesetOutline::of(ruleset).rules,
            plan: plan.clone(),
            axes,
            figures: labels,
            points: Vec::new(),
        };
        for point in choices.into_iter().map_while(measure) {
            sweep.points.push(point);
            show(&sweep);
        }
        Ok(sweep)
    }

    /// The points that failed, whether and how each figure moves, and what was played.
    pub fn summary(&self) -> Vec<String> {
        let (games, points) = (self.plan.games, self.points.len());
        let failure = |point: &SweepPoint| {
            Some(format!("With {}: {}", describe(&point.settings), point.error.as_ref()?))
        };
        let mut sentences: Vec<_> = self.points.iter().filter_map(failure).collect();
        for (key, label) in &self.figures {
            let mut measured: Vec<_> = self
                .points
                .iter()
                .filter_map(|point| Some((point.measured(key)?, point)))
                .collect();
            measured.sort_by(|a, b| a.0.estimate.mean.total_cmp(&b.0.estimate.mean));
            if let [(least, first), .., (most, last)] = measured[..] {
                let [first, last] = [first, last].map(|point| describe(&point.settings));
                let confidence = Confidence::PLANNED.split(measured.len() * self.figures.len());
                sentences.push(if least.estimate.mean == most.estimate.mean {
                    format!("{label} is {least} at every point.")
                } else if least.at(confidence).high < most.at(confidence).low {
                    format!("{label} runs from {least} at {first} to {most} at {last}.")
                } else {
                    format!("{label} shows no clear effect: chance could explain the gaps between the points.")
                });
            }
        }
        sentences.push(format!("{}: the same {games} deals at {points} points.", self.rules));
        sentences
    }

    /// A row for each point.
    pub fn table(&self) -> ReportTable {
        SweepPoint::table("Settings", &self.figures, &self.points)
    }
}

/// The label of each figure, or else which of them there is not. No game is played.
pub(super) fn labels(
    ruleset: &Arc<Ruleset>,
    plan: &Plan,
    keys: &[String],
) -> Result<IndexMap<String, String>> {
    let blank = Study::blank(ruleset, plan)?;
    keys.iter().map(|key| Ok((key.clone(), blank.report().figure(key)?.label))).collect()
}

impl SweepPoint {
    /// Plays the plan with these settings; none if it is cancelled.
    pub(super) fn measure(
        ruleset: &Ruleset,
        plan: &Plan,
        settings: AxisValue,
        keys: &[String],
        progress: &Progress,
    ) -> Option<Self> {
        let read = |report: &Report| {
            let figures =
                keys.iter().filter_map(|key| Some((key.clone(), report.figure(key).ok()?)));
            let error =
                report.failure.as_ref().map(|it| format!("{} ({})", it.error, it.deal.arguments()));
            (figures.collect(), error)
        };
        let study = adjusted(ruleset, &settings).and_then(|it| Study::unchecked(it, plan.clone()));
        let (figures, error) = match study.and_then(|study| study.run(progress)) {
            _ if progress.is_cancelled() => return None,
            Ok(findings) => read(findings.report()),
            Err(problem) => (IndexMap::new(), Some(problem.summary())),
        };
        Some(Self { settings, figures, error })
    }

    /// A figure, if any game measured it.
    pub fn measured(&self, key: &str) -> Option<&Figure> {
        self.figures.get(key).filter(|figure| figure.games > 0)
    }

    pub(super) fn table(
        heading: &str,
        labels: &IndexMap<String, String>,
        points: &[Self],
    ) -> ReportTable {
        let header: Vec<_> =
            [heading].into_iter().chain(labels.values().map(String::as_str)).collect();
        let row = |point: &Self| {
            let cell = |key: &String| point.measured(key).map_or("-".to_owned(), Figure::to_string);
            [describe(&point.settings)].into_iter().chain(labels.keys().map(cell)).collect()
        };
        ReportTable::new(&header, points.iter().map(row))
    }
}
