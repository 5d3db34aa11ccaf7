use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use serde_json::{Value as Json, json};
use tilewright::check::Fault;
use tilewright::game::Save;
use tilewright::{Problem, Result};

use crate::cli::options::RulesArgs;
use crate::cli::output::counted;
use crate::cli::output::{Output, note, warn};

#[derive(Debug, Args)]
pub struct Check {
    #[command(flatten)]
    rules: RulesArgs,
    /// How many random games to play with each number of players
    #[arg(long, default_value_t = 10)]
    games: usize,
    /// The seed of the first game
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the saves that reproduce faults
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    saves: PathBuf,
}

impl Check {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        let report = tilewright::check::check(&ruleset, self.games, self.seed)?;
        report.warnings.iter().for_each(warn);
        let faults: Vec<_> = report.faults.iter().map(|fault| self.show(fault)).collect();
        let warnings = ruleset.warnings().iter().chain(&report.warnings);
        let warnings: Vec<_> = warnings.map(Problem::summary).collect();
        let (games, finished) = (report.games, report.finished);
        let mut data =
            json!({ "games": games, "finished": finished, "warnings": warnings, "faults": faults });
        if let Some(first) = report.faults.first() {
            data["error"] = first.problem.summary().into();
        }
        output.result(&data, || {
            let played = match games {
                0 => "no game was played by bots".to_owned(),
                _ => format!("{finished} of {games} random games came to an end"),
            };
            format!(
                "{}: {}, {}; {played}.",
                ruleset.name(),
                counted(faults.len(), "error"),
                counted(warnings.len(), "warning"),
            )
        });
        Ok(if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    /// Prints a fault and writes its save.
    fn show(&self, Fault { problem, players, seed, save, .. }: &Fault) -> Json {
        Output { json: false }.problem(problem);
        let stem = format!("fault-{players}p-seed{seed}");
        let written = save.as_ref().map(|save| write_new(save, &self.saves, &stem));
        let path = written.and_then(|written| written.inspect_err(warn).ok());
        let path = path.map(|path| path.display().to_string());
        match &path {
            Some(path) => note(format!("To see it again, open or replay {path}\n")),
            None => note(format!("It happened with --players {players} --seed {seed}\n")),
        }
        json!({ "error": problem.summary(), "players": players, "seed": seed, "save": path })
    }
}

/// Writes a save under the first name that is free, or that holds this very game already.
fn write_new(save: &Save, folder: &Path, stem: &str) -> Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.json"));
    let mut number = 1;
    while path.exists() && !Save::read(&path).is_ok_and(|old| json!(old) == json!(save)) {
        number += 1;
        path = folder.join(format!("{stem}-{number}.json"));
    }
    save.write(&path).map(|()| path)
}
