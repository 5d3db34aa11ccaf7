//! What no player may do alone: take back a move that mattered, or drop moves that wait behind a stop.

use std::sync::Arc;

use super::{HostedTable, RequestResult};
use crate::host::wire::{GuestId, RoomProposal};
use crate::ruleset::Ruleset;
use crate::view::LogLine;
use crate::words::count;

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
    TakeBack {
        action: usize,
        has_shown: bool,
    },
    PlayOn,
}

impl HostedTable {
    /// A slip is taken back at once if it has shown nothing and nobody has moved since.
    pub(super) fn undo(&mut self, guest: GuestId) -> RequestResult {
        let game = self.game().ok_or("The game has not started.")?;
        let seat =
            self.seat_of(guest).ok_or("You are watching, so you have no move to take back.")?;
        let own = game.last_choice_of(seat).ok_or("You have no move to take back.")?;
        if game.has_later_actions() {
            return Err("Later moves are waiting, so none can be taken back now.".into());
        }
        let has_shown = game.has_shown_anything_since(own - 1);
        if own == game.position() && !has_shown {
            self.take_back(guest, own);
            return Ok(());
        } else if has_shown && self.is_alone(guest) && self.hosts().next().is_none() {
            return Err("Something hidden has been shown since, so the host must agree, and the \
                host's page is not open."
                .into());
        }
        self.propose(guest, ProposedChange::TakeBack { action: own, has_shown })
    }

    pub(super) fn propose_playing_on(&mut self, guest: GuestId) -> RequestResult {
        self.propose(guest, ProposedChange::PlayOn)
    }

    fn propose(&mut self, asker: GuestId, change: ProposedChange) -> RequestResult {
        if let Some(other) = self.proposal.as_ref().map(|proposal| proposal.asker) {
            return Err(format!("{} is waiting for an answer: /yes or /no.", self.name_of(other)));
        }
        let moment = (self.live.position(), self.live.ruleset().clone());
        // A host who plays alone against bots is asked too, so that it is never done by a slip.
        let agreed = Vec::from_iter((!self.needs_host(asker, change)).then_some(asker));
        let proposal = Proposal { asker, change, agreed, moment };
        if !self.undecided(&proposal).is_empty() {
            self.announce(format!("{} Type /yes or /no.", self.question(&proposal)));
        }
        self.proposal = Some(proposal);
        self.settle_proposal();
        Ok(())
    }

    pub(super) fn vote(&mut self, guest: GuestId, agrees: bool) -> RequestResult {
        self.settle_proposal();
        let proposal = self.proposal.as_ref().ok_or("Nobody is waiting for an answer.")?;
        let is_asked = self.undecided(proposal).contains(&guest);
        if !is_asked && self.people_playing().all(|player| player != guest) {
            return Err("Only the players decide this.".into());
        }
        if agrees {
            self.proposal.iter_mut().for_each(|proposal| proposal.agreed.push(guest));
        } else {
            let answer = if proposal.asker == guest { "no longer asks" } else { "says no" };
            self.proposal = None;
            self.announce(format!("{} {answer}, so the game stays as it is.", self.name_of(guest)));
        }
        self.settle_proposal();
        Ok(())
    }

    /// Carries out a proposal that all have agreed to, or drops one that has lapsed.
    pub(super) fn settle_proposal(&mut self) {
        match self.proposal.take() {
            Some(proposal) if !self.still_stands(&proposal) => {
                self.announce("The request has lapsed, and needs no answer.");
            }
            Some(proposal) if !self.undecided(&proposal).is_empty() => {
                self.proposal = Some(proposal);
            }
            Some(Proposal { asker, change: ProposedChange::TakeBack { action, .. }, .. }) => {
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
        let is_needed = matches!(change, ProposedChange::TakeBack { .. }) || self.live.is_paused();
        let has_judge = !self.needs_host(*asker, *change) || self.hosts().next().is_some();
        is_now
            && is_needed
            && has_judge
            && self.is_connected(*asker)
            && self.seat_of(*asker).is_some()
    }

    /// Those who have yet to agree. A bot has no say, even if it stands in for somebody.
    fn undecided(&self, proposal: &Proposal) -> Vec<GuestId> {
        let has_agreed = |guest: &GuestId| proposal.agreed.contains(guest);
        match self.needs_host(proposal.asker, proposal.change) {
            true if self.hosts().any(|host| has_agreed(&host)) => Vec::new(),
            true => self.hosts().collect(),
            false => self.people_playing().filter(|guest| !has_agreed(guest)).collect(),
        }
    }

    /// With no other player to ask, the host decides whether a move that showed a secret goes back.
    fn needs_host(&self, asker: GuestId, change: ProposedChange) -> bool {
        matches!(change, ProposedChange::TakeBack { has_shown: true, .. }) && self.is_alone(asker)
    }

    fn is_alone(&self, guest: GuestId) -> bool {
        self.people_playing().all(|other| other == guest)
    }

    /// Those who have joined since the end, for the next game, are not among them.
    fn people_playing(&self) -> impl Iterator<Item = GuestId> {
        let seats = self.seats.iter().take(self.live.players().len());
        seats.filter(|seat| seat.bot.is_none()).filter_map(|seat| seat.guest)
    }

    pub(super) fn hosts(&self) -> impl Iterator<Item = GuestId> {
        self.pages.values().filter(|page| page.is_host).map(|page| page.guest)
    }

    fn take_back(&mut self, guest: GuestId, action: usize) {
        let moves = self.moves_from(action);
        self.live.take_back_to(action - 1);
        self.announce(format!("{} has taken back {moves}.", self.name_of(guest)));
    }

    /// The moves from this one on. It goes by its line in the log, where the table has played it.
    fn moves_from(&self, action: usize) -> String {
        let later = self.live.position() + self.live.kept_actions() - action;
        // One action is sometimes told in the line of the next.
        let told = (action..=self.live.position()).take(2);
        match (told.filter_map(|it| LogLine::new(&self.live, it, None)).next(), later) {
            (None, _) => count(later as u64 + 1, "move"),
            (Some(line), 0) => format!("“{}”", line.text),
            (Some(line), 1) => format!("“{}” and the move after it", line.text),
            (Some(line), _) => format!("“{}” and the {later} moves after it", line.text),
        }
    }

    fn question(&self, proposal: &Proposal) -> String {
        let name = self.name_of(proposal.asker);
        match proposal.change {
            ProposedChange::TakeBack { action, has_shown } => {
                let warning = if has_shown { " That has shown something hidden." } else { "" };
                format!("{name} asks to take back {}.{warning}", self.moves_from(action))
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
