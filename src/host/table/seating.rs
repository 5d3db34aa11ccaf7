//! Who sits where. Seats come and go in the lobby; in a game they only change hands.

use super::guests::same_name;
use super::{Answer, Table};
use crate::bots::Bot;
use crate::game::Player;
use crate::host::wire::{GuestId, Stage};
use crate::ruleset::title;

pub struct Seat {
    pub name: String,
    pub guest: Option<GuestId>,
    /// If the seat has a guest too, the bot stands in until they are back.
    pub bot: Option<Bot>,
}

impl Seat {
    pub fn player(&self) -> Player {
        self.bot.map_or_else(|| Player::person(&self.name), |bot| Player::bot(&self.name, bot))
    }

    pub fn is_empty(&self) -> bool {
        self.guest.is_none() && self.bot.is_none()
    }
}

impl Table {
    pub(super) fn seat_of(&self, guest: GuestId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.guest == Some(guest))
    }

    pub(super) fn join(&mut self, guest: GuestId) -> Answer {
        if self.seat_of(guest).is_some() {
            return Err("You have a seat already.".into());
        }
        let name = self.name_of(guest);
        self.fill(Seat { name: name.clone(), guest: Some(guest), bot: None })?;
        self.announce(format!("{name} has joined."));
        Ok(())
    }

    pub(super) fn leave(&mut self, guest: GuestId) -> Answer {
        self.seat_of(guest).ok_or("You have no seat to leave.")?;
        self.vacate(guest);
        self.announce(format!("{} has left their seat.", self.name_of(guest)));
        Ok(())
    }

    pub(super) fn vacate(&mut self, guest: GuestId) {
        if let Some(seat) = self.seat_of(guest) {
            self.seats[seat].guest = None;
            self.seats_changed();
        }
    }

    /// Gives a bot a new seat in the lobby. In a game it takes over from somebody who has gone.
    pub(super) fn add_bot(&mut self, kind: &str) -> Answer {
        let kind = if kind.is_empty() { Ok(Bot::Greedy) } else { kind.parse() };
        let bot = kind.map_err(|problem| problem.summary())?;
        if self.game().is_none() {
            let name = self.numbered_name(&format!("{} bot", title(&bot.to_string())));
            self.fill(Seat { name: name.clone(), guest: None, bot: Some(bot) })?;
            self.announce(format!("{name} has joined."));
            return Ok(());
        }
        let seat = self.first_deserted_seat().ok_or("Nobody has left, so no seat needs a bot.")?;
        self.seats[seat].bot = Some(bot);
        self.seats_changed();
        self.announce(format!("A bot plays for {}.", self.seats[seat].name));
        Ok(())
    }

    /// Counts from the seat that is to act, which is the one that holds the others up.
    fn first_deserted_seat(&self) -> Option<usize> {
        let first = self.game()?.state().seat_to_act().unwrap_or_default();
        (first..self.seats.len()).chain(0..first).find(|&index| {
            let Seat { guest, bot, .. } = self.seats[index];
            bot.is_none() && guest.is_none_or(|guest| !self.is_connected(guest))
        })
    }

    pub(super) fn remove_bot(&mut self, name: &str) -> Answer {
        let seat =
            self.seats.iter_mut().find(|seat| seat.bot.is_some() && same_name(&seat.name, name));
        seat.ok_or_else(|| format!("Nobody here is called \"{name}\"."))?.bot = None;
        self.seats_changed();
        Ok(())
    }

    /// Sends away the bot that stood in for a guest.
    pub(super) fn take_back_seat(&mut self, guest: GuestId) {
        if self.seat_of(guest).and_then(|seat| self.seats[seat].bot.take()).is_some() {
            self.seats_changed();
            self.announce(format!("{} is back, and takes over from the bot.", self.name_of(guest)));
        }
    }

    fn fill(&mut self, seat: Seat) -> Answer {
        let empty = || (0..self.seats.len()).filter(|&index| self.seats[index].is_empty());
        let own = empty().find(|&index| same_name(&self.seats[index].name, &seat.name));
        match (own.or_else(|| empty().next()), self.stage()) {
            (Some(index), _) => self.seats[index] = seat,
            (None, Stage::Lobby) if self.seats.len() < *self.live.ruleset().players().end() => {
                self.seats.push(seat);
            }
            (None, _) => return Err("Every seat is taken, but you can watch.".into()),
        }
        self.seats_changed();
        Ok(())
    }

    pub(super) fn clear_empty_seats(&mut self) {
        self.seats.retain(|seat| !seat.is_empty());
        self.are_seats_saved = false;
    }

    pub(super) fn seats_changed(&mut self) {
        self.are_seats_saved = false;
        match self.game() {
            Some(_) => self.live.set_players(self.seats.iter().map(Seat::player)),
            None => self.clear_empty_seats(),
        }
    }
}
