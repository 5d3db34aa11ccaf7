//! What a table keeps on disk: the save, which can be shared, and beside it the keys, which cannot.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Options;
use super::secret::Secret;
use crate::files::{self, TextFile};
use crate::game::{Note, Save};
use crate::ruleset::{Recipe, Ruleset};
use crate::{Problem, Result};

const FORMAT: u32 = 2;
const MOST_BYTES: u64 = 4 << 20;

/// What lets the same people back to the same seats, and what the table knows between games.
#[derive(Serialize, Deserialize)]
pub struct Keys {
    tilewright_table: u32,
    pub code: Secret,
    pub host_key: Secret,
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

#[derive(Serialize, Deserialize)]
pub struct KeptSeat {
    pub name: String,
    pub token: Option<Secret>,
    pub bot: Option<String>,
    #[serde(default)]
    pub is_for_a_person: bool,
}

impl Keys {
    pub fn new() -> Result<Self> {
        let (code, host_key) = (Secret::new()?, Secret::new()?);
        Ok(Self {
            tilewright_table: FORMAT,
            code,
            host_key,
            seats: Vec::new(),
            games: 0,
            seeds: None,
            last_game: None,
            notes: Vec::new(),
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
        let (folder, ending) = (files::data_folder()?.join("hosted"), format!("-{port}.json"));
        let source = &options.recipe.ruleset;
        let save_path = match Ruleset::load(&Recipe::new(source.clone())) {
            Ok(ruleset) => folder.join(format!("{}{ending}", ruleset.id())),
            // Broken rules have no id, but a game that was played under them can go on.
            Err(problem) => (folder.read_dir().into_iter().flatten().flatten())
                .map(|entry| entry.path())
                .filter(|path| path.to_string_lossy().ends_with(&ending))
                .find(|path| Save::read(path).is_ok_and(|save| save.recipe().ruleset == *source))
                .ok_or(problem)?,
        };
        Ok(Self { save_path })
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
