//! `simulate`, `compare`, `strength`, `strategies` and `merge`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use serde_json::Value as Json;
use tilewright::lab::{
    self, Cache, FailedGame, Findings, Plan, ReportTable, RuleTimes, Shard, Study,
};
use tilewright::ruleset::Ruleset;
use tilewright::{Result, files};

use super::games::{GamesArgs, parsed};
use super::progress::watched;
use super::{in_words, keep_result};
use crate::cli::options::{ChangeArgs, RulesArgs, assignment, destination, load};
use crate::cli::output::{Output, note, table};
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct Simulate {
    #[command(flatten)]
    study: StudyArgs,
    /// Also show where the rules spend their time, on standard error
    #[arg(long)]
    profile: bool,
}

#[derive(Debug, Args)]
pub struct ExperimentArgs {
    #[command(flatten)]
    study: StudyArgs,
}

#[derive(Debug, Args)]
struct StudyArgs {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    games: GamesArgs,
    /// Play only part I of N, from 1. `merge` joins the parts
    #[arg(long, value_name = "I/N", value_parser = parsed::<Shard>)]
    shard: Option<Shard>,
    /// Write a row for each game to this file
    #[arg(long, value_name = "FILE", value_parser = destination)]
    csv: Option<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(Debug, Args)]
pub struct Compare {
    #[command(flatten)]
    base: StudyArgs,
    /// Change a setting on the changed side
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    with: Vec<(String, Json)>,
    /// Switch on a variant or mod on the changed side
    #[arg(long, value_name = "NAME_OR_PATH")]
    with_variant: Vec<String>,
    /// Play another copy of the rules on the changed side
    #[arg(long, value_name = "RULESET")]
    with_rules: Option<String>,
    /// Score the base rules' games under the changed rules, with no bot adapting to them
    #[arg(long)]
    rescore: bool,
    /// Stop once a change is clear, or all are too small to matter; --games is the most
    #[arg(long, conflicts_with = "shard")]
    until_clear: bool,
    /// Play every game afresh, and keep none for the next run
    #[arg(long)]
    no_cache: bool,
}

#[derive(Debug, Args)]
pub struct Merge {
    /// The output of each shard
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
}

#[derive(Debug, Args)]
struct Presentation {
    /// Write a report with charts to this file
    #[arg(long, value_name = "FILE", value_parser = destination)]
    html: Option<PathBuf>,
    /// Print the long tables too, such as that of every card and tile
    #[arg(long)]
    all: bool,
}

impl Simulate {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let (arguments, ruleset) = (&self.study, self.study.rules.load()?);
        let profiled = self.profile.then(|| arguments.plans(&ruleset, &ruleset)).transpose()?;
        let study = |plan| Study::simulate(ruleset.clone(), plan);
        let status = arguments.run([&ruleset; 2], study, output)?;
        for plan in profiled.iter().flatten() {
            let profile = RuleTimes::measure(ruleset.clone(), plan)?;
            let ReportTable { header, rows, .. } = profile.table();
            note(format!("\n{}\n{}", profile.summary(), table(header, rows)));
        }
        Ok(status)
    }
}

impl ExperimentArgs {
    pub fn run(
        self,
        study: fn(Arc<Ruleset>, Plan) -> Result<Study>,
        output: Output,
    ) -> Result<ExitCode> {
        let ruleset = self.study.rules.load()?;
        self.study.run([&ruleset; 2], |plan| study(ruleset.clone(), plan), output)
    }
}

impl StudyArgs {
    fn plans(&self, base: &Ruleset, changed: &Ruleset) -> Result<Vec<Plan>> {
        let mut plans = self.games.plans(base, changed)?;
        plans.iter_mut().for_each(|plan| plan.shard = self.shard);
        Ok(plans)
    }

    /// Plays a study for each number of players, and shows what they found.
    fn run(
        &self,
        [base, changed]: [&Arc<Ruleset>; 2],
        study: impl Fn(Plan) -> Result<Study>,
        output: Output,
    ) -> Result<ExitCode> {
        if self.csv.is_some() && self.games.has_all_player_counts() {
            usage_error("--csv takes one number of players, not all");
        }
        let plans = self.plans(base, changed)?;
        let deals = plans.iter().map(Plan::games_here).fold(0, u64::saturating_add);
        let studies = plans.into_iter().map(study).collect::<Result<Vec<_>>>()?;
        let mut parts = watched(Some(deals), |progress| {
            let play = |study: Study| match &self.csv {
                // The rows are written as the games finish, since there may be more than memory holds.
                Some(path) => files::write_with(path, |file| study.with_csv(file)?.run(progress)),
                None => study.run(progress),
            };
            studies.into_iter().map(play).collect::<Result<Vec<_>>>()
        })?;
        keep_failure(parts.iter().find_map(base_failure), base, "failed-base-game");
        keep_failure(
            parts.iter().find_map(|it| it.report().failure.as_ref()),
            changed,
            "failed-game",
        );
        let findings = match self.games.has_all_player_counts() {
            true => Findings::across_player_counts(parts)?,
            false => parts.remove(0),
        };
        keep_result(findings.to_keep(changed), changed);
        self.presentation.show(&findings, output)
    }
}

impl Compare {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let (rules, other) = (&self.base.rules, self.with_rules.as_ref());
        let base = rules.load()?;
        let recipe = other.map_or_else(|| rules.recipe(), |name| rules.recipe_on(name))?;
        let changes = ChangeArgs { variants: self.with_variant, settings: self.with };
        let changed = load(&changes.applied_to(recipe)?)?;
        // Shards run side by side, and would only replace each other's games.
        let folder =
            files::data_folder().ok().filter(|_| !self.no_cache && self.base.shard.is_none());
        let cache = folder.map(|folder| Cache::in_folder(folder.join("lab-cache")));
        let study = |plan| {
            let compare = if self.rescore { Study::rescore } else { Study::compare };
            let study =
                cache.iter().fold(compare(base.clone(), changed.clone(), plan)?, Study::with_cache);
            Ok(if self.until_clear { study.until_clear() } else { study })
        };
        self.base.run([&base, &changed], study, output)
    }
}

impl Merge {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        self.presentation.show(&lab::merge(&self.files)?, output)
    }
}

impl Presentation {
    /// Prints the findings first, so that a file which cannot be written does not lose them.
    fn show(&self, findings: &Findings, output: Output) -> Result<ExitCode> {
        let tables = || findings.tables().into_iter().filter(|table| self.all || !table.is_detail);
        let opening = [String::new(), findings.played().to_owned()];
        let sentences = [findings.summary(), &opening, findings.notes()].concat();
        output.result(findings, || in_words(&sentences, tables()));
        let is_written = self.html.as_ref().is_none_or(|path| write_after(path, findings.html()));
        let is_sound = (findings.by_players().iter())
            .all(|part| part.report().failure.as_ref().or(base_failure(part)).is_none());
        Ok(if is_written && is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Writes a file once the result is printed, when standard output must not get a second one.
pub fn write_after(path: &Path, contents: String) -> bool {
    files::write(path, contents).inspect_err(|problem| note(problem)).is_ok()
}

fn base_failure(findings: &Findings) -> Option<&FailedGame> {
    findings.comparison()?.base.failure.as_ref()
}

/// Reports an error in a rule, and writes a save that reproduces it.
fn keep_failure(failure: Option<&FailedGame>, ruleset: &Arc<Ruleset>, name: &str) {
    let Some(FailedGame { deal, error, is_repeatable, .. }) = failure else { return };
    if !is_repeatable {
        return note(format!("error: {error}"));
    }
    note(format!("error: {error}\nIt came up in game {}: play {}", deal.game, deal.arguments()));
    let path = format!("{name}-{}.json", deal.seed);
    match deal.save(ruleset.clone()).and_then(|save| save.write(Path::new(&path))) {
        Ok(()) => note(format!("To see it again: tilewright replay {path}")),
        Err(problem) => note(format!("There is no save of it: {}", problem.summary())),
    }
}
