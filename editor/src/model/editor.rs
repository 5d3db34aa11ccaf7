use std::sync::mpsc;
use std::time::Duration;

use tilewright::ruleset::Source;
use tilewright::{Problem, Result};

use super::mailbox::Mailbox;
use super::session::Services;
use super::{
    Command, Dialog, FileTask, Finished, Home, Lobby, PendingImport, Preferences, Resuming,
    Seating, Session, Shelf, Tab, desktop,
};

const USUAL_PACE: Duration = Duration::from_millis(500);

/// The whole state of the editor, and the one place where it changes.
pub struct Editor {
    pub(super) screen: Screen,
    pub(super) dialog: Option<Dialog>,
    /// The game that a spreadsheet would make, until the designer decides.
    pub(crate) new_game: Option<PendingImport>,
    /// The save that waits for a choice of rules.
    pub(crate) resuming: Option<Resuming>,
    pub(super) services: Services,
    inbox: mpsc::Receiver<Command>,
}

/// What fills the window.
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
pub enum Notice {
    /// It was done, and this is worth knowing.
    Notice(String),
    /// It could not be done.
    Error(Problem),
}

impl Editor {
    /// An editor at its start screen. Other threads call `wake` when [`Self::poll`] has work.
    pub fn new(home: Home, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (mailbox, inbox) = Mailbox::new(wake);
        let screen = Screen::Start(home.shelf());
        let preferences = home.preferences();
        let services = Services { home, preferences, mailbox, pace: USUAL_PACE, message: None };
        Self { screen, dialog: None, new_game: None, resuming: None, services, inbox }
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

    /// What is remembered from one day to the next.
    pub fn preferences(&self) -> &Preferences {
        &self.services.preferences
    }

    /// Hears how large the window is, to open it so the next time.
    pub fn note_window(&mut self, size: [f32; 2]) {
        self.services.preferences.window = size;
    }

    /// Whether a game or a mod lies in the user's data folder, from where it can be deleted.
    pub(crate) fn can_delete(&self, source: &Source) -> bool {
        self.services.home.bin_for(source).is_some()
    }

    /// What came of the last command.
    pub fn message(&self) -> Option<&Notice> {
        self.services.message.as_ref()
    }

    /// Takes in what other threads have done so far.
    pub fn poll(&mut self) {
        for command in self.inbox.try_iter().collect::<Vec<_>>() {
            self.apply(command);
        }
        if let Screen::Table(session) = &mut self.screen {
            session.catch_up_with_lab(&mut self.services);
        }
    }

    /// Carries out a command. If that fails, [`Self::message`] says why.
    pub fn apply(&mut self, command: impl Into<Command>) {
        let done = self.carry_out(command.into());
        let noted = match &mut self.screen {
            Screen::Table(session) => session.note_table(false, &self.services),
            _ => Ok(()),
        };
        if let Err(problem) = done.and(noted) {
            self.services.message = Some(Notice::Error(problem));
        }
    }

    /// Saves the game and whatever has been typed, and says whether the program can end with nothing lost.
    pub fn prepare_to_close(&mut self) -> bool {
        let Screen::Table(session) = &mut self.screen else { return true };
        let typed = session.save_code(&mut self.services);
        let Err(problem) = typed.and(session.save_game(&self.services)) else { return true };
        self.services.message = Some(Notice::Error(problem));
        false
    }

    /// Saves all that it can, as the program ends. The error says what it could not.
    pub fn close(&mut self) -> Result<()> {
        self.save_code().and(self.close_session()).and(self.services.remember())
    }

    fn close_session(&mut self) -> Result<()> {
        match &mut self.screen {
            Screen::Table(session) => session.close(&self.services),
            _ => Ok(()),
        }
    }

    fn save_code(&mut self) -> Result<()> {
        match &mut self.screen {
            Screen::Table(session) => session.save_code(&mut self.services),
            _ => Ok(()),
        }
    }

    pub(super) fn carry_out(&mut self, command: Command) -> Result<()> {
        let services = &mut self.services;
        match (command, &mut self.screen) {
            (Command::ShowStart, _) => self.show(Screen::Start(self.services.home.shelf())),
            (Command::Choose(source), _) => self.choose(source),
            (Command::Open(path), _) => self.open(&path),
            (Command::Resume(under), _) => self.resume_under(under),
            (Command::Library(command), _) => self.manage(command),
            (Command::Ask(task), _) => {
                self.ask(task);
                Ok(())
            }
            (Command::Browse(task), _) => self.browsed(desktop::pick_file(&task), task),
            (Command::BrowseFolders, _) => self.browsed(desktop::pick_folder(), FileTask::Open),
            (Command::Run(task, path), _) => self.run(task, path),
            (Command::Reveal(target), _) => desktop::reveal(&target),
            (Command::ShowManual, _) => desktop::show_manual(services.home.data()),
            (Command::Say(text), _) => {
                services.say(text);
                Ok(())
            }
            (Command::Dismiss, _) => {
                services.message = None;
                Ok(())
            }
            (Command::Studio(command), Screen::Start(_)) => self.decide_on_new_game(command),
            (Command::Seating(command), _) => self.seat(command),
            (Command::Finished(Finished::Writing(notice)), _) => notice.map(|it| services.say(it)),
            (Command::Finished(Finished::Download(task, address, copy)), _) => {
                self.downloaded(task, address, copy)
            }
            (Command::PlayAgain, Screen::Table(session)) => {
                let (ruleset, players) = (session.game.ruleset(), session.game.players());
                let lobby = Lobby::new(ruleset.clone(), players.into());
                self.show(Screen::Lobby(lobby))
            }
            (Command::Save, Screen::Table(session)) if session.tab != Tab::Files => {
                let again = |file| Command::Run(FileTask::Save, file);
                let next = session.file.clone().map_or(Command::Ask(Some(FileTask::Save)), again);
                self.carry_out(next)
            }
            (command, Screen::Table(session)) => session.carry_out(command, services),
            _ => Ok(()),
        }
    }

    pub(super) fn show(&mut self, screen: Screen) -> Result<()> {
        self.save_code()?;
        (self.new_game, self.resuming) = (None, None);
        let unsaved = self.close_session().err().map(Notice::Error);
        (self.screen, self.dialog, self.services.message) = (screen, None, unsaved);
        Ok(())
    }

    pub(super) fn show_session(&mut self, mut session: Session) -> Result<()> {
        let kept = session.follow_rules(&self.services);
        self.show(Screen::Table(Box::new(session))).and(kept)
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
                let game = lobby.start()?;
                self.sit_down(game)?;
            }
        }
        Ok(())
    }
}
