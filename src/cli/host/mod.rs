use std::process::ExitCode;

use clap::Subcommand;
use tilewright::Result;

use super::output::Output;

#[derive(Debug, Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _: Output) -> Result<ExitCode> {
        match self {}
    }
}
