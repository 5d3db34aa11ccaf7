//! Who may move things by hand, and their moves.

use super::{HostedTable, RequestResult};
use crate::host::wire::GuestId;
use crate::state::Action;
use crate::words::capitalised;

impl HostedTable {
    /// Whether every player may, and not only the host.
    pub(super) fn are_hands_free(&self) -> bool {
        self.allows_hands || self.game().is_some_and(|game| game.state().has_no_rules())
    }

    pub(super) fn switch_hands(&mut self) {
        self.allows_hands = !self.allows_hands;
        self.announce(match self.allows_hands {
            true => "The host lets every player move things by hand.",
            false => "Only the host can move things by hand now.",
        });
    }

    /// It names what it moves, so it needs no version: other people may be moving other things.
    pub(super) fn move_by_hand(
        &mut self,
        guest: GuestId,
        is_host: bool,
        words: &str,
    ) -> RequestResult {
        let game = self.game().ok_or("The game has not started.")?;
        let seat = self.seat_of(guest).filter(|&seat| seat < game.players().len());
        let seat = seat.ok_or("You are watching, so you cannot act.")?;
        if !is_host && !self.are_hands_free() {
            return Err("The host has not allowed moves by hand.".into());
        } else if self.live.is_paused() && game.has_later_actions() {
            return Err("The game is paused.".into());
        }
        // A problem's help may quote the rules, which can name a hidden card.
        let played = self.live.play(&Action::by_hand(seat, words));
        played.map_err(|problem| capitalised(problem.message()) + ".")?;
        match self.live.state().stall().cloned() {
            Some(problem) => self.report(problem),
            None => self.play_problem = None,
        }
        self.tell_of_ending();
        Ok(())
    }
}
