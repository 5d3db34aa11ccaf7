use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};

use super::GameView;
use crate::art::Colour;
use crate::view::{LogLine, Preview};

/// What everybody may know a guest by. It lets nobody in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GuestId(pub u64);

/// The first message of a page.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hello {
    /// The token that this tab was given before.
    pub token: Option<String>,
    /// The tokens with which other tabs of the same browser have had seats.
    #[serde(default)]
    pub spares: Vec<String>,
    pub host_key: Option<String>,
    pub name: Option<String>,
}

/// Any later message of a page.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Request {
    /// A line of chat, or a command.
    Say { text: String },
    /// A note, which the page sends again until it hears of its `id`.
    Note { id: u64, text: String, moment: NoteMoment },
    /// Sends a guest away.
    Remove { guest: GuestId },
    /// Plays an offer of the view with this version.
    Act { version: u64, offer: usize },
    /// Asks what an offer would score.
    Preview { version: u64, offer: usize },
    /// Asks what a bot would do in the view with this version.
    Hint { version: u64 },
    /// Makes a move by hand.
    ByHand { words: String },
    /// Asks for the lines of the log that come before this action.
    Earlier { before: usize },
    /// Says how the guest wants the table shown.
    Look(Look),
}

/// The parts of a [`Viewpoint`](crate::view::Viewpoint) that a page decides.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Look {
    /// The shape of the space for the piles and grids.
    pub aspect: f32,
    pub is_small: bool,
    pub is_by_hand: bool,
    pub hand_order: Vec<String>,
}

/// What was on a page as its guest began to write a note.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NoteMoment {
    /// The number of the game; in the lobby, of the last one.
    pub game: u64,
    /// None in the lobby.
    pub action: Option<usize>,
}

/// A message to a page.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message<'a> {
    Welcome {
        you: GuestId,
        token: &'a str,
        is_host: bool,
        /// The guests whose tokens this browser has, and whose seats it can therefore take back.
        own: &'a [GuestId],
        chat: Vec<&'a ChatLine>,
    },
    Room(&'a RoomView),
    View(&'a GameView),
    Line(&'a ChatLine),
    Preview {
        version: u64,
        offer: usize,
        preview: &'a Preview,
    },
    Hint {
        version: u64,
        offer: usize,
        reason: &'a str,
    },
    /// The lines of the actions from `first` up to `before`.
    Earlier {
        first: usize,
        before: usize,
        lines: Vec<LogLine>,
    },
    Refused {
        reason: &'a str,
    },
    /// The last message, after which the page should not come back by itself.
    Farewell {
        reason: &'a str,
        /// Whether it should forget its token, so that it can be opened again as somebody new.
        is_removed: bool,
    },
    Noted {
        id: u64,
        /// If not, a refusal follows, and the page gives the text back to its writer.
        is_kept: bool,
    },
    /// Shows that a quiet connection is alive.
    Beat,
}

impl<'a> Message<'a> {
    pub fn farewell(reason: &'a str) -> Self {
        Self::Farewell { reason, is_removed: false }
    }

    /// The text to send. Copies of it share their bytes.
    pub fn encode(&self) -> Utf8Bytes {
        // Only a map whose keys are not text could fail, and no message has one.
        serde_json::to_string(self).unwrap_or_default().into()
    }
}

/// Who is there. It is the same for everybody.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomView {
    pub title: String,
    pub about: String,
    pub icon: String,
    /// Changes with the rulebook.
    pub rules: u64,
    pub fewest: usize,
    pub most: usize,
    pub bots: Vec<String>,
    pub stage: RoomStage,
    pub seats: Vec<RoomSeat>,
    pub people: Vec<Person>,
    /// The number of the game; in the lobby, of the last one.
    pub game: u64,
    /// How many moves playing on from a pause would drop.
    pub waiting_moves: usize,
    pub proposal: Option<RoomProposal>,
    /// Whether a watcher can have a seat, in this game or, once it is over, in the next.
    pub has_room: bool,
    /// Whether every player may move things by hand, and not only the host.
    pub are_hands_free: bool,
    /// The most characters in a line of chat.
    pub longest_line: usize,
    /// The most characters in a note.
    pub longest_note: usize,
}

/// What a guest has asked of the others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomProposal {
    pub text: String,
    pub asker: GuestId,
    pub undecided: Vec<GuestId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RoomStage {
    Lobby,
    Playing,
    Paused,
    Over,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RoomSeat {
    pub name: String,
    #[cfg_attr(test, ts(type = "string"))]
    pub colour: Colour,
    pub guest: Option<GuestId>,
    pub bot: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Person {
    pub id: GuestId,
    pub name: String,
    pub is_connected: bool,
}

/// A line of the chat.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ChatLine {
    pub kind: LineKind,
    pub author: Option<String>,
    pub text: String,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LineKind {
    Chat,
    /// Something that happened at the table.
    Event,
    /// A change of the rules.
    Rules,
    /// What only this page is told.
    Private,
}
