//! Plays a study's games on several threads, and notes what happens in each.

mod catalogue;
mod referee;
mod workers;

pub(super) use catalogue::{Catalogue, Named};
pub(super) use referee::{Record, Referee, Use};
pub(super) use workers::in_order;
