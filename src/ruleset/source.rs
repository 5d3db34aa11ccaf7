use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{appearance, bundled};
use crate::files::real_path;
use crate::{Problem, Result};

pub(crate) const RULESET_FILE: &str = "ruleset.toml";
pub(crate) const VARIANT_FILE: &str = "variant.toml";
pub(crate) const SCRIPT_FILE: &str = "rules.lua";
/// The files that a layer reads if they are there, although no key names them.
pub(crate) const READ_UNASKED: [&str; 2] = [SCRIPT_FILE, "rulebook.md"];

/// Where a ruleset or a variant is kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// Inside the program, at this path among the bundled rulesets.
    Bundled(String),
    /// On disk.
    Path(PathBuf),
}

impl Source {
    /// Finds a ruleset by its folder, its `ruleset.toml` or its bundled name, in that order.
    pub fn find(name_or_path: &str) -> Result<Self> {
        let path = Path::new(name_or_path);
        let names = bundled::bundled_names();
        let is_named = |starter: &Self| starter.file_name() == name_or_path;
        if path.join(RULESET_FILE).is_file() {
            Ok(Self::at(path))
        } else if path.ends_with(RULESET_FILE) && path.is_file() {
            Ok(Self::at(path).parent())
        } else if names.iter().any(|name| name == name_or_path) {
            Ok(Self::Bundled(name_or_path.to_owned()))
        } else if let Some(starter) = bundled::starters().into_iter().map(|it| it.0).find(is_named)
        {
            Ok(starter)
        } else if path.is_dir() {
            Err(Problem::new(format!("the folder {name_or_path} has no {RULESET_FILE}"))
                .with_help("start one with: tilewright new FOLDER --from RULESET"))
        } else {
            Err(Problem::unknown("ruleset or folder", name_or_path, names))
        }
    }

    /// A place on disk, remembered so that it is found again from any working folder.
    pub fn at(path: &Path) -> Self {
        let resolved = real_path(path).or_else(|_| std::path::absolute(path));
        Self::Path(resolved.unwrap_or_else(|_| path.to_owned()))
    }

    /// Where it is on disk, unless it is bundled.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Bundled(_) => None,
            Self::Path(path) => Some(path),
        }
    }

    /// Whether it lies where a kept version is laid out to be read, and so must not be changed.
    ///
    /// That is `versions/GAME/unpacked/VERSION` in the data folder, which this then gives.
    pub fn kept_version(&self) -> Option<&Path> {
        let above = |path: &Path, levels, name| {
            path.ancestors().nth(levels).is_some_and(|folder| folder.ends_with(name))
        };
        self.path()?.ancestors().find(|it| above(it, 1, "unpacked") && above(it, 3, "versions"))
    }

    pub(crate) fn refuse_if_kept(&self) -> Result<()> {
        match self.kept_version() {
            Some(_) => Err(Problem::new("a kept version cannot be changed").with_help(
                "change the game itself, or start from this version: tilewright new FOLDER --from GAME@VERSION",
            )),
            None => Ok(()),
        }
    }

    /// The last part of its path.
    pub(crate) fn file_name(&self) -> String {
        let path = match self {
            Self::Bundled(path) => Path::new(path),
            Self::Path(path) => path,
        };
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn join(&self, name: &str) -> Self {
        match self {
            _ if name.is_empty() => self.clone(),
            Self::Bundled(path) => Self::Bundled(format!("{path}/{name}")),
            Self::Path(path) => Self::Path(path.join(name)),
        }
    }

    pub(crate) fn parent(&self) -> Self {
        match self {
            Self::Bundled(path) => {
                Self::Bundled(path.rsplit_once('/').map_or("", |(parent, _)| parent).to_owned())
            }
            Self::Path(path) => Self::Path(path.parent().unwrap_or(path).to_owned()),
        }
    }

    pub(crate) fn is_file(&self) -> bool {
        match self {
            Self::Bundled(path) => bundled::file(path).is_some(),
            Self::Path(path) => path.is_file(),
        }
    }

    /// The names inside this folder, sorted, without hidden files and editors' backups.
    pub(crate) fn children(&self) -> Vec<String> {
        let mut names = match self {
            Self::Bundled(path) => bundled::children(path),
            Self::Path(path) => (path.read_dir().into_iter().flatten().flatten())
                .filter_map(|entry| entry.file_name().into_string().ok())
                .collect(),
        };
        names.retain(|name| !name.starts_with(['.', '#', '~']) && !name.ends_with('~'));
        names.sort();
        names
    }

    /// Reads a file of this folder, and refuses any name or link that leads out of it.
    pub(crate) fn read(&self, name: &str) -> Result<Vec<u8>> {
        let outside = || {
            Problem::new(format!("\"{name}\" is outside the folder of these rules"))
                .with_help("move the file into the folder, and name it like \"art/card.png\"")
        };
        if name.contains(['\\', ':']) || name.split('/').any(|part| matches!(part, "" | "..")) {
            return Err(outside());
        }
        if !self.join(name).is_file() || !self.has_as_spelled(name) {
            let (folder, prefix) = match name.rsplit_once('/') {
                Some((folder, _)) => (self.join(folder), format!("{folder}/")),
                None => (self.clone(), String::new()),
            };
            let siblings =
                folder.children().into_iter().map(|sibling| format!("{prefix}{sibling}"));
            let siblings = siblings.filter(|_| self.contains(&folder));
            return Err(Problem::unknown("file", name, siblings).during(self));
        }
        match self.join(name) {
            Self::Bundled(path) => Ok(bundled::file(&path).unwrap_or_default().to_vec()),
            ref file @ Self::Path(ref path) if self.contains(file) => appearance::read_file(path),
            Self::Path(_) => Err(outside()),
        }
    }

    /// Windows and macOS find a name in any capitals, which would then fail for a friend on Linux.
    fn has_as_spelled(&self, name: &str) -> bool {
        let Self::Path(top) = self else { return true };
        let is_listed = |path: &Path| {
            let wanted = path.file_name().unwrap_or_default();
            let entries = path.parent().into_iter().flat_map(Path::read_dir).flatten().flatten();
            let alike =
                entries.map(|it| it.file_name()).filter(|it| it.eq_ignore_ascii_case(wanted));
            let alike = Vec::from_iter(alike);
            alike.is_empty() || alike.iter().any(|it| it == wanted)
        };
        cfg!(target_os = "linux")
            || top.join(name).ancestors().take(name.split('/').count()).all(is_listed)
    }

    /// Whether `other` is inside this folder once links are followed.
    pub(crate) fn contains(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bundled(folder), Self::Bundled(other)) => Path::new(other).starts_with(folder),
            (Self::Path(folder), Self::Path(other)) => {
                let resolved = real_path(folder).ok().zip(real_path(other).ok());
                resolved.is_some_and(|(folder, other)| other.starts_with(folder))
            }
            _ => false,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bundled(path) => path.fmt(f),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

/// A TOML file's name without its ending, which may be in capitals.
pub(crate) fn toml_stem(name: &str) -> Option<&str> {
    name.rsplit_once('.').filter(|(_, ending)| ending.eq_ignore_ascii_case("toml")).map(|it| it.0)
}
