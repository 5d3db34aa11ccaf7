//! The bounds that a designer wants figures to keep, from `[aims]` in the ruleset.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::count::Gauge;
use super::play::RulesetOutline;
use super::report::SEAT_GAP;
use super::{Figure, FigureUnit, Plan, Study};
use crate::ruleset::{Node, Ruleset};
use crate::{Problem, Result};

const EXAMPLE: &str = "write it like turns = { at_least = 20, at_most = 30 }";
/// The figures that another number of players, other bots or a variant may have.
const OPEN_GROUPS: [&str; 7] =
    ["seat.", "order.", "bot.", "category.", "leader.", "component.", "rule."];

/// The bounds of one figure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AimBounds {
    at_least: Option<f64>,
    at_most: Option<f64>,
}

/// Whether a figure keeps the bounds that the ruleset's `[aims]` give it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AimCheck {
    /// The lowest value that is wanted.
    pub at_least: Option<f64>,
    /// The highest.
    pub at_most: Option<f64>,
    /// Whether its whole interval is within them, or outside; none if the games cannot tell.
    pub met: Option<bool>,
    /// The same in words.
    pub sentence: String,
}

/// A figure that can be given an aim, with the aim that it has.
#[derive(Clone, Debug, PartialEq)]
pub struct AimField {
    /// The figure's key.
    pub key: String,
    /// What it is, as the start of a sentence.
    pub label: String,
    /// How to read its numbers.
    pub unit: FigureUnit,
    /// The lowest and the highest value that are wanted.
    pub bounds: [Option<f64>; 2],
    /// The keys that lead to its aim in the TOML.
    pub entry: Vec<String>,
}

impl AimField {
    /// Every figure that has an aim, and then the others that say something of their own.
    pub fn all(ruleset: &Arc<Ruleset>, plan: &Plan) -> Result<Vec<Self>> {
        let blank = Study::blank(ruleset, plan)?;
        let report = blank.report();
        let others = report.figures.keys().filter(|it| report.is_telling(it));
        let field = |key: &String| {
            let figure = report.figure(key).ok();
            let written = ruleset.tree.get("aims").and_then(|aims| entry_of(aims, key));
            let entry = written.unwrap_or_else(|| key.split('.').map(str::to_owned).collect());
            Self {
                key: key.clone(),
                unit: figure.as_ref().map_or(FigureUnit::Number, |it| it.unit),
                label: figure.map_or_else(|| key.clone(), |it| it.label),
                bounds: report.aims.get(key).map_or([None; 2], |it| [it.at_least, it.at_most]),
                entry: [vec!["aims".to_owned()], entry].concat(),
            }
        };
        let others = others.filter(|it| !report.aims.contains_key(*it));
        Ok(report.aims.keys().chain(others).map(field).collect())
    }
}

/// The keys that lead to a figure, whose dots may be within quotes or not.
fn entry_of(table: &Node, key: &str) -> Option<Vec<String>> {
    table.entries().find_map(|(name, inner)| match key.strip_prefix(name)? {
        "" => Some(vec![name.clone()]),
        rest => Some([vec![name.clone()], entry_of(inner, rest.strip_prefix('.')?)?].concat()),
    })
}

/// The ruleset's aims, by the keys of their figures.
pub(super) fn read(
    ruleset: &Ruleset,
    catalogue: &RulesetOutline,
    plan: &Plan,
) -> Result<IndexMap<String, AimBounds>> {
    let gauges = Gauge::all(catalogue, plan).into_iter().filter(|it| !it.measure.is_detail());
    let known: Vec<_> = gauges.map(|gauge| gauge.key).chain([SEAT_GAP.to_owned()]).collect();
    let mut aims = IndexMap::<String, AimBounds>::new();
    for (path, node) in ruleset.tree.get("aims").map(Node::leaves).unwrap_or_default() {
        let malformed = || node.problem("an aim has at_least, at_most or both").with_help(EXAMPLE);
        let (key, end) = path.rsplit_once('.').ok_or_else(malformed)?;
        let bounds = aims.entry(key.to_owned()).or_default();
        match end {
            "at_least" => bounds.at_least = Some(number(node)?),
            "at_most" => bounds.at_most = Some(number(node)?),
            _ => return Err(malformed()),
        }
        if bounds.at_least.zip(bounds.at_most).is_some_and(|(least, most)| least > most) {
            return Err(node.problem("at_least is above at_most").with_help(EXAMPLE));
        } else if !known.iter().any(|it| it == key)
            && !OPEN_GROUPS.iter().any(|it| key.starts_with(it))
        {
            return Err(Problem::unknown("figure", key, &known).at(node.location()));
        }
    }
    Ok(aims)
}

fn number(node: &Node) -> Result<f64> {
    let number = match node.to_json() {
        Json::String(text) => (text.strip_suffix('%'))
            .and_then(|digits| digits.trim().parse::<f64>().ok())
            .map(|percent| percent / 100.0),
        other => other.as_f64(),
    };
    number.filter(|number| number.is_finite()).ok_or_else(|| {
        node.problem("this is not a number").with_help("write a number, or a share like \"45%\"")
    })
}

impl AimBounds {
    pub(super) fn check(self, key: &str, figure: Option<Figure>) -> AimCheck {
        let Self { at_least, at_most } = self;
        let Some(figure) = figure.filter(|figure| figure.games > 0) else {
            let sentence = format!("Aim not judged: none of these games measured {key}.");
            return AimCheck { at_least, at_most, met: None, sentence };
        };
        let (least, most) = (at_least.unwrap_or(f64::MIN), at_most.unwrap_or(f64::MAX));
        let (low, high) = (figure.estimate.low, figure.estimate.high);
        let (met, verdict) = match () {
            () if least <= low && high <= most => (Some(true), "Aim met"),
            () if high < least || most < low => (Some(false), "Aim missed"),
            () => (None, "Aim too close to call"),
        };
        let wanted = match [at_least, at_most].map(|end| end.map(|end| figure.unit.show(end))) {
            [Some(least), Some(most)] => format!("from {least} to {most}"),
            [Some(least), None] => format!("at least {least}"),
            [None, most] => format!("at most {}", most.unwrap_or_default()),
        };
        let sentence = format!("{verdict}. {} is {figure}, and should be {wanted}.", figure.label);
        AimCheck { at_least, at_most, met, sentence }
    }
}
