//! Which things count.

use std::sync::Arc;

use super::Noun;

/// What a thing is, as an index: nothing, a face-down card, a kind, a terrain or a mark.
pub(crate) type Class = u16;

/// How a ruleset's classes are numbered.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Classes {
    pub kinds: usize,
    pub terrains: usize,
    pub marks: usize,
}

impl Classes {
    pub const EMPTY: Class = 0;
    pub const FACE_DOWN: Class = 1;
    const FIRST_KIND: usize = 2;

    pub fn count(self) -> usize {
        usize::from(self.mark(self.marks))
    }

    #[inline]
    pub fn kind(kind: usize) -> Class {
        (Self::FIRST_KIND + kind) as Class
    }

    pub fn terrain(self, terrain: usize) -> Class {
        Self::kind(self.kinds + terrain)
    }

    pub fn mark(self, mark: usize) -> Class {
        self.terrain(self.terrains + mark)
    }

    pub fn as_kind(self, class: Class) -> Option<usize> {
        usize::from(class).checked_sub(Self::FIRST_KIND).filter(|&kind| kind < self.kinds)
    }
}

/// What sort of thing is counted on the board. Everywhere else there are only cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Cards,
    Zones,
    Pieces,
    Marks,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Filter {
    pub level: Level,
    pub members: Members,
    pub noun: Noun,
    /// The one mark that counts, if that is all.
    pub only_mark: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Members {
    /// Whether each class counts.
    Fixed(Arc<[bool]>),
    /// The same, by the class of the subject's card. Where none counts, the list may be empty.
    ByCard(Arc<[Box<[bool]>]>),
}

impl Filter {
    /// Tells whether things of a class count, for a subject whose card is of the class `card`.
    #[inline]
    pub fn test(&self, card: Class) -> impl Fn(Class) -> bool {
        let members = self.members_for(card);
        move |class| members.get(usize::from(class)) == Some(&true)
    }

    /// Whether anything can count for such a subject.
    #[inline]
    pub fn can_accept(&self, card: Class) -> bool {
        !self.members_for(card).is_empty()
    }

    #[inline]
    fn members_for(&self, card: Class) -> &[bool] {
        match &self.members {
            Members::Fixed(members) => members,
            Members::ByCard(by_card) => by_card.get(usize::from(card)).map_or(&[], |it| it),
        }
    }

    /// Whether the same things count whatever the subject is.
    pub fn is_fixed(&self) -> bool {
        matches!(self.members, Members::Fixed(_))
    }

    /// The classes that count whatever the subject is.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        let members = match &self.members {
            Members::Fixed(members) => &members[..],
            Members::ByCard(_) => &[],
        };
        (0..).zip(members).filter_map(|(class, &counts)| counts.then_some(class))
    }
}
