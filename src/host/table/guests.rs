//! Who is at the table. A guest is remembered while they have a page open or a seat.

use std::time::Instant;

use super::chat::tidy;
use super::publish::{PageLook, Sight};
use super::{HostedTable, Outbox, PageId, RequestResult};
use crate::Result;
use crate::host::limits;
use crate::host::secret::Secret;
use crate::host::wire::{GuestId, Hello, Message};

const REMOVED: Message<'_> =
    Message::Farewell { reason: "The host has removed you from this table.", is_removed: true };

pub struct Guest {
    pub name: String,
    /// Whoever shows this is this guest.
    pub token: Secret,
    /// When their last page closed, or else when the table learnt of them.
    pub last_seen: Instant,
}

pub struct BrowserTab {
    pub guest: GuestId,
    pub is_host: bool,
    /// The other guests whose tokens its browser has shown.
    pub own: Vec<GuestId>,
    pub outbox: Outbox,
    pub look: PageLook,
    /// The version and the sight of the last view that it was given.
    pub shown: Option<(u64, Sight)>,
}

impl HostedTable {
    pub(super) fn admit(&mut self, page: PageId, hello: &Hello, mut outbox: Outbox) {
        let is_host = hello.host_key.as_ref().is_some_and(|key| self.keys.host_key.is(key));
        let is_removed = |token: &String| self.removed.iter().any(|removed| removed.is(token));
        if !is_host && hello.token.as_ref().is_some_and(is_removed) {
            return outbox.send(&REMOVED);
        }
        let own = Vec::from_iter(hello.spares.iter().filter_map(|token| self.holder(token)));
        let guest = match self.recognise(hello, &own) {
            Ok(guest) => guest,
            Err(problem) => return outbox.send(&Message::farewell(problem.message())),
        };
        let look = PageLook::default();
        self.pages.insert(page, BrowserTab { guest, is_host, own, outbox, look, shown: None });
        self.welcome(page);
        if let Some(problem) = self.problem().filter(|_| is_host) {
            self.whisper(page, problem.summary());
        }
    }

    fn welcome(&mut self, page: PageId) {
        let Some(BrowserTab { guest, is_host, own, outbox, .. }) = self.pages.get_mut(&page) else {
            return;
        };
        let (you, is_host) = (*guest, *is_host);
        let (token, chat) = (self.guests[&you].token.reveal(), self.chat.iter().collect());
        outbox.send(&Message::Welcome { you, token, is_host, own, chat });
        self.take_back_seat(you);
    }

    /// Makes a page another guest's, whose token its browser has.
    pub(super) fn hand_over(&mut self, id: PageId, guest: GuestId) {
        let Some(page) = self.pages.get_mut(&id) else { return };
        let old = std::mem::replace(&mut page.guest, guest);
        page.shown = None;
        self.forget_if_gone(old);
        self.welcome(id);
    }

    fn holder(&self, token: &str) -> Option<GuestId> {
        self.guests.iter().find(|(_, guest)| guest.token.is(token)).map(|(&id, _)| id)
    }

    /// A new tab takes a seat that another tab of its browser has left open.
    ///
    /// One with a token has been here before. If that is unknown, as after a restart, it watched.
    fn recognise(&mut self, hello: &Hello, own: &[GuestId]) -> Result<GuestId> {
        let is_open =
            |guest: &GuestId| self.seat_of(*guest).is_some() && !self.is_connected(*guest);
        let known = match &hello.token {
            Some(token) => self.holder(token),
            None => own.iter().copied().find(is_open),
        };
        if let Some(guest) = known {
            return Ok(guest);
        }
        let name = hello.name.as_deref().and_then(|name| self.check_name(name, None).ok());
        Ok(self.enrol(Secret::new()?, name))
    }

    pub(super) fn enrol(&mut self, token: Secret, name: Option<String>) -> GuestId {
        self.guests_seen += 1;
        let id = GuestId(self.guests_seen);
        let name = name.unwrap_or_else(|| self.numbered_name("Guest"));
        self.guests.insert(id, Guest { name, token, last_seen: Instant::now() });
        id
    }

    pub(super) fn see_off(&mut self, page: PageId) {
        let Some(BrowserTab { guest, .. }) = self.pages.remove(&page) else { return };
        self.guests.entry(guest).and_modify(|guest| guest.last_seen = Instant::now());
        self.forget_if_gone(guest);
    }

    pub(super) fn forget_if_gone(&mut self, guest: GuestId) {
        if !self.is_connected(guest) && self.seat_of(guest).is_none() {
            self.guests.remove(&guest);
        }
    }

    /// Sends a bot out of the seat with this name, or else the guest who has it away.
    pub(super) fn remove(&mut self, host: GuestId, name: &str) -> RequestResult {
        if self.remove_bot(name) {
            return Ok(());
        }
        let guest = self.guests.iter().find(|(_, guest)| same_name(&guest.name, name));
        let (&id, _) = guest.ok_or_else(|| format!("Nobody here is called \"{name}\"."))?;
        self.remove_guest(host, id)
    }

    pub(super) fn remove_guest(&mut self, host: GuestId, id: GuestId) -> RequestResult {
        self.guests.get(&id).ok_or("That guest has gone.")?;
        if id == host {
            return Err("You cannot remove yourself. Type /leave to give up your seat.".into());
        }
        self.announce(format!("The host has removed {}.", self.name_of(id)));
        self.vacate(id);
        for (_, mut page) in self.pages.extract_if(.., |_, page| page.guest == id) {
            page.outbox.send(&REMOVED);
        }
        self.removed.extend(self.guests.remove(&id).map(|guest| guest.token));
        if self.removed.len() > limits::PAGES {
            self.removed.pop_front();
        }
        Ok(())
    }

    pub(super) fn rename(&mut self, id: GuestId, name: &str) -> RequestResult {
        let (old, name) = (self.name_of(id), self.check_name(name, Some(id))?);
        if let Some(seat) = self.seat_of(id).filter(|_| old != name) {
            self.announce(format!("{old} is now called {name}."));
            self.seats[seat].name.clone_from(&name);
            self.seats_changed();
        }
        self.guests.entry(id).and_modify(|guest| guest.name = name);
        Ok(())
    }

    fn check_name(&self, name: &str, owner: Option<GuestId>) -> RequestResult<String> {
        let name = tidy(name, "A name", limits::NAME)?;
        if self.is_taken(&name, owner) {
            return Err(format!("Somebody here is called {name} already."));
        }
        Ok(name)
    }

    fn is_taken(&self, name: &str, except: Option<GuestId>) -> bool {
        let guests = self.guests.iter().filter(|&(&id, _)| Some(id) != except);
        let bots = self.seats.iter().filter(|seat| !seat.is_for_a_person);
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

    /// Refuses to go on without somebody whose page may only be reloading.
    pub(super) fn check_long_gone(&self, id: GuestId) -> RequestResult {
        let left = |guest: &Guest| self.patience.checked_sub(guest.last_seen.elapsed());
        self.guests.get(&id).and_then(left).map_or(Ok(()), |left| {
            let (name, seconds) = (self.name_of(id), left.as_secs().max(2));
            Err(format!("{name} has only just gone. Give them {seconds} more seconds."))
        })
    }

    pub(super) fn is_connected(&self, guest: GuestId) -> bool {
        self.pages.values().any(|page| page.guest == guest)
    }
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
