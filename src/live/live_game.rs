use std::ops::Deref;
use std::sync::{Arc, mpsc};

use super::playing::Bots;
use super::reloading::{LiveRules, trial_game};
use super::saving::Autosave;
use super::signal::{self, Sender, Signal};
use crate::game::{Game, Save, SaveFile};
use crate::ruleset::{Recipe, Ruleset};
use crate::state::Action;
use crate::{Problem, Result};

/// A game with its rules' files, its bots and its save. It reads as the [`Game`] that it holds.
///
/// It does nothing by itself until it is told to [watch](Self::watch), to
/// [keep](Self::autosave_to) the game, or to [let bots move](Self::set_pace).
pub struct LiveGame {
    pub(super) game: Game,
    /// Otherwise the game is only there to hold the rules until one is dealt.
    pub(super) is_started: bool,
    pub(super) version: u64,
    pub(super) fault: Option<Problem>,
    /// Whether somebody chose to play on, although later actions exist.
    pub(super) is_going_on: bool,
    pub(super) rules: LiveRules,
    pub(super) bots: Bots,
    pub(super) autosave: Autosave,
    pub(super) signals: Sender,
    inbox: mpsc::Receiver<Signal>,
}

/// Something that has happened to a live game by itself.
#[derive(Debug)]
pub enum Event {
    /// Files have changed, and this is what [`LiveGame::reload`] made of them.
    Reloaded(Result<Option<Box<Game>>>),
    /// A bot has played.
    BotPlayed,
    /// A rule has failed for a bot, and is now the [fault](LiveGame::fault).
    BotFailed,
    /// The answer to [`LiveGame::ask_for_hint`].
    Hint(Action),
}

impl LiveGame {
    /// Takes over a game. Other threads call `wake` when [`Self::poll`] has work.
    pub fn new(game: Game, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (signals, inbox) = signal::channel(wake);
        Self {
            rules: LiveRules::new(game.ruleset().recipe().clone()),
            game,
            is_started: true,
            version: 0,
            fault: None,
            is_going_on: false,
            bots: Bots::default(),
            autosave: Autosave::default(),
            signals,
            inbox,
        }
    }

    /// Opens a save under the rules that it holds, or under `recipe` if those cannot be loaded.
    ///
    /// `file` is where it was read, if it is to be [kept](Self::autosave_to) there again.
    /// [`Self::set_recipe`] then moves it to the rules of today.
    pub fn resume(
        save: &Save,
        recipe: &Recipe,
        file: Option<&mut SaveFile>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self> {
        let as_saved = file.map_or_else(|| Game::open(save), |file| file.resume(save.clone()));
        let game = as_saved.or_else(|problem| {
            let today = Ruleset::load(recipe).and_then(|rules| Game::open_under(save, rules));
            today.map_err(|_| problem)
        })?;
        Ok(Self::new(game, wake))
    }

    /// Holds rules for which no game has been dealt yet.
    pub(crate) fn unstarted(
        ruleset: Arc<Ruleset>,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self> {
        let mut live = Self::new(trial_game(ruleset)?, wake);
        live.is_started = false;
        Ok(live)
    }

    /// The game, unless none has been dealt.
    pub(crate) fn started(&self) -> Option<&Game> {
        self.is_started.then_some(&self.game)
    }

    /// Sets the present game aside, and holds only the rules.
    pub(crate) fn end(&mut self) -> Result<()> {
        self.clear_file()?;
        self.take_up_next_rules();
        (self.is_started, self.is_going_on) = (false, false);
        self.changed();
        Ok(())
    }

    /// Sets the present game aside, and goes on with another under the same rules.
    pub(crate) fn start(&mut self, game: Game) -> Result<()> {
        self.end()?;
        (self.game, self.is_started) = (game, true);
        self.changed();
        Ok(())
    }

    /// Takes in what other threads have done: changed files, bots' choices, and a save to retry.
    pub fn poll(&mut self) -> Vec<Event> {
        let (mut events, mut must_reload) = (Vec::new(), false);
        for signal in Vec::from_iter(self.inbox.try_iter()) {
            match signal {
                Signal::FilesChanged => must_reload = true,
                Signal::Chosen(version, choice) => events.extend(self.take_choice(version, choice)),
                Signal::RetrySave => self.retry_save(),
            }
        }
        if must_reload {
            events.push(Event::Reloaded(self.reload()));
        }
        events
    }

    /// A number that grows whenever the table may look different.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Follows up any change to the game.
    pub(super) fn changed(&mut self) {
        self.version += 1;
        self.fault = None;
        self.wake_bot();
        self.write_save().ok();
    }
}

impl Deref for LiveGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl std::fmt::Debug for LiveGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "LiveGame({}, {} actions)", self.ruleset().id(), self.position())
    }
}
