//! Evaluates patterns on a state: their numbers, their matches, and the points that they award.
//!
//! It may use `ruleset`, `language` and `state`. It runs no Lua itself, but asks a [`Script`] wherever a
//! pattern names a rule or a mod has changed one of its steps.

mod area;
mod around;
mod award;
mod explain;
mod find;
mod holders;
mod lacking;
mod masks;
mod matches;
mod memory;
mod overrides;
mod packing;
mod scope;
mod sets;
mod subject;
mod totals;
mod value;

use std::cell::Cell;

pub(crate) use self::masks::Masks;
pub(crate) use award::{Give, Points, whole};
pub(crate) use memory::Picked;
pub(crate) use overrides::{Hook, Overrides, PatternHook, Script};
pub(crate) use subject::{Match, Occupant, Subject};
pub(crate) use totals::Totals;

use crate::language::pattern::Patterns;
use crate::state::{Seat, State, Value};
use crate::{Problem, Result, limits};

/// Evaluates patterns for one player.
pub(crate) struct Scorer<'a> {
    state: &'a State,
    patterns: &'a Patterns,
    overrides: &'a Overrides,
    /// None where nothing can ask for it.
    script: Option<&'a dyn Script>,
    seat: Seat,
    /// What the effect that asks remembers.
    memory: &'a [Value],
    /// How many more things it may look at.
    effort: Cell<usize>,
}

impl<'a> Scorer<'a> {
    pub fn new(
        state: &'a State,
        overrides: &'a Overrides,
        script: Option<&'a dyn Script>,
        seat: Seat,
    ) -> Self {
        let (patterns, effort) = (&state.ruleset().patterns, Cell::new(limits::PATTERN_STEPS));
        Self { state, patterns, overrides, script, seat, memory: &[], effort }
    }

    /// The same for another player.
    pub fn of(&self, seat: Seat) -> Self {
        Self { memory: self.memory, ..Self::new(self.state, self.overrides, self.script, seat) }
    }

    /// What to ask in place of a step, if Lua has changed it.
    #[inline]
    fn changed(&self, hook: Hook) -> Option<&'a dyn Script> {
        self.script.filter(|_| self.overrides.has(hook))
    }

    #[inline]
    fn spend(&self, steps: usize) -> Result<()> {
        let left = self.effort.get().checked_sub(steps).ok_or_else(too_slow)?;
        self.effort.set(left);
        Ok(())
    }
}

#[cold]
fn too_slow() -> Problem {
    let limit = limits::PATTERN_STEPS;
    Problem::new(format!("this pattern looks at more than the limit of {limit} things"))
        .with_help("avoid a part that searches the whole table for each match of another, or a choice among very many sets or matches that overlap")
}
