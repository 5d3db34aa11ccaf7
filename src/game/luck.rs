//! Ties each outcome of chance to the action that drew it, and finds where a replay cannot.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::state::{Journal, Layout, Outcomes};
use crate::{Problem, Result};

/// How many of the log's outcomes belong to one action, or to the set-up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Luck {
    /// The number of cards, by pile.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub draws: BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "is_zero")]
    pub rolls: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Luck {
    pub fn of(journal: &Journal, layout: &Layout) -> Self {
        let mut draws = BTreeMap::new();
        for &(place, _) in &journal.drawn {
            *draws.entry(layout.place_key(place).to_owned()).or_default() += 1;
        }
        Self { draws, rolls: journal.rolls.len() }
    }

    pub fn is_none(&self) -> bool {
        self.draws.is_empty() && self.rolls == 0
    }

    pub fn draws_from(&self, pile: &str) -> usize {
        self.draws.get(pile).copied().unwrap_or(0)
    }

    /// Lets the next action have this many of the outcomes, and no more.
    pub fn allot(&self, outcomes: &mut Outcomes, layout: &Layout) {
        for (place, queue) in layout.place_ids().zip(&mut outcomes.drawn) {
            queue.allow(self.draws_from(layout.place_key(place)));
        }
        outcomes.rolls.allow(self.rolls);
    }
}

/// How the chance of a replay has differed from that of its log so far.
///
/// Changed rules may add chance where an action had none, or drop it: all other luck stays as it
/// was. If they do both, or change a number of cards or dice, nobody can say which outcome is which.
#[derive(Default)]
pub(super) struct Drift {
    /// A pile that an action now draws from, and did not.
    added_draw: Option<String>,
    dropped_draw: Option<String>,
    has_added_roll: bool,
    has_dropped_roll: bool,
}

impl Drift {
    /// Takes in one action, and fails if its luck cannot be called the same.
    pub fn check(&mut self, then: &Luck, now: &Luck) -> Result<()> {
        if then == now {
            return Ok(());
        }
        for pile in BTreeSet::from_iter(then.draws.keys().chain(now.draws.keys())) {
            match (then.draws_from(pile), now.draws_from(pile)) {
                (then, now) if then == now => {}
                (0, _) => self.added_draw = Some(pile.clone()),
                (_, 0) => self.dropped_draw = Some(pile.clone()),
                (then, now) => {
                    return other_luck(format!(
                        "the game drew {then} from \"{pile}\" here, but these rules draw {now}"
                    ));
                }
            }
        }
        match (then.rolls, now.rolls) {
            (then, now) if then == now => {}
            (0, _) => self.has_added_roll = true,
            (_, 0) => self.has_dropped_roll = true,
            (then, now) => {
                let dice = if then == 1 { "die" } else { "dice" };
                return other_luck(format!(
                    "the game rolled {then} {dice} here, but these rules roll {now}"
                ));
            }
        }
        match (&self.dropped_draw, &self.added_draw) {
            (Some(old), Some(new)) if old == new => {
                other_luck(format!("these rules draw from \"{new}\" at other moments"))
            }
            (Some(old), Some(new)) => other_luck(format!(
                "the game drew from \"{old}\", but these rules draw from \"{new}\""
            )),
            _ if self.has_added_roll && self.has_dropped_roll => {
                other_luck("these rules roll the dice at other moments".to_owned())
            }
            _ => Ok(()),
        }
    }
}

fn other_luck(cause: String) -> Result<()> {
    Err(Problem::new(format!("{cause}, so its luck cannot be repeated")))
}
