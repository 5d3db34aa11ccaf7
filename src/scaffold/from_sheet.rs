//! Makes a game from nothing but a spreadsheet of cards.

use std::path::Path;

use super::kit;
use super::naming::copy_as;
use crate::edit::EditTarget;
use crate::ruleset::edit::ensure_vacant;
use crate::ruleset::{Recipe, Source, title};
use crate::sheet::{Import, ImportOptions, Spreadsheet};
use crate::{Problem, Result, files, limits};

const STARTER: &str = "starters/free-table";
/// The import adds each entry to the file that has its section.
const CARDS: &str = "[fields]\n\n[cards]\n";

/// What [`new_from_sheet`] would make of a sheet. Its plan is only to be looked at.
pub fn preview_from_sheet(sheet: &Spreadsheet, options: &ImportOptions) -> Result<Import> {
    let folder = tempfile::tempdir()
        .map_err(|error| Problem::new(format!("cannot make a temporary folder: {error}")))?;
    sheet.import(
        &write_empty_table(&folder.path().join("table"), "table")?,
        &EditTarget::Ruleset,
        options,
    )
}

fn write_empty_table(folder: &Path, name: &str) -> Result<Recipe> {
    let table = copy_as(&Source::Bundled(STARTER.to_owned()), &title(name), folder)?;
    files::write(&folder.join("cards.toml"), CARDS).map(|()| Recipe::new(table))
}

/// Writes a game to a new or empty folder, in which the cards of a sheet are moved by hand.
///
/// If a row is wrong, the problem names it and nothing is written.
pub fn new_from_sheet(file: &Path, folder: &Path, options: &ImportOptions) -> Result<Import> {
    ensure_vacant(folder)?;
    let (sheet, name) = (Spreadsheet::read(file)?, Source::at(folder).file_name());
    let mut outcome = Err(Problem::new("nothing was imported"));
    files::write_folder(folder, |draft| {
        let import =
            sheet.import(&write_empty_table(draft, &name)?, &EditTarget::Ruleset, options)?;
        let plan = import.plan.clone()?;
        let rules = plan.ruleset().clone();
        let (players, mut copies) = (*rules.players().end(), 0_usize);
        rules.kinds.values().for_each(|kind| copies = copies.saturating_add(kind.copies(players)));
        if copies == 0 || copies > limits::ITEMS {
            let message = format!("{} has {copies} cards", sheet.name());
            return Err(
                Problem::new(message).with_help(format!("a game has from 1 to {}", limits::ITEMS))
            );
        }
        plan.write()?;
        kit::install(draft, "ruleset", Some(&rules))?;
        outcome = Ok(import);
        Ok(())
    })?;
    if options.link == Some(true) {
        // A link names the folder, which has only now got its name.
        let link = ImportOptions { roles: Default::default(), ..options.clone() };
        sheet
            .import(&Recipe::new(Source::at(folder)), &EditTarget::Ruleset, &link)?
            .plan?
            .write()?;
    }
    outcome
}
