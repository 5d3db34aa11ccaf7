//! The runtime and its basic commands, through their public interfaces.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

#[path = "../../benches/speed/plain_aetherya.rs"]
mod plain_aetherya;
#[path = "../support/mod.rs"]
mod support;

mod aetherya;
mod attached;
mod bad_input;
mod boards;
mod by_hand;
mod classics;
mod commands;
mod effects;
mod errors;
mod files_as_saved;
mod grids;
mod hunters;
mod known;
mod layers;
mod lua_api;
mod memory;
mod play;
mod properties;
mod reload;
mod sandbox;
mod sandpit;
mod second_opinion;
mod secrets;
mod strictness;
mod table;
mod together;
mod turns;
mod watching;
