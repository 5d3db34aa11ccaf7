//! The editor as its user meets it: by clicks and keys, on widgets that are found by their names.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

mod building;
mod by_hand;
mod code;
mod crashes;
mod hosting;
mod lab;
mod making;
mod own_game;
mod playing;
mod printing;
mod reloading;
mod rules_page;
mod studio;
mod user;
