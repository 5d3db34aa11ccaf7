//! The system's file dialogs, and the user's own programs.

use std::ffi::OsStr;
use std::path::PathBuf;

use tilewright::{Problem, Result};

use super::Errand;

/// Asks for a file. It gives nothing if the user cancels, or if the system has no such dialog.
pub(super) fn pick_file(errand: &Errand) -> Option<PathBuf> {
    let endings = errand.endings();
    let dialog = rfd::FileDialog::new().add_filter(endings.join(", "), endings);
    if errand.fills_a_folder() {
        pick_folder()
    } else if errand.writes() {
        dialog.set_file_name(format!("game.{}", endings[0])).save_file()
    } else {
        dialog.pick_file()
    }
}

pub(super) fn pick_folder() -> Option<PathBuf> {
    rfd::FileDialog::new().pick_folder()
}

pub(super) fn reveal(target: &OsStr) -> Result<()> {
    open::that_detached(target).map_err(|error| {
        Problem::new(format!("cannot start a program for this: {error}"))
            .with_help(format!("open it yourself: {}", target.display()))
    })
}
