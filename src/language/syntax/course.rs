//! The keys of a game's course: its set-up, rounds, turn and ending.

use serde_json::Value as Json;

use super::declare::{tables, whole_tables};
use super::steps::{EffectKeys, StepList};
use super::table::{self, KeyTable};
use super::values::*;
use super::{Declared, Key, Keyed, List, Syntax, TitledSlot};
use crate::Result;
use crate::ruleset::Node;

whole_tables!(CourseKeys, SetupKeys, RoundKeys, TurnKeys, EndingKeys);

/// The sections of a ruleset that tell its course, in the order of a rulebook.
pub(crate) const COURSE_SECTIONS: [&str; 4] = ["setup", "round", "turn", "ending"];

tables! {
    /// How a game goes.
    pub struct CourseKeys {
        /// What is done before the first turn.
        setup: Key<SetupKeys> = "setup" "Setting up",
        /// How a round begins and ends.
        round: Key<RoundKeys> = "round" "A round",
        /// What a player does in their turn.
        turn: Key<TurnKeys> = "turn" "Your turn",
        /// When the game ends, and who wins.
        ending: Key<EndingKeys> = "ending" "The end",
    }

    /// What is done before the first turn.
    pub struct SetupKeys {
        /// The steps, which the first player does.
        steps: StepList = "steps" "Step",
    }

    /// How a round begins and ends.
    pub struct RoundKeys {
        /// The steps before its first turn.
        start: StepList = "start" "At its start",
        /// The players take turns until these conditions hold for one of them. By default a round is one turn each.
        until: Key<List<ConditionKeys>> = "until" "It goes on until",
        /// How soon it then ends; by default, "after this turn". With "after this round", everybody has as many turns.
        then: Key<HowSoon> = "then" "How soon",
        /// The steps after its last turn, which the player who ended it does.
        end: StepList = "end" "At its end",
    }

    /// What a player does in their turn.
    pub struct TurnKeys {
        /// The steps.
        steps: StepList = "steps" "Step",
    }

    /// When the game ends, and who wins.
    pub struct EndingKeys {
        /// It ends once these conditions hold for any player.
        when: Key<List<ConditionKeys>> = "when" "When",
        /// How soon: "at once", "after this turn", "after this round" (the default) or "after one more turn each".
        then: Key<HowSoon> = "then" "How soon",
        /// What is done as it ends, by the player for whom the conditions held.
        steps: StepList = "steps" "As it ends",
        /// Who wins, where "me" is that player. By default, the scores decide.
        winner: Key<PlayersName> = "winner" "Who wins",
        /// Of players with the same total, the one wins for whom the first of these numbers is highest, then the second.
        ties: Key<List<NumberKeys>> = "ties" "Ties go to the highest",
    }
}

impl CourseKeys {
    /// Reads those sections of a whole ruleset.
    pub fn of(tree: &Node) -> Result<Self> {
        let section = |id: &&str| Some(((*id).to_owned(), tree.get(id)?.clone()));
        let sections = COURSE_SECTIONS.iter().filter_map(section).collect();
        Self::read(&tree.with_content(crate::ruleset::node::Content::Table(sections)))
    }
}

impl EffectKeys {
    /// An effect that is no more than some steps, as each part of the course is.
    pub fn of_steps(steps: &StepList) -> Self {
        let (name, when, forbid, conditions, text) = Default::default();
        Self { name, when, forbid, conditions, steps: steps.clone(), text }
    }
}
