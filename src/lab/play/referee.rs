//! Plays one game and takes notes.

use std::sync::Arc;

use super::Catalogue;
use crate::bots::Bot;
use crate::lab::{Deal, Progress};
use crate::ruleset::Ruleset;
use crate::script::{Engine, Move, Standings};
use crate::state::{At, Journal, Seats, State};
use crate::{Problem, Result};

/// Following the lead and the scoring rules costs more than a random game itself. So of games
/// between random bots, only this many at the start are followed, and then one in `FOLLOW_EVERY`.
const FOLLOW_FIRST: u64 = 1_000;
const FOLLOW_EVERY: u64 = 16;

/// What happened in one game.
pub struct Record {
    pub finished: bool,
    pub actions: usize,
    /// The turn in which the last action was played.
    pub turns: usize,
    pub standings: Standings,
    /// For each kind of component, who played it.
    pub components: Vec<Use>,
    /// None if the game was not followed closely.
    pub course: Option<Course>,
}

/// Who made use of a component or a scoring rule.
#[derive(Clone, Copy, Default)]
pub struct Use {
    /// Whether it came into play, if only in the set-up.
    pub in_play: bool,
    pub seats: Seats,
}

/// How a closely followed game went.
pub struct Course {
    pub lead_changes: usize,
    /// For each of the catalogue's awards, who got it.
    pub awards: Vec<Use>,
    leader: Option<usize>,
}

/// Plays games under one ruleset, on one thread.
pub struct Referee<'a> {
    engine: Engine,
    catalogue: &'a Catalogue,
}

/// The notes on a game that is being followed closely.
struct Follower<'a> {
    referee: &'a Referee<'a>,
    journal: Journal,
    course: Course,
}

impl<'a> Referee<'a> {
    pub fn new(ruleset: Arc<Ruleset>, catalogue: &'a Catalogue, players: usize) -> Result<Self> {
        Ok(Self { engine: Engine::new(ruleset, players)?, catalogue })
    }

    /// Plays a game to its end or its cap. A cancelled game is an error.
    pub fn play(&self, deal: &Deal, progress: &Progress) -> Result<Record> {
        let (engine, players) = (&self.engine, deal.bots.len());
        let mut follower = is_followed(deal).then(|| Follower::new(self));
        let mut state = noting(&mut follower, || engine.start(deal.seed))?;
        let mut components = vec![Use::default(); self.catalogue.components.len()];
        let mut turns = 0;
        let cap = engine.ruleset().max_actions();
        while let Some(seat) = state.seat_to_act().filter(|_| state.actions_played() < cap) {
            if progress.is_cancelled() {
                return Err(Problem::new("the study was cancelled"));
            }
            turns = state.turn();
            let action = deal.bots[seat].choose(engine, &state, deal.seed)?;
            noting(&mut follower, || engine.apply(&mut state, &action))?;
            engine.visit_moves(|moved| note_play(&mut components, moved, &state, seat));
            if let Some(follower) = &mut follower
                && (state.turn() - 1) / players > (turns - 1) / players
            {
                follower.course.note_lead(&engine.standings_in(&mut state)?);
            }
        }
        note_holdings(&mut components, &state);
        let standings = noting(&mut follower, || engine.standings_in(&mut state))?;
        let mut course = follower.map(|follower| follower.course);
        course.iter_mut().for_each(|course| course.note_lead(&standings));
        let (finished, actions) = (state.is_over(), state.actions_played());
        Ok(Record { finished, actions, turns, standings, components, course })
    }
}

fn is_followed(deal: &Deal) -> bool {
    deal.game <= FOLLOW_FIRST
        || deal.seed.is_multiple_of(FOLLOW_EVERY)
        || deal.bots.iter().any(|&bot| bot != Bot::Random)
}

/// Does `work`, and notes the awards that it makes if the game is followed.
fn noting<T>(follower: &mut Option<Follower<'_>>, work: impl FnOnce() -> T) -> T {
    let Some(Follower { referee, journal, course }) = follower else { return work() };
    let result = referee.engine.recording(journal, work);
    for entry in &journal.entries {
        if let Some(award) = entry.location.as_ref().and_then(|at| referee.catalogue.award_at(at)) {
            course.awards[award].by(entry.seat);
        }
    }
    *journal = Journal { outcomes: std::mem::take(&mut journal.outcomes), ..Journal::default() };
    result
}

/// A seat plays what its action takes from its own piles, or puts on a shared grid or the board.
fn note_play(components: &mut [Use], moved: &Move, state: &State, seat: usize) {
    let owner = |place| state.layout.owner(place).map(usize::from);
    let is_played = match (moved.from, moved.to) {
        (_, At::Board(_) | At::Zone(..)) => true,
        (_, At::Cell(grid, _)) => owner(grid).is_none(),
        (At::Pile(pile), _) => owner(pile) == Some(seat),
        _ => false,
    };
    if is_played {
        components[usize::from(state.item(moved.item).kind)].by(seat);
    }
}

/// A seat has also played what lies face up in its own places at the end.
fn note_holdings(components: &mut [Use], state: &State) {
    for item in state.items.iter().filter(|item| item.face_up) {
        let usage = &mut components[usize::from(item.kind)];
        match (item.at, item.owner) {
            (At::Pile(_) | At::Cell(..), Some(seat)) => usage.by(seat.into()),
            (At::Cell(..) | At::Board(_) | At::Zone(..), _) => usage.in_play = true,
            _ => {}
        }
    }
}

impl Use {
    fn by(&mut self, seat: usize) {
        self.in_play = true;
        self.seats |= 1 << seat;
    }
}

impl<'a> Follower<'a> {
    fn new(referee: &'a Referee<'a>) -> Self {
        let awards = vec![Use::default(); referee.catalogue.awards.len()];
        let course = Course { lead_changes: 0, awards, leader: None };
        Self { referee, journal: Journal::default(), course }
    }
}

impl Course {
    /// The lead changes when another seat is alone in front.
    fn note_lead(&mut self, standings: &Standings) {
        let seats = 0..standings.points.len();
        let best = seats.clone().map(|seat| standings.total(seat)).max();
        let mut leaders = seats.filter(|&seat| Some(standings.total(seat)) == best);
        if let (Some(leader), None) = (leaders.next(), leaders.next()) {
            let previous = self.leader.replace(leader);
            self.lead_changes += usize::from(previous.is_some_and(|previous| previous != leader));
        }
    }
}

impl Record {
    /// The units in which a win is counted: every number of winners divides it.
    pub const WHOLE_WIN: i64 = 840;

    /// Each seat's points.
    pub fn totals(&self) -> impl Iterator<Item = i64> {
        self.standings.points.iter().map(|points| points.iter().sum())
    }

    /// A seat's part of the win, out of [`Self::WHOLE_WIN`].
    pub fn win(&self, seat: usize) -> i64 {
        let winners = &self.standings.winners;
        if winners.contains(&seat) { Self::WHOLE_WIN / winners.len() as i64 } else { 0 }
    }

    /// The gap between the two highest scores; none for a lone player or a game that was cut off.
    pub fn margin(&self) -> Option<i64> {
        let mut totals: Vec<_> = self.totals().collect();
        totals.sort_unstable();
        totals.last_chunk().filter(|_| self.finished).map(|[second, first]| first - second)
    }
}
