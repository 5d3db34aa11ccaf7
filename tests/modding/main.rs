//! The designer's tools, the bundled variants, and the docs that teach both.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod check;
mod docs;
mod hooks;
mod rulebooks;
mod scaffolds;
mod scenarios;
#[path = "../support/mod.rs"]
mod support;
mod variants;
