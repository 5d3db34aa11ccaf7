//! The commands for writing rulesets and mods.

mod check;
mod diff;
mod new;
mod test;

use std::process::ExitCode;

use clap::Subcommand;
use tilewright::Result;

use super::output::Output;

#[derive(Debug, Subcommand)]
pub enum ModdingCommand {
    /// Validate a ruleset, then play some random games with it
    Check(check::Check),
    /// Write an editable copy of a ruleset, a small mod for one, or a game from a card sheet
    New(new::New),
    /// Show exactly what the mods named by --variant change
    Diff(diff::Diff),
    /// Run the scenarios of a ruleset and its variants
    Test(test::Test),
}

impl ModdingCommand {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        match self {
            Self::Check(command) => command.run(output),
            Self::New(command) => command.run(output),
            Self::Diff(command) => command.run(output),
            Self::Test(command) => command.run(output),
        }
    }
}
