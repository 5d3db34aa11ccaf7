//! A game that is being played: its rules' files are watched, its bots move, and it is saved.
//!
//! The command line, the editor and the host each drive one [`LiveGame`]. It promises:
//!
//! - Its save replays whole under the rules that it holds. A finished game is never rewritten, and
//!   one with moves is never overwritten.
//! - Nobody else writes that save. A write that fails is tried again, and on closing.
//! - Rules that do not work never replace those that do, and the files can always be read again.
//! - A move costs the same however long the game is, and however large its art.
//!
//! It may use `files`, `ruleset`, `game`, `view`, `bots`, `sheet` and `versions`.
//!
//! # Example
//!
//! ```no_run
//! use std::{sync::mpsc, time::Duration};
//! use tilewright::game::{Game, Player, SaveFile};
//! use tilewright::live::LiveGame;
//! use tilewright::ruleset::{Recipe, Ruleset};
//!
//! let players = vec![Player::bot("North", "greedy"), Player::bot("South", "mcts")];
//! let game = Game::new(Ruleset::load(&Recipe::find("my-game")?)?, players, 7)?;
//! let (sender, wakes) = mpsc::channel();
//! let mut live = LiveGame::new(game, move || _ = sender.send(()));
//! live.autosave_to(SaveFile::claim("game.json".as_ref())?);
//! live.watch(Vec::new());
//! live.set_pace(Some(Duration::from_millis(500)));
//! while !live.state().is_over() && wakes.recv().is_ok() {
//!     live.poll();
//! }
//! live.close()?;
//! # Ok::<(), tilewright::Problem>(())
//! ```

mod bot_thread;
mod live_game;
mod next_rules;
mod playing;
mod reloading;
mod saving;
mod sheets;
mod signal;

pub use live_game::{Event, LiveGame};
pub use reloading::Loader;
pub use sheets::follow_sheets;
