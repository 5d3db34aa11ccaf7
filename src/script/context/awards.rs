//! Awards the points of patterns step by step, so that Lua can take over any step, and so that
//! each point gets its reason.

use smallvec::SmallVec;

use super::{Context, Mode};
use crate::Result;
use crate::scoring::{Give, Hook, PatternHook, Scorer, Subject};
use crate::state::{Region, Seat};

impl Context {
    /// Lends the game to the patterns.
    pub fn scorer<R>(&self, seat: Seat, work: impl FnOnce(&Scorer<'_>) -> Result<R>) -> Result<R> {
        let overrides = &self.program()?.steps.overrides;
        work(&Scorer::new(&self.state.borrow(), overrides, Some(self), seat))
    }

    /// Does a step as it is written, unless Lua has taken it over.
    fn step(
        &self,
        hook: Hook,
        seat: Seat,
        subject: Subject<'_>,
        written: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        match self.program()?.steps.instead(hook) {
            Some(_) => self.ask(hook, self.mode.get().max(Mode::Score), seat, subject, |_| Ok(())),
            None => written(),
        }
    }

    /// Awards all that the end of the game brings.
    pub fn award_all(&self) -> Result<()> {
        for seat in 0..self.layout.players as Seat {
            self.step(Hook::AwardPlayer, seat, Subject::Player, || self.award_player(seat))?;
        }
        for &rule in &self.program()?.steps.totals.regions {
            for region in self.scorer(0, |scorer| Ok(scorer.claimed_regions(rule)))? {
                self.step(Hook::AwardRegion, 0, Subject::Region(region), || {
                    self.award_region(region)
                })?;
            }
        }
        Ok(())
    }

    pub fn award_player(&self, seat: Seat) -> Result<()> {
        let steps = &self.program()?.steps;
        let mut left = &steps.of_players;
        if self.journal.borrow().is_none() {
            let mut points = SmallVec::<[i64; 16]>::from_elem(0, self.ruleset().categories().len());
            self.scorer(seat, |scorer| steps.totals.add_cached(scorer, &mut points))?;
            let state = &mut self.state.borrow_mut();
            (0..)
                .zip(points)
                .try_for_each(|(category, it)| state.add_points(seat.into(), category, it))?;
            left = &steps.totals.fresh;
        }
        left.iter().try_for_each(|&pattern| self.award_called(pattern, seat))
    }

    pub fn award_pattern(&self, pattern: usize, seat: Seat) -> Result<()> {
        let is_taken = self
            .program()?
            .steps
            .instead(Hook::Pattern(pattern, PatternHook::AwardMatch))
            .is_some();
        let matches = is_taken.then(|| self.scorer(seat, |scorer| scorer.scored_matches(pattern)));
        match matches.transpose()?.flatten() {
            Some(matches) => (matches.iter()).try_for_each(|(it, is_match)| {
                self.award_candidate(pattern, seat, it.subject(), *is_match)
            }),
            None => self.add(seat, |scorer, give| scorer.award(pattern, give)),
        }
    }

    fn award_candidate(
        &self,
        pattern: usize,
        seat: Seat,
        subject: Subject<'_>,
        is_match: bool,
    ) -> Result<()> {
        let written = || self.award_match(pattern, seat, subject, is_match);
        match is_match {
            true => {
                self.step(Hook::Pattern(pattern, PatternHook::AwardMatch), seat, subject, written)
            }
            false => written(),
        }
    }

    pub fn award_match(
        &self,
        pattern: usize,
        seat: Seat,
        subject: Subject<'_>,
        is_match: bool,
    ) -> Result<()> {
        self.add(seat, |scorer, give| scorer.award_match(pattern, subject, is_match, give))
    }

    /// Awards the patterns that are scored whenever such a region is.
    pub fn award_region(&self, region: Region) -> Result<()> {
        let patterns = &self.program()?.steps.totals.of_regions[usize::from(region.rule)];
        let seat = self.state.borrow().flow.seat;
        patterns.iter().try_for_each(|&pattern| self.award_for_region(pattern, region, seat))
    }

    /// `seat` is the player whose turn it is.
    fn award_for_region(&self, pattern: usize, region: Region, seat: Seat) -> Result<()> {
        let mut recipients = SmallVec::<[(Seat, bool); 4]>::new();
        self.scorer(seat, |scorer| {
            scorer.visit_recipients(pattern, region, scorer.holders(region)?, |scorer, is_match| {
                recipients.push((scorer.seat(), is_match));
                Ok(())
            })
        })?;
        let award = |(seat, is_match)| {
            self.award_candidate(pattern, seat, Subject::Region(region), is_match)
        };
        recipients.into_iter().try_for_each(award)
    }

    /// If this turn of `seat` has ended, awards what its tiles completed, where no rule sees to that.
    #[inline]
    pub fn award_completed(&self, seat: Seat, turn: usize) -> Result<()> {
        let goes_on = || !self.state.borrow().is_over() && self.state.borrow().turn() == turn;
        if self.program()?.steps.on_completion.is_empty() || goes_on() {
            return Ok(());
        }
        self.award_newly_completed(seat).map(drop)
    }

    /// Awards the regions that have been completed since it was last asked, and gives those that
    /// have a pattern.
    pub fn award_newly_completed(&self, seat: Seat) -> Result<Vec<Region>> {
        let due = &self.program()?.steps.on_completion;
        if due.is_empty() {
            return Ok(Vec::new());
        }
        let mut completed = self.state.borrow_mut().newly_completed();
        completed.retain(|region| due.iter().any(|(rule, _)| *rule == region.rule));
        let outer_mode = self.mode.replace(Mode::Change);
        let awarded = completed.iter().try_for_each(|&region| {
            let mut due = due.iter().filter(|(rule, _)| *rule == region.rule);
            due.try_for_each(|&(_, pattern)| self.award_for_region(pattern, region, seat))
        });
        self.mode.set(outer_mode);
        awarded.map(|()| completed)
    }

    /// Awards a pattern, as Lua has changed that if it has.
    pub fn award_called(&self, pattern: usize, seat: Seat) -> Result<()> {
        let hook = Hook::Pattern(pattern, PatternHook::Award);
        self.step(hook, seat, Subject::Player, || self.award_pattern(pattern, seat))
    }

    /// Adds the points that `work` gives, and notes their reasons if a journal is kept.
    fn add(
        &self,
        seat: Seat,
        work: impl FnOnce(&Scorer<'_>, Give<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut given = SmallVec::<[(usize, i64); 8]>::new();
        let is_noted = self.journal.borrow().is_some();
        let action = (self.mode.get() > Mode::Score).then(|| self.state.borrow().actions_played());
        self.scorer(seat, |scorer| {
            work(scorer, &mut |it| {
                given.push((it.category, it.points));
                let entry = is_noted.then(|| scorer.entry(it, action)).transpose()?;
                self.record(|journal| journal.entries.extend(entry))
            })
        })?;
        let state = &mut self.state.borrow_mut();
        given.into_iter().try_for_each(|(category, it)| state.add_points(seat.into(), category, it))
    }
}
