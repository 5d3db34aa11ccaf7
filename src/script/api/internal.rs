//! Native functions that only the prelude calls.

use super::{ApiMember, Call, change, query};
use crate::ruleset::Bearer;
use crate::script::context::{IdList, SecretUse};
use crate::script::vm::Datum;
use crate::state::{Object, Value};
use crate::{Problem, Result};

pub(super) const INTERNAL: &[ApiMember] = &[
    query("fail", |call| Err(Problem::new(call.text(0)?).with_help(call.text(1)?))),
    query("unknown", unknown),
    query("describe", describe),
    query("comes_before", comes_before),
    query("is_list", |call| call.give(Datum::Switch(call.slot(0).is_list()))),
    query("check_loop", check_loop),
    query("out_of_memory", |call| {
        call.context.vm.halt_out_of_memory();
        Ok(())
    }),
    query("print", print),
    change("divert", |call| {
        let index = call.whole(0, 0..=call.context.ruleset().effects.all.len() as i64 - 1)?;
        let seat = call.state().flow.seat;
        call.give(Datum::Switch(call.context.start_effect(index as usize, Value::Nil, seat)?))
    }),
    query("variable", |call| {
        let value = match variable(call, false)? {
            VariableSlot::Own(index) => call.state().variables[index].clone(),
            VariableSlot::On(variable) => call.state().value_on(call.this, variable),
        };
        call.give_value(&value)
    }),
    change("set_variable", |call| {
        let (slot, value) = (variable(call, true)?, call.context.read_stored(call.slot(2))?);
        let state = &mut call.context.state.borrow_mut();
        match slot {
            VariableSlot::Own(index) => state.variables[index] = value,
            VariableSlot::On(variable) => state.set_value_on(call.this, variable, value)?,
        }
        Ok(())
    }),
];

fn unknown(call: &Call<'_>) -> Result<()> {
    let mut known = Vec::new();
    call.slot(2).for_each_item(|name| {
        known.extend(name.text().filter(|name| !name.starts_with("__")).map(str::to_owned));
        Ok::<_, Problem>(())
    })?;
    let (what, name) = (call.text(0)?, call.text(1)?);
    let problem = Problem::unknown(what, name, known);
    // The usual slip with a place is to look for it on the wrong owner.
    Err(
        match call.context.ruleset().places.get(name).filter(|_| what.contains("field or function"))
        {
            Some(place) if place.per_player => problem.with_help(format!("write player.{name}")),
            Some(_) => problem.with_help(format!("write game.{name}")),
            None => problem,
        },
    )
}

/// The name of an object, or nil for any other value. Rules may know what players do not.
fn describe(call: &Call<'_>) -> Result<()> {
    let name = call.context.mirror.object(call.slot(0)).map(|object| match object {
        Object::Item(item) => call.state().kind(item).name.clone(),
        _ => call.state().describe(&Value::Object(object), None),
    });
    call.give(name.as_deref().map_or(Datum::Nil, Datum::Text))
}

fn comes_before(call: &Call<'_>) -> Result<()> {
    call.context.sorted_by_id.set(true);
    match [0, 1].map(|position| call.context.mirror.object(call.slot(position))) {
        [Some(first), Some(second)] => call.give(Datum::Switch(first < second)),
        _ => Err(Problem::new("these keys have no order, so games could not be repeated")
            .with_help("as keys, use numbers, texts or things on the table")),
    }
}

/// A loop over a table visits its entries in order, so it must not promise anything else.
fn check_loop(call: &Call<'_>) -> Result<()> {
    let table = call.slot(0);
    match [c"__iter", c"__call"].into_iter().find(|name| table.has_metafield(name)) {
        Some(name) if call.context.mirror.object(table).is_none() => {
            Err(Problem::new(format!("a loop cannot use a table's {}", name.to_string_lossy()))
                .with_help("loop over ipairs(list), pairs(table) or a function"))
        }
        _ => Ok(()),
    }
}

fn print(call: &Call<'_>) -> Result<()> {
    const MOST_LINES: usize = 200;
    if let Some(journal) = call.context.journal.borrow_mut().as_mut()
        && journal.printed.len() < MOST_LINES
    {
        journal.printed.push((call.caller().0, call.text(0)?.to_owned()));
    }
    Ok(())
}

/// Where a variable is kept.
enum VariableSlot {
    /// At this index among those of the game and the players.
    Own(usize),
    /// With a card, cell or zone, under this index of its rule.
    On(usize),
}

/// The variable that argument 1 names, of whatever argument 0 is.
fn variable(call: &Call<'_>, is_written: bool) -> Result<VariableSlot> {
    let variables = &call.context.ruleset().variables;
    let name = || call.text(1).unwrap_or_default();
    let index = call.id(1, IdList::Variables).map_err(|problem| match problem.help() {
        Some(_) => problem,
        None => problem.with_help(format!("declare it in the TOML: [variables.{}]", name())),
    })?;
    let first = index * call.context.layout.players;
    let owner = match (call.this, variables[index].per_player, variables[index].on) {
        (Object::Game, false, None) => return Ok(VariableSlot::Own(first)),
        (Object::Player(seat), true, _) => {
            if variables[index].is_secret {
                call.context.secret_use.update(|used| SecretUse {
                    owners: used.owners | 1 << seat,
                    has_written: used.has_written || is_written,
                });
            }
            return Ok(VariableSlot::Own(first + usize::from(seat)));
        }
        (Object::Item(_), _, Some(Bearer::Cards))
        | (Object::Cell(..), _, Some(Bearer::Cells))
        | (Object::Zone(..), _, Some(Bearer::Zones)) => return Ok(VariableSlot::On(index)),
        (_, true, _) => "player",
        (.., Some(Bearer::Cards)) => "card",
        (.., Some(Bearer::Cells)) => "cell",
        (.., Some(Bearer::Zones)) => "zone",
        (.., None) => "game",
    };
    let name = name();
    let message = match owner {
        "game" => format!("\"{name}\" is shared"),
        _ => format!("each {owner} has a \"{name}\""),
    };
    Err(Problem::new(message).with_help(format!("write {owner}.vars.{name}")))
}
