//! Imports linked spreadsheets whenever they are ahead of the rules.

use std::path::PathBuf;

use super::signal::Sender;
use crate::ruleset::Recipe;
use crate::sheet::Link;
use crate::{Problem, Result};

/// The spreadsheets that the rules follow.
#[derive(Default)]
pub(super) struct Sheets {
    pub files: Vec<PathBuf>,
    /// What their last import passed over.
    warnings: Vec<Problem>,
    /// One for each of the files that is a copy of a Google Sheet.
    #[cfg(feature = "spreadsheets")]
    downloads: Vec<crate::sheet::Downloads>,
}

impl Sheets {
    #[cfg_attr(not(feature = "spreadsheets"), expect(unused_variables))]
    pub fn find(&mut self, recipe: &Recipe, signals: &Sender) {
        let files: Vec<_> = Link::all(recipe).iter().map(Link::file).collect();
        #[cfg(feature = "spreadsheets")]
        if files != self.files {
            let follow = |file: &PathBuf| {
                let sheet =
                    crate::sheet::OnlineSheet::of_copy(file, &crate::files::data_folder().ok()?)?;
                let signals = signals.clone();
                Some(sheet.follow(move || signals.send(super::signal::Signal::FilesChanged)))
            };
            self.downloads = files.iter().filter_map(follow).collect();
        }
        self.files = files;
    }

    /// Why downloads fail, and then what the last import passed over.
    pub fn warnings(&self) -> Vec<Problem> {
        [self.troubles(), self.warnings.clone()].concat()
    }

    pub fn troubles(&self) -> Vec<Problem> {
        let troubles = std::iter::empty();
        #[cfg(feature = "spreadsheets")]
        let troubles = troubles.chain(self.downloads.iter().filter_map(|it| it.trouble()));
        troubles.collect()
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
