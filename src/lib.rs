//! A runtime for grid-and-tile board games whose rules are written in Lua and TOML.
//!
//! Data flows one way:
//!
//! ```text
//! files -> ruleset -> state <- script -> game -> view -> live -> command line, editor, browser
//!                                          |
//!                                        bots -> lab, check
//! ```
//!
//! The Cargo features `host`, `print` (PDFs), `spreadsheets` (.xlsx and .ods), `jit` (faster Lua)
//! and `cli` are on by default. A program that only plays games builds sooner without them.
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

pub mod art;
pub mod bots;
pub mod builder;
pub mod check;
pub mod diff;
pub mod edit;
pub mod files;
pub mod game;
pub mod geometry;
#[cfg(feature = "host")]
pub mod host;
pub mod lab;
mod language;
mod limits;
pub mod live;
pub mod manual;
pub mod pack;
pub mod print;
mod problem;
pub mod rulebook;
pub mod ruleset;
pub mod scaffold;
pub mod scenario;
mod scoring;
pub mod script;
pub mod sheet;
pub mod state;
mod threads;
pub mod versions;
pub mod view;
#[doc(hidden)]
pub mod words;

pub use problem::{Location, Problem, Result};
