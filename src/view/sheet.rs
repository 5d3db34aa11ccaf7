use indexmap::IndexMap;
use serde::Serialize;

use super::names::with_names;
use crate::Result;
use crate::game::{Game, known_end_points};
use crate::state::Entry;

/// How many awards an abridged sheet lists one by one.
const MOST_EARNED: usize = 500;

/// The scores as one seat can know them, with the reason for every point.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreSheet {
    /// The points earned in play, in order, then those that the end of the game would bring.
    pub entries: Vec<Entry>,
    /// The seats that won. It is empty until the game is over, and if everybody lost.
    pub winners: Vec<usize>,
}

/// A reason whose points differ between two score sheets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReasonChange {
    /// Whose points they are.
    pub seat: usize,
    /// The id of their category.
    pub category: String,
    /// The reason.
    pub label: String,
    /// The points for that reason in the earlier sheet, added up.
    pub before: i64,
    /// The same in the later sheet.
    pub after: i64,
    /// How the later points add up, if a pattern says.
    pub sum: Option<String>,
}

impl ScoreSheet {
    /// Until the game is over, points that rest on something hidden from `viewer` are left out.
    pub fn new(game: &Game, viewer: Option<usize>) -> Result<Self> {
        Self::with_earned(game.awarded().cloned().collect(), game, viewer)
    }

    /// As [`Self::new`], but no longer for a longer game: early points are added up by category.
    pub(super) fn abridged(game: &Game, viewer: Option<usize>) -> Result<Self> {
        let mut earned = Vec::from_iter(game.awarded().rev().take(MOST_EARNED).cloned());
        if earned.len() == MOST_EARNED {
            let sums =
                (0..game.players().len()).flat_map(|seat| earlier_points(game, seat, &earned));
            earned.extend(sums.collect::<Vec<_>>());
        }
        earned.reverse();
        Self::with_earned(earned, game, viewer)
    }

    fn with_earned(mut entries: Vec<Entry>, game: &Game, viewer: Option<usize>) -> Result<Self> {
        let mut winners = Vec::new();
        if game.state().is_over() {
            let (standings, at_the_end) = game.engine().explained_standings(game.state())?;
            entries.extend(at_the_end);
            winners = standings.winners;
        } else {
            entries.extend(known_end_points(game.engine(), game.state(), viewer)?);
        }
        for entry in &mut entries {
            entry.label = with_names(game, &entry.label);
        }
        Ok(Self { entries, winners })
    }

    /// A seat's points, as if the game ended now.
    pub fn total(&self, seat: usize) -> i64 {
        self.sum(|entry| entry.seat == seat)
    }

    /// The part of a seat's total that was earned in play, and does not wait for the end.
    pub fn earned(&self, seat: usize) -> i64 {
        self.sum(|entry| entry.seat == seat && entry.action.is_some())
    }

    /// A seat's points in the category with this id.
    pub fn points(&self, seat: usize, category: &str) -> i64 {
        self.sum(|entry| entry.seat == seat && entry.category == category)
    }

    fn sum(&self, counts: impl Fn(&Entry) -> bool) -> i64 {
        self.entries.iter().filter(|entry| counts(entry)).map(|entry| entry.points).sum()
    }

    /// Every reason that is worth something else now than it was in `before`, by seat.
    pub fn differences(&self, before: &Self) -> Vec<ReasonChange> {
        let mut sums: IndexMap<_, [i64; 2]> = IndexMap::new();
        for (side, sheet) in [before, self].into_iter().enumerate() {
            for entry in &sheet.entries {
                sums.entry((entry.seat, &entry.category, &entry.label)).or_default()[side] +=
                    entry.points;
            }
        }
        sums.retain(|_, [before, after]| before != after);
        sums.sort_by_cached_key(|(seat, ..), _| *seat);
        let difference =
            |((seat, category, label), [before, after]): ((_, &String, &String), [i64; 2])| {
                let is_it =
                    |it: &&Entry| (it.seat, &it.category, &it.label) == (seat, category, label);
                let latest =
                    self.entries.iter().rfind(is_it).filter(|it| it.points == after - before);
                let sum = latest.and_then(|entry| entry.sum.clone());
                ReasonChange {
                    seat,
                    category: category.clone(),
                    label: label.clone(),
                    before,
                    after,
                    sum,
                }
            };
        sums.into_iter().map(difference).collect()
    }
}

/// An entry for each category in which a seat has earned points that are not among those `listed`.
fn earlier_points(game: &Game, seat: usize, listed: &[Entry]) -> impl Iterator<Item = Entry> {
    let totals = game.ruleset().categories().iter().zip(game.state().points_of(seat));
    totals.filter_map(move |(category, total)| {
        let own = listed.iter().filter(|entry| entry.seat == seat && entry.category == category.id);
        let points = total - own.map(|entry| entry.points).sum::<i64>();
        let (category, label) = (category.id.clone(), "Earlier in the game".to_owned());
        let entry = Entry { action: Some(0), ..Entry::plain(seat, category, points, label) };
        (points != 0).then_some(entry)
    })
}
