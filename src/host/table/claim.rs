//! Taking over a seat that has secrets, or is somebody else's, needs the host's or the players' consent.

use super::{HostedTable, RequestResult};
use crate::host::wire::{GuestId, RoomProposal};

pub struct SeatClaim {
    asker: GuestId,
    seat: usize,
    /// Whose the seat was when it was asked for.
    holder: Option<GuestId>,
    agreed: Vec<GuestId>,
}

impl HostedTable {
    /// Whether sitting there would show a guest something that they, as a watcher, do not know.
    pub(super) fn hides_from(&self, seat: usize, guest: GuestId) -> bool {
        let is_played = self.game().is_some_and(|game| seat < game.players().len());
        let is_theirs = self.seats[seat].left_by == Some(guest) || self.seats[seat].is_offered;
        is_played && !is_theirs && self.live.state().knows_more(seat, None)
    }

    pub(super) fn claim_seat(&mut self, asker: GuestId, seat: usize) -> RequestResult {
        if let Some(other) = self.claim.as_ref().map(|claim| claim.asker) {
            return Err(format!("{} is waiting for an answer about a seat.", self.name_of(other)));
        }
        let claim = SeatClaim { asker, seat, holder: self.seats[seat].guest, agreed: Vec::new() };
        let question = self.claim_question(&claim);
        self.announce(format!("{question} The host must agree, or else the players who are here."));
        self.claim = Some(claim);
        Ok(())
    }

    pub(super) fn vote_on_claim(
        &mut self,
        guest: GuestId,
        is_host: bool,
        agrees: bool,
    ) -> RequestResult {
        let has_say = is_host || self.seat_of(guest).is_some();
        let may_answer = |claim: &mut SeatClaim| has_say || claim.asker == guest && !agrees;
        let mut claim =
            self.claim.take_if(may_answer).ok_or("Only the host and the players decide this.")?;
        let (name, asker) = (self.name_of(guest), self.name_of(claim.asker));
        claim.agreed.push(guest);
        if !agrees && guest == claim.asker {
            self.announce(format!("{name} no longer asks for the seat."));
        } else if !agrees {
            self.announce(format!("{name} says no, so {asker} goes on watching."));
        } else if is_host || self.players_yet_to_agree(&claim).next().is_none() {
            self.seat_guest(claim.asker, claim.seat);
        } else {
            self.claim = Some(claim);
        }
        Ok(())
    }

    /// Drops a claim once its asker has gone, its seat is in use again or the game is over.
    pub(super) fn settle_claim(&mut self) {
        let Some(claim) = self.claim.take() else { return };
        let stands = !self.is_between_games()
            && self.is_connected(claim.asker)
            && self.seat_of(claim.asker).is_none()
            && self.seats[claim.seat].guest == claim.holder
            && claim.holder.is_none_or(|holder| !self.is_connected(holder));
        if !stands {
            self.announce("The request for a seat has lapsed.");
        } else if !claim.agreed.is_empty() && self.players_yet_to_agree(&claim).next().is_none() {
            self.seat_guest(claim.asker, claim.seat);
        } else {
            self.claim = Some(claim);
        }
    }

    fn players_yet_to_agree(&self, claim: &SeatClaim) -> impl Iterator<Item = GuestId> {
        let players = self.seats.iter().filter_map(|seat| seat.guest);
        players.filter(|&guest| self.is_connected(guest) && !claim.agreed.contains(&guest))
    }

    fn claim_question(&self, claim: &SeatClaim) -> String {
        let (asker, owner) = (self.name_of(claim.asker), &self.seats[claim.seat].name);
        match claim.holder {
            Some(_) => format!("{asker} asks to carry on as {owner}, from another browser."),
            None => {
                format!("{asker} asks for the seat that {owner} had, and would see its secrets.")
            }
        }
    }

    pub(super) fn shown_claim(&self) -> Option<RoomProposal> {
        let claim = self.claim.as_ref()?;
        let undecided = self.players_yet_to_agree(claim).chain(self.hosts()).collect();
        Some(RoomProposal { text: self.claim_question(claim), asker: claim.asker, undecided })
    }
}
