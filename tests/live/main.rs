//! The live game and its save: nothing is lost, and luck repeats.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod commands;
mod games;
mod luck;
mod offers;
mod reloading;
mod saving;
#[path = "../support/mod.rs"]
mod support;
