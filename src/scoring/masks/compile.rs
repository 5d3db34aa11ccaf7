//! Compiles parts, and the selections that they count.

use super::{Focus, Mask, Number, View, cells};
use crate::language::pattern::{
    Among, Class, FieldValues, Filter, Level, Members, Operation, Part, Patterns, Quantity,
    Selection,
};
use crate::scoring::Overrides;
use crate::state::Layout;

/// Masks do not count their work, so whatever could take more steps than this in all is left to
/// the scorer, which does.
pub(super) const BUDGET: usize = 400_000;

pub(super) struct Compiler<'a> {
    pub layout: &'a Layout,
    pub patterns: &'a Patterns,
    pub overrides: &'a Overrides,
    pub home: usize,
    /// Every cell of the home grid.
    pub all: Mask,
    /// How often the part in hand can be evaluated in scoring one player.
    pub repeats: std::cell::Cell<usize>,
    /// What is left of the [`BUDGET`].
    pub budget: std::cell::Cell<usize>,
}

/// What a part will be about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sort {
    Player,
    Cell,
    Cells,
    /// A card of a pile, which has no cell.
    Card,
}

/// A selection's scope and filter.
pub(super) struct Picker {
    reach: Reach,
    pub kinds: Kinds,
}

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Grid(Mask),
    Own,
    Neighbours { linked: bool },
}

/// The classes that pass a filter: one list, or one for each class of the subject's card.
pub(super) struct Kinds(Vec<Box<[Class]>>);

impl Kinds {
    pub fn of(filter: &Filter, patterns: &Patterns) -> Option<Self> {
        let count = match filter.members {
            Members::Fixed(_) => 1,
            Members::ByCard(_) => patterns.classes.count(),
        };
        let all = 0..patterns.classes.count() as Class;
        let listed = |card| {
            let accepts = filter.test(card);
            all.clone().filter(|&class| accepts(class)).collect()
        };
        (filter.level == Level::Cards).then(|| Self((0..count as Class).map(listed).collect()))
    }

    #[inline]
    pub fn classes(&self, card: Class) -> &[Class] {
        self.0.get(usize::from(card)).unwrap_or(&self.0[0])
    }

    #[inline]
    pub fn mask(&self, view: &View<'_>, card: Class) -> Mask {
        self.classes(card).iter().fold(0, |mask, &class| mask | view.by_class[usize::from(class)])
    }
}

impl Picker {
    #[inline]
    pub fn scope(&self, view: &View<'_>, focus: Focus) -> Mask {
        match self.reach {
            Reach::Grid(all) => all,
            Reach::Own => focus.cells,
            Reach::Neighbours { linked } => view.neighbours(focus, linked),
        }
    }

    #[inline]
    pub fn pick(&self, view: &View<'_>, focus: Focus) -> Mask {
        self.scope(view, focus) & self.kinds.mask(view, focus.card)
    }
}

pub(super) fn number(work: impl Fn(&View<'_>, Focus) -> f64 + 'static) -> Option<Number> {
    Some(Box::new(work))
}

impl Compiler<'_> {
    pub fn part(&self, part: &Part, sort: Sort) -> Option<Number> {
        self.stepped(&part.source, &part.operations, sort)
    }

    pub fn stepped(&self, source: &Quantity, steps: &[Operation], sort: Sort) -> Option<Number> {
        steps.iter().try_fold(self.source(source, sort)?, |before, step| {
            let ([first, second], step) = (self.operands(step, sort)?, step.clone());
            number(move |view, focus| {
                let operand = |it: &Option<Number>| it.as_ref().map(|it| it(view, focus));
                step.apply(before(view, focus), [operand(&first), operand(&second)])
            })
        })
    }

    pub fn operands(&self, step: &Operation, sort: Sort) -> Option<[Option<Number>; 2]> {
        let [first, second] = step.operands().map(|part| self.optional(part, sort));
        Some([first?, second?])
    }

    /// The outer option says whether it could be compiled.
    pub fn optional(&self, part: Option<&Part>, sort: Sort) -> Option<Option<Number>> {
        part.map_or(Some(None), |part| self.part(part, sort).map(Some))
    }

    fn source(&self, source: &Quantity, sort: Sort) -> Option<Number> {
        let cells =
            if matches!(source, Quantity::Field(..)) { self.all.count_ones() as usize } else { 1 };
        self.budget.set(self.budget.get().checked_sub(self.repeats.get().saturating_mul(cells))?);
        let all = |parts: &[Part]| -> Option<Vec<_>> {
            parts.iter().map(|part| self.part(part, sort)).collect()
        };
        match source {
            &Quantity::Number(value) => number(move |_, _| value),
            Quantity::Sum(parts) => folded(all(parts)?, 0.0, |a, b| a + b),
            Quantity::Highest(parts) => folded(all(parts)?, f64::NEG_INFINITY, f64::max),
            Quantity::Lowest(parts) => folded(all(parts)?, f64::INFINITY, f64::min),
            Quantity::Both(parts) => folded(all(parts)?, 1.0, |a, b| (a != 0.0 && b != 0.0).into()),
            Quantity::Either(parts) => {
                folded(all(parts)?, 0.0, |a, b| (a != 0.0 || b != 0.0).into())
            }
            Quantity::Not(part) => {
                let part = self.part(part, sort)?;
                number(move |view, focus| (part(view, focus) == 0.0).into())
            }
            Quantity::If(parts) if let Some(test) = parts[0].constant() => {
                self.part(&parts[if test == 0.0 { 2 } else { 1 }], sort)
            }
            Quantity::If(parts) => {
                let parts = all(&parts[..])?;
                number(move |view, it| parts[1 + usize::from(parts[0](view, it) == 0.0)](view, it))
            }
            Quantity::Count(selection) if selection.test.is_none() && sort != Sort::Card => {
                let picker = self.picker(selection, sort)?;
                number(move |view, focus| picker.pick(view, focus).count_ones().into())
            }
            Quantity::Field(selection, field) if selection.test.is_none() => {
                self.field(selection, field, sort)
            }
            Quantity::Each(each) => self.each(each, sort, &|points| points),
            &Quantity::Named(index) if !self.overrides.touches(index) => {
                self.part(&self.patterns.named[index].part, sort)
            }
            _ => None,
        }
    }

    fn field(&self, selection: &Selection, field: &FieldValues, sort: Sort) -> Option<Number> {
        let (picker, count) = (self.picker(selection, sort)?, self.patterns.classes.count());
        // By the class of the subject's card and then of another, with 0 for those filtered out.
        let mut values = vec![0.0; count * count];
        for (row, card) in values.chunks_mut(count).zip(0..) {
            for class in picker.kinds.classes(card).iter().map(|&class| usize::from(class)) {
                row[class] = field.values_for(card).get(class).copied().unwrap_or(0.0);
            }
        }
        let value = move |card, class| values[usize::from(card) * count + usize::from(class)];
        if sort == Sort::Card && picker.reach == Reach::Own {
            return number(move |_, focus| value(focus.card, focus.card));
        }
        number(move |view, focus| {
            let cells = cells(picker.scope(view, focus));
            cells.fold(0.0, |sum, cell| sum + value(focus.card, view.classes[cell]))
        })
    }

    pub fn picker(&self, selection: &Selection, sort: Sort) -> Option<Picker> {
        let scope = Some(&selection.scope)
            .filter(|it| it.whose.is_none() && it.region.is_none() && it.places.len() < 2)?;
        let reach = match (scope.places.first().copied(), sort, &scope.among[..]) {
            (Some(place), ..) if place != self.home => return None,
            (Some(_), ..) | (None, Sort::Player, _) => Reach::Grid(self.all),
            (None, _, []) => Reach::Own,
            (None, Sort::Cell, [Among::Neighbours]) => Reach::Neighbours { linked: true },
            (None, Sort::Cell, [Among::Touching]) => Reach::Neighbours { linked: false },
            _ => return None,
        };
        Some(Picker { reach, kinds: Kinds::of(&selection.filter, self.patterns)? })
    }
}

pub(super) fn folded(
    parts: Vec<Number>,
    start: f64,
    join: impl Fn(f64, f64) -> f64 + 'static,
) -> Option<Number> {
    number(move |view, focus| parts.iter().fold(start, |all, part| join(all, part(view, focus))))
}
