use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::draft::{self, is_ignorable};
use super::{flush, real_path, rename};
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
    if is_stream(path) {
        return fill(File::create(path).map_err(failed)?);
    }
    let target = resolved(path).map_err(failed)?;
    let draft = draft::file_beside(&target).map_err(failed)?;
    let result = fill(draft.as_file().try_clone().map_err(failed)?)?;
    flush(draft.as_file()).map_err(failed)?;
    let mut draft = draft.into_temp_path();
    rename(&draft, &target).map_err(failed)?;
    draft.disable_cleanup(true);
    Ok(result)
}

/// Fills a folder that is new or empty, wholly or not at all.
///
/// `fill` is given a place of the same name, which does not exist yet, to write in.
pub(crate) fn write_folder(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let failed = |error| io_problem("write", folder, &error);
    let target = resolved(folder).map_err(failed)?;
    let exists = target.is_dir();
    if exists
        && target.read_dir().map_err(failed)?.flatten().any(|it| !is_ignorable(&it.file_name()))
    {
        return Err(failed(io::ErrorKind::DirectoryNotEmpty.into()));
    }
    let beside = target.parent().filter(|_| !exists).unwrap_or(&target);
    let scratch = draft::folder_in(beside).map_err(failed)?;
    let draft = scratch.path().join(target.file_name().unwrap_or_default());
    fill(&draft).map_err(|problem| {
        let [hidden, shown] = [&draft, folder].map(|path| path.display().to_string());
        if problem.message().contains(&hidden) {
            return Problem::new(problem.message().replace(&hidden, &shown));
        }
        problem
    })?;
    if !exists {
        return rename(&draft, &target).map_err(failed);
    }
    // The folder itself stays, since a shell or a window may be in it.
    let move_in = |entry: io::Result<fs::DirEntry>| {
        entry.and_then(|entry| rename(&entry.path(), &target.join(entry.file_name())))
    };
    draft.read_dir().and_then(|mut entries| entries.try_for_each(move_in)).map_err(failed)
}

/// Whether this is a device or a pipe, which must be written to and not replaced.
pub(super) fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// The one true name of a place that need not exist yet. Its folder is created.
pub(super) fn resolved(path: &Path) -> io::Result<PathBuf> {
    real_path(path).or_else(|_| {
        let path = std::path::absolute(path)?;
        let Some((folder, name)) = path.parent().zip(path.file_name()) else { return Ok(path) };
        fs::create_dir_all(folder)?;
        Ok(real_path(folder).unwrap_or_else(|_| folder.to_owned()).join(name))
    })
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let is_too_long = fs::metadata(path).is_ok_and(|metadata| metadata.len() > limit);
    if !is_too_long {
        File::open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|error| io_problem("read", path, &error))?;
    }
    if is_too_long || bytes.len() as u64 > limit {
        let megabytes = limit >> 20;
        return Err(Problem::new(format!(
            "{} is over the limit of {megabytes} MB",
            path.display()
        )));
    }
    Ok(bytes)
}

pub(super) fn io_problem(verb: &str, path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => error.to_string(),
    };
    Problem::new(format!("cannot {verb} {}: {cause}", path.display()))
}
