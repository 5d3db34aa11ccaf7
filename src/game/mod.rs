//! A game with its history: the log, undo and redo, saves, and replay under changed rules.
//!
//! A game is its log. Hot reload, opening a save and trying a variant are all the same thing: a
//! replay of that log. It may use `files`, `ruleset`, `state` and `script`.

mod account;
mod foresight;
mod history;
mod log;
mod luck;
mod replay;
mod rerun;
mod save;
mod save_file;
mod telling;
mod timeline;

pub(crate) use account::{LogSight, known_end_points};
pub(crate) use foresight::{Foresight, TriedGame};
pub use history::{Game, Note, Player};
pub use replay::Stop;
pub(crate) use rerun::Rerun;
pub use save::Save;
pub use save_file::SaveFile;
pub(crate) use timeline::LoggedEvent;

#[doc(inline)]
pub use crate::{script::Standings, state::State};
