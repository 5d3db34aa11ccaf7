use serde::Serialize;

use super::names::with_names;
use super::sheet::{ReasonChange, ScoreSheet};
use crate::Result;
use crate::game::Game;
use crate::state::{Action, At, Journal, Knowledge, Value};

/// What an action would do to the scores, as far as the player who is to act can know.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Preview {
    /// The change in that player's own total.
    pub points: i64,
    /// The reasons that would change, for every player.
    pub differences: Vec<ReasonChange>,
    /// Whether it turns up hidden cards on a grid, or waits for others' choices. `points` counts neither.
    pub uncertain: bool,
}

impl Preview {
    /// Tries a legal action on what its player knows. The game itself does not change.
    ///
    /// If the turn could then be ended by passing, that is included, since rules often score only
    /// at the end of a turn.
    pub fn new(game: &Game, action: &Action) -> Result<Self> {
        Self::of(game, &[action])
    }

    /// The same for several actions of one turn.
    pub(super) fn of(game: &Game, actions: &[&Action]) -> Result<Self> {
        let (engine, viewer) = (game.engine(), game.state().seat_to_act());
        let knowledge = Knowledge::new(game.state(), viewer);
        let (before, mut state, mut journal) =
            (knowledge.state(), knowledge.state().clone(), Journal::default());
        if before.flow.is_together {
            return Ok(Self { points: 0, differences: Vec::new(), uncertain: true });
        }
        engine.recording(&mut journal, || {
            actions.iter().try_for_each(|action| engine.apply(&mut state, action))?;
            let passes: Vec<_> = state
                .legal_actions()
                .iter()
                .filter(|action| action.target == Value::Nil)
                .cloned()
                .collect();
            match &passes[..] {
                [pass] if state.turn() == before.turn() && state.seat_to_act() == viewer => {
                    engine.apply(&mut state, pass)
                }
                _ => Ok(()),
            }
        })?;

        // What the action turned up is only a stand-in, so it is turned down again before scoring.
        let mut uncertain = false;
        for item in before.item_ids().filter(|&item| !before.knows(viewer, item)) {
            if state.knows(viewer, item) {
                uncertain |= matches!(state.item(item).at, At::Cell(..));
                state.forget(item);
            }
        }
        let (_, at_the_end) = engine.explained_standings(&state)?;
        let mut new: Vec<_> = journal.entries.into_iter().chain(at_the_end).collect();
        new.retain(|entry| entry.is_open(&state, viewer));
        new.iter_mut().for_each(|entry| entry.label = with_names(game, &entry.label));

        let now = ScoreSheet::abridged(game, viewer)?;
        let earned = now.entries.iter().filter(|entry| entry.action.is_some()).cloned();
        let then = ScoreSheet { entries: earned.chain(new).collect(), winners: Vec::new() };
        let seat = viewer.unwrap_or_default();
        Ok(Self {
            points: then.total(seat) - now.total(seat),
            differences: then.differences(&now),
            uncertain,
        })
    }
}
