//! The moves that everybody has seen, for as long as they can tell something about a hand.
//!
//! Whoever does not follow suit shows that they have none of it. The engine works such things out
//! from these moves, but only when a bot asks.

use std::sync::{Arc, OnceLock};

use super::{Action, At, EVERYONE, ItemId, KindId, Knowledge, Revision, Stage, State};
use crate::limits;
use crate::ruleset::Facing;

/// The latest such moves, oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail(Vec<Evidence>);

/// What one move says about the hands as they are now.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub seen: Arc<SeenMove>,
    /// For each seat, how many cards its hand has gained since. The move says nothing about those.
    pub arrivals: [usize; limits::PLAYERS],
}

/// A move, and what came of it.
#[derive(Debug)]
pub(crate) struct SeenMove {
    /// The game before it, but with the cards known that the move showed.
    before: State,
    pub action: Action,
    pub result: Outline,
    /// For each seat, the kinds that its hand cannot have held, once that has been worked out.
    pub lacking: [OnceLock<Vec<KindId>>; limits::PLAYERS],
}

/// What anybody can see of a game at a glance: who must do what, and how full each place is.
#[derive(Debug, PartialEq)]
pub(crate) struct Outline(Option<Stage>, Vec<usize>);

/// Two games are the same however they came about.
impl PartialEq for Trail {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Trail {
    pub fn evidence(&self) -> &[Evidence] {
        &self.0
    }

    /// Whether the next move in this game needs to be [added](Self::add).
    pub fn follows(&self, state: &State) -> bool {
        !self.0.is_empty() || !state.flow.is_together && state.has_hidden_hand()
    }

    /// Takes in an action. `entered` counts the times that it put a card in each seat's hand.
    pub fn add(
        &mut self,
        mut before: State,
        action: &Action,
        after: &State,
        entered: [usize; limits::PLAYERS],
    ) {
        // A card that comes and goes again counts, and so does a hand that changes as a whole.
        let arrivals: [_; limits::PLAYERS] = std::array::from_fn(|seat| {
            let is_new = |&card: &ItemId| {
                before.items.get(usize::from(card)).and_then(|it| before.holder(it.at))
                    != Some(seat)
            };
            after.hand(seat).filter(is_new).count().max(entered[seat])
        });
        let is_open = !after.flow.was_secret
            && after.dice.used == before.dice.used
            && action.target.item().is_none_or(|card| after.knows(None, card));
        if is_open && before.has_hidden_hand() {
            let shown =
                after.cards_learnt_since(&before, None).filter(|&it| !before.is_undrawn(it));
            Vec::from_iter(shown).into_iter().for_each(|card| before.learn(card, EVERYONE));
            let (action, result, lacking) = (action.clone(), after.outline(), Default::default());
            let seen = Arc::new(SeenMove { before, action, result, lacking });
            self.0.push(Evidence { seen, arrivals: Default::default() });
        }
        let sizes: [_; limits::PLAYERS] = std::array::from_fn(|seat| after.hand(seat).count());
        self.0.retain_mut(|evidence| {
            evidence.arrivals.iter_mut().zip(arrivals).for_each(|(sum, more)| *sum += more);
            evidence.arrivals.iter().zip(sizes).any(|(&gained, size)| gained < size)
        });
        self.0.drain(..self.0.len().saturating_sub(limits::REMEMBERED_MOVES));
    }
}

impl SeenMove {
    /// The game before the move as an onlooker pictures it, with stand-ins for all that is hidden.
    pub fn as_pictured(&self) -> State {
        Knowledge::new(&self.before, None).state().clone()
    }
}

impl State {
    /// The seat in whose hand something lies, if it lies in a hand.
    pub(crate) fn holder(&self, at: At) -> Option<usize> {
        let At::Pile(place) = at else { return None };
        self.layout
            .owner(place)
            .filter(|_| self.facing(place) == Some(Facing::Owner))
            .map(Into::into)
    }

    /// The cards of all the piles that only this seat may look at.
    pub(crate) fn hand(&self, seat: usize) -> impl Iterator<Item = ItemId> {
        let own =
            self.layout.place_ids().filter(move |&it| self.holder(At::Pile(it)) == Some(seat));
        own.flat_map(|place| self.contents(place))
    }

    fn has_hidden_hand(&self) -> bool {
        let hands = self.layout.place_ids().filter(|&it| self.holder(At::Pile(it)).is_some());
        hands.flat_map(|place| self.contents(place)).any(|card| !self.knows(None, card))
    }

    pub(crate) fn outline(&self) -> Outline {
        let sizes = self.layout.place_ids().map(|place| self.contents(place).count());
        Outline(self.flow.stage(), sizes.collect())
    }

    /// In a guessed game, makes a hidden card one of another kind.
    pub(crate) fn suppose(&mut self, card: ItemId, kind: KindId) {
        (self.items[usize::from(card)].kind, self.revision) = (kind, Revision::default());
    }
}
