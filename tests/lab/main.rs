//! The bots and the balance lab.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

#[path = "../support/mod.rs"]
mod support;

mod advice;
mod bots;
mod comparing;
mod exploring;
mod games;
mod guessing;
mod learning;
#[cfg(unix)]
mod processes;
mod questions;
mod reports;
mod shards;
mod statistics;
