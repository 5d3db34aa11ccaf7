//! What a table keeps on disk: the save, which can be shared, and beside it the keys, which cannot.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Options;
use super::secret::Secret;
use crate::files::{self, TextFile};
use crate::game::{Note, Save};
use crate::ruleset::{Recipe, Ruleset, Source};
use crate::{Problem, Result};

const FORMAT: u32 = 2;
const MOST_BYTES: u64 = 16 << 20;

/// What lets the same people back to the same seats, and what the table knows between games.
#[derive(Serialize, Deserialize)]
pub struct Keys {
    tilewright_table: u32,
    pub code: Secret,
    pub host_key: Secret,
    /// Where the game's rules are, which stays the same if its id changes.
    #[serde(default)]
    pub ruleset: Option<Source>,
    pub seats: Vec<KeptSeat>,
    /// How many games have been dealt here, which is the number of the latest.
    #[serde(default)]
    pub games: u64,
    #[serde(default)]
    pub seeds: Option<Seeds>,
    #[serde(default)]
    pub last_game: Option<LastGame>,
    /// Those that wait for the next game.
    #[serde(default)]
    pub notes: Vec<Note>,
}

/// The seed that the designer chose, and the one that has followed from it so far.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Seeds {
    pub first: u64,
    pub next: u64,
}

/// The game that was last set aside, and the name of its file beside the save.
#[derive(Serialize, Deserialize)]
pub struct LastGame {
    pub number: u64,
    pub file: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct KeptSeat {
    pub name: String,
    pub token: Option<Secret>,
    pub bot: Option<String>,
    #[serde(default)]
    pub is_for_a_person: bool,
    #[serde(default)]
    pub is_offered: bool,
}

impl Keys {
    pub fn new(notes: Vec<Note>) -> Result<Self> {
        let (code, host_key) = (Secret::new()?, Secret::new()?);
        Ok(Self {
            tilewright_table: FORMAT,
            code,
            host_key,
            ruleset: None,
            seats: Vec::new(),
            games: 0,
            seeds: None,
            last_game: None,
            notes,
        })
    }
}

pub struct Store {
    pub save_path: PathBuf,
}

impl Store {
    /// Links hold the port, so a table that comes back on the same one is the same table.
    pub fn of(options: &Options, port: u16) -> Result<Self> {
        if let Some(path) = &options.save_path {
            return Ok(Self { save_path: path.clone() });
        }
        let (folder, source) = (files::data_folder()?.join("hosted"), &options.recipe.ruleset);
        if let Some(store) = Self::find(&folder, source, &port.to_string()) {
            return Ok(store);
        }
        let ruleset = Ruleset::load(&Recipe::new(source.clone()))?;
        Ok(Self { save_path: folder.join(format!("{}-{port}.json", ruleset.id())) })
    }

    /// The latest table `ID-TAG.json` of the rules that are kept at `source`, whatever their id was.
    pub fn find(folder: &Path, source: &Source, tag: &str) -> Option<Self> {
        let ending = format!("-{tag}.json");
        let tables = folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let name = name.strip_suffix(".keys").unwrap_or(&name);
            let store = Self { save_path: folder.join(name) };
            let is_it = name.ends_with(&ending) && store.source().as_ref() == Some(source);
            is_it.then(|| (entry.metadata().and_then(|it| it.modified()).ok(), store))
        });
        tables.max_by_key(|(time, _)| *time).map(|(_, store)| store)
    }

    fn source(&self) -> Option<Source> {
        let in_save = || Some(Save::read(&self.save_path).ok()?.recipe().ruleset.clone());
        self.read_keys().ok().flatten().and_then(|keys| keys.ruleset).or_else(in_save)
    }

    pub fn read_keys(&self) -> Result<Option<Keys>> {
        let path = self.keys_path();
        if fs::metadata(&path).map_or(true, |file| file.len() == 0) {
            return Ok(None);
        }
        let file = TextFile::read(&path, MOST_BYTES)?;
        let help = "delete this file to carry on the game with new links";
        let keys: Keys =
            file.parse_json(&file.text, 1).map_err(|problem| problem.with_help(help))?;
        if keys.tilewright_table > FORMAT {
            let message = format!("{} was written by a newer Tilewright", path.display());
            return Err(Problem::new(message).with_help(help));
        }
        Ok(Some(Keys { tilewright_table: FORMAT, ..keys }))
    }

    pub fn write_keys(&self, keys: &Keys) -> Result<()> {
        let path = self.keys_path();
        let cannot = |error: &dyn std::error::Error| {
            Problem::new(format!("cannot write {}: {error}", path.display()))
        };
        create_private(&path).map_err(|error| cannot(&error))?;
        files::write(&path, serde_json::to_string_pretty(keys).map_err(|error| cannot(&error))?)
    }

    fn keys_path(&self) -> PathBuf {
        self.save_path.with_added_extension("keys")
    }
}

/// Makes sure of a file that only its owner can read. Replacing it keeps those permissions.
fn create_private(path: &Path) -> std::io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}
