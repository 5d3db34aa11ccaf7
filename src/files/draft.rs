//! The hidden files and folders that are filled first, and then renamed into place.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir};

/// How the name of each of our own hidden files begins.
pub(super) const OWN_PREFIX: &str = ".tilewright";
const FOLDER_PREFIX: &str = ".tilewright-draft";
const RANDOM_LETTERS: usize = 6;
/// No draft that is in use goes unchanged for this long.
const LONG_IDLE: Duration = Duration::from_secs(600);

/// An empty file beside `path`, with its permissions.
pub(super) fn file_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    clear_abandoned(folder);
    // `create_new` gives the usual permissions, where a temporary file would be private.
    let draft = builder(OWN_PREFIX).make_in(folder, |at| File::create_new(at))?;
    // The lock shows that its writer is alive.
    draft.as_file().lock().ok();
    if let Ok(metadata) = fs::metadata(path) {
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    Ok(draft)
}

/// An empty folder inside `folder`.
pub(super) fn folder_in(folder: &Path) -> io::Result<TempDir> {
    clear_abandoned(folder);
    builder(FOLDER_PREFIX).tempdir_in(folder)
}

/// Whether this is the name of a draft folder, or of a file that the system makes unasked.
pub(crate) fn is_ignorable(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(FOLDER_PREFIX.as_bytes())
        || [".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|litter| name == *litter)
}

fn builder(prefix: &str) -> tempfile::Builder<'_, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(prefix).rand_bytes(RANDOM_LETTERS);
    builder
}

/// Removes the drafts of programs that were killed. A run of writes to one folder looks only once.
fn clear_abandoned(folder: &Path) {
    thread_local!(static CLEARED: RefCell<PathBuf> = RefCell::default());
    if CLEARED.replace(folder.to_owned()) != folder {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            remove_if_abandoned(&entry).ok();
        }
    }
}

fn remove_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    let name = entry.file_name();
    let is_named = |prefix| {
        let rest = name.to_str().and_then(|name| name.strip_prefix(prefix)).unwrap_or_default();
        rest.len() == RANDOM_LETTERS && rest.bytes().all(|it| it.is_ascii_alphanumeric())
    };
    let is_idle = || {
        let changed = entry.metadata().and_then(|metadata| metadata.modified());
        changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LONG_IDLE))
    };
    if is_named(FOLDER_PREFIX) && entry.file_type()?.is_dir() && is_idle() {
        fs::remove_dir_all(entry.path())?;
    } else if is_named(OWN_PREFIX) && entry.file_type()?.is_file() {
        // An empty one may be so new that it is not locked yet.
        let is_used = entry.metadata()?.len() > 0 || is_idle();
        if is_used && File::open(entry.path())?.try_lock().is_ok() {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
