//! Reading, writing and watching files, as people and their editors really save them.
//!
//! This is the bottom layer: it knows nothing of rulesets or games.

mod cache;
mod digest;
mod disk;
mod draft;
mod lock;
mod system;
mod text;
pub(crate) mod transaction;
mod watcher;

pub(crate) use cache::{CacheFile, program};
pub(crate) use digest::digest;
pub use disk::{data_folder, write, write_with};
pub(crate) use disk::{read, write_folder};
pub(crate) use draft::is_ignorable;
pub(crate) use lock::Lock;
pub use lock::WritingTurn;
pub use system::rename;
pub(crate) use system::{flush, real_path};
pub(crate) use text::{Origin, TextFile, decode};
pub use watcher::Watcher;
