//! Runs a ruleset's Lua against a [`State`](crate::state::State), in a sandbox.
//!
//! An [`Engine`] is all that the rest of the crate sees. It may use `ruleset`, `state` and
//! `scoring`. Each layer uses only those that are listed above it:
//!
//! | layer | job |
//! |---|---|
//! | `vm` | the Luau machine and its limits; it knows no game |
//! | `fault`, `json` | errors in the designer's words, and plain values |
//! | `program` | the phases, actions and hooks that the Lua has defined |
//! | `mirror` | the Lua tables that stand for things on the table |
//! | `context` | a game as the rules work on it: turns and awards |
//! | `api` | the functions that rules call |
//! | `engine` | loads all that, and answers the rest of the crate |

mod api;
mod context;
mod effects;
mod engine;
mod fault;
mod json;
mod mirror;
mod program;
mod vm;

pub(crate) use context::Move;
pub use engine::{Engine, FunctionTime, PositionReader, Score, Standings};
#[cfg(test)]
pub(crate) use {
    mirror::ObjectClass,
    program::{ACTION_KEYS, PHASE_KEYS},
};
