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
        for link in stale(recipe) {
            match link.follow(recipe) {
                Ok(warnings) => self.warnings = warnings,
                // An editor and its hosted table both follow, and the other may have been first.
                Err(_) if stale(recipe).next().is_none() => {}
                Err(problem) => return Err(problem),
            }
        }
        Ok(())
    }
}

pub(super) fn stale(recipe: &Recipe) -> impl Iterator<Item = Link> {
    Link::all(recipe).into_iter().filter(Link::is_stale)
}
