use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::disk::{io_problem, is_stream, resolved};
use super::draft::OWN_PREFIX;
use crate::{Problem, Result};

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
        let failed = |error| io_problem("write", path, &error);
        let target = resolved(path).map_err(failed)?;
        let parts = [OWN_PREFIX.as_ref(), "-".as_ref(), target.file_name().unwrap_or_default()];
        let marker = target.with_file_name(OsString::from_iter(parts)).with_added_extension("lock");
        loop {
            let held = File::options().append(true).create(true).open(&marker).map_err(failed)?;
            // Where the system has no locks, as on some network folders, the game goes on without.
            if let Err(TryLockError::WouldBlock) = held.try_lock() {
                return Err(Problem::new(format!(
                    "{} is in use by a game that is being played",
                    path.display()
                ))
                .with_help("stop that game first, or choose another file"));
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

/// Whether its last holder removed it between our opening and locking it.
#[cfg(unix)]
fn is_deleted(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) == 0)
}

#[cfg(not(unix))]
fn is_deleted(_: &File) -> bool {
    false
}
