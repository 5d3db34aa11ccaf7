//! Adds up the records of games, in whole numbers and in a fixed amount of memory.
//!
//! Sums of whole numbers do not depend on their order, so shards merge to the very same result.

mod estimate;
mod histogram;
mod ledger;
mod measure;
mod sums;
mod tally;

pub use estimate::Estimate;
pub(super) use estimate::{Confidence, Sample};
pub use histogram::{Bar, Spread};
pub(super) use ledger::{FORMAT, Gauges, Ledger, Pairing, StandIn};
pub(super) use measure::{Gauge, Measure, in_order_of_play};
pub(super) use sums::Sums;
pub(super) use tally::{GameTally, UseTally};
