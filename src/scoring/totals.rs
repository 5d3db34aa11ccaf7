//! Adds up what the end of the game would bring, and remembers each player's part of it.

use std::cell::RefCell;

use super::masks::Masks;
use super::subject::Subject;
use super::{Hook, Overrides, PatternHook, Points, Scorer};
use crate::Result;
use crate::language::pattern::{Award, Pattern, Patterns, When};
use crate::state::{Layout, Place, PlaceId, Seat, State};

/// Which patterns are scored at the end and how, under one engine's rules.
pub(crate) struct Totals {
    /// The patterns whose points follow from the contents of a player's own and shared places.
    cached: Vec<usize>,
    /// The other patterns that are scored for each player.
    pub fresh: Vec<usize>,
    /// The ways of connecting whose regions are scored at the end.
    pub regions: Vec<u8>,
    /// For each way of connecting, the patterns that are scored whenever one of its regions is.
    pub of_regions: Vec<Vec<usize>>,
    /// Those of the cached patterns that `masks` cannot do.
    uncompiled: Vec<usize>,
    pub masks: Option<Masks>,
    seats: Vec<Memo>,
}

struct Memo {
    /// What the cached patterns read for this seat.
    places: Vec<PlaceId>,
    last: RefCell<Scored>,
}

#[derive(Default)]
struct Scored {
    /// A number for each cell of the places; empty if nothing is remembered.
    contents: Vec<u32>,
    /// By category.
    points: Vec<i64>,
    #[cfg(test)]
    times: usize,
}

impl Totals {
    pub fn new(layout: &Layout, overrides: &Overrides) -> Self {
        let patterns = &layout.ruleset.patterns;
        let mut of_regions = vec![Vec::new(); patterns.claims.len()];
        let (mut cached, mut fresh) = (Vec::new(), Vec::new());
        for (index, pattern) in patterns.named.values().enumerate() {
            match &pattern.award {
                Some(award) if let Some(rule) = award.usual_region(patterns) => {
                    of_regions[usize::from(rule)].push(index);
                }
                Some(Award { when: When::End, .. })
                    if is_local(layout, index, pattern, overrides) =>
                {
                    cached.push(index);
                }
                Some(Award { when: When::End, .. }) => fresh.push(index),
                _ => {}
            }
        }
        let is_scored = |&rule: &u8| {
            patterns.claims[usize::from(rule)].when == When::End
                && !of_regions[usize::from(rule)].is_empty()
        };
        let regions = (0..patterns.claims.len() as u8).filter(is_scored).collect();
        let is_read =
            |rule| cached.iter().any(|&it| patterns.named[it].reads.places.contains(&rule));
        let memo = |seat| Memo {
            places: (layout.place_ids())
                .filter(|&it| {
                    layout.owner(it).is_none_or(|owner| owner == seat)
                        && is_read(layout.rule_index(it))
                })
                .collect(),
            last: RefCell::default(),
        };
        let seats = (0..layout.players as Seat).map(memo).collect();
        let masks = Masks::new(layout, overrides);
        let is_left = |&pattern: &usize| masks.as_ref().is_none_or(|masks| !masks.has(pattern));
        let uncompiled = cached.iter().copied().filter(is_left).collect();
        Self { cached, fresh, regions, of_regions, uncompiled, masks, seats }
    }

    /// The masks, if they can do all the scoring by themselves.
    pub fn whole_masks(&self) -> Option<&Masks> {
        let is_all = self.uncompiled.is_empty() && self.fresh.is_empty() && self.regions.is_empty();
        self.masks.as_ref().filter(|_| is_all && !self.cached.is_empty())
    }

    /// All the patterns that are scored for each player, in order.
    pub fn of_players(&self) -> Vec<usize> {
        let mut all = [&self.cached[..], &self.fresh].concat();
        all.sort_unstable();
        all
    }

    /// Adds all the points, by seat and category, where no Lua has a part in them.
    pub fn add_all(
        &self,
        state: &State,
        overrides: &Overrides,
        points: &mut [Vec<i64>],
    ) -> Result<()> {
        let scorer = Scorer::new(state, overrides, None, 0);
        for (seat, points) in (0..).zip(&mut *points) {
            let scorer = scorer.of(seat);
            self.add_cached(&scorer, points)?;
            self.fresh.iter().try_for_each(|&it| scorer.award(it, &mut adding_to(points)))?;
        }
        for &rule in &self.regions {
            for (region, holders) in scorer.written_claims(rule)? {
                for &pattern in &self.of_regions[usize::from(rule)] {
                    scorer.visit_recipients(pattern, region, holders, |scorer, is_match| {
                        let give = &mut adding_to(&mut points[usize::from(scorer.seat)]);
                        scorer.award_match(pattern, Subject::Region(region), is_match, give)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// Adds a player's points from the cached patterns, which are evaluated only after a change.
    pub fn add_cached(&self, scorer: &Scorer<'_>, points: &mut [i64]) -> Result<()> {
        if self.cached.is_empty() {
            return Ok(());
        }
        let memo = &self.seats[usize::from(scorer.seat)];
        let last = &mut *memo.last.borrow_mut();
        if note_contents(scorer.state, &memo.places, &mut last.contents) {
            #[cfg(test)]
            (last.times += 1);
            last.points.clear();
            last.points.resize(points.len(), 0);
            self.evaluate(scorer, &mut last.points).inspect_err(|_| last.contents.clear())?;
        }
        points.iter_mut().zip(&last.points).for_each(|(points, more)| *points += more);
        Ok(())
    }

    fn evaluate(&self, scorer: &Scorer<'_>, points: &mut [i64]) -> Result<()> {
        let masks = self.masks.as_ref().filter(|_| self.uncompiled.len() < self.cached.len());
        let mut left = &self.uncompiled;
        if masks.is_some_and(|it| !it.award(scorer.state, scorer.seat, &self.cached, points)) {
            points.fill(0);
            left = &self.cached;
        }
        left.iter().try_for_each(|&pattern| scorer.award(pattern, &mut adding_to(points)))
    }
}

impl Award {
    /// The way of connecting whose regions it scores, if it does so when they are usually scored.
    pub fn usual_region(&self, patterns: &Patterns) -> Option<u8> {
        self.region.filter(|&rule| patterns.claims[usize::from(rule)].when == self.when)
    }
}

fn adding_to(points: &mut [i64]) -> impl FnMut(Points<'_>) -> Result<()> {
    |it| {
        points[it.category] += it.points;
        Ok(())
    }
}

/// Whether a pattern's points follow from the piles and grids that it reads.
fn is_local(layout: &Layout, index: usize, pattern: &Pattern, overrides: &Overrides) -> bool {
    let reads = &pattern.reads;
    // What is covered, or stands on something, is not among the contents that are compared.
    let is_deep = |&rule: &usize| layout.ruleset.places[rule].is_board() || reads.has_pieces;
    let is_changed = overrides.has(Hook::Link)
        || overrides.has(Hook::Pattern(index, PatternHook::Award))
        || reads.patterns.iter().chain([&index]).any(|&it| overrides.touches(it));
    let is_ranked = pattern.award.as_ref().is_some_and(|award| award.rank.is_some());
    !(reads.more || is_changed || is_ranked || reads.places.iter().any(is_deep))
}

/// Brings `contents` up to date with some places, and says whether that changed anything.
fn note_contents(state: &State, places: &[PlaceId], contents: &mut Vec<u32>) -> bool {
    const NOTHING: u32 = u32::MAX;
    let (mut length, mut is_new) = (0, false);
    let mut note = |code: u32| {
        match contents.get_mut(length) {
            Some(old) => is_new |= std::mem::replace(old, code) != code,
            None => {
                contents.push(code);
                is_new = true;
            }
        }
        length += 1;
    };
    // A face-down card in a grid is nothing to a pattern, whatever a bot has guessed it to be.
    let code = |id, cell: Option<u16>| {
        let item = state.item(id);
        let kind = match cell {
            Some(cell) => super::area::class_in_cell(state, cell, Some(id)).into(),
            None => u32::from(item.kind),
        };
        kind << 8 | item.owner.map_or(0, |seat| u32::from(seat) + 1)
    };
    note(NOTHING);
    for &place in places {
        match &state.places[usize::from(place)] {
            Place::Grid(cells) => {
                (0..)
                    .zip(cells)
                    .for_each(|(cell, item)| note(item.map_or(NOTHING, |it| code(it, Some(cell)))));
            }
            _ => state
                .contents(place)
                .map(|item| code(item, None))
                .chain([NOTHING])
                .for_each(&mut note),
        }
    }
    is_new |= contents.len() != length;
    contents.truncate(length);
    is_new
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ruleset::{Recipe, Ruleset, bundled_names};
    use crate::script::Engine;

    #[test]
    fn a_move_that_changes_one_players_places_scores_no_other_again() {
        let rules = Ruleset::load(&Recipe::find(&bundled_names()[0]).unwrap()).unwrap();
        let (engine, overrides) = (
            Engine::new(rules.clone(), 3).unwrap(),
            Overrides::new(rules.patterns.named.len(), []),
        );
        let mut state = engine.start(1).unwrap();
        let totals = Totals::new(&state.layout, &overrides);
        let times = |state: &State| {
            totals
                .add_all(state, &overrides, &mut vec![vec![0; rules.categories().len()]; 3])
                .unwrap();
            Vec::from_iter(totals.seats.iter().map(|memo| memo.last.borrow().times))
        };
        assert_eq!(times(&state), [1, 1, 1]);
        let action = state.legal_actions()[0].clone();
        engine.apply(&mut state, &action).unwrap();
        assert_eq!(times(&state), [2, 1, 1]);
    }
}
