//! Compiles an `each` of cards, pairs or sets.

use super::compile::{Compiler, Kinds, Picker, Sort, number};
use super::{Focus, Mask, Number, View, cells};
use crate::ruleset::pattern::{Classes, Each, Level, Likeness, Look, Size};
use crate::state::Seat;

/// What is done with each candidate.
struct Tally {
    test: Option<Number>,
    limit: Option<Number>,
    points: Number,
    otherwise: Option<Number>,
}

impl Tally {
    #[inline]
    fn sum(&self, view: &View<'_>, of: Focus, candidates: impl Iterator<Item = Focus>) -> f64 {
        let mut room = self.limit.as_ref().map_or(usize::MAX, |limit| limit(view, of) as usize);
        candidates.fold(0.0, |sum, it| {
            let is_match = room > 0 && self.test.as_ref().is_none_or(|test| test(view, it) != 0.0);
            room -= usize::from(is_match);
            let points = if is_match { Some(&self.points) } else { self.otherwise.as_ref() };
            sum + points.map_or(0.0, |points| points(view, it))
        })
    }
}

impl Compiler<'_> {
    /// The points of each candidate go through `giving`.
    pub fn each(
        &self,
        each: &Each,
        sort: Sort,
        giving: &dyn Fn(Number) -> Number,
    ) -> Option<Number> {
        if each.only.is_some() || !each.overlap || sort == Sort::Card {
            return None;
        }
        let tally = |candidate| {
            Some(Tally {
                test: self.optional(each.selection.test.as_deref(), candidate)?,
                limit: self.optional(each.limit.as_ref(), sort)?,
                points: giving(self.part(&each.points, candidate)?),
                otherwise: self.optional(each.otherwise.as_ref(), candidate)?.map(giving),
            })
        };
        let scope = &each.selection.scope;
        let pile = scope.place.filter(|&it| self.layout.ruleset.places[it].pile().is_some());
        if let (Some(pile), Look::One, None) = (pile, &each.look, scope.whose) {
            return self.pile_cards(each, pile, tally(Sort::Card)?);
        }
        let picker = self.picker(&each.selection, sort)?;
        match &each.look {
            Look::One if each.limit.is_none() || picker.is_in_order() => {
                let tally = tally(Sort::Cell)?;
                number(move |view, focus| {
                    tally.sum(view, focus, cells(picker.pick(view, focus)).map(|it| view.focus(it)))
                })
            }
            Look::Pair { with, linked }
                if each.is_unlimited() && each.likeness == Likeness::Mixed =>
            {
                pairs(picker, Kinds::of(with, self.patterns)?, *linked, tally(Sort::Cells)?)
            }
            // Which cards a set has is not worked out, so nothing may ask.
            Look::Set if sort != Sort::Player && is_counted(each) => {
                let (points, size, likeness) = (each.points.constant()?, each.size, each.likeness);
                number(move |view, focus| {
                    points * sets(view, focus, &picker, size, likeness) as f64
                })
            }
            _ => None,
        }
    }

    fn pile_cards(&self, each: &Each, pile: usize, tally: Tally) -> Option<Number> {
        let filter = Some(each.selection.filter.clone()).filter(|it| it.level == Level::Cards)?;
        let piles = (0..self.layout.players as Seat).map(|it| self.layout.place(pile, Some(it)));
        let piles: Vec<_> = piles.collect::<Option<_>>()?;
        number(move |view, focus| {
            let (state, accepts) = (view.state, filter.test(focus.card));
            let items = state.pile(piles[usize::from(view.seat)]).map_or(&[][..], |it| &it.items);
            let classes = items.iter().map(|&item| Classes::kind(state.item(item).kind.into()));
            let cards = classes.filter(|&card| accepts(card));
            tally.sum(view, focus, cards.map(|card| Focus { cells: 0, card }))
        })
    }
}

/// Whether all that matters of some sets is how many they are.
pub(super) fn is_counted(each: &Each) -> bool {
    let Each { selection, size, .. } = each;
    let is_one_of_each =
        size.fewest == size.most && size.most >= selection.filter.classes().count();
    (each.likeness != Likeness::Different || is_one_of_each && selection.filter.is_fixed())
        && each.is_unlimited()
        && each.otherwise.is_none()
        && selection.test.is_none()
        && selection.by.is_none()
}

/// Each pair counts once, even if both cards see the other.
fn pairs(firsts: Picker, with: Kinds, linked: bool, tally: Tally) -> Option<Number> {
    number(move |view, focus| {
        let (mut sum, mut seen_from) = (0.0, [0; Mask::BITS as usize]);
        for first in cells(firsts.pick(view, focus)) {
            let one = view.focus(first);
            let partners = with.mask(view, one.card) & !seen_from[first];
            if partners != 0 {
                let pair = |second: usize| {
                    seen_from[second] |= one.cells;
                    Focus { cells: one.cells | 1 << second, ..one }
                };
                sum += tally.sum(
                    view,
                    focus,
                    cells(view.neighbours(one, linked) & partners).map(pair),
                );
            }
        }
        sum
    })
}

fn sets(view: &View<'_>, focus: Focus, picker: &Picker, size: Size, likeness: Likeness) -> usize {
    let (scope, classes) = (picker.scope(view, focus), picker.kinds.classes(focus.card));
    let counts =
        classes.iter().map(|&it| (view.by_class[usize::from(it)] & scope).count_ones() as usize);
    let made_of = |cards: usize| match cards {
        _ if cards < size.fewest => 0,
        _ => cards / size.most + usize::from(cards % size.most >= size.fewest.max(1)),
    };
    match likeness {
        Likeness::Same => counts.map(made_of).sum(),
        Likeness::Mixed => made_of(counts.sum()),
        Likeness::Different => counts.min().filter(|_| classes.len() == size.most).unwrap_or(0),
    }
}
