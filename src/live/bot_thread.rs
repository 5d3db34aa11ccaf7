//! The thread on which bots think, so that a window or a table never waits for one.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use super::signal::{Sender, Signal};
use crate::Result;
use crate::bots::{Bot, Intuition, Lessons};
use crate::ruleset::Ruleset;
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

/// A game that is being learnt while it is played. Dropping this stops that.
struct Training(Arc<(Arc<Ruleset>, usize)>);

/// Starts a thread that answers questions with signals, until their sender is dropped.
pub(super) fn start(signals: Sender) -> Result<mpsc::Sender<BotQuestion>> {
    let (sender, questions) = mpsc::channel::<BotQuestion>();
    let work = move || {
        let (mut engine, mut training) = (None, None);
        while let Ok(first) = questions.recv() {
            // Nobody waits for the answer to any question but the latest.
            let question = questions.try_iter().last().unwrap_or(first);
            let choice = question.answer(&mut engine);
            if question.bot.learns() {
                training = Training::kept_up(training, &question.state);
            }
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

impl Training {
    /// The training that this game needs, if any. It is `earlier` if that is for the same rules.
    fn kept_up(earlier: Option<Self>, state: &State) -> Option<Self> {
        let (rules, players) = (state.ruleset().clone(), state.players());
        if Intuition::at_hand(&rules, players).is_some() {
            return None;
        }
        earlier.filter(|Self(it)| Arc::ptr_eq(&it.0, &rules) && it.1 == players).or_else(|| {
            let subject = Arc::new((rules.clone(), players));
            let wanted = Arc::downgrade(&subject);
            let learn = move || {
                let is_stopped = &|| wanted.strong_count() == 0;
                Intuition::of(&rules, players, Lessons { is_stopped, ..Lessons::UNWATCHED }).ok();
            };
            crate::threads::spawn("training", learn).ok().map(|_| Self(subject))
        })
    }
}
