//! The kept versions of the game on the table.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use tilewright::ruleset::Ruleset;
use tilewright::versions::{KeptResult, SavedGame, Version, Versions};
use tilewright::{Result, rulebook};

use super::session::Services;
use super::{Finished, RulesCommand, Session, Tab};

/// Something done about the versions. Each is known by its number.
#[derive(Debug)]
pub enum Versioning {
    /// Shows how today's rules differ from one.
    Select(u32),
    /// Names the rules on the table, with any values that are being tried.
    KeepAs(String),
    /// Names an earlier one.
    Name(u32, String),
    /// Makes one the rules again.
    GoBack(u32),
}

/// The figures of saved games, if they have any, by each one's file, version and number of actions.
pub type GameFigures = HashMap<(PathBuf, u32, usize), Option<String>>;

/// The versions as they were when a tab that shows them was last looked at.
#[derive(Default)]
pub(crate) struct VersionList {
    /// Oldest first.
    pub versions: Vec<Version>,
    pub played: Vec<SavedGame>,
    pub(super) figures: GameFigures,
    /// What the lab has found, newest first, each with the number of its version.
    pub results: Vec<(u32, KeptResult)>,
    /// The one whose files are in play.
    pub today: Option<u32>,
    /// The one that is selected, with what has changed since.
    pub selected: Option<(u32, Result<Vec<String>>)>,
    /// What marks the rules in play on paper.
    pub stamp: String,
    store: Option<Versions>,
}

impl VersionList {
    pub fn last_named(&self) -> Option<&Version> {
        self.versions.iter().rfind(|version| version.name.is_some())
    }

    pub fn figures_of(&self, game: &SavedGame) -> Option<&String> {
        self.figures.get(&key_of(game))?.as_ref()
    }

    pub fn results_of(&self, version: u32) -> impl Iterator<Item = &KeptResult> {
        self.results.iter().filter(move |it| it.0 == version).map(|it| &it.1)
    }

    /// The named ones and the latest others, newest first, for a menu.
    pub fn notable(&self) -> impl Iterator<Item = &Version> {
        const LATEST: usize = 8;
        let all = self.versions.iter().rev().enumerate();
        all.filter(|(age, it)| {
            *age < LATEST || *age + 1 == self.versions.len() || it.name.is_some()
        })
        .map(|(_, version)| version)
    }

    fn find(&self, number: u32) -> Result<(&Versions, &Version)> {
        let found = self.store.as_ref().zip(self.versions.iter().rfind(|it| it.number == number));
        found.ok_or_else(|| tilewright::Problem::new(format!("version {number} is no longer kept")))
    }

    pub fn ruleset(&self, number: u32) -> Result<Arc<Ruleset>> {
        self.find(number).and_then(|(store, version)| store.ruleset(version))
    }
}

impl Session {
    pub(super) fn versions(&self, services: &Services) -> Versions {
        services.home.versions(&self.recipe().ruleset)
    }

    /// Reads the versions afresh, and the saves too if they are on show.
    pub(super) fn read_history(&mut self, services: &Services) {
        let (store, ruleset) = (self.versions(services), self.game.ruleset());
        let versions = store.list();
        let played = if self.tab == Tab::Versions { store.played(&versions) } else { Vec::new() };
        let today = versions.last().filter(|_| !self.has_rules_of_save()).map(|it| it.number);
        let (stamp, selected) = (store.stamp(ruleset), self.history.selected.take());
        let (figures, results) =
            (std::mem::take(&mut self.history.figures), store.results(&versions));
        let unread =
            Vec::from_iter(played.iter().filter(|it| !figures.contains_key(&key_of(it))).cloned());
        if !unread.is_empty() {
            let read = move || unread.iter().map(|it| (key_of(it), it.figures())).collect();
            // Without the thread, the games are only listed with no figures.
            services.mailbox.post_result_of(move || Finished::Figures(read())).ok();
        }
        self.history = VersionList {
            versions,
            played,
            figures,
            results,
            today,
            selected: None,
            stamp,
            store: Some(store),
        };
        if let Some((number, _)) = selected.filter(|_| self.tab == Tab::Versions) {
            self.select_version(number);
        }
    }

    fn select_version(&mut self, number: u32) {
        let since =
            self.history.ruleset(number).map(|old| rulebook::changes(&old, self.game.ruleset()));
        self.history.selected = Some((number, since));
    }

    pub(super) fn use_versions(
        &mut self,
        command: Versioning,
        services: &mut Services,
    ) -> Result<()> {
        services.message = None;
        match command {
            Versioning::Select(number) => self.select_version(number),
            Versioning::KeepAs(name) => {
                let version = self.versions(services).keep_as(self.game.ruleset(), &name)?;
                self.steps.rename(version);
                services.say(format!("These rules are kept as “{name}”."));
            }
            Versioning::Name(number, name) => {
                let (store, version) = self.history.find(number)?;
                store.name(version, &name)?;
            }
            Versioning::GoBack(number) => self.go_back(number, services)?,
        }
        self.read_history(services);
        Ok(())
    }

    fn go_back(&mut self, number: u32, services: &mut Services) -> Result<()> {
        self.save_code(services)?;
        self.reload(services)?;
        let (_, version) = self.history.find(number)?;
        // A built-in game may have changed with the program, and its own files cannot be written.
        if self.folder().is_none()
            && !Ruleset::load(version.recipe()).is_ok_and(|it| version.holds(&it))
        {
            self.ensure_own_copy(services)?;
            self.read_history(services);
        }
        let (store, version) = self.history.find(number)?;
        let (recipe, title) = (store.go_back(version, self.game.ruleset())?, version.title());
        self.replay_under(Ruleset::load(&recipe)?, format!("Back to {title}"), None)?;
        self.adopt(services)?;
        services.mailbox.post(RulesCommand::Reload);
        services
            .say(format!("The rules are those of {title} again. The later ones are still kept."));
        Ok(())
    }
}

fn key_of(game: &SavedGame) -> (PathBuf, u32, usize) {
    (game.path.clone(), game.version, game.actions)
}
