use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tilewright::bots::Bot;
use tilewright::files::Watcher;
use tilewright::game::Game;
use tilewright::ruleset::Variant;
use tilewright::state::Action;
use tilewright::studio::History;
use tilewright::tools::ScenarioResult;
use tilewright::view::Scene;
use tilewright::{Problem, Result};

use super::home::vacant;
use super::mailbox::Mailbox;
use super::thinker::Thinker;
use super::{
    Command, Experiments, Finished, Home, Hosted, Message, Pages, Report, Rules, Tab, View,
    Workbench,
};

/// The shape of the table in a window of the usual size.
const USUAL_ASPECT: f32 = 1.6;

/// What outlasts a game, and every game uses.
pub(super) struct Services {
    pub home: Home,
    pub mailbox: Mailbox,
    pub thinker: Thinker,
    /// The least time that a bot takes over an action, so that people can follow it.
    pub pace: Duration,
    pub message: Option<Message>,
}

impl Services {
    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message::Notice(text.into()));
    }
}

/// A game on the table, with all that goes on around it.
pub struct Session {
    pub(super) game: Game,
    pub(crate) view: View,
    pub(crate) tab: Tab,
    pub(crate) workbench: Workbench,
    pub(crate) pages: Pages,
    pub(crate) experiments: Experiments,
    pub(crate) hosted: Option<Hosted>,
    pub(crate) aspect: f32,
    pub(crate) available: Vec<Variant>,
    pub(super) report: Option<Report>,
    /// Why the files on disk are not the rules in force.
    pub(crate) broken: Option<Problem>,
    /// The error of a rule that failed at this moment of the game.
    pub(crate) fault: Option<Problem>,
    pub(crate) scenarios: Option<Vec<ScenarioResult>>,
    pub(crate) hint: Option<Action>,
    /// Each line typed into the console, with its answer.
    pub(crate) console: Vec<(String, Result<String>)>,
    /// Whether the user chose to play on, although later actions exist.
    pub(super) going_on: bool,
    /// The number of the question that a bot is thinking about.
    pub(super) question: Option<u64>,
    /// Where the user last saved the game.
    pub(super) file: Option<PathBuf>,
    pub(super) autosave: Option<PathBuf>,
    watcher: Option<Watcher>,
}

impl Session {
    pub(super) fn new(mut game: Game, services: &Services) -> Result<Self> {
        let mut fault = None;
        // A game that ends in a rule's error opens at the last moment that can be shown.
        let view = loop {
            match View::new(&game, USUAL_ASPECT, false) {
                Ok(view) => break view,
                Err(problem) if game.position() == 0 => return Err(problem),
                Err(problem) => fault = Some(problem),
            }
            game.undo();
        };
        let mut session = Self {
            available: Variant::available(&game.ruleset().recipe().ruleset),
            workbench: Workbench::new(&game),
            game,
            view,
            tab: Tab::default(),
            pages: Pages::default(),
            experiments: Experiments::default(),
            hosted: None,
            aspect: USUAL_ASPECT,
            report: None,
            broken: None,
            fault,
            scenarios: None,
            hint: None,
            console: Vec::new(),
            going_on: false,
            question: None,
            file: None,
            autosave: None,
            watcher: None,
        };
        session.broken = session.watch(services).err();
        Ok(session)
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The table as the person at the screen sees it.
    pub fn scene(&self) -> &Scene {
        &self.view.scene
    }

    /// What the last change to the rules did to the scores.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Whether a bot is working out a move or a hint.
    pub fn is_thinking(&self) -> bool {
        self.question.is_some()
    }

    /// Whether the bots wait to be told to go on.
    pub fn is_paused(&self) -> bool {
        self.fault.is_some() || (self.has_later_actions() && !self.going_on)
    }

    pub(crate) fn has_later_actions(&self) -> bool {
        self.game.position() < self.game.length() || self.game.stopped().is_some()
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
            Command::Studio(command) => self.use_studio(command, services),
            Command::Code(command) => self.edit_code(command, services),
            Command::Lab(command) => {
                self.experiments.carry_out(command, &self.game, services);
                Ok(())
            }
            Command::Hosting(command) => self.host(command, services),
            Command::Finished(Finished::Thinking(number, answer)) => {
                self.answered(number, answer, services)
            }
            Command::Finished(Finished::Scenarios(ruleset, results))
                if Arc::ptr_eq(&ruleset, self.game.ruleset()) =>
            {
                self.scenarios = Some(results);
                Ok(())
            }
            Command::Finished(Finished::Deal(ruleset, save)) => {
                self.show_deal(ruleset, &*save?, services)
            }
            _ => Ok(()),
        }
    }

    /// Whether there is something to undo, and something to redo, on this tab.
    pub(crate) fn can_undo_and_redo(&self) -> [bool; 2] {
        match self.tab {
            Tab::Table => [self.undo_target().is_some(), self.redo_target().is_some()],
            Tab::Components => self.workbench.can_undo_and_redo(),
            Tab::Rules | Tab::Lab | Tab::Host => [false; 2],
        }
    }

    fn undo(&mut self, services: &mut Services) -> Result<()> {
        match self.tab {
            Tab::Table => self.go_to(self.undo_target(), services),
            Tab::Components => self.edit_files(History::undo, services),
            Tab::Rules | Tab::Lab | Tab::Host => Ok(()),
        }
    }

    fn redo(&mut self, services: &mut Services) -> Result<()> {
        match self.tab {
            Tab::Table => self.go_to(self.redo_target(), services),
            Tab::Components => self.edit_files(History::redo, services),
            Tab::Rules | Tab::Lab | Tab::Host => Ok(()),
        }
    }

    pub(super) fn turn_to(&mut self, tab: Tab, services: &mut Services) -> Result<()> {
        self.save_code(services)?;
        (self.tab, services.message) = (tab, None);
        self.read_code();
        Ok(())
    }

    /// Puts another game on the table. The one that was there stays among the recent games.
    pub(super) fn replace_game(&mut self, game: Game, services: &mut Services) -> Result<()> {
        self.autosave(services)?;
        self.view = View::new(&game, self.aspect, self.is_played_online())?;
        (self.game, self.report, self.going_on) = (game, None, false);
        (self.file, self.autosave) = (None, None);
        self.adopt(services)
    }

    /// Follows up any change to the game: draws it afresh, sets a bot thinking, and saves it.
    pub(super) fn changed(&mut self, services: &mut Services) -> Result<()> {
        (self.question, self.hint, self.fault) = (None, None, None);
        self.workbench.follow(&self.game);
        self.hosted.iter_mut().for_each(|hosted| hosted.follow(self.game.ruleset().recipe()));
        self.redraw();
        self.wake_bot(services);
        self.autosave(services)
    }

    pub(super) fn redraw(&mut self) {
        match View::new(&self.game, self.aspect, self.is_played_online()) {
            Ok(view) => self.view = view,
            Err(problem) => {
                self.view.scene.offers.clear();
                self.fault = Some(problem);
            }
        }
    }

    pub(super) fn wake_bot(&mut self, services: &mut Services) {
        match Bot::to_act(&self.game) {
            Ok(Some(bot)) if !self.is_paused() && !self.is_played_online() => {
                self.question = Some(services.thinker.ask(bot, &self.game, services.pace));
            }
            Ok(_) => {}
            Err(problem) => self.fault = Some(problem),
        }
    }

    pub(super) fn autosave(&mut self, services: &Services) -> Result<()> {
        let save = self.game.save();
        if save.actions() == 0 {
            return Ok(());
        }
        let fresh = || vacant(&services.home.recent(), self.game.ruleset().id(), ".json");
        save.write(self.autosave.get_or_insert_with(fresh))
    }

    /// Watches the files of the present rules, and the user's mods.
    pub(super) fn watch(&mut self, services: &Services) -> Result<()> {
        let (mut paths, mods) = (self.game.ruleset().recipe().paths(), services.home.mods());
        if std::fs::create_dir_all(&mods).is_ok() {
            paths.push(mods);
        }
        let mailbox = services.mailbox.clone();
        self.watcher = Some(Watcher::new(&paths, move || mailbox.post(Rules::Reload))?);
        Ok(())
    }
}
