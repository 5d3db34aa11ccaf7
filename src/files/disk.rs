use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Problem, Result};

/// The user's own folder for mods, copies of games and autosaves.
///
/// The environment variable `TILEWRIGHT_HOME` overrides the system's usual place.
pub fn data_folder() -> Result<PathBuf> {
    let folder = std::env::var_os("TILEWRIGHT_HOME").map(PathBuf::from).or_else(|| {
        let folders = directories::ProjectDirs::from("", "", "Tilewright")?;
        Some(folders.data_dir().to_owned())
    });
    folder.ok_or_else(|| {
        Problem::new("there is no folder for your data").with_help("set TILEWRIGHT_HOME to one")
    })
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
///
/// Missing folders are created, and a link is written through.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let failed = |error| io_problem("write", path, &error);
    write_with(path, |mut file| file.write_all(bytes.as_ref()).map_err(failed))
}

/// As [`write()`], for contents that `fill` writes bit by bit. If it fails, nothing is replaced.
pub fn write_with<T>(path: &Path, fill: impl FnOnce(File) -> Result<T>) -> Result<T> {
    let failed = |error| io_problem("write", path, &error);
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fill(File::create(path).map_err(failed)?);
    }
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(failed)?;
    let draft = draft_of(&target).map_err(failed)?;
    let result = fill(draft.as_file().try_clone().map_err(failed)?)?;
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist(&target).map_err(|error| failed(error.error))?;
    Ok(result)
}

/// An empty file beside `path`, with its permissions.
fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let draft = tempfile::Builder::new()
        .prefix(".tilewright")
        .make_in(folder, |at| File::create_new(at))?;
    if let Ok(metadata) = fs::metadata(path) {
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(draft)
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
