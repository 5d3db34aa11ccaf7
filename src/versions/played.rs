//! Finds the saved games of each version.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Version, Versions, children};
use crate::files::digest;
use crate::game::{Note, Player, Save};
use crate::ruleset::fingerprint;
use crate::{Result, files};

/// The folders of the user's data that hold saves.
const SAVE_FOLDERS: [&str; 3] = ["recent", "saves", "hosted"];

/// A saved game under one of the versions.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// The number of its version.
    pub version: u32,
    /// Its file.
    pub path: PathBuf,
    /// Who played.
    pub players: Vec<Player>,
    /// How many actions it holds.
    pub actions: usize,
    /// What its players wrote down.
    pub notes: Vec<Note>,
}

impl Versions {
    /// Has a save outside the data folder count among the game's own.
    pub fn note_save(&self, path: &Path) -> Result<()> {
        let Ok(path) = std::path::absolute(path) else { return Ok(()) };
        let path = path.to_string_lossy();
        let note = self.folder.join("saves").join(digest(path.as_bytes()));
        if note.exists() { Ok(()) } else { files::write(&note, path.as_bytes()) }
    }

    /// The saves of this game, each with the latest of `versions` that has its rules.
    pub fn played(&self, versions: &[Version]) -> Vec<SavedGame> {
        let noted = children(&self.folder.join("saves"));
        let noted = noted.iter().flat_map(std::fs::read_to_string).map(PathBuf::from);
        let usual = SAVE_FOLDERS.iter().flat_map(|name| children(&self.data.join(name)));
        let paths: BTreeSet<_> =
            usual.chain(noted).flat_map(|path| crate::files::real_path(&path)).collect();
        let played = |path: PathBuf| {
            let save = Save::read(&path).ok().filter(|save| save.recipe().ruleset == self.game)?;
            let (code, settings) = (fingerprint(save.layers()), &save.recipe().settings);
            // Values that were only being tried have no version of their own.
            let same = versions.iter().filter(|version| version.fingerprint == code);
            let version = same.max_by_key(|it| (it.is(&code, settings), it.name.is_some()))?.number;
            let (players, notes) = (save.players().to_vec(), save.notes().to_vec());
            Some(SavedGame { version, path, players, actions: save.actions(), notes })
        };
        paths.into_iter().filter_map(played).collect()
    }
}
