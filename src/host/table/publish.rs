//! Brings every page up to date. Pages that may see the same get the same bytes.

use std::collections::HashMap;

use super::{HostedTable, PageId, TableSeat};
use crate::art::{Face, seat_colour};
use crate::bots::Bot;
use crate::game::Game;
use crate::host::wire::{GameView, GuestId, Look, Message, Person, RoomSeat, RoomView};
use crate::host::{Attendee, Status, limits};
use crate::view::{LogLine, Viewpoint};
use crate::{Problem, Result};

/// How a page wants the table shown.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct PageLook {
    /// One of a few shapes of window, so that many watchers do not need as many layouts.
    shape: i8,
    is_small: bool,
    is_by_hand: bool,
    hand_order: Vec<String>,
}

/// A viewer's seat, and how they look at the table.
pub type Sight = (Option<usize>, PageLook);

/// How many actions a page is told of each time that it asks for earlier ones.
const EARLIER_ACTIONS: usize = 100;

impl PageLook {
    pub fn new(Look { aspect, is_small, is_by_hand, hand_order }: Look) -> Self {
        let shape = (aspect.log2() * 4.0).round().clamp(-10.0, 12.0) as i8;
        Self { shape, is_small, is_by_hand, hand_order }
    }

    fn viewpoint(&self, seat: Option<usize>) -> Viewpoint {
        Viewpoint {
            is_small: self.is_small,
            is_by_hand: self.is_by_hand,
            hand_order: self.hand_order.clone(),
            ..Viewpoint::new(seat, (f32::from(self.shape) / 4.0).exp2())
        }
    }
}

impl HostedTable {
    pub(super) fn publish(&mut self) {
        self.publish_room();
        if let Err(problem) = self.publish_views() {
            self.pause_for(problem);
            self.publish_room();
        }
    }

    fn publish_room(&mut self) {
        let room = Message::Room(&self.room()).encode();
        self.pages.values().for_each(|page| page.outbox.show_room(&room));
    }

    /// If a rule fails for one seat, the others still get their views.
    fn publish_views(&mut self) -> Result<()> {
        let Some(game) = self.live.started() else { return Ok(()) };
        let version = self.live.version();
        if !self.pages.values().any(|page| page.shown.as_ref().is_some_and(|it| it.0 == version)) {
            self.faces.tidy()?;
        }
        let (mut views, are_hands_free) = (HashMap::new(), self.are_hands_free());
        for page in self.pages.values_mut() {
            let seat = self.seats.iter().position(|seat| seat.guest == Some(page.guest));
            let seat = seat.filter(|&seat| seat < game.players().len());
            let may_handle = seat.is_some() && (page.is_host || are_hands_free);
            let look =
                PageLook { is_by_hand: page.look.is_by_hand && may_handle, ..page.look.clone() };
            let now = Some((version, (seat, look.clone())));
            if std::mem::replace(&mut page.shown, now.clone()) == now {
                continue;
            }
            let view = views.entry((seat, look.clone())).or_insert_with(|| {
                let chooser = seat.and_then(|seat| game.for_chooser(seat));
                GameView::new(
                    chooser.as_ref().unwrap_or(game),
                    (self.keys.games, self.decision.number),
                    &look.viewpoint(seat),
                    &mut self.faces,
                )
                .map(|view| Message::View(&view).encode())
            });
            view.iter().for_each(|view| page.outbox.show_view(view));
        }
        views.into_values().try_for_each(|view| view.map(drop))
    }

    /// A view tells only of the latest actions, so that a move costs the same in a long game.
    pub(super) fn tell_earlier(&mut self, page: PageId, guest: GuestId, before: usize) {
        let Some(game) = self.game().filter(|game| before <= game.position()) else { return };
        let seat = self.seat_of(guest).filter(|&seat| seat < game.players().len());
        let first = before.saturating_sub(EARLIER_ACTIONS);
        let lines = (first..before).filter_map(|it| LogLine::new(game, it, seat)).collect();
        self.reply(page, &Message::Earlier { first, before, lines });
    }

    fn room(&mut self) -> RoomView {
        let seat = |(index, seat): (usize, &TableSeat)| RoomSeat {
            name: seat.name.clone(),
            colour: seat_colour(index),
            guest: seat.guest,
            bot: seat.bot.map(|bot| bot.to_string()),
        };
        let people = self.guests.iter().map(|(&id, guest)| Person {
            id,
            name: guest.name.clone(),
            is_connected: self.is_connected(id),
        });
        let ruleset =
            if self.is_between_games() { self.live.next_ruleset() } else { self.live.ruleset() };
        RoomView {
            people: people.collect(),
            title: ruleset.name().to_owned(),
            about: ruleset.about().to_owned(),
            icon: self.faces.name(Face::Icon(ruleset.icon().clone())),
            rules: self.faces.show_rules(ruleset),
            fewest: *ruleset.players().start(),
            most: *ruleset.players().end(),
            bots: Bot::ALL
                .iter()
                .filter(|_| !self.live.engine().has_no_rules())
                .map(Bot::to_string)
                .collect(),
            stage: self.stage(),
            game: self.keys.games,
            waiting_moves: self.game().map_or(0, Game::kept_actions),
            proposal: self.shown_claim().or_else(|| self.shown_proposal()),
            has_room: self.has_room(),
            are_hands_free: self.are_hands_free(),
            longest_line: limits::TEXT,
            longest_note: limits::NOTE,
            seats: self.seats.iter().enumerate().map(seat).collect(),
        }
    }

    pub fn status(&self) -> Status {
        let attendees = self.guests.iter().map(|(&id, guest)| Attendee {
            name: guest.name.clone(),
            seat: self.seat_of(id),
            is_connected: self.is_connected(id),
        });
        Status {
            attendees: attendees.collect(),
            actions: self.game().map(Game::position),
            notes: self.game().map(|game| game.notes().to_vec()).unwrap_or_default(),
            other_notes: self.other_notes.clone(),
            problem: self.problem(),
        }
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        let own = self.disk_problem.as_ref().or(self.live.broken()).or(self.play_problem.as_ref());
        own.cloned().or_else(|| self.live.failed_download())
    }
}
