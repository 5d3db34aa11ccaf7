use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tilewright::game::{Game, Save};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::{Problem, Result};

use super::home::vacant;
use super::mailbox::Mailbox;
use super::session::Services;
use super::thinker::Thinker;
use super::{Command, Dialog, Finished, Home, Lobby, Seating, Session, Shelf, desktop};

const USUAL_PACE: Duration = Duration::from_millis(500);

/// The whole state of the editor, and the one place where it changes.
pub struct Editor {
    screen: Screen,
    dialog: Option<Dialog>,
    services: Services,
    inbox: mpsc::Receiver<Command>,
}

/// What fills the window.
#[non_exhaustive]
pub enum Screen {
    /// The games to choose from.
    Start(Shelf),
    /// The choices before a game.
    Lobby(Lobby),
    /// A game.
    Table(Box<Session>),
}

/// What came of the last command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// It was done, and this is worth knowing.
    Notice(String),
    /// It could not be done.
    Error(Problem),
}

impl Editor {
    /// An editor at its start screen. Other threads call `wake` when [`Self::poll`] has work.
    pub fn new(home: Home, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (mailbox, inbox) = Mailbox::new(wake);
        let (screen, thinker) = (Screen::Start(home.shelf()), Thinker::new(mailbox.clone()));
        let services = Services { home, mailbox, thinker, pace: USUAL_PACE, message: None };
        Self { screen, dialog: None, services, inbox }
    }

    /// Sets the least time that a bot takes over an action.
    #[must_use]
    pub fn with_pace(mut self, pace: Duration) -> Self {
        self.services.pace = pace;
        self
    }

    /// What fills the window.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// The game on the table, if there is one.
    pub fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Table(session) => Some(session),
            _ => None,
        }
    }

    /// The question that covers the window.
    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    /// What came of the last command.
    pub fn message(&self) -> Option<&Message> {
        self.services.message.as_ref()
    }

    /// Applies the commands that other threads have sent so far.
    pub fn poll(&mut self) {
        for command in self.inbox.try_iter().collect::<Vec<_>>() {
            self.apply(command);
        }
    }

    /// Carries out a command. If that fails, [`Self::message`] says why.
    pub fn apply(&mut self, command: impl Into<Command>) {
        if let Err(problem) = self.carry_out(command.into()) {
            self.services.message = Some(Message::Error(problem));
        }
    }

    fn carry_out(&mut self, command: Command) -> Result<()> {
        let services = &mut self.services;
        match (command, &mut self.screen) {
            (Command::ShowStart, _) => self.show(Screen::Start(self.services.home.shelf())),
            (Command::Choose(source), _) => self.choose(source)?,
            (Command::Open(path), _) => self.open(&path)?,
            (Command::Ask(dialog), _) => (self.dialog, services.message) = (dialog, None),
            (Command::Browse(what), _) => match desktop::browse(what) {
                Some(command) => self.carry_out(command)?,
                None => services.say("No file was chosen. You can also type its path here."),
            },
            (Command::Reveal(folder), _) => desktop::reveal(&folder)?,
            (Command::Dismiss, _) => services.message = None,
            (Command::Seating(command), _) => self.seat(command)?,
            (Command::PlayAgain, Screen::Table(session)) => {
                let lobby =
                    Lobby::new(session.game.ruleset().clone(), session.game.players().into());
                self.show(Screen::Lobby(lobby));
            }
            (Command::Save, Screen::Table(session)) => {
                let suggest =
                    || vacant(&services.home.saves(), session.game.ruleset().id(), ".json");
                let ask = || Command::Ask(Some(Dialog::Save(suggest())));
                let next = session.file.clone().map_or_else(ask, Command::SaveAs);
                self.carry_out(next)?;
            }
            (Command::SaveAs(path), Screen::Table(session)) => {
                ensure_replaceable(&path)?;
                session.game.save().write(&path)?;
                services.say(format!("Saved the game in {}", path.display()));
                (session.file, self.dialog) = (Some(path), None);
            }
            (Command::Play(command), Screen::Table(session)) => session.play(command, services)?,
            (Command::Rules(command), Screen::Table(session)) => {
                session.change_rules(command, services)?;
            }
            (Command::Finished(Finished::Thinking(number, answer)), Screen::Table(session)) => {
                session.answered(number, answer, services)?;
            }
            (Command::Finished(Finished::Scenarios(ruleset, results)), Screen::Table(session))
                if Arc::ptr_eq(&ruleset, session.game.ruleset()) =>
            {
                session.scenarios = Some(results);
            }
            _ => {}
        }
        Ok(())
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.dialog, self.services.message) = (screen, None, None);
    }

    fn show_session(&mut self, mut session: Session) {
        session.wake_bot(&mut self.services);
        self.show(Screen::Table(Box::new(session)));
    }

    fn choose(&mut self, source: Source) -> Result<()> {
        let ruleset = Ruleset::load(&Recipe::new(self.services.home.locate(source)))?;
        self.show(Screen::Lobby(Lobby::new(ruleset, Vec::new())));
        Ok(())
    }

    fn seat(&mut self, command: Seating) -> Result<()> {
        let Screen::Lobby(lobby) = &mut self.screen else { return Ok(()) };
        self.services.message = None;
        match command {
            Seating::Count(count) => lobby.set_count(count),
            Seating::Seat(seat, player) => {
                if let Some(seated) = lobby.players.get_mut(seat) {
                    *seated = player;
                }
            }
            Seating::Switch(source, on) => lobby.switch(&source, on)?,
            Seating::Seed(seed) => lobby.seed = seed,
            Seating::Start => {
                let session = Session::new(lobby.start()?, &self.services)?;
                self.show_session(session);
            }
        }
        Ok(())
    }

    fn open(&mut self, path: &Path) -> Result<()> {
        let is_rules = path.extension().is_some_and(|end| end == "toml" || end == "lua");
        let folder = path.parent().filter(|_| is_rules && path.is_file());
        let folder = folder.map(|folder| Path::new(".").join(folder));
        if path.is_file() && !is_rules || !path.exists() && path.extension().is_some() {
            self.resume(path)
        } else if let Some(folder) = folder.filter(|folder| folder.join("ruleset.toml").is_file()) {
            self.choose(Source::at(&folder))
        } else if is_rules || path.join("variant.toml").is_file() {
            self.add_mod(path)
        } else {
            self.choose(Source::find(&path.to_string_lossy())?)
        }
    }

    fn add_mod(&mut self, path: &Path) -> Result<()> {
        let find = |ruleset: &Ruleset| {
            let recipe = Recipe::new(ruleset.recipe().ruleset.clone());
            recipe.with_variant(&path.to_string_lossy()).map(|recipe| recipe.variants[0].clone())
        };
        match &mut self.screen {
            Screen::Start(_) => {
                Err(Problem::new(format!("{} is not a whole game", path.display()))
                    .with_help("if it is a mod, choose its game first and then open it"))
            }
            Screen::Lobby(lobby) => lobby.switch(&find(&lobby.ruleset)?, true),
            Screen::Table(session) => {
                session.switch(&find(session.game.ruleset())?, true, &mut self.services)
            }
        }?;
        self.dialog = None;
        Ok(())
    }

    /// Opens a save under today's files if they work, or else under the copy that it holds.
    fn resume(&mut self, path: &Path) -> Result<()> {
        let (save, home) = (Save::read(path)?, &self.services.home);
        let recipe = save.recipe().clone().with_ruleset(home.locate(save.recipe().ruleset.clone()));
        let today = Ruleset::load(&recipe).and_then(|ruleset| {
            let game = Game::open_under(&save, ruleset)?;
            match game.stopped().filter(|stop| stop.is_fault) {
                Some(stop) => Err(stop.reason.clone()),
                None => Session::new(game, &self.services),
            }
        });
        let (mut session, notice) = match today {
            Ok(session) => (session, "Resumed under the rules as they are today."),
            Err(problem) => {
                let mut session = Session::new(Game::open(&save)?, &self.services)?;
                session.broken = Some(problem);
                (session, "Resumed under the copy of the rules in the save.")
            }
        };
        let is_autosave = path.parent().map(Source::at) == Some(Source::at(&home.recent()));
        *if is_autosave { &mut session.autosave } else { &mut session.file } =
            Some(PathBuf::from(path));
        self.show_session(session);
        self.services.say(notice);
        Ok(())
    }
}

/// A mistyped path must not replace a file that is not a saved game.
fn ensure_replaceable(path: &Path) -> Result<()> {
    if path.exists() && Save::read(path).is_err() {
        return Err(Problem::new(format!("{} exists, and is not a saved game", path.display()))
            .with_help("choose another name"));
    }
    Ok(())
}
