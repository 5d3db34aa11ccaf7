//! Editing, painting, spreadsheets, printing and sharing.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod edits;
mod painter;
mod printing;
mod sharing;
mod sheets;

/// The lines of `after` that stand where the two texts differ.
fn changed_lines<'a>(before: &str, after: &'a str) -> Vec<&'a str> {
    let [old, new]: [Vec<&str>; 2] = [before.lines().collect(), after.lines().collect()];
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = tails.take_while(|(a, b)| a == b).count();
    after.lines().take(new.len() - tail).skip(head).collect()
}
