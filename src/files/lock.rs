//! Keeps two programs from writing the same files at once.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{io, thread};

use super::disk::{io_problem, is_stream, resolved};
use super::draft::OWN_PREFIX;
use crate::{Problem, Result, limits};

/// The sole right to write a file, until it is dropped or the program ends in any way.
///
/// The system's lock is on an empty file beside it, since the file itself is replaced as it is written.
#[derive(Debug)]
pub(crate) struct Lock {
    target: PathBuf,
    marker: PathBuf,
    _held: File,
}

impl Lock {
    /// Fails if somebody else has it. A device or a pipe needs none.
    pub fn take(path: &Path) -> Result<Option<Self>> {
        if is_stream(path) {
            return Ok(None);
        }
        let lock = Self::if_free(path).map_err(|error| io_problem("write", path, &error))?;
        lock.map(Some).ok_or_else(|| {
            Problem::new(format!("{} is in use by a game that is being played", path.display()))
                .with_help("stop that game first, or choose another file")
        })
    }

    fn if_free(path: &Path) -> io::Result<Option<Self>> {
        let target = resolved(path)?;
        let parts = [OWN_PREFIX.as_ref(), "-".as_ref(), target.file_name().unwrap_or_default()];
        let marker = target.with_file_name(OsString::from_iter(parts)).with_added_extension("lock");
        loop {
            let held = File::options().append(true).create(true).open(&marker)?;
            // Where the system has no locks, as on some network folders, the game goes on without.
            if let Err(TryLockError::WouldBlock) = held.try_lock() {
                return Ok(None);
            } else if !is_deleted(&held) {
                return Ok(Some(Self { target, marker, _held: held }));
            }
        }
    }

    /// The file that may be written, with links followed.
    pub fn target(&self) -> &Path {
        &self.target
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.marker).ok();
    }
}

thread_local!(static FOLDERS_IN_TURN: RefCell<Vec<PathBuf>> = RefCell::default());

/// This thread's turn to read, change and write the files of some folders, until it is dropped.
#[derive(Debug)]
#[must_use]
pub struct WritingTurn(Vec<(PathBuf, Lock)>);

impl WritingTurn {
    /// Waits for other programs and threads to end their turns. A thread may nest its own.
    pub fn take(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let folders = folders.into_iter().flat_map(|folder| super::real_path(folder.as_ref()));
        let (mut turn, start) = (Self(Vec::new()), Instant::now());
        // Everybody takes them in the same order, so that no two wait for each other.
        for folder in std::collections::BTreeSet::from_iter(folders) {
            while !FOLDERS_IN_TURN.with_borrow(|held| held.contains(&folder)) {
                match Lock::if_free(&folder.join("turn")) {
                    Ok(Some(lock)) => {
                        FOLDERS_IN_TURN.with_borrow_mut(|held| held.push(folder.clone()));
                        turn.0.push((folder.clone(), lock));
                    }
                    Ok(None) if start.elapsed() < limits::WAIT_FOR_TURN => {
                        thread::sleep(std::time::Duration::from_millis(5));
                    }
                    Ok(None) => {
                        let message = format!("another program is changing {}", folder.display());
                        return Err(Problem::new(message).with_help("try again once it is done"));
                    }
                    // A folder that takes no lock takes no other file, and that write says why.
                    Err(_) => break,
                }
            }
        }
        Ok(turn)
    }
}

impl Drop for WritingTurn {
    fn drop(&mut self) {
        let is_ours = |folder: &PathBuf| self.0.iter().any(|(ours, _)| ours == folder);
        FOLDERS_IN_TURN.with_borrow_mut(|held| held.retain(|folder| !is_ours(folder)));
    }
}

/// Whether its last holder removed it between our opening and locking it.
#[cfg(unix)]
fn is_deleted(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) == 0)
}

#[cfg(not(unix))]
fn is_deleted(_: &File) -> bool {
    false
}
