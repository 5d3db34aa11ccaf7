//! Plays a game again under other rules, as a replay does, for a caller that keeps no history.

use super::log::{Log, LoggedAction};
use super::replay::{Chance, Stop, play_step};
use super::timeline::LoggedEvent;
use crate::Result;
use crate::script::Engine;
use crate::state::{Journal, State};

/// The log of a game, and how far other rules have got with it.
pub(crate) struct Rerun {
    log: Log,
    seed: u64,
    chance: Chance,
}

impl Rerun {
    /// Logs the game in which each choice is the legal action with that index, and gives its end.
    pub fn of(engine: &Engine, seed: u64, choices: &[u32]) -> Result<(Self, State)> {
        let (mut state, mut journal) = (engine.bare_state(seed), Journal::default());
        let mut log =
            Log { piles: Log::default().withhold_additions(&mut state), ..Log::default() };
        engine.recording(&mut journal, || engine.set_up(&mut state))?;
        log.setup = Some(log.record(&journal, &state.layout));
        for &choice in choices {
            let Some(action) = state.legal_actions().get(choice as usize).cloned() else { break };
            let step = LoggedAction::new(engine, &state, &action);
            journal = Journal { outcomes: journal.outcomes, ..Journal::default() };
            engine.recording(&mut journal, || engine.apply(&mut state, &action))?;
            log.push(step, &journal, &state.layout);
        }
        Ok((Self { log, seed, chance: Chance::default() }, state))
    }

    /// Sets the game up under the other rules.
    pub fn set_up(&mut self, engine: &Engine) -> Result<(State, Journal), Stop> {
        let mut state = engine.bare_state(self.seed);
        self.log.withhold_additions(&mut state);
        self.chance = Chance::new(self.log.outcomes(&state.layout));
        let luck = self.log.setup.as_ref();
        let journal = self.chance.follow(engine, luck, 1, &mut state, Engine::set_up)?;
        Ok((state, journal))
    }

    /// Plays the action that comes after `state`, unless the log ends there.
    pub fn play_next(
        &mut self,
        engine: &Engine,
        state: &State,
    ) -> Option<Result<(LoggedEvent, State), Stop>> {
        let step = self.log.actions.get(state.actions_played())?;
        Some(play_step(engine, state, step, Some(&step.luck), &mut self.chance))
    }
}
