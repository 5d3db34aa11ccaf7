//! What a table refuses. `docs/hosting.md` states these.

use std::time::Duration;

/// Open pages, of players and watchers together.
pub const PAGES: usize = 128;
/// Network connections of any kind. A browser opens several to fetch pictures.
pub const CONNECTIONS: usize = 768;
/// Open files that connections must leave for the save, the rules and the rest of the program.
pub const SPARE_FILES: usize = 64;
/// The size of one message from a page.
pub const MESSAGE_BYTES: usize = 16_384;
/// The characters of a name.
pub const NAME: usize = 24;
/// The characters of a line of chat.
pub const TEXT: usize = 500;
/// The characters of a note. However they are spelt in JSON, they fit in one message.
pub const NOTE: usize = 2_500;
/// The notes of one game.
pub const NOTES: usize = 1_000;
/// The lines of chat that a newcomer is shown.
pub const CHAT_HISTORY: usize = 100;
/// How many lines and replies a page may fall behind before it is dropped.
pub const BACKLOG: usize = 1_024;
/// How long a connection may be silent, or take to accept one message.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Messages of any kind from one page.
pub const MESSAGES: Rate = Rate { at_once: 200.0, each_second: 20.0 };
/// Chat, notes and commands from one page.
pub const REMARKS: Rate = Rate { at_once: 20.0, each_second: 1.0 };

/// How often something may happen.
#[derive(Clone, Copy)]
pub struct Rate {
    pub at_once: f32,
    pub each_second: f32,
}
