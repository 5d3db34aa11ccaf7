//! The parts that patterns are made of.

use std::sync::Arc;

use super::{Among, Axis, Fact, Filter, Likeness, Noun, Only};

/// Where a running effect keeps one thing that it remembers.
pub(crate) type MemorySlot = usize;

/// A number that depends on the table: where it comes from, and what is then done to it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub source: Quantity,
    pub operations: Vec<Operation>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Quantity {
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
    Field(Selection, FieldValues),
    /// 1 if the subject is like something that is selected.
    Same(Selection),
    Each(Box<Each>),
    Fact(Fact),
    /// The pattern with this index.
    Named(usize),
    /// The Lua rule with this index.
    Rule(usize),
    /// The variable with this index.
    Variable(usize),
    /// A number that is worked out for each of some players, as if it were theirs.
    OfPlayers(Whose, Join, Box<Part>),
    /// The number that an effect remembers, or how many things.
    Remembered(MemorySlot),
}

/// How several numbers become one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Join {
    Sum,
    Highest,
    Lowest,
}

/// Some of the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    Mine,
    Others,
    Next,
    Previous,
    Everyone,
    /// Those whom an effect remembers, or the owners of the things that it does.
    Remembered(MemorySlot),
}

impl Whose {
    pub const WORDS: [(&str, Self); 6] = [
        ("me", Self::Mine),
        ("mine", Self::Mine),
        ("others", Self::Others),
        ("next", Self::Next),
        ("previous", Self::Previous),
        ("everyone", Self::Everyone),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|it| it.0 == word).map(|it| it.1)
    }
}

/// Something that is done to a number. A part's operations come in this order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operation {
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
    MoreThan(Part),
    LessThan(Part),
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
    pub by: Option<Quality>,
}

/// Where a selection looks. By default, at the subject's own cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scope {
    /// Whole places, whatever the subject is.
    pub places: Vec<usize>,
    /// What an effect remembers, which is looked at in place of the subject.
    pub remembered: Option<MemorySlot>,
    pub whose: Option<Whose>,
    pub among: Vec<Among>,
    pub reach: Option<i32>,
    pub blocked_by: Option<Filter>,
    /// The way of connecting whose regions are looked in.
    pub region: Option<u8>,
}

/// What cards are compared by, in place of their kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Quality {
    /// For each class, a number that stands for its value of a field, if it has one.
    Field(Arc<[Option<f64>]>),
    /// What a die shows.
    Face,
}

/// A field of the cards, as a number for each class.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FieldValues {
    pub values: Arc<[f64]>,
    /// For a field of points: by the class of the subject's card, its values in place of those.
    pub by_card: Option<Arc<[Box<[f64]>]>>,
}

/// Adds up points over the matches that are found.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Each {
    pub look: Look,
    /// What a match is called.
    pub noun: Noun,
    /// What candidates are made of. Its test is of a whole candidate.
    pub selection: Selection,
    pub likeness: Likeness,
    pub size: MatchSize,
    pub overlap: bool,
    /// The one match that counts, and how many better ones are passed over.
    pub only: Option<(Only, usize)>,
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
    Line {
        axes: Vec<Axis>,
        /// Whether each part of a run is a candidate too.
        split: bool,
    },
    Shape {
        cells: Vec<([i32; 2], Filter)>,
        turning: super::Turning,
    },
    Group {
        linked: bool,
    },
    Set,
    /// A region of this way of connecting, unless a mod has removed that.
    Region(Option<u8>),
}

/// The fewest and the most cards of a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MatchSize {
    pub fewest: usize,
    pub most: usize,
}

impl From<Quantity> for Part {
    fn from(source: Quantity) -> Self {
        Self { source, operations: Vec::new() }
    }
}

impl From<f64> for Part {
    fn from(number: f64) -> Self {
        Quantity::Number(number).into()
    }
}

impl Part {
    /// Its number, if that does not depend on the table.
    #[inline]
    pub fn constant(&self) -> Option<f64> {
        match self.source {
            Quantity::Number(number) if self.operations.is_empty() => Some(number),
            _ => None,
        }
    }

    /// Its matches, if its number is no more than the sum of theirs.
    pub fn plain_each(&self) -> Option<&Each> {
        self.each().filter(|_| self.operations.is_empty())
    }

    pub fn each(&self) -> Option<&Each> {
        match &self.source {
            Quantity::Each(each) => Some(each),
            _ => None,
        }
    }

    pub fn selection(&self) -> Option<&Selection> {
        match &self.source {
            Quantity::Count(selection)
            | Quantity::Different(selection)
            | Quantity::Same(selection)
            | Quantity::All(selection, _)
            | Quantity::Field(selection, _) => Some(selection),
            Quantity::Each(each) => Some(&each.selection),
            _ => None,
        }
    }

    /// The parts directly inside it.
    pub fn children(&self) -> Vec<&Self> {
        let mut children: Vec<&Self> = match &self.source {
            Quantity::Sum(parts)
            | Quantity::Highest(parts)
            | Quantity::Lowest(parts)
            | Quantity::Both(parts)
            | Quantity::Either(parts) => parts.iter().collect(),
            Quantity::Not(part) | Quantity::OfPlayers(.., part) => vec![part],
            Quantity::If(parts) => parts.iter().collect(),
            Quantity::Each(each) => {
                each.limit.iter().chain([&each.points]).chain(&each.otherwise).collect()
            }
            _ => Vec::new(),
        };
        children.extend(self.selection().and_then(|selection| selection.test.as_deref()));
        children.extend(self.operations.iter().flat_map(Operation::operands).flatten());
        children
    }
}

impl Operation {
    /// The parts whose numbers it needs.
    #[inline]
    pub fn operands(&self) -> [Option<&Part>; 2] {
        match self {
            Self::Less(part)
            | Self::Per(part)
            | Self::Remainder(part)
            | Self::MoreThan(part)
            | Self::LessThan(part)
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
            Self::MoreThan(_) => (number > operand).into(),
            Self::LessThan(_) => (number < operand).into(),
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
    /// A point for each candidate of any size.
    pub fn of(look: Look, noun: Noun, selection: Selection, likeness: Likeness) -> Self {
        let is_run = matches!(look, Look::Line { .. }) || likeness == Likeness::Consecutive;
        let size = MatchSize { fewest: 1 + usize::from(is_run), most: usize::MAX };
        let (only, limit, points, otherwise) = (None, None, 1.0.into(), None);
        Self {
            look,
            noun,
            selection,
            likeness,
            size,
            overlap: true,
            only,
            limit,
            points,
            otherwise,
        }
    }

    /// Whether every candidate that passes the test is a match.
    #[inline]
    pub fn is_unlimited(&self) -> bool {
        self.overlap && self.only.is_none() && self.limit.is_none()
    }
}

impl Scope {
    /// Whether it is just the subject's own cards, or with `among`, what lies beside those.
    #[inline]
    pub fn is_of_subject(&self) -> bool {
        self.places.is_empty() && self.remembered.is_none() && self.region.is_none()
    }
}

impl Selection {
    /// Whether it takes the subject's cards, and no others.
    #[inline]
    pub fn is_whole_subject(&self) -> bool {
        self.scope.is_of_subject() && self.scope.among.is_empty() && self.test.is_none()
    }
}
