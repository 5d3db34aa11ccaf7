use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgGroup, Args};
use serde_json::json;
use tilewright::ruleset::{Recipe, Source, starters};
use tilewright::versions::Versions;
use tilewright::{Result, files, scaffold};

use crate::cli::options::{find_rules, find_ruleset, follow_sheets, load};
use crate::cli::output::{Output, warn};
use crate::cli::studio::sheet;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("start").required(true))]
pub struct New {
    /// The folder to create
    folder: PathBuf,
    /// Copy this ruleset, or start from grid-draft, region-claim or free-table
    #[arg(long, value_name = "RULESET", group = "start", conflicts_with = "reading")]
    from: Option<String>,
    /// Write a small working mod for this ruleset
    #[arg(long, value_name = "RULESET", group = "start", conflicts_with = "reading")]
    variant_of: Option<String>,
    /// Make a game on a free table from the cards in a .csv, .xlsx or .ods file, or a Google Sheet
    #[arg(long, value_name = "FILE", group = "start")]
    from_sheet: Option<PathBuf>,
    #[command(flatten)]
    reading: sheet::ReadingArgs,
}

impl New {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        if let Some(file) = &self.from_sheet {
            sheet::new_from_sheet(file, &self.folder, self.reading, output)?;
            return Ok(ExitCode::SUCCESS);
        }
        let folder = self.folder.display().to_string();
        let next_step = if let Some(game) = &self.variant_of {
            scaffold::new_variant(&find_ruleset(game)?, &self.folder)?;
            format!("Change its variant.toml, and switch it on with: {game} --variant {folder}")
        } else {
            copy(&find_rules(&self.from.unwrap_or_default())?, &self.folder)?;
            "Open it in the editor, or change a number or a rule in its ruleset.toml.".to_owned()
        };
        output.result(&json!({ "folder": folder }), || format!("Wrote {folder}. {next_step}"));
        Ok(ExitCode::SUCCESS)
    }
}

fn copy(from: &Recipe, folder: &Path) -> Result<Source> {
    let game = &from.ruleset;
    if game.kept_version().is_some() {
        let versions = Versions::of(game, &files::data_folder()?);
        let copy = scaffold::new_ruleset_like(&*load(from)?, folder)?;
        // A game that is rescued into its old place is the same game, and has its history again.
        if versions.laid_out().is_some_and(|version| version.recipe().ruleset == copy) {
            versions.take_back()?;
        }
        return Ok(copy);
    }
    // Rules that are broken can be copied too, in order to mend them.
    follow_sheets(from).unwrap_or_else(|problem| warn(&problem));
    match folder.file_name().filter(|_| starters().iter().any(|it| it.0 == *game)) {
        Some(name) => scaffold::new_game(game, &name.to_string_lossy(), folder),
        None => scaffold::new_ruleset(game, folder),
    }
}
