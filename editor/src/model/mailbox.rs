use std::sync::{Arc, mpsc};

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

    pub fn post(&self, command: impl Into<Command>) {
        if self.sender.send(command.into()).is_ok() {
            (self.wake)();
        }
    }
}
