//! The members that cards, tiles and pieces share.

use super::{Call, Member, change, field, place, query};
use crate::Result;
use crate::state::{At, ItemId, Object, State};

pub(super) const CARD: &[Member] = &[
    field("owner", |call| {
        call.give_object(call.state().item(call.item()).owner.map(Object::Player))
    }),
    field("place", |call| {
        call.give_object(match at(call) {
            At::Pile(place) | At::Cell(place, _) => Some(Object::Place(place)),
            At::Board(_) | At::Zone(..) => call.context.layout.board().map(Object::Place),
            At::Waiting(_) | At::Removed => None,
        })
    }),
    field("cell", |call| match at(call) {
        At::Cell(grid, cell) => call.give_object(Some(Object::Cell(grid, cell))),
        _ => call.give_object(None),
    }),
    field("zone", |call| match at(call) {
        At::Zone(tile, zone) => call.give_object(Some(Object::Zone(tile, zone))),
        _ => call.give_object(None),
    }),
    query("neighbours", |call| match at(call) {
        At::Cell(grid, cell) => place::neighbours(call, grid, cell),
        _ => call.give_list([]),
    }),
    change("move", |call| {
        let destination = call.destination(1)?;
        alter(call, |state, item| state.move_item(item, destination))
    }),
    change("remove", |call| alter(call, State::remove)),
    change("hide", |call| alter(call, State::hide)),
    change("reveal", |call| {
        let viewer = call.optional(1, Call::player)?;
        alter(call, |state, item| {
            match viewer {
                Some(seat) => state.show(item, seat),
                None => state.reveal(item),
            }
            Ok(())
        })
    }),
];

fn at(call: &Call<'_>) -> At {
    call.state().item(call.item()).at
}

fn alter(call: &Call<'_>, work: impl FnOnce(&mut State, ItemId) -> Result<()>) -> Result<()> {
    call.touch(call.item(), |state| work(state, call.item()))
}
