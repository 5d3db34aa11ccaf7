//! A designer's tools for one ruleset: scoring positions and looking for faults.
//!
//! It may use every layer below the command line.

mod check;
mod positions;

pub use check::{CheckReport, check};
pub use positions::{Position, Scored};
