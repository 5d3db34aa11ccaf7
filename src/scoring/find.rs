//! Finds the candidates of an `each`: cards, pairs, rows, lines, shapes, groups, sets and regions.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Scorer;
use super::area::Area;
use super::sets::follows;
use super::subject::{Occupant, Occupants, Subject};
use crate::Result;
use crate::geometry::{Point, line_through, moved};
use crate::language::pattern::{Axis, Each, Filter, Level, Likeness, Look, Turning};

/// Takes a candidate, with the number of cards that it lacks.
pub(super) type VisitCandidate<'a> = &'a mut dyn FnMut(Subject<'_>, usize) -> Result<()>;

/// One search for candidates.
struct CandidateSearch<'a> {
    scorer: &'a Scorer<'a>,
    each: &'a Each,
    /// What candidates can be made of, in order.
    spots: &'a [Occupant],
    /// If a candidate may reach out of the scope: the cards of which it must have one.
    reached: Option<&'a [Occupant]>,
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
        let (scope, mut spots) = (&each.selection.scope, Occupants::new());
        match &each.look {
            Look::Region(rule) => {
                let regions = rule.map(|rule| self.regions(rule, scope, subject));
                let mut regions = regions.transpose()?.into_iter().flatten();
                return regions.try_for_each(|region| visit(Subject::Region(region), 0));
            }
            Look::Whole(_) | Look::Shape { .. } => {
                self.visit(scope, Level::Cards, subject, |spot| spots.push(spot))?;
            }
            _ => spots = self.ingredients(each, subject)?,
        }
        if !matches!(each.look, Look::One | Look::Set) {
            spots.retain(|it| !it.is_apart());
            spots.sort_unstable();
        }
        // A group is always whole, and so is a line that is looked for beside a match.
        let is_whole = Self::is_whole(scope, subject);
        let reaches_out = !is_whole
            && (matches!(each.look, Look::Group { .. })
                || matches!(each.look, Look::Line { .. }) && !scope.among.is_empty());
        let beyond = reaches_out.then(|| self.all_beside(each, &spots, subject)).transpose()?;
        let reached = beyond.as_ref().map(|_| &spots[..]);
        let search = CandidateSearch {
            scorer: self,
            each,
            spots: beyond.as_ref().unwrap_or(&spots),
            reached,
            near_misses,
        };
        match &each.look {
            Look::Pair { with, linked } => {
                let mut inside = Occupants::new();
                let is_bounded = !is_whole || scope.whose.is_some();
                if is_bounded {
                    self.visit(scope, Level::Cards, subject, |spot| inside.push(spot))?;
                }
                search.pairs(with, *linked, is_bounded.then_some(&inside), visit)
            }
            Look::Whole(axes) => search.whole_lines(axes, visit),
            Look::Line { axes, split } => search.lines(axes, *split, visit),
            Look::Shape { cells, turning } => search.shapes(cells, *turning, visit),
            Look::Group { linked } => search.groups(*linked, visit),
            Look::Set if spots.len() < each.size.fewest && !near_misses => Ok(()),
            Look::Set => self.fullest_sets(each, &spots, &mut |set| search.offer(set, visit)),
            Look::One | Look::Region(_) => {
                spots.iter().try_for_each(|it| visit(Subject::One(it), 0))
            }
        }
    }

    /// What the candidates can be made of.
    #[inline]
    pub(super) fn ingredients(&self, each: &Each, subject: Subject<'_>) -> Result<Occupants> {
        let mut spots = Occupants::new();
        self.filtered(&each.selection, subject, &mut spots)?;
        spots.retain(|spot| self.can_be_alike(each, *spot));
        Ok(spots)
    }

    #[inline]
    fn can_be_alike(&self, each: &Each, spot: Occupant) -> bool {
        matches!(each.likeness, Likeness::Mixed | Likeness::Different)
            || self.key(&each.selection, spot).is_some()
    }

    /// What the candidates can be made of in the whole of the places that some spots are in.
    fn all_beside(
        &self,
        each: &Each,
        spots: &[Occupant],
        subject: Subject<'_>,
    ) -> Result<Occupants> {
        let (selection, mut all) = (&each.selection, Occupants::new());
        for place in spots.chunk_by(|a, b| a.place == b.place) {
            all.extend(self.all_in(
                place[0].place,
                selection.scope.whose,
                selection.filter.level,
            )?);
        }
        self.spend(all.len())?;
        let accepts = selection.filter.test(subject.card());
        all.retain(|spot| accepts(spot.class) && self.can_be_alike(each, *spot));
        all.sort_unstable();
        Ok(all)
    }
}

impl CandidateSearch<'_> {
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
        let key = |spot| self.scorer.key(&self.each.selection, spot);
        match self.each.likeness {
            Likeness::Mixed => true,
            Likeness::Same => key(a).is_some() && key(a) == key(b),
            Likeness::Different => key(a).is_none() || key(a) != key(b),
            Likeness::Consecutive => follows(key(a), key(b)) || follows(key(b), key(a)),
        }
    }

    fn offer(&self, spots: &[Occupant], visit: VisitCandidate<'_>) -> Result<()> {
        if self
            .reached
            .is_some_and(|own| !spots.iter().any(|it| own.iter().any(|own| own.is_with(*it))))
        {
            return Ok(());
        }
        let size = self.each.size;
        let lacking =
            size.fewest.saturating_sub(spots.len()).max(spots.len().saturating_sub(size.most));
        if lacking == 0 || self.near_misses { visit(Subject::Many(spots), lacking) } else { Ok(()) }
    }

    /// Each pair counts once, even if both cards see the other. The second must be `inside` too.
    fn pairs(
        &self,
        with: &Filter,
        linked: bool,
        inside: Option<&Occupants>,
        visit: VisitCandidate<'_>,
    ) -> Result<()> {
        let mut pairs = SmallVec::<[[Occupant; 2]; 8]>::new();
        for &first in self.spots.iter().filter(|first| with.can_accept(first.class)) {
            let accepts = with.test(first.class);
            self.scorer.visit_neighbours(first, linked, |second| {
                let is_owned = |it: &Occupant| {
                    accepts(it.class) || self.each.selection.filter.level != Level::Cards
                };
                let is_inside = || {
                    inside.is_none_or(|all| all.iter().any(|it| it.is_with(second) && is_owned(it)))
                };
                if accepts(second.class) && self.agree(first, second) && is_inside() {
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
        let mut in_use = Occupants::new();
        for place in self.spots.chunk_by(|a, b| a.place == b.place) {
            let span = self.area(place[0]).in_use();
            in_use.extend(place.iter().copied().filter(|it| {
                span.is_none_or(|span| span.is_some_and(|span| span.contains(it.point())))
            }));
        }
        for way in self.directions(axes) {
            let line = |spot: &Occupant| (spot.place, line_through(spot.point(), way));
            let mut spots = in_use.clone();
            spots.sort_by_key(line);
            spots
                .chunk_by(|a, b| line(a) == line(b))
                .try_for_each(|it| visit(Subject::Many(it), 0))?;
        }
        Ok(())
    }

    fn lines(&self, axes: &[Axis], split: bool, visit: VisitCandidate<'_>) -> Result<()> {
        let is_run = self.each.likeness == Likeness::Consecutive;
        // A run of numbers rises one way or the other.
        let backwards =
            self.directions(axes).into_iter().filter(|_| is_run).map(|way| way.map(|it| -it));
        let mut singles = Occupants::new();
        for way in self.directions(axes).into_iter().chain(backwards) {
            let at =
                |spot: Occupant, way| Some(self.spots[self.index(spot, moved(spot.point(), way))?]);
            let key = |spot| self.scorer.key(&self.each.selection, spot);
            let goes_on = |a, b| if is_run { follows(key(a), key(b)) } else { self.agree(a, b) };
            let is_first = |&&spot: &&Occupant| {
                at(spot, way.map(|it| -it)).is_none_or(|it| !goes_on(it, spot))
            };
            for &start in self.spots.iter().filter(is_first) {
                let next = |&spot: &Occupant| at(spot, way).filter(|&it| goes_on(spot, it));
                let line: Occupants = std::iter::successors(Some(start), next).collect();
                let sizes = if split {
                    1..=line.len().min(self.each.size.most)
                } else {
                    line.len()..=line.len()
                };
                for part in sizes.flat_map(|size| line.windows(size)) {
                    self.scorer.spend(part.len())?;
                    // A card that is a line of one in several directions is still one line.
                    if part.len() > 1 || !singles.contains(&part[0]) {
                        singles.extend((part.len() == 1).then_some(part[0]));
                        self.offer(part, visit)?;
                    }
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
}
