//! A game's choices in a few bytes, so that other rules can repeat them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::script::Engine;
use crate::state::{Action, State};

/// The choices of a game, and how its table ended.
///
/// It holds hashes, which only the same build of the program can read.
#[derive(Debug, Serialize, Deserialize)]
pub struct Trace {
    actions: Box<[u32]>,
    ending: u64,
}

impl Trace {
    pub(super) fn new(engine: &Engine, actions: &[Action], end: &State) -> Self {
        Self { actions: actions.iter().map(|it| hash(engine, it)).collect(), ending: ending(end) }
    }

    /// The legal action that comes next, unless these rules forbid it or the game had ended here.
    pub(super) fn next(&self, engine: &Engine, state: &State) -> Option<Action> {
        let wanted = *self.actions.get(state.actions_played())?;
        state.legal_actions().iter().find(|action| hash(engine, action) == wanted).cloned()
    }

    /// Whether a game has ended at the same moment, with the same things in the same places.
    pub(super) fn ends_as(&self, state: &State) -> bool {
        self.ending == ending(state)
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.actions)
    }
}

fn hash(engine: &Engine, action: &Action) -> u32 {
    let hash = FxBuildHasher.hash_one((engine.action_name(action), &action.target));
    (hash ^ hash >> 32) as u32
}

fn ending(state: &State) -> u64 {
    let layout = &state.layout;
    let mut hash = FxBuildHasher.hash_one((state.actions_played(), state.is_over()));
    for place in layout.place_ids() {
        for item in state.contents(place) {
            let kind = layout.kind_key(state.item(item).kind);
            hash = FxBuildHasher.hash_one((hash, layout.place_key(place), kind));
        }
    }
    hash
}
