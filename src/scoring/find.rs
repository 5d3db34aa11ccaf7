//! Finds the candidates of an `each`: cards, pairs, rows, lines, shapes, groups, sets and regions.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Scorer;
use super::area::Area;
use super::subject::{Occupant, Occupants, Subject};
use crate::Result;
use crate::geometry::{Point, line_through, moved};
use crate::ruleset::pattern::{Axis, Each, Filter, Level, Likeness, Look, Turning};

/// Takes a candidate, with the number of cards that it lacks.
pub(super) type VisitCandidate<'a> = &'a mut dyn FnMut(Subject<'_>, usize) -> Result<()>;

/// One search for candidates.
struct Search<'a> {
    scorer: &'a Scorer<'a>,
    each: &'a Each,
    /// What candidates can be made of, in order.
    spots: &'a [Occupant],
    /// Whether candidates that lack cards are wanted too.
    near_misses: bool,
}

impl Scorer<'_> {
    pub(super) fn find(
        &self,
        each: &Each,
        subject: Subject<'_>,
        near_misses: bool,
        visit: VisitCandidate<'_>,
    ) -> Result<()> {
        let mut spots = Occupants::new();
        match &each.look {
            Look::Region { rule, .. } => {
                let regions = rule.map(|rule| self.regions(rule, &each.selection.scope, subject));
                let mut regions = regions.transpose()?.into_iter().flatten();
                return regions.try_for_each(|region| visit(Subject::Region(region), 0));
            }
            Look::Whole(_) | Look::Shape { .. } => {
                self.visit(&each.selection.scope, Level::Cards, subject, |spot| spots.push(spot))?;
            }
            _ => self.filtered(&each.selection, subject, &mut spots)?,
        }
        if !matches!(each.look, Look::One | Look::Set) && !spots.is_sorted() {
            spots.sort_unstable();
        }
        let search = Search { scorer: self, each, spots: &spots, near_misses };
        match &each.look {
            Look::Pair { with, linked } => search.pairs(with, *linked, visit),
            Look::Whole(axes) => search.whole_lines(axes, visit),
            Look::Line(axes) => search.lines(axes, visit),
            Look::Shape { cells, turning } => search.shapes(cells, *turning, visit),
            Look::Group { linked } => search.groups(*linked, visit),
            Look::Set => search.sets(visit),
            Look::One | Look::Region { .. } => {
                spots.iter().try_for_each(|it| visit(Subject::One(it), 0))
            }
        }
    }
}

impl Search<'_> {
    fn area(&self, spot: Occupant) -> Area<'_> {
        Area::of(self.scorer.state, spot.place)
    }

    /// The index of the spot at a point of the same place as another.
    fn index(&self, beside: Occupant, [x, y]: Point) -> Option<usize> {
        let key = |spot: &Occupant| (spot.place, i32::from(spot.y), i32::from(spot.x));
        self.spots.binary_search_by_key(&(beside.place, y, x), key).ok()
    }

    /// Whether two cards can be in one match.
    #[inline]
    fn agree(&self, a: Occupant, b: Occupant) -> bool {
        let key = |spot: Occupant| self.each.selection.key(spot.class);
        self.each.likeness == Likeness::Mixed
            || (key(a) == key(b)) == (self.each.likeness == Likeness::Same)
    }

    fn offer(&self, spots: &[Occupant], visit: VisitCandidate<'_>) -> Result<()> {
        let size = self.each.size;
        let lacking =
            size.fewest.saturating_sub(spots.len()).max(spots.len().saturating_sub(size.most));
        if lacking == 0 || self.near_misses { visit(Subject::Many(spots), lacking) } else { Ok(()) }
    }

    /// Each pair counts once, even if both cards see the other.
    fn pairs(&self, with: &Filter, linked: bool, visit: VisitCandidate<'_>) -> Result<()> {
        let mut pairs = SmallVec::<[[Occupant; 2]; 8]>::new();
        for &first in self.spots.iter().filter(|first| with.can_accept(first.class)) {
            let accepts = with.test(first.class);
            self.scorer.visit_neighbours(first, linked, |second| {
                if accepts(second.class) && self.agree(first, second) {
                    let earlier = &pairs[pairs.partition_point(|[it, _]| *it < second)..];
                    if !earlier
                        .iter()
                        .take_while(|[it, _]| *it == second)
                        .any(|[_, it]| *it == first)
                    {
                        pairs.push([first, second]);
                    }
                }
            })?;
        }
        self.scorer.spend(pairs.len())?;
        if self.near_misses && !self.spots.is_empty() {
            visit(Subject::Many(&self.spots[..1]), 1)?;
        }
        pairs.iter().try_for_each(|pair| visit(Subject::Many(pair), 0))
    }

    fn directions(&self, axes: &[Axis]) -> SmallVec<[Point; 4]> {
        let area = self.spots.first().map(|&spot| self.area(spot));
        let all = axes.iter().flat_map(|&axis| area.map_or(&[][..], |it| it.directions(axis)));
        all.copied().collect()
    }

    fn whole_lines(&self, axes: &[Axis], visit: VisitCandidate<'_>) -> Result<()> {
        for way in self.directions(axes) {
            let line = |spot: &Occupant| (spot.place, line_through(spot.point(), way));
            let mut spots = Occupants::from_slice(self.spots);
            spots.sort_by_key(line);
            spots
                .chunk_by(|a, b| line(a) == line(b))
                .try_for_each(|it| visit(Subject::Many(it), 0))?;
        }
        Ok(())
    }

    fn lines(&self, axes: &[Axis], visit: VisitCandidate<'_>) -> Result<()> {
        for (number, [dx, dy]) in self.directions(axes).into_iter().enumerate() {
            let next = |spot: Occupant, way| {
                let index = self.index(spot, moved(spot.point(), way))?;
                Some(self.spots[index]).filter(|&other| self.agree(spot, other))
            };
            for &start in self.spots.iter().filter(|&&spot| next(spot, [-dx, -dy]).is_none()) {
                let line: Occupants =
                    std::iter::successors(Some(start), |&it| next(it, [dx, dy])).collect();
                // A card that is a line of one in several directions is still one line.
                let is_repeat =
                    |&way: &Point| next(start, way).or(next(start, way.map(|it| -it))).is_none();
                if line.len() > 1 || !self.directions(axes)[..number].iter().any(is_repeat) {
                    self.offer(&line, visit)?;
                }
            }
        }
        Ok(())
    }

    /// Each set of cells counts once, in however many ways the shape lies on it.
    fn shapes(
        &self,
        cells: &[(Point, Filter)],
        turning: Turning,
        visit: VisitCandidate<'_>,
    ) -> Result<()> {
        let mut found = FxHashSet::default();
        for &anchor in self.spots {
            let area = self.area(anchor);
            let ways = match turning {
                Turning::Fixed => 1,
                Turning::Turned => area.tiling.turns(),
                Turning::Mirrored => 2 * area.tiling.turns(),
            };
            for way in 0..ways {
                let turned = |cell| area.tiling.turned(cell, way);
                self.scorer.spend(cells.len())?;
                let origin = moved(anchor.point(), turned(cells[0].0).map(|it| -it));
                let (mut spots, mut lacking) = (Occupants::new(), 0);
                for (way, filter) in cells {
                    let point = moved(origin, turned(*way));
                    let listed = self.index(anchor, point).map(|index| self.spots[index]);
                    let free = || area.at(point).filter(|it| area.is_board() && !it.is_shown());
                    let Some(spot) = listed.or_else(free) else { break };
                    let fits = filter.test(anchor.class)(spot.class)
                        && spots.iter().all(|&it| self.agree(it, spot));
                    lacking += usize::from(!fits);
                    if lacking > 0 && !self.near_misses {
                        break;
                    }
                    spots.push(spot);
                }
                let mut sorted = spots.clone();
                sorted.sort_unstable();
                if spots.len() == cells.len() && (lacking > 0 || found.insert(sorted)) {
                    visit(Subject::Many(&spots), lacking)?;
                }
            }
        }
        Ok(())
    }

    fn groups(&self, linked: bool, visit: VisitCandidate<'_>) -> Result<()> {
        let mut is_taken: SmallVec<[bool; 32]> = SmallVec::from_elem(false, self.spots.len());
        for (start, &first) in self.spots.iter().enumerate() {
            if std::mem::replace(&mut is_taken[start], true) {
                continue;
            }
            let (mut group, mut next) = (Occupants::from_slice(&[first]), 0);
            while let Some(&spot) = group.get(next) {
                next += 1;
                self.scorer.visit_neighbours(spot, linked, |other| {
                    if let Some(index) = self.index(other, other.point())
                        && self.agree(spot, self.spots[index])
                        && !std::mem::replace(&mut is_taken[index], true)
                    {
                        group.push(self.spots[index]);
                    }
                })?;
            }
            group.sort_unstable();
            self.offer(&group, visit)?;
        }
        Ok(())
    }

    /// Makes as many sets as can be made, each as large as it may be. A card is in one at most.
    fn sets(&self, visit: VisitCandidate<'_>) -> Result<()> {
        if self.spots.len() < self.each.size.fewest && !self.near_misses {
            return Ok(());
        }
        let key = |spot: &Occupant| match self.each.likeness {
            Likeness::Mixed => 0,
            _ => self.each.selection.key(spot.class),
        };
        let mut spots = Occupants::from_slice(self.spots);
        spots.sort_by_key(key);
        let kinds = spots.chunk_by(|a, b| key(a) == key(b));
        if self.each.likeness != Likeness::Different {
            return kinds
                .flat_map(|it| it.chunks(self.each.size.most))
                .try_for_each(|it| self.offer(it, visit));
        }
        let mut kinds: SmallVec<[&[Occupant]; 8]> = kinds.collect();
        while !kinds.is_empty() {
            self.scorer.spend(kinds.len())?;
            kinds.sort_by_key(|kind| Reverse(kind.len()));
            let fullest = kinds.iter_mut().take(self.each.size.most);
            let set: Occupants =
                fullest.filter_map(|kind| kind.split_off_first().copied()).collect();
            self.offer(&set, visit)?;
            kinds.retain(|kind| !kind.is_empty());
        }
        Ok(())
    }
}
