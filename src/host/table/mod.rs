//! The one thread that owns the game. It takes events in order, saves, and only then tells pages.

mod chat;
mod guests;
mod keeping;
mod mailbox;
mod play;
mod publish;
mod reload;
mod seating;

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, mpsc};

use tokio::sync::OwnedSemaphorePermit;

use guests::{Guest, Page};
pub use mailbox::{Inbox, Outbox, mailbox};
use seating::Seat;

use super::Status;
use super::secret::Secret;
use super::store::{Keys, Store};
use super::thinker::Question;
use super::wire::{Faces, GuestId, Hello, Line, Message, Request, Stage};
use crate::files::Watcher;
use crate::game::Game;
use crate::ruleset::{Recipe, Ruleset};
use crate::state::Action;
use crate::{Problem, Result};

/// Pages hear of changes after at most this many events, however busy the table is.
const BATCH: usize = 64;

/// One open page. A guest can have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageId(pub u64);

pub enum Event {
    Page { page: PageId, event: PageEvent, _place: OwnedSemaphorePermit },
    Chosen { version: u64, choice: Result<Action> },
    FilesChanged,
    Recipe(Recipe),
    Stop,
}

pub enum PageEvent {
    Opened(Hello, Outbox),
    Asked(Request),
    Closed,
}

/// A request's result, or the reason to give the guest for refusing it.
type Answer<T = ()> = std::result::Result<T, String>;

pub struct Table {
    /// The rules that are wanted, which may be broken.
    recipe: Recipe,
    /// The last rules that worked.
    ruleset: Arc<Ruleset>,
    /// None in the lobby.
    game: Option<Game>,
    /// Counts every change to what the game looks like.
    version: u64,
    /// Whether play waits for the rules to change, or for somebody to say that it goes on.
    is_paused: bool,
    next_seed: Option<u64>,

    seats: Vec<Seat>,
    guests: BTreeMap<GuestId, Guest>,
    guests_seen: u64,
    removed: VecDeque<Secret>,
    pages: BTreeMap<PageId, Page>,
    chat: VecDeque<Line>,
    faces: Faces,

    store: Store,
    keys: Keys,
    is_game_saved: bool,
    are_seats_saved: bool,
    /// Why the wanted rules are not in use.
    load_problem: Option<Problem>,
    /// What last failed or was stopped under the rules that are in use.
    play_problem: Option<Problem>,
    disk_problem: Option<Problem>,

    events: mpsc::Sender<Event>,
    watcher: Option<Watcher>,
    thinker: mpsc::Sender<Question>,
    /// The version about which a bot was last asked.
    asked: Option<u64>,
}

impl Table {
    /// Serves until it is told to stop. After each batch of events it calls `report`.
    pub fn run(mut self, events: &mpsc::Receiver<Event>, report: impl Fn(Status)) {
        while let Ok(first) = events.recv() {
            let mut must_reload = false;
            for event in std::iter::once(first).chain(events.try_iter()).take(BATCH) {
                match event {
                    Event::Page { page, event, .. } => self.attend(page, event),
                    Event::Chosen { version, choice } => self.play_for_bot(version, choice),
                    Event::FilesChanged => must_reload = true,
                    Event::Recipe(recipe) => {
                        self.follow(recipe);
                        must_reload = true;
                    }
                    Event::Stop => return self.keep(),
                }
            }
            if must_reload {
                self.reload();
            }
            self.keep();
            self.publish();
            self.ask_bot();
            report(self.status());
        }
    }

    fn attend(&mut self, page: PageId, event: PageEvent) {
        match event {
            PageEvent::Opened(hello, outbox) => self.admit(page, &hello, outbox),
            PageEvent::Closed => self.see_off(page),
            PageEvent::Asked(request) => {
                if let Err(reason) = self.answer(page, request) {
                    self.reply(page, &Message::Refused { reason: &reason });
                }
            }
        }
    }

    fn answer(&mut self, id: PageId, request: Request) -> Answer {
        let Some(page) = self.pages.get_mut(&id) else { return Ok(()) };
        let guest = page.guest;
        match request {
            Request::Say { text } => self.hear(id, guest, &text),
            Request::Act { version, offer } => self.act(guest, version, offer),
            Request::Preview { version, offer } => self.preview(id, guest, version, offer),
            Request::Resize { aspect } => {
                page.window = publish::Window::nearest(aspect);
                Ok(())
            }
        }
    }

    fn reply(&mut self, page: PageId, message: &Message<'_>) {
        if let Some(page) = self.pages.get_mut(&page) {
            page.outbox.send(message);
        }
    }

    fn stage(&self) -> Stage {
        match &self.game {
            None => Stage::Lobby,
            Some(_) if self.is_paused => Stage::Paused,
            Some(game) if game.state().is_over() => Stage::Over,
            Some(_) => Stage::Playing,
        }
    }

    /// Makes every view, offer and bot's thought so far stale.
    fn game_changed(&mut self) {
        self.version += 1;
        self.is_game_saved = false;
    }
}
