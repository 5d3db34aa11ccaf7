//! Finds the saved games of each version.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::owner::HistoryOwner;
use super::{Version, Versions, children};
use crate::files::digest;
use crate::game::{Game, Note, Player, Save};
use crate::ruleset::rules_code;
use crate::words::count;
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
    /// How many of them were made by hand.
    pub moves_by_hand: usize,
    /// What its players wrote down under that version.
    pub notes: Vec<Note>,
    /// Whether it went on under later rules.
    went_on: bool,
}

impl SavedGame {
    /// Its scores and its length, in words, if it was played to its end under that version.
    ///
    /// This plays the game again.
    pub fn figures(&self) -> Option<String> {
        let game = Game::open(&Save::read(&self.path).ok().filter(|_| !self.went_on)?).ok()?;
        let standings = game.standings().ok().filter(|_| game.state().is_over())?;
        let scores = self.players.iter().enumerate().map(|(seat, player)| {
            let mark = if standings.winners.contains(&seat) { " (won)" } else { "" };
            format!("{} {}{mark}", player.name, standings.total(seat))
        });
        let turns = count(game.state().turn(), "turn");
        Some(format!("{}, after {turns}", Vec::from_iter(scores).join(", ")))
    }
}

impl Versions {
    /// Has a save outside the data folder count among the game's own.
    pub fn note_save(&self, path: &Path) -> Result<()> {
        let Ok(path) = std::path::absolute(path) else { return Ok(()) };
        let path = path.to_string_lossy();
        let note = self.folder.join("saves").join(digest(path.as_bytes()));
        if note.exists() { Ok(()) } else { files::write(&note, path.as_bytes()) }
    }

    /// The saves of this game, each under the one of `versions` that has its rules.
    ///
    /// A game that went on under changed rules is also listed wherever it has notes.
    pub fn played(&self, versions: &[Version]) -> Vec<SavedGame> {
        let noted = children(&self.folder.join("saves"));
        let noted = noted.iter().flat_map(std::fs::read_to_string);
        let noted = noted.flat_map(|path| with_those_set_aside(path.into()));
        let usual = SAVE_FOLDERS.iter().flat_map(|name| children(&self.data.join(name)));
        let paths: BTreeSet<_> = usual.chain(noted).flat_map(|it| files::real_path(&it)).collect();
        let places = HistoryOwner::of(&self.folder).places;
        let is_ours = |save: &Save| {
            let game = &save.recipe().ruleset;
            let history = game.kept_version().and_then(|version| version.ancestors().nth(2));
            *game == self.game
                || places.contains(game)
                || history.is_some_and(|it| it.file_name() == self.folder.file_name())
        };
        let mut played = Vec::new();
        for path in paths {
            let Some(save) = Save::read(&path).ok().filter(is_ours) else { continue };
            let last = version_with(versions, &save.rules_code());
            let mut notes = BTreeMap::from_iter(last.map(|version| (version, Vec::new())));
            for note in save.notes() {
                let own = note.rules.as_ref().and_then(|code| version_with(versions, code));
                own.or(last)
                    .into_iter()
                    .for_each(|it| notes.entry(it).or_default().push(note.clone()));
            }
            played.extend(notes.into_iter().map(|(version, notes)| SavedGame {
                version,
                path: path.clone(),
                players: save.players().to_vec(),
                actions: save.actions(),
                moves_by_hand: save.moves_by_hand(),
                notes,
                went_on: Some(version) != last,
            }));
        }
        played
    }
}

/// The number of the version with these rules. Values that were only being tried have no version
/// of their own, so one with the same files will do.
pub(super) fn version_with(versions: &[Version], code: &str) -> Option<u32> {
    let same_files = versions.iter().filter(|version| code.starts_with(&version.fingerprint));
    let fit = |it: &&Version| (rules_code(&it.fingerprint, &it.recipe) == code, it.name.is_some());
    same_files.max_by_key(fit).map(|version| version.number)
}

/// A save such as `game.json`, and the games that made way for it: `game.1.json` and so on.
fn with_those_set_aside(save: PathBuf) -> Vec<PathBuf> {
    let mut all = save.parent().map(children).unwrap_or_default();
    all.retain(|path| {
        let numbered = path.with_extension("");
        let number = numbered.extension().and_then(|number| number.to_str()?.parse::<u32>().ok());
        number.is_some() && numbered.file_stem() == save.file_stem()
    });
    all.push(save);
    all
}
