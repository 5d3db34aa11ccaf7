use std::sync::{Arc, mpsc};

use tilewright::{Problem, Result};

use super::Command;

/// How other threads send the editor a command. It wakes the window, which otherwise sleeps.
#[derive(Clone)]
pub(super) struct Mailbox {
    sender: mpsc::Sender<Command>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Mailbox {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> (Self, mpsc::Receiver<Command>) {
        let (sender, receiver) = mpsc::channel();
        (Self { sender, wake: Arc::new(wake) }, receiver)
    }

    /// Does slow work on a thread that has as much stack for rules as the main one.
    pub fn post_result_of<C: Into<Command>>(
        &self,
        work: impl FnOnce() -> C + Send + 'static,
    ) -> Result<()> {
        let mailbox = self.clone();
        let thread =
            std::thread::Builder::new().stack_size(8 << 20).spawn(move || mailbox.post(work()));
        thread.map(drop).map_err(|error| Problem::new(format!("cannot start a thread: {error}")))
    }

    pub fn post(&self, command: impl Into<Command>) {
        if self.sender.send(command.into()).is_ok() {
            (self.wake)();
        }
    }
}
