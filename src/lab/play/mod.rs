//! Plays a study's games, and notes what happens in each.

mod catalogue;
mod challengers;
mod notes;
mod record;
mod referee;
mod trials;

pub(super) use catalogue::{Experiment, NamedId, RulesetOutline};
pub(super) use record::{DealOutcome, Failed, Record, Use};
pub(super) use referee::Referee;
