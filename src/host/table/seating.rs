//! Who sits where. Seats come and go in the lobby; in a game they only change hands.

use super::guests::same_name;
use super::{Answer, HostedTable, PageId};
use crate::bots::Bot;
use crate::game::Player;
use crate::host::wire::{GuestId, RoomStage};
use crate::ruleset::title;

pub struct TableSeat {
    pub name: String,
    pub guest: Option<GuestId>,
    pub bot: Option<Bot>,
    /// If so, a bot there only stands in until the person is back, or another takes the seat.
    pub is_for_a_person: bool,
}

impl TableSeat {
    pub fn player(&self) -> Player {
        self.bot.map_or_else(|| Player::person(&self.name), |bot| Player::bot(&self.name, bot))
    }

    pub fn is_free(&self) -> bool {
        self.guest.is_none() && (self.is_for_a_person || self.bot.is_none())
    }
}

impl HostedTable {
    pub(super) fn seat_of(&self, guest: GuestId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.guest == Some(guest))
    }

    /// Takes a free seat under `name`, if one is given, or takes back this browser's own.
    pub(super) fn join(&mut self, page: PageId, guest: GuestId, name: &str) -> Answer {
        if self.seat_of(guest).is_some() {
            return Err("You have a seat already.".into());
        }
        if let Some(owner) = self.own_seat(page, name) {
            self.hand_over(page, owner);
            return Ok(());
        } else if !name.is_empty() {
            self.rename(guest, name)?;
        }
        let name = self.name_of(guest);
        self.fill(TableSeat {
            name: name.clone(),
            guest: Some(guest),
            bot: None,
            is_for_a_person: true,
        })?;
        self.announce(format!("{name} has joined."));
        Ok(())
    }

    /// The seated guest of the same browser whom a page means to be, if it means to be no new one.
    fn own_seat(&self, page: PageId, name: &str) -> Option<GuestId> {
        let own = self.pages.get(&page)?.own.iter().copied();
        let mut own = own.filter(|&guest| self.seat_of(guest).is_some());
        if !name.is_empty() {
            return own.find(|&guest| same_name(&self.name_of(guest), name));
        }
        let has_room = self.seats.iter().any(TableSeat::is_free) || self.can_add_seat();
        own.clone().find(|&it| !self.is_connected(it)).or(own.next().filter(|_| !has_room))
    }

    fn can_add_seat(&self) -> bool {
        self.stage() == RoomStage::Lobby && self.seats.len() < *self.live.ruleset().players().end()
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
    pub(super) fn add_bot(&mut self, kind: &str, is_host: bool) -> Answer {
        let kind = if kind.is_empty() { Ok(Bot::Greedy) } else { kind.parse() };
        let bot = kind.map_err(|problem| problem.summary())?;
        if self.game().is_none() {
            let name = self.numbered_name(&format!("{} bot", title(&bot.to_string())));
            self.fill(TableSeat {
                name: name.clone(),
                guest: None,
                bot: Some(bot),
                is_for_a_person: false,
            })?;
            self.announce(format!("{name} has joined."));
            return Ok(());
        }
        let seat = self.first_deserted_seat().ok_or("Nobody has left, so no seat needs a bot.")?;
        if let Some(guest) = self.seats[seat].guest.filter(|_| !is_host) {
            self.check_long_gone(guest)?;
        }
        self.seats[seat].bot = Some(bot);
        self.seats_changed();
        self.announce(format!("A bot plays for {}.", self.seats[seat].name));
        Ok(())
    }

    /// Counts from the seat that is to act, which is the one that holds the others up.
    fn first_deserted_seat(&self) -> Option<usize> {
        let first = self.game()?.state().seat_to_act().unwrap_or_default();
        (first..self.seats.len()).chain(0..first).find(|&index| {
            let TableSeat { guest, bot, .. } = self.seats[index];
            bot.is_none() && guest.is_none_or(|guest| !self.is_connected(guest))
        })
    }

    /// Says whether there was a bot in a seat of this name.
    pub(super) fn remove_bot(&mut self, name: &str) -> bool {
        let is_it = |seat: &&mut TableSeat| seat.bot.is_some() && same_name(&seat.name, name);
        let Some(seat) = self.seats.iter_mut().find(is_it) else { return false };
        seat.bot = None;
        self.seats_changed();
        true
    }

    /// Sends away the bot that stood in for a guest.
    pub(super) fn take_back_seat(&mut self, guest: GuestId) {
        if self.seat_of(guest).and_then(|seat| self.seats[seat].bot.take()).is_some() {
            self.seats_changed();
            self.announce(format!("{} is back, and takes over from the bot.", self.name_of(guest)));
        }
    }

    fn fill(&mut self, seat: TableSeat) -> Answer {
        let seats = || self.seats.iter().enumerate().filter(|(_, old)| old.is_free());
        let own = seats().find(|(_, old)| same_name(&old.name, &seat.name));
        let best = own.or_else(|| seats().min_by_key(|(_, old)| old.bot.is_some()));
        match best.map(|(index, _)| index) {
            Some(index) => self.seats[index] = seat,
            None if self.can_add_seat() => self.seats.push(seat),
            None => return Err("Every seat is taken, but you can watch.".into()),
        }
        self.seats_changed();
        Ok(())
    }

    /// Between games, a bot does not keep the seat of somebody who has given it up.
    pub(super) fn clear_empty_seats(&mut self) {
        self.seats.retain(|seat| !seat.is_free());
        self.are_keys_saved = false;
    }

    pub(super) fn seats_changed(&mut self) {
        self.are_keys_saved = false;
        match self.game() {
            Some(_) => self.live.set_players(self.seats.iter().map(TableSeat::player)),
            None => self.clear_empty_seats(),
        }
    }
}
