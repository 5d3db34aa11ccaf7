//! Copies a ruleset's folder, without overwriting anybody's work.

use std::path::Path;

use serde_json::Value as Json;

use super::Source;
use crate::{Problem, Result, files};

impl Source {
    /// Copies this ruleset, with its variants and scenarios, to a folder that is new or empty.
    pub fn copy_to(&self, folder: &Path) -> Result<Self> {
        ensure_vacant(folder)?;
        let mut contents = Vec::new();
        self.gather("", &mut contents)?;
        files::write_folder(folder, |draft| {
            contents.iter().try_for_each(|(name, bytes)| files::write(&draft.join(name), bytes))
        })?;
        Ok(Self::at(folder))
    }

    /// Reads every file under `prefix` before any is written, since the copy may lie inside it.
    pub(crate) fn gather(&self, prefix: &str, contents: &mut Vec<(String, Vec<u8>)>) -> Result<()> {
        const DEEPEST: usize = 8;
        for child in self.join(prefix.trim_end_matches('/')).children() {
            let name = format!("{prefix}{child}");
            if contents.len() >= crate::limits::RULESET_FILES {
                let limit = crate::limits::RULESET_FILES;
                return Err(Problem::new(format!("{self} is over the limit of {limit} files")));
            } else if self.join(&name).is_file() {
                contents.push((name.clone(), self.read(&name)?));
            } else if name.matches('/').count() < DEEPEST && self.contains(&self.join(&name)) {
                self.gather(&format!("{name}/"), contents)?;
            }
        }
        Ok(())
    }
}

/// Refuses a place where writing would overwrite somebody's work.
pub(crate) fn ensure_vacant(folder: &Path) -> Result<()> {
    let is_work = |entry: std::fs::DirEntry| !files::is_ignorable(&entry.file_name());
    if folder.is_file() || folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_work)) {
        return Err(Problem::new(format!("{} exists already", folder.display()))
            .with_help("choose a new or empty folder"));
    }
    Ok(())
}

/// A value as it is written in TOML.
pub(crate) fn toml_text(value: &Json) -> Result<String> {
    let value = toml::Value::try_from(value);
    Ok(value.map_err(|error| Problem::new(format!("TOML cannot hold this: {error}")))?.to_string())
}
