//! Makes sure that rules remember nothing between calls, so that a state is the whole game.
//!
//! Every table that outlives loading is frozen. A captured variable cannot be, so those that the
//! source assigns to are checked after each call.

use std::ffi::c_int;

use mlua::{Function, RegistryKey, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ruleset::LuaSource;
use crate::script::fault::REMEMBER_HELP;
use crate::script::vm::{Handle, ScriptLine, Vm};
use crate::{Location, Problem, Result};

pub(in crate::script) struct Captures(Vec<Captured>);

/// A variable of a function, with the value that it had once the rules had loaded.
struct Captured {
    function: RegistryKey,
    index: c_int,
    name: String,
    value: RegistryKey,
    assigned_at: Option<Location>,
}

impl Captures {
    /// Freezes all that can be reached from `roots`.
    pub fn freeze(vm: &Vm, mut roots: Vec<Value>, sources: &[LuaSource]) -> Result<Self> {
        let assigned: Vec<FxHashMap<_, _>> =
            sources.iter().map(|source| assignments(source).collect()).collect();
        let (mut seen, mut watched) = (FxHashSet::default(), Vec::new());
        let mut is_new = |value: &Value| {
            (value.is_table() || value.is_function()) && seen.insert(value.to_pointer())
        };
        roots.retain(&mut is_new);
        while let Some(value) = roots.pop() {
            let mut reach = |value: Value| roots.extend(Some(value).filter(&mut is_new));
            if let Value::Table(table) = &value {
                table.set_readonly(true);
                table.metatable().into_iter().map(Value::Table).for_each(&mut reach);
                table.for_each(|key, value| {
                    [key, value].into_iter().for_each(&mut reach);
                    Ok(())
                })?;
            } else if let Value::Function(function) = value {
                // Only its own file can assign to a variable that a function has captured.
                let script = function.info().source.and_then(|it| ScriptLine::script_number(&it));
                let assigned = script.and_then(|script| assigned.get(script));
                for index in 1.. {
                    let Some((name, value)) = vm.upvalue(&function, index)? else { break };
                    reach(value.clone());
                    // A built-in iterator keeps its position in a variable with no name.
                    let is_position = name.is_empty()
                        && value.as_f64().or(value.as_i64().map(|n| n as f64)).is_some();
                    let assigned_at = assigned
                        .and_then(|assigned| assigned.get(name.as_str()))
                        .map(|&(source, at)| source.file.locate(source.tokens[at].clone()));
                    if is_position || assigned_at.is_some() {
                        let function = vm.lua.create_registry_value(&function)?;
                        let value = vm.lua.create_registry_value(value)?;
                        watched.push(Captured { function, index, name, value, assigned_at });
                    }
                }
            }
            const MOST_PENDING: usize = 100_000;
            if roots.len() + watched.len() > MOST_PENDING {
                return Err(Problem::new(format!(
                    "the rules keep over the limit of {MOST_PENDING} tables and functions"
                )));
            }
        }
        Ok(Self(watched))
    }

    /// Undoes and reports any change to a captured variable.
    pub fn check(&self, vm: &Vm) -> Result<()> {
        let mut outcome = Ok(());
        for Captured { function, index, name, value, assigned_at } in &self.0 {
            if vm.upvalue_is(Handle::of(function), *index, Handle::of(value)) {
                continue;
            }
            let function: &Function = &vm.lua.registry_value(function)?;
            let value: &Value = &vm.lua.registry_value(value)?;
            let is_nan = |value: &Value| value.as_f64().is_some_and(f64::is_nan);
            let now = vm.upvalue(function, *index)?.map(|(_, now)| now);
            if now.is_some_and(|now| now != *value && !(is_nan(&now) && is_nan(value))) {
                vm.restore_upvalue(function, *index, value)?;
                let what = match name.as_str() {
                    "" => "an iterator's position".to_owned(),
                    name => format!("the outer variable \"{name}\""),
                };
                let problem =
                    Problem::new(format!("{what} was changed after the rules had loaded"));
                outcome = Err(problem.with_help(REMEMBER_HELP).at(assigned_at.clone()));
            }
        }
        outcome
    }
}

/// Each name that may be assigned to, with its token. It errs towards too many.
fn assignments(source: &LuaSource) -> impl Iterator<Item = (&str, (&LuaSource, usize))> {
    let before = |at: usize, steps| source.token(at.wrapping_sub(steps));
    let assigns = move |&at: &usize| match (before(at, 1), source.token(at + 1)) {
        ("local" | "." | ":", _) => false,
        ("function", next) => next == "(" && before(at, 2) != "local",
        (_, ",") => continues_to_assignment(source, at + 2),
        (_, next) => next.ends_with('=') && !matches!(next, "==" | "~=" | "<=" | ">="),
    };
    (0..source.tokens.len()).filter(assigns).map(move |at| (source.token(at), (source, at)))
}

/// Whether a list such as `b, c.d[1]` from this token on ends in `=`.
fn continues_to_assignment(source: &LuaSource, start: usize) -> bool {
    const LONGEST_LIST: usize = 200;
    let mut depth = 0;
    for at in start..start + LONGEST_LIST {
        match source.token(at) {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth > 0 => depth -= 1,
            "" => return false,
            _ if depth > 0 => {}
            "=" => return true,
            ")" | "]" | "}" | "in" | "end" | "local" | "do" | "then" | "return" => return false,
            _ => {}
        }
    }
    true
}
