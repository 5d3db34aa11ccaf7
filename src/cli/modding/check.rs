use std::process::ExitCode;

use clap::Args;
use tilewright::{Result, tools};

use crate::cli::options::Rules;
use crate::cli::output::Output;

#[derive(Debug, Args)]
pub struct Check {
    #[command(flatten)]
    rules: Rules,
    /// How many random games to play with each number of players
    #[arg(long, default_value_t = 10)]
    games: usize,
    /// The seed of the first game
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Check {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        let report = tools::check(&ruleset, self.games, self.seed)?;
        output.result(&report, || {
            format!(
                "{}: no errors; {} of {} random games came to an end.",
                ruleset.name(),
                report.finished,
                report.games
            )
        });
        Ok(ExitCode::SUCCESS)
    }
}
