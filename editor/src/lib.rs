//! The Tilewright editor: play a ruleset, change a rule, and see the game re-scored.
//!
//! ```text
//! model::Editor -> ui (panels) -> model::Command -> Editor::apply
//!                                       ^
//!                      bots, the watcher, scenarios, the lab and the host, on their own threads
//! ```
//!
//! This library serves the program and its tests, and may change in any release. To build on
//! Tilewright, use the crate `tilewright`.
//!
//! Panels only read. All that they want done is a [`Command`](model::Command), which
//! [`Editor::apply`](model::Editor::apply) carries out, so the logic needs no window:
//!
//! ```no_run
//! use tilewright_editor::model::{Command, Editor, Home, PlayCommand, Seating};
//!
//! let mut editor = Editor::new(Home::find()?, || ());
//! editor.apply(Command::Open("my-game".into()));
//! editor.apply(Seating::Start);
//! editor.apply(PlayCommand::Hint);
//! # Ok::<(), tilewright::Problem>(())
//! ```

mod app;
pub mod model;
mod ui;

pub use app::App;
