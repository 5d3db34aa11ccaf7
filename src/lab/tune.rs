//! Searches settings for those that meet an aim.

use std::str::FromStr;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use super::axis::{AxisValue, adjusted, check_distinct, describe};
use super::count::{Confidence, FORMAT};
use super::sweep::labels;
use super::{Figure, Plan, Progress, ReportTable, SweepAxis, SweepPoint};
use crate::ruleset::Ruleset;
use crate::state::Stream;
use crate::{Problem, Result};

/// Into how many equal steps the search divides the range of a setting, each time that it narrows
/// it.
const GAPS: usize = 4;
/// The most times that the search goes through all the settings.
const PASSES: usize = 4;

/// What the settings should bring about. It is written `equal-seats` or `FIGURE=VALUE`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Every seat wins as often as the others.
    EqualSeats,
    /// The figure with this key has this value.
    Figure(String, f64),
}

/// The settings that came closest to an aim.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuning {
    tilewright_lab: u32,
    /// What was sought.
    pub aim: Aim,
    /// The games that each choice of settings was tried on.
    pub plan: Plan,
    /// The best settings, by key.
    pub settings: IndexMap<String, serde_json::Value>,
    /// Their figures on fresh deals, which the search has not seen; none if it was cancelled.
    pub confirmation: Option<SweepPoint>,
    /// Whether the fresh deals come as close to the aim as chance allows.
    pub met: bool,
    /// Every choice that was tried, starting with the present settings.
    pub tried: Vec<SweepPoint>,
    #[serde(skip)]
    labels: IndexMap<String, String>,
}

impl Tuning {
    /// Searches along one setting after another, then plays the best choice on fresh deals.
    pub fn run(
        ruleset: &Arc<Ruleset>,
        plan: &Plan,
        axes: &[SweepAxis],
        aim: Aim,
        progress: &Progress,
    ) -> Result<Self> {
        check_distinct(axes)?;
        let keys = aim.keys(plan);
        let labels = labels(ruleset, plan, &keys)?;
        aim.check(plan)?;
        let measure =
            |plan: &Plan, choice| SweepPoint::measure(ruleset, plan, choice, &keys, progress);
        let present =
            |axis: &SweepAxis| Some((axis.key.clone(), ruleset.tunable(&axis.key)?.value));
        let mut search =
            SettingSearch { aim: &aim, axes, tried: Vec::new(), measure: &|it| measure(plan, it) };
        search.run(axes.iter().filter_map(present).collect());
        let settings = search.best().map(|best| best.settings.clone()).ok_or_else(|| {
            let error = search.tried.iter().find_map(|point| point.error.as_deref());
            Problem::new(format!(
                "no settings could be judged: {}",
                error.unwrap_or("no game measured the aim")
            ))
        })?;
        let tried = search.tried;
        let fresh = Plan { seed: Stream::new(plan.seed, "(confirm)").next_u64(), ..plan.clone() };
        let confirmation = measure(&fresh, settings.clone());
        let met = confirmation.as_ref().is_some_and(|point| aim.is_met(point));
        let plan = plan.clone();
        Ok(Self { tilewright_lab: FORMAT, aim, plan, settings, confirmation, met, tried, labels })
    }

    /// The rules with the best settings.
    pub fn applied_to(&self, ruleset: &Ruleset) -> Result<Arc<Ruleset>> {
        adjusted(ruleset, &self.settings)
    }

    /// What was found, and whether fresh deals bear it out.
    pub fn summary(&self) -> Vec<String> {
        let (tried, settings) = (self.tried.len(), describe(&self.settings));
        let mut sentences = vec![format!("Of {tried} choices tried, the closest is {settings}.")];
        let Some(point) = &self.confirmation else {
            sentences.push("The search was stopped, so this is not confirmed.".to_owned());
            return sentences;
        };
        let is_stray = |(figure, target): (&Figure, f64)| !figure.estimate.covers(target);
        let verdict = match self.met {
            false => "it misses the aim",
            true if self.aim.targets(point).into_iter().any(is_stray) => {
                "it may meet the aim: an interval leaves it out, but by no more than chance often does"
            }
            true => "the aim lies within the interval",
        };
        sentences.push(format!("On {} fresh deals, {verdict}.", self.plan.games));
        for (figure, target) in self.aim.targets(point) {
            let target = figure.unit.show(target);
            sentences.push(format!("{} is {figure}, and the aim is {target}.", figure.label));
        }
        sentences.extend(point.error.iter().map(|error| format!("A rule failed: {error}")));
        sentences
    }

    /// A row for each choice that was tried.
    pub fn table(&self) -> ReportTable {
        SweepPoint::table("Tried", &self.labels, &self.tried)
    }
}

struct SettingSearch<'a> {
    aim: &'a Aim,
    axes: &'a [SweepAxis],
    measure: &'a dyn Fn(AxisValue) -> Option<SweepPoint>,
    tried: Vec<SweepPoint>,
}

impl SettingSearch<'_> {
    /// Goes on until a pass tries nothing new. None if it is cancelled.
    fn run(&mut self, present: AxisValue) -> Option<()> {
        self.miss(present.clone())?;
        let mut centre = present;
        for _ in 0..PASSES {
            let known = self.tried.len();
            for axis in self.axes {
                self.narrow(axis, &mut centre)?;
            }
            if self.tried.len() == known {
                break;
            }
        }
        Some(())
    }

    /// Tries a few values across a setting, then ever closer around the best, and moves there.
    fn narrow(&mut self, axis: &SweepAxis, centre: &mut AxisValue) -> Option<()> {
        let (mut first, mut last) = (0, axis.values.len().checked_sub(1)?);
        loop {
            let mut best = (f64::INFINITY, first);
            let stride = (last - first).div_ceil(GAPS).max(1);
            for index in (first..last).step_by(stride).chain([last]) {
                centre.insert(axis.key.clone(), axis.values[index].clone());
                let miss = self.miss(centre.clone())?;
                best = if miss < best.0 { (miss, index) } else { best };
            }
            if stride == 1 {
                let overall = self.best().map(|point| &point.settings[&axis.key]);
                centre.insert(axis.key.clone(), overall.unwrap_or(&axis.values[best.1]).clone());
                return Some(());
            }
            (first, last) =
                (best.1.saturating_sub(stride - 1).max(first), (best.1 + stride - 1).min(last));
        }
    }

    /// How far a choice is from the aim. Each is played only once.
    fn miss(&mut self, choice: AxisValue) -> Option<f64> {
        if !self.tried.iter().any(|point| point.settings == choice) {
            self.tried.push((self.measure)(choice.clone())?);
        }
        self.tried.iter().find(|point| point.settings == choice).map(|point| self.aim.miss(point))
    }

    /// The closest choice among the values that were allowed. Of equals, it is the earliest.
    fn best(&self) -> Option<&SweepPoint> {
        let is_allowed = |point: &&SweepPoint| {
            let is_on = |axis: &SweepAxis| {
                point.settings.get(&axis.key).is_some_and(|it| axis.values.contains(it))
            };
            self.aim.miss(point).is_finite() && self.axes.iter().all(is_on)
        };
        let by_miss =
            |a: &&SweepPoint, b: &&SweepPoint| self.aim.miss(a).total_cmp(&self.aim.miss(b));
        let allowed = self.tried.iter().filter(is_allowed).min_by(by_miss);
        allowed.or_else(|| {
            self.tried.iter().filter(|it| self.aim.miss(it).is_finite()).min_by(by_miss)
        })
    }
}

impl Aim {
    fn keys(&self, plan: &Plan) -> Vec<String> {
        match self {
            Self::EqualSeats => {
                (1..=plan.bots.len()).map(|it| format!("seat.{it}.win_rate")).collect()
            }
            Self::Figure(key, _) => vec![key.clone()],
        }
    }

    fn check(&self, plan: &Plan) -> Result<()> {
        match self {
            Self::EqualSeats if plan.bots.len() == 1 => {
                Err(Problem::new("one player has no seats to make equal")
                    .with_help("aim for a win rate, such as seat.1.win_rate=40%"))
            }
            _ => Ok(()),
        }
    }

    /// Each figure that was measured, with the value that it should have.
    fn targets<'a>(&self, point: &'a SweepPoint) -> Vec<(&'a Figure, f64)> {
        let figures = || point.figures.values().filter(|figure| figure.games > 0);
        let even = figures().map(|it| it.estimate.mean).sum::<f64>() / figures().count() as f64;
        let target = match self {
            Self::EqualSeats => even,
            Self::Figure(_, value) => *value,
        };
        figures().map(|figure| (figure, target)).collect()
    }

    /// The distance from the aim; infinite if the rules failed or did not measure it.
    fn miss(&self, point: &SweepPoint) -> f64 {
        let misses =
            self.targets(point).into_iter().map(|(it, aim)| (it.estimate.mean - aim).abs());
        misses.reduce(f64::max).filter(|_| point.error.is_none()).unwrap_or(f64::INFINITY)
    }

    fn is_met(&self, point: &SweepPoint) -> bool {
        let confidence = Confidence::PLANNED.for_verdict(point.figures.len());
        let holds = |(figure, target): (&Figure, f64)| figure.at(confidence).covers(target);
        self.miss(point).is_finite() && self.targets(point).into_iter().all(holds)
    }
}

impl FromStr for Aim {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self> {
        if text == "equal-seats" {
            return Ok(Self::EqualSeats);
        }
        let figure = text.split_once('=').and_then(|(key, value)| {
            let (digits, whole) = value.strip_suffix('%').map_or((value, 1.0), |it| (it, 100.0));
            let value = digits.trim().parse::<f64>().ok().filter(|value| value.is_finite())?;
            Some(Self::Figure(key.trim().to_owned(), value / whole))
        });
        figure.ok_or_else(|| {
            Problem::new(format!("\"{text}\" is not an aim"))
                .with_help("write equal-seats, or FIGURE=VALUE such as seat.1.win_rate=40%")
        })
    }
}
