use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::{ItemId, Journal, PlaceId, State};
use crate::{Problem, Result};

/// A random stream whose output is the same in every version and on every machine.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stream {
    generator: SplitMix64,
    /// How many choices it has made.
    pub used: usize,
}

impl Stream {
    /// The stream that `name` has in the game with this seed.
    pub fn new(seed: u64, name: &str) -> Self {
        let mix = |seed: u64| SplitMix64::seed_from_u64(seed).next_u64();
        let seed = name.bytes().fold(mix(seed), |seed, byte| mix(seed ^ u64::from(byte)));
        Self { generator: SplitMix64::seed_from_u64(seed), used: 0 }
    }

    pub fn next_u64(&mut self) -> u64 {
        self.generator.next_u64()
    }

    /// A number below `count`, which must not be 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.used += 1;
        ((u128::from(self.next_u64()) * count as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Starts afresh from `seed`, forgetting what it would have given.
    pub(super) fn reseed(&mut self, seed: u64) {
        self.generator = SplitMix64::seed_from_u64(seed);
    }
}

/// What chance has decided in a game. A replay follows it for as long as it lasts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcomes {
    /// For each place, the ids of the kinds drawn from it at random, in order.
    pub drawn: Vec<Vec<String>>,
    pub rolls: Vec<usize>,
}

impl Outcomes {
    /// Forgets what chance decided after the moment of `state`.
    pub fn rewind_to(&mut self, state: &State) {
        for (place, drawn) in state.layout.place_ids().zip(&mut self.drawn) {
            drawn.truncate(state.pile(place).map_or(0, |pile| pile.stream.used));
        }
        self.rolls.truncate(state.dice.used);
    }
}

impl State {
    /// The item that a draw from a pile gives, or none if it is empty. The caller moves it.
    pub(crate) fn pick(
        &mut self,
        place: PlaceId,
        journal: Option<&mut Journal>,
    ) -> Result<Option<ItemId>> {
        let Some(pile) = self.pile_mut(place) else { return Ok(None) };
        if pile.shuffled < pile.items.len() || pile.items.is_empty() {
            return Ok(pile.top());
        }
        let number = pile.stream.used;
        let natural = pile.items[pile.stream.below(pile.shuffled)];
        self.flow.last_chance = self.flow.turns;
        let Some(journal) = journal else { return Ok(Some(natural)) };

        let key = |item: ItemId| self.layout.kind_key(self.item(item).kind);
        let drawn = &mut journal.outcomes.drawn[usize::from(place)];
        let Some(logged) = drawn.get(number) else {
            drawn.push(key(natural).to_owned());
            return Ok(Some(natural));
        };
        let mut candidates = std::iter::once(natural).chain(self.contents(place));
        let found = candidates.find(|&item| key(item) == logged);
        journal.astray |= found.is_none();
        found.map(Some).ok_or_else(|| {
            let pile = self.layout.place_id(place);
            Problem::new(format!("\"{logged}\" was drawn here, but \"{pile}\" now has none left"))
        })
    }

    /// A number from 1 to `sides`.
    pub(crate) fn roll(&mut self, sides: usize, journal: Option<&mut Journal>) -> Result<usize> {
        let number = self.dice.used;
        let natural = self.dice.below(sides) + 1;
        self.flow.last_chance = self.flow.turns;
        let Some(journal) = journal else { return Ok(natural) };
        journal.rolls += 1;
        let rolls = &mut journal.outcomes.rolls;
        match rolls.get(number) {
            Some(&logged) if (1..=sides).contains(&logged) => Ok(logged),
            Some(logged) => {
                journal.astray = true;
                Err(Problem::new(format!(
                    "{logged} was rolled here, but the die now has {sides} sides"
                )))
            }
            None => {
                rolls.push(natural);
                Ok(natural)
            }
        }
    }
}
