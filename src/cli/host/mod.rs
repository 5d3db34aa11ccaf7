//! The command that opens a table for browsers.

mod serve;

use std::process::ExitCode;

use clap::Subcommand;
use tilewright::Result;

use super::output::Output;

#[derive(Debug, Subcommand)]
pub enum HostCommand {
    /// Host a game that playtesters join from a browser, while you change its rules
    Host(serve::Serve),
}

impl HostCommand {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let Self::Host(command) = self;
        command.run(output)
    }
}
