//! Plays a move by hand, and has the rules go on from the new table if they can.

use std::sync::Arc;

use super::Engine;
use crate::script::context::Listing;
use crate::state::{Action, HandMove, Journal, State, Trail};
use crate::{Problem, Result};

impl Engine {
    pub(super) fn play_by_hand(&self, state: &mut State, action: &Action) -> Result<()> {
        if state.is_over() {
            return Err(Problem::new("the game is over"));
        }
        let (seat, hand_move) = HandMove::read(state, action)?;
        state.trail.iter_mut().for_each(|trail| *trail = Trail::default());
        let flow = &mut state.flow;
        (flow.actions, flow.was_secret, flow.stall) = (flow.actions + 1, false, None);
        // What was chosen may have been moved, and to say so would give the choice away.
        flow.sealed.clear();
        flow.legal.clear();
        self.with_journal(|journal| state.move_by_hand(seat, hand_move, journal))?;
        self.take_secret_use();
        self.go_on(state)?;
        let is_secret = |variable: usize| self.ruleset().variables[variable].is_secret;
        if self.take_secret_use().has_written
            || matches!(hand_move, HandMove::Count { variable, .. } if is_secret(variable))
        {
            let all = state.guesses.iter_mut().flat_map(Arc::make_mut);
            all.for_each(|guesses| guesses.is_complete = false);
        }
        // A table with no scores to show could not be drawn, and so could not be put right.
        let drawn = self.statuses(state).and_then(|_| self.explained_standings(state));
        drawn.map(drop).map_err(|problem| {
            Problem::new("the rules could not count the scores on that table")
                .with_help(problem.summary())
        })
    }

    /// If the rules fail, all that they did is taken back, and they wait.
    fn go_on(&self, state: &mut State) -> Result<()> {
        let moved = state.clone();
        let told = |it: &mut Journal| (it.entries.len(), it.announcements.len(), it.touched.len());
        let (entries, announcements, touched) = self.with_journal(told);
        let advanced = self.on(state, |context| context.advance(Listing::All));
        let Err(problem) = advanced.and_then(|()| self.briefing(state)) else { return Ok(()) };
        self.with_journal(|journal| {
            journal.entries.truncate(entries);
            journal.announcements.truncate(announcements);
            journal.touched.truncate(touched);
            if journal.astray { Err(problem.clone()) } else { Ok(()) }
        })?;
        *state = moved;
        (state.flow.is_together, state.flow.stall) = (false, Some(Arc::new(problem)));
        Ok(())
    }

    /// Lends the journal that is being kept, or else one that nobody will read.
    fn with_journal<R>(&self, work: impl FnOnce(&mut Journal) -> R) -> R {
        if let Some(journal) = self.context.journal.borrow_mut().as_mut() {
            return work(journal);
        }
        let mut unread = Journal::default();
        self.recording(&mut unread, || ());
        work(&mut unread)
    }
}
