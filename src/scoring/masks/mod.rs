//! Compiles the commonest patterns into sums over bit masks, for a home grid of up to 64 cells.
//!
//! This gives only numbers, and only for parts that it knows: `compile` gives none for any other,
//! which is then left to the [`Scorer`](super::Scorer). Tests hold the two to the same results.

mod compile;
mod glance;
mod lacking;
mod looks;

use std::cell::{Cell, RefCell};

use self::compile::{Compiler, Sort};
use super::award::rounded;
use super::{Hook, Overrides};
use crate::language::pattern::{AwardCategory, Class, Classes, Patterns};
use crate::state::{KindId, Layout, PlaceId, Seat, State};

/// A bit for each cell.
type Mask = u64;

/// With more classes than this, listing those of a filter costs more than masks save.
const MOST_CLASSES: usize = 256;

/// A compiled part.
type Number = Box<dyn Fn(&View<'_>, Focus) -> f64>;

/// What a compiled part is about: some cells, and the class of the first card.
#[derive(Clone, Copy, Default)]
struct Focus {
    cells: Mask,
    card: Class,
}

/// The compiled patterns and conditions of one engine.
pub(crate) struct Masks {
    /// For each seat, its home grid.
    grids: Vec<PlaceId>,
    /// For each cell, those that touch it.
    touching: Vec<Mask>,
    /// For each pattern, what adds its points to a view's.
    awards: Vec<Option<Number>>,
    /// For each kind, what its condition lacks.
    lacking: Vec<Option<Number>>,
    /// Room for a view's masks. It is all zeros between uses.
    by_class: RefCell<Vec<Mask>>,
}

/// One player's home grid, as masks.
struct View<'a> {
    state: &'a State,
    seat: Seat,
    touching: &'a [Mask],
    links: &'a [Option<Class>],
    classes: &'a [Class; Mask::BITS as usize],
    by_class: &'a [Mask],
    /// By category.
    points: &'a [Cell<i64>],
    /// Whether some points were over their limit, which only the scorer can put into words.
    failed: Cell<bool>,
}

impl Masks {
    /// None if the rules have no small home grid.
    pub fn new(layout: &Layout, overrides: &Overrides) -> Option<Self> {
        let patterns = &layout.ruleset.patterns;
        let home = patterns.home?;
        let grids = (0..layout.players as Seat).map(|seat| layout.place(home, Some(seat)));
        let grids: Vec<_> = grids.collect::<Option<_>>()?;
        let grid = layout.rule(grids[0]).grid().filter(|grid| grid.extent.is_none())?;
        let adjacent = &grid.adjacent;
        let fits = (1..=Mask::BITS as usize).contains(&adjacent.len())
            && patterns.classes.count() <= MOST_CLASSES;
        if !fits || overrides.has(Hook::Link) {
            return None;
        }
        let all = grid.cell_ids().fold(0, |all, cell| all | 1 << cell);
        let (repeats, budget) = (Cell::new(1), Cell::new(compile::BUDGET));
        let compiler = Compiler { layout, patterns, overrides, home, all, repeats, budget };
        let mask = |cells: &[u16]| cells.iter().fold(0, |mask, cell| mask | 1 << cell);
        // Each card's condition is asked for by itself.
        let lacking = |it: &Option<_>| {
            compiler.budget.set(compile::BUDGET / 10);
            compiler.lacking(it.as_ref()?, Sort::Player)
        };
        Some(Self {
            grids,
            touching: adjacent.iter().map(|cells| mask(cells)).collect(),
            awards: (0..patterns.named.len()).map(|it| award(&compiler, patterns, it)).collect(),
            lacking: patterns.conditions.iter().map(lacking).collect(),
            by_class: RefCell::new(vec![0; patterns.classes.count()]),
        })
    }

    /// Whether [`Self::award`] can do a pattern.
    pub fn has(&self, pattern: usize) -> bool {
        self.awards[pattern].is_some()
    }

    /// Adds a player's points from those of some patterns that it has. False if any is over its limit.
    pub fn award(&self, state: &State, seat: Seat, patterns: &[usize], points: &mut [i64]) -> bool {
        self.with_view(state, seat, points, |view| {
            let awards = patterns.iter().filter_map(|&pattern| self.awards[pattern].as_ref());
            awards.for_each(|award| _ = award(view, Focus::default()));
            !view.failed.get()
        })
    }

    /// What a player lacks to meet the condition of a kind of card, if that has been compiled.
    pub fn lacking(&self, state: &State, seat: Seat, kind: KindId) -> Option<f64> {
        let lacking = self.lacking[usize::from(kind)].as_ref()?;
        Some(self.with_view(state, seat, &mut [], |view| lacking(view, Focus::default())))
    }

    #[inline]
    fn with_view<R>(
        &self,
        state: &State,
        seat: Seat,
        points: &mut [i64],
        work: impl FnOnce(&View<'_>) -> R,
    ) -> R {
        let (cells, by_class) =
            (state.cells(self.grids[usize::from(seat)]), &mut **self.by_class.borrow_mut());
        let mut classes = [Classes::EMPTY; Mask::BITS as usize];
        for (cell, (&item, class)) in cells.iter().zip(&mut classes).enumerate() {
            *class = super::area::class_in_cell(state, cell as u16, item);
            by_class[usize::from(*class)] |= 1 << cell;
        }
        let result = work(&View {
            state,
            seat,
            touching: &self.touching,
            links: &state.ruleset().patterns.links,
            classes: &classes,
            by_class,
            points: Cell::from_mut(points).as_slice_of_cells(),
            failed: Cell::new(false),
        });
        classes[..cells.len()].iter().for_each(|&class| by_class[usize::from(class)] = 0);
        result
    }
}

/// Points are rounded match by match, unless something is done to their sum.
fn award(compiler: &Compiler<'_>, patterns: &Patterns, index: usize) -> Option<Number> {
    let pattern = &patterns.named[index];
    let award = pattern.award.as_ref().filter(|it| it.rank.is_none())?;
    let categories = match &award.category {
        AwardCategory::Fixed(category) => vec![*category; patterns.classes.count()],
        AwardCategory::OfCard(by_class) => by_class.clone(),
    };
    let giving = |points: Number| -> Number {
        let categories = categories.clone();
        Box::new(move |view, focus| {
            match (rounded(points(view, focus)), categories[usize::from(focus.card)]) {
                (Some(points), Some(row)) => view.points[row].update(|sum| sum + points),
                (None, _) => view.failed.set(true),
                (_, None) => {}
            }
            0.0
        })
    };
    match pattern.part.plain_each() {
        _ if compiler.overrides.touches(index) => None,
        Some(each) => compiler.each(each, Sort::Player, &giving),
        None => compiler.part(&pattern.part, Sort::Player).map(giving),
    }
}

impl View<'_> {
    #[inline]
    fn focus(&self, cell: usize) -> Focus {
        Focus { cells: 1 << cell, card: self.classes[cell] }
    }

    /// The cells that touch one, and if it is `linked`, the cards that it sees through links.
    #[inline]
    fn neighbours(&self, one: Focus, linked: bool) -> Mask {
        let around = |cell: usize| self.touching.get(cell).copied().unwrap_or(0);
        let mut found = around(one.cells.trailing_zeros() as usize);
        let link = self.links[usize::from(one.card)].filter(|_| linked);
        let mut links = link.map_or(0, |link| self.by_class[usize::from(link)]);
        while found & links != 0 {
            let through = (found & links).trailing_zeros() as usize;
            let unseen = self.by_class[usize::from(Classes::EMPTY)]
                | self.by_class[usize::from(Classes::FACE_DOWN)];
            found |= around(through) & !unseen & !one.cells;
            links &= !(1 << through);
        }
        found
    }
}

/// The cells of a mask, in reading order.
#[inline]
fn cells(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(cell)
    })
}
