use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use tilewright::Result;
use tilewright::scenario::Position;
use tilewright::script::PositionReader;

use super::options::RulesArgs;
use super::outcome::score_table;
use super::output::Output;

#[derive(Debug, Args)]
pub struct ScoreArgs {
    #[command(flatten)]
    rules: RulesArgs,
    /// A .toml or .json file with one position, or a .jsonl file with one on each line
    file: PathBuf,
}

impl ScoreArgs {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        let mut reader = PositionReader::new(ruleset.clone())?;
        let mut status = ExitCode::SUCCESS;
        for position in Position::read_all(&self.file)? {
            match position.score(&mut reader) {
                Ok(scored) => output.result(&scored, || {
                    let names: Vec<_> =
                        (1..=scored.scores.len()).map(|seat| format!("Player {seat}")).collect();
                    let facts = scored.facts.as_object().into_iter().flatten();
                    let facts: String =
                        facts.map(|(name, value)| format!(" {name}: {value}\n")).collect();
                    format!(
                        "{}\n{}\n{facts}",
                        position.location(),
                        score_table(&ruleset, &names, &scored.scores)
                    )
                }),
                Err(problem) => {
                    output.problem(&problem);
                    status = ExitCode::FAILURE;
                }
            }
        }
        Ok(status)
    }
}
