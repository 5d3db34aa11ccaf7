//! Phases in which everybody chooses at once. No choice has any effect until the last is made.

use super::actors;
use super::{Context, Mode};
use crate::Result;
use crate::script::program::Phase;
use crate::state::{Action, Sealed, Seat, Stage};

/// How far such a phase has got.
pub(in crate::script) enum Round {
    /// Somebody is to choose among the actions that have been listed, or else nobody had any.
    Unresolved,
    Resolved,
}

impl Context {
    pub fn seal(&self, action: &Action, seat: Seat) {
        let flow = &mut self.state.borrow_mut().flow;
        flow.actions += 1;
        flow.sealed.push((seat, Sealed::Made(action.clone())));
    }

    /// Asks the first seat that has yet to choose, or if there is none, plays all the choices.
    pub fn go_round(&self, phase: &Phase, legal: &mut Vec<Action>) -> Result<Round> {
        for seat in 0..self.layout.players as Seat {
            if self.state.borrow().flow.sealed.iter().all(|it| it.0 != seat) {
                self.list_for(phase, seat, legal)?;
                if !legal.is_empty() {
                    return Ok(Round::Unresolved);
                }
                self.state.borrow_mut().flow.sealed.push((seat, Sealed::Nothing));
            }
        }
        let choices = self.unseal(phase)?;
        let turn = self.state.borrow().flow.seat;
        let Some(stage) = self.address(turn).filter(|_| !choices.is_empty()) else {
            return Ok(Round::Unresolved);
        };
        self.state.borrow_mut().flow.interruptions.pop();
        for (seat, action) in choices {
            self.state.borrow_mut().begin_effect(&action, seat);
            self.play_effect(&action, Stage { seat, ..stage })?;
            self.state.borrow_mut().end_action();
        }
        phase
            .after
            .iter()
            .try_for_each(|after| self.change(after, Mode::Change, &actors(stage)))?;
        Ok(Round::Resolved)
    }

    /// Takes out the choices, by seat. In a guess, those that are unknown are made at random.
    fn unseal(&self, phase: &Phase) -> Result<Vec<(Seat, Action)>> {
        let mut sealed = std::mem::take(&mut self.state.borrow_mut().flow.sealed);
        sealed.sort_by_key(|(seat, _)| *seat);
        let mut choices = Vec::new();
        for (seat, choice) in sealed {
            let mut legal = Vec::new();
            match choice {
                Sealed::Made(action) => choices.push((seat, action)),
                Sealed::Unknown => self.list_for(phase, seat, &mut legal)?,
                Sealed::Nothing => {}
            }
            if !legal.is_empty() {
                let index = self.state.borrow_mut().dice.below(legal.len());
                choices.push((seat, legal.swap_remove(index)));
            }
        }
        Ok(choices)
    }

    /// Makes a seat that has yet to choose the one to act, and says whether it has any choice.
    pub fn give_floor(&self, seat: Seat) -> Result<bool> {
        let Some(stage) = self.state.borrow().flow.stage() else { return Ok(false) };
        let mut legal = Vec::new();
        self.list_for(&self.program()?.phases[usize::from(stage.phase)], seat, &mut legal)?;
        if legal.is_empty() {
            self.address(stage.seat);
            return Ok(false);
        }
        self.state.borrow_mut().flow.legal = legal;
        Ok(true)
    }

    fn list_for(&self, phase: &Phase, seat: Seat, legal: &mut Vec<Action>) -> Result<()> {
        self.address(seat).map_or(Ok(()), |stage| self.list(phase, stage, false, legal))
    }

    /// Has the present phase be one seat's to play.
    fn address(&self, seat: Seat) -> Option<Stage> {
        let flow = &mut self.state.borrow_mut().flow;
        flow.stage_mut()?.seat = seat;
        flow.stage()
    }
}
