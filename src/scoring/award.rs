//! Turns a scoring pattern's numbers into points in a category.

use super::subject::{Match, Subject};
use super::{Hook, PatternHook, Scorer};
use crate::language::pattern::{Award, AwardCategory, Each, Rank, Recipient, Ties};
use crate::state::{Region, Seat, Seats};
use crate::{Problem, Result, limits};

/// Points that a pattern gives to the scorer's player.
#[derive(Clone, Copy)]
pub(crate) struct Points<'a> {
    pub pattern: usize,
    pub category: usize,
    pub points: i64,
    /// What they are for; the player, if they are for the pattern's total.
    pub subject: Subject<'a>,
    pub is_match: bool,
}

pub(crate) type Give<'a> = &'a mut dyn FnMut(Points<'_>) -> Result<()>;

impl Scorer<'_> {
    /// The matches of a pattern, if it scores them one by one.
    pub(super) fn separate(&self, pattern: usize) -> Option<&Each> {
        let it = &self.patterns.named[pattern];
        let is_whole = it.award.as_ref().is_none_or(|award| award.rank.is_some())
            || self.changed(Hook::Pattern(pattern, PatternHook::Value)).is_some();
        it.part.plain_each().filter(|_| !is_whole)
    }

    /// Gives all of a pattern's points.
    pub fn award(&self, pattern: usize, give: Give<'_>) -> Result<()> {
        let Some(award) = &self.patterns.named[pattern].award else { return Ok(()) };
        let awarded = match (self.separate(pattern), &award.rank) {
            (Some(each), _) => {
                self.visit_matches(each, Subject::Player, Some(pattern), &mut |it, is_match| {
                    let points = self.points(each, it, is_match, Some(pattern))?;
                    self.give(pattern, award, points, it, is_match, give)
                })
            }
            (None, rank) => {
                let total =
                    rank.as_ref().map_or_else(|| self.total(pattern), |it| self.prize(pattern, it));
                total
                    .and_then(|total| self.give(pattern, award, total, Subject::Player, true, give))
            }
        };
        awarded.map_err(|problem| self.blame(pattern, problem))
    }

    /// Gives the points of one candidate.
    pub fn award_match(
        &self,
        pattern: usize,
        subject: Subject<'_>,
        is_match: bool,
        give: Give<'_>,
    ) -> Result<()> {
        let it = &self.patterns.named[pattern];
        let (Some(award), Some(each)) = (&it.award, it.part.each()) else { return Ok(()) };
        let points = self.points(each, subject, is_match, Some(pattern));
        let awarded = points.and_then(|it| self.give(pattern, award, it, subject, is_match, give));
        awarded.map_err(|problem| self.blame(pattern, problem))
    }

    /// The candidates that a pattern scores one by one, each with whether it is a match.
    pub fn scored_matches(&self, pattern: usize) -> Result<Option<Vec<(Match, bool)>>> {
        let Some(each) = self.separate(pattern) else { return Ok(None) };
        let mut matches = Vec::new();
        self.visit_matches(each, Subject::Player, Some(pattern), &mut |it, is_match| {
            matches.push((it.keep(), is_match));
            Ok(())
        })?;
        Ok(Some(matches))
    }

    /// Visits each player whom a pattern of regions scores for one, with whether it is a match.
    #[inline]
    pub fn visit_recipients(
        &self,
        pattern: usize,
        region: Region,
        holders: Seats,
        mut visit: impl FnMut(&Self, bool) -> Result<()>,
    ) -> Result<()> {
        let it = &self.patterns.named[pattern];
        let (Some(award), Some(each)) = (&it.award, it.part.each()) else { return Ok(()) };
        let mut seats = if award.to == Recipient::Holders { holders } else { 1 << self.seat };
        while seats != 0 {
            let scorer = self.of(seats.trailing_zeros() as Seat);
            let is_match = scorer.passes(each, Subject::Region(region));
            visit(&scorer, is_match.map_err(|problem| self.blame(pattern, problem))?)?;
            seats &= seats - 1;
        }
        Ok(())
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub(super) fn total(&self, pattern: usize) -> Result<f64> {
        self.pattern_value(pattern, Subject::Player)
    }

    /// What the player's rank is worth.
    fn prize(
        &self,
        pattern: usize,
        Rank { prizes, fewest, ties, unless_all_tie }: &Rank,
    ) -> Result<f64> {
        let seats = 0..self.state.players() as Seat;
        let totals: Vec<f64> =
            seats.map(|seat| self.of(seat).total(pattern)).collect::<Result<_>>()?;
        let own = totals[usize::from(self.seat)];
        let is_ahead = |&total: &f64| if *fewest { total < own } else { total > own };
        let mut ahead: Vec<f64> = totals.iter().copied().filter(is_ahead).collect();
        let tied = totals.iter().filter(|&&total| total == own).count();
        if *ties == Ties::Lower {
            // Each tie has used up two places: its own, and the one that it was paid for.
            ahead.sort_by(f64::total_cmp);
            ahead = ahead.chunk_by(f64::eq).flat_map(|it| it.iter().copied().take(2)).collect();
        } else if *ties == Ties::Full {
            ahead.sort_by(f64::total_cmp);
            ahead.dedup();
        }
        let mut left = prizes.iter().skip(ahead.len());
        Ok(match ties {
            _ if own <= 0.0 && !fewest => 0.0,
            _ if *unless_all_tie && tied == totals.len() && tied > 1 => 0.0,
            Ties::Nothing if tied > 1 => 0.0,
            Ties::Share => (left.next().copied().unwrap_or(0.0) / tied as f64).trunc(),
            Ties::Lower => left.nth(usize::from(tied > 1)).copied().unwrap_or(0.0),
            Ties::Split => left.take(tied).sum::<f64>() / tied as f64,
            _ => left.next().copied().unwrap_or(0.0),
        })
    }

    #[inline]
    fn give(
        &self,
        pattern: usize,
        award: &Award,
        points: f64,
        subject: Subject<'_>,
        is_match: bool,
        give: Give<'_>,
    ) -> Result<()> {
        let category = match &award.category {
            AwardCategory::Fixed(category) => *category,
            AwardCategory::OfCard(by_class) => by_class[usize::from(subject.card())],
        };
        match (category, whole(points)?) {
            (None, _) | (_, 0) => Ok(()),
            (Some(category), points) => {
                give(Points { pattern, category, points, subject, is_match })
            }
        }
    }

    #[cold]
    pub fn blame(&self, pattern: usize, problem: Problem) -> Problem {
        problem.at(self.patterns.named[pattern].node.as_ref().map(|node| node.key_location()))
    }
}

#[inline]
pub(crate) fn whole(points: f64) -> Result<i64> {
    let too_many = || Problem::new(format!("this is over the limit of {} points", limits::POINTS));
    rounded(points).ok_or_else(too_many)
}

/// Rounds down, within the limit. A hair's breadth is allowed for, as ten times 0.1 falls short of 1.
#[inline]
pub(super) fn rounded(points: f64) -> Option<i64> {
    let (raised, cut) = (points + 1e-6, (points + 1e-6) as i64);
    (points.abs() <= limits::POINTS as f64).then(|| cut - i64::from(cut as f64 > raised))
}
