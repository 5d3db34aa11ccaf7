//! Lays out the table and the variables that a scenario describes. Things go by their names in logs.

use super::keys::Scenario;
use crate::ruleset::{Bearer, Node, Port};
use crate::script::Engine;
use crate::state::{At, ItemId, Object, PlaceId, Placement, State, Value};
use crate::{Problem, Result};

pub(super) fn lay_out(
    engine: &Engine,
    state: &mut State,
    scenario: &Scenario,
    node: &Node,
) -> Result<()> {
    if ["table", "variables", "phase", "player"].iter().all(|key| node.get(key).is_none()) {
        return Ok(());
    }
    let mut places = Vec::new();
    for (key, entries) in node.section("table") {
        let place = find_place(state, key).map_err(|it| it.at(entries.key_location()))?;
        Vec::from_iter(state.contents(place)).into_iter().rev().for_each(|item| state.remove(item));
        places.push((place, entries, &scenario.table[key]));
    }
    for (place, entries, texts) in places {
        let mut listed = Vec::from_iter(texts.iter().zip(entries.items()).enumerate());
        // A pile is written from the top, as under `piles`.
        if state.pile(place).is_some() {
            listed.sort_by_key(|(index, (text, _))| (text.contains(" on "), usize::MAX - index));
        }
        for (row, (text, entry)) in listed {
            put_entry(state, place, row, text).map_err(|problem| problem.at(entry.location()))?;
        }
    }
    for (key, value) in &scenario.variables {
        let written = write_variable(state, key, Value::from_json(Some(value)));
        written.map_err(|problem| problem.at(node.near("variables").near(key).key_location()))?;
    }
    let seat = scenario.player.map(|number| seat(state, &number.to_string()));
    let seat = seat.transpose().map_err(|problem| problem.at(node.near("player").location()))?;
    engine
        .resume(state, scenario.phase.as_deref(), seat)
        .map_err(|it| it.at(node.near("phase").location()))
}

/// An entry is "thing at where", "thing on where", a row of a grid, or a card of a pile.
fn put_entry(state: &mut State, place: PlaceId, row: usize, text: &str) -> Result<()> {
    let key = state.layout.place_key(place).to_owned();
    if let Some((thing, at)) = text.split_once(" at ") {
        let at = format!("{key}/{}", at.trim());
        let placement = [at.clone(), format!("{at}/r0")]
            .into_iter()
            .find_map(|it| Placement::from_key(&state.layout, &it));
        let to = placement.map_or_else(|| find(state, &at), |at| Ok(Object::Placement(at)))?;
        put(state, thing.trim(), to)
    } else if let Some((thing, below)) = text.split_once(" on ") {
        let below = item_at(state, find(state, &format!("{key}/{}", below.trim()))?)?;
        let top = std::iter::successors(Some(below), |&it| state.riders(it).last()).last();
        put(state, thing.trim(), Object::Item(top.unwrap_or(below)))
    } else if state.pile(place).is_some() {
        put(state, text.trim(), Object::Place(place))
    } else if state.layout.rule(place).is_board() {
        Err(Problem::new("this needs a place on the board").with_help("write \"tile at 0,0/r1\""))
    } else {
        let words = text.split_whitespace().zip(1..).filter(|(word, _)| *word != ".");
        words.into_iter().try_for_each(|(word, column)| {
            let cell = find(state, &format!("{key}/{column},{}", row + 1))?;
            word.split('+').try_for_each(|thing| put(state, thing, cell))
        })
    }
}

/// A thing is a kind's id, with "?" before it if it is face down, and "@2" after it if it is a player's.
fn put(state: &mut State, thing: &str, to: Object) -> Result<()> {
    let (id, owner) = thing.split_once('@').map_or((thing, None), |(id, owner)| (id, Some(owner)));
    let (is_down, id) = (id.starts_with('?'), id.trim_start_matches('?'));
    let (layout, owner) = (state.layout.clone(), owner.map(|it| seat(state, it)).transpose()?);
    let unknown = || Problem::unknown("card, tile or piece", id, layout.ruleset.kinds.keys());
    let kind = layout.find_kind(id).ok_or_else(unknown)?;
    // It comes from its pile, so that the game has no more copies than it should.
    let home = layout.kind(kind).home.and_then(|rule| layout.place(rule, owner));
    let home = home.filter(|&pile| to != Object::Place(pile));
    let spare = home.and_then(|pile| state.contents(pile).find(|&it| state.item(it).kind == kind));
    let item = spare.map_or_else(|| state.create(kind), Ok)?;
    if !is_down && !matches!(to, Object::Place(_)) {
        state.reveal(item);
    }
    state.move_item(item, to)?;
    if is_down {
        state.hide(item)?;
    }
    let item = &mut state.items[usize::from(item)];
    item.owner = owner.or(item.owner);
    Ok(())
}

fn seat(state: &State, number: &str) -> Result<u8> {
    let seat = number.parse::<u8>().ok().filter(|&it| (1..=state.players()).contains(&it.into()));
    seat.map(|it| it - 1).ok_or_else(|| Problem::new(format!("there is no player {number}")))
}

fn find_place(state: &State, key: &str) -> Result<PlaceId> {
    let known = state.layout.place_ids().map(|place| state.layout.place_key(place));
    state.layout.find_place(key).ok_or_else(|| Problem::unknown("pile, grid or board", key, known))
}

/// A cell such as `field#1/2,3`, a laid tile or a zone of it, or a card such as `market/apple`.
fn find(state: &State, key: &str) -> Result<Object> {
    let missing = || {
        Problem::new(format!("there is nothing at \"{key}\""))
            .with_help("write it like \"field#1/2,3\"")
    };
    let mut parts = key.split('/');
    let (place, name) =
        (find_place(state, parts.next().unwrap_or_default())?, parts.next().unwrap_or_default());
    let at =
        Placement::from_key(&state.layout, &format!("{}/{name}/r0", state.layout.place_key(place)));
    let found = match (at, state.layout.rule(place).grid()) {
        (Some(at), Some(grid)) => {
            grid.cell_at(at.moved([-1, -1]).point()).map(|it| Object::Cell(place, it))
        }
        (Some(at), None) => state.board.at(at).and_then(|laid| {
            let Some(port) = parts.next() else { return Some(Object::Item(laid.item)) };
            let (tile, ports) =
                (state.tile(laid.item)?, Port::parse(state.layout.tiling(place), port)?);
            Some(Object::Zone(
                laid.item,
                tile.zone_at(ports[ports.len() / 2], laid.placement.turns),
            ))
        }),
        (None, _) => {
            let is_it = |&item: &ItemId| state.layout.kind_key(state.item(item).kind) == name;
            state.contents(place).find(is_it).map(Object::Item)
        }
    };
    found.ok_or_else(missing)
}

fn item_at(state: &State, object: Object) -> Result<ItemId> {
    let item = match object {
        Object::Cell(grid, cell) => state.cells(grid)[usize::from(cell)],
        _ => object.item().filter(|&item| state.item(item).at != At::Removed),
    };
    item.ok_or_else(|| Problem::new("that cell is empty"))
}

/// A variable is `round`, a player's `gold#2`, or a thing's `damage at field#1/2,3`.
fn find_variable(state: &State, key: &str) -> Result<(usize, Object)> {
    let (id, rest) = key.split_at(key.find(['#', ' ']).unwrap_or(key.len()));
    let variables = &state.ruleset().variables;
    let (index, _, rule) =
        variables.get_full(id).ok_or_else(|| Problem::unknown("variable", id, variables.keys()))?;
    let wrong = |example: &str| {
        Problem::new(format!("this is not how \"{id}\" is named"))
            .with_help(format!("write \"{id}{example}\""))
    };
    let bearer = match (rule.on, rest.strip_prefix(" at ")) {
        (None, _) if rule.per_player => {
            Object::Player(seat(state, rest.strip_prefix('#').ok_or_else(|| wrong("#1"))?)?)
        }
        (None, _) if rest.is_empty() => Object::Game,
        (None, _) => return Err(wrong("")),
        (Some(on), at) => match (on, at.map(|at| find(state, at.trim())).transpose()?) {
            (Bearer::Cards, Some(thing)) => Object::Item(item_at(state, thing)?),
            (Bearer::Cells, Some(cell @ Object::Cell(..))) => cell,
            (Bearer::Zones, Some(zone @ Object::Zone(..))) => zone,
            (Bearer::Zones, _) => return Err(wrong(" at board/0,0/N2")),
            _ => return Err(wrong(" at field#1/2,3")),
        },
    };
    Ok((index, bearer))
}

/// The index among the state's own variables, unless a thing on the table has it.
fn own_index(state: &State, variable: usize, bearer: Object) -> Option<usize> {
    match bearer {
        Object::Game => Some(variable * state.players()),
        Object::Player(seat) => Some(variable * state.players() + usize::from(seat)),
        _ => None,
    }
}

pub(super) fn read_variable(state: &State, key: &str) -> Result<Value> {
    let (variable, bearer) = find_variable(state, key)?;
    let own = own_index(state, variable, bearer).map(|index| state.variables[index].clone());
    Ok(own.unwrap_or_else(|| state.value_on(bearer, variable)))
}

fn write_variable(state: &mut State, key: &str, value: Value) -> Result<()> {
    let (variable, bearer) = find_variable(state, key)?;
    match own_index(state, variable, bearer) {
        Some(index) => state.variables[index] = value,
        None => state.set_value_on(bearer, variable, value)?,
    }
    Ok(())
}
