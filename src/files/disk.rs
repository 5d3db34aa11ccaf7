use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::{Problem, Result};

/// The user's own folder for mods, copies of games and autosaves.
///
/// The environment variable `TILEWRIGHT_HOME` overrides the system's usual place.
pub fn data_folder() -> Option<PathBuf> {
    std::env::var_os("TILEWRIGHT_HOME").map(PathBuf::from).or_else(|| {
        let folders = directories::ProjectDirs::from("", "", "Tilewright")?;
        Some(folders.data_dir().to_owned())
    })
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
///
/// Missing folders are created, and a link is written through.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    replace(path, bytes.as_ref()).map_err(|error| io_problem("write", path, &error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fs::write(path, bytes);
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let mut draft = tempfile::Builder::new()
        .prefix(".tilewright")
        .make_in(folder, |at| File::create_new(at))?;
    draft.write_all(bytes)?;
    if let Some(metadata) = existing {
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| io_problem("read", path, &error))?;
    if bytes.len() as u64 > limit {
        let megabytes = limit >> 20;
        return Err(Problem::new(format!(
            "{} is over the limit of {megabytes} MB",
            path.display()
        )));
    }
    Ok(bytes)
}

fn io_problem(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => error.to_string(),
    };
    Problem::new(format!("cannot {verb} {}: {cause}", path.display()))
}
