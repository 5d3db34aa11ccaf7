use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgGroup, Args};
use serde_json::json;
use tilewright::{Result, tools};

use crate::cli::options::find_ruleset;
use crate::cli::output::Output;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("start").required(true))]
pub struct New {
    /// The folder to create
    folder: PathBuf,
    /// Copy this ruleset
    #[arg(long, value_name = "RULESET", group = "start")]
    from: Option<String>,
    /// Write a small working mod for this ruleset
    #[arg(long, value_name = "RULESET", group = "start")]
    variant_of: Option<String>,
}

impl New {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let folder = self.folder.display().to_string();
        let next_step = if let Some(game) = &self.variant_of {
            tools::new_variant(&find_ruleset(game)?, &self.folder)?;
            format!("Change its variant.toml, and switch it on with: {game} --variant {folder}")
        } else {
            tools::new_ruleset(&find_ruleset(&self.from.unwrap_or_default())?, &self.folder)?;
            "Change a number in its ruleset.toml, or a rule in its rules.lua.".to_owned()
        };
        output.result(&json!({ "folder": folder }), || format!("Wrote {folder}. {next_step}"));
        Ok(ExitCode::SUCCESS)
    }
}
