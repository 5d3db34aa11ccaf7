//! Nothing is lost and nothing is let in: limits, crashes, full disks and files of earlier releases.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

#[path = "../support/mod.rs"]
mod support;

#[cfg(unix)]
mod crashes;
mod formats;
mod limits;
