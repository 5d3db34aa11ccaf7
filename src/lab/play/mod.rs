//! Plays a study's games on several threads, and notes what happens in each.

mod catalogue;
mod notes;
mod record;
mod referee;
mod trials;
mod workers;

pub(super) use catalogue::{Experiment, NamedId, RulesetOutline};
pub(super) use record::{DealOutcome, Failed, Record, Use};
pub(super) use referee::Referee;
pub(super) use workers::in_order;
