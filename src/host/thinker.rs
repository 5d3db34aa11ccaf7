//! The thread on which bots think, so that the table stays free to answer.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::handle::spawn;
use super::table::Event;
use crate::Result;
use crate::bots::Bot;
use crate::script::Engine;
use crate::state::{Action, State};

/// A moment at which a bot is to act.
pub struct Question {
    pub version: u64,
    pub bot: Bot,
    pub state: State,
    pub seed: u64,
}

/// Starts a thread that answers each question with an event, until the sender is dropped.
pub fn start(pause: Duration, events: mpsc::Sender<Event>) -> Result<mpsc::Sender<Question>> {
    let (sender, questions) = mpsc::channel::<Question>();
    spawn("bots", move || {
        let mut engine = None;
        while let Ok(first) = questions.recv() {
            let question = questions.try_iter().last().unwrap_or(first);
            let asked = Instant::now();
            let choice = choose(&mut engine, &question);
            std::thread::sleep(pause.saturating_sub(asked.elapsed()));
            events.send(Event::Chosen { version: question.version, choice }).ok();
        }
    })?;
    Ok(sender)
}

fn choose(kept: &mut Option<Engine>, question: &Question) -> Result<Action> {
    let Question { bot, state, seed, .. } = question;
    let fits = |engine: &Engine| {
        Arc::ptr_eq(engine.ruleset(), state.ruleset()) && engine.players() == state.players()
    };
    let load = || Engine::new(state.ruleset().clone(), state.players());
    let engine = kept.take().filter(fits).map_or_else(load, Ok)?;
    bot.choose(kept.insert(engine), state, *seed)
}
