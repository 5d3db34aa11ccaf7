//! Finds the legal moves that take a thing to a place, so that they can be made by dragging it.

use serde::Serialize;

use super::Spot;
use super::sprites::Sprites;
use crate::script::Engine;
use crate::state::{Action, At, ItemId, Object, State};

/// The most actions that are tried, for one scene, to see where they take a thing.
const MOST_TRIED: usize = 64;

/// How an offer is played by dragging.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Drag {
    /// What is dragged.
    pub from: Spot,
    /// Where it is let go. With none, the offer only picks it up, and is played as the drag begins.
    /// The next scene then says where the thing that [is carried](super::Sprite::is_carried) can go.
    pub to: Option<Spot>,
}

pub(super) struct DragFinder<'a> {
    engine: &'a Engine,
    sprites: &'a Sprites<'a>,
    /// A game that the viewer cannot tell from the true one.
    guess: &'a State,
    left: usize,
}

impl<'a> DragFinder<'a> {
    pub fn new(engine: &'a Engine, sprites: &'a Sprites<'a>, guess: &'a State) -> Self {
        Self { engine, sprites, guess, left: MOST_TRIED }
    }

    /// The drag of an action, if it has one, and whether what it picks up would have nowhere to go.
    pub fn find(&mut self, action: &Action, carried: Option<ItemId>) -> (Option<Drag>, bool) {
        let spot = |object| self.sprites.find(object).first().copied();
        let target = action.target.object().and_then(spot);
        let from = carried.map_or(target, |item| spot(Object::Item(item)));
        let Some(from @ (Spot::Table { .. } | Spot::Board { .. })) = from else {
            return (None, false);
        };
        match target.filter(|&to| carried.is_some() && to != from) {
            Some(Spot::Seat { .. }) => (None, false),
            Some(to) => (Some(Drag { from, to: Some(to) }), false),
            None => self.try_out(action, from, carried).unwrap_or_default(),
        }
    }

    fn try_out(
        &mut self,
        action: &Action,
        from: Spot,
        carried: Option<ItemId>,
    ) -> Option<(Option<Drag>, bool)> {
        self.left = self.left.checked_sub(1)?;
        let (before, mut after) = (self.guess, self.guess.clone());
        after.presume_choices();
        if self.engine.apply(&mut after, action).is_err() {
            // A rule that fails may be slow about it.
            self.left = 0;
            return None;
        }
        let thing = match action.target.object().filter(|_| carried.is_none()) {
            Some(Object::Place(pile)) => {
                before.contents(pile).find(|&it| after.item(it).at != At::Pile(pile))
            }
            Some(Object::Cell(grid, cell)) => before.cells(grid)[usize::from(cell)],
            Some(Object::Item(item)) => Some(item),
            _ => carried,
        }?;
        let goes_on = (after.seat_to_act(), after.turn()) == (before.seat_to_act(), before.turn());
        let next = goes_on.then(|| self.engine.briefing(&after).ok()).flatten();
        let putting =
            Vec::from_iter(next.iter().flat_map(|it| &it.carried).filter(|it| it.1 == thing));
        if !putting.is_empty() && carried.is_none() {
            let is_placing = |next: &Action| {
                putting.iter().any(|it| it.0 == next.rule) && next.target.object().is_some()
            };
            let is_stuck = !after.legal_actions().iter().any(is_placing)
                && self.sprites.state.knows(self.sprites.viewer, thing);
            return Some((Some(Drag { from, to: None }), is_stuck));
        }
        let to = match after.item(thing).at {
            At::Pile(pile) => Object::Place(pile),
            At::Cell(grid, cell) => Object::Cell(grid, cell),
            _ => return None,
        };
        let has_moved = after.item(thing).at != before.item(thing).at;
        let to = self.sprites.find(to).first().copied().filter(|&to| has_moved && to != from)?;
        Some((Some(Drag { from, to: Some(to) }), false))
    }
}
