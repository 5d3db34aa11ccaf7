//! Carries messages from the table to one page, without ever making the table wait.

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{mpsc, watch};

use crate::host::limits;
use crate::host::wire::Message;

/// The table's end. Lines and replies queue, but a room or view replaces one that was not sent yet.
pub struct Outbox {
    /// Gone once the page has fallen too far behind, which closes its socket.
    queue: Option<mpsc::Sender<Utf8Bytes>>,
    room: watch::Sender<Utf8Bytes>,
    view: watch::Sender<Utf8Bytes>,
}

/// The socket's end.
pub struct Inbox {
    queue: mpsc::Receiver<Utf8Bytes>,
    room: watch::Receiver<Utf8Bytes>,
    view: watch::Receiver<Utf8Bytes>,
}

pub fn mailbox() -> (Outbox, Inbox) {
    let queue = mpsc::channel(limits::BACKLOG);
    let [room, view] = [(); 2].map(|()| watch::channel(Utf8Bytes::default()));
    let outbox = Outbox { queue: Some(queue.0), room: room.0, view: view.0 };
    (outbox, Inbox { queue: queue.1, room: room.1, view: view.1 })
}

impl Outbox {
    pub(super) fn send(&mut self, message: &Message<'_>) {
        self.queue.take_if(|queue| queue.try_send(message.encode()).is_err());
    }

    pub(super) fn show_room(&self, room: &Utf8Bytes) {
        if *self.room.borrow() != *room {
            self.room.send_replace(room.clone());
        }
    }

    pub(super) fn show_view(&self, view: &Utf8Bytes) {
        self.view.send_replace(view.clone());
    }
}

impl Inbox {
    /// The next text to send, or none when the table has done with this page.
    pub async fn next(&mut self) -> Option<Utf8Bytes> {
        tokio::select! {
            biased;
            text = self.queue.recv() => text,
            Ok(()) = self.room.changed() => Some(self.room.borrow_and_update().clone()),
            Ok(()) = self.view.changed() => Some(self.view.borrow_and_update().clone()),
        }
    }
}
