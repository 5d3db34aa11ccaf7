//! Ties a history to its game, wherever the game's folder goes and whatever it is called.
//!
//! The game's folder has a hidden marker that names the folder of its history, and the history
//! notes where its game is. A history from before there were markers is found by the game's path.

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Version, Versions, children};
use crate::files::{self, WritingTurn, digest};
use crate::ruleset::{Recipe, Source};
use crate::words::first_free;
use crate::{Problem, Result, limits};

const FORMAT: u32 = 1;
const MARKER: &str = ".tilewright-history";
const OWNER_FILE: &str = "about/game.json";

#[derive(Deserialize)]
struct HistoryMarker {
    folder: String,
}

/// What a history knows of its game.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct HistoryOwner {
    tilewright_history: u32,
    /// Every place where the game has been, ending with where it is.
    pub places: Vec<Source>,
    /// Whether its folder took a marker. A folder at that place with none is then another game.
    is_marked: bool,
    left: Option<TableAsLeft>,
}

/// How a designer left a game, so that it can open the same way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TableAsLeft {
    /// The mods that were on, and the values that were being tried.
    pub recipe: Recipe,
    /// The place among those mods of the one that took the edits, if the designer had chosen one.
    pub edited_mod: Option<usize>,
}

impl HistoryOwner {
    pub fn of(history: &Path) -> Self {
        read_json(&history.join(OWNER_FILE)).unwrap_or_default()
    }
}

impl Versions {
    /// Those of the game at this place, in a user's `data` folder.
    ///
    /// A folder that was moved finds its history, and a copied one starts with a copy of it.
    pub fn of(game: &Source, data: &Path) -> Self {
        let at =
            |folder| Self { game: game.clone(), data: data.to_owned(), folder, laid_out: None };
        if let Some(version) = game.kept_version() {
            let history = at(version.ancestors().nth(2).unwrap_or(version).to_owned());
            let game = HistoryOwner::of(&history.folder).places.pop();
            let game = game
                .or_else(|| Some(Version::read(history.records().last()?).ok()?.recipe.ruleset));
            return Self {
                game: game.unwrap_or(history.game),
                laid_out: Some(version.into()),
                ..history
            };
        }
        let (folder, original) = locate(game, &data.join("versions"));
        let versions = at(folder);
        // If these fail, so does the next version that is kept, and that is reported.
        if let Some(original) = original {
            versions.take_in(&at(original)).ok();
        } else if versions.folder.is_dir() && !versions.is_claimed() {
            versions.claim().ok();
        }
        versions
    }

    /// The folders of the games that have been [left](Self::leave) with this data folder.
    pub fn games_left_in(data: &Path) -> Vec<PathBuf> {
        let owners = children(&data.join("versions")).into_iter().map(|it| HistoryOwner::of(&it));
        let left = owners.filter(|owner| owner.left.is_some());
        left.filter_map(|owner| Some(owner.places.last()?.path()?.to_owned())).collect()
    }

    /// Where a game is now, if its folder is gone and it has since been opened somewhere else.
    pub fn new_place_of(game: &Source, data: &Path) -> Option<Source> {
        let exists = |place: &Source| place.path().is_none_or(Path::is_dir);
        let histories = if exists(game) { Vec::new() } else { children(&data.join("versions")) };
        let places = histories.iter().map(|history| HistoryOwner::of(history).places);
        places.filter(|places| places.contains(game)).filter_map(|mut it| it.pop()).find(exists)
    }

    /// How the game was left. Failing a note of that, it has the mods of its newest version.
    pub fn as_left(&self) -> Option<TableAsLeft> {
        let left = HistoryOwner::of(&self.folder).left.or_else(|| self.as_last_kept())?;
        Some(TableAsLeft { recipe: left.recipe.with_ruleset(self.game.clone()), ..left })
    }

    fn as_last_kept(&self) -> Option<TableAsLeft> {
        Some(TableAsLeft { recipe: self.latest()?.recipe.as_written(), edited_mod: None })
    }

    /// Notes how the game is to open the next time.
    pub fn leave(&self, table: TableAsLeft) -> Result<()> {
        let _turn = self.claim()?;
        self.change_owner(|owner| owner.left = Some(table))
    }

    /// Adds the versions of the game that this one was copied from. It does so only once.
    pub fn take_in(&self, original: &Self) -> Result<()> {
        let theirs = HistoryOwner::of(&original.folder);
        let is_taken = |ours: &HistoryOwner| {
            ours.places.contains(theirs.places.last().unwrap_or(&original.game))
        };
        if !original.folder.is_dir() || is_taken(&HistoryOwner::of(&self.folder)) {
            return Ok(());
        }
        let _turn = self.claim()?;
        for part in ["files", "saves", "results"] {
            for from in children(&original.folder.join(part)) {
                let to = self.folder.join(part).join(from.file_name().unwrap_or_default());
                if !to.exists() {
                    files::write(&to, files::read(&from, limits::FILE_BYTES)?)?;
                }
            }
        }
        let (ours, left) = (self.list(), self.as_last_kept());
        let mut number = ours.last().map_or(0, |latest| latest.number);
        for version in original.list() {
            let is_twin = |own: &Version| {
                own.is(&version.fingerprint, &version.recipe.settings)
                    && (version.name.is_none() || own.name == version.name)
            };
            if !ours.iter().any(is_twin) {
                let is_used = |name: &str| ours.iter().any(|own| own.is_named(name));
                let name = version.name.as_ref().map(|name| first_free(name, is_used));
                number = version.number.max(number.saturating_add(1));
                self.write(Version { number, name, ..version })?;
            }
        }
        self.change_owner(|owner| {
            let earlier = theirs.places.into_iter().filter(|place| *place != self.game);
            owner.places.splice(..0, earlier);
            owner.left = owner.left.take().or(left).or(theirs.left);
        })
    }

    /// Makes these the versions of the folder that is now where their game was.
    pub fn take_back(&self) -> Result<()> {
        Self { laid_out: None, ..self.clone() }.claim().map(drop)
    }

    /// Waits for the turn to write the history, and has it and its game name each other.
    pub(super) fn claim(&self) -> Result<WritingTurn> {
        fs::create_dir_all(&self.folder).map_err(|error| {
            Problem::new(format!("cannot write {}: {error}", self.folder.display()))
        })?;
        let turn = WritingTurn::take([&self.folder])?;
        if !self.is_claimed() {
            let name = self.folder.file_name().unwrap_or_default().to_string_lossy();
            let marker = json!({ "tilewright_history": FORMAT, "folder": name });
            let mark =
                |game: &Path| files::write(&game.join(MARKER), format!("{marker}\n")).is_ok();
            let is_marked = self.game.path().filter(|game| game.is_dir()).is_some_and(mark);
            self.change_owner(|owner| {
                owner.places.retain(|place| *place != self.game);
                owner.places.push(self.game.clone());
                owner.is_marked = is_marked;
            })?;
        }
        Ok(turn)
    }

    fn is_claimed(&self) -> bool {
        let owner = HistoryOwner::of(&self.folder);
        let is_marked = |game| marker(game).is_some_and(|name| self.folder.ends_with(name));
        let has_marker = self.game.path().filter(|game| game.is_dir()).is_none_or(is_marked);
        self.laid_out.is_some() || owner.places.last() == Some(&self.game) && has_marker
    }

    fn change_owner(&self, change: impl FnOnce(&mut HistoryOwner)) -> Result<()> {
        let before = HistoryOwner::of(&self.folder);
        let mut owner = HistoryOwner { tilewright_history: FORMAT, ..before.clone() };
        change(&mut owner);
        // What a later release has written stays as it is.
        match serde_json::to_string_pretty(&owner) {
            Ok(text) if owner != before && before.tilewright_history <= FORMAT => {
                files::write(&self.folder.join(OWNER_FILE), text)
            }
            _ => Ok(()),
        }
    }
}

/// The folder of a game's history, and that of the original if the game is a new copy of one.
fn locate(game: &Source, histories: &Path) -> (PathBuf, Option<PathBuf>) {
    let by_place = format!("{}-{}", game.file_name(), &digest(game.to_string().as_bytes())[..12]);
    let owner = |name: &str| HistoryOwner::of(&histories.join(name));
    let Some(folder) = game.path() else { return (histories.join(by_place), None) };
    if !folder.is_dir() {
        let mut all = children(histories);
        all.retain(|history| HistoryOwner::of(history).places.last() == Some(game));
        let changed = |history: &PathBuf| history.metadata().and_then(|it| it.modified()).ok();
        // The history that is named after this place may have moved on with its game.
        let unowned = || histories.join(first_free(&by_place, |it| !owner(it).places.is_empty()));
        return (all.into_iter().max_by_key(changed).unwrap_or_else(unowned), None);
    }
    // This comes before the marker is read, as another program may be claiming that very folder.
    let unclaimed = histories.join(first_free(&by_place, |name| owner(name).is_marked));
    let Some(name) = marker(folder) else { return (unclaimed, None) };
    let elsewhere = owner(&name).places.pop().filter(|place| place != game);
    let is_copy =
        elsewhere.is_some_and(|place| place.path().and_then(marker) == Some(name.clone()));
    if is_copy { (unclaimed, Some(histories.join(name))) } else { (histories.join(name), None) }
}

/// The name of the history that a game's folder is marked with. It may come from a stranger.
fn marker(game: &Path) -> Option<String> {
    let HistoryMarker { folder } = read_json(&game.join(MARKER))?;
    Path::new(&folder).file_name().is_some_and(|name| *name == *folder).then_some(folder)
}

pub(super) fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = path.is_file().then(|| files::read(path, limits::FILE_BYTES))?;
    serde_json::from_slice(&bytes.ok()?).ok()
}
