//! Runs a ruleset's Lua against a [`State`](crate::state::State), in a sandbox.
//!
//! An [`Engine`] is all that the rest of the crate sees. `api` holds the functions that rules
//! call, and `vm` the machine itself. It may use `ruleset`, `state` and `scoring`.

mod api;
mod awards;
mod console;
mod context;
mod engine;
mod fault;
mod freeze;
mod json;
mod loader;
mod mirror;
mod objects;
mod position;
mod profile;
mod program;
mod scoring;
mod steps;
mod stored;
mod together;
mod turns;
mod vm;
mod wording;

pub(crate) use context::Move;
pub use engine::Engine;
pub use position::PositionReader;
pub use profile::FunctionTime;
pub use scoring::{Score, Standings};
#[cfg(test)]
pub(crate) use {
    api::Class,
    program::{ACTION_KEYS, PHASE_KEYS},
};
