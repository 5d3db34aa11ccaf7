//! Decides which of the candidates of an `each` are its matches, and what each is worth.

use rustc_hash::FxHashSet;

use super::subject::{Match, Occupant, Subject};
use super::{Hook, PatternHook, Scorer};
use crate::Result;
use crate::ruleset::pattern::{Each, Look, Only};

/// Takes a candidate, and whether it is a match.
pub(super) type VisitMatch<'a> = &'a mut dyn FnMut(Subject<'_>, bool) -> Result<()>;

/// How many choices are tried in looking for the most matches that share no card.
const PACKING_STEPS: usize = 20_000;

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
        let mut room = limit.map_or(usize::MAX, |limit| limit as usize);
        let hook = pattern.map(|pattern| Hook::Pattern(pattern, PatternHook::Matches));
        let mut matches = match hook.and_then(|hook| Some((hook, self.changed(hook)?))) {
            Some((hook, script)) => script.matches(hook, self.seat, subject)?,
            None if each.only.is_some() || !each.overlap => self.matches(each, subject, pattern)?,
            None => {
                return self.find(each, subject, false, &mut |candidate, _| {
                    let is_match = room > 0 && self.passes(each, candidate)?;
                    room -= usize::from(is_match);
                    if is_match || each.otherwise.is_some() {
                        visit(candidate, is_match)
                    } else {
                        Ok(())
                    }
                });
            }
        };
        matches.truncate(room);
        if each.otherwise.is_none() {
            return matches.iter().try_for_each(|it| visit(it.subject(), true));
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
        let mut matches = Vec::new();
        self.find(each, subject, false, &mut |candidate, _| {
            self.passes(each, candidate)
                .map(|passes| matches.extend(passes.then(|| candidate.keep())))
        })?;
        if !each.overlap && !matches!(each.look, Look::Region { .. }) {
            matches = most_apart(matches);
        }
        let Some(only) = each.only else { return Ok(matches) };
        let mut best: Option<(f64, Match)> = None;
        for it in matches {
            let size = || self.own(it.subject()).len() as f64;
            let merit = match only {
                Only::Largest => size(),
                Only::Smallest => -size(),
                Only::Best => self.points(each, it.subject(), true, pattern)?,
                Only::Worst => -self.points(each, it.subject(), true, pattern)?,
            };
            if best.as_ref().is_none_or(|(best, _)| merit > *best) {
                best = Some((merit, it));
            }
        }
        Ok(best.into_iter().map(|(_, it)| it).collect())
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

/// The most matches that share no card, or the best choice found in [`PACKING_STEPS`].
fn most_apart(matches: Vec<Match>) -> Vec<Match> {
    let cards = |index: usize| {
        matches[index].subject().spots().iter().map(|it: &Occupant| (it.place, it.point()))
    };
    let (mut chosen, mut best, mut taken) = (Vec::new(), Vec::new(), FxHashSet::default());
    let (mut next, mut steps) = (0, PACKING_STEPS + matches.len());
    loop {
        while next < matches.len() && chosen.len() + matches.len() - next > best.len() {
            if cards(next).all(|card| !taken.contains(&card)) {
                taken.extend(cards(next));
                chosen.push(next);
            }
            (next, steps) = (next + 1, steps.saturating_sub(1));
        }
        if chosen.len() > best.len() {
            best.clone_from(&chosen);
        }
        let Some(last) = chosen.pop().filter(|_| steps > 0) else { break };
        cards(last).for_each(|card| _ = taken.remove(&card));
        next = last + 1;
    }
    best.into_iter().map(|index| matches[index].clone()).collect()
}
