//! Carries plain data between JSON and Lua.

use mlua::{IntoLua, Lua};
use serde_json::Value as Json;

use super::vm::StackSlot;
use crate::{Problem, Result, limits};

/// Makes Lua data of JSON, with each table read-only.
pub(super) fn to_lua(lua: &Lua, json: &Json) -> mlua::Result<mlua::Value> {
    let table = match json {
        Json::Null => return Ok(mlua::Nil),
        Json::Bool(on) => return on.into_lua(lua),
        Json::Number(number) => return number.as_f64().into_lua(lua),
        Json::String(text) => return text.as_str().into_lua(lua),
        Json::Array(items) => {
            let list = lua.create_table_with_capacity(items.len(), 0)?;
            items.iter().try_for_each(|item| list.raw_push(to_lua(lua, item)?))?;
            list
        }
        Json::Object(entries) => {
            let table = lua.create_table_with_capacity(0, entries.len())?;
            entries
                .iter()
                .try_for_each(|(key, item)| table.raw_set(key.as_str(), to_lua(lua, item)?))?;
            table
        }
    };
    table.set_readonly(true);
    Ok(mlua::Value::Table(table))
}

/// Makes JSON of Lua data, with keys sorted. An empty table becomes an empty list.
pub(super) fn from_lua(slot: StackSlot<'_>) -> Result<Json> {
    convert(slot, 0, &mut 0)
}

fn convert(slot: StackSlot<'_>, depth: usize, values: &mut usize) -> Result<Json> {
    const DEEPEST: usize = 16;
    *values += 1;
    if depth > DEEPEST || *values > limits::EVENTS {
        return Err(Problem::new("this rule returns data that is too large, or contains itself"));
    }
    if let Some(number) = slot.number() {
        let is_whole = number.fract() == 0.0 && number.abs() < 1e15;
        return Ok(if is_whole { (number as i64).into() } else { number.into() });
    }
    if !slot.is_table() {
        let text = || slot.text().map(|text| super::fault::shortened(text).into());
        let plain =
            slot.switch().map(Json::from).or_else(text).or(slot.is_nil().then_some(Json::Null));
        return plain.ok_or_else(|| {
            Problem::new("this rule must return only numbers, texts, switches and tables of them")
        });
    }
    let (mut items, mut entries) = (Vec::new(), serde_json::Map::new());
    slot.for_each_item(|item| convert(item, depth + 1, values).map(|item| items.push(item)))?;
    slot.for_each_entry(|key, item| match key.text() {
        Some(key) => convert(item, depth + 1, values)
            .map(|item| drop(entries.insert(super::fault::shortened(key).to_owned(), item))),
        None => Ok(()),
    })?;
    entries.sort_keys();
    Ok(if entries.is_empty() { items.into() } else { entries.into() })
}
