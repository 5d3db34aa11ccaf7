//! `simulate`, `compare` and `merge`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;
use serde_json::Value as Json;
use tilewright::lab::{self, Failure, Findings, Plan, Profile, Shard, Study, Table};
use tilewright::ruleset::Ruleset;
use tilewright::{Result, files};

use super::games::{Games, parsed};
use super::in_words;
use super::progress::watched;
use crate::cli::options::{Changes, Rules, assignment, destination, find_ruleset, load};
use crate::cli::output::{Output, note, table};

#[derive(Debug, Args)]
pub struct Simulate {
    #[command(flatten)]
    study: StudyArgs,
    /// Also show where the rules spend their time, on standard error
    #[arg(long)]
    profile: bool,
}

#[derive(Debug, Args)]
struct StudyArgs {
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    games: Games,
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
        let plan = arguments.plan(&ruleset)?;
        let study = Study::simulate(ruleset.clone(), plan.clone())?;
        let findings = arguments.play(plan.games_here(), study)?;
        keep_failure(findings.report().failure.as_ref(), ruleset.clone(), "failed-game");
        let status = arguments.presentation.show(&findings, output)?;
        if self.profile {
            let profile = Profile::measure(ruleset, &plan)?;
            let Table { header, rows, .. } = profile.table();
            note(format!("\n{}\n{}", profile.summary(), table(header, rows)));
        }
        Ok(status)
    }
}

impl StudyArgs {
    fn plan(&self, ruleset: &Ruleset) -> Result<Plan> {
        let mut plan = self.games.plan(ruleset)?;
        plan.shard = self.shard;
        Ok(plan)
    }

    fn play(&self, deals: u64, study: Study) -> Result<Findings> {
        let run = |study: Study| watched(Some(deals), |progress| study.run(progress));
        match &self.csv {
            // The rows are written as the games finish, since there may be more than memory holds.
            Some(path) => files::write_with(path, |file| run(study.with_csv(file)?)),
            None => run(study),
        }
    }
}

impl Compare {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let (base, mut recipe) = (self.base.rules.load()?, self.base.rules.recipe()?);
        if let Some(name) = &self.with_rules {
            recipe = recipe.with_ruleset(find_ruleset(name)?);
        }
        let changes = Changes { variants: self.with_variant, settings: self.with };
        let changed = load(&changes.applied_to(recipe)?)?;
        let plan = self.base.plan(&base)?;
        let (deals, study) =
            (plan.games_here(), Study::compare(base.clone(), changed.clone(), plan)?);
        let findings = self.base.play(deals, study)?;
        keep_failure(base_failure(&findings), base, "failed-base-game");
        keep_failure(findings.report().failure.as_ref(), changed, "failed-game");
        self.base.presentation.show(&findings, output)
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
        output.result(findings, || in_words(findings.summary(), tables()));
        let is_written = self.html.as_ref().is_none_or(|path| write_after(path, findings.html()));
        let is_sound = findings.report().failure.as_ref().or(base_failure(findings)).is_none();
        Ok(if is_written && is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

/// Writes a file once the result is printed, when standard output must not get a second one.
pub fn write_after(path: &Path, contents: String) -> bool {
    files::write(path, contents).inspect_err(|problem| note(problem)).is_ok()
}

fn base_failure(findings: &Findings) -> Option<&Failure> {
    findings.comparison()?.base.failure.as_ref()
}

/// Reports an error in a rule, and writes a save that reproduces it.
fn keep_failure(failure: Option<&Failure>, ruleset: Arc<Ruleset>, name: &str) {
    let Some(Failure { deal, error, .. }) = failure else { return };
    note(format!("error: {error}\nIt came up in game {}: play {}", deal.game, deal.arguments()));
    let path = format!("{name}-{}.json", deal.seed);
    match deal.save(ruleset).and_then(|save| save.write(Path::new(&path))) {
        Ok(()) => note(format!("To see it again: tilewright replay {path}")),
        Err(problem) => note(format!("There is no save of it: {}", problem.summary())),
    }
}
