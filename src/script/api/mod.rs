//! The Lua API: every function and changing field of the objects that rules see.
//!
//! Each file lists the members of its classes as plain Rust functions of a [`Call`].

mod board;
mod call;
mod card;
mod game;
mod grid;
mod internal;
mod place;
mod scoring;

use std::rc::Rc;

use mlua::{Function, Table};

use super::context::{Context, Mode};
use super::mirror::ObjectClass;
use crate::{Problem, Result};
use call::Call;

/// A function of a class, or a field whose value must be looked up.
struct ApiMember {
    name: &'static str,
    /// What a rule must be allowed to do in order to call it; none for a field.
    needs: Option<Mode>,
    run: fn(&Call<'_>) -> Result<()>,
}

const fn field(name: &'static str, run: fn(&Call<'_>) -> Result<()>) -> ApiMember {
    ApiMember { name, needs: None, run }
}

/// A function that only looks at the game.
const fn query(name: &'static str, run: fn(&Call<'_>) -> Result<()>) -> ApiMember {
    ApiMember { name, needs: Some(Mode::Look), run }
}

/// A function that changes the game.
const fn change(name: &'static str, run: fn(&Call<'_>) -> Result<()>) -> ApiMember {
    ApiMember { name, needs: Some(Mode::Change), run }
}

impl ObjectClass {
    /// The names of all its fields and functions.
    #[cfg(test)]
    pub fn members(self) -> impl Iterator<Item = &'static str> {
        let (fixed, _) = self.parts();
        fixed.iter().copied().chain(self.natives().map(|member| member.name))
    }

    fn natives(self) -> impl Iterator<Item = &'static ApiMember> {
        self.parts().1.iter().copied().flatten()
    }

    /// The fields that its table holds, and the lists of its other members.
    fn parts(self) -> (&'static [&'static str], &'static [&'static [ApiMember]]) {
        match self {
            Self::Game => (&["players", "categories", "decks", "vars"], &[game::GAME]),
            Self::Player => (&["number", "next", "team", "vars"], &[]),
            Self::Pile => (&["id", "top", "count"], &[place::PLACE, place::PILE]),
            Self::Grid => {
                (&["id", "columns", "rows", "cells"], &[place::PLACE, grid::PLACING, grid::GRID])
            }
            Self::Board => (&["id", "last", "count"], &[place::PLACE, grid::PLACING, board::BOARD]),
            Self::Cell => (&["x", "y", "index", "grid", "card", "vars"], &[grid::CELL]),
            Self::Card => {
                (&["kind", "name", "face_up", "zones", "vars"], &[card::CARD, board::TILE])
            }
            Self::Zone => (&["terrain", "tile", "vars"], &[board::ZONE]),
            Self::Region => (&["kind"], &[board::REGION]),
            Self::Placement => (&["x", "y", "rotation", "flipped", "place"], &[grid::PLACEMENT]),
        }
    }
}

/// The prelude's arguments: its own native functions, and each class's methods and getters.
pub(super) fn bind(context: &Rc<Context>) -> mlua::Result<(Table, Table, Table)> {
    let lua = &context.vm.lua;
    let (own, methods, getters) = (lua.create_table()?, lua.create_table()?, lua.create_table()?);
    for member in internal::INTERNAL {
        own.raw_set(member.name, native(context, None, member)?)?;
    }
    for class in ObjectClass::ALL {
        let (class_methods, class_getters) = (lua.create_table()?, lua.create_table()?);
        for member in class.natives() {
            let table = if member.needs.is_some() { &class_methods } else { &class_getters };
            table.raw_set(member.name, native(context, Some(class), member)?)?;
        }
        methods.raw_set(class.name(), class_methods)?;
        getters.raw_set(class.name(), class_getters)?;
    }
    Ok((own, methods, getters))
}

/// The natives that `scoring.lua` is built on.
pub(super) fn bind_scoring(context: &Rc<Context>) -> mlua::Result<Table> {
    let natives = scoring::SCORING.iter().map(|it| Ok((it.name, native(context, None, it)?)));
    context.vm.lua.create_table_from(natives.collect::<mlua::Result<Vec<_>>>()?)
}

fn native(
    context: &Rc<Context>,
    class: Option<ObjectClass>,
    member: &'static ApiMember,
) -> mlua::Result<Function> {
    // The context owns the machine that owns this function, so a strong reference would leak both.
    let weak = Rc::downgrade(context);
    context.vm.native(move |stack| {
        let Some(context) = weak.upgrade() else { return Ok(()) };
        let outcome = Call::new(&context, stack, class, member.name).and_then(|call| {
            check_mode(&context, member)?;
            (member.run)(&call)
        });
        outcome.map_err(|problem| {
            let message = problem.message().to_owned();
            context.raised.replace(Some(problem));
            message
        })
    })
}

#[inline]
fn check_mode(context: &Context, member: &ApiMember) -> Result<()> {
    match member.needs.filter(|&needed| needed > context.mode.get()) {
        None => Ok(()),
        Some(Mode::Arrange) => {
            Err(Problem::new(format!("only rules.read_position can use {}", member.name)))
        }
        Some(_) => Err(Problem::new(format!(
            "this rule may look at the game, but not change it with {}",
            member.name
        ))
        .with_help("change the game in the set-up, an effect, enter or otherwise")),
    }
}
