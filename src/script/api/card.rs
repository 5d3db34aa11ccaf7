//! The members that cards, tiles and pieces share.

use super::{ApiMember, Call, change, field, grid, query};
use crate::Result;
use crate::script::vm::Datum;
use crate::state::{At, ItemId, Object, State, Value};

pub(super) const CARD: &[ApiMember] = &[
    field("owner", |call| {
        call.give_object(call.state().item(call.item()).owner.map(Object::Player))
    }),
    field("place", |call| call.give_object(call.state().place_of(call.item()).map(Object::Place))),
    field("on", |call| match at(call) {
        At::On(bearer) => call.give_object(Some(Object::Item(bearer))),
        _ => call.give_object(None),
    }),
    field("level", |call| call.give_number(call.state().level(call.item()))),
    field("weight", |call| call.give_number(call.state().kind(call.item()).piece.weight)),
    field("face", |call| call.give_value(&Value::from_json(call.state().face(call.item())))),
    query("load", |call| call.give_list(call.state().riders(call.item()).map(Object::Item))),
    query("cells", |call| {
        let (At::Cell(grid, _), cover) = (at(call), call.state().cover(call.item())) else {
            return call.give_list([]);
        };
        call.give_list(cover.into_iter().map(|(cell, _)| Object::Cell(grid, cell)))
    }),
    change("roll", |call| {
        let journal = &call.context.journal;
        alter(call, |state, die| state.roll_die(die, journal.borrow_mut().as_mut()))?;
        call.give_value(&Value::from_json(call.state().face(call.item())))
    }),
    change("turn_to", |call| {
        let face = call.context.read(call.slot(1))?;
        alter(call, |state, die| state.turn_die(die, &face))
    }),
    field("flipped", |call| {
        let (state, layout) = (call.state(), &call.context.layout);
        let at = state.placement(call.item());
        call.give(Datum::Switch(at.is_some_and(|at| at.turns >= layout.tiling(at.place).turns())))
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
        At::Cell(grid, cell) => grid::neighbours(call, grid, cell),
        _ => call.give_list([]),
    }),
    change("move", |call| {
        let destination = call.destination(1)?;
        alter(call, |state, item| state.move_item(item, destination))
    }),
    change("remove", |call| {
        alter(call, |state, item| {
            state.remove(item);
            Ok(())
        })
    }),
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
