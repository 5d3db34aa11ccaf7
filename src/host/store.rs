//! What a table keeps on disk: the save, which can be shared, and beside it the keys, which cannot.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::secret::Secret;
use crate::files::{self, TextFile};
use crate::game::Save;
use crate::{Problem, Result};

const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 1 << 20;

/// What lets the same people back to the same seats.
#[derive(Serialize, Deserialize)]
pub struct Keys {
    tilewright_table: u32,
    pub code: Secret,
    pub host_key: Secret,
    pub seats: Vec<KeptSeat>,
}

#[derive(Serialize, Deserialize)]
pub struct KeptSeat {
    pub name: String,
    pub token: Option<Secret>,
    pub bot: Option<String>,
}

impl Keys {
    pub fn new() -> Result<Self> {
        let (code, host_key) = (Secret::new()?, Secret::new()?);
        Ok(Self { tilewright_table: FORMAT, code, host_key, seats: Vec::new() })
    }
}

pub struct Store {
    pub save_path: PathBuf,
}

impl Store {
    /// Links hold the port, so a table that comes back on the same one is the same table.
    pub fn usual(game: &str, port: u16) -> Result<Self> {
        let folder = files::data_folder()?;
        Ok(Self { save_path: folder.join("hosted").join(format!("{game}-{port}.json")) })
    }

    pub fn read_save(&self) -> Result<Option<Save>> {
        self.save_path.exists().then(|| Save::read(&self.save_path)).transpose()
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
        Ok(Some(keys))
    }

    pub fn write_keys(&self, keys: &Keys) -> Result<()> {
        let path = self.keys_path();
        let cannot = |error: &dyn std::error::Error| {
            Problem::new(format!("cannot write {}: {error}", path.display()))
        };
        create_private(&path).map_err(|error| cannot(&error))?;
        files::write(&path, serde_json::to_string_pretty(keys).map_err(|error| cannot(&error))?)
    }

    /// Moves the save to a free numbered name, so that the next game overwrites nobody's notes.
    pub fn set_aside(&self) -> Result<()> {
        if !self.save_path.is_file() {
            return Ok(());
        }
        let stem = self.save_path.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = |number: u32| self.save_path.with_file_name(format!("{stem}.{number}.json"));
        let number = (1..).find(|&number| !numbered(number).exists()).unwrap_or_default();
        fs::rename(&self.save_path, numbered(number)).map_err(|error| {
            Problem::new(format!("cannot set {} aside: {error}", self.save_path.display()))
        })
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
