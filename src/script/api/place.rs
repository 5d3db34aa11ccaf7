//! The members of piles, and those that all places have.

use super::{ApiMember, Call, change, field, query};
use crate::Result;

use crate::state::{ItemId, Object};

/// What piles, grids and the board have in common.
pub(super) const PLACE: &[ApiMember] = &[
    field("owner", |call| {
        call.give_object(call.context.layout.owner(call.place()).map(Object::Player))
    }),
    query("cards", |call| cards(call, None)),
    query("face_up", |call| cards(call, Some(true))),
    query("face_down", |call| cards(call, Some(false))),
    query("find", find),
    query("count_face_up", count_face_up),
];

pub(super) const PILE: &[ApiMember] = &[
    change("draw", draw),
    change("shuffle", |call| call.change(|state| state.shuffle(call.place()))),
];

fn cards(call: &Call<'_>, face_up: Option<bool>) -> Result<()> {
    let (kind, state) = (call.optional(1, Call::kind_to_find)?, call.state());
    let fits = |&item: &ItemId| {
        let item = state.item(item);
        kind.is_none_or(|kind| kind == item.kind) && face_up.is_none_or(|up| up == item.face_up)
    };
    call.give_list(state.contents(call.place()).filter(fits).map(Object::Item))
}

fn count_face_up(call: &Call<'_>) -> Result<()> {
    let (kind, state) = (call.optional(1, Call::kind_to_find)?, call.state());
    let items = state.contents(call.place()).map(|item| state.item(item));
    call.give_number(
        items.filter(|item| item.face_up && kind.is_none_or(|kind| kind == item.kind)).count(),
    )
}

fn find(call: &Call<'_>) -> Result<()> {
    let (kind, state) = (call.kind_to_find(1)?, call.state());
    let found = state.contents(call.place()).find(|&item| state.item(item).kind == kind);
    call.give_object(found.map(Object::Item))
}

fn draw(call: &Call<'_>) -> Result<()> {
    let destination = call.destination(1)?;
    let drawn = call.context.next_of(call.place())?;
    if let Some(item) = drawn {
        call.touch(item, |state| state.move_item(item, destination))?;
    }
    call.give_object(drawn.map(Object::Item))
}
