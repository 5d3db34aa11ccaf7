//! A runtime for grid-and-tile board games whose rules are written in Lua and TOML.
//!
//! | module | for |
//! |---|---|
//! | [`ruleset`] | finding and loading a game's rules, with its variants and settings |
//! | [`game`] | playing it, and replaying it under other rules |
//! | [`bots`] | players for any ruleset |
//! | [`lab`] | studies of many games |
//! | `host` | a table for playtesters' browsers |
//!
//! Later releases keep what the examples show: the one below, and those of `lab` and `host`.
//! Everything else serves the editor and the command line, and may change. Their modules are hidden
//! here; `docs/architecture.md` has a diagram of them all.
//!
//! The Cargo features `host`, `print` (PDFs), `spreadsheets` (workbooks and Google Sheets), `jit`
//! (faster Lua) and `cli` are on by default. A program that only plays games builds sooner without
//! them.
//!
//! # Example
//!
//! Let two bots play a game, change a rule, and see the same game scored again.
//!
//! ```
//! use tilewright::bots::Bot;
//! use tilewright::game::{Game, Player};
//! use tilewright::ruleset::{Recipe, Ruleset, bundled_names};
//!
//! let recipe = Recipe::find(&bundled_names()[0])?;
//! let players = vec![Player::bot("North", Bot::Greedy), Player::bot("South", Bot::Random)];
//! let mut game = Game::new(Ruleset::load(&recipe)?, players, 7)?;
//! Bot::play_on(&mut game)?;
//! println!("North has {} points", game.standings()?.total(0));
//!
//! // After a change to the rules' files:
//! let game = game.reload(Ruleset::load(&recipe)?)?;
//! assert!(game.state().is_over());
//! # Ok::<(), tilewright::Problem>(())
//! ```

// What only a missing feature would use is left for the linker to drop.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod bots;
pub mod game;
#[cfg(feature = "host")]
pub mod host;
pub mod lab;
pub mod ruleset;

// These are hidden only as the docs are built, since a plain `doc(hidden)` would also switch off
// the lint that asks for their comments.
#[cfg_attr(doc, doc(hidden))]
pub mod art;
#[cfg_attr(doc, doc(hidden))]
pub mod builder;
#[cfg_attr(doc, doc(hidden))]
pub mod check;
#[cfg_attr(doc, doc(hidden))]
pub mod diff;
#[cfg_attr(doc, doc(hidden))]
pub mod edit;
#[cfg_attr(doc, doc(hidden))]
pub mod files;
#[cfg_attr(doc, doc(hidden))]
pub mod geometry;
#[cfg_attr(doc, doc(hidden))]
pub mod live;
#[cfg_attr(doc, doc(hidden))]
pub mod manual;
#[cfg_attr(doc, doc(hidden))]
pub mod pack;
#[cfg_attr(doc, doc(hidden))]
pub mod print;
#[cfg_attr(doc, doc(hidden))]
pub mod rulebook;
#[cfg_attr(doc, doc(hidden))]
pub mod scaffold;
#[cfg_attr(doc, doc(hidden))]
pub mod scenario;
#[cfg_attr(doc, doc(hidden))]
pub mod script;
#[cfg_attr(doc, doc(hidden))]
pub mod sheet;
#[cfg_attr(doc, doc(hidden))]
pub mod state;
#[cfg_attr(doc, doc(hidden))]
pub mod versions;
#[cfg_attr(doc, doc(hidden))]
pub mod view;
#[cfg_attr(doc, doc(hidden))]
pub mod words;

mod language;
mod limits;
mod problem;
mod scoring;
mod threads;
mod workers;

pub use problem::{Location, Problem, Result};
