//! Works out what a hand cannot have held, from a move that everybody saw.
//!
//! The move is tried again with other cards in that hand. A kind is ruled out if one card of it is
//! enough to make the move illegal, or to make it end otherwise. No true hidden card has a part in
//! this, so it tells a bot only what an attentive player knows.

use super::Engine;
use crate::script::context::Listing;
use crate::state::{Action, ItemId, KindId, SeenMove, State};
use crate::{Result, limits};

/// One move, to be tried with other hands.
struct Inquiry<'a> {
    engine: &'a Engine,
    seen: &'a SeenMove,
    /// Every kind that is hidden anywhere.
    kinds: Vec<KindId>,
}

impl Engine {
    /// Plays an action through `play`, and adds it to the game's trail.
    #[inline]
    pub(super) fn with_trail(
        &self,
        state: &mut State,
        action: &Action,
        play: impl FnOnce(&mut State) -> Result<()>,
    ) -> Result<()> {
        if !state.trail.as_ref().is_some_and(|trail| trail.follows(state)) {
            return play(state);
        }
        let (mut trail, before) = (state.trail.take().unwrap_or_default(), state.clone());
        play(state)?;
        let mut entered = [0; limits::PLAYERS];
        self.visit_moves(|moved| {
            state.holder(moved.to).into_iter().for_each(|it| entered[it] += 1);
        });
        trail.add(before, action, state, entered);
        state.trail = Some(trail);
        Ok(())
    }

    /// The kinds that a seat's hand cannot have held when this move was made, in rising order.
    pub(crate) fn lacking_at<'a>(&self, seen: &'a SeenMove, seat: usize) -> &'a [KindId] {
        seen.lacking[seat].get_or_init(|| {
            let world = seen.as_pictured();
            let hidden = world.item_ids().filter(|&card| !world.knows(None, card));
            let mut kinds = Vec::from_iter(hidden.map(|card| world.item(card).kind));
            kinds.sort_unstable();
            kinds.dedup();
            Inquiry { engine: self, seen, kinds }.lacking(&world, seat).unwrap_or_default()
        })
    }
}

impl Inquiry<'_> {
    /// It fails only if a rule never finishes.
    fn lacking(&self, world: &State, seat: usize) -> Result<Vec<KindId>> {
        let (hand, mut lacking) = (hidden_hand(world, seat), Vec::new());
        let world = if hand.is_empty() { None } else { self.agreeing(world)? };
        let Some(world) = world else { return Ok(lacking) };
        let agrees_with = |kinds: &[KindId]| {
            let mut world = world.clone();
            hand.iter().zip(kinds).for_each(|(&card, &kind)| world.suppose(card, kind));
            self.agrees(world)
        };
        // One card is left as it is, since the move may need one of its kind.
        for batch in self.kinds.chunks(hand.len().saturating_sub(1).max(1)) {
            let is_cleared = batch.len() > 1 && agrees_with(batch)?;
            for &kind in batch.iter().filter(|_| !is_cleared) {
                lacking.extend((!agrees_with(&[kind])?).then_some(kind));
            }
        }
        Ok(lacking)
    }

    /// A game that agrees with the move, and in which each hand holds copies of one kind.
    fn agreeing(&self, world: &State) -> Result<Option<State>> {
        let filled = |own: KindId, others: KindId| {
            let mut filled = world.clone();
            for seat in 0..world.players() {
                let kind = if world.seat_to_act() == Some(seat) { own } else { others };
                hidden_hand(world, seat).into_iter().for_each(|card| filled.suppose(card, kind));
            }
            filled
        };
        let mut first_legal = None;
        for &kind in &self.kinds {
            if self.agrees(filled(kind, kind))? {
                return Ok(Some(filled(kind, kind)));
            } else if first_legal.is_none() && self.is_legal(&mut filled(kind, kind))? {
                first_legal = Some(kind);
            }
        }
        // Asking a rival for a card may take one of that kind, and show that they have none.
        for (own, &others) in first_legal.into_iter().cycle().zip(&self.kinds) {
            if self.agrees(filled(own, others))? {
                return Ok(Some(filled(own, others)));
            }
        }
        Ok(None)
    }

    fn agrees(&self, mut world: State) -> Result<bool> {
        Ok(self.is_legal(&mut world)?
            && went_well(self.engine.play(&mut world, Some(&self.seen.action)))?
            && world.outline() == self.seen.result)
    }

    fn is_legal(&self, world: &mut State) -> Result<bool> {
        let stage = world.flow.stage();
        Ok(went_well(self.engine.on(world, |context| context.advance(Listing::All)))?
            && world.flow.stage() == stage
            && world.legal_actions().contains(&self.seen.action))
    }
}

fn hidden_hand(world: &State, seat: usize) -> Vec<ItemId> {
    world.hand(seat).filter(|&card| !world.knows(None, card)).collect()
}

/// A rule may well fail on a hand that no deal gives. One that never finishes is too slow to try again.
fn went_well(result: Result<()>) -> Result<bool> {
    match result {
        Err(problem) if problem.is_runaway() => Err(problem),
        other => Ok(other.is_ok()),
    }
}
