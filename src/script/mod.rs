//! Runs a ruleset's Lua against a [`State`](crate::state::State), in a sandbox.
//!
//! An [`Engine`] is all that the rest of the crate sees. `api` holds the functions that rules
//! call, and `vm` the machine itself. It may use `ruleset` and `state`.

mod api;
mod console;
mod context;
mod engine;
mod fault;
mod json;
mod loader;
mod mirror;
mod objects;
mod position;
mod program;
mod scoring;
mod sentry;
mod turns;
mod vm;
mod wording;

pub(crate) use api::Class;
pub use engine::Engine;
pub use position::PositionReader;
pub(crate) use program::{ACTION_KEYS, HOOKS, PHASE_KEYS};
pub use scoring::{Score, Standings};
