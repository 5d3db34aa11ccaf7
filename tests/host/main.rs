//! The online table, through its sockets, its command and its library interface.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod absence;
mod bad_input;
mod between_games;
mod by_hand;
mod claims;
mod client;
mod crowd;
mod guards;
mod lobby;
mod reload;
mod resume;
mod secrets;
#[path = "../support/mod.rs"]
mod support;
mod undo;

#[test]
#[ignore = "needs Chromium and Node.js: run `.ci/browser target/debug/tilewright`"]
fn guests_play_in_a_real_browser() {
    let mut script = std::process::Command::new(support::repository(".ci/browser"));
    assert!(script.arg(env!("CARGO_BIN_EXE_tilewright")).status().unwrap().success());
}
