use std::collections::VecDeque;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{ItemId, Journal, KindId, PlaceId, State};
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

    /// A number below `count` that says nothing about the numbers that this stream gives.
    fn unrelated_below(&self, count: usize) -> usize {
        Self::new(self.clone().next_u64(), "(added)").below(count)
    }

    /// Starts afresh from `seed`, forgetting what it would have given.
    pub(super) fn reseed(&mut self, seed: u64) {
        self.generator = SplitMix64::seed_from_u64(seed);
    }
}

/// What chance is to decide, in a replay or a scenario. Once these run out, it is free again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcomes {
    /// For each place, the ids of the kinds to draw from it.
    pub drawn: Vec<Queue<String>>,
    pub rolls: Queue<usize>,
}

/// The coming outcomes of one pile, or of the dice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue<T> {
    coming: VecDeque<T>,
    /// How many of them belong to the present action, if they are tied to actions.
    share: Option<usize>,
}

impl<T> Queue<T> {
    /// Begins an action that owns the next `share` outcomes. Any that the last one left are dropped.
    pub fn allow(&mut self, share: usize) {
        let unused = self.share.replace(share).unwrap_or(0);
        self.coming.drain(..unused.min(self.coming.len()));
    }

    fn next(&mut self) -> Option<T> {
        if let Some(share) = &mut self.share {
            *share = share.checked_sub(1)?;
        }
        self.coming.pop_front()
    }
}

impl<T> FromIterator<T> for Queue<T> {
    fn from_iter<I: IntoIterator<Item = T>>(outcomes: I) -> Self {
        Self { coming: outcomes.into_iter().collect(), share: None }
    }
}

/// Steers chance down one of its ways, so that a caller can try them all.
#[derive(Clone, Debug)]
pub(crate) struct Forks {
    /// The way to take at each fork. After these it is the first.
    taken: Vec<usize>,
    /// How many ways each fork has had.
    pub widths: Vec<usize>,
    /// For each item, what it shares with those that would make the same draw.
    classes: Vec<Option<DrawClass>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum DrawClass {
    /// Everybody knows it to be of this kind.
    Kind(KindId),
    /// It lies unseen in this shuffled pile.
    Undrawn(PlaceId),
}

impl Forks {
    pub fn new(state: &State, taken: Vec<usize>) -> Self {
        let open = |item| state.knows(None, item).then(|| DrawClass::Kind(state.item(item).kind));
        let mut classes = Vec::from_iter(state.item_ids().map(open));
        for place in state.layout.place_ids() {
            let undrawn = state.pile(place).map_or(&[][..], |pile| &pile.items[..pile.shuffled]);
            for &item in undrawn.iter().filter(|&&item| state.item(item).known_to == 0) {
                classes[usize::from(item)] = Some(DrawClass::Undrawn(place));
            }
        }
        Self { taken, widths: Vec::new(), classes }
    }

    fn take(&mut self, width: usize) -> usize {
        let way = self.taken.get(self.widths.len()).map_or(0, |&way| way.min(width - 1));
        self.widths.push(width);
        way
    }

    fn draw(&mut self, items: &[ItemId]) -> ItemId {
        let (mut ways, mut met) = (items.to_vec(), FxHashSet::default());
        let class = |item: ItemId| self.classes.get(usize::from(item)).copied().flatten();
        ways.retain(|&item| class(item).is_none_or(|it| met.insert(it)));
        let item = ways[self.take(ways.len())];
        // If it is shuffled back in, drawing it again is a way of its own.
        self.classes.get_mut(usize::from(item)).map(Option::take);
        item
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
        let natural = pile.items[pile.stream.below(pile.shuffled)];
        self.flow.last_chance = self.flow.turns;
        let Some((journal, pile)) = journal.zip(self.pile(place)) else { return Ok(Some(natural)) };
        if let Some(forks) = &mut journal.forks {
            return Ok(Some(forks.draw(&pile.items)));
        }

        let key = |item: ItemId| self.layout.kind_key(self.item(item).kind);
        let queue = &mut journal.outcomes.drawn[usize::from(place)];
        let item = match queue.next() {
            // Changed rules have added this draw. It must not show what the logged game draws next.
            None if queue.share.is_some() => {
                let other = pile.items[pile.stream.unrelated_below(pile.shuffled)];
                self.spare_item(place, other, &queue.coming)
            }
            None => self.spare_item(place, natural, &queue.coming),
            Some(logged) => {
                let mut candidates = std::iter::once(natural).chain(self.contents(place));
                candidates.find(|&item| key(item) == logged).ok_or_else(|| {
                    journal.astray = true;
                    let pile = self.layout.place_id(place);
                    Problem::new(format!(
                        "\"{logged}\" was drawn here, but \"{pile}\" now has none left"
                    ))
                })?
            }
        };
        journal.drawn.push((place, self.item(item).kind));
        Ok(Some(item))
    }

    /// For a draw that changed rules have added: if possible, an item that no later action needs.
    fn spare_item(&self, place: PlaceId, natural: ItemId, later: &VecDeque<String>) -> ItemId {
        if later.is_empty() {
            return natural;
        }
        let mut spare: FxHashMap<&str, isize> = FxHashMap::default();
        let key = |item: ItemId| self.layout.kind_key(self.item(item).kind);
        self.contents(place).for_each(|item| *spare.entry(key(item)).or_default() += 1);
        for kind in later.iter().take(self.contents(place).count()) {
            *spare.entry(kind).or_default() -= 1;
        }
        let onwards = self.contents(place).skip_while(|&item| item != natural);
        onwards.chain(self.contents(place)).find(|&item| spare[key(item)] > 0).unwrap_or(natural)
    }

    /// A number from 1 to `sides`.
    pub(crate) fn roll(&mut self, sides: usize, journal: Option<&mut Journal>) -> Result<usize> {
        let natural = self.dice.below(sides) + 1;
        self.flow.last_chance = self.flow.turns;
        let Some(journal) = journal else { return Ok(natural) };
        if let Some(forks) = &mut journal.forks {
            return Ok(forks.take(sides) + 1);
        }
        let queue = &mut journal.outcomes.rolls;
        let number = match queue.next() {
            None if queue.share.is_some() => self.dice.unrelated_below(sides) + 1,
            logged => logged.unwrap_or(natural),
        };
        if !(1..=sides).contains(&number) {
            journal.astray = true;
            return Err(Problem::new(format!(
                "{number} was rolled here, but the die now has {sides} sides"
            )));
        }
        journal.rolls.push(number);
        Ok(number)
    }
}
