//! The system's file dialogs, and the user's own programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{io, thread};

use tilewright::{Problem, Result, files};

use super::FileTask;

/// Asks for a file. It gives nothing if the user cancels, or if the system has no such dialog.
pub(super) fn pick_file(task: &FileTask) -> Option<PathBuf> {
    let endings = task.endings();
    let dialog = rfd::FileDialog::new().add_filter(endings.join(", "), endings);
    if task.fills_a_folder() {
        pick_folder()
    } else if task.writes() {
        dialog.set_file_name(format!("game.{}", endings[0])).save_file()
    } else {
        dialog.pick_file()
    }
}

pub(super) fn pick_folder() -> Option<PathBuf> {
    rfd::FileDialog::new().pick_folder()
}

pub(super) fn show_manual(data: &Path) -> Result<()> {
    let page = data.join("manual.html");
    files::write(&page, tilewright::manual::manual())?;
    open::that_detached(&page).map_err(|error| not_started(page.as_os_str(), &error))
}

pub(super) fn reveal(target: &OsStr) -> Result<()> {
    if Path::new(target).is_file() {
        return edit_text(&std::path::absolute(target).unwrap_or_else(|_| target.into()));
    }
    open::that_detached(target).map_err(|error| not_started(target, &error))
}

/// Opens a file as text. A double click would not do: where an interpreter owns the ending, it
/// runs a stranger's Lua outside the sandbox.
fn edit_text(file: &Path) -> Result<()> {
    let mut editor = text_editor();
    let started = editor.arg(file).spawn();
    let mut child = started.map_err(|error| not_started(file.as_os_str(), &error))?;
    thread::spawn(move || child.wait());
    Ok(())
}

/// The program that the system has for plain text.
fn text_editor() -> Command {
    let with = |program: &str, argument: &str| {
        let mut command = Command::new(program);
        command.arg(argument);
        command
    };
    if cfg!(windows) {
        return Command::new("notepad.exe");
    } else if cfg!(target_os = "macos") {
        return with("open", "-t");
    }
    let answer = Command::new("xdg-mime").args(["query", "default", "text/plain"]).output();
    let entry = answer.map(|it| String::from_utf8_lossy(&it.stdout).trim().to_owned());
    match entry {
        Ok(entry) if !entry.is_empty() => with("gtk-launch", &entry),
        _ => Command::new("gnome-text-editor"),
    }
}

fn not_started(target: &OsStr, error: &io::Error) -> Problem {
    Problem::new(format!("cannot start a program for this: {error}"))
        .with_help(format!("open it yourself: {}", target.display()))
}
