//! A game with its history: the log, undo and redo, saves, and replay under changed rules.
//!
//! A game is its log. Hot reload, opening a save and trying a variant are all the same thing: a
//! replay of that log. It may use `files`, `ruleset`, `state` and `script`.

mod account;
mod history;
mod log;
mod luck;
mod replay;
mod save;
mod save_file;
mod timeline;

pub(crate) use account::LogSight;
pub use history::{Game, Note, Player};
pub use replay::Stop;
pub use save::Save;
pub use save_file::SaveFile;
pub(crate) use timeline::Moment;
