//! Starts a sandbox and runs a ruleset's Lua in it, layer by layer.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use crate::Result;
use crate::language::effect::Moment;
use crate::ruleset::{LuaSource, reserved};
use crate::script::api;
use crate::script::context::{Context, Mode};
use crate::script::fault;
use crate::script::mirror::TableBuilder;
use crate::script::program::Captures;
use crate::script::program::{Program, Rule};
use crate::script::vm::Vm;
use crate::state::{Journal, Layout, State};

const PRELUDE: &str = include_str!("prelude.lua");
const SCORING: &str = include_str!("scoring.lua");

/// Also gives what the rules printed as they loaded.
pub(in crate::script) fn load(layout: Arc<Layout>) -> Result<(Rc<Context>, Journal)> {
    let unplayed = State::new(layout.clone());
    let context = Rc::new(Context {
        mirror: Default::default(),
        program: OnceCell::new(),
        vm: Vm::new(&["rules", "phases"])?,
        state: RefCell::new(unplayed.clone()),
        unplayed,
        layout,
        journal: RefCell::new(Some(Journal::default())),
        mode: Cell::new(Mode::Look),
        interruption_slot: Cell::new(0),
        raised: RefCell::new(None),
        names: RefCell::default(),
        moves: RefCell::default(),
        events: Cell::new(0),
        sorted_by_id: Cell::new(false),
        secret_use: Cell::default(),
        actor: Cell::new(0),
        triggered: RefCell::default(),
        is_scoring: Cell::new(false),
    });
    let (vm, ruleset) = (&context.vm, context.ruleset());
    let host: Table = prelude(vm, PRELUDE)?.call(api::bind(&context)?)?;
    let globals: Table = host.get("globals")?;
    let ids: Vec<_> = ruleset.patterns.named.keys().map(String::as_str).collect();
    prelude(vm, SCORING)?.call::<()>((api::bind_scoring(&context)?, &host, ids))?;
    let builder = vm.uncounted(|| TableBuilder::new(&vm.lua, ruleset, &host))?;
    context.mirror.builder.get_or_init(|| builder);
    // What stands in the machine's own globals is compiled into scripts as constants.
    vm.lua.globals().clear()?;
    for name in reserved::CONSTANT_GLOBALS {
        vm.lua.globals().raw_set(name, globals.raw_get::<Value>(name)?)?;
    }

    let scripts: Vec<_> = ruleset.scripts.iter().enumerate().collect();
    for layer in scripts.chunk_by(|(_, a), (_, b)| a.layer == b.layer) {
        let (mut main, modules) = (None, vm.lua.create_table()?);
        for &(number, source) in layer {
            let chunk = compile(vm, Some(number), source, &globals)?;
            match &source.module {
                Some(name) => modules.raw_set(name.as_str(), chunk)?,
                None => main = Some(chunk),
            }
        }
        let variant = layer.first().and_then(|(_, source)| source.layer.checked_sub(1));
        let variant = variant.and_then(|index| ruleset.variants().nth(index));
        let run = host.get::<Function>("layer")?.call((main, modules, variant))?;
        let first_line = layer.first().map(|(_, source)| source.file.line(1));
        context.run(&Rule::new(&vm.lua, run, first_line)?, Mode::Look, &[], |_| Ok(()))?;
    }
    for (index, effect) in ruleset.effects.all.iter().enumerate() {
        if let Moment::InsteadOf(rule) = &effect.moment {
            host.get::<Function>("divert")?.call::<()>((rule.as_str(), index))?;
        }
    }
    let finish = Rule::new(&vm.lua, host.get("finish_loading")?, None)?;
    context.run(&finish, Mode::Look, &[], |_| Ok(()))?;

    let strings = vm.lua.type_metatable::<mlua::LuaString>().map_or(mlua::Nil, Value::Table);
    let captures =
        Captures::freeze(vm, vec![Value::Table(host.clone()), strings], &ruleset.scripts)?;
    // Only now can Luau rely on the globals, and take its fast paths.
    globals.set_safeenv(true);
    let program = Program::read(&vm.lua, &context.layout, host, captures)?;
    context.program.get_or_init(|| program);
    context.mirror.build(vm, &context.state.borrow())?;
    let journal = context.journal.take().unwrap_or_default();
    Ok((context, journal))
}

/// Lua of our own, with its own copy of all of Luau's globals.
fn prelude(vm: &Vm, code: &str) -> Result<Function> {
    let standard = vm.lua.globals().pairs::<Value, Value>().collect::<mlua::Result<Vec<_>>>()?;
    let own = vm.lua.create_table_from(standard)?;
    [&own, &vm.lua.globals()].into_iter().for_each(|table| table.set_safeenv(true));
    let prelude = vm.compile(None, code)?;
    prelude.set_environment(own)?;
    Ok(prelude)
}

pub(in crate::script) fn compile(
    vm: &Vm,
    number: Option<usize>,
    source: &LuaSource,
    globals: &Table,
) -> Result<Function> {
    let chunk = vm.compile(number, &with_ordered_loops(source));
    let chunk = chunk.map_err(|error| fault::syntax_problem(&source.file, error))?;
    chunk.set_environment(globals.clone())?;
    Ok(chunk)
}

/// Rewrites `for k, v in t do`, whose order depends on addresses, to go through the prelude.
fn with_ordered_loops(source: &LuaSource) -> String {
    let is_ordered =
        |at| matches!((source.token(at), source.token(at + 1)), ("ipairs" | "pairs", "("));
    let mut insertions = Vec::new();
    // For each open bracket, whether a loop's list of values has begun directly inside it.
    let mut open = vec![false];
    for (at, span) in source.tokens.iter().enumerate() {
        match (source.token(at), open.last_mut()) {
            ("in", Some(pending)) if !is_ordered(at + 1) => {
                *pending = true;
                insertions.push((span.end, " __each("));
            }
            ("do", Some(pending @ true)) => {
                *pending = false;
                insertions.push((span.start, ") "));
            }
            ("(" | "{", _) => open.push(false),
            (")" | "}", _) => _ = open.pop(),
            _ => {}
        }
    }
    let (mut code, mut copied) = (String::new(), 0);
    for (at, text) in insertions {
        code.extend([&source.file.text[copied..at], text]);
        copied = at;
    }
    code + &source.file.text[copied..]
}
