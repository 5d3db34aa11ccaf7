//! A designer's tools for one ruleset: starting a mod, testing it and looking for faults.
//!
//! It may use every layer below the command line.

mod check;
mod diff;
mod free_table;
mod kit;
mod manual;
mod naming;
mod positions;
mod scaffold;
mod scenario;
mod tokens;

pub use check::{CheckReport, Fault, check};
pub use diff::{CodeChange, ScoringChange, VariantDiff, diff};
pub use free_table::{new_from_sheet, preview_from_sheet};
pub use manual::manual;
pub use naming::{copy_variant, new_game, rename};
pub use positions::{Position, Scored};
pub use scaffold::{empty_variant, new_ruleset, new_variant, settings_as_variant};
pub use scenario::{ScenarioResult, accept_results, run_scenarios, write_scenario};

/// A name as it can stand in a file's name on any system, or `fallback` if nothing is left of it.
fn ascii_slug(name: &str, fallback: &str) -> String {
    const MOST_WORDS: usize = 8;
    const LONGEST: usize = 60;
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.take(MOST_WORDS).collect::<Vec<_>>().join("-").to_lowercase();
    slug.truncate(LONGEST);
    if slug.is_empty() { fallback.to_owned() } else { slug }
}
