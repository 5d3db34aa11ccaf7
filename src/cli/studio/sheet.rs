use std::path::PathBuf;

use clap::Args;
use serde_json::json;
use tilewright::Result;
use tilewright::ruleset::Recipe;
use tilewright::studio::{self, History, MissingRows, Target};

use super::counted;
use crate::cli::options::{Changes, Rules};
use crate::cli::output::{Output, warn};
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct Export {
    #[command(flatten)]
    rules: Rules,
    /// The .csv or .xlsx file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Export {
    pub fn run(self, output: Output) -> Result<()> {
        let ending = self.out.extension().unwrap_or_default().to_ascii_lowercase();
        if ending != "csv" && ending != "xlsx" {
            usage_error("--out must name a .csv or .xlsx file");
        }
        let rows = studio::export(&*self.rules.load()?, &self.out)?;
        let file = self.out.display().to_string();
        output.result(&json!({ "file": file, "components": rows }), || {
            format!("Wrote {} to {file}.", counted(rows, "component"))
        });
        Ok(())
    }
}

#[derive(Debug, Args)]
pub struct Import {
    #[command(flatten)]
    rules: Rules,
    /// The .csv or .xlsx file to read
    file: PathBuf,
    /// Show the changes, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// Write the changes to this mod, and leave the ruleset as it is
    #[arg(long, value_name = "MOD")]
    into: Option<String>,
    /// Remove the components that have no row
    #[arg(long)]
    remove_missing: bool,
}

impl Import {
    pub fn run(self, output: Output) -> Result<()> {
        let recipe = self.rules.recipe()?;
        let into = Changes { variants: self.into.into_iter().collect(), settings: Vec::new() };
        let mut mods = into.applied_to(Recipe::new(recipe.ruleset.clone()))?.variants;
        let target = mods.pop().map_or(Target::Ruleset, Target::Mod);
        let missing = if self.remove_missing { MissingRows::Remove } else { MissingRows::Keep };
        let plan = studio::import(&recipe, &target, &self.file, missing)?;
        plan.warnings().iter().for_each(warn);
        if !self.dry_run {
            History::default().apply(plan.clone())?;
        }
        let files: Vec<_> = plan.files().map(|file| file.display().to_string()).collect();
        let data =
            json!({ "changes": plan.differences(), "files": files, "applied": !self.dry_run });
        output.result(&data, || {
            let changes: String = plan.differences().iter().map(|it| format!("{it}\n")).collect();
            match (files.is_empty(), self.dry_run) {
                (true, _) => "Nothing differs.".to_owned(),
                (_, true) => format!("{changes}This would change {}.", files.join(", ")),
                (_, false) => format!("{changes}Changed {}.", files.join(", ")),
            }
        });
        Ok(())
    }
}
