//! Carries the game on under changed rules.

use std::path::PathBuf;
use std::sync::Arc;

use super::LiveGame;
use super::next_rules::NextRules;
use super::sheets::{self, Sheets};
use super::signal::Signal;
use crate::files::Watcher;
use crate::game::{Game, Player};
use crate::ruleset::{Recipe, Ruleset};

use crate::versions::Versions;
use crate::view::Scene;
use crate::{Problem, Result};

/// Reads a recipe's files. It is also given the rules that are in play.
pub type Loader = fn(&Recipe, &Ruleset) -> Result<Arc<Ruleset>>;

pub(super) struct LiveRules {
    /// Those that are wanted, which may be broken.
    recipe: Recipe,
    broken: Option<Problem>,
    /// Why the files are not being watched, although they should be.
    unwatched: Option<Problem>,
    loader: Loader,
    /// What is watched besides the recipe's files; none until watching is asked for.
    other_paths: Option<Vec<PathBuf>>,
    watcher: Option<(Watcher, WatchedFiles)>,
    /// The user's data folder, if versions are kept there.
    data: Option<PathBuf>,
    sheets: Sheets,
    pub(super) next: NextRules,
}

/// Some paths, and the save, which may lie among them but is no rule.
type WatchedFiles = (Vec<PathBuf>, Option<PathBuf>);

impl LiveRules {
    pub fn new(recipe: Recipe) -> Self {
        let loader: Loader = |recipe, _| Ruleset::load(recipe);
        Self {
            recipe,
            broken: None,
            unwatched: None,
            loader,
            other_paths: None,
            watcher: None,
            data: None,
            sheets: Default::default(),
            next: NextRules::default(),
        }
    }
}

impl LiveGame {
    /// Reloads whenever the rules' files change, or anything at or under `other_paths`.
    ///
    /// A [linked](crate::sheet::Link) spreadsheet is then imported whenever it is ahead of the rules.
    pub fn watch(&mut self, other_paths: Vec<PathBuf>) {
        self.rules.other_paths = Some(other_paths);
        self.rules.sheets.find(&self.rules.recipe, &self.signals);
        self.aim_watcher();
        if sheets::stale(&self.rules.recipe).next().is_some() {
            self.signals.send(Signal::FilesChanged);
        }
    }

    /// Keeps the rules in play as a [version](Versions) in a data folder, now and after each change.
    pub(crate) fn keep_versions_in(&mut self, data: Option<PathBuf>) {
        self.rules.data = data;
        self.keep_version();
    }

    pub(super) fn keep_version(&mut self) {
        let Some(data) = &self.rules.data else { return };
        let versions = Versions::of(&self.next_ruleset().recipe().ruleset, data);
        let noted = || self.save_path().map_or(Ok(()), |save| versions.note_save(save));
        let kept = versions.keep(self.next_ruleset()).and_then(|_| noted());
        self.note_unkept(kept.err().map(|it| it.during("these rules are not kept as a version")));
    }

    /// The spreadsheets that are watched, and the warnings of their last download and import.
    pub fn linked_sheets(&self) -> (&[PathBuf], Vec<Problem>) {
        (&self.rules.sheets.files, self.rules.sheets.warnings())
    }

    /// Why a linked Google Sheet cannot be downloaded. The cards stay as they last were.
    pub fn failed_download(&self) -> Option<Problem> {
        self.rules.sheets.troubles().into_iter().next()
    }

    fn follow_sheets(&mut self) -> Result<()> {
        if self.rules.other_paths.is_none() {
            return Ok(());
        }
        self.rules.sheets.find(&self.rules.recipe, &self.signals);
        self.aim_watcher();
        self.rules.sheets.import(&self.rules.recipe)
    }

    /// Has the files read by another function than [`Ruleset::load`].
    pub fn set_loader(&mut self, loader: Loader) {
        self.rules.loader = loader;
    }

    /// The rules that are wanted. They are in play unless they are [broken](Self::broken).
    pub fn recipe(&self) -> &Recipe {
        &self.rules.recipe
    }

    /// Why the files on disk are not the rules in play.
    pub fn broken(&self) -> Option<&Problem> {
        self.rules.broken.as_ref().or(self.rules.unwatched.as_ref())
    }

    /// Reads the files again and, if they have changed, gives the game as it was before.
    ///
    /// If they do not work, the last good rules stay.
    pub fn reload(&mut self) -> Result<Option<Box<Game>>> {
        self.load_and_adopt(false)
    }

    /// Moves to other settings, variants or folders, and then does as [`Self::reload`].
    pub fn set_recipe(&mut self, recipe: Recipe) -> Result<Option<Box<Game>>> {
        self.rules.recipe = recipe;
        self.aim_watcher();
        self.load_and_adopt(true)
    }

    /// The same files from another place are adopted too, so that errors and edits lead there.
    fn load_and_adopt(&mut self, may_have_moved: bool) -> Result<Option<Box<Game>>> {
        let followed = self.follow_sheets();
        let loaded =
            followed.and_then(|()| (self.rules.loader)(&self.rules.recipe, self.ruleset()));
        let before = loaded.and_then(|ruleset| {
            if self.holds_result() {
                return self.keep_for_next_game(ruleset);
            }
            self.rules.next.trial = None;
            let is_new = !ruleset.is_same_as(self.ruleset());
            let before = (is_new || may_have_moved).then(|| self.adopt(ruleset)).transpose()?;
            Ok(before.filter(|_| is_new))
        });
        self.rules.broken = before.as_ref().err().cloned();
        before
    }

    /// Replays the game under rules that are loaded already, and gives it as it was before.
    ///
    /// If they do not work, nothing changes.
    pub fn adopt(&mut self, ruleset: Arc<Ruleset>) -> Result<Box<Game>> {
        let game = if self.is_started { self.game.reload(ruleset)? } else { trial_game(ruleset)? };
        if self.is_started {
            Scene::new(&game, game.state().seat_to_act(), 1.0)?;
        }
        self.rules.recipe = game.ruleset().recipe().clone();
        let before = std::mem::replace(&mut self.game, game);
        self.note_ending_by_rules(&before);
        self.is_going_on = false;
        self.aim_watcher();
        self.changed();
        self.keep_version();
        Ok(Box::new(before))
    }

    pub(super) fn aim_watcher(&mut self) {
        let Some(other_paths) = self.rules.other_paths.clone() else { return };
        let paths =
            [self.rules.recipe.paths(), other_paths, self.rules.sheets.files.clone()].concat();
        let watched: WatchedFiles = (paths, self.save_path().map(PathBuf::from));
        self.rules.unwatched = None;
        if watched.0.is_empty() {
            self.rules.watcher = None;
        } else if self.rules.watcher.as_ref().is_none_or(|(_, old)| *old != watched) {
            let signals = self.signals.clone();
            let on_change = move || signals.send(Signal::FilesChanged);
            match Watcher::ignoring(&watched.0, watched.1.as_deref(), on_change) {
                Ok(watcher) => self.rules.watcher = Some((watcher, watched)),
                Err(problem) => self.rules.unwatched = Some(problem),
            }
        }
    }
}

/// A game that shows whether the Lua loads and can set one up.
pub(super) fn trial_game(ruleset: Arc<Ruleset>) -> Result<Game> {
    let players = vec![Player::person(""); *ruleset.players().start()];
    Game::new(ruleset, players, 0)
}
