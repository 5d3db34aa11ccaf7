//! What no player may do alone: take back a move that mattered, or drop moves that wait behind a stop.

use std::sync::Arc;

use super::{Answer, HostedTable};
use crate::host::wire::{GuestId, RoomProposal};
use crate::ruleset::Ruleset;

pub struct Proposal {
    asker: GuestId,
    change: ProposedChange,
    agreed: Vec<GuestId>,
    /// It lapses with any move, and any change to the rules.
    moment: (usize, Arc<Ruleset>),
}

#[derive(Clone, Copy)]
enum ProposedChange {
    /// Drops the action with this number, and all after it.
    TakeBack(usize),
    PlayOn,
}

impl HostedTable {
    /// A slip is taken back at once if it has shown nothing and nobody has moved since.
    pub(super) fn undo(&mut self, guest: GuestId) -> Answer {
        let game = self.game().ok_or("The game has not started.")?;
        let seat =
            self.seat_of(guest).ok_or("You are watching, so you have no move to take back.")?;
        let own = game.last_choice_of(seat).ok_or("You have no move to take back.")?;
        if game.has_later_actions() {
            return Err("Later moves are waiting, so none can be taken back now.".into());
        } else if own == game.position() && !game.last_action_showed_anything() {
            self.take_back(guest, own);
            return Ok(());
        }
        self.propose(guest, ProposedChange::TakeBack(own))
    }

    pub(super) fn propose_playing_on(&mut self, guest: GuestId) -> Answer {
        self.propose(guest, ProposedChange::PlayOn)
    }

    fn propose(&mut self, asker: GuestId, change: ProposedChange) -> Answer {
        if let Some(other) = self.proposal.as_ref().map(|proposal| proposal.asker) {
            return Err(format!("{} is waiting for an answer: /yes or /no.", self.name_of(other)));
        }
        let moment = (self.live.position(), self.live.ruleset().clone());
        let proposal = Proposal { asker, change, agreed: vec![asker], moment };
        if !self.undecided(&proposal).is_empty() {
            self.announce(format!("{} Type /yes or /no.", self.question(&proposal)));
        }
        self.proposal = Some(proposal);
        self.settle_proposal();
        Ok(())
    }

    pub(super) fn vote(&mut self, guest: GuestId, agrees: bool) -> Answer {
        self.settle_proposal();
        self.seat_of(guest).ok_or("Only the players decide this.")?;
        let proposal = self.proposal.as_mut().ok_or("Nobody is waiting for an answer.")?;
        if agrees {
            proposal.agreed.push(guest);
        } else {
            self.proposal = None;
            self.announce(format!("{} says no, so the game stays as it is.", self.name_of(guest)));
        }
        self.settle_proposal();
        Ok(())
    }

    /// Carries out a proposal that all have agreed to, or drops one that has lapsed.
    pub(super) fn settle_proposal(&mut self) {
        match self.proposal.take().filter(|proposal| self.still_stands(proposal)) {
            Some(proposal) if !self.undecided(&proposal).is_empty() => {
                self.proposal = Some(proposal);
            }
            Some(Proposal { asker, change: ProposedChange::TakeBack(action), .. }) => {
                self.take_back(asker, action);
            }
            Some(Proposal { change: ProposedChange::PlayOn, .. }) => self.play_on(),
            None => {}
        }
        // A bot's move would overtake the question.
        self.live.set_pace(Some(self.bot_pause).filter(|_| self.proposal.is_none()));
    }

    fn still_stands(&self, proposal: &Proposal) -> bool {
        let Proposal { asker, change, moment: (position, ruleset), .. } = proposal;
        let is_now = self.game().is_some_and(|game| {
            game.position() == *position && Arc::ptr_eq(game.ruleset(), ruleset)
        });
        let is_needed = matches!(change, ProposedChange::TakeBack(_)) || self.live.is_paused();
        is_now && is_needed && self.is_connected(*asker) && self.seat_of(*asker).is_some()
    }

    /// Bots always agree, also for somebody who is away.
    fn undecided(&self, proposal: &Proposal) -> Vec<GuestId> {
        let people = self.seats.iter().filter(|seat| seat.bot.is_none());
        people.filter_map(|seat| seat.guest).filter(|it| !proposal.agreed.contains(it)).collect()
    }

    fn take_back(&mut self, guest: GuestId, action: usize) {
        let moves = self.moves_from(action);
        self.live.take_back_to(action - 1);
        self.announce(format!("{} has taken back {moves}.", self.name_of(guest)));
    }

    fn moves_from(&self, action: usize) -> String {
        match self.live.position() + self.live.kept_actions() - action {
            0 => format!("move {action}"),
            1 => format!("move {action} and the one after it"),
            later => format!("move {action} and the {later} after it"),
        }
    }

    fn question(&self, proposal: &Proposal) -> String {
        let name = self.name_of(proposal.asker);
        match proposal.change {
            ProposedChange::TakeBack(action) => {
                format!("{name} asks to take back {}.", self.moves_from(action))
            }
            ProposedChange::PlayOn => {
                let moves = self.moves_from(self.live.position() + 1);
                format!("{name} asks to play on from here, and drop {moves}.")
            }
        }
    }

    pub(super) fn shown_proposal(&self) -> Option<RoomProposal> {
        let proposal = self.proposal.as_ref()?;
        let (text, undecided) = (self.question(proposal), self.undecided(proposal));
        Some(RoomProposal { text, asker: proposal.asker, undecided })
    }
}
