//! A game with its history: the log, undo and redo, saves, and replay under changed rules.
//!
//! A game is its log. Hot reload, opening a save and trying a variant are all the same thing: a
//! replay of that log. It may use `ruleset`, `state` and `script`.

mod history;
mod log;
mod replay;
mod save;

pub use history::{Game, Note, Player};
pub(crate) use replay::Frame;
pub use replay::Stop;
pub use save::Save;
