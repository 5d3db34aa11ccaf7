use std::sync::{Arc, mpsc};

use crate::Result;
use crate::state::Action;

/// What another thread has to tell a live game.
pub(super) enum Signal {
    FilesChanged,
    /// A bot's choice, for the game as it was at this version.
    Chosen(u64, Result<Action>),
    RetrySave,
}

/// Sends signals, and wakes the front end so that it polls for them.
#[derive(Clone)]
pub(super) struct Sender {
    queue: mpsc::Sender<Signal>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

pub(super) fn channel(wake: impl Fn() + Send + Sync + 'static) -> (Sender, mpsc::Receiver<Signal>) {
    let (queue, receiver) = mpsc::channel();
    (Sender { queue, wake: Arc::new(wake) }, receiver)
}

impl Sender {
    pub fn send(&self, signal: Signal) {
        if self.queue.send(signal).is_ok() {
            (self.wake)();
        }
    }
}
