//! Carries the lists and maps of variables between Lua and the state.

use mlua::IntoLua;

use super::Context;
use crate::script::vm::StackSlot;
use crate::state::Value;
use crate::{Problem, Result, limits};

impl Context {
    /// As [`Self::read`], but a plain table is copied, to any depth.
    pub fn read_stored(&self, slot: StackSlot<'_>) -> Result<Value> {
        self.copy(slot, 0, &mut 0)
    }

    fn copy(&self, slot: StackSlot<'_>, depth: usize, values: &mut usize) -> Result<Value> {
        *values += 1;
        if *values > limits::VALUES || depth > limits::NESTING {
            let limit = limits::VALUES;
            return Err(Problem::new(format!(
                "this is over the limit of {limit} values in a variable, or contains itself"
            )));
        } else if !slot.is_table() || self.mirror.object(slot).is_some() {
            return self.read(slot);
        }
        let mut entries = Vec::new();
        slot.for_each_entry(|key, item| match self.read(key)? {
            key @ (Value::Number(_) | Value::Text(_)) => {
                self.copy(item, depth + 1, values).map(|item| entries.push((key, item)))
            }
            _ => Err(Problem::new("in a variable, the keys of a table must be numbers or texts")
                .with_help("use player.number or card.kind, or declare a variable that is per_player or on cards")),
        })?;
        Ok(Value::table(entries))
    }

    /// Its tables are read-only, since a change to one would not reach the variable.
    pub fn to_lua(&self, value: &Value) -> mlua::Result<mlua::Value> {
        let lua = &self.vm.lua;
        match value {
            Value::Nil => Ok(mlua::Nil),
            Value::Switch(on) => on.into_lua(lua),
            Value::Number(number) => number.get().into_lua(lua),
            Value::Text(text) => (**text).into_lua(lua),
            &Value::Object(object) => {
                self.mirror.handle(&self.vm, &self.state.borrow(), object);
                self.mirror.table(&self.vm, object)?.into_lua(lua)
            }
            Value::Table(entries) => {
                let table = lua.create_table()?;
                for (key, item) in entries.iter() {
                    table.raw_set(self.to_lua(key)?, self.to_lua(item)?)?;
                }
                table.set_readonly(true);
                table.into_lua(lua)
            }
        }
    }
}
