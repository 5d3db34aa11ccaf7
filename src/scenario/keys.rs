//! The keys of a scenario file. The doc comments become the descriptions in its JSON Schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::Result;
use crate::ruleset::Node;

/// The newest format of scenario files that this version reads.
pub const FORMAT: u32 = 1;

/// A file of scenarios.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScenarioFile {
    /// The version of this file format.
    #[expect(dead_code, reason = "it is checked before the other keys are read")]
    format: Option<u32>,
    /// Each starts with a line `[[scenario]]`.
    #[serde(default)]
    pub(super) scenario: Vec<Scenario>,
}

/// A moment of a game, and what the rules should say about it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Scenario {
    /// The rule that it shows, in a few words.
    pub name: String,
    /// More variants to switch on.
    #[serde(default)]
    pub variants: Vec<String>,
    /// Settings to fix, whatever the ruleset says.
    #[serde(default)]
    pub settings: IndexMap<String, Json>,
    /// Where to start, in the shape that the ruleset reads. Without it, a new game is set up.
    pub position: Option<Json>,
    /// For a new game: how many play; by default, the fewest that can.
    pub players: Option<usize>,
    /// For a new game: the seed of all that `drawn` and `rolls` leave open.
    pub seed: Option<u64>,
    /// For a new game: what some piles hold in place of their own cards, from the top.
    #[serde(default)]
    pub piles: IndexMap<String, Vec<String>>,
    /// For a new game: what comes out of each shuffled pile, in order.
    #[serde(default)]
    pub drawn: IndexMap<String, Vec<String>>,
    /// For a new game: what the dice show, in order.
    #[serde(default)]
    pub rolls: Vec<usize>,
    /// After the set-up: what some piles, grids and boards hold in place of what they have.
    #[serde(default)]
    pub table: IndexMap<String, Vec<String>>,
    /// After the set-up: the values of some variables.
    #[serde(default)]
    pub variables: IndexMap<String, Json>,
    /// After the set-up: the phase to go on in.
    pub phase: Option<String>,
    /// After the set-up: the player whose turn it is, from 1.
    pub player: Option<usize>,
    /// What happens next, in order.
    #[serde(default)]
    pub play: Vec<PlayKeys>,
    /// What must be true afterwards.
    pub expect: Expected,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "this should be \"action target\" or { next = \"card\" }")]
pub(super) enum PlayKeys {
    /// An action's name, then a space and its target if it has one.
    Action(String),
    /// Puts a card or tile on top of its pile.
    Stack {
        /// Its id.
        next: String,
    },
}

/// What must be true. Whatever is left out may be anything.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Expected {
    /// For each player in turn: points by category, or in `total`, as if the game ended now.
    #[serde(default)]
    pub scores: Vec<IndexMap<String, i64>>,
    /// Every legal action, in any order.
    pub legal: Option<Vec<String>>,
    /// Some actions that are legal.
    #[serde(default)]
    pub allowed: Vec<String>,
    /// Some actions that are not.
    #[serde(default)]
    pub refused: Vec<String>,
    /// What the ruleset's `rules.facts` reports.
    #[serde(default)]
    pub facts: IndexMap<String, Json>,
    /// The values of some variables.
    #[serde(default)]
    pub variables: IndexMap<String, Json>,
    /// The player who must act, from 1.
    pub to_act: Option<usize>,
    /// Whether the game is over.
    pub finished: Option<bool>,
    /// The players who win if the game ends now, from 1.
    pub winners: Option<Vec<usize>>,
    /// Some words of the error with which the position or one of the actions is refused.
    pub error: Option<String>,
}

impl ScenarioFile {
    pub(super) fn read(tree: &Node) -> Result<Self> {
        if let Some(format) = tree.get("format")
            && format.decode::<u32>()? > FORMAT
        {
            return Err(format
                .problem(format!("this is a newer format than this program reads, {FORMAT}"))
                .with_help("update Tilewright"));
        }
        tree.decode()
    }
}
