//! What a position is worth to each seat, on one scale for every game.

use super::{Intuition, Style};
use crate::Result;
use crate::script::{Engine, Standings};
use crate::state::{At, State, Stream};

/// What the margin adds to a finished game's result, or takes from it. It never outweighs the result.
const MARGIN_WEIGHT: f64 = 0.05;
/// The most that a lead can be worth before the end, which is less than any win.
const LEAD_WEIGHT: f64 = 0.7;

/// Values positions from -1, a loss, to 1, a win.
///
/// It uses only arithmetic that gives the same bits on every machine.
pub(super) struct Judge<'a> {
    pub engine: &'a Engine,
    /// The seat that is choosing.
    pub seat: usize,
    style: Style<'a>,
    /// What it has learnt about the game. Without that, it goes by the points.
    intuition: Option<&'a Intuition>,
    /// The lead that counts as half-way to a win.
    scale: f64,
    /// The score that those with no rival are measured against.
    par: f64,
}

impl<'a> Judge<'a> {
    /// Counts the points on the table, and the ruleset's estimates.
    pub fn new(engine: &'a Engine, seat: usize, style: Style<'a>) -> Self {
        Self { engine, seat, style, intuition: None, scale: 1.0, par: 0.0 }
    }

    /// Goes by what has been learnt, if anything has.
    pub fn with_intuition(self, intuition: Option<&'a Intuition>) -> Self {
        Self { intuition, scale: intuition.map_or(self.scale, Intuition::scale), ..self }
    }

    /// The same, but going by the points alone if the game has dragged on.
    pub fn with_patience(self, state: &State, stream: &mut Stream) -> Self {
        Self { intuition: self.intuition.filter(|it| !it.is_impatient(state, stream)), ..self }
    }

    /// Whether it goes by what has been learnt.
    pub fn has_learnt(&self) -> bool {
        self.intuition.is_some()
    }

    /// Suits its scale to the scores of `state`, unless it has learnt one.
    pub fn scaled_to(self, state: &mut State) -> Result<Self> {
        if self.has_learnt() {
            return Ok(self);
        }
        let standings = self.engine.standings_in(state)?;
        let highest = (0..state.players()).map(|seat| standings.total(seat).abs()).max();
        let scale = 10.0 + highest.unwrap_or(0) as f64 / 2.0;
        Ok(Self { par: self.prospects(state, &standings)?.iter().sum(), scale, ..self })
    }

    /// The indices of at most `most` of the actions that may be taken, in a random order.
    pub fn options(&self, state: &State, most: usize, stream: &mut Stream) -> Result<Vec<usize>> {
        let style = if state.seat_to_act() == Some(self.seat) { self.style } else { Style::Plain };
        let mut options = style.allowed(self.engine, state)?;
        stream.shuffle(&mut options);
        options.truncate(most);
        Ok(options)
    }

    /// As [`Self::options`], but of the hidden cards in one place only one may be picked.
    ///
    /// A search that tried them all would choose by what it has guessed them to be.
    pub fn blind_options(
        &self,
        state: &State,
        most: usize,
        stream: &mut Stream,
    ) -> Result<Vec<usize>> {
        let (mut options, mut picked) = (self.options(state, usize::MAX, stream)?, Vec::new());
        options.retain(|&index| {
            let action = &state.legal_actions()[index];
            let hidden = action.target.item().filter(|&it| !state.knows(state.seat_to_act(), it));
            let Some(At::Pile(place) | At::Cell(place, _)) = hidden.map(|it| state.item(it).at)
            else {
                return true;
            };
            let is_first = !picked.contains(&(action.rule, place));
            picked.extend(is_first.then_some((action.rule, place)));
            is_first
        });
        options.truncate(most);
        Ok(options)
    }

    /// Whether it favours no category, and bars nothing.
    pub fn is_plain(&self) -> bool {
        matches!(self.style, Style::Plain | Style::Careless | Style::Hasty)
    }

    /// The worth of a position to the seat that is choosing.
    pub fn worth(&self, state: &mut State) -> Result<f64> {
        Ok(self.worths(state)?[self.seat])
    }

    /// The worth of a position to each seat.
    pub fn worths(&self, state: &mut State) -> Result<Vec<f64>> {
        let (standings, seats) = (self.engine.standings_in(state)?, 0..state.players());
        if let Some(intuition) = self.intuition.filter(|_| !state.is_over()) {
            let bonus =
                state.ruleset().sign_of_points() * self.style.bonus(&standings.points[self.seat]);
            let mut worths =
                intuition.outlooks(self.engine, state, &standings, (self.seat, bonus as f64))?;
            worths.iter_mut().for_each(|worth| *worth *= LEAD_WEIGHT);
            return Ok(worths);
        }
        let points = self.prospects(state, &standings)?;
        let rules = self.engine.ruleset();
        let of_team = |seat| {
            seats
                .clone()
                .filter(|&it| rules.are_partners(seat, it))
                .map(|it| points[it])
                .sum::<f64>()
        };
        let worth = |seat: usize| {
            let rivals =
                seats.clone().filter(|&other| !rules.are_partners(seat, other)).map(of_team);
            let lead = of_team(seat) - rivals.reduce(f64::max).unwrap_or(self.par);
            let lead = lead / (lead.abs() + self.scale);
            if !state.is_over() {
                return LEAD_WEIGHT * lead;
            }
            result(&standings.winners, seat) + MARGIN_WEIGHT * lead
        };
        Ok(seats.clone().map(worth).collect())
    }

    /// How well off each seat is: its points and those that it can expect, so that more is better.
    fn prospects(&self, state: &mut State, standings: &Standings) -> Result<Vec<f64>> {
        let seats = 0..state.players();
        let sign = state.ruleset().sign_of_points();
        let mut points: Vec<f64> =
            seats.map(|seat| (sign * standings.total(seat)) as f64).collect();
        points[self.seat] += (sign * self.style.bonus(&standings.points[self.seat])) as f64;
        if !state.is_over() {
            let estimates = self.engine.estimates(state)?.unwrap_or_default();
            points.iter_mut().zip(estimates).for_each(|(points, more)| *points += more);
        }
        Ok(points)
    }
}

/// The worth of how a game ended. A shared win is a win, though a lesser one the more there are in it.
/// A game that nobody wins is better than one that a rival wins.
pub(super) fn result(winners: &[usize], seat: usize) -> f64 {
    match winners.len() {
        0 => -0.82,
        _ if !winners.contains(&seat) => -0.95,
        1 => 0.95,
        sharers => 0.75 + 0.2 / sharers as f64,
    }
}
