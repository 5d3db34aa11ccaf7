//! Who is at the table. A guest is remembered while they have a page open or a seat.

use super::chat::tidy;
use super::publish::{Sight, Window};
use super::{Answer, Outbox, PageId, Table};
use crate::Result;
use crate::host::limits;
use crate::host::secret::Secret;
use crate::host::wire::{GuestId, Hello, Message};

const REMOVED: &str = "The host has removed you from this table.";

pub struct Guest {
    pub name: String,
    /// Whoever shows this is this guest.
    pub token: Secret,
}

pub struct Page {
    pub guest: GuestId,
    pub is_host: bool,
    pub outbox: Outbox,
    pub window: Window,
    /// The version and the sight of the last view that it was given.
    pub shown: Option<(u64, Sight)>,
}

impl Table {
    pub(super) fn admit(&mut self, page: PageId, hello: &Hello, mut outbox: Outbox) {
        let is_host = hello.host_key.as_ref().is_some_and(|key| self.keys.host_key.is(key));
        let mut tokens = hello.token.iter().chain(&hello.spare);
        if !is_host && tokens.any(|token| self.removed.iter().any(|removed| removed.is(token))) {
            return outbox.send(&Message::Farewell { reason: REMOVED });
        }
        let guest = match self.recognise(hello) {
            Ok(guest) => guest,
            Err(problem) => return outbox.send(&Message::Farewell { reason: problem.message() }),
        };
        let (token, chat) = (self.guests[&guest].token.reveal(), self.chat.iter().collect());
        outbox.send(&Message::Welcome { you: guest, token, is_host, chat });
        let window = Window::default();
        self.pages.insert(page, Page { guest, is_host, outbox, window, shown: None });
        if let Some(problem) = self.problem().filter(|_| is_host) {
            self.whisper(page, problem.summary());
        }
        self.take_back_seat(guest);
    }

    fn recognise(&mut self, hello: &Hello) -> Result<GuestId> {
        let holder = |token: &Option<String>| {
            let token = token.as_deref()?;
            self.guests.iter().find(|(_, guest)| guest.token.is(token)).map(|(&id, _)| id)
        };
        let spare = holder(&hello.spare)
            .filter(|&guest| hello.token.is_none() && !self.is_connected(guest));
        if let Some(known) = holder(&hello.token).or(spare) {
            return Ok(known);
        }
        let name = hello.name.as_deref().and_then(|name| self.check_name(name, None).ok());
        Ok(self.enrol(Secret::new()?, name))
    }

    pub(super) fn enrol(&mut self, token: Secret, name: Option<String>) -> GuestId {
        self.guests_seen += 1;
        let id = GuestId(self.guests_seen);
        let name = name.unwrap_or_else(|| self.numbered_name("Guest"));
        self.guests.insert(id, Guest { name, token });
        id
    }

    pub(super) fn see_off(&mut self, page: PageId) {
        let Some(Page { guest, .. }) = self.pages.remove(&page) else { return };
        if !self.is_connected(guest) && self.seat_of(guest).is_none() {
            self.guests.remove(&guest);
        }
    }

    /// Sends a guest away, or a bot out of its seat.
    pub(super) fn remove(&mut self, host: GuestId, name: &str) -> Answer {
        let guest = self.guests.iter().find(|(_, guest)| same_name(&guest.name, name));
        let Some((&id, _)) = guest else { return self.remove_bot(name) };
        if id == host {
            return Err("You cannot remove yourself. Type /leave to give up your seat.".into());
        }
        self.announce(format!("The host has removed {}.", self.name_of(id)));
        self.vacate(id);
        for (_, mut page) in self.pages.extract_if(.., |_, page| page.guest == id) {
            page.outbox.send(&Message::Farewell { reason: REMOVED });
        }
        self.removed.extend(self.guests.remove(&id).map(|guest| guest.token));
        if self.removed.len() > limits::PAGES {
            self.removed.pop_front();
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, id: GuestId, name: &str) -> Answer {
        let (old, name) = (self.name_of(id), self.check_name(name, Some(id))?);
        if let Some(seat) = self.seat_of(id).filter(|_| old != name) {
            self.announce(format!("{old} is now called {name}."));
            self.seats[seat].name.clone_from(&name);
            self.seats_changed();
        }
        self.guests.entry(id).and_modify(|guest| guest.name = name);
        Ok(())
    }

    fn check_name(&self, name: &str, owner: Option<GuestId>) -> Answer<String> {
        let name = tidy(name, "A name", limits::NAME)?;
        if self.is_taken(&name, owner) {
            return Err(format!("Somebody here is called {name} already."));
        }
        Ok(name)
    }

    fn is_taken(&self, name: &str, except: Option<GuestId>) -> bool {
        let guests = self.guests.iter().filter(|&(&id, _)| Some(id) != except);
        let bots = self.seats.iter().filter(|seat| seat.bot.is_some() && seat.guest.is_none());
        let mut names = guests.map(|(_, guest)| &guest.name).chain(bots.map(|seat| &seat.name));
        names.any(|taken| same_name(taken, name))
    }

    /// The first of "Stem 1", "Stem 2" and so on that nobody has.
    pub(super) fn numbered_name(&self, stem: &str) -> String {
        let mut names = (1..).map(|number| format!("{stem} {number}"));
        names.find(|name| !self.is_taken(name, None)).unwrap_or_default()
    }

    pub(super) fn name_of(&self, guest: GuestId) -> String {
        self.guests.get(&guest).map(|guest| guest.name.clone()).unwrap_or_default()
    }

    pub(super) fn is_connected(&self, guest: GuestId) -> bool {
        self.pages.values().any(|page| page.guest == guest)
    }
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
