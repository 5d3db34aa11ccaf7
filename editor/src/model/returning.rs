//! Opens a game as the designer left it, even if its files have been broken since.

use std::sync::Arc;

use tilewright::Result;
use tilewright::edit::EditTarget;
use tilewright::game::{Game, Player};
use tilewright::live::LiveGame;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::versions::{TableAsLeft, Versions};

use super::session::{LOADER, Services};
use super::variants::load_keeping_trials;
use super::{Editor, Lobby, Screen, Session};

impl Editor {
    /// Goes to a game's lobby. If its files do not work, it goes to a table under its last good
    /// rules, where the mistake is shown and can be mended.
    pub(super) fn choose(&mut self, source: Source) -> Result<()> {
        let source = self.services.home.locate(source);
        let versions = self.services.home.versions(&source);
        let loaded = load_as_left(&source, &versions);
        let problem = match loaded.clone().and_then(|ruleset| set_up(&ruleset).map(|()| ruleset)) {
            Ok(ruleset) => {
                let kept = source.path().map(|_| versions.keep_as_written(&ruleset)).transpose();
                return self
                    .show(Screen::Lobby(Lobby::new(ruleset, Vec::new())))
                    .and(kept.map(drop));
            }
            Err(problem) => problem,
        };
        match versions.last_good(|ruleset| set_up(ruleset).is_ok()) {
            Some(ruleset) => self.sit_down(Lobby::new(ruleset, Vec::new()).start()?),
            // Another number of players, or another mod, may yet work.
            None => self.show(Screen::Lobby(Lobby::new(loaded?, Vec::new()))).and(Err(problem)),
        }
    }

    /// Goes to the table of a new game.
    pub(super) fn sit_down(&mut self, game: Game) -> Result<()> {
        let mut game = LiveGame::new(game, self.services.waker());
        // The game may have been dealt under the last good rules, and this finds that out.
        game.set_loader(LOADER);
        game.reload().ok();
        let mut session = Session::new(game, &self.services)?;
        session.noted_table = None;
        self.show_session(session)
    }
}

fn load_as_left(source: &Source, versions: &Versions) -> Result<Arc<Ruleset>> {
    let Some(TableAsLeft { mut recipe, .. }) = versions.as_left() else {
        return Ruleset::load(&Recipe::of(source.clone())?);
    };
    recipe.variants.retain(|variant| variant.path().is_none_or(|path| path.exists()));
    let has_trials = !recipe.settings.is_empty();
    match has_trials.then(|| versions.last_good(|_| true)).flatten() {
        Some(earlier) => load_keeping_trials(&recipe, &earlier, Ruleset::load),
        None => Ruleset::load(&recipe.as_written()),
    }
}

fn set_up(ruleset: &Arc<Ruleset>) -> Result<()> {
    Game::new(ruleset.clone(), vec![Player::person(""); *ruleset.players().start()], 0).map(drop)
}

impl Session {
    fn table(&self) -> TableAsLeft {
        let recipe = self.recipe();
        let is_edited = |it: &Source| self.workbench.target == EditTarget::Mod(it.clone());
        TableAsLeft { edited_mod: recipe.variants.iter().position(is_edited), recipe }
    }

    /// Goes on editing the mod that was being edited, if there was one and it is on.
    pub(super) fn take_up_work(&mut self, services: &Services) {
        let left = self.versions(services).as_left();
        let edited = left.and_then(|left| left.recipe.variants.get(left.edited_mod?).cloned());
        if let Some(source) = edited.filter(|it| self.recipe().variants.contains(it)) {
            self.workbench.target = EditTarget::Mod(source);
        }
        // Merely looking at an old save does not change how its game opens.
        self.noted_table = Some(self.table());
    }

    /// Notes the mods that are on and the values that are being tried, if they have changed.
    ///
    /// The steps of a slider would each cost a write, so they wait until the designer `is_leaving`.
    pub(super) fn note_table(&mut self, is_leaving: bool, services: &Services) -> Result<()> {
        let now = self.table();
        let is_noted = |noted: &TableAsLeft| {
            let [old, new] = [noted, &now].map(|it| (it.recipe.as_written(), it.edited_mod));
            let is_sliding =
                old == new && noted.recipe.settings.keys().eq(now.recipe.settings.keys());
            *noted == now || is_sliding && !is_leaving
        };
        if self.has_rules_of_save() || self.noted_table.as_ref().is_some_and(is_noted) {
            return Ok(());
        }
        self.noted_table = Some(now.clone());
        self.versions(services).leave(now)
    }
}
