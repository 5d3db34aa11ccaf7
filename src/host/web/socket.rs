//! One page's connection. Whatever it waits for, it waits alone.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::extract::ws::{Message as Frame, Utf8Bytes, WebSocket};
use tokio::sync::Semaphore;
use tokio::time::{Instant, interval_at, timeout};

use super::allowance::Allowance;
use crate::host::limits::{self, PATIENCE};
use crate::host::table::{Inbox, PageEvent, PageId, TableEvent, mailbox};
use crate::host::wire::{Hello, Message, Request};

const BEAT: Duration = Duration::from_secs(15);
/// While this many events wait for the table, pages are not read.
const MOST_WAITING: usize = 1_024;

/// The way from the sockets to the table.
pub struct Doorway {
    events: mpsc::Sender<TableEvent>,
    waiting: Arc<Semaphore>,
    pages_seen: AtomicU64,
}

impl Doorway {
    pub fn new(events: mpsc::Sender<TableEvent>) -> Self {
        Self { events, waiting: Arc::new(Semaphore::new(MOST_WAITING)), pages_seen: 0.into() }
    }

    async fn pass(&self, page: PageId, event: PageEvent) {
        if let Ok(place) = self.waiting.clone().acquire_owned().await {
            self.events.send(TableEvent::Page { page, event, _place: place }).ok();
        }
    }
}

pub async fn serve(mut socket: WebSocket, doorway: &Doorway) {
    let Some(hello) = hello(&mut socket).await else {
        return turn_away(socket, "The table did not understand this page. Reload it.").await;
    };
    let page = PageId(doorway.pages_seen.fetch_add(1, Ordering::Relaxed));
    let (outbox, inbox) = mailbox();
    doorway.pass(page, PageEvent::Opened(hello, outbox)).await;
    converse(&mut socket, inbox, page, doorway).await;
    doorway.pass(page, PageEvent::Closed).await;
}

pub async fn turn_away(mut socket: WebSocket, reason: &str) {
    send(&mut socket, Message::farewell(reason).encode()).await;
    // Closing with the page's greeting unread could reset the connection and lose the reason.
    timeout(Duration::from_secs(2), socket.recv()).await.ok();
}

async fn hello(socket: &mut WebSocket) -> Option<Hello> {
    let frame = timeout(PATIENCE, socket.recv()).await.ok()??.ok()?;
    serde_json::from_str(frame.to_text().ok()?).ok()
}

/// Carries messages both ways until either side has gone.
async fn converse(
    socket: &mut WebSocket,
    mut inbox: Inbox,
    page: PageId,
    doorway: &Doorway,
) -> Option<()> {
    let mut reader = RequestReader::new();
    let mut heard = Instant::now();
    let mut beats = interval_at(heard + BEAT, BEAT);
    loop {
        tokio::select! {
            text = inbox.next() => send(socket, text?).await?,
            frame = socket.recv() => {
                heard = Instant::now();
                let Ok(frame) = frame? else {
                    let reason = format!("A message must be whole, and at most {} bytes.", limits::MESSAGE_BYTES);
                    return send(socket, Message::Refused { reason: &reason }.encode()).await;
                };
                match reader.read(&frame) {
                    Ok(Some(request)) => doorway.pass(page, PageEvent::Asked(request)).await,
                    Ok(None) => {}
                    Err(reason) => send(socket, Message::Refused { reason: &reason }.encode()).await?,
                }
            }
            _ = beats.tick() => {
                if heard.elapsed() > PATIENCE {
                    return None;
                }
                // A browser answers a ping even while its tab sleeps, but does not show it to the page.
                socket.send(Frame::Ping(Default::default())).await.ok()?;
                send(socket, Message::Beat.encode()).await?;
            }
        }
    }
}

async fn send(socket: &mut WebSocket, text: Utf8Bytes) -> Option<()> {
    timeout(PATIENCE, socket.send(Frame::Text(text))).await.ok()?.ok()
}

/// Turns frames into requests, at no more than the allowed rates.
struct RequestReader {
    messages: Allowance,
    remarks: Allowance,
}

impl RequestReader {
    fn new() -> Self {
        Self {
            messages: Allowance::new(limits::MESSAGES),
            remarks: Allowance::new(limits::REMARKS),
        }
    }

    fn read(&mut self, frame: &Frame) -> Result<Option<Request>, String> {
        self.messages.spend()?;
        let request = match frame {
            Frame::Text(text) => serde_json::from_str(text).ok(),
            Frame::Binary(_) => None,
            Frame::Ping(_) | Frame::Pong(_) | Frame::Close(_) => return Ok(None),
        };
        let request = request.ok_or("The table did not understand that message.")?;
        if matches!(request, Request::Say { .. } | Request::Note { .. } | Request::Earlier { .. }) {
            self.remarks.spend()?;
        }
        Ok(Some(request))
    }
}
