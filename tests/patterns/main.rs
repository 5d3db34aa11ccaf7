//! Scoring rules as data: what they score, their words, their mistakes, and their ways with Lua.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod builder;
mod bundled;
mod language;
mod lua;
mod mistakes;
mod orchard;
mod page;
mod properties;
mod published;
mod regions;
#[path = "../support/mod.rs"]
mod support;
mod words;
