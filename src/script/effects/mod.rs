//! Runs the effects that `language` has read.
//!
//! An effect is an interruption of the phase machine. When it has to ask something, its question is
//! a phase like any other, whose actions are its answers. So saves, bots and tables need to know
//! nothing of effects.

mod choices;
mod counters;
mod course;
mod deeds;
mod moments;
mod moving;
mod program;
mod run;

pub(super) use moments::Trigger;
pub(super) use program::{ActionEffects, EffectRules};
