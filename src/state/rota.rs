//! The order of play, and who has dropped out of it.

use super::{Seat, Seats};
use crate::language::syntax::HowSoon;
use crate::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rota {
    /// The seats as they follow each other. Only the first `players` mean anything.
    seats: [Seat; limits::PLAYERS],
    players: u8,
    /// Those who have dropped out of this round.
    pub resting: Seats,
    /// Those who have dropped out of the game.
    pub out: Seats,
    /// Who has been given the next turn.
    pub next: Option<Seat>,
    /// How many rounds have ended.
    pub rounds: u32,
    /// The end of this round, once it is set off: how soon it comes, and for whom.
    pub round_ending: Option<(HowSoon, Seat)>,
}

impl Rota {
    /// Round the table, from the first seat.
    pub fn new(players: usize) -> Self {
        Self {
            seats: std::array::from_fn(|it| it as Seat),
            players: players as u8,
            ..Self::default()
        }
    }

    pub fn order(&self) -> &[Seat] {
        &self.seats[..self.players.into()]
    }

    pub fn order_mut(&mut self) -> &mut [Seat] {
        &mut self.seats[..self.players.into()]
    }

    pub fn is_in(&self, seat: Seat) -> bool {
        (self.resting | self.out) >> seat & 1 == 0
    }

    /// The first in the order who is still in.
    pub fn starter(&self) -> Option<Seat> {
        self.order().iter().copied().find(|&it| self.is_in(it))
    }

    /// Makes a seat the first, with the others following as before.
    pub fn start_with(&mut self, seat: Seat) {
        let position = self.position(seat);
        self.order_mut().rotate_left(position);
    }

    /// Every seat once, from the one that follows `seat` round to itself.
    pub fn after(&self, seat: Seat) -> impl Iterator<Item = Seat> {
        let (earlier, later) = self.order().split_at(self.position(seat) + 1);
        later.iter().chain(earlier).copied()
    }

    fn position(&self, seat: Seat) -> usize {
        self.order().iter().position(|&it| it == seat).unwrap_or(0)
    }
}
