//! The rules that are data: patterns, which say what scores, and steps, which say what happens,
//! in effects and in the course of the game.
//!
//! Each key is declared once, in `syntax`. Everything else follows from that typed tree:
//!
//! ```text
//! TOML <-> syntax -> resolve -> pattern, effect    what `scoring` and `script` run
//!                 -> words                         cards, prompts, the log and the rulebook
//!                 -> menus                         what the builder offers for each key
//!                 -> the JSON Schemas and the reference
//! ```
//!
//! It is one layer with `ruleset`, which calls it last in loading.

pub(crate) mod effect;
pub(crate) mod menus;
pub(crate) mod pattern;
mod reference;
pub(crate) mod resolve;
mod summary;
pub(crate) mod syntax;
mod tips;
pub(crate) mod words;

pub use reference::reference;
pub use summary::RuleSummary;
pub(crate) use tips::{add_tips, is_quote};

/// The sections whose entries are written in this language.
pub(crate) const SECTIONS: [&str; 3] = ["measures", "scoring", "effects"];
