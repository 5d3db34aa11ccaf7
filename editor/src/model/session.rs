use std::path::{Path, PathBuf};
use std::time::Duration;

use tilewright::bots::Bot;
use tilewright::files::Watcher;
use tilewright::game::Game;
use tilewright::ruleset::Variant;
use tilewright::state::Action;
use tilewright::tools::ScenarioResult;
use tilewright::view::Scene;
use tilewright::{Problem, Result};

use super::home::vacant;
use super::mailbox::Mailbox;
use super::thinker::Thinker;
use super::{Home, Message, Report, Rules, View};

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
            match View::new(&game, USUAL_ASPECT) {
                Ok(view) => break view,
                Err(problem) if game.position() == 0 => return Err(problem),
                Err(problem) => fault = Some(problem),
            }
            game.undo();
        };
        let mut session = Self {
            available: Variant::available(&game.ruleset().recipe().ruleset),
            game,
            view,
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

    /// Follows up any change to the game: draws it afresh, sets a bot thinking, and saves it.
    pub(super) fn changed(&mut self, services: &mut Services) -> Result<()> {
        (self.question, self.hint, self.fault) = (None, None, None);
        self.redraw();
        self.wake_bot(services);
        self.autosave(services)
    }

    pub(super) fn redraw(&mut self) {
        match View::new(&self.game, self.aspect) {
            Ok(view) => self.view = view,
            Err(problem) => {
                self.view.scene.offers.clear();
                self.fault = Some(problem);
            }
        }
    }

    pub(super) fn wake_bot(&mut self, services: &mut Services) {
        match Bot::to_act(&self.game) {
            Ok(Some(bot)) if !self.is_paused() => {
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
