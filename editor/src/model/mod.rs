//! All that the editor knows and does, with no drawing in it.
//!
//! [`Editor`] holds the state and applies each [`Command`]. It may use the runtime, and not `ui`.

mod command;
mod desktop;
mod editor;
mod home;
mod level;
mod lobby;
mod mailbox;
mod play;
mod report;
mod rules;
mod session;
mod thinker;
mod variants;
mod view;

pub use command::{Browse, Command, Dialog, Finished, Play, Rules, Seating};
pub use editor::{Editor, Message, Screen};
pub use home::{Home, Shelf};
pub(crate) use level::Level;
pub use lobby::Lobby;
pub use report::Report;
pub use session::Session;
pub(crate) use view::{View, turned};
