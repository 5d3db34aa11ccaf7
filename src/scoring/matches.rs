//! Decides which of the candidates of an `each` are its matches, and what each is worth.

use smallvec::SmallVec;

use super::award::rounded;
use super::packing::{Bundle, best_packing};
use super::subject::{Match, Occupant, Subject};
use super::{Hook, PatternHook, Scorer};
use crate::Result;
use crate::language::pattern::{Each, Look, Only};

/// Takes a candidate, and whether it is a match.
pub(super) type VisitMatch<'a> = &'a mut dyn FnMut(Subject<'_>, bool) -> Result<()>;

impl Scorer<'_> {
    /// Visits the matches, and the other candidates too if those are worth something.
    ///
    /// `pattern` is the one whose whole part this is, if any.
    pub(super) fn visit_matches(
        &self,
        each: &Each,
        subject: Subject<'_>,
        pattern: Option<usize>,
        visit: VisitMatch<'_>,
    ) -> Result<()> {
        let limit = each.limit.as_ref().map(|limit| self.value(limit, subject)).transpose()?;
        let room = limit.map_or(usize::MAX, |limit| limit as usize);
        let hook = pattern.map(|pattern| Hook::Pattern(pattern, PatternHook::Matches));
        let is_plain =
            each.look != Look::Set || each.has_plain_sets() && !self.has_changed_points(pattern);
        let matches = match hook.and_then(|hook| Some((hook, self.changed(hook)?))) {
            Some((hook, script)) => {
                self.best(each, script.matches(hook, self.seat, subject)?, pattern, room)?
            }
            None if each.is_unlimited() && is_plain => {
                return self.find(each, subject, false, &mut |candidate, _| {
                    let is_match = self.passes(each, candidate)?;
                    if is_match || each.otherwise.is_some() {
                        visit(candidate, is_match)
                    } else {
                        Ok(())
                    }
                });
            }
            None => self.chosen(each, subject, pattern, room)?,
        };
        if each.otherwise.is_none() {
            return matches.iter().try_for_each(|it| visit(it.subject(), true));
        } else if each.look == Look::Set {
            // The other sets are those that the cards left over make.
            let mut left = self.ingredients(each, subject)?;
            for spot in matches.iter().flat_map(|it| it.subject().spots()) {
                left.iter().position(|it| it == spot).map(|at| left.remove(at));
            }
            matches.iter().try_for_each(|it| visit(it.subject(), true))?;
            return self.fullest_sets(each, &left, &mut |set| {
                if set.len() >= each.size.fewest {
                    visit(Subject::Many(set), false)
                } else {
                    Ok(())
                }
            });
        }
        self.find(each, subject, false, &mut |candidate, _| {
            self.spend(matches.len())?;
            visit(candidate, matches.iter().any(|it| it.subject() == candidate))
        })
    }

    #[inline]
    pub(super) fn passes(&self, each: &Each, candidate: Subject<'_>) -> Result<bool> {
        each.selection.test.as_ref().map_or(Ok(true), |test| self.holds(test, candidate))
    }

    /// The matches as they are written, before any `limit`.
    pub fn matches(
        &self,
        each: &Each,
        subject: Subject<'_>,
        pattern: Option<usize>,
    ) -> Result<Vec<Match>> {
        self.chosen(each, subject, pattern, usize::MAX)
    }

    /// The matches that the player would choose, and `room` of them at most.
    fn chosen(
        &self,
        each: &Each,
        subject: Subject<'_>,
        pattern: Option<usize>,
        room: usize,
    ) -> Result<Vec<Match>> {
        let sets = self.best_sets(each, subject, pattern, room)?;
        let is_searched = sets.is_some();
        let mut matches = sets.unwrap_or_default();
        if !is_searched {
            self.find(each, subject, false, &mut |candidate, _| {
                self.passes(each, candidate)
                    .map(|passes| matches.extend(passes.then(|| candidate.keep())))
            })?;
        }
        let can_overlap = matches!(
            each.look,
            Look::Pair { .. } | Look::Whole(_) | Look::Line { .. } | Look::Shape { .. }
        );
        if !each.overlap && can_overlap && each.only.is_none_or(|(_, passed_over)| passed_over > 0)
        {
            let room = if each.only.is_some() { usize::MAX } else { room };
            matches = self.best_apart(each, matches, pattern, room)?;
        }
        if let Some((only, passed_over)) = each.only {
            matches = Vec::from_iter(self.only(each, matches, only, passed_over, pattern)?);
        }
        self.best(each, matches, pattern, room)
    }

    /// The `room` matches that gain most, in their order.
    fn best(
        &self,
        each: &Each,
        matches: Vec<Match>,
        pattern: Option<usize>,
        room: usize,
    ) -> Result<Vec<Match>> {
        if matches.len() <= room {
            return Ok(matches);
        }
        let gains = matches.iter().map(|it| self.gain(each, it.subject(), pattern));
        let gains: Vec<f64> = gains.collect::<Result<_>>()?;
        let mut ranked = Vec::from_iter(matches.into_iter().enumerate());
        ranked.sort_by(|a, b| gains[b.0].total_cmp(&gains[a.0]));
        ranked.truncate(room);
        ranked.sort_by_key(|it| it.0);
        Ok(ranked.into_iter().map(|it| it.1).collect())
    }

    /// The best matches that share no card.
    fn best_apart(
        &self,
        each: &Each,
        matches: Vec<Match>,
        pattern: Option<usize>,
        room: usize,
    ) -> Result<Vec<Match>> {
        let cell = |spot: &Occupant| (spot.place, spot.y, spot.x);
        let mut cells =
            Vec::from_iter(matches.iter().flat_map(|it| it.subject().spots()).map(cell));
        cells.sort_unstable();
        cells.dedup();
        let bundle = |it: &Match| {
            let index = |spot| cells.binary_search(&cell(spot)).unwrap_or_default() as u32;
            let mut uses: SmallVec<_> = it.subject().spots().iter().map(index).collect();
            uses.sort_unstable();
            uses.dedup();
            Ok(Bundle { uses, gain: self.gain(each, it.subject(), pattern)? })
        };
        let bundles: Vec<_> = matches.iter().map(bundle).collect::<Result<_>>()?;
        let chosen =
            best_packing(&bundles, &vec![1; cells.len()], room, |steps| self.spend(steps))?;
        Ok(chosen.into_iter().map(|index| matches[index].clone()).collect())
    }

    /// The one match that counts. Of several that could be it, that is the one that gains most.
    fn only(
        &self,
        each: &Each,
        matches: Vec<Match>,
        only: Only,
        passed_over: usize,
        pattern: Option<usize>,
    ) -> Result<Option<Match>> {
        let mut ranked = Vec::new();
        for it in matches {
            let size = || self.own(it.subject()).len() as f64;
            let merit = match only {
                Only::Largest => size(),
                Only::Smallest => -size(),
                Only::Best => self.points(each, it.subject(), true, pattern)?,
                Only::Worst => -self.points(each, it.subject(), true, pattern)?,
            };
            ranked.push((merit, it));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let Some(&(merit, _)) = ranked.get(passed_over) else { return Ok(None) };
        let tied = ranked.into_iter().filter(|it| it.0 == merit).map(|it| it.1);
        Ok(self.best(each, tied.collect(), pattern, 1)?.pop())
    }

    /// How much better off the player is if a candidate is a match.
    fn gain(&self, each: &Each, candidate: Subject<'_>, pattern: Option<usize>) -> Result<f64> {
        Ok(self.awarded(each, candidate, true, pattern)?
            - self.awarded(each, candidate, false, pattern)?)
    }

    /// What a candidate's points are worth to the player, once they are rounded as they will be awarded.
    pub(super) fn awarded(
        &self,
        each: &Each,
        candidate: Subject<'_>,
        is_match: bool,
        pattern: Option<usize>,
    ) -> Result<f64> {
        let points = self.points(each, candidate, is_match, pattern)?;
        let whole =
            rounded(points).filter(|_| pattern.is_some_and(|it| self.separate(it).is_some()));
        let is_scored = pattern.is_some_and(|it| {
            self.patterns.named[it].award.as_ref().is_some_and(|it| it.rank.is_none())
        });
        let sign = if is_scored { self.state.ruleset().sign_of_points() as f64 } else { 1.0 };
        Ok(sign * whole.map_or(points, |whole| whole as f64))
    }

    pub(super) fn has_changed_points(&self, pattern: Option<usize>) -> bool {
        pattern.is_some_and(|it| self.changed(Hook::Pattern(it, PatternHook::Points)).is_some())
    }

    /// What one candidate is worth.
    #[inline]
    pub(super) fn points(
        &self,
        each: &Each,
        candidate: Subject<'_>,
        is_match: bool,
        pattern: Option<usize>,
    ) -> Result<f64> {
        let hook = pattern.map(|pattern| Hook::Pattern(pattern, PatternHook::Points));
        match (is_match, hook.and_then(|hook| Some((hook, self.changed(hook)?)))) {
            (true, Some((hook, script))) => script.number(hook, self.seat, candidate),
            (true, None) => self.value(&each.points, candidate),
            (false, _) => each.otherwise.as_ref().map_or(Ok(0.0), |it| self.value(it, candidate)),
        }
    }
}
