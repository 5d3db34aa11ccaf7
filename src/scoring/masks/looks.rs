//! Compiles an `each` of cards, pairs or sets.

use smallvec::SmallVec;

use super::compile::{Compiler, Kinds, Picker, Sort, number};
use super::{Focus, Mask, Number, View, cells};
use crate::language::pattern::{Classes, Each, Level, Likeness, Look, MatchSize};
use crate::state::Seat;

/// What is done with each candidate.
struct Scoring {
    test: Option<Number>,
    /// The most matches that count, and what a candidate gains by being one.
    limit: Option<(Number, Number)>,
    points: Number,
    otherwise: Option<Number>,
}

impl Scoring {
    #[inline]
    fn sum(&self, view: &View<'_>, of: Focus, candidates: impl Iterator<Item = Focus>) -> f64 {
        let passes = |it| self.test.as_ref().is_none_or(|test| test(view, it) != 0.0);
        let points = |it, is_match| {
            let points = if is_match { Some(&self.points) } else { self.otherwise.as_ref() };
            points.map_or(0.0, |points| points(view, it))
        };
        let Some((limit, gain)) = &self.limit else {
            return candidates.map(|it| points(it, passes(it))).sum();
        };
        let mut all: SmallVec<[_; 8]> = candidates.map(|it| (it, passes(it))).collect();
        let room = limit(view, of) as usize;
        if all.iter().filter(|it| it.1).count() > room {
            all.sort_by(|a, b| {
                b.1.cmp(&a.1).then_with(|| gain(view, b.0).total_cmp(&gain(view, a.0)))
            });
            all[room..].iter_mut().for_each(|it| it.1 = false);
        }
        all.into_iter().map(|(it, is_match)| points(it, is_match)).sum()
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
        let is_turned_round = each.limit.is_some() && self.layout.ruleset.sign_of_points() < 0;
        if each.only.is_some() || !each.overlap || sort == Sort::Card || is_turned_round {
            return None;
        }
        let gain = |candidate| {
            let (points, otherwise) = (
                self.part(&each.points, candidate)?,
                self.optional(each.otherwise.as_ref(), candidate)?,
            );
            number(move |view, it| {
                points(view, it) - otherwise.as_ref().map_or(0.0, |other| other(view, it))
            })
        };
        let tally = |candidate| {
            let limit = self.optional(each.limit.as_ref(), sort)?;
            self.repeated(each, || {
                Some(Scoring {
                    test: self.optional(each.selection.test.as_deref(), candidate)?,
                    limit: limit
                        .map_or(Some(None), |limit| Some(Some((limit, gain(candidate)?))))?,
                    points: giving(self.part(&each.points, candidate)?),
                    otherwise: self.optional(each.otherwise.as_ref(), candidate)?.map(giving),
                })
            })
        };
        let scope = &each.selection.scope;
        if let (&[pile], Look::One, None) = (&scope.places[..], &each.look, scope.whose)
            && self.layout.ruleset.places.get_index(pile).is_some_and(|it| it.1.pile().is_some())
        {
            return self.pile_cards(each, pile, tally(Sort::Card)?);
        }
        let picker = self.picker(&each.selection, sort)?;
        match &each.look {
            Look::One => {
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

    /// Compiles parts that are evaluated for each candidate.
    pub fn repeated<T>(&self, each: &Each, compile: impl FnOnce() -> T) -> T {
        let pairs = if matches!(each.look, Look::Pair { .. }) { 4 } else { 1 };
        let candidates = pairs * self.all.count_ones().max(16) as usize;
        let outer = self.repeats.replace(self.repeats.get().saturating_mul(candidates));
        let compiled = compile();
        self.repeats.set(outer);
        compiled
    }

    fn pile_cards(&self, each: &Each, pile: usize, tally: Scoring) -> Option<Number> {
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
        && each.has_plain_sets()
        && each.is_unlimited()
        && each.otherwise.is_none()
        && selection.test.is_none()
        && selection.by.is_none()
}

/// Each pair counts once, even if both cards see the other.
fn pairs(firsts: Picker, with: Kinds, linked: bool, tally: Scoring) -> Option<Number> {
    number(move |view, focus| {
        let (mut sum, mut seen_from) = (0.0, [0; Mask::BITS as usize]);
        for first in cells(firsts.pick(view, focus)) {
            let one = view.focus(first);
            let partners =
                with.mask(view, one.card) & firsts.scope(view, focus) & !seen_from[first];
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

fn sets(
    view: &View<'_>,
    focus: Focus,
    picker: &Picker,
    size: MatchSize,
    likeness: Likeness,
) -> usize {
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
        Likeness::Consecutive => 0,
        Likeness::Different => counts.min().filter(|_| classes.len() == size.most).unwrap_or(0),
    }
}
