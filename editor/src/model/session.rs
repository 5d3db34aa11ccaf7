use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value as Json;
use tilewright::builder::RulesPage;
use tilewright::edit::EditTarget;
use tilewright::game::{Game, SaveFile};
use tilewright::live::{Event, LiveGame, Loader};
use tilewright::ruleset::{Ruleset, Source, Variant};
use tilewright::scenario::ScenarioResult;
use tilewright::state::Action;
use tilewright::versions::TableAsLeft;
use tilewright::view::{Choices, Scene, hint_reason};
use tilewright::{Problem, Result};

use super::home::vacant;
use super::mailbox::Mailbox;
use super::undo::UndoStack;
use super::variants::load_keeping_trials;
use super::{
    Builder, ChangeReport, Command, Experiments, Finished, Home, Hosted, Notice, Pages,
    Preferences, SeatView, Tab, TableLook, VersionList, Workbench,
};

/// Reads the files afresh, and keeps the values that are being tried where they still make sense.
pub(super) const LOADER: Loader =
    |recipe, in_play| load_keeping_trials(recipe, in_play, Ruleset::load);

/// What outlasts a game, and every game uses.
pub(super) struct Services {
    pub home: Home,
    pub preferences: Preferences,
    pub mailbox: Mailbox,
    /// The least time that a bot takes over an action, so that people can follow it.
    pub pace: Duration,
    pub message: Option<Notice>,
}

impl Services {
    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Notice::Notice(text.into()));
    }

    pub fn remember(&self) -> Result<()> {
        self.preferences.write(self.home.data())
    }

    /// What a live game calls when it has something to take in.
    pub fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let mailbox = self.mailbox.clone();
        move || mailbox.post(Finished::Live)
    }
}

/// A game on the table, with all that goes on around it.
pub struct Session {
    pub(super) game: LiveGame,
    pub(crate) view: SeatView,
    pub(crate) tab: Tab,
    pub(crate) workbench: Workbench,
    pub(crate) builder: Option<Builder>,
    pub(super) steps: UndoStack,
    pub(crate) history: VersionList,
    /// The rules that were last kept as a version.
    pub(super) followed: Option<Arc<Ruleset>>,
    /// The rules of a save, while they are in play in place of today's.
    pub(super) rules_of_save: Option<Arc<Ruleset>>,
    /// How the game is noted to open the next time.
    pub(super) noted_table: Option<TableAsLeft>,
    /// The page of the Rules tab, while that is on show.
    pub(crate) page: Option<RulesPage>,
    pub(crate) pages: Pages,
    pub(crate) experiments: Experiments,
    pub(crate) hosted: Option<Hosted>,
    pub(crate) look: TableLook,
    pub(crate) available: Vec<Variant>,
    pub(super) report: Option<ChangeReport>,
    pub(crate) scenarios: Option<Vec<ScenarioResult>>,
    /// Whether the last change was made to a file, and so not tried first. Only then may a scenario
    /// that fails show a fault, and not just describe the earlier rules.
    pub(crate) is_edited_as_text: bool,
    pub(crate) hint: Option<Action>,
    pub(crate) hint_reason: String,
    /// Each line typed into the console, with its answer.
    pub(crate) console: Vec<(String, Result<String>)>,
    /// Where the user last saved the game.
    pub(super) file: Option<PathBuf>,
    /// The game's version when the session began. Until it changes, there is nothing new to save.
    first_version: u64,
}

impl Session {
    pub(super) fn new(mut game: LiveGame, services: &Services) -> Result<Self> {
        let mut fault = None;
        // A game that ends in a rule's error opens at the last moment that can be shown.
        let view = loop {
            match SeatView::new(&game, &TableLook::default(), false) {
                Ok(view) => break view,
                Err(problem) if game.position() == 0 => return Err(problem),
                Err(problem) => fault = Some(problem),
            }
            game.go_to(game.position() - 1);
        };
        fault.into_iter().for_each(|problem| game.pause_for(problem));
        set_running(&mut game, services);
        game.set_pace(Some(services.pace));
        let mut session = Self {
            first_version: game.version(),
            available: Variant::available(&game.ruleset().recipe().ruleset),
            workbench: Workbench::new(&game),
            game,
            view,
            tab: Tab::default(),
            builder: None,
            steps: UndoStack::default(),
            history: VersionList::default(),
            followed: None,
            rules_of_save: None,
            noted_table: None,
            page: None,
            pages: Pages::default(),
            experiments: Experiments::new(services.preferences.compares_on_save),
            hosted: None,
            look: TableLook::default(),
            report: None,
            scenarios: None,
            is_edited_as_text: false,
            hint: None,
            hint_reason: String::new(),
            console: Vec::new(),
            file: None,
        };
        session.take_up_work(services);
        Ok(session)
    }

    /// The game on the table. While a rule is being built, that is a copy under the rule.
    pub fn game(&self) -> &Game {
        self.trial().map_or(&self.game, |trial| &trial.game)
    }

    /// The table as the person at the screen sees it.
    pub fn scene(&self) -> &Scene {
        &self.view.scene
    }

    /// What the last change to the rules did to the scores.
    pub fn report(&self) -> Option<&ChangeReport> {
        self.report.as_ref()
    }

    /// Whether a bot is working out a move or a hint.
    pub fn is_thinking(&self) -> bool {
        self.game.is_thinking()
    }

    /// Whether the bots wait to be told to go on.
    pub fn is_paused(&self) -> bool {
        self.game.is_paused()
    }

    /// Why the files on disk are not the rules in force.
    pub(crate) fn broken(&self) -> Option<&Problem> {
        self.game.broken()
    }

    /// The error of a rule that failed at this moment of the game.
    pub(crate) fn fault(&self) -> Option<&Problem> {
        self.game.fault()
    }

    /// Why the autosave is behind the game.
    pub(crate) fn save_problem(&self) -> Option<&Problem> {
        self.game.save_problem()
    }

    /// The folder of the rules, unless they are built into the program.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.game.ruleset().recipe().ruleset.path()
    }

    pub(super) fn carry_out(&mut self, command: Command, services: &mut Services) -> Result<()> {
        match command {
            Command::Show(tab) => self.turn_to(tab, services),
            Command::Undo => self.undo(services),
            Command::Redo => self.redo(services),
            Command::Save => self.save_code(services),
            Command::Play(command) => self.play(command, services),
            Command::Rules(command) => self.change_rules(command, services),
            Command::Build(command) => self.build(command, services),
            Command::Page(command) => self.edit_page(command, services),
            Command::Studio(command) => self.use_studio(command, services),
            Command::Code(command) => self.edit_code(command, services),
            Command::Lab(command) => self.use_lab(command, services),
            Command::Aims(command) => self.edit_aims(command, services),
            Command::Versioning(command) => self.use_versions(command, services),
            Command::Hosting(command) => self.host(command, services),
            Command::Finished(Finished::Live) => {
                let events = self.game.poll().into_iter();
                events.map(|event| self.hear_of(event, services)).fold(Ok(()), Result::and)
            }
            Command::Finished(Finished::Scenarios(ruleset, results))
                if Arc::ptr_eq(&ruleset, self.game.ruleset()) =>
            {
                self.scenarios = Some(results);
                Ok(())
            }
            Command::Finished(Finished::Figures(figures)) => {
                self.history.figures.extend(figures);
                Ok(())
            }
            Command::Finished(Finished::Deal(ruleset, save)) => {
                self.show_deal(ruleset, &*save?, services)
            }
            _ => Ok(()),
        }
    }

    fn hear_of(&mut self, event: Event, services: &mut Services) -> Result<()> {
        match event {
            Event::Reloaded(reloaded) => return self.reloaded(reloaded, services),
            Event::BotPlayed => return self.played(services),
            Event::Hint(action) => {
                self.hint_reason = hint_reason(&self.game, &action);
                self.hint = Some(action);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn turn_to(&mut self, tab: Tab, services: &mut Services) -> Result<()> {
        self.save_code(services)?;
        (self.tab, services.message) = (tab, None);
        self.read_code();
        self.read_for_tab(services);
        Ok(())
    }

    fn read_for_tab(&mut self, services: &Services) {
        self.read_page();
        if matches!(self.tab, Tab::Lab | Tab::Versions) {
            self.read_history(services);
        }
        if self.tab == Tab::Lab {
            self.list_contenders(services);
            self.read_aims();
        }
    }

    /// Whether the files in play are those that a save holds, and not today's.
    pub(crate) fn has_rules_of_save(&self) -> bool {
        self.rules_of_save.is_some()
    }

    /// Keeps the rules as a version, if they are other ones than the last time.
    pub(super) fn follow_rules(&mut self, services: &Services) -> Result<()> {
        let ruleset = self.game.ruleset();
        if self.followed.replace(ruleset.clone()).is_some_and(|it| Arc::ptr_eq(&it, ruleset)) {
            return Ok(());
        }
        let has_files = |saved: &Ruleset| {
            saved.adjusted_to(ruleset.recipe()).is_ok_and(|it| it.is_same_as(ruleset))
        };
        self.rules_of_save.take_if(|saved| !has_files(saved));
        let kept = self.keep_rules(services);
        self.read_for_tab(services);
        kept
    }

    /// The mods that are on and the values that are being tried, in words.
    pub(crate) fn house_rules(&self) -> Vec<String> {
        let ruleset = self.game.ruleset();
        let saved = self.has_rules_of_save().then(|| "the rules of this save".to_owned());
        let mods = ruleset.recipe().variants.iter().map(|source| {
            let is_edited = self.workbench.target == EditTarget::Mod(source.clone());
            format!("{}{}", if is_edited { "editing " } else { "" }, self.mod_name(source))
        });
        let trials = ruleset.recipe().settings.iter().map(|(key, value)| {
            let name = ruleset.setting(key).map_or(key, |setting| &setting.name);
            format!("trying {name} at {}", value_words(value))
        });
        saved.into_iter().chain(mods).chain(trials).collect()
    }

    pub(crate) fn mod_name(&self, source: &Source) -> String {
        let known = self.available.iter().find(|variant| variant.source == *source);
        let stem =
            || Path::new(&source.to_string()).file_stem().unwrap_or_default().display().to_string();
        known.map_or_else(stem, |variant| variant.name.clone())
    }

    /// Puts another game on the table. The one that was there stays among the recent games.
    pub(super) fn replace_game(&mut self, game: Game, services: &mut Services) -> Result<()> {
        self.begin_autosave(services).and_then(|()| self.game.write_save())?;
        self.view = SeatView::new(&game, &self.look, self.is_played_online())?;
        self.game = LiveGame::new(game, services.waker());
        set_running(&mut self.game, services);
        (self.report, self.builder, self.file, self.first_version) = (None, None, None, u64::MAX);
        self.adopt(services)
    }

    /// Follows up any change to the game: draws it afresh, and makes sure that it has an autosave.
    pub(super) fn changed(&mut self, services: &mut Services) -> Result<()> {
        self.hint = None;
        self.workbench.follow(&self.game);
        self.hosted.iter_mut().for_each(|hosted| hosted.follow(self.game.ruleset().recipe()));
        let bots_may_play = !self.is_played_online() && self.builder.is_none();
        self.game.set_pace(Some(services.pace).filter(|_| bots_may_play));
        let followed = self.follow_with_builder();
        self.redraw();
        self.begin_autosave(services).and(followed).and(self.follow_rules(services))
    }

    pub(super) fn redraw(&mut self) {
        let view = SeatView::new(self.game(), &self.look, self.is_played_online());
        let can_be_played = view.is_ok() && (self.builder.is_none() || self.is_demonstrating());
        match view {
            Ok(view) => self.view = view,
            Err(problem) => self.game.pause_for(problem),
        }
        self.view.scene.handling.take_if(|_| self.builder.is_some());
        if !can_be_played {
            (self.view.scene.offers, self.view.scene.choices) = (Vec::new(), Choices::default());
        }
    }

    /// Gives the game a file among the recent ones, once it has anything to lose.
    pub(super) fn begin_autosave(&mut self, services: &Services) -> Result<()> {
        let is_blank = self.game.length() + self.game.kept_actions() + self.game.notes().len() == 0;
        if !is_blank && self.game.save_path().is_none() {
            let path = vacant(&services.home.recent(), self.game.ruleset().id(), ".json");
            self.game.autosave_to(SaveFile::claim(&path)?);
        }
        Ok(())
    }

    /// Tries again whatever part of saving has failed.
    pub(super) fn save_game(&mut self, services: &Services) -> Result<()> {
        if self.game.version() != self.first_version {
            self.begin_autosave(services)?;
        }
        self.game.write_save()
    }

    /// Saves the game and any hosted table for the last time.
    pub(super) fn close(&mut self, services: &Services) -> Result<()> {
        let stopped = self.hosted.take().map_or(Ok(()), |hosted| hosted.host.stop());
        let stopped = stopped.and(self.note_table(true, services));
        let begun = self.save_game(services);
        self.first_version = self.game.version();
        let has_file = self.game.save_path().is_some();
        (if has_file { self.game.close() } else { begun }).and(stopped)
    }
}

/// A setting's value as people say it.
pub(crate) fn value_words(value: &Json) -> String {
    match value {
        Json::Bool(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        Json::String(text) => text.clone(),
        Json::Array(items) => Vec::from_iter(items.iter().map(value_words)).join(", "),
        other => other.to_string(),
    }
}

/// Has a game watch its rules and the user's mods, and treat changed settings as trials.
fn set_running(game: &mut LiveGame, services: &Services) {
    let mods = services.home.mods();
    // With the folder there, the system reports a new mod at once.
    std::fs::create_dir_all(&mods).ok();
    game.set_loader(LOADER);
    game.watch(vec![mods]);
    game.skip_lone_passes();
}
