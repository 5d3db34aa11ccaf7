use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::state::{At, ItemId, Layout, Outcomes, State};

/// All that was decided in a game, by players and by chance, under names that outlast the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Log {
    /// How many of each kind each shuffled pile started with.
    pub piles: BTreeMap<String, BTreeMap<String, usize>>,
    /// The kinds drawn at random from each pile, in order.
    pub drawn: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<usize>,
    pub actions: Vec<Step>,
    /// Kinds that the designer has asked to have on top of their piles for the next action.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub draw_next: Vec<String>,
}

/// One action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Step {
    pub seat: usize,
    pub action: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// Each pile and kind of a component that the rules gained in mid-game, and that joins here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<(String, String)>,
    /// Kinds that the designer put on top of their piles just before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stacked: Vec<String>,
}

impl Log {
    pub fn outcomes(&self, layout: &Layout) -> Outcomes {
        let drawn = |place| self.drawn.get(layout.place_key(place)).cloned().unwrap_or_default();
        Outcomes { drawn: layout.place_ids().map(drawn).collect(), rolls: self.rolls.clone() }
    }

    /// Takes over outcomes. Those of piles that the present rules lack stay, in case they return.
    pub fn set_outcomes(&mut self, layout: &Layout, outcomes: Outcomes) {
        self.drawn.extend(
            layout.place_ids().map(|place| layout.place_key(place).to_owned()).zip(outcomes.drawn),
        );
        self.drawn.retain(|_, kinds| !kinds.is_empty());
        self.rolls = outcomes.rolls;
    }

    /// Keeps out of a new state's piles whatever the logged game did not start with.
    ///
    /// An extra card would otherwise shift the moment at which its pile runs out, and with it the
    /// rest of the game. It joins at the first action that is played under the new rules.
    pub fn withhold_additions(&mut self, state: &mut State) {
        let layout = state.layout.clone();
        for place in layout.place_ids() {
            if state.pile(place).is_none_or(|pile| pile.shuffled == 0) {
                continue;
            }
            let key = layout.place_key(place);
            let logged = self.piles.get(key).filter(|_| self.drawn.contains_key(key));
            let mut counts = BTreeMap::new();
            for item in state.contents(place).collect::<Vec<_>>() {
                let kind = layout.kind_key(state.item(item).kind);
                let count: &mut usize = counts.entry(kind.to_owned()).or_default();
                *count += 1;
                if logged.is_some_and(|logged| *count > logged.get(kind).copied().unwrap_or(0)) {
                    state.withhold(item);
                }
            }
            if logged.is_none() {
                self.piles.insert(key.to_owned(), counts);
            }
        }
    }
}

impl Step {
    /// Makes the changes to the piles that come before this action.
    pub fn prepare(&self, state: &mut State) -> Result<()> {
        let mut waiting = waiting(state);
        for added in &self.added {
            if let Some(index) = waiting.iter().position(|(_, name)| name == added) {
                state.release(waiting.remove(index).0);
            }
        }
        self.stacked.iter().try_for_each(|kind| state.stack(kind))
    }
}

/// The withheld items, each with the names of its pile and kind.
pub(super) fn waiting(state: &State) -> Vec<(ItemId, (String, String))> {
    let named = |item| {
        let At::Waiting(place) = state.item(item).at else { return None };
        Some((
            item,
            (
                state.layout.place_key(place).to_owned(),
                state.layout.kind_key(state.item(item).kind).to_owned(),
            ),
        ))
    };
    state.item_ids().filter_map(named).collect()
}
