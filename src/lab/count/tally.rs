//! The sums of all the games under one ruleset.

use serde::{Deserialize, Serialize};

use super::Gauge;
use super::histogram::Histogram;
use super::sums::{Ratio, Sums};
use crate::lab::Deal;
use crate::lab::play::{DealOutcome, Failed, Record, RulesetOutline, Use};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameTally {
    /// The games in which a rule failed. They count towards nothing else.
    pub failed: u64,
    /// The number of the first of those, and its problem.
    pub first_failure: Option<(u64, String)>,
    /// Whether that problem came up in a side game.
    #[serde(default)]
    pub failed_aside: bool,
    /// The base rules' games that could not be repeated. They count towards nothing else.
    #[serde(default)]
    pub not_repeated: u64,
    /// One for each gauge.
    pub figures: Vec<Sums>,
    pub scores: Histogram,
    pub actions: Histogram,
    pub margins: Histogram,
    pub categories: Vec<Histogram>,
    pub components: Vec<UseTally>,
    pub awards: Vec<UseTally>,
}

/// How often a component or a scoring rule came into play, and how those who had it fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UseTally {
    pub games: Sums,
    pub wins: Ratio,
}

impl GameTally {
    pub fn new(catalogue: &RulesetOutline, gauges: &[Gauge]) -> Self {
        Self {
            figures: vec![Sums::default(); gauges.len()],
            categories: vec![Histogram::default(); catalogue.categories.len()],
            components: vec![UseTally::default(); catalogue.components.len()],
            awards: vec![UseTally::default(); catalogue.awards.len()],
            ..Self::default()
        }
    }

    pub fn add(&mut self, gauges: &[Gauge], deal: &Deal, outcome: &DealOutcome) {
        match outcome {
            DealOutcome::Played(record) => self.add_record(gauges, deal, record),
            DealOutcome::Failed(failed) => self.add_failure(deal, failed),
            DealOutcome::NotRepeated => self.not_repeated += 1,
        }
    }

    fn add_failure(&mut self, deal: &Deal, Failed { problem, is_aside }: &Failed) {
        self.failed += 1;
        if self.first_failure.is_none() {
            (self.first_failure, self.failed_aside) =
                (Some((deal.game, problem.summary())), *is_aside);
        }
    }

    fn add_record(&mut self, gauges: &[Gauge], deal: &Deal, record: &Record) {
        for (sums, gauge) in self.figures.iter_mut().zip(gauges) {
            gauge.measure.read(deal, record).into_iter().for_each(|value| sums.add(value));
        }
        record.totals().for_each(|total| self.scores.add(total, deal.game));
        self.actions.add(record.actions as i64, deal.game);
        record.margin().into_iter().for_each(|margin| self.margins.add(margin, deal.game));
        for points in &record.points {
            pairwise(&mut self.categories, points, |bars, &points| bars.add(points, deal.game));
        }
        pairwise(&mut self.components, &record.components, |sums, &it| sums.add(it, record));
        if let Some(course) = &record.course {
            pairwise(&mut self.awards, &course.awards, |sums, &it| sums.add(it, record));
        }
    }

    /// Adds the tally of later games.
    pub fn merge(&mut self, later: &Self) {
        self.failed = self.failed.saturating_add(later.failed);
        self.not_repeated = self.not_repeated.saturating_add(later.not_repeated);
        if self.first_failure.is_none() {
            (self.first_failure, self.failed_aside) =
                (later.first_failure.clone(), later.failed_aside);
        }
        self.scores.merge(&later.scores);
        self.actions.merge(&later.actions);
        self.margins.merge(&later.margins);
        pairwise(&mut self.figures, &later.figures, Sums::merge);
        pairwise(&mut self.categories, &later.categories, Histogram::merge);
        pairwise(&mut self.components, &later.components, UseTally::merge);
        pairwise(&mut self.awards, &later.awards, UseTally::merge);
    }

    /// The length of each of its lists.
    pub fn shape(&self) -> [usize; 4] {
        [self.figures.len(), self.categories.len(), self.components.len(), self.awards.len()]
    }
}

impl UseTally {
    fn add(&mut self, usage: Use, record: &Record) {
        self.games.add(usage.in_play.into());
        if usage.seats != 0 {
            let winners = record.winners.iter();
            let wins = winners.filter(|&&seat| usage.seats >> seat & 1 == 1);
            let most = i64::from(usage.seats.count_ones()) * Record::WHOLE_WIN;
            self.wins.add(wins.map(|&seat| record.win(seat)).sum(), most);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.games.merge(&other.games);
        self.wins.merge(&other.wins);
    }
}

pub(super) fn pairwise<A, B>(ours: &mut [A], theirs: &[B], add: impl Fn(&mut A, &B)) {
    ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| add(ours, theirs));
}
