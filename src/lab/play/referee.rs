//! Plays the deals of a study under one ruleset.

use std::sync::Arc;

use super::notes::NotedGame;
use super::{Failed, Record, RulesetOutline, Trace};
use crate::bots::Bot;
use crate::lab::Deal;
use crate::ruleset::Ruleset;
use crate::script::Engine;
use crate::state::State;
use crate::{Problem, Result};

/// Following the lead and the scoring rules costs more than a game in which nobody thinks. So of
/// such games, only this many at the start are followed, and then one in `FOLLOW_EVERY`.
const FOLLOW_FIRST: u64 = 1_000;
const FOLLOW_EVERY: u64 = 16;

/// Plays games under one ruleset, on one thread.
pub struct Referee<'a> {
    pub(super) engine: Engine,
    pub(super) catalogue: &'a RulesetOutline,
    is_stopped: &'a dyn Fn() -> bool,
}

impl<'a> Referee<'a> {
    /// Once `is_stopped`, a game ends in an error at its next action.
    pub fn new(
        ruleset: Arc<Ruleset>,
        catalogue: &'a RulesetOutline,
        players: usize,
        is_stopped: &'a dyn Fn() -> bool,
    ) -> Result<Self> {
        Ok(Self { engine: Engine::new(ruleset, players)?, catalogue, is_stopped })
    }

    /// Plays a deal to its end or its cap, and then its side games.
    pub fn play(&self, deal: &Deal) -> Result<(Record, Trace), Failed> {
        let is_followed = is_sampled(deal) || deal.bots.iter().any(|&bot| bot != Bot::Random);
        let mut game = NotedGame::start(&self.engine, self.catalogue, deal.seed, is_followed)?;
        let mut actions = Vec::new();
        while let Some(seat) = self.seat_to_act(&game.state)? {
            let action = deal.bots[seat].choose(&self.engine, &game.state, deal.seed)?;
            game.play(seat, &action)?;
            actions.push(action);
        }
        let (mut record, state) = game.finish()?;
        let aside = |problem| Failed { problem, is_aside: true };
        record.skill = self.test_skill(deal, &record).map_err(aside)?;
        record.trials = self.run_trials(deal, &actions, &record).map_err(aside)?;
        Ok((record, Trace::new(&self.engine, &actions, &state)))
    }

    /// Repeats a game that was played under other rules. None if it does not go the same way.
    pub fn repeat(&self, deal: &Deal, trace: &Trace) -> Result<Option<Record>> {
        let mut game = NotedGame::start(&self.engine, self.catalogue, deal.seed, is_sampled(deal))?;
        while let Some(seat) = self.seat_to_act(&game.state)? {
            let Some(action) = trace.next(&self.engine, &game.state) else { return Ok(None) };
            game.play(seat, &action)?;
        }
        let (record, state) = game.finish()?;
        Ok(trace.ends_as(&state).then_some(record))
    }

    /// The seat that is to act, unless the game is over or at its cap.
    pub(super) fn seat_to_act(&self, state: &State) -> Result<Option<usize>> {
        if (self.is_stopped)() {
            return Err(Problem::new("the study was stopped"));
        }
        Ok(state.seat_to_act().filter(|_| state.actions_played() < state.ruleset().max_actions()))
    }
}

fn is_sampled(deal: &Deal) -> bool {
    deal.game <= FOLLOW_FIRST || deal.seed.is_multiple_of(FOLLOW_EVERY)
}
