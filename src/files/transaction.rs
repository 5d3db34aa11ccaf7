//! Changes several files of a folder as one, even if the program is killed between two of them.
//!
//! The changes are first written to a journal in the folder, which is removed once they are made.
//! Whoever finds a journal that no running program holds makes the changes that are left.

use std::fs::{self, File, TryLockError};
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Problem, Result, limits};

const JOURNAL: &str = ".unfinished-edit";

/// A file, with its contents before and after. None stands for no file.
pub(crate) type FileChange<'a> = (&'a Path, Option<&'a [u8]>, Option<&'a [u8]>);

#[derive(Serialize, Deserialize)]
struct TransactionEntry {
    /// Within the folder.
    file: PathBuf,
    /// The hash of the old contents. A file that was edited since then is left alone.
    before: Option<String>,
    /// The new contents, in Base64.
    after: Option<String>,
}

/// Makes every change, or puts back the files that were written.
pub(crate) fn commit(folder: &Path, changes: &[FileChange<'_>]) -> Result<()> {
    let unchanged = |problem: Problem| problem.with_help("no file was changed");
    let journal = (changes.len() > 1).then(|| write_journal(folder, changes));
    let journal = journal.transpose().map_err(unchanged)?;
    for (index, &(path, _, after)) in changes.iter().enumerate() {
        let Err(problem) = store(path, after) else { continue };
        let restored = changes[..index].iter().map(|&(path, before, _)| store(path, before));
        let stuck: Vec<_> = restored.filter_map(|result| Some(result.err()?.summary())).collect();
        if !stuck.is_empty() {
            // The journal stays, so the edit is finished once the files can be written.
            let help = format!("some files could not be put back: {}", stuck.join("; "));
            return Err(problem.with_help(help));
        }
        journal.map_or(Ok(()), |_held| store(&folder.join(JOURNAL), None))?;
        return Err(unchanged(problem));
    }
    journal.map_or(Ok(()), |_held| store(&folder.join(JOURNAL), None))
}

/// Finishes the changes that a killed program began in a folder, or waits for a running one.
pub(crate) fn recover(folder: &Path) -> Result<()> {
    let path = folder.join(JOURNAL);
    if !path.symlink_metadata().is_ok_and(|about| about.is_file()) {
        return Ok(());
    }
    // Windows locks out readers too, so the lock only tells that the writer has gone.
    if !File::open(&path).is_ok_and(|journal| wait_for_lock(&journal)) || !path.exists() {
        return Ok(());
    }
    let entries =
        serde_json::from_slice::<Vec<TransactionEntry>>(&super::read(&path, limits::SAVE_BYTES)?);
    for TransactionEntry { file, before, after } in entries.unwrap_or_default() {
        let file = folder.join(file);
        let now = || file.exists().then(|| super::read(&file, limits::FILE_BYTES)).transpose();
        if let Ok(after) = after.map(|text| BASE64_STANDARD.decode(text)).transpose()
            && is_inside(folder, &file)
            && now()?.as_deref().map(hash) == before
        {
            store(&file, after.as_deref())?;
        }
    }
    store(&path, None)
}

/// Gives the journal open and locked, which tells readers that its writer is alive.
fn write_journal(folder: &Path, changes: &[FileChange<'_>]) -> Result<File> {
    let entry = |&(path, before, after): &FileChange<'_>| TransactionEntry {
        file: path.strip_prefix(folder).unwrap_or(path).to_owned(),
        before: before.map(hash),
        after: after.map(|bytes| BASE64_STANDARD.encode(bytes)),
    };
    let failed = |error| Problem::new(format!("cannot write in {}: {error}", folder.display()));
    let text = serde_json::to_vec(&changes.iter().map(entry).collect::<Vec<_>>());
    let text = text.map_err(|error| failed(error.into()))?;
    super::write_with(&folder.join(JOURNAL), |mut file| {
        // Some network folders have no locks. A reader there makes the same changes early.
        file.try_lock().ok();
        file.write_all(&text).map_err(failed)?;
        Ok(file)
    })
}

fn wait_for_lock(journal: &File) -> bool {
    const TRIES: usize = 200;
    (0..TRIES).any(|_| {
        let is_held = matches!(journal.try_lock(), Err(TryLockError::WouldBlock));
        if is_held {
            std::thread::sleep(Duration::from_millis(10));
        }
        !is_held
    })
}

/// A journal may come with a stranger's mod, so no name or link in it may lead out of the folder.
fn is_inside(folder: &Path, file: &Path) -> bool {
    let existing = file.ancestors().find(|path| path.symlink_metadata().is_ok());
    let resolved = existing.and_then(|path| super::real_path(path).ok());
    file.components().all(|part| part != std::path::Component::ParentDir)
        && resolved.zip(super::real_path(folder).ok()).is_some_and(|(at, top)| at.starts_with(top))
}

fn hash(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(Sha256::digest(bytes))
}

fn store(path: &Path, contents: Option<&[u8]>) -> Result<()> {
    match contents {
        Some(bytes) => super::write(path, bytes),
        None if !path.exists() => Ok(()),
        None => fs::remove_file(path)
            .map_err(|error| Problem::new(format!("cannot remove {}: {error}", path.display()))),
    }
}
