use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use tilewright::Result;
use tilewright::ruleset::Source;

use crate::cli::output::Output;

#[derive(Debug, Args)]
pub struct New {
    /// The folder to create
    folder: PathBuf,
    /// Copy this ruleset
    #[arg(long, value_name = "RULESET")]
    from: String,
}

impl New {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        Source::find(&self.from)?.copy_to(&self.folder)?;
        let folder = self.folder.display().to_string();
        output.result(&json!({ "folder": folder }), || {
            format!(
                "Wrote {folder}. Change a number in its ruleset.toml, or a rule in its rules.lua."
            )
        });
        Ok(ExitCode::SUCCESS)
    }
}
