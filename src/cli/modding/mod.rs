//! The commands for writing rulesets and mods.

mod check;
mod new;

use std::process::ExitCode;

use clap::Subcommand;
use tilewright::Result;

use super::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Validate a ruleset, then play some random games with it
    Check(check::Check),
    /// Write an editable copy of a ruleset, or a small mod for one
    New(new::New),
}

impl Command {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        match self {
            Self::Check(command) => command.run(output),
            Self::New(command) => command.run(output),
        }
    }
}
