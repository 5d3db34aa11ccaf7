//! The thread on which bots think, so that a window or a table never waits for one.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use super::signal::{Sender, Signal};
use crate::Result;
use crate::bots::Bot;
use crate::script::Engine;
use crate::state::{Action, State};

/// A moment at which a bot is to choose.
pub(super) struct BotQuestion {
    pub version: u64,
    pub bot: Bot,
    pub state: State,
    pub seed: u64,
    pub not_before: Instant,
}

/// Starts a thread that answers questions with signals, until their sender is dropped.
pub(super) fn start(signals: Sender) -> Result<mpsc::Sender<BotQuestion>> {
    let (sender, questions) = mpsc::channel::<BotQuestion>();
    let work = move || {
        let mut engine = None;
        while let Ok(first) = questions.recv() {
            // Nobody waits for the answer to any question but the latest.
            let question = questions.try_iter().last().unwrap_or(first);
            let choice = question.answer(&mut engine);
            std::thread::sleep(question.not_before.saturating_duration_since(Instant::now()));
            signals.send(Signal::Chosen(question.version, choice));
        }
    };
    crate::threads::spawn("bots", work).map(|_| sender)
}

impl BotQuestion {
    fn answer(&self, kept: &mut Option<Engine>) -> Result<Action> {
        let (ruleset, players) = (self.state.ruleset(), self.state.players());
        let fits =
            |engine: &Engine| Arc::ptr_eq(engine.ruleset(), ruleset) && engine.players() == players;
        let load = || Engine::new(ruleset.clone(), players);
        let engine = kept.take().filter(fits).map_or_else(load, Ok)?;
        self.bot.choose_promptly(kept.insert(engine), &self.state, self.seed)
    }
}
