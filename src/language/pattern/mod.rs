//! Patterns with their names looked up, as `scoring` evaluates them.
//!
//! A rule is a tree of [`Part`]s, each of which gives a number for a subject: a player, some
//! cards or a region. A condition is a part whose number is not 0.

mod filter;
mod part;
mod reads;

use indexmap::IndexMap;

pub(crate) use super::syntax::{Among, Axis, Fact, Likeness, Only, Recipient, Ties, Turning, When};
use super::syntax::{ConditionKeys, Key, List, MeasureKeys, PartKeys, RuleKeys};
pub(crate) use super::words::Noun;
use crate::Location;
use crate::ruleset::Node;
pub(crate) use filter::{Class, Classes, Filter, Level, Members};
pub(crate) use part::{
    Each, FieldValues, Join, Look, MatchSize, MemorySlot, Operation, Part, Quality, Quantity,
    Scope, Selection, Whose, shortfall,
};
pub(crate) use reads::Reads;

/// All the patterns of a ruleset, and what they share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns {
    /// The entries of `measures` and of `scoring`, which share one set of ids.
    pub named: IndexMap<String, Pattern>,
    pub sets: IndexMap<String, Filter>,
    /// For each kind, the condition that it carries.
    pub conditions: Vec<Option<Part>>,
    /// The same as it is written, with the card's own values in place of `"{field}"`.
    pub written_conditions: Vec<Key<List<ConditionKeys>>>,
    /// For each way of connecting regions, who holds one and when it is scored.
    pub claims: Vec<Claim>,
    /// For each class, the class of the cards that it sees through.
    pub links: Vec<Option<Class>>,
    /// The Lua rules that parts call, each with a place that names it.
    pub rules: IndexMap<String, Option<Location>>,
    /// The place that a part looks at unless it names one.
    pub home: Option<usize>,
    pub classes: Classes,
}

/// A part with an id.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub name: String,
    pub part: Part,
    /// None for a measure, which only serves other patterns.
    pub award: Option<Award>,
    pub reads: Reads,
    /// None if a mod has removed it. It then gives 0 to whatever still asks.
    pub node: Option<Node>,
    pub keys: Option<PatternKeys>,
}

/// A pattern as it is written.
#[derive(Clone, Debug)]
pub(crate) enum PatternKeys {
    Rule(Box<RuleKeys>),
    Measure(Box<MeasureKeys>),
}

impl PatternKeys {
    pub fn part(&self) -> &PartKeys {
        match self {
            Self::Rule(rule) => &rule.part,
            Self::Measure(measure) => &measure.part,
        }
    }
}

/// What becomes of a scoring pattern's number.
#[derive(Clone, Debug)]
pub(crate) struct Award {
    pub category: AwardCategory,
    pub when: When,
    /// Whether each round but the last awards it too.
    pub is_each_round: bool,
    pub to: Recipient,
    pub rank: Option<Rank>,
    /// The way of connecting whose regions it scores one by one, if it is such a pattern.
    pub region: Option<u8>,
    /// The reason on the score sheet for a match, and for a candidate that is none.
    pub labels: [Option<String>; 2],
}

/// The row of the score sheet that points go to. A mod may have removed it.
#[derive(Clone, Debug)]
pub(crate) enum AwardCategory {
    Fixed(Option<usize>),
    /// By the class of a match's first card.
    OfCard(Vec<Option<usize>>),
}

/// Points for the players' order, in place of their totals.
#[derive(Clone, Debug)]
pub(crate) struct Rank {
    pub prizes: Vec<f64>,
    pub fewest: bool,
    pub ties: Ties,
    pub unless_all_tie: bool,
}

/// Who holds a region, and when it is scored.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    /// The pieces that count towards a majority.
    pub pieces: Filter,
    /// The first piece that meets this holds the region alone.
    pub alone: Option<Part>,
    pub written_alone: Key<ConditionKeys>,
    pub when: When,
}

impl Patterns {
    /// The patterns that award points, each with its index.
    pub fn awards(&self) -> impl Iterator<Item = (usize, &Pattern, &Award)> {
        let numbered = self.named.values().enumerate();
        numbered.filter_map(|(index, pattern)| Some((index, pattern, pattern.award.as_ref()?)))
    }
}
