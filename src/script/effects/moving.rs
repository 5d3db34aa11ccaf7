//! Moves things for steps: to a place, from the top of a pile, and from hand to hand.

use super::run::Doer;
use crate::Result;
use crate::language::effect::{Destination, Site};
use crate::language::pattern::Whose;
use crate::language::syntax::WayUp;
use crate::language::words::{Noun, log};
use crate::script::context::Context;
use crate::state::{At, ItemId, Object, PlaceId, Placement, Seat, State, Value};

impl Context {
    /// The place that a destination names, unless it is a part of one.
    pub(super) fn place(&self, to: &Destination, doer: Doer<'_>) -> Result<Option<PlaceId>> {
        Ok(match to.site {
            Site::Place(Some(rule)) if to.owner == Whose::Mine => {
                self.layout.place(rule, Some(doer.seat))
            }
            Site::Place(Some(rule)) => self
                .players(to.owner, doer)?
                .next()
                .and_then(|owner| self.layout.place(rule, Some(owner))),
            Site::Remembered(slot) => match doer.memory[slot].objects().next() {
                Some(Object::Place(place)) => Some(place),
                _ => None,
            },
            Site::Place(None) | Site::Home => None,
        })
    }

    /// Moves an item, and gives the place that it went to.
    pub(super) fn put(
        &self,
        card: ItemId,
        to: &Destination,
        doer: Doer<'_>,
    ) -> Result<Option<Object>> {
        let place = self.place(to, doer)?;
        let spot = {
            let state = self.state.borrow();
            let is_piece = state.is_piece(card);
            match (to.site, place) {
                (_, Some(place)) if self.layout.rule(place).pile().is_some() => {
                    Some(Object::Place(place))
                }
                (_, Some(place))
                    if self.layout.rule(place).is_board()
                        && state.contents(place).next().is_none() =>
                {
                    Some(Object::Placement(Placement { place, x: 0, y: 0, turns: 0 }))
                }
                (_, Some(place)) => {
                    state.first_placement(place, card).ok().flatten().map(Object::Placement)
                }
                (Site::Home, _) => {
                    let owner = state.item(card).owner.or(Some(doer.seat));
                    state
                        .kind(card)
                        .home
                        .and_then(|rule| self.layout.place(rule, owner))
                        .map(Object::Place)
                }
                (Site::Remembered(slot), _) => match doer.memory[slot].objects().next() {
                    Some(Object::Item(other)) if !is_piece => position(&state, other),
                    other => other,
                },
                (Site::Place(_), None) => None,
            }
        };
        let Some(spot) = spot else { return Ok(None) };
        let moved = self.touch(card, |state| settle(state, card, spot, to.face));
        let whole_place = self.state.borrow().place_of(card).map(Object::Place);
        Ok(whole_place.filter(|_| moved.is_ok()))
    }

    pub(super) fn swap(&self, first: ItemId, second: ItemId) -> Result<bool> {
        let mut swapped = self.state.borrow().clone();
        let before = [first, second].map(|it| *swapped.item(it));
        let Some((here, there)) =
            position(&swapped, first).zip(position(&swapped, second)).filter(|_| first != second)
        else {
            return Ok(false);
        };
        let face = |item: usize| {
            matches!(before[item].at, At::Cell(..)).then_some(if before[item].face_up {
                WayUp::Up
            } else {
                WayUp::Down
            })
        };
        swapped.remove(first);
        if settle(&mut swapped, second, here, face(1))
            .and_then(|()| settle(&mut swapped, first, there, face(0)))
            .is_err()
        {
            return Ok(false);
        }
        self.rearrange(|state| {
            *state = swapped;
            Ok(())
        })?;
        self.note_change(first, before[0])?;
        self.note_change(second, before[1]).map(|()| true)
    }

    /// Puts an item on a chosen target, and says whether that could be done.
    pub(super) fn put_on(
        &self,
        card: ItemId,
        target: Object,
        replaced: Option<&Destination>,
        face: WayUp,
        doer: Doer<'_>,
    ) -> Result<bool> {
        let is_piece = self.state.borrow().is_piece(card);
        let spot = match target {
            Object::Item(old) if replaced.is_some() || !is_piece => {
                let spot = position(&self.state.borrow(), old);
                replaced.map(|pile| self.put(old, pile, doer)).transpose()?;
                spot
            }
            _ => Some(target),
        };
        Ok(spot.is_some_and(|spot| {
            self.touch(card, |state| settle(state, card, spot, Some(face))).is_ok()
        }))
    }

    /// The cards that would be shuffled into a pile if it ran out.
    fn spare_cards(&self, pile: PlaceId) -> Vec<ItemId> {
        let (state, layout) = (self.state.borrow(), &self.layout);
        let Some((rule, leaving)) = layout.rule(pile).pile().and_then(|it| it.remade_from) else {
            return Vec::new();
        };
        let is_source = |&place: &PlaceId| {
            let owners = layout.owner(place).zip(layout.owner(pile));
            layout.rule_index(place) == rule && owners.is_none_or(|(a, b)| a == b)
        };
        let spare = |place| {
            state.contents(place).take(state.contents(place).count().saturating_sub(leaving))
        };
        layout.place_ids().filter(is_source).flat_map(spare).collect()
    }

    /// How many cards can be drawn from a pile.
    pub(super) fn drawable(&self, pile: PlaceId) -> usize {
        self.state.borrow().contents(pile).count() + self.spare_cards(pile).len()
    }

    /// The card that is drawn next from a pile, which is remade first if it has run out.
    pub fn next_of(&self, pile: PlaceId) -> Result<Option<ItemId>> {
        let is_empty = self.state.borrow().contents(pile).next().is_none();
        let spare = if is_empty { self.spare_cards(pile) } else { Vec::new() };
        let source = spare.first().and_then(|&card| self.state.borrow().place_of(card));
        if let Some(source) = source {
            for card in spare {
                self.touch(card, |state| state.move_item(card, Object::Place(pile)))?;
            }
            // A face-up pile keeps its order.
            _ = self.rearrange(|state| state.shuffle(pile));
            self.announce(log::REMADE, || {
                [source, pile].map(|it| Value::Object(Object::Place(it))).into()
            })?;
        }
        self.state.borrow_mut().pick(pile, self.journal.borrow_mut().as_mut())
    }

    /// Draws as many as there are, and as have room, of some cards.
    pub(super) fn draw(
        &self,
        number: i64,
        pile: PlaceId,
        to: &Destination,
        doer: Doer<'_>,
    ) -> Result<Vec<ItemId>> {
        let (held, mut drawn) = (self.state.borrow().contents(pile).count() as i64, Vec::new());
        for _ in 0..if number > held { number.min(self.drawable(pile) as i64) } else { number } {
            match self.next_of(pile)? {
                Some(card) if self.put(card, to, doer)?.is_some() => drawn.push(card),
                _ => break,
            }
        }
        Ok(drawn)
    }

    /// How many more cards a place takes until it holds `up_to`, or is full.
    pub(super) fn room_in(&self, place: PlaceId, up_to: Option<i64>) -> i64 {
        let (state, rule) = (self.state.borrow(), self.layout.rule(place));
        let held = state.contents(place).count() as i64;
        let free = |grid: &crate::ruleset::GridRule| {
            grid.cell_ids().filter(|&cell| state.cells(place)[usize::from(cell)].is_none()).count()
                as i64
        };
        let most = rule.grid().map_or(if rule.is_board() { 1 - held } else { i64::MAX }, free);
        up_to.map_or(most, |up_to| most.min(up_to - held))
    }

    /// Has everybody hand a pile of theirs on at the same time.
    pub(super) fn pass_on(&self, rule: usize, to: Whose) -> Result<()> {
        let out = self.state.borrow().flow.effects.rota.out;
        let seats = (0..self.layout.players as Seat).filter(|seat| out >> seat & 1 == 0);
        let mut piles =
            Vec::from_iter(seats.filter_map(|seat| self.layout.place(rule, Some(seat))));
        let cards = Vec::from_iter(
            piles.iter().map(|&it| Vec::from_iter(self.state.borrow().contents(it))),
        );
        if piles.len() < 2 || cards.iter().all(Vec::is_empty) {
            return Ok(());
        }
        if to == Whose::Next {
            piles.rotate_left(1);
        } else {
            piles.rotate_right(1);
        }
        let before =
            Vec::from_iter(cards.iter().flatten().map(|&it| (it, *self.state.borrow().item(it))));
        // All hands are emptied first. If two were ever in one pile, nobody could tell them apart.
        self.rearrange(|state| {
            before.iter().for_each(|&(card, _)| state.remove(card));
            let mut moves = cards
                .iter()
                .zip(piles)
                .flat_map(|(cards, pile)| cards.iter().map(move |&it| (it, pile)));
            moves.try_for_each(|(card, pile)| state.move_item(card, Object::Place(pile)))
        })?;
        before.into_iter().try_for_each(|(card, before)| self.note_change(card, before))?;
        let name = Noun::new(&self.ruleset().places[rule].name, None).one;
        self.announce(log::PASSED_ON, || vec![Value::Text(name.into())])
    }
}

/// Where another item could take this one's place.
pub(super) fn position(state: &State, item: ItemId) -> Option<Object> {
    match state.item(item).at {
        At::Pile(pile) => Some(Object::Place(pile)),
        At::Cell(grid, cell) => Some(Object::Cell(grid, cell)),
        At::Zone(tile, zone) => Some(Object::Zone(tile, zone)),
        At::On(bearer) => Some(Object::Item(bearer)),
        At::Board(_) | At::Waiting(_) | At::Removed => None,
    }
}

/// Moves an item. Outside a pile it lies as `face` says, or else face up unless it comes from a cell.
fn settle(state: &mut State, item: ItemId, to: Object, face: Option<WayUp>) -> Result<()> {
    let was_in_cell = matches!(state.item(item).at, At::Cell(..));
    state.move_item(item, to)?;
    match (state.item(item).at, face) {
        (At::Cell(..) | At::On(_), Some(WayUp::Down)) => state.hide(item)?,
        (At::Cell(..) | At::On(_), _) if face.is_some() || !was_in_cell => state.reveal(item),
        _ => {}
    }
    Ok(())
}
