//! The steps of scoring that Lua can take over.

use super::{Match, Subject};
use crate::Result;
use crate::state::{ItemId, KindId, Region, Seat, Seats};

/// A function of Lua's that scoring calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hook {
    AwardPlayer,
    AwardRegion,
    Holders,
    Link,
    /// A step of the pattern with this index.
    Pattern(usize, PatternHook),
    /// The rule with this index, which a pattern names.
    Rule(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PatternHook {
    Value,
    Matches,
    Points,
    Award,
    AwardMatch,
}

/// Which steps Lua has taken over, a bit for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overrides {
    shared: u8,
    patterns: Vec<u8>,
}

impl Overrides {
    pub fn new(patterns: usize, hooks: impl IntoIterator<Item = Hook>) -> Self {
        let mut overrides = Self { shared: 0, patterns: vec![0; patterns] };
        for hook in hooks {
            match hook {
                Hook::Pattern(index, _) => overrides.patterns[index] |= hook.bit(),
                _ => overrides.shared |= hook.bit(),
            }
        }
        overrides
    }

    #[inline]
    pub fn has(&self, hook: Hook) -> bool {
        match hook {
            Hook::Pattern(index, _) => self.patterns[index] & hook.bit() != 0,
            _ => self.shared & hook.bit() != 0,
        }
    }

    pub fn touches(&self, pattern: usize) -> bool {
        self.patterns[pattern] != 0
    }
}

impl Hook {
    #[inline]
    fn bit(self) -> u8 {
        1 << match self {
            Self::AwardPlayer => 0,
            Self::AwardRegion => 1,
            Self::Holders => 2,
            Self::Link => 3,
            Self::Rule(_) => 4,
            Self::Pattern(_, step) => step as u8,
        }
    }
}

/// The Lua that a pattern can ask. It may look at the game, and not change it.
pub(crate) trait Script {
    fn number(&self, hook: Hook, seat: Seat, subject: Subject<'_>) -> Result<f64>;
    fn matches(&self, hook: Hook, seat: Seat, subject: Subject<'_>) -> Result<Vec<Match>>;
    fn holders(&self, region: Region) -> Result<Seats>;
    fn link(&self, card: ItemId) -> Result<Option<KindId>>;
}
