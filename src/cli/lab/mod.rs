//! The balance lab's commands.

mod explore;
mod games;
mod progress;
mod study;

use std::process::ExitCode;

use clap::Subcommand;
use tilewright::Result;
use tilewright::lab::Table;

use super::output::{self, Output};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Have bots play many games, and report on their balance
    Simulate(study::Simulate),
    /// Play the same deals under two sets of rules, and report what changed
    Compare(study::Compare),
    /// Measure figures at each value of one or two settings
    Sweep(explore::Sweep),
    /// Search for the settings that meet an aim, and write them as a mod
    Tune(explore::Tune),
    /// Join the --json outputs of the shards of `simulate` or `compare`
    Merge(study::Merge),
}

impl Command {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        match self {
            Self::Simulate(command) => command.run(output),
            Self::Compare(command) => command.run(output),
            Self::Sweep(command) => command.run(output),
            Self::Tune(command) => command.run(output),
            Self::Merge(command) => command.run(output),
        }
    }
}

/// Sentences, and then tables.
fn in_words(summary: &[String], tables: impl IntoIterator<Item = Table>) -> String {
    let tables = tables.into_iter().map(|table| output::table(table.header, table.rows));
    let parts = [summary.join("\n")].into_iter().chain(tables);
    parts.chain(["Brackets hold 95% intervals.".to_owned()]).collect::<Vec<_>>().join("\n\n")
}
