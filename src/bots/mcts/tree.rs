//! Remembers how each action has fared in each situation that the searching seat can tell apart.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use crate::Result;
use crate::bots::lookahead::play;
use crate::script::Engine;
use crate::state::State;

/// How much a seldom tried action is favoured, on the judge's scale.
const CURIOSITY: f64 = 0.4;
/// The most actions that one trial takes in the tree.
const DEPTH: usize = 64;

/// The situations met so far, by a hash of all that was done and seen on the way to them.
#[derive(Default)]
pub(super) struct Tree(FxHashMap<u64, TreeNode>);

#[derive(Default)]
struct TreeNode {
    visits: usize,
    /// One for each legal action; none until the node has been met often enough to try them all.
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    trials: usize,
    /// The sum of the trials' worths to the seat that acts.
    worth: f64,
}

/// An action that a trial took in the tree.
pub(super) struct TreeMove {
    node: u64,
    edge: usize,
    seat: usize,
}

impl Tree {
    /// Plays on for as long as the situation is a familiar one to `viewer`.
    pub fn descend(
        &mut self,
        engine: &Engine,
        state: &mut State,
        viewer: usize,
    ) -> Result<Vec<TreeMove>> {
        let mut path: Vec<TreeMove> = Vec::new();
        while let Some(seat) = state.seat_to_act().filter(|_| path.len() < DEPTH) {
            let node = situation(path.last(), state, viewer);
            let choices = state.legal_actions().len();
            let Some(edge) = self.0.entry(node).or_default().select(choices) else { break };
            play(engine, state, edge)?;
            path.push(TreeMove { node, edge, seat });
        }
        Ok(path)
    }

    /// Credits the actions of a trial with its worth to each seat.
    pub fn learn(&mut self, path: &[TreeMove], worths: &[f64]) {
        for step in path {
            let node = self.0.get_mut(&step.node);
            if let Some(edge) = node.and_then(|node| node.edges.get_mut(step.edge)) {
                edge.trials += 1;
                edge.worth += worths[step.seat];
            }
        }
    }
}

impl TreeNode {
    /// The action to try next, or none while a playout would still choose better.
    fn select(&mut self, choices: usize) -> Option<usize> {
        self.visits += 1;
        if self.visits <= choices * choices / 4 + 32 {
            return None;
        }
        self.edges.resize(choices, Edge::default());
        // The usual formula (UCB) has a logarithm here. This has a square root, since the last bit
        // of a logarithm differs from machine to machine.
        let urge = CURIOSITY * (self.visits as f64).sqrt();
        let appeal = |index: &usize| match self.edges[*index] {
            Edge { trials: 0, .. } => f64::INFINITY,
            Edge { trials, worth } => (worth + urge) / trials as f64,
        };
        (0..choices).max_by(|a, b| appeal(a).total_cmp(&appeal(b)))
    }
}

fn situation(last: Option<&TreeMove>, state: &State, viewer: usize) -> u64 {
    let mut hasher = FxHasher::default();
    last.map(|step| (step.node, step.edge)).hash(&mut hasher);
    // Copies of a kind are alike, so the order in which they are listed must not matter.
    let seen = state.item_ids().filter(|&item| state.knows(Some(viewer), item));
    let sight = |item| {
        let mut hasher = FxHasher::default();
        state.item(item).kind.hash(&mut hasher);
        hasher.finish()
    };
    seen.map(sight).fold(0, u64::wrapping_add).hash(&mut hasher);
    (state.seat_to_act(), state.legal_actions(), &state.variables).hash(&mut hasher);
    hasher.finish()
}
