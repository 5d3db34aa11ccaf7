//! The members of piles, grids and cells.

use super::{Call, Member, change, field, query};
use crate::Result;
use crate::script::vm::Datum;
use crate::state::{ItemId, Object, PlaceId};

/// What piles, grids and the board have in common.
pub(super) const PLACE: &[Member] = &[
    field("owner", |call| {
        call.give_object(call.context.layout.owner(call.place()).map(Object::Player))
    }),
    query("cards", |call| cards(call, None)),
    query("face_up", |call| cards(call, Some(true))),
    query("face_down", |call| cards(call, Some(false))),
    query("find", find),
    query("count_face_up", count_face_up),
];

pub(super) const PILE: &[Member] = &[
    change("draw", draw),
    change("shuffle", |call| call.change(|state| state.shuffle(call.place()))),
];

pub(super) const GRID: &[Member] = &[
    field("count", |call| {
        call.give_number(call.state().cells(call.place()).iter().flatten().count())
    }),
    query("cell", cell),
    query("most_neighbours", |call| {
        let (kind, other, through) = (call.kind(1)?, call.kind(2)?, call.optional(3, Call::kind)?);
        let most = call.state().most_neighbours(call.place(), kind, other, through);
        call.give(most.map_or(Datum::Nil, |most| Datum::Number(most as f64)))
    }),
    query("free_cells", |call| {
        let (grid, state) = (call.place(), call.state());
        let free = state.cells(grid).iter().zip(0..).filter(|(item, _)| item.is_none());
        call.give_list(free.map(|(_, cell)| Object::Cell(grid, cell)))
    }),
];

pub(super) const CELL: &[Member] = &[query("neighbours", |call| match call.this {
    Object::Cell(grid, cell) => neighbours(call, grid, cell),
    _ => call.give_list([]),
})];

fn cards(call: &Call<'_>, face_up: Option<bool>) -> Result<()> {
    let (kind, state) = (call.optional(1, Call::kind)?, call.state());
    let fits = |&item: &ItemId| {
        let item = state.item(item);
        kind.is_none_or(|kind| kind == item.kind) && face_up.is_none_or(|up| up == item.face_up)
    };
    call.give_list(state.contents(call.place()).filter(fits).map(Object::Item))
}

fn count_face_up(call: &Call<'_>) -> Result<()> {
    let (kind, state) = (call.optional(1, Call::kind)?, call.state());
    let items = state.contents(call.place()).map(|item| state.item(item));
    call.give_number(
        items.filter(|item| item.face_up && kind.is_none_or(|kind| kind == item.kind)).count(),
    )
}

fn find(call: &Call<'_>) -> Result<()> {
    let (kind, state) = (call.kind(1)?, call.state());
    let found = state.contents(call.place()).find(|&item| state.item(item).kind == kind);
    call.give_object(found.map(Object::Item))
}

fn draw(call: &Call<'_>) -> Result<()> {
    let destination = call.destination(1)?;
    let drawn = call
        .context
        .state
        .borrow_mut()
        .pick(call.place(), call.context.journal.borrow_mut().as_mut())?;
    if let Some(item) = drawn {
        call.touch(item, |state| state.move_item(item, destination))?;
    }
    call.give_object(drawn.map(Object::Item))
}

fn cell(call: &Call<'_>) -> Result<()> {
    let (x, y) = (call.whole(1, i64::MIN..=i64::MAX)?, call.whole(2, i64::MIN..=i64::MAX)?);
    let grid = call.context.layout.rule(call.place()).grid();
    let inside = grid.filter(|grid| {
        (1..=grid.columns.into()).contains(&x) && (1..=grid.rows.into()).contains(&y)
    });
    call.give_object(
        inside.map(|grid| Object::Cell(call.place(), (y as u16 - 1) * grid.columns + x as u16 - 1)),
    )
}

pub(super) fn neighbours(call: &Call<'_>, grid: PlaceId, cell: u16) -> Result<()> {
    let (through, state) = (call.optional(1, Call::kind)?, call.state());
    call.give_filled(|list| {
        state.visit_neighbours(grid, cell, through, |item| list.push(Object::Item(item)));
    })
}
