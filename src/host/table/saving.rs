//! Keeps the table's keys on disk beside its game, and tells the designer if either cannot be.

use super::HostedTable;
use crate::Result;
use crate::host::store::KeptSeat;

impl HostedTable {
    /// If a write has failed, play goes on and it is tried again.
    pub(super) fn keep(&mut self) {
        let keys_problem = self.write_keys().err();
        let problem = self.live.save_problem().cloned().or(keys_problem);
        if let Some(new) = problem.as_ref().filter(|_| self.disk_problem.is_none()) {
            self.tell_hosts(new);
        }
        self.disk_problem = problem;
    }

    pub(super) fn close(mut self) -> Result<()> {
        let keys = self.write_keys();
        self.live.close().and(keys)
    }

    pub(super) fn write_keys(&mut self) -> Result<()> {
        if !self.are_keys_saved {
            let kept = self.seats.iter().map(|seat| KeptSeat {
                name: seat.name.clone(),
                token: seat.guest.and_then(|id| Some(self.guests.get(&id)?.token.clone())),
                bot: seat.bot.map(|bot| bot.to_string()),
                is_for_a_person: seat.is_for_a_person,
                is_offered: seat.is_offered,
            });
            self.keys.seats = kept.collect();
            self.keys.ruleset = Some(self.live.recipe().ruleset.clone());
            self.store.write_keys(&self.keys)?;
        }
        self.are_keys_saved = true;
        Ok(())
    }
}
