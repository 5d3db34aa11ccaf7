//! Reading, writing and watching files, as people and their editors really save them.
//!
//! This is the bottom layer: it knows nothing of rulesets or games.

mod disk;
mod text;
pub(crate) mod transaction;
mod watcher;

pub(crate) use disk::read;
pub use disk::{data_folder, write, write_with};
pub(crate) use text::{Origin, TextFile};
pub use watcher::Watcher;
