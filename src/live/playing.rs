//! The moves of people and of bots, and going back and forth among them.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::bot_thread::{self, BotQuestion};
use super::{Event, LiveGame};
use crate::bots::Bot;
use crate::game::{Game, Note, Player, Save};
use crate::state::{Action, State};
use crate::{Problem, Result};

#[derive(Default)]
pub(super) struct Bots {
    /// The least time that one takes over an action. With none, they do not move by themselves.
    pace: Option<Duration>,
    /// Whether a person who can only pass is spared the question.
    skips_lone_passes: bool,
    thread: Option<mpsc::Sender<BotQuestion>>,
    /// What the answer for the present version is wanted for.
    awaited: Option<Purpose>,
}

#[derive(Clone, Copy)]
enum Purpose {
    Move,
    Hint,
}

impl LiveGame {
    /// Plays a legal action, or a move by hand. If that drops later actions, the game as it was is set aside first.
    ///
    /// If a rule fails, or that cannot be done, the game stays as it was.
    pub fn play(&mut self, action: &Action) -> Result<()> {
        let mut note = None;
        if self.game.would_drop_actions(action) {
            self.save_at_its_end()
                .map_err(|problem| problem.with_help("playing on would lose the later actions"))?;
            let mut whole = self.game.clone();
            whole.go_to(usize::MAX);
            note = note_of_taking_back(&whole, self.position());
        }
        if let Err(problem) = self.game.play(action) {
            self.write_save().ok();
            return Err(problem);
        }
        note.into_iter().for_each(|note| self.game.insert_note(note));
        if self.bots.skips_lone_passes {
            self.pass_if_alone();
        }
        self.is_going_on = self.game.has_later_actions();
        self.changed();
        Ok(())
    }

    /// As [`Game::give_floor`].
    pub fn give_floor(&mut self, seat: usize) -> Result<bool> {
        let is_new = self.state().seat_to_act() != Some(seat);
        let has_floor = self.game.give_floor(seat)?;
        if has_floor && is_new {
            self.changed();
        }
        Ok(has_floor)
    }

    /// From now on, passes for a person whenever a move leaves them nothing else to choose.
    pub fn skip_lone_passes(&mut self) {
        self.bots.skips_lone_passes = true;
    }

    fn pass_if_alone(&mut self) {
        // Rules under which everybody passes for ever must still let people get a word in.
        const MOST_IN_A_ROW: usize = 16;
        for _ in 0..MOST_IN_A_ROW {
            let seat = self.state().seat_to_act().filter(|&it| self.players()[it].bot.is_none());
            let pass = seat.and(self.game.lone_pass()).filter(|it| !self.would_drop_actions(it));
            // If its rule fails, the pass is offered after all, and fails where that can be told.
            if pass.cloned().is_none_or(|pass| self.game.play(&pass).is_err()) {
                break;
            }
        }
    }

    /// Shows the game after this many actions. The bots wait there until [`Self::unpause`].
    pub fn go_to(&mut self, position: usize) {
        self.game.go_to(position);
        self.is_going_on = false;
        self.changed();
    }

    /// Drops the actions after this many for good, as a slip. A finished game is still set aside.
    ///
    /// If they [showed anything](Game::has_shown_anything_since), a note says so.
    pub fn take_back_to(&mut self, position: usize) {
        let note = note_of_taking_back(&self.game, position);
        self.game.go_to(position);
        self.game.drop_later_actions();
        note.into_iter().for_each(|note| self.game.insert_note(note));
        self.allow_shorter_save();
        self.changed();
    }

    /// Lets play go on from the moment on the table, after a fault or before later actions.
    pub fn unpause(&mut self) {
        self.is_going_on = true;
        self.changed();
    }

    /// Whether play waits for the rules to change, or for [`Self::unpause`].
    pub fn is_paused(&self) -> bool {
        self.fault.is_some() || (self.game.has_later_actions() && !self.is_going_on)
    }

    /// The error of a rule that failed at this moment of the game.
    pub fn fault(&self) -> Option<&Problem> {
        self.fault.as_ref()
    }

    /// Pauses at a rule that has failed, until the game or its rules change.
    pub fn pause_for(&mut self, fault: Problem) {
        (self.fault, self.bots.awaited) = (Some(fault), None);
    }

    /// Says who has the first seats, or all of them.
    pub fn set_players(&mut self, players: impl IntoIterator<Item = Player>) {
        self.game.players_mut().iter_mut().zip(players).for_each(|(seat, player)| *seat = player);
        self.changed();
    }

    /// Attaches a remark to the present moment.
    pub fn add_note(&mut self, author: impl Into<String>, text: impl Into<String>) {
        self.game.add_note(author, text);
        self.write_save().ok();
    }

    /// Attaches a remark to its own moment.
    pub(crate) fn insert_note(&mut self, note: Note) {
        self.game.insert_note(note);
        self.write_save().ok();
    }

    /// As [`Game::draw_next`].
    pub fn draw_next(&mut self, kind: &str) -> Result<()> {
        self.game.draw_next(kind).map(|()| self.changed())
    }

    /// As [`Game::redraw_as`].
    pub fn redraw_as(&mut self, kind: &str) -> Result<bool> {
        self.game.redraw_as(kind).inspect(|_| self.changed())
    }

    /// Keeps up with a game that is being played elsewhere. One who is looking back stays there.
    pub fn follow(&mut self, save: &Save) -> Result<()> {
        let looked_at = Some(self.position()).filter(|&position| position < self.length());
        self.game.follow(save)?;
        looked_at.into_iter().for_each(|position| self.game.go_to(position));
        self.changed();
        Ok(())
    }

    /// Lets bots move by themselves, taking at least this long over an action, or with none stops them.
    pub fn set_pace(&mut self, pace: Option<Duration>) {
        if std::mem::replace(&mut self.bots.pace, pace) != pace {
            self.wake_bot();
        }
    }

    /// Lets the bots play, on this thread, until it is a person's move or the game ends.
    ///
    /// They do not wait at a pause. The game is saved once, afterwards.
    pub fn play_bots_now(&mut self) -> Result<()> {
        let played = Bot::play_on(&mut self.game);
        self.changed();
        played
    }

    /// Asks what a bot would do now. The answer is an [`Event::Hint`], unless the game moves on.
    ///
    /// There is no hint while a bot is choosing its own move.
    pub fn ask_for_hint(&mut self, bot: Bot) {
        self.ask_for_hint_for(self.state().seat_to_act().unwrap_or_default(), bot);
    }

    /// The same for a seat that is choosing at the same time as others.
    pub(crate) fn ask_for_hint_for(&mut self, seat: usize, bot: Bot) {
        if !matches!(self.bots.awaited, Some(Purpose::Move)) {
            let state = self.for_chooser(seat).as_ref().unwrap_or(&self.game).state().clone();
            self.ask(bot, state, Purpose::Hint, Duration::ZERO);
        }
    }

    /// Whether a bot is working out a move or a hint.
    pub fn is_thinking(&self) -> bool {
        self.bots.awaited.is_some()
    }

    pub(super) fn wake_bot(&mut self) {
        self.bots.awaited = None;
        let Some(pace) = self.bots.pace.filter(|_| self.is_started && !self.is_paused()) else {
            return;
        };
        match Bot::to_act(&self.game) {
            Ok(bot) => bot
                .into_iter()
                .for_each(|bot| self.ask(bot, self.state().clone(), Purpose::Move, pace)),
            Err(problem) => self.pause_for(problem),
        }
    }

    fn ask(&mut self, bot: Bot, state: State, purpose: Purpose, pause: Duration) {
        let start = || bot_thread::start(self.signals.clone());
        match self.bots.thread.take().map_or_else(start, Ok) {
            Ok(thread) => {
                let seed = self.seed();
                let not_before = Instant::now() + pause;
                thread
                    .send(BotQuestion { version: self.version, bot, state, seed, not_before })
                    .ok();
                (self.bots.thread, self.bots.awaited) = (Some(thread), Some(purpose));
            }
            Err(problem) => self.pause_for(problem),
        }
    }

    pub(super) fn take_choice(&mut self, version: u64, choice: Result<Action>) -> Option<Event> {
        let event = match self.bots.awaited.take_if(|_| version == self.version)? {
            Purpose::Hint => choice.map(Event::Hint),
            Purpose::Move => choice.and_then(|it| self.play(&it)).map(|()| Event::BotPlayed),
        };
        Some(event.unwrap_or_else(|problem| {
            self.pause_for(problem);
            Event::BotFailed
        }))
    }
}

/// What the save must say if a person takes back the actions after the first `kept`.
fn note_of_taking_back(game: &Game, kept: usize) -> Option<Note> {
    let mut players = (kept + 1..=game.position()).filter_map(|action| game.actor(action));
    let person = players.find(|&seat| game.players()[seat].bot.is_none())?;
    let moves = crate::words::count((game.position() - kept) as u64, "move");
    let text = format!("Took back {moves} here, after something hidden had been shown.");
    let note = Note::new(kept, game.players()[person].name.clone(), text);
    game.has_shown_anything_since(kept).then_some(note)
}
