//! Whole files, for a code pane.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::plan::style::line_ending;
use crate::files::{self, TextFile, WritingTurn};
use crate::ruleset::{Recipe, Source};
use crate::{Location, Problem, Result, limits};

/// A Lua or TOML file of a ruleset or of a variant.
#[derive(Clone, Debug)]
pub struct RuleFile {
    name: String,
    folder: Source,
    inner: String,
    /// The file as it was last read or saved.
    known: Option<Arc<TextFile>>,
}

/// How a text was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saved {
    /// Nobody else had changed the file.
    Written,
    /// The file had changed elsewhere. It now holds this text, with both changes.
    Merged(String),
    /// The file had changed in the same place. That other version was put at this path.
    KeptBoth(PathBuf),
}

impl RuleFile {
    /// The files of a recipe's ruleset and variants. It works even while they do not load.
    pub fn list(recipe: &Recipe) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for source in std::iter::once(&recipe.ruleset).chain(&recipe.variants) {
            let id = source.file_name();
            if source.is_file() {
                all.push(Self {
                    name: id.clone(),
                    folder: source.parent(),
                    inner: id,
                    known: None,
                });
                continue;
            }
            let names = file_names(source, &["lua", "toml", "md"])?.into_iter();
            all.extend(names.filter(|name| !name.starts_with("variants/")).map(|inner| Self {
                name: format!("{id}/{inner}"),
                folder: source.clone(),
                inner,
                known: None,
            }));
        }
        Ok(all)
    }

    /// Its name as messages and scores give it, such as `my-game/rules.lua`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is on disk, unless it is bundled and so cannot be saved.
    pub fn path(&self) -> Option<PathBuf> {
        self.folder.path().map(|folder| folder.join(&self.inner))
    }

    /// Whether a line is in this file.
    pub fn holds(&self, location: &Location) -> bool {
        location.file == self.name
    }

    /// Its text as it is now, with `\n` between lines. A later save starts from this version.
    pub fn read(&mut self) -> Result<String> {
        let file = self.on_disk()?;
        Ok(plain(self.known.insert(file)))
    }

    /// Saves a text in the file's own encoding and line endings, and loses no other change.
    ///
    /// The text need not load: unfinished work is worth keeping too.
    pub fn save(&mut self, text: &str) -> Result<Saved> {
        let path = self.path().ok_or_else(|| {
            Problem::new(format!("{} is built into the program", self.name))
                .with_help("make your own copy of the game first")
        })?;
        self.folder.refuse_if_kept()?;
        let _turn = WritingTurn::take(self.folder.path())?;
        let text = text.replace("\r\n", "\n");
        let now = self.on_disk().ok();
        let both = self.known.as_ref().zip(now.as_ref());
        let merged = both.and_then(|(a, b)| diffy::merge(&plain(a), &text, &plain(b)).ok());
        let (text, saved) = match merged {
            Some(merged) if merged != text => (merged.clone(), Saved::Merged(merged)),
            None if path.exists() => (text, Saved::KeptBoth(set_aside(&path)?)),
            _ => (text, Saved::Written),
        };
        if now.as_ref().is_some_and(|now| plain(now) == text) {
            self.known = now;
            return Ok(saved);
        }
        let bytes = match now.as_ref().or(self.known.as_ref()) {
            Some(model) => model.encode(&text.replace('\n', line_ending(&model.text))),
            None => text.clone().into_bytes(),
        };
        files::write(&path, &bytes)?;
        self.known = TextFile::decode(self.name.clone(), Some(path), &bytes).ok();
        Ok(saved)
    }

    fn on_disk(&self) -> Result<Arc<TextFile>> {
        TextFile::decode(self.name.clone(), self.path(), &self.folder.read(&self.inner)?)
    }
}

fn plain(file: &TextFile) -> String {
    file.text.replace("\r\n", "\n")
}

/// Copies a file to a free name beside it, with an ending that no ruleset reads.
fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("other-{number}.bak")));
    let copy = names.find(|name| !name.exists()).unwrap_or_default();
    files::write(&copy, files::read(path, limits::FILE_BYTES)?)?;
    Ok(copy)
}

/// The files in and under a folder that have one of these endings. Links out of it are skipped.
pub(crate) fn file_names(folder: &Source, endings: &[&str]) -> Result<Vec<String>> {
    const DEEPEST: usize = 8;
    let (mut names, mut prefixes) = (Vec::new(), vec![String::new()]);
    let mut visited = 0;
    while let Some(prefix) = prefixes.get(visited).cloned() {
        visited += 1;
        for child in folder.join(prefix.trim_end_matches('/')).children() {
            let name = format!("{prefix}{child}");
            let source = folder.join(&name);
            if !folder.contains(&source) {
                continue;
            } else if !source.is_file() && name.matches('/').count() < DEEPEST {
                prefixes.push(name + "/");
            } else if source.is_file() && has_ending(&name, endings) {
                names.push(name);
            }
        }
        if names.len().max(prefixes.len()) > limits::RULESET_FILES {
            let limit = limits::RULESET_FILES;
            return Err(Problem::new(format!("{folder} is over the limit of {limit} files")));
        }
    }
    Ok(names)
}

pub(crate) fn has_ending(name: &str, endings: &[&str]) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&&*ending.to_lowercase()))
}
