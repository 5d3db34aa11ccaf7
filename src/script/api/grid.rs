//! The members of grids, their cells, and placements.

use super::{ApiMember, Call, field, query};
use crate::ruleset::GridRule;
use crate::script::vm::Datum;
use crate::state::{Object, PlaceId, Placement};
use crate::{Problem, Result};

pub(super) const GRID: &[ApiMember] = &[
    field("count", |call| call.give_number(call.state().contents(call.place()).count())),
    field("middle", |call| give_cell(call, |grid| grid.cell_at(grid.middle()))),
    query("cell", |call| {
        let near = |position| {
            let number = call.whole(position, i64::MIN..=i64::MAX)?;
            Ok::<_, Problem>(number.clamp(0, i16::MAX.into()) as i32 - 1)
        };
        let point = [near(1)?, near(2)?];
        give_cell(call, |grid| grid.cell_at(point))
    }),
    query("space", |call| {
        let index = usize::try_from(call.whole(1, i64::MIN + 1..=i64::MAX)? - 1).ok();
        give_cell(call, |grid| grid.track.get(index?).copied())
    }),
    query("most_neighbours", |call| {
        let (kind, other, through) = (call.kind(1)?, call.kind(2)?, call.optional(3, Call::kind)?);
        let most = call.state().most_neighbours(call.place(), kind, other, through);
        call.give(most.map_or(Datum::Nil, |most| Datum::Number(most as f64)))
    }),
    query("free_cells", |call| {
        let (place, state) = (call.place(), call.state());
        let (cells, window) = (state.cells(place), state.window(place));
        let all = rule(call).into_iter().flat_map(GridRule::cell_ids);
        let free = all.filter(|&cell| cells[usize::from(cell)].is_none());
        let usable =
            free.filter(|&cell| window.is_none() || state.has_room(place, &[(cell, 0)], window));
        call.give_list(usable.map(|cell| Object::Cell(place, cell)))
    }),
];

pub(super) const CELL: &[ApiMember] = &[
    field("shows", |call| {
        let (cell, state) = (this_cell(call), call.state());
        let kind = state.cells(call.place())[usize::from(cell)].map(|it| state.kind_at(cell, it));
        call.give(kind.map_or(Datum::Nil, |kind| Datum::Text(state.layout.kind_key(kind))))
    }),
    field("sort", |call| {
        let sort = rule(call).and_then(|grid| grid.sort(this_cell(call)));
        call.give(sort.map_or(Datum::Nil, |sort| Datum::Text(&sort.id)))
    }),
    field("step", |call| {
        let step = rule(call).and_then(|grid| grid.step(this_cell(call)));
        call.give(step.map_or(Datum::Nil, |step| Datum::Number(step as f64)))
    }),
    query("neighbours", |call| neighbours(call, call.place(), this_cell(call))),
    query("touching", |call| {
        let beside = &call.context.layout.adjacent(call.place())[usize::from(this_cell(call))];
        call.give_list(beside.iter().map(|&cell| Object::Cell(call.place(), cell)))
    }),
    query("cards", |call| {
        call.give_list(call.state().stack_at(call.place(), this_cell(call)).map(Object::Item))
    }),
    query("ahead", |call| {
        let steps = call.whole(1, i32::MIN.into()..=i32::MAX.into())?;
        let step = rule(call).and_then(|grid| grid.step(this_cell(call))).ok_or_else(|| {
            Problem::new("this cell is on no track").with_help("give its grid track = \"winding\"")
        })?;
        give_cell(call, |grid| grid.ahead(step, steps))
    }),
];

/// What grids and boards have in common.
pub(super) const PLACING: &[ApiMember] = &[
    query("placement", |call| {
        let (place, reach) = (call.place(), i64::from(Placement::REACH));
        let (x, y) = (call.whole(1, -reach..=reach)? as i16, call.whole(2, -reach..=reach)? as i16);
        let round = call.context.layout.tiling(place).turns();
        let is_flipped = rule(call).is_some() && call.slot(4).is_true();
        let turns = call.whole(3, 0..=i64::from(round) - 1)? as u8 + round * u8::from(is_flipped);
        call.give_object(Some(Object::Placement(Placement { place, x, y, turns })))
    }),
    query("placements", |call| {
        let (item, mut all) = (call.card(1)?, Vec::new());
        call.state().visit_placements(call.place(), item, |at| all.push(Object::Placement(at)))?;
        call.give_list(all)
    }),
    query("fits", |call| {
        call.give(Datum::Switch(
            call.state().first_placement(call.place(), call.card(1)?)?.is_some(),
        ))
    }),
];

pub(super) const PLACEMENT: &[ApiMember] = &[query("cells", |call| {
    let Object::Placement(at) = call.this else { return Ok(()) };
    let cover = call.state().cover_at(call.card(1)?, at).unwrap_or_default();
    call.give_list(cover.into_iter().map(|(cell, _)| Object::Cell(at.place, cell)))
})];

fn rule<'a>(call: &Call<'a>) -> Option<&'a GridRule> {
    call.context.layout.rule(call.place()).grid()
}

fn this_cell(call: &Call<'_>) -> u16 {
    if let Object::Cell(_, cell) = call.this { cell } else { 0 }
}

fn give_cell(call: &Call<'_>, find: impl FnOnce(&GridRule) -> Option<u16>) -> Result<()> {
    call.give_object(rule(call).and_then(find).map(|cell| Object::Cell(call.place(), cell)))
}

pub(super) fn neighbours(call: &Call<'_>, grid: PlaceId, cell: u16) -> Result<()> {
    let (through, state) = (call.optional(1, Call::kind)?, call.state());
    call.give_filled(|list| {
        state.visit_neighbours(grid, cell, through, |item| list.push(Object::Item(item)));
    })
}
