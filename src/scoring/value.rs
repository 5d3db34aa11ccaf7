//! The number that a part gives.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::area::Area;
use super::subject::{Occupant, Occupants, Subject};
use super::{Hook, PatternHook, Scorer};
use crate::Result;
use crate::language::pattern::{
    Class, Classes, Fact, FieldValues, Join, Level, Likeness, Operation, Part, Quality, Quantity,
    Selection, Whose,
};
use crate::ruleset::Bearer;
use crate::state::{At, Object};

/// What 1 is among the keys by which cards are compared, which are whole numbers.
pub(super) const ONE: i64 = 1 << 20;

/// What cards are compared by, each with the number of cards that have it.
type KeyCounts = SmallVec<[(Option<i64>, usize); 16]>;

impl Scorer<'_> {
    #[inline]
    pub fn value(&self, part: &Part, subject: Subject<'_>) -> Result<f64> {
        match part.constant() {
            Some(number) => Ok(number),
            None => self.evaluate(part, subject, None),
        }
    }

    #[inline]
    pub(super) fn holds(&self, part: &Part, subject: Subject<'_>) -> Result<bool> {
        Ok(self.value(part, subject)? != 0.0)
    }

    /// A pattern's number as it is written, even if Lua has changed that step.
    pub fn written_value(&self, pattern: usize, subject: Subject<'_>) -> Result<f64> {
        self.evaluate(&self.patterns.named[pattern].part, subject, Some(pattern))
    }

    pub(super) fn pattern_value(&self, pattern: usize, subject: Subject<'_>) -> Result<f64> {
        let hook = Hook::Pattern(pattern, PatternHook::Value);
        match self.changed(hook) {
            Some(script) => script.number(hook, self.seat, subject),
            None => self.written_value(pattern, subject),
        }
    }

    /// `pattern` is the one whose whole part this is, if any.
    fn evaluate(&self, part: &Part, subject: Subject<'_>, pattern: Option<usize>) -> Result<f64> {
        self.spend(1)?;
        // Most parts of a region's worth are so many points a mark, which needs neither large call.
        let mut number = match &part.source {
            Quantity::Count(it) if let Some(count) = self.count_of_mark(it, subject) => count,
            source => self.source(source, subject, pattern)?,
        };
        for step in &part.operations {
            number = match step {
                Operation::Times(by) if let Some(by) = by.constant() => {
                    step.apply(number, [Some(by), None])
                }
                _ => self.step(step, number, subject)?,
            };
        }
        Ok(number)
    }

    #[inline]
    pub(super) fn source(
        &self,
        source: &Quantity,
        subject: Subject<'_>,
        pattern: Option<usize>,
    ) -> Result<f64> {
        let fold = |parts: &[Part], start, join: fn(f64, f64) -> f64| {
            parts.iter().try_fold(start, |all, part| Ok(join(all, self.value(part, subject)?)))
        };
        let any_is = |parts: &[Part], wanted| -> Result<bool> {
            for part in parts {
                if self.holds(part, subject)? == wanted {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        match source {
            Quantity::Number(number) => Ok(*number),
            Quantity::Sum(parts) => fold(parts, 0.0, |a, b| a + b),
            Quantity::Highest(parts) => fold(parts, f64::NEG_INFINITY, f64::max),
            Quantity::Lowest(parts) => fold(parts, f64::INFINITY, f64::min),
            Quantity::Both(parts) => Ok((!any_is(parts, false)?).into()),
            Quantity::Either(parts) => Ok(any_is(parts, true)?.into()),
            Quantity::Not(part) => Ok((!self.holds(part, subject)?).into()),
            Quantity::If(parts) => {
                self.value(&parts[if self.holds(&parts[0], subject)? { 1 } else { 2 }], subject)
            }
            Quantity::Count(selection) => self.count(selection, subject),
            Quantity::Different(selection) => {
                Ok(self.keys(selection, subject)?.iter().filter(|it| it.0.is_some()).count() as f64)
            }
            Quantity::All(selection, likeness) => {
                Ok((self.misfits(selection, *likeness, subject)? == 0).into())
            }
            Quantity::Field(selection, field) => {
                let values = field.values_for(subject.card());
                self.sum(selection, subject, |class| {
                    values.get(usize::from(class)).copied().unwrap_or(0.0)
                })
            }
            Quantity::Same(selection) => {
                let (own, others) = (self.own(subject), self.keys(selection, subject)?);
                let shown = own.into_iter().filter(|it| it.is_shown());
                let mut keys = shown.filter_map(|it| self.key(selection, it));
                Ok(keys.any(|key| others.iter().any(|it| it.0 == Some(key))).into())
            }
            Quantity::Each(each) => {
                let mut sum = 0.0;
                self.visit_matches(each, subject, pattern, &mut |it, is_match| {
                    self.points(each, it, is_match, pattern).map(|points| sum += points)
                })?;
                Ok(sum)
            }
            Quantity::Fact(fact) => self.fact(*fact, subject),
            Quantity::Named(index) => self.pattern_value(*index, subject),
            Quantity::Rule(index) => {
                self.script.map_or(Ok(0.0), |it| it.number(Hook::Rule(*index), self.seat, subject))
            }
            Quantity::Variable(index) => Ok(self.variable(*index, subject)),
            Quantity::OfPlayers(whose, join, part) => self.of_players(*whose, *join, part),
            Quantity::Remembered(slot) => Ok(self.remembered_number(*slot)),
        }
    }

    fn of_players(&self, whose: Whose, join: Join, part: &Part) -> Result<f64> {
        let mut all = None;
        for seat in self.players(whose) {
            let other = self.of(seat);
            other.effort.set(self.effort.get());
            let value = other.value(part, Subject::Player)?;
            self.effort.set(other.effort.get());
            all = Some(all.map_or(value, |all: f64| match join {
                Join::Sum => all + value,
                Join::Highest => all.max(value),
                Join::Lowest => all.min(value),
            }));
        }
        Ok(all.unwrap_or(0.0))
    }

    /// A number that is the same for things that are alike. A thing with none is like no other.
    #[inline]
    pub(super) fn key(&self, selection: &Selection, spot: Occupant) -> Option<i64> {
        match &selection.by {
            None => Some(spot.class.into()),
            Some(Quality::Field(values)) => {
                values[usize::from(spot.class)].map(|it| (it * ONE as f64) as i64)
            }
            Some(Quality::Face) => self.face(spot),
        }
    }

    /// The key of what a die shows.
    pub(super) fn face(&self, spot: Occupant) -> Option<i64> {
        let face = self.state.face(spot.item).filter(|_| spot.is_shown())?;
        let hashed = || {
            std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, face.as_str())
                .cast_signed()
                | 1
        };
        Some(face.as_f64().map_or_else(hashed, |it| (it * ONE as f64) as i64))
    }

    #[inline]
    pub(super) fn step(&self, step: &Operation, number: f64, subject: Subject<'_>) -> Result<f64> {
        if number == 0.0 && matches!(step, Operation::Less(_) | Operation::Times(_)) {
            return Ok(0.0);
        }
        Ok(step.apply(number, self.operands(step, subject)?))
    }

    #[inline]
    pub(super) fn operands(
        &self,
        step: &Operation,
        subject: Subject<'_>,
    ) -> Result<[Option<f64>; 2]> {
        let value = |part: Option<&Part>| part.map(|it| self.value(it, subject)).transpose();
        let [first, second] = step.operands();
        Ok([value(first)?, value(second)?])
    }

    fn count(&self, selection: &Selection, subject: Subject<'_>) -> Result<f64> {
        self.count_of_mark(selection, subject)
            .map_or_else(|| self.sum(selection, subject, |_| 1.0), Ok)
    }

    /// The board knows where its marks are, which saves listing the zones.
    #[inline]
    pub(super) fn count_of_mark(&self, selection: &Selection, subject: Subject<'_>) -> Option<f64> {
        let (state, filter) = (self.state, &selection.filter);
        let mark = filter.only_mark.filter(|_| filter.level == Level::Marks)?;
        match subject {
            _ if !selection.is_whole_subject() || selection.scope.whose.is_some() => None,
            Subject::Region(region) => Some(state.region_marks(region, mark).into()),
            Subject::One(spot)
                if let At::Zone(tile, zone) = state.item(spot.item).at
                    && spot.is_shown() =>
            {
                Some(state.marks(tile, zone, mark).into())
            }
            _ => None,
        }
    }

    #[inline]
    fn sum(
        &self,
        selection: &Selection,
        subject: Subject<'_>,
        worth: impl Fn(Class) -> f64,
    ) -> Result<f64> {
        if selection.test.is_some() {
            return Ok(self.selected(selection, subject)?.iter().map(|it| worth(it.class)).sum());
        }
        let (accepts, mut sum) = (selection.filter.test(subject.card()), 0.0);
        self.visit(&selection.scope, selection.filter.level, subject, |spot| {
            if accepts(spot.class) {
                sum += worth(spot.class);
            }
        })?;
        Ok(sum)
    }

    pub(super) fn selected(
        &self,
        selection: &Selection,
        subject: Subject<'_>,
    ) -> Result<Occupants> {
        let mut spots = Occupants::new();
        self.select(selection, subject, &mut spots).map(|()| spots)
    }

    /// The key of each different kind that is selected, in order, and how many there are of it.
    fn keys(&self, selection: &Selection, subject: Subject<'_>) -> Result<KeyCounts> {
        let spots = self.selected(selection, subject)?;
        let mut keys: SmallVec<[_; 16]> = spots.iter().map(|&it| self.key(selection, it)).collect();
        keys.sort_unstable();
        Ok(keys.chunk_by(|a, b| a.is_some() && a == b).map(|it| (it[0], it.len())).collect())
    }

    /// How many cells would have to change for all to be selected, and as alike as is asked.
    pub(super) fn misfits(
        &self,
        selection: &Selection,
        likeness: Likeness,
        subject: Subject<'_>,
    ) -> Result<usize> {
        let mut cells = 0;
        self.visit(&selection.scope, selection.filter.level, subject, |_| cells += 1)?;
        let keys = self.keys(selection, subject)?;
        let fitting = match likeness {
            Likeness::Mixed => keys.iter().map(|it| it.1).sum(),
            Likeness::Different => keys.len(),
            Likeness::Same => {
                keys.iter().filter(|it| it.0.is_some()).map(|it| it.1).max().unwrap_or(0)
            }
            Likeness::Consecutive => {
                let numbers = || keys.iter().filter_map(|it| it.0);
                let run =
                    |first: i64| (0..cells as i64).map(move |it| first.saturating_add(it * ONE));
                numbers()
                    .map(|first| {
                        run(first).filter(|it| numbers().any(|other| other == *it)).count()
                    })
                    .max()
                    .unwrap_or(0)
            }
        };
        Ok(cells.max(1) - fitting)
    }

    fn fact(&self, fact: Fact, subject: Subject<'_>) -> Result<f64> {
        let cells = || {
            Occupants::from_iter(
                self.cards_under(&self.own(subject)).into_iter().filter(|it| !it.is_apart()),
            )
        };
        let any = |test: fn(&Area<'_>, Occupant) -> bool| {
            cells().iter().any(|&spot| test(&Area::of(self.state, spot.place), spot))
        };
        let items = || self.own(subject).into_iter().filter(|it| it.is_shown()).map(|it| it.item);
        let span = |along: fn(&Occupant) -> i16| {
            let (cells, at) = (cells(), |spot| i32::from(along(spot)));
            let ends = cells.iter().map(at).min().zip(cells.iter().map(at).max());
            ends.map_or(0.0, |(first, last)| f64::from(last - first + 1))
        };
        let number = |along: usize| {
            cells()
                .first()
                .map_or(0.0, |&it| Area::of(self.state, it.place).numbers(it)[along].into())
        };
        let home =
            || self.patterns.home.and_then(|it| self.state.layout.place(it, Some(self.seat)));
        Ok(match (fact, subject) {
            (Fact::OnEdge, _) => any(|area, spot| area.outer_sides(spot) > 0).into(),
            (Fact::InCorner, _) => any(|area, spot| area.is_corner(spot)).into(),
            (Fact::Face, _) => items().filter_map(|die| self.state.face(die)?.as_f64()).sum(),
            (Fact::Level, _) => {
                items().map(|item| self.state.level(item)).max().unwrap_or(0) as f64
            }
            (Fact::Load, _) => {
                let shown = cells().into_iter().filter(|it| it.is_shown());
                shown.map(|it| self.state.load(it.item) + self.covering(it.item)).sum::<usize>()
                    as f64
            }
            (Fact::Complete, Subject::Region(region)) => {
                (self.state.open_ports(region) == 0).into()
            }
            (Fact::Complete, _) => {
                let mut is_full = true;
                self.visit(&Default::default(), Level::Cards, subject, |it| {
                    is_full &= it.is_shown();
                })?;
                is_full.into()
            }
            (Fact::Met, _) => match self.condition_of(subject.card()) {
                Some(condition) => self.value(condition, Subject::Player)?,
                None => 1.0,
            },
            (Fact::Row, _) => number(1),
            (Fact::Column, _) => number(0),
            (Fact::Width, _) => span(|spot| spot.x),
            (Fact::Height, _) => span(|spot| spot.y),
            // What happens as a turn ends is still a part of it.
            (Fact::Turn, _) => self
                .state
                .flow
                .effects
                .turn
                .map_or(self.state.turn() as f64, |it| f64::from(it.turns + 1)),
            (Fact::Points, _) => self.state.points_of(self.seat.into()).iter().sum::<i64>() as f64,
            (Fact::Players, _) => self.state.players() as f64,
            (Fact::Round, _) => self.state.round() as f64,
            (Fact::Seat, _) => f64::from(self.seat + 1),
            (Fact::StillIn, _) => self.state.flow.effects.rota.is_in(self.seat).into(),
            (Fact::OnTop, _) => items().any(|item| self.is_on_top(item)).into(),
            (Fact::Fits, _) => {
                let fits =
                    |place, item| matches!(self.state.first_placement(place, item), Ok(Some(_)));
                home().is_some_and(|place| items().any(|item| fits(place, item))).into()
            }
            (Fact::BordersJoined, _) => {
                home().is_some_and(|it| self.state.joins_borders(it, self.seat)).into()
            }
        })
    }

    fn is_on_top(&self, item: crate::state::ItemId) -> bool {
        match self.state.item(item).at {
            At::Pile(pile) => self.state.pile(pile).and_then(|it| it.items.last()) == Some(&item),
            _ => self.state.load(item) + self.covering(item) == 0,
        }
    }

    /// How many things lie over an item in its cell's stack, with those that stand on them.
    fn covering(&self, item: crate::state::ItemId) -> usize {
        let At::Cell(grid, cell) = self.state.item(item).at else { return 0 };
        let above = self.state.stack_at(grid, cell).skip_while(|&it| it != item).skip(1);
        above.map(|it| 1 + self.state.load(it)).sum()
    }

    pub(super) fn condition_of(&self, card: Class) -> Option<&Part> {
        self.patterns.conditions[self.patterns.classes.as_kind(card)?].as_ref()
    }

    /// A variable of things is added up over those of the subject.
    fn variable(&self, index: usize, subject: Subject<'_>) -> f64 {
        let (state, rule) = (self.state, &self.state.ruleset().variables[index]);
        let Some(bearer) = rule.on else {
            let seat = if rule.per_player { self.seat } else { 0 };
            return state.variables[index * state.players() + usize::from(seat)].amount();
        };
        let things = |spot: Occupant| match bearer {
            _ if bearer != Bearer::Cells && spot.class == Classes::EMPTY => Vec::new(),
            Bearer::Cards => vec![Object::Item(spot.item)],
            Bearer::Cells => {
                Vec::from_iter(Occupant { class: Classes::EMPTY, ..spot }.object(state))
            }
            Bearer::Zones if spot.zone != Occupant::WHOLE => {
                vec![Object::Zone(spot.item, spot.zone)]
            }
            Bearer::Zones => {
                let zones = 0..state.tile(spot.item).map_or(0, |tile| tile.zones.len() as u8);
                zones.map(|zone| Object::Zone(spot.item, zone)).collect()
            }
        };
        let things = BTreeSet::from_iter(self.own(subject).into_iter().flat_map(things));
        things.into_iter().map(|thing| state.value_on(thing, index).amount()).sum()
    }
}

impl FieldValues {
    /// Its value for each class, seen from a card. The list may be short.
    #[inline]
    pub(super) fn values_for(&self, card: Class) -> &[f64] {
        self.by_card.as_ref().map_or(&self.values[..], |by_card| &by_card[usize::from(card)])
    }
}
