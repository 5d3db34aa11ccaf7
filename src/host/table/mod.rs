//! The one thread that owns the game. It takes events in order, saves, and only then tells pages.

mod by_hand;
mod chat;
mod claim;
mod decision;
mod guests;
mod mailbox;
mod notes;
mod opening;
mod play;
mod proposal;
mod publish;
mod reload;
mod saving;
mod seating;

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc;
use std::time::Duration;

use tokio::sync::OwnedSemaphorePermit;

use claim::SeatClaim;
use decision::Decision;
use guests::{BrowserTab, Guest};
pub use mailbox::{Inbox, Outbox, mailbox};
use proposal::Proposal;
use seating::TableSeat;

use super::secret::Secret;
use super::store::{Keys, Store};
use super::wire::{ChatLine, Faces, GuestId, Hello, Message, Request, RoomStage};
use crate::game::{Game, Note};
use crate::live::{self, LiveGame};
use crate::ruleset::Recipe;
use crate::{Problem, Result};

/// Pages hear of changes after at most this many events, however busy the table is.
const BATCH: usize = 64;

const ONLY_THE_HOST: &str = "Only the host can do that.";

/// One open page. A guest can have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageId(pub u64);

pub enum TableEvent {
    Page {
        page: PageId,
        event: PageEvent,
        _place: OwnedSemaphorePermit,
    },
    /// The live game has something to take in.
    Live,
    Recipe(Recipe),
    Stop,
}

pub enum PageEvent {
    Opened(Hello, Outbox),
    Asked(Request),
    Closed,
}

/// A request's result, or the reason to give the guest for refusing it.
type RequestResult<T = ()> = std::result::Result<T, String>;

pub struct HostedTable {
    /// In the lobby it holds only the rules.
    live: LiveGame,
    decision: Decision,
    proposal: Option<Proposal>,
    claim: Option<SeatClaim>,
    bot_pause: Duration,
    patience: Duration,
    /// Whether the host lets every player move things by hand.
    allows_hands: bool,

    seats: Vec<TableSeat>,
    guests: BTreeMap<GuestId, Guest>,
    guests_seen: u64,
    removed: VecDeque<Secret>,
    pages: BTreeMap<PageId, BrowserTab>,
    chat: VecDeque<ChatLine>,
    faces: Faces,
    /// The ids of the latest notes, so that one that is sent twice is kept once.
    received_notes: VecDeque<u64>,
    /// Notes that have come since the table opened, for another game than the one on it.
    other_notes: Vec<Note>,

    store: Store,
    keys: Keys,
    are_keys_saved: bool,
    /// What the designer was last told is wrong with the rules' files.
    told_broken: Option<Problem>,
    /// What last failed or was stopped under the rules that are in use.
    play_problem: Option<Problem>,
    disk_problem: Option<Problem>,
}

impl HostedTable {
    /// Serves until it is told to stop, and then says whether all is saved.
    ///
    /// After each batch of events it calls `report`.
    pub fn run(
        mut self,
        events: &mpsc::Receiver<TableEvent>,
        report: impl Fn(&Self),
    ) -> Result<()> {
        while let Ok(first) = events.recv() {
            for event in std::iter::once(first).chain(events.try_iter()).take(BATCH) {
                match event {
                    TableEvent::Page { page, event, .. } => self.attend(page, event),
                    TableEvent::Live => {
                        self.live.poll().into_iter().for_each(|it| self.hear_of(it));
                    }
                    TableEvent::Recipe(recipe) => {
                        let reloaded = self.live.set_recipe(recipe);
                        self.tell_of(reloaded);
                    }
                    TableEvent::Stop => return self.close(),
                }
                self.follow_up();
            }
            self.settle_proposal();
            self.follow_up();
            self.keep();
            self.publish();
            report(&self);
        }
        self.close()
    }

    fn follow_up(&mut self) {
        self.settle_claim();
        self.name_players();
        self.follow_decision();
    }

    /// The game, or none in the lobby.
    pub fn game(&self) -> Option<&Game> {
        self.live.started()
    }

    fn hear_of(&mut self, event: live::Event) {
        match event {
            live::Event::Reloaded(reloaded) => self.tell_of(reloaded),
            live::Event::BotPlayed => self.tell_of_ending(),
            live::Event::BotFailed => {
                let excuse = self.live.fault().cloned().map(|problem| self.fault(problem));
                excuse.into_iter().for_each(|excuse| self.announce(excuse));
            }
            live::Event::Hint(action) => self.give_hint(&action),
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

    fn answer(&mut self, id: PageId, request: Request) -> RequestResult {
        let Some(page) = self.pages.get_mut(&id) else { return Ok(()) };
        let (guest, is_host) = (page.guest, page.is_host);
        match request {
            Request::Say { text } => self.hear(id, guest, &text),
            Request::Note { id: number, text, moment } => {
                self.receive_note(id, guest, number, &text, moment)
            }
            Request::Remove { .. } if !is_host => Err(ONLY_THE_HOST.into()),
            Request::Remove { guest: other } => self.remove_guest(guest, other),
            Request::Act { version, offer } => self.act(guest, version, offer),
            Request::Preview { version, offer } => self.preview(id, guest, version, offer),
            Request::Hint { version } => self.ask_for_hint(guest, version),
            Request::ByHand { words } => self.move_by_hand(guest, is_host, &words),
            Request::Earlier { before } => {
                self.tell_earlier(id, guest, before);
                Ok(())
            }
            Request::Look(look) => {
                page.look = publish::PageLook::new(look);
                Ok(())
            }
        }
    }

    fn reply(&mut self, page: PageId, message: &Message<'_>) {
        if let Some(page) = self.pages.get_mut(&page) {
            page.outbox.send(message);
        }
    }

    fn is_between_games(&self) -> bool {
        self.game().is_none() || self.live.holds_result()
    }

    fn stage(&self) -> RoomStage {
        match self.game() {
            None => RoomStage::Lobby,
            Some(_) if self.live.is_paused() => RoomStage::Paused,
            Some(game) if game.state().is_over() => RoomStage::Over,
            Some(_) => RoomStage::Playing,
        }
    }
}
