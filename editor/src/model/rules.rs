//! Changing the rules under a game in progress.

use std::sync::Arc;

use serde_json::Value as Json;
use tilewright::edit::{Edit, EditTarget, try_rules};
use tilewright::game::Game;
use tilewright::rulebook::changes;
use tilewright::ruleset::{Recipe, Ruleset, Source, Variant};
use tilewright::scaffold;
use tilewright::scenario;
use tilewright::view::{ScoreSheet, changed_moves};
use tilewright::{Problem, Result};

use super::keeping::unfit_for_table;
use super::report::Baseline;
use super::session::{Services, value_words};
use super::variants::{load_keeping_trials, switched};
use super::{ChangeReport, Finished, RulesCommand, Session};

impl Session {
    pub(super) fn change_rules(
        &mut self,
        command: RulesCommand,
        services: &mut Services,
    ) -> Result<()> {
        match command {
            RulesCommand::Arrange(rows) => {
                let value = if rows.is_empty() { Json::Null } else { rows.into() };
                let (entry, key) = (Vec::new(), Some("arrangement".to_owned()));
                self.keep_edits(&[Edit::Declare { entry, key, value }], services)
            }
            RulesCommand::Reload => self.reload(services),
            RulesCommand::RestoreLastGood => {
                self.save_code(services)?;
                if !self.restore_last_good(services)? {
                    services
                        .say("No file was changed: the mistake is not in those of these rules.");
                }
                Ok(())
            }
            RulesCommand::Set(key, value) => self.set(&key, value, services),
            RulesCommand::Keep(key) => self.keep(&key, services),
            RulesCommand::Switch(source, on) => self.switch(&source, on, services),
            RulesCommand::SettingsAsMod(name) => self.settings_as_mod(&name, services),
            RulesCommand::NewMod(name) => self.new_mod(&name, services),
            RulesCommand::OwnCopy => self.ensure_own_copy(services),
            RulesCommand::SaveScenario => self.save_scenario(services),
            RulesCommand::AcceptResults => self.accept_results(services),
            RulesCommand::DismissReport => {
                self.report = None;
                Ok(())
            }
        }
    }

    pub(super) fn recipe(&self) -> Recipe {
        self.game.ruleset().recipe().clone()
    }

    pub(super) fn load(&self, recipe: &Recipe) -> Result<Arc<Ruleset>> {
        load_keeping_trials(recipe, self.game.ruleset(), Ruleset::load)
    }

    /// Takes up the files as they are now. If they are broken, the last good rules stay.
    pub(super) fn reload(&mut self, services: &mut Services) -> Result<()> {
        let reloaded = self.game.reload();
        self.reloaded(reloaded, services)
    }

    pub(super) fn reloaded(
        &mut self,
        reloaded: Result<Option<Box<Game>>>,
        services: &mut Services,
    ) -> Result<()> {
        self.read_code();
        self.available = Variant::available(&self.recipe().ruleset);
        let Ok(before) = reloaded else {
            // What these said is not true of the files as they are now.
            (self.report, self.scenarios) = (None, None);
            return Ok(());
        };
        self.run_scenarios(services)?;
        if self.rules_of_save.take().is_some() {
            self.followed = None;
        }
        let Some(before) = before else { return self.follow_rules(services) };
        self.is_edited_as_text = true;
        self.report_change(&before, "Rules reloaded".to_owned(), None);
        self.changed(services)
    }

    /// Replays the game under other rules, and reports what that does to the scores.
    pub(super) fn replay_under(
        &mut self,
        ruleset: Arc<Ruleset>,
        cause: String,
        since: Option<Baseline>,
    ) -> Result<()> {
        let before = self.game.adopt(ruleset)?;
        self.report_change(&before, cause, since);
        Ok(())
    }

    /// The change is measured from `since`, or else from the game `before` it.
    fn report_change(&mut self, before: &Game, cause: String, since: Option<Baseline>) {
        let earlier = since.as_ref().map_or(before.ruleset(), |since| &since.ruleset).clone();
        self.report = self.report_on(before, &self.game, cause, since);
        self.experiments.note_change(earlier, &self.game);
    }

    pub(super) fn report_on(
        &self,
        before: &Game,
        after: &Game,
        cause: String,
        since: Option<Baseline>,
    ) -> Option<ChangeReport> {
        let sheet = |game| ScoreSheet::new(game, self.view.viewer);
        let baseline = since.unwrap_or_else(|| Baseline {
            ruleset: before.ruleset().clone(),
            // The change may be the mending of the very rule that gave the scores.
            sheet: sheet(before).unwrap_or_else(|_| self.view.scene.sheet.clone()),
        });
        let mut lines = changes(&baseline.ruleset, after.ruleset());
        lines.extend(changed_moves(before, after, self.view.viewer));
        let report = ChangeReport::new(cause, baseline, &sheet(after).ok()?, after.players().len());
        Some(ChangeReport { lines, ..report })
    }

    /// Follows up a move to rules that may lie in other files.
    pub(super) fn adopt(&mut self, services: &mut Services) -> Result<()> {
        self.available = Variant::available(&self.recipe().ruleset);
        self.scenarios = None;
        self.read_code();
        self.changed(services)
    }

    fn run_scenarios(&self, services: &Services) -> Result<()> {
        let ruleset = self.game.ruleset().clone();
        services.mailbox.post_result_of(move || {
            let results = scenario::run_scenarios(&as_written(&ruleset));
            Finished::Scenarios(ruleset, results)
        })
    }

    fn set(&mut self, key: &str, value: Json, services: &mut Services) -> Result<()> {
        let ruleset = self.game.ruleset();
        let is_as_written = ruleset.setting(key).is_some_and(|setting| setting.written == value);
        let mut recipe = self.recipe().with_setting(key, value);
        recipe.settings.retain(|other, _| !(is_as_written && other == key));
        let cause = format!("Changed {}", ruleset.setting(key).map_or(key, |it| &it.name));
        let in_words = |problem: Problem| Problem::new(problem.message());
        let ruleset = ruleset.adjusted_to(&recipe).map_err(in_words)?;
        try_rules(self.game.ruleset(), &ruleset, self.game.players().len())?;
        // All the steps of one slider are measured from where it started.
        let earlier = self.report.as_ref().filter(|report| report.cause == cause);
        let since = earlier.map(|report| report.before.clone());
        self.replay_under(ruleset, cause, since).map_err(|_| unfit_for_table())?;
        services.message = None;
        self.changed(services)
    }

    fn keep(&mut self, key: &str, services: &mut Services) -> Result<()> {
        let setting = self.game.ruleset().setting(key).filter(|it| it.value != it.written);
        let Some(setting) = setting.cloned() else { return Ok(()) };
        self.keep_setting(key, services)?;
        let [now, then] = [&setting.value, &setting.written].map(value_words);
        services.say(format!("{} is now {now}. It was {then}.", setting.name));
        Ok(())
    }

    /// Moves the game to rules that play the same, so there is nothing to report.
    pub(super) fn carry_over(&mut self, recipe: &Recipe, services: &mut Services) -> Result<()> {
        self.game.adopt(self.load(recipe)?)?;
        self.adopt(services)?;
        self.run_scenarios(services)?;
        Ok(())
    }

    pub(super) fn switch(
        &mut self,
        source: &Source,
        on: bool,
        services: &mut Services,
    ) -> Result<()> {
        let recipe = switched(&self.recipe(), &self.available, source, on);
        let earlier = self.game.ruleset();
        let adjusted = load_keeping_trials(&recipe, earlier, |recipe| earlier.adjusted_to(recipe))?;
        let variant = self.available.iter().find(|variant| variant.source == *source);
        let name = variant.map_or("Mod", |variant| &variant.name);
        let cause = format!("{name} switched {}", if on { "on" } else { "off" });
        services.message = None;
        self.replay_under(adjusted, cause, None)?;
        self.adopt(services)?;
        if self.broken().is_some() {
            // The broken file may belong to the mod that is now off.
            services.mailbox.post(RulesCommand::Reload);
        }
        Ok(())
    }

    fn settings_as_mod(&mut self, name: &str, services: &mut Services) -> Result<()> {
        let file = services.home.place_for_mod(name).with_added_extension("toml");
        let mut recipe = self.recipe();
        recipe.variants.push(scaffold::settings_as_variant(self.game.ruleset(), name, &file)?);
        recipe.settings.clear();
        services.say(format!("The changes are now a mod: {}", file.display()));
        self.carry_over(&recipe, services)
    }

    fn new_mod(&mut self, name: &str, services: &mut Services) -> Result<()> {
        let source =
            scaffold::empty_variant(self.game.ruleset(), &services.home.place_for_mod(name))?;
        scaffold::rename(&source, name)?;
        let mut recipe = self.recipe();
        recipe.variants.push(source.clone());
        self.carry_over(&recipe, services)?;
        self.workbench.target = EditTarget::Mod(source);
        services.say(format!("The mod “{name}” is on, and your edits now go to it."));
        Ok(())
    }

    /// Switches off a mod that is about to be deleted.
    pub(super) fn let_go_of(&mut self, source: &Source, services: &mut Services) -> Result<()> {
        if self.recipe().variants.contains(source) {
            self.switch(source, false, services)?;
        }
        self.steps.forget();
        Ok(())
    }

    fn accept_results(&mut self, services: &mut Services) -> Result<()> {
        scenario::accept_results(&as_written(self.game.ruleset()))?;
        services.say("The scenarios now expect what these rules give.");
        self.run_scenarios(services)?;
        Ok(())
    }

    fn save_scenario(&mut self, services: &mut Services) -> Result<()> {
        self.ensure_own_copy(services)?;
        let name = format!("Seed {} after {} actions", self.game.seed(), self.game.position());
        let file = scenario::write_scenario(&self.game, &name)?;
        services.say(format!("Saved the scenario {}", file.display()));
        Ok(())
    }
}

/// A value that is only being tried must not look like a fault in the files.
fn as_written(ruleset: &Arc<Ruleset>) -> Arc<Ruleset> {
    ruleset.adjusted_to(&ruleset.recipe().as_written()).unwrap_or_else(|_| ruleset.clone())
}
