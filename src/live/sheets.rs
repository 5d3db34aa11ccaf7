//! Imports linked spreadsheets whenever they are ahead of the rules.

use std::path::PathBuf;

use crate::ruleset::Recipe;
use crate::sheet::Link;
use crate::{Problem, Result};

/// The spreadsheets that the rules follow.
#[derive(Default)]
pub(super) struct Sheets {
    pub files: Vec<PathBuf>,
    /// What their last import passed over.
    pub warnings: Vec<Problem>,
}

impl Sheets {
    pub fn find(&mut self, recipe: &Recipe) {
        self.files = Link::all(recipe).iter().map(Link::file).collect();
    }

    pub fn import(&mut self, recipe: &Recipe) -> Result<()> {
        if let Some((_, warnings)) = follow_sheets(recipe)?.pop() {
            self.warnings = warnings;
        }
        Ok(())
    }
}

/// Imports each linked spreadsheet that has been saved since it was last imported.
///
/// It gives those files, each with the warnings of its import.
pub fn follow_sheets(recipe: &Recipe) -> Result<Vec<(PathBuf, Vec<Problem>)>> {
    if stale(recipe).next().is_none() {
        return Ok(Vec::new());
    }
    // Another program may be following the same sheet, so it is looked at again in our turn.
    let _turn = recipe.take_turn()?;
    stale(recipe).map(|link| Ok((link.file(), link.follow(recipe)?))).collect()
}

pub(super) fn stale(recipe: &Recipe) -> impl Iterator<Item = Link> {
    Link::all(recipe).into_iter().filter(Link::is_stale)
}
