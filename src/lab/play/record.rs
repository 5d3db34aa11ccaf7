//! What is known of one game once it has been played.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Problem;
use crate::state::Seats;

/// How one deal went under one ruleset.
pub enum DealOutcome {
    Played(Arc<Record>),
    Failed(Failed),
    /// The base rules' game could not be repeated under these.
    NotRepeated,
}

/// An error in a rule.
pub struct Failed {
    pub problem: Problem,
    /// Whether it came up in a side game, which the deal's own bots do not repeat.
    pub is_aside: bool,
}

/// What happened in one game.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub finished: bool,
    pub actions: usize,
    /// The turns from that of the first action to that of the last.
    pub turns: usize,
    /// The seats, in the order of their first turns.
    pub order: Vec<usize>,
    /// For each seat, its points in each category.
    pub points: Vec<Vec<i64>>,
    pub winners: Vec<usize>,
    #[serde(default)]
    pub lowest_wins: bool,
    /// For each kind of component, who played it.
    pub components: Vec<Use>,
    /// None if the game was not followed closely.
    pub course: Option<LeadHistory>,
    /// None if the deal was not also played against random bots.
    pub skill: Option<SkillGames>,
    /// One for each trial of the study's experiment.
    pub trials: Vec<Trial>,
    /// The index of the challenger that played the deal again, if one did, and what it won.
    pub challenge: Option<(usize, i64)>,
}

/// Who made use of a component or a scoring rule.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct Use {
    /// Whether it came into play, if only in the set-up.
    pub in_play: bool,
    pub seats: Seats,
}

/// How a closely followed game went.
#[derive(Debug, Serialize, Deserialize)]
pub struct LeadHistory {
    pub lead_changes: usize,
    /// For each of the catalogue's awards, who got it.
    pub awards: Vec<Use>,
    /// The seat that was last alone in front.
    pub leader: Option<usize>,
    /// The turn since which it has been, unless another seat has drawn level.
    pub leads_since: Option<usize>,
    /// For each round, the seat that was alone in front after it.
    pub leaders: Vec<Option<u8>>,
}

/// How the same deal went with random bots at the table.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SkillGames {
    /// What the study's best bot won, with random bots in the other seats.
    pub wins: i64,
    /// Whether anybody won, with random bots in all of them.
    pub is_won_at_random: bool,
    /// What the best bot won among careless copies of itself; none if it plays alone.
    pub wins_among_careless: Option<i64>,
}

/// How the same deal went with a bot that plays in a certain style.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Trial {
    /// What it won; in restricted play, what it won less than the free bot.
    pub wins: i64,
    pub was_offered: bool,
    pub was_chosen: bool,
}

impl DealOutcome {
    pub fn record(&self) -> Option<&Record> {
        if let Self::Played(record) = self { Some(record) } else { None }
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let Self::Failed(failed) = self { Some(&failed.problem) } else { None }
    }
}

impl From<Problem> for Failed {
    fn from(problem: Problem) -> Self {
        Self { problem, is_aside: false }
    }
}

impl Use {
    pub fn by(&mut self, seat: usize) {
        self.in_play = true;
        self.seats |= 1 << seat;
    }
}

impl From<Use> for u16 {
    fn from(usage: Use) -> Self {
        Self::from(usage.seats) << 1 | Self::from(usage.in_play)
    }
}

impl From<u16> for Use {
    fn from(bits: u16) -> Self {
        Self { in_play: bits & 1 == 1, seats: (bits >> 1) as Seats }
    }
}

impl Record {
    /// The units in which a win is counted: every number of winners divides it.
    pub const WHOLE_WIN: i64 = 840;
    /// The units in which any other fraction is counted.
    pub const PARTS: i64 = 1_000;

    /// A seat's part of a win that these seats share, out of [`Self::WHOLE_WIN`].
    pub fn win_among(winners: &[usize], seat: usize) -> i64 {
        if winners.contains(&seat) { Self::WHOLE_WIN / winners.len() as i64 } else { 0 }
    }

    pub fn win(&self, seat: usize) -> i64 {
        Self::win_among(&self.winners, seat)
    }

    pub fn total(&self, seat: usize) -> i64 {
        self.points[seat].iter().sum()
    }

    /// Each seat's points.
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        (0..self.points.len()).map(|seat| self.total(seat))
    }

    /// A total, turned so that more is better.
    fn merit(&self, total: i64) -> i64 {
        if self.lowest_wins { -total } else { total }
    }

    /// The gap between the two best scores; none for a lone player or a game that was cut off.
    pub fn margin(&self) -> Option<i64> {
        let mut totals = Vec::from_iter(self.totals().map(|total| self.merit(total)));
        totals.sort_unstable();
        totals.last_chunk().filter(|_| self.finished).map(|[second, first]| first - second)
    }

    /// The margin as a part of all that the best scorer won and lost.
    pub fn relative_margin(&self) -> Option<i64> {
        let (margin, top) =
            (self.margin()?, self.points.iter().max_by_key(|it| self.merit(it.iter().sum()))?);
        let gross: i64 = top.iter().map(|points| points.abs()).sum();
        Some(margin * Self::PARTS / gross.max(margin).max(1))
    }

    /// The part of the turns after which the one winner was alone in front at the end of every round.
    pub fn decided(&self) -> Option<i64> {
        let (course, &[winner]) = (self.course.as_ref()?, &self.winners[..]) else { return None };
        let since = course.leads_since.filter(|_| course.leader == Some(winner));
        let part = since.unwrap_or(self.turns) as i64 * Self::PARTS / self.turns.max(1) as i64;
        (self.points.len() > 1).then_some(part)
    }

    /// What the seat that was alone in front after a third of the rounds won. A game of a few
    /// rounds has no such seat.
    pub fn early_leaders_win(&self) -> Option<i64> {
        const FEWEST_ROUNDS: usize = 6;
        let leaders =
            &self.course.as_ref().filter(|_| self.finished && self.points.len() > 1)?.leaders;
        let leader = leaders
            .get((leaders.len() / 3).checked_sub(1)?)
            .filter(|_| leaders.len() >= FEWEST_ROUNDS)?;
        leader.map(|seat| self.win(seat.into()))
    }

    /// What those who had a component or a rule's points won on average, if some seats did not.
    pub fn holders_win(&self, Use { seats, .. }: Use) -> Option<i64> {
        let holders = (0..self.points.len()).filter(|seat| seats >> seat & 1 == 1);
        let count =
            Some(holders.clone().count()).filter(|it| (1..self.points.len()).contains(it))?;
        Some(holders.map(|seat| self.win(seat)).sum::<i64>() / count as i64)
    }

    /// What the seat won that alone did best in a category, among rivals.
    pub fn leaders_win(&self, category: usize) -> Option<i64> {
        let (seats, merit) =
            (0..self.points.len(), |seat: usize| self.merit(self.points[seat][category]));
        let best = seats.clone().max_by_key(|&seat| merit(seat)).filter(|_| seats.len() > 1)?;
        (seats.filter(|&seat| merit(seat) == merit(best)).count() == 1).then(|| self.win(best))
    }

    /// For each seat, the number of equal categories that its gains amount to (Simpson's index), summed.
    pub fn variety(&self) -> Option<i64> {
        let of_seat = |points: &Vec<i64>| {
            let gains = || points.iter().map(|&points| i128::from(points.max(0)));
            let (sum, squares) = (gains().sum::<i128>(), gains().map(|it| it * it).sum::<i128>());
            (sum * sum * i128::from(Self::PARTS) / squares.max(1)) as i64
        };
        (self.points.first()?.len() > 1).then(|| self.points.iter().map(of_seat).sum())
    }
}
