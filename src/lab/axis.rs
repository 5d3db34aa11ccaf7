//! The values of a setting that are to be tried.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value as Json;

use super::advice::numbers::TunableNumber;
use crate::ruleset::{Bounds, Domain, Ruleset, Setting};
use crate::{Problem, Result};

/// A value for each of some settings, by key.
pub(super) type AxisValue = IndexMap<String, Json>;

/// A setting, and the values of it that are to be tried.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SweepAxis {
    /// The setting's key.
    pub key: String,
    /// Its values, in order.
    pub values: Vec<Json>,
}

impl SweepAxis {
    /// These values of a setting.
    pub fn of_values(ruleset: &Ruleset, key: &str, values: Vec<Json>) -> Result<Self> {
        // A number with no declared range may take any value.
        if let Some(Setting { domain, .. }) = ruleset.setting(&setting(ruleset, key)?.key) {
            values.iter().try_for_each(|value| domain.check(value).map_err(|it| it.during(key)))?;
        }
        if values.is_empty() {
            return Err(Problem::new(format!("there are no values of {key} to try")));
        }
        Ok(Self { key: key.to_owned(), values })
    }

    /// The present value of a setting, with a few near it and a few far from it, in rising order.
    pub fn around(ruleset: &Ruleset, key: &str) -> Result<Self> {
        let number = TunableNumber::of(&setting(ruleset, key)?);
        let mut values = [vec![number.value.clone()], number.alternatives()].concat();
        let size =
            |value: &Json| value.as_array().and_then(|it| it.last()).unwrap_or(value).as_f64();
        values.sort_by(|a, b| size(a).unwrap_or(0.0).total_cmp(&size(b).unwrap_or(0.0)));
        Self::of_values(ruleset, key, values)
    }

    /// At most `most` evenly spaced values of a setting, from `range` or else from its own range.
    pub fn across(
        ruleset: &Ruleset,
        key: &str,
        range: Option<[f64; 2]>,
        most: usize,
    ) -> Result<Self> {
        let values = match (&setting(ruleset, key)?.domain, range) {
            (Domain::Number(bounds), None) => steps(*bounds, most),
            (Domain::Number(bounds), Some([from, to])) => {
                steps(Bounds { low: from.min(to), high: from.max(to), ..*bounds }, most)
            }
            (Domain::Switch, None) => vec![false.into(), true.into()],
            (Domain::Choice(choices), None) => choices.iter().cloned().map(Json::from).collect(),
            _ => {
                return Err(Problem::new(format!("{key} is not a single number"))
                    .with_help("list the values to try, with commas between them"));
            }
        };
        Self::of_values(ruleset, key, values)
    }
}

fn setting(ruleset: &Ruleset, key: &str) -> Result<Setting> {
    let unknown = || Problem::unknown("setting", key, ruleset.settings().map(|it| &it.key));
    ruleset.tunable(key).ok_or_else(unknown)
}

fn steps(Bounds { low, high, whole }: Bounds, most: usize) -> Vec<Json> {
    let gaps = most.max(2) - 1;
    let step = |index| {
        let value = low + (high - low) * index as f64 / gaps as f64;
        // Nine decimals are enough, and hide the errors of binary fractions.
        let tidy = ((value * 1e9).round() / 1e9).max(low).min(high);
        if whole { Json::from(value.round() as i64) } else { tidy.into() }
    };
    let mut values: Vec<Json> = (0..=gaps).map(step).collect();
    values.dedup();
    values
}

/// Says so if a setting is among the axes twice.
pub(super) fn check_distinct(axes: &[SweepAxis]) -> Result<()> {
    let is_repeat =
        |(index, axis): &(usize, &SweepAxis)| axes[..*index].iter().any(|it| it.key == axis.key);
    match axes.iter().enumerate().find(is_repeat) {
        Some((_, axis)) => Err(Problem::new(format!("{} is varied twice", axis.key))),
        None => Ok(()),
    }
}

/// The same rules with some settings changed.
pub(super) fn adjusted(ruleset: &Ruleset, choice: &AxisValue) -> Result<Arc<Ruleset>> {
    let mut recipe = ruleset.recipe().clone();
    recipe.settings.extend(choice.clone());
    ruleset.adjusted_to(&recipe)
}

/// The settings of a choice, in words.
pub(super) fn describe(choice: &AxisValue) -> String {
    let settings: Vec<_> = choice.iter().map(|(key, value)| format!("{key} = {value}")).collect();
    settings.join(", ")
}
