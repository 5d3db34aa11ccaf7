//! The one way in which an edit that is made with the mouse reaches the files.
//!
//! It is tried first, and then written to the designer's own game. For a built-in game that is
//! their copy of it, which the first edit makes. An edit that is refused changes nothing.

use tilewright::edit::{Edit, EditPlan, EditTarget};
use tilewright::game::Game;
use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::view::Scene;
use tilewright::{Problem, Result, scaffold};

use super::Session;
use super::home::vacant;
use super::session::Services;
use super::variants::load_keeping_trials;

impl Session {
    /// Tries edits, writes them, and replays the game under them. Undo takes them back as one.
    pub(super) fn keep_edits(&mut self, edits: &[Edit], services: &mut Services) -> Result<()> {
        let target = self.target_of(edits);
        self.keep_plan(&target, |recipe| EditPlan::tried(recipe, &target, edits), services)
    }

    /// As [`Self::keep_edits`], for whatever `plan` has planned and tried.
    pub(super) fn keep_plan(
        &mut self,
        target: &EditTarget,
        plan: impl FnOnce(&Recipe) -> Result<EditPlan>,
        services: &mut Services,
    ) -> Result<()> {
        self.write_plan(target, plan, services)?;
        self.reload(services)?;
        self.is_edited_as_text = false;
        Ok(())
    }

    /// Writes a value that is being tried. The game plays as it did, so there is nothing to report.
    pub(super) fn keep_setting(&mut self, key: &str, services: &mut Services) -> Result<()> {
        let Some(value) = self.recipe().settings.get(key).cloned() else { return Ok(()) };
        let (edits, target) = ([Edit::Setting { key: key.into(), value }], self.target_of(&[]));
        let has_other_trials = self.recipe().settings.len() > 1;
        let plan = |recipe: &Recipe| {
            EditPlan::tried(recipe, &target, &edits).map_err(|problem| match has_other_trials {
                true => problem.with_help("keep the other values that you are trying first"),
                false => problem,
            })
        };
        self.write_plan(&target, plan, services)?;
        self.is_edited_as_text = false;
        self.carry_over(&self.recipe(), services)
    }

    /// The mod that the designer has chosen to work on, or else their game.
    fn target_of(&self, edits: &[Edit]) -> EditTarget {
        // No mod can change what the game is called.
        let is_title = |edit: &Edit| {
            matches!(edit, Edit::Declare { entry, key, .. }
                if entry.is_empty() && !matches!(key.as_deref(), Some("players" | "winner" | "arrangement")))
        };
        if edits.iter().any(is_title) { EditTarget::Ruleset } else { self.workbench.target.clone() }
    }

    fn write_plan(
        &mut self,
        target: &EditTarget,
        plan: impl FnOnce(&Recipe) -> Result<EditPlan>,
        services: &mut Services,
    ) -> Result<()> {
        if self.broken().is_some() && Ruleset::load(&self.recipe().as_written()).is_err() {
            return Err(Problem::new("the game cannot be edited while its files have a mistake")
                .with_help("mend that, or go back to the last good rules"));
        }
        let (recipe, is_new_copy) = match target {
            EditTarget::Ruleset => self.own_game(services)?,
            EditTarget::Mod(_) => (self.recipe(), false),
        };
        let _turn = recipe.take_turn()?;
        let plan = plan(&recipe).and_then(|plan| self.try_at_table(&recipe, &plan).map(|()| plan));
        if let Some(copy) = recipe.ruleset.path().filter(|_| is_new_copy && plan.is_err()) {
            std::fs::remove_dir_all(copy).ok();
        }
        let plan = plan?;
        self.move_to(&recipe, services)?;
        plan.write()
    }

    /// Refuses a plan under which the game in progress could not go on.
    fn try_at_table(&self, recipe: &Recipe, plan: &EditPlan) -> Result<()> {
        let players = self.game.players().len();
        if let Err(problem) = plan.ruleset().check_players(players) {
            let help =
                format!("{players} are at this table: start a game with another number first");
            return Err(Problem::new(problem.message()).with_help(help));
        }
        let adjusted = |recipe: &Recipe| plan.ruleset().adjusted_to(recipe);
        let ruleset = load_keeping_trials(recipe, self.game.ruleset(), adjusted);
        let replayed = ruleset.and_then(|ruleset| Game::reload(&self.game, ruleset));
        let drawn = replayed.and_then(|game| Scene::new(&game, game.state().seat_to_act(), 1.0));
        drawn.map(drop).map_err(|_| unfit_for_table())
    }

    /// Moves a built-in game to the designer's copy of it, which is made if there is none.
    pub(super) fn ensure_own_copy(&mut self, services: &mut Services) -> Result<()> {
        let (recipe, _) = self.own_game(services)?;
        self.move_to(&recipe, services)
    }

    /// The choices on the table, on a game that can be written to, and whether that was made now.
    fn own_game(&self, services: &Services) -> Result<(Recipe, bool)> {
        let (recipe, home) = (self.recipe(), &services.home);
        if self.folder().is_some() {
            return Ok((recipe, false));
        } else if let Some(copy) = home.copy_of(&recipe.ruleset) {
            return Ok((recipe.with_ruleset(copy), false));
        }
        let folder = vacant(&home.copies(), self.game.ruleset().id(), "");
        let copy = scaffold::new_ruleset(&recipe.ruleset, &folder)?;
        Ok((recipe.with_ruleset(copy), true))
    }

    fn move_to(&mut self, recipe: &Recipe, services: &mut Services) -> Result<()> {
        if recipe.ruleset == self.recipe().ruleset {
            return Ok(());
        }
        let name = self.game.ruleset().name();
        services.say(format!("{name} is now your own, and all your changes go into it."));
        self.game.adopt(self.load(recipe)?)?;
        self.adopt(services)
    }
}

/// The refusal of rules that work in a new game, but not in the one that is being played.
pub(super) fn unfit_for_table() -> Problem {
    Problem::new("the game on the table cannot go on with this")
        .with_help("nothing was changed: click New game, and then make the change")
}
