//! The parts that patterns are made of.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Among, Axis, Filter, Likeness, Noun, Only, Whose};

/// A number that depends on the table: where it comes from, and what is then done to it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub source: Source,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Number(f64),
    Sum(Vec<Part>),
    Highest(Vec<Part>),
    Lowest(Vec<Part>),
    /// 1 if all of these hold.
    Both(Vec<Part>),
    /// 1 if one of these holds.
    Either(Vec<Part>),
    Not(Box<Part>),
    /// The second if the first holds, and otherwise the third.
    If(Box<[Part; 3]>),
    Count(Selection),
    Different(Selection),
    /// 1 if every cell holds what is selected, and those are as alike as is asked.
    All(Selection, Likeness),
    Field(Selection, Field),
    Each(Box<Each>),
    Fact(Fact),
    /// The pattern with this index.
    Named(usize),
    /// The Lua rule with this index, and the words that stand for it.
    Rule(usize, String),
    /// The variable with this index, and its name.
    Variable(usize, String),
}

/// Something that is done to a number. A part's steps come in this order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// Takes away, but not below 0.
    Less(Part),
    /// Divides, and rounds down.
    Per(Part),
    Remainder(Part),
    /// Looks the number up. The first entry is for `from`, and the last holds for more.
    Table {
        entries: Vec<f64>,
        from: i64,
    },
    /// 1 if the number is from the first to the second, and otherwise 0.
    Between(Option<Box<Part>>, Option<Box<Part>>),
    Times(Part),
    Cap(Part),
    Floor(Part),
}

/// Some of the things on the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selection {
    pub filter: Filter,
    pub scope: Scope,
    /// What each of them must meet.
    pub test: Option<Box<Part>>,
    /// What makes two of them alike, if not their kind.
    pub by: Option<Field>,
}

/// Where a selection looks. By default, at the subject's own cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scope {
    /// A whole place, whatever the subject is.
    pub place: Option<usize>,
    pub whose: Option<Whose>,
    pub among: Vec<Among>,
    /// How far `around` reaches.
    pub reach: i32,
}

/// A field of the cards, as a number for each class.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Field {
    pub name: String,
    pub values: Arc<[f64]>,
    /// For a field of points: by the class of the subject's card, its values in place of those.
    pub by_card: Option<Arc<[Box<[f64]>]>>,
}

/// Adds up points over the matches that are found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Each {
    pub look: Look,
    /// What candidates are made of. Its test is of a whole candidate.
    pub selection: Selection,
    pub likeness: Likeness,
    pub size: Size,
    pub overlap: bool,
    pub only: Option<Only>,
    pub limit: Option<Part>,
    pub points: Part,
    /// The points for a candidate that is no match.
    pub otherwise: Option<Part>,
}

/// What a candidate is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Look {
    One,
    /// Two neighbours, of which the second passes this filter.
    Pair {
        with: Filter,
        linked: bool,
    },
    /// All the cells along an axis.
    Whole(Vec<Axis>),
    /// An unbroken run along an axis.
    Line(Vec<Axis>),
    Shape {
        cells: Vec<([i32; 2], Filter)>,
        turning: super::Turning,
    },
    Group {
        linked: bool,
    },
    Set,
    /// A region of this way of connecting, unless a mod has removed that.
    Region {
        rule: Option<u8>,
        noun: Noun,
    },
}

/// The fewest and the most cards of a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub fewest: usize,
    pub most: usize,
}

/// A number that the subject has by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    OnEdge,
    InCorner,
    Complete,
    /// The number that its card's own condition gives.
    Met,
    Row,
    Column,
    Width,
    Height,
    Players,
    /// The sum of the numbers that its dice show.
    Face,
    /// How many things its stack has, up to and with itself.
    Level,
    /// How many things stand on it.
    Load,
}

impl Fact {
    pub const WORDS: [(&str, Self); 12] = [
        ("on the edge", Self::OnEdge),
        ("in a corner", Self::InCorner),
        ("complete", Self::Complete),
        ("its condition", Self::Met),
        ("its row", Self::Row),
        ("its column", Self::Column),
        ("its width", Self::Width),
        ("its height", Self::Height),
        ("the players", Self::Players),
        ("its face", Self::Face),
        ("its level", Self::Level),
        ("things on it", Self::Load),
    ];
}

impl From<Source> for Part {
    fn from(source: Source) -> Self {
        Self { source, steps: Vec::new() }
    }
}

impl From<f64> for Part {
    fn from(number: f64) -> Self {
        Source::Number(number).into()
    }
}

impl Part {
    /// Its number, if that does not depend on the table.
    #[inline]
    pub fn constant(&self) -> Option<f64> {
        match self.source {
            Source::Number(number) if self.steps.is_empty() => Some(number),
            _ => None,
        }
    }

    /// Its matches, if its number is no more than the sum of theirs.
    pub fn plain_each(&self) -> Option<&Each> {
        self.each().filter(|_| self.steps.is_empty())
    }

    pub fn each(&self) -> Option<&Each> {
        match &self.source {
            Source::Each(each) => Some(each),
            _ => None,
        }
    }

    pub fn selection(&self) -> Option<&Selection> {
        match &self.source {
            Source::Count(selection)
            | Source::Different(selection)
            | Source::All(selection, _)
            | Source::Field(selection, _) => Some(selection),
            Source::Each(each) => Some(&each.selection),
            _ => None,
        }
    }

    pub fn selection_mut(&mut self) -> Option<&mut Selection> {
        match &mut self.source {
            Source::Count(selection) | Source::Different(selection) => Some(selection),
            Source::Each(each) => Some(&mut each.selection),
            _ => None,
        }
    }

    /// The part without its last step, and that step.
    pub fn split_last(&self) -> Option<(Self, &Step)> {
        let (last, steps) = self.steps.split_last()?;
        Some((Self { source: self.source.clone(), steps: steps.to_vec() }, last))
    }

    /// The parts directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        let mut children: Vec<&Self> = match &self.source {
            Source::Sum(parts)
            | Source::Highest(parts)
            | Source::Lowest(parts)
            | Source::Both(parts)
            | Source::Either(parts) => parts.iter().collect(),
            Source::Not(part) => vec![part],
            Source::If(parts) => parts.iter().collect(),
            Source::Each(each) => {
                each.limit.iter().chain([&each.points]).chain(&each.otherwise).collect()
            }
            _ => Vec::new(),
        };
        children.extend(self.selection().and_then(|selection| selection.test.as_deref()));
        children.extend(self.steps.iter().flat_map(Step::operands).flatten());
        children
    }
}

impl Step {
    /// The parts whose numbers it needs.
    #[inline]
    pub fn operands(&self) -> [Option<&Part>; 2] {
        match self {
            Self::Less(part)
            | Self::Per(part)
            | Self::Remainder(part)
            | Self::Times(part)
            | Self::Cap(part)
            | Self::Floor(part) => [Some(part), None],
            Self::Between(low, high) => [low.as_deref(), high.as_deref()],
            Self::Table { .. } => [None; 2],
        }
    }

    /// What becomes of a number, given those of the [operands](Self::operands).
    #[inline]
    pub fn apply(&self, number: f64, operands: [Option<f64>; 2]) -> f64 {
        let operand = operands[0].unwrap_or(0.0);
        match self {
            Self::Less(_) | Self::Times(_) if number == 0.0 => 0.0,
            Self::Per(_) | Self::Remainder(_) if operand == 0.0 => 0.0,
            Self::Less(_) => (number - operand).max(0.0),
            Self::Times(_) => number * operand,
            Self::Per(_) => number.div_euclid(operand),
            Self::Remainder(_) => number.rem_euclid(operand),
            Self::Table { entries, from } => match number - *from as f64 {
                ..0.0 => 0.0,
                index => entries[(index as usize).min(entries.len() - 1)],
            },
            Self::Between(..) => (shortfall(number, operands) == 0.0).into(),
            Self::Cap(_) => number.min(operand),
            Self::Floor(_) => number.max(operand),
        }
    }
}

/// How far a number is from a range.
#[inline]
pub(crate) fn shortfall(number: f64, ends: [Option<f64>; 2]) -> f64 {
    let [low, high] = ends.map(|end| end.unwrap_or(number));
    (low - number).max(number - high).max(0.0)
}

impl Each {
    /// A point for each candidate of the usual size.
    pub fn of(look: Look, selection: Selection, likeness: Likeness) -> Self {
        let fewest = if matches!(look, Look::Line(_)) { 2 } else { 1 };
        let size = match (&look, likeness) {
            (Look::Set, Likeness::Different) => {
                let keys = selection.filter.classes().map(|class| selection.key(class));
                let kinds = keys.collect::<BTreeSet<_>>().len().max(1);
                Size { fewest: kinds, most: kinds }
            }
            _ => Size { fewest, most: usize::MAX },
        };
        let (only, limit, otherwise) = (None, None, None);
        Self {
            look,
            selection,
            likeness,
            size,
            overlap: true,
            only,
            limit,
            points: 1.0.into(),
            otherwise,
        }
    }

    /// Whether every candidate that passes the test is a match.
    #[inline]
    pub fn is_unlimited(&self) -> bool {
        self.overlap && self.only.is_none() && self.limit.is_none()
    }
}

impl Selection {
    /// Whether it takes the subject's cards, and no others.
    pub fn is_whole_subject(&self) -> bool {
        self.scope.place.is_none() && self.scope.among.is_empty() && self.test.is_none()
    }

    /// A number that is the same for things that are alike.
    #[inline]
    pub fn key(&self, class: super::Class) -> super::Class {
        self.by.as_ref().map_or(class, |by| by.values[usize::from(class)] as super::Class)
    }
}
