//! The system's file dialogs and file manager.

use std::path::Path;

use tilewright::{Problem, Result};

use super::{Browse, Command};

/// Asks for a path. It gives nothing if the user cancels, or if the system has no such dialog.
pub(super) fn browse(what: Browse) -> Option<Command> {
    let saves = || rfd::FileDialog::new().add_filter("Saved games", &["json"]);
    match what {
        Browse::Folder => rfd::FileDialog::new().pick_folder().map(Command::Open),
        Browse::Save => saves().pick_file().map(Command::Open),
        Browse::Destination => saves().set_file_name("game.json").save_file().map(Command::SaveAs),
    }
}

pub(super) fn reveal(folder: &Path) -> Result<()> {
    open::that_detached(folder).map_err(|error| {
        Problem::new(format!("cannot start a file manager: {error}"))
            .with_help(format!("the files are in {}", folder.display()))
    })
}
