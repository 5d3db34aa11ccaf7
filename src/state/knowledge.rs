use super::{At, ItemId, KindId, Place, State, Stream};

/// What one seat knows of a game. Bots and views get this, and so cannot peek.
///
/// It knows which cards are unaccounted for, and remembers what was once public, but not where
/// each hidden card is or what chance will bring.
#[derive(Clone, Debug)]
pub struct Knowledge {
    /// The game with its hidden kinds sorted, so that it says nothing about their real places.
    masked: State,
    /// The hidden items of each pool, in the order of their places.
    pools: Vec<Vec<ItemId>>,
}

impl Knowledge {
    /// What `viewer` knows of `state`. With no seat, what a spectator knows.
    pub fn new(state: &State, viewer: Option<usize>) -> Self {
        let mut masked = state.clone();
        let placed = state.layout.place_ids().flat_map(|place| state.contents(place));
        let removed = state.item_ids().filter(|&item| state.item(item).at == At::Removed);
        let mut hidden: Vec<_> =
            placed.chain(removed).filter(|&item| !state.knows(viewer, item)).collect();
        hidden.sort_by_key(|&item| state.item(item).pool);
        let pools = hidden.chunk_by(|&a, &b| state.item(a).pool == state.item(b).pool);
        let pools: Vec<_> = pools.map(<[_]>::to_vec).collect();
        for pool in &pools {
            masked.rearrange(pool, <[KindId]>::sort_unstable);
        }
        masked.reseed(|| 0);
        Self { masked, pools }
    }

    /// A whole game that agrees with everything known, chosen by `seed`.
    pub fn sample(&self, seed: u64) -> State {
        let mut stream = Stream::new(seed, "");
        let mut state = self.masked.clone();
        for pool in &self.pools {
            state.rearrange(pool, |kinds| stream.shuffle(kinds));
        }
        state.reseed(|| stream.next_u64());
        state
    }

    /// The game with stand-ins for its secrets: right about everything that the seat can see.
    pub fn state(&self) -> &State {
        &self.masked
    }
}

impl State {
    fn rearrange(&mut self, items: &[ItemId], reorder: impl FnOnce(&mut [KindId])) {
        let mut kinds: Vec<_> = items.iter().map(|&item| self.item(item).kind).collect();
        reorder(&mut kinds);
        for (&item, kind) in items.iter().zip(kinds) {
            self.item_mut(item).kind = kind;
        }
    }

    fn reseed(&mut self, mut seed: impl FnMut() -> u64) {
        self.dice.reseed(seed());
        for place in &mut self.places {
            if let Place::Pile(pile) = place {
                pile.stream.reseed(seed());
            }
        }
    }
}
