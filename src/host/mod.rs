//! The online table: playtesters join from a browser while the designer changes the rules.
//!
//! A [`Host`] runs two threads of its own, which share no game state:
//!
//! ```text
//! browsers <-> web (HTTP and sockets) <-> table (drives the live game)
//! ```
//!
//! The table decides everything and waits for no guest. All that it sends about a game is made in
//! `wire`, from one seat's [`Scene`](crate::view::Scene). `page` is what the browser runs. It may
//! use `files`, `art`, `ruleset`, `game`, `view`, `bots` and `live`.
//!
//! # Example
//!
//! ```no_run
//! use tilewright::host::{Host, Options};
//! use tilewright::ruleset::Recipe;
//!
//! let host = Host::start(Options::new(Recipe::find("my-game")?), || println!("Something changed"))?;
//! println!("Send this to your playtesters: {}", host.link());
//! # Ok::<(), tilewright::Problem>(())
//! ```

mod handle;
mod limits;
mod options;
mod probe;
mod secret;
mod status;
mod store;
mod table;
mod web;
mod wire;

pub use handle::Host;
pub use options::Options;
pub use probe::TableProbe;
pub use status::{Attendee, Status};
