//! What a pattern's number depends on, so that it can be kept while that stays the same.

use std::collections::BTreeSet;

use super::{Class, Fact, Look, Part, Patterns, Quality, Quantity, Whose};
use crate::{Problem, Result, limits};

#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    /// The places that it looks at: the player's own, or shared ones.
    pub places: BTreeSet<usize>,
    /// The other patterns that it asks.
    pub patterns: BTreeSet<usize>,
    /// The kinds, terrains and marks that it picks out from the rest.
    pub classes: BTreeSet<Class>,
    /// Whether it looks at anything else: regions, other players' places, variables or Lua.
    pub more: bool,
    /// Whether it counts pieces, which may lie under others or stand on them.
    pub has_pieces: bool,
    /// How many parts it has, with those of the patterns that it asks.
    size: usize,
}

impl Reads {
    /// Fails if the part depends on itself, or is too large to evaluate.
    pub fn of(part: &Part, patterns: &Patterns, is_condition: bool) -> Result<Self> {
        let mut reads = Self { places: patterns.home.into_iter().collect(), ..Self::default() };
        reads.add(part, patterns, is_condition, 0).map(|()| reads)
    }

    fn add(&mut self, part: &Part, all: &Patterns, is_condition: bool, depth: usize) -> Result<()> {
        self.size += 1;
        if depth > limits::NESTING {
            return Err(Problem::new("this pattern depends on itself, or on too long a chain")
                .with_help("see that no measure asks for one that asks for it"));
        } else if self.size > limits::PATTERN_PARTS {
            let limit = limits::PATTERN_PARTS;
            return Err(Problem::new(format!("this pattern is over the limit of {limit} parts")));
        }
        if let Some(selection) = part.selection() {
            self.places.extend(&selection.scope.places);
            self.more |= selection.scope.region.is_some() || selection.by == Some(Quality::Face);
            self.more |= selection.scope.whose.is_some_and(|whose| whose != Whose::Mine);
            self.has_pieces |= selection.filter.level == super::Level::Pieces;
            self.name(&selection.filter, all);
        }
        match &part.source {
            Quantity::Named(index) => {
                self.patterns.insert(*index);
                self.add(&all.named[*index].part, all, is_condition, depth + 1)?;
            }
            Quantity::Fact(Fact::Met) if is_condition => {
                return Err(Problem::new("a card's condition cannot ask for a card's condition"));
            }
            Quantity::Fact(Fact::Met) => {
                for condition in all.conditions.iter().flatten() {
                    let Self { places, patterns, more, has_pieces, .. } =
                        Self::of(condition, all, true)?;
                    self.has_pieces |= has_pieces;
                    self.places.extend(places);
                    self.patterns.extend(patterns);
                    self.more |= more;
                }
            }
            Quantity::Rule(..)
            | Quantity::Fact(
                Fact::Round | Fact::StillIn | Fact::OnTop | Fact::Fits | Fact::BordersJoined,
            )
            | Quantity::Variable(..)
            | Quantity::OfPlayers(..)
            | Quantity::Fact(Fact::Face | Fact::Level | Fact::Load | Fact::Turn | Fact::Points) => {
                self.more = true;
            }
            Quantity::Each(each) => match &each.look {
                Look::Region(_) => self.more = true,
                Look::Pair { with, .. } => self.name(with, all),
                Look::Shape { cells, .. } => cells.iter().for_each(|(_, it)| self.name(it, all)),
                _ => {}
            },
            _ => {}
        }
        part.children().into_iter().try_for_each(|it| self.add(it, all, is_condition, depth + 1))
    }

    fn name(&mut self, filter: &super::Filter, all: &Patterns) {
        // A filter that takes most of the game, such as "cards", says nothing about any one kind.
        let classes: Vec<_> = filter.classes().collect();
        if classes.len() == 1 || 2 * classes.len() < all.classes.kinds {
            self.classes.extend(classes);
        }
    }
}
