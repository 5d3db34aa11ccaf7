//! Brings every page up to date. Pages that may see the same get the same bytes.

use std::collections::HashMap;

use super::{HostedTable, TableSeat};
use crate::art::{Face, seat_colour};
use crate::bots::Bot;
use crate::game::Game;
use crate::host::wire::{GameView, Message, Person, RoomSeat, RoomView};
use crate::host::{Attendee, Status, limits};
use crate::{Problem, Result};

/// One of a few shapes of window, so that many watchers do not need as many layouts.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct WindowShape(i8);

/// A viewer's seat, and their window.
pub type Sight = (Option<usize>, WindowShape);

impl WindowShape {
    pub fn nearest(aspect: f32) -> Self {
        Self((aspect.log2() * 2.0).round().clamp(-3.0, 6.0) as i8)
    }

    fn aspect(self) -> f32 {
        (f32::from(self.0) / 2.0).exp2()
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
        let is_current = |shown: Option<(u64, Sight)>| shown.is_some_and(|(at, _)| at == version);
        if !self.pages.values().any(|page| is_current(page.shown)) {
            self.faces.tidy()?;
        }
        let mut views = HashMap::new();
        for page in self.pages.values_mut() {
            let seat = self.seats.iter().position(|seat| seat.guest == Some(page.guest));
            let seat = seat.filter(|&seat| seat < game.players().len());
            let now = (version, (seat, page.window));
            if page.shown.replace(now) == Some(now) {
                continue;
            }
            let view = views.entry(now.1).or_insert_with(|| {
                let chooser = seat.and_then(|seat| game.for_chooser(seat));
                GameView::new(
                    chooser.as_ref().unwrap_or(game),
                    (self.keys.games, self.decision.number),
                    seat,
                    page.window.aspect(),
                    &mut self.faces,
                )
                .map(|view| Message::View(&view).encode())
            });
            view.iter().for_each(|view| page.outbox.show_view(view));
        }
        views.into_values().try_for_each(|view| view.map(drop))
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
            bots: Bot::ALL.iter().map(Bot::to_string).collect(),
            stage: self.stage(),
            game: self.keys.games,
            waiting_moves: self.game().map_or(0, Game::kept_actions),
            proposal: self.shown_claim().or_else(|| self.shown_proposal()),
            has_room: self.has_room(),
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
            problem: self.problem().cloned(),
        }
    }

    pub(super) fn problem(&self) -> Option<&Problem> {
        self.disk_problem.as_ref().or(self.live.broken()).or(self.play_problem.as_ref())
    }
}
