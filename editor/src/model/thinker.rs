use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tilewright::Result;
use tilewright::bots::Bot;
use tilewright::game::Game;
use tilewright::script::Engine;
use tilewright::state::{Action, State};

use super::Finished;
use super::mailbox::Mailbox;

/// A thread on which bots think, so that the window never waits for one.
pub(super) struct Thinker {
    questions: mpsc::Sender<Question>,
    asked: u64,
}

struct Question {
    number: u64,
    bot: Bot,
    state: State,
    seed: u64,
    not_before: Instant,
}

impl Thinker {
    pub fn new(mailbox: Mailbox) -> Self {
        let (questions, queue) = mpsc::channel::<Question>();
        std::thread::spawn(move || {
            let mut engine = None;
            while let Ok(first) = queue.recv() {
                // Nobody waits for the answer to any question but the latest.
                let question = queue.try_iter().last().unwrap_or(first);
                let answer = question.answer(&mut engine);
                std::thread::sleep(question.not_before.saturating_duration_since(Instant::now()));
                mailbox.post(Finished::Thinking(question.number, answer));
            }
        });
        Self { questions, asked: 0 }
    }

    /// Asks for a move, to come no sooner than `pause`. The answer carries the number returned.
    pub fn ask(&mut self, bot: Bot, game: &Game, pause: Duration) -> u64 {
        self.asked += 1;
        let (state, seed, not_before) = (game.state().clone(), game.seed(), Instant::now() + pause);
        self.questions.send(Question { number: self.asked, bot, state, seed, not_before }).ok();
        self.asked
    }
}

impl Question {
    fn answer(&self, cached: &mut Option<Engine>) -> Result<Action> {
        let (ruleset, players) = (self.state.ruleset(), self.state.players());
        let fits =
            |engine: &Engine| Arc::ptr_eq(engine.ruleset(), ruleset) && engine.players() == players;
        let engine = match cached.take().filter(fits) {
            Some(engine) => engine,
            None => Engine::new(ruleset.clone(), players)?,
        };
        self.bot.choose(cached.insert(engine), &self.state, self.seed)
    }
}
