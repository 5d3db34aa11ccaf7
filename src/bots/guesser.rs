//! Guesses at the hidden cards, which agree with what a seat has seen and with the moves made.

use crate::script::Engine;
use crate::state::{ItemId, KindId, Knowledge, State, Stream, Trail};

/// How many exchanges are tried, for each hidden card, before a guess is taken as it is.
const EXCHANGES: usize = 8;

/// All that one seat can go by.
pub(super) struct Guesser {
    knowledge: Knowledge,
    seat: usize,
    gaps: Vec<Gap>,
}

/// Kinds that a hand was shown not to hold.
#[derive(PartialEq)]
struct Gap {
    holder: usize,
    /// In rising order.
    kinds: Vec<KindId>,
    /// How many cards the hand has gained since, which may be anything.
    arrivals: usize,
}

impl Guesser {
    pub fn new(engine: &Engine, real: &State, seat: usize) -> Self {
        let mut gaps = Vec::new();
        for holder in (0..real.players()).filter(|&holder| holder != seat) {
            let size = real.hand(holder).count();
            for evidence in real.trail.iter().flat_map(Trail::evidence) {
                let arrivals = evidence.arrivals[holder];
                if arrivals < size {
                    let kinds = engine.lacking_at(&evidence.seen, holder).to_vec();
                    let gap = Gap { holder, kinds, arrivals };
                    if !gap.kinds.is_empty() && !gaps.contains(&gap) {
                        gaps.push(gap);
                    }
                }
            }
        }
        Self { knowledge: Knowledge::anonymous(real, seat), seat, gaps }
    }

    /// A whole game, chosen by `seed`.
    pub fn guess(&self, seed: u64) -> State {
        let mut state = self.knowledge.sample(seed);
        state.presume_choices();
        if !self.gaps.is_empty() {
            self.mend(&mut state, &mut Stream::new(seed, "(gaps)"));
        }
        state
    }

    /// Exchanges the cards that cannot be where they were dealt for others, at random.
    fn mend(&self, state: &mut State, stream: &mut Stream) {
        let hidden =
            Vec::from_iter(state.item_ids().filter(|&it| !state.knows(Some(self.seat), it)));
        let mut misplaced = self.misplaced(state);
        for _ in 0..EXCHANGES * hidden.len() {
            if misplaced.is_empty() {
                return;
            }
            let cards = [&misplaced, &hidden].map(|cards| cards[stream.below(cards.len())]);
            state.exchange_guesses(self.seat, cards);
            match self.misplaced(state) {
                // An exchange that gains nothing stays, as the card may get further from there.
                now if now.len() <= misplaced.len() => misplaced = now,
                _ => state.exchange_guesses(self.seat, cards),
            }
        }
    }

    /// The guessed cards in each hand that has more of some kinds than it can have gained.
    fn misplaced(&self, state: &State) -> Vec<ItemId> {
        let of_gap = |gap: &Gap| {
            let is_lacking = |&card: &ItemId| {
                !state.knows(Some(self.seat), card)
                    && gap.kinds.binary_search(&state.item(card).kind).is_ok()
            };
            Vec::from_iter(state.hand(gap.holder).filter(is_lacking).skip(gap.arrivals))
        };
        self.gaps.iter().flat_map(of_gap).collect()
    }
}
