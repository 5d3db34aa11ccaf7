//! How far a condition is from being met.

use super::subject::Subject;
use super::{Hook, PatternHook, Scorer};
use crate::Result;
use crate::language::pattern::{Classes, Each, Look, Operation, Part, Quantity, shortfall};
use crate::state::KindId;

impl Scorer<'_> {
    /// What a player lacks to meet the condition of a kind of card; 0 if it has none.
    pub fn lacking_for(&self, kind: KindId) -> Result<f64> {
        let condition = self.condition_of(Classes::kind(kind.into()));
        condition.map_or(Ok(0.0), |condition| self.lacking(condition, Subject::Player))
    }

    /// How many cards a condition lacks, or has too many. It is 0 exactly if the condition holds.
    pub fn lacking(&self, part: &Part, subject: Subject<'_>) -> Result<f64> {
        let all = |parts: &[Part], start, join: fn(f64, f64) -> f64| {
            parts.iter().try_fold(start, |all, part| Ok(join(all, self.lacking(part, subject)?)))
        };
        match (&part.source, &part.operations[..]) {
            (source, [earlier @ .., range @ Operation::Between(..)]) => {
                let number = self.source(source, subject, None)?;
                let number =
                    earlier.iter().try_fold(number, |it, step| self.step(step, it, subject))?;
                Ok(shortfall(number, self.operands(range, subject)?))
            }
            (Quantity::Both(parts), []) => all(parts, 0.0, |a, b| a + b),
            (Quantity::Either(parts), []) => all(parts, f64::INFINITY, f64::min),
            (Quantity::All(selection, likeness), []) => {
                Ok(self.misfits(selection, *likeness, subject)? as f64)
            }
            (Quantity::Not(inner), [])
                if matches!(inner.source, Quantity::Count(_)) && inner.operations.is_empty() =>
            {
                self.value(inner, subject)
            }
            (&Quantity::Named(index), []) if !self.is_changed(index) => {
                self.lacking(&self.patterns.named[index].part, subject)
            }
            (Quantity::Each(each), []) if is_plain_search(each) => self.nearest_miss(each, subject),
            _ => Ok((!self.holds(part, subject)?).into()),
        }
    }

    pub(super) fn is_changed(&self, pattern: usize) -> bool {
        let steps = [PatternHook::Value, PatternHook::Matches, PatternHook::Points];
        steps.into_iter().any(|step| self.changed(Hook::Pattern(pattern, step)).is_some())
    }

    fn nearest_miss(&self, each: &Each, subject: Subject<'_>) -> Result<f64> {
        let unmet = |it: Subject<'_>| {
            each.selection.test.as_ref().map_or(Ok(0.0), |test| self.lacking(test, it))
        };
        let mut least = f64::INFINITY;
        // The fullest sets, from which a miss is measured, need not be the ones that pass.
        if self.best_sets(each, subject, None, 1)?.is_some_and(|sets| !sets.is_empty()) {
            return Ok(0.0);
        }
        self.find(each, subject, true, &mut |candidate, lacking| {
            if (lacking as f64) < least {
                least = least.min(lacking as f64 + unmet(candidate)?);
            }
            Ok(())
        })?;
        if least.is_finite() {
            return Ok(least);
        }
        // With no candidate at all, its cards are lacking too.
        let cards = match &each.look {
            Look::Pair { .. } => 2,
            Look::Shape { cells, .. } => cells.len(),
            _ => each.size.fewest,
        };
        Ok(cards as f64 + unmet(Subject::Many(&[]))?)
    }
}

/// Whether it holds exactly if some candidate passes its test.
pub(super) fn is_plain_search(each: &Each) -> bool {
    each.limit.is_none()
        && each.only.is_none_or(|(_, passed_over)| passed_over == 0)
        && each.otherwise.is_none()
        && each.points.constant().is_some_and(|it| it != 0.0)
}
