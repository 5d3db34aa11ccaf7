//! What each sort of raw call in `script/vm` gains over mlua's safe one, under a limit on memory.

#![allow(dead_code, unused_imports, reason = "it borrows modules, and uses a part of each")]

#[path = "../src/limits.rs"]
mod limits;
#[path = "speed/measure.rs"]
mod measure;
#[path = "../src/script/vm/mod.rs"]
mod vm;

use std::hint::black_box;

use measure::{rate, ratio};
use mlua::{Function, Table, Value};
use vm::{Datum, Handle, StackSlot, Vm};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Each spell of work is repeated this often, so that reading the clock does not count.
const REPEATS: usize = 100;

fn main() -> Outcome<()> {
    let (raw, safe) = (Vm::new(&[])?, Vm::new(&[])?);
    safe.lua.set_memory_limit(limits::LUA_BYTES)?;
    let echo = raw.native(|stack| {
        stack.push(Datum::Number(stack.argument(1).number().unwrap_or(0.0)));
        Ok(())
    })?;
    raw.lua.globals().set("echo", echo)?;
    safe.lua.globals().set("echo", safe.lua.create_function(|_, (_, it): (Value, f64)| Ok(it))?)?;

    let table = raw.lua.create_registry_value(raw.lua.create_table()?)?;
    let safe_table = safe.lua.create_table()?;
    for (what, code) in [
        ("calling a rule", "return 1"),
        ("a rule that calls Rust 10 times", "for i = 1, 10 do echo(..., i) end"),
        ("reading a list of 8 things", "local t = ... return { t, t, t, t, t, t, t, t }"),
    ] {
        let rule = raw.lua.create_registry_value(raw.compile(None, code)?)?;
        let read = |slot: StackSlot<'_>| match slot.is_table() {
            true => _ = slot.for_each_item(|it| Ok::<_, ()>(_ = black_box(it.address()))),
            false => _ = black_box(slot.number()),
        };
        let ours = repeated(|| {
            let push = |stack: &vm::Stack<'_>| stack.push(Datum::Stored(Handle::of(&table)));
            Ok(raw.call(&rule, push, read).map_err(|failure| failure.message)?)
        })?;
        let rule: Function = safe.compile(None, code)?;
        let theirs = repeated(|| match rule.call(&safe_table)? {
            Value::Table(list) => list
                .sequence_values::<Table>()
                .try_for_each(|it| Ok(_ = black_box(it?.to_pointer()))),
            other => Ok(_ = black_box(other.as_f64())),
        });
        ratio(what, ours, theirs);
    }

    let ours = repeated(|| {
        raw.set_fields(Handle::of(&table), [(c"count", Datum::Number(1.0))]);
        Ok(())
    })?;
    let theirs = repeated(|| {
        safe_table.set_readonly(false);
        safe_table.raw_set("count", 1)?;
        safe_table.set_readonly(true);
        Ok(())
    });
    ratio("setting a field of a read-only table", ours, theirs);
    Ok(())
}

/// How often a second.
fn repeated(mut work: impl FnMut() -> Outcome<()>) -> Outcome<f64> {
    Ok(rate(|_| (0..REPEATS).try_for_each(|_| work()))? * REPEATS as f64)
}
