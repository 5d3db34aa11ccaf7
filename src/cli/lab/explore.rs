//! `sweep` and `tune`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde_json::Value as Json;
use tilewright::lab::{self, Aim, SweepAxis, Tuning};
use tilewright::ruleset::Ruleset;
use tilewright::scaffold;
use tilewright::{Problem, Result};

use super::games::{GamesArgs, parsed};
use super::in_words;
use super::progress::watched;
use super::study::write_after;
use crate::cli::options::{RulesArgs, destination, parse_value};
use crate::cli::output::{Output, note};
use crate::cli::usage_error;

/// The most values that a sweep takes from a range.
const SWEEP_STEPS: usize = 21;
/// The most values of a range that `tune` chooses among. It plays only a few of them.
const TUNE_STEPS: usize = 1001;

#[derive(Debug, Args)]
pub struct SweepArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// A setting to vary, once or twice: KEY for its whole range, KEY=LOW..HIGH, or KEY=A,B,C
    #[arg(long, required = true, value_name = "KEY[=VALUES]")]
    vary: Vec<String>,
    /// The figures to measure, such as turns, margin or category.ID
    #[arg(long, value_name = "KEY", value_delimiter = ',')]
    #[arg(default_value = "mean_score,seat.1.win_rate,turns")]
    figure: Vec<String>,
    #[command(flatten)]
    games: GamesArgs,
    /// Write a report with charts to this file
    #[arg(long, value_name = "FILE", value_parser = destination)]
    html: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Tune {
    #[command(flatten)]
    rules: RulesArgs,
    /// A setting that may change: KEY for its whole range, KEY=LOW..HIGH, or KEY=A,B,C
    #[arg(long, required = true, value_name = "KEY[=VALUES]")]
    vary: Vec<String>,
    /// equal-seats, or FIGURE=VALUE such as seat.1.win_rate=40%
    #[arg(long, value_parser = parsed::<Aim>)]
    aim: Aim,
    #[command(flatten)]
    games: GamesArgs,
    /// Write the best settings as a mod, to this new .toml file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl SweepArgs {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        if self.vary.len() > 2 {
            usage_error("a sweep takes --vary once or twice");
        }
        let ruleset = self.rules.load()?;
        let (plan, axes) = (self.games.plan(&ruleset)?, axes(&self.vary, &ruleset, SWEEP_STEPS)?);
        let deals =
            axes.iter().map(|axis| axis.values.len() as u64).fold(plan.games, u64::saturating_mul);
        let sweep = watched(Some(deals), |progress| {
            lab::Sweep::run(&ruleset, &plan, axes, &self.figure, progress, |_| {})
        })?;
        output.result(&sweep, || in_words(&sweep.summary(), [sweep.table()]));
        let is_written = self.html.is_none_or(|path| write_after(&path, sweep.html()));
        let is_sound = sweep.points.iter().all(|point| point.error.is_none());
        Ok(if is_written && is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Tune {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        let (plan, axes) = (self.games.plan(&ruleset)?, axes(&self.vary, &ruleset, TUNE_STEPS)?);
        self.out.as_deref().map_or(Ok(()), check_free)?;
        let tuning =
            watched(None, |progress| Tuning::run(&ruleset, &plan, &axes, self.aim, progress))?;
        output.result(&tuning, || in_words(&tuning.summary(), [tuning.table()]));
        let Some(path) = &self.out else { return Ok(ExitCode::SUCCESS) };
        let written = write_mod(&tuning, &ruleset, path).inspect_err(|problem| note(problem));
        Ok(if written.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn write_mod(tuning: &Tuning, ruleset: &Ruleset, path: &Path) -> Result<()> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    scaffold::settings_as_variant(&*tuning.applied_to(ruleset)?, &name, path)?;
    note(format!("Wrote the mod. Play it with --variant {}", path.display()));
    Ok(())
}

/// Refuses a name for the mod before the search, rather than after it.
fn check_free(path: &Path) -> Result<()> {
    let problem = |cause: &str| Problem::new(format!("{} {cause}", path.display()));
    match path.extension() {
        _ if path.exists() => Err(problem("exists already").with_help("choose another name")),
        Some(extension) if extension == "toml" => Ok(()),
        _ => Err(problem("is no name for a mod").with_help("end it with .toml")),
    }
}

fn axes(arguments: &[String], ruleset: &Ruleset, steps: usize) -> Result<Vec<SweepAxis>> {
    let axis = |argument: &String| {
        let Some((key, values)) = argument.split_once('=') else {
            return SweepAxis::across(ruleset, argument, None, steps);
        };
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
        match values.split_once("..").and_then(|(low, high)| number(low).zip(number(high))) {
            Some(range) => SweepAxis::across(ruleset, key, Some(range.into()), steps),
            None => SweepAxis::of_values(ruleset, key, listed(values)),
        }
    };
    arguments.iter().map(axis).collect()
}

/// Reads values with commas between them. Each may be a list in brackets, or text without quotes.
fn listed(text: &str) -> Vec<Json> {
    match parse_value(&format!("[{text}]")) {
        Json::Array(values) => values,
        _ => text.split(',').map(parse_value).collect(),
    }
}
