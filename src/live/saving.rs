//! Saves every change, and does not give up on a write that fails.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::LiveGame;
use super::signal::Signal;
use crate::game::{Save, SaveFile};
use crate::{Problem, Result};

const RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Autosave {
    file: Option<SaveFile>,
    problem: Option<Problem>,
    /// Why the rules in play are not among the versions, although they should be.
    unkept: Option<Problem>,
    is_retry_due: bool,
}

impl LiveGame {
    /// Saves the game in this file, now and after every change.
    pub fn autosave_to(&mut self, file: SaveFile) {
        self.autosave.file = Some(file);
        self.aim_watcher();
        self.write_save().ok();
    }

    /// The file in which it is kept.
    pub fn save_path(&self) -> Option<&Path> {
        self.autosave.file.as_ref().map(SaveFile::path)
    }

    /// Why the file, or the list of versions, is behind the game. Play goes on, and the write is
    /// tried again every second.
    pub fn save_problem(&self) -> Option<&Problem> {
        self.autosave.problem.as_ref().or(self.autosave.unkept.as_ref())
    }

    /// Where another game has been moved, to make way for this one, since this was last asked.
    pub fn take_set_aside(&mut self) -> Option<PathBuf> {
        self.autosave.file.as_mut()?.take_set_aside()
    }

    /// Brings the file up to date now, if a failed write has left it behind.
    pub fn write_save(&mut self) -> Result<()> {
        let Some(file) = self.autosave.file.as_mut().filter(|_| self.is_started) else {
            return Ok(());
        };
        let written = file.write(&self.game);
        self.autosave.problem = written.clone().err();
        self.plan_retry();
        written
    }

    pub(super) fn note_unkept(&mut self, problem: Option<Problem>) {
        self.autosave.unkept = problem;
        self.plan_retry();
    }

    fn plan_retry(&mut self) {
        if self.save_problem().is_some() && !self.autosave.is_retry_due {
            let signals = self.signals.clone();
            let timer = std::thread::Builder::new().spawn(move || {
                std::thread::sleep(RETRY);
                signals.send(Signal::RetrySave);
            });
            self.autosave.is_retry_due = timer.is_ok();
        }
    }

    /// Writes the file for the last time, and lets go of it. Dropping does the same, but in silence.
    ///
    /// If that fails, a copy goes to the system's temporary folder, and the error says where.
    pub fn close(&mut self) -> Result<()> {
        self.release_file().map_err(|problem| {
            let help = match rescue(&self.game.save()) {
                Some(copy) => format!("a copy of the whole game is in {}", copy.display()),
                None => "what was played since the last good write is lost".to_owned(),
            };
            problem.during("the game is not saved").with_help(help)
        })
    }

    fn release_file(&mut self) -> Result<()> {
        let written = self.write_save();
        if let Some(mut file) = self.autosave.file.take().filter(|_| written.is_ok()) {
            file.fold_updates();
        }
        written
    }

    pub(super) fn retry_save(&mut self) {
        self.autosave.is_retry_due = false;
        if self.autosave.unkept.is_some() {
            self.keep_version();
        }
        self.write_save().ok();
    }

    /// Saves it with all of its actions on the table, as it should be found once it is set aside.
    pub(super) fn save_at_its_end(&mut self) -> Result<()> {
        let Some(file) = &mut self.autosave.file else { return Ok(()) };
        let mut whole = self.game.clone();
        whole.go_to(usize::MAX);
        file.write(&whole).map(|()| file.fold_updates())
    }

    pub(super) fn allow_shorter_save(&mut self) {
        self.autosave.file.iter_mut().for_each(SaveFile::allow_shortening);
    }

    pub(super) fn clear_file(&mut self) -> Result<()> {
        self.write_save()?;
        self.autosave.file.as_mut().map_or(Ok(()), SaveFile::clear)
    }
}

impl Drop for LiveGame {
    fn drop(&mut self) {
        self.release_file().ok();
    }
}

/// Writes a save to a new file in the temporary folder, which is often on another disk.
fn rescue(save: &Save) -> Option<PathBuf> {
    let mut file =
        tempfile::Builder::new().prefix("tilewright-").suffix(".json").tempfile().ok()?;
    file.write_all(&serde_json::to_vec(save).ok()?).ok()?;
    file.keep().ok().map(|(_, path)| path)
}
