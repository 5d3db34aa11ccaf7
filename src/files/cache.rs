//! Files that only save work. One that is missing or damaged is as good as none.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::digest;

const MOST_BYTES: u64 = 64 << 20;

/// A file of JSON, whose first line is the digest of the rest.
#[derive(Debug)]
pub(crate) struct CacheFile(PathBuf);

impl CacheFile {
    pub fn new(folder: &Path, key: &str, extension: &str) -> Self {
        Self(folder.join(key).with_extension(extension))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = super::read(&self.0, MOST_BYTES).ok()?;
        let (expected, json) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let is_whole = expected.trim_ascii_end() == digest(json).as_bytes();
        is_whole.then(|| serde_json::from_slice(json).ok())?
    }

    /// Marks it as just used.
    pub fn touch(&self) -> Option<()> {
        let file = std::fs::File::options().append(true).open(&self.0).ok()?;
        file.set_modified(std::time::SystemTime::now()).ok()
    }

    /// Writes it, and deletes all but the `most` files of its sort that were used last.
    pub fn write(&self, contents: &impl Serialize, most: usize) -> Option<()> {
        let json = serde_json::to_vec(contents).ok()?;
        super::write(&self.0, [digest(&json).as_bytes(), b"\n", &json].concat()).ok()?;
        let paths = self.0.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = paths.filter(|it| it.extension() == self.0.extension()).collect();
        paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
        paths.iter().rev().skip(most).try_for_each(|it| std::fs::remove_file(it).ok())
    }
}

/// Tells this build of the program from others, whose bots may play differently.
pub(crate) fn program() -> impl std::fmt::Debug {
    let file = std::env::current_exe().and_then(|path| path.metadata()).ok();
    (env!("CARGO_PKG_VERSION"), file.map(|file| (file.len(), file.modified().ok())))
}
