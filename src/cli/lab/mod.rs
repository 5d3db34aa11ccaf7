//! The balance lab's commands.

mod advise;
mod explore;
mod games;
mod progress;
mod study;

use std::process::ExitCode;

use clap::Subcommand;
use tilewright::lab::{ReportTable, Study};
use tilewright::ruleset::Ruleset;
use tilewright::versions::{KeptResult, Versions};
use tilewright::{Result, files};

use super::output::{self, Output, note};

#[derive(Debug, Subcommand)]
pub enum LabCommand {
    /// Find what is wrong with a game, and try a change for each fault
    #[command(mut_arg("games", |games| games.default_value("240")))]
    Advise(advise::Advise),
    /// Have bots play many games, and report on their balance
    Simulate(study::Simulate),
    /// Play the same deals under two sets of rules, and report what changed
    Compare(study::Compare),
    /// Find what is too strong and what is dead, by forbidding one component or action at a time
    #[command(mut_arg("games", |games| games.default_value("300")))]
    Strength(study::ExperimentArgs),
    /// Have bots that each favour one score category play one another
    Strategies(study::ExperimentArgs),
    /// Measure figures at each value of one or two settings
    Sweep(explore::SweepArgs),
    /// Search for the settings that meet an aim, and write them as a mod
    Tune(explore::Tune),
    /// Join the --json outputs of the shards of a study
    Merge(study::Merge),
}

impl LabCommand {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        match self {
            Self::Advise(command) => command.run(output),
            Self::Simulate(command) => command.run(output),
            Self::Compare(command) => command.run(output),
            Self::Strength(command) => command.run(Study::strength, output),
            Self::Strategies(command) => command.run(Study::strategies, output),
            Self::Sweep(command) => command.run(output),
            Self::Tune(command) => command.run(output),
            Self::Merge(command) => command.run(output),
        }
    }
}

/// Sentences, and then tables.
fn in_words(summary: &[String], tables: impl IntoIterator<Item = ReportTable>) -> String {
    let tables = tables.into_iter().map(|table| output::table(table.header, table.rows));
    let mut parts: Vec<_> = [summary.join("\n")].into_iter().chain(tables).collect();
    parts.extend((parts.len() > 1).then(|| "Brackets hold 95% intervals.".to_owned()));
    parts.join("\n\n")
}

/// Keeps a result with the version of its rules. Failing to do so must not lose it.
fn keep_result(result: Option<KeptResult>, ruleset: &Ruleset) {
    if let Some((result, data)) = result.zip(files::data_folder().ok()) {
        let kept = Versions::of(&ruleset.recipe().ruleset, &data).keep_result(&result);
        kept.unwrap_or_else(|problem| note(problem.summary()));
    }
}
