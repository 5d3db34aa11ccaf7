//! Who sits where. Seats come and go in the lobby; in a game they only change hands.
//!
//! A finished game keeps its players. Whoever joins then gets a seat after theirs, for the next game.

use super::guests::same_name;
use super::{HostedTable, PageId, RequestResult};
use crate::bots::Bot;
use crate::game::Player;
use crate::host::wire::GuestId;
use crate::ruleset::title;

pub struct TableSeat {
    pub name: String,
    pub guest: Option<GuestId>,
    pub bot: Option<Bot>,
    /// If so, a bot there only stands in until the person is back, or another takes the seat.
    pub is_for_a_person: bool,
    /// The guest who gave it up, and so knows its secrets already.
    pub left_by: Option<GuestId>,
    /// Whether the host has brought it to the table, with a game, for any guest to take.
    pub is_offered: bool,
}

impl TableSeat {
    pub fn new(name: String, guest: Option<GuestId>, bot: Option<Bot>) -> Self {
        let is_for_a_person = guest.is_some();
        Self { name, guest, bot, is_for_a_person, left_by: None, is_offered: false }
    }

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

    /// Takes a seat under `name`, if one is given. That may be the seat of a namesake who is away.
    pub(super) fn join(
        &mut self,
        page: PageId,
        guest: GuestId,
        name: &str,
        is_host: bool,
    ) -> RequestResult {
        if self.seat_of(guest).is_some() {
            return Err("You have a seat already.".into());
        }
        if let Some(owner) = self.own_seat(page, name) {
            self.hand_over(page, owner);
            return Ok(());
        }
        let namesake = self.absentees().find(|&(seat, _)| same_name(&self.seats[seat].name, name));
        let namesake = namesake.map(|(seat, _)| seat);
        if namesake.is_none() && !name.is_empty() {
            self.rename(guest, name)?;
        }
        if self.is_between_games() {
            return self.join_next_game(guest, namesake, is_host);
        }
        let seat = namesake.or_else(|| self.best_free_seat(guest)).ok_or_else(|| self.no_room())?;
        if !is_host && (namesake.is_some() || self.hides_from(seat, guest)) {
            return self.claim_seat(guest, seat);
        }
        self.seat_guest(guest, seat);
        Ok(())
    }

    fn join_next_game(
        &mut self,
        guest: GuestId,
        namesake: Option<usize>,
        is_host: bool,
    ) -> RequestResult {
        if let Some(seat) = namesake {
            if !self.hides_from(seat, guest) {
                self.seat_guest(guest, seat);
                return Ok(());
            }
            let name = self.unseat(seat);
            self.rename(guest, &name)?;
        }
        self.make_room(is_host)?;
        let own = self.seats.iter().position(|seat| seat.left_by == Some(guest));
        let seat = own.unwrap_or_else(|| {
            self.seats.push(TableSeat::new(String::new(), None, None));
            self.seats.len() - 1
        });
        self.seat_guest(guest, seat);
        Ok(())
    }

    /// At a full table, frees the seat of whoever has been away the longest.
    fn make_room(&mut self, is_host: bool) -> RequestResult {
        if self.has_room() {
            return Ok(());
        }
        let absentee = self.absentees().min_by_key(|(_, guest)| self.guests[guest].last_seen);
        let (seat, guest) = absentee.ok_or_else(|| self.no_room())?;
        if !is_host {
            self.check_long_gone(guest)?;
        }
        let name = self.unseat(seat);
        self.announce(format!("{name} is away, so their seat is free again."));
        self.has_room().then_some(()).ok_or_else(|| self.no_room())
    }

    /// Frees the seat of somebody who is away, forgets them, and gives their name.
    fn unseat(&mut self, seat: usize) -> String {
        let name = self.seats[seat].name.clone();
        if let Some(guest) = self.seats[seat].guest {
            self.vacate(guest);
            self.forget_if_gone(guest);
        }
        name
    }

    /// Puts a guest in a seat. If that is somebody else's, they carry on under that name.
    pub(super) fn seat_guest(&mut self, guest: GuestId, seat: usize) {
        if let Some(old) = self.seats[seat].guest.and_then(|old| self.guests.remove(&old)) {
            self.guests.entry(guest).and_modify(|guest| guest.name = old.name);
        }
        let name = self.name_of(guest);
        self.seats[seat] = TableSeat::new(name.clone(), Some(guest), None);
        self.seats_changed();
        self.announce(format!("{name} has joined."));
    }

    /// The seats whose guests have no page open.
    fn absentees(&self) -> impl Iterator<Item = (usize, GuestId)> {
        let seated = self.seats.iter().enumerate().filter_map(|(at, seat)| Some((at, seat.guest?)));
        seated.filter(|&(_, guest)| !self.is_connected(guest))
    }

    /// Their own comes first, then one in their name, and one that a bot plays comes last.
    fn best_free_seat(&self, guest: GuestId) -> Option<usize> {
        let name = self.name_of(guest);
        let free = self.seats.iter().enumerate().filter(|(_, seat)| seat.is_free());
        let best = free.min_by_key(|(_, seat)| {
            (seat.left_by != Some(guest), !same_name(&seat.name, &name), seat.bot.is_some())
        });
        best.map(|(index, _)| index)
    }

    pub(super) fn has_room(&self) -> bool {
        let taken = self.seats.iter().filter(|seat| !seat.is_free()).count();
        let most = *self.live.next_ruleset().players().end();
        taken < if self.is_between_games() { most } else { self.seats.len() }
    }

    fn no_room(&self) -> String {
        let way_back = self.absentees().next().map(|(seat, _)| {
            let name = &self.seats[seat].name;
            format!(" If you are {name}, type /join {name}.")
        });
        format!("Every seat is taken, but you can watch.{}", way_back.unwrap_or_default())
    }

    /// The seated guest of the same browser whom a page means to be, if it means to be no new one.
    fn own_seat(&self, page: PageId, name: &str) -> Option<GuestId> {
        let own = self.pages.get(&page)?.own.iter().copied();
        let mut own = own.filter(|&guest| self.seat_of(guest).is_some());
        if !name.is_empty() {
            return own.find(|&guest| same_name(&self.name_of(guest), name));
        }
        own.clone().find(|&it| !self.is_connected(it)).or(own.next().filter(|_| !self.has_room()))
    }

    pub(super) fn leave(&mut self, guest: GuestId) -> RequestResult {
        self.seat_of(guest).ok_or("You have no seat to leave.")?;
        self.vacate(guest);
        self.announce(format!("{} has left their seat.", self.name_of(guest)));
        Ok(())
    }

    pub(super) fn vacate(&mut self, guest: GuestId) {
        if let Some(seat) = self.seat_of(guest) {
            (self.seats[seat].guest, self.seats[seat].left_by) = (None, Some(guest));
            self.seats_changed();
        }
    }

    /// Gives a bot a new seat in the lobby. In a game it takes over from somebody who has gone.
    pub(super) fn add_bot(&mut self, kind: &str, is_host: bool) -> RequestResult {
        if self.live.engine().has_no_rules() {
            return Err("Bots cannot play a game that has no rules.".into());
        }
        let kind = if kind.is_empty() { Ok(Bot::Greedy) } else { kind.parse() };
        let bot = kind.map_err(|problem| problem.summary())?;
        if self.game().is_none() {
            let name = self.numbered_name(&format!("{} bot", title(&bot.to_string())));
            self.make_room(is_host)?;
            self.seats.push(TableSeat::new(name.clone(), None, Some(bot)));
            self.seats_changed();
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

    /// Between games, a bot does not keep the seat of somebody who has given it up.
    pub(super) fn clear_empty_seats(&mut self) {
        self.seats.retain(|seat| !seat.is_free());
        self.are_keys_saved = false;
    }

    pub(super) fn seats_changed(&mut self) {
        self.are_keys_saved = false;
        let players = self.game().map_or(0, |game| game.players().len());
        self.seats.extract_if(players.., |seat| seat.is_free()).for_each(drop);
        self.name_players();
    }

    /// Tells a game that is going on who is in its seats. It may have been finished a moment ago.
    pub(super) fn name_players(&mut self) {
        if self.is_between_games() {
            return;
        }
        for TableSeat { name, guest, .. } in self.seats.split_off(self.live.players().len()) {
            self.announce(format!("The game goes on after all, so {name} watches."));
            guest.into_iter().for_each(|guest| self.forget_if_gone(guest));
            self.are_keys_saved = false;
        }
        let players = Vec::from_iter(self.seats.iter().map(TableSeat::player));
        if players != self.live.players() {
            self.live.set_players(players);
        }
    }
}
