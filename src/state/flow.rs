use std::sync::Arc;

use super::{Action, EffectFlow, Seat, Seats, State, TurnStage};
use crate::Problem;

/// Whose turn it is, what they may do, and how the game ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Flow {
    /// The seat whose turn it is.
    pub seat: Seat,
    /// How many turns have ended.
    pub turns: u32,
    pub actions: u32,
    /// The value of `turns` when chance last decided something.
    pub last_chance: u32,
    /// The phase of the turn; none until the set-up names one.
    pub main: Option<Stage>,
    /// The phase with which the turn began, and so does one that is given by hand.
    pub opening: Option<u16>,
    /// Why the rules cannot go on from the table that a move by hand has left.
    pub stall: Option<Arc<Problem>>,
    /// Whether the game has no phases, so that all is done by hand.
    pub has_no_rules: bool,
    /// Phases that come first, each for one action. The last one is next.
    pub interruptions: Vec<Stage>,
    pub legal: Vec<Action>,
    pub over: bool,
    /// How many of the board's tiles have been looked at for regions that they completed.
    pub tiles_checked: usize,
    /// The winners, if the rules named them and did not leave it to the scores.
    pub winners: Option<Seats>,
    /// Whether the phase is one in which everybody chooses at once.
    pub is_together: bool,
    /// In such a phase, the choices so far.
    pub sealed: Vec<(Seat, Sealed)>,
    /// Whether only its player knows what the last action was.
    pub was_secret: bool,
    pub effects: EffectFlow,
}

/// A choice that has no effect until everybody has made one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sealed {
    Made(Action),
    /// The player had no legal action.
    Nothing,
    /// A viewer's stand-in for another's choice. Chance decides it.
    Unknown,
}

/// A phase as one player plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stage {
    pub phase: u16,
    pub seat: Seat,
    /// Whether its `enter` rule has run.
    pub entered: bool,
}

impl Flow {
    /// The stage that is to be played now.
    pub fn stage(&self) -> Option<Stage> {
        self.interruptions.last().copied().or(self.main).filter(|_| !self.over)
    }

    pub fn stage_mut(&mut self) -> Option<&mut Stage> {
        self.interruptions.last_mut().or(self.main.as_mut())
    }
}

impl State {
    /// The seat that must act, or none if the game is over.
    pub fn seat_to_act(&self) -> Option<usize> {
        self.flow.stage().map(|stage| usize::from(stage.seat))
    }

    /// Whether a seat may choose now: in its turn, or where everybody chooses at once.
    pub fn is_choosing(&self, seat: usize) -> bool {
        let is_waiting =
            || seat < self.players() && self.flow.sealed.iter().all(|it| usize::from(it.0) != seat);
        self.seat_to_act() == Some(seat) || self.flow.is_together && !self.is_over() && is_waiting()
    }

    /// In a guessed game where everybody chooses at once, marks every seat but the one to act as
    /// having made an unknown choice, so that this seat's choice completes the round.
    pub(crate) fn presume_choices(&mut self) {
        for seat in 0..self.players() {
            if self.is_choosing(seat) && self.seat_to_act() != Some(seat) {
                self.flow.sealed.push((seat as Seat, Sealed::Unknown));
            }
        }
    }

    /// What that seat may do. It is empty if the game is over, or only moves by hand are left.
    pub fn legal_actions(&self) -> &[Action] {
        &self.flow.legal
    }

    /// Why the rules wait, if they cannot go on from the table that a move by hand has left.
    pub fn stall(&self) -> Option<&Problem> {
        self.flow.stall.as_deref()
    }

    /// Whether everybody acts by hand, at any time, because the game has no rules of play.
    pub fn has_no_rules(&self) -> bool {
        self.flow.has_no_rules
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.flow.over
    }

    /// Whether a turn is being played, and not the set-up or the steps between turns.
    pub(crate) fn is_in_turn(&self) -> bool {
        self.ruleset().effects.is_empty()
            || self.flow.effects.turn.is_some_and(|it| it.stage == TurnStage::TurnStarted)
    }

    /// The number of the turn, from 1.
    pub fn turn(&self) -> usize {
        self.flow.turns as usize + 1
    }

    /// The number of the round, from 1. Unless the rules say otherwise, a round is one turn each.
    pub fn round(&self) -> usize {
        match self.ruleset().effects.is_empty() {
            true => self.flow.turns as usize / self.players() + 1,
            false => self.flow.effects.rota.rounds as usize + 1,
        }
    }

    /// How many whole rounds have passed since a card was drawn at random or a die rolled.
    pub(crate) fn rounds_without_chance(&self) -> usize {
        (self.flow.turns - self.flow.last_chance) as usize / self.players()
    }

    /// How many actions have been played.
    pub fn actions_played(&self) -> usize {
        self.flow.actions as usize
    }
}
