//! A Luau machine with limits on time and memory, and cheap calls in both directions.
//!
//! This is the crate's only unsafe code, and it knows nothing of games. Under a memory limit mlua
//! guards every single operation with a protected call, which costs more than the rules do. So the
//! hot path works on Luau's stack directly, and everything else goes through mlua.
//!
//! Three invariants keep that sound:
//! - No panic unwinds into Luau: each callback that could panic catches it, and ends the call.
//! - Luau never jumps over a Rust frame that owns anything. Only raw operations are used, and the
//!   ceiling on memory is lifted whenever Rust runs, so none of them can raise an error.
//! - All code runs on the main Lua thread, because scripts have no coroutines.

#![allow(unsafe_code)]

mod budget;
mod callbacks;
mod memory;
mod sampler;
mod slot;
mod stack;
#[cfg(test)]
mod tests;
mod upvalues;
mod watchdog;

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use mlua::chunk::Compiler;
use mlua::state::{GcIncParams, GcMode};
use mlua::{Function, Lua, LuaOptions, RegistryKey, StdLib, ffi};

pub(super) use sampler::sampled;
pub(super) use slot::StackSlot;
pub(super) use stack::{Datum, Handle, Stack};

use self::budget::Halt;
use self::watchdog::Watch;

pub(super) struct Vm {
    // Declared first, so that it is dropped while the machine is still open.
    watch: Watch,
    pub lua: Lua,
    state: *mut ffi::lua_State,
    /// The error handler of every call.
    locator: RegistryKey,
    /// Where the error handler last found a script.
    fault: Rc<RefCell<Option<ScriptLine>>>,
    /// Owns what the native functions' upvalues point to.
    natives: RefCell<Vec<Rc<Native>>>,
    is_running: Cell<bool>,
}

/// A line of a script that is running.
#[derive(Clone, Debug)]
pub(super) struct ScriptLine {
    /// The number that the script was compiled with.
    pub script: usize,
    pub line: usize,
    /// Where its function begins.
    pub first_line: usize,
    pub function: Option<String>,
}

/// An error that ended a call.
#[derive(Debug)]
pub(super) struct Failure {
    pub message: String,
    pub site: Option<ScriptLine>,
    pub out_of_memory: bool,
    pub out_of_time: bool,
}

/// Reads its arguments from the stack and pushes its results, or gives an error's message.
type NativeBody = dyn Fn(&Stack<'_>) -> Result<(), String>;

struct Native {
    body: Box<NativeBody>,
    lua: Lua,
}

impl Vm {
    /// `growing` names the global tables that scripts fill as they load.
    pub fn new(growing: &[&str]) -> mlua::Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::UTF8 | StdLib::BIT;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        // Level 1 inlines nothing, so every rule keeps its name; level 2 names the upvalues.
        let compiler = Compiler::new().set_optimization_level(1).set_debug_level(2);
        // Luau looks up the fields of any other global once, as a script is loaded.
        lua.set_compiler(compiler.set_mutable_globals(growing.iter().copied()));
        // Rules make many short lists and keep almost nothing, so the heap can be let grow.
        lua.gc_set_mode(GcMode::Incremental(GcIncParams::default().goal(400)));
        let mut state = std::ptr::null_mut();
        // SAFETY: this notes the main thread, which `lua` keeps alive beyond the watch, and sets a
        // callback that mlua does not use.
        let watch = unsafe {
            lua.exec_raw::<()>((), |main| state = main)?;
            (*ffi::lua_callbacks(state)).onallocate = Some(callbacks::on_allocate);
            Watch::new(state)
        };
        let locator = lua.create_registry_value(mlua::Nil)?;
        let (fault, natives, is_running) = Default::default();
        let mut vm = Self { watch, lua, state, locator, fault, natives, is_running };
        let fault = vm.fault.clone();
        let locator = vm.native(move |stack| {
            fault.replace(stack.sites().next());
            stack.push_copy(0);
            Ok(())
        })?;
        vm.locator = vm.lua.create_registry_value(locator)?;
        Ok(vm)
    }

    /// Compiles source text, never bytecode. Errors in a numbered script have a [`ScriptLine`].
    pub fn compile(&self, script: Option<usize>, code: &str) -> mlua::Result<Function> {
        let name = script.map_or("=tilewright".to_owned(), |number| format!("=#{number}"));
        self.lua.load(code).set_name(name).set_mode(mlua::chunk::ChunkMode::Text).into_function()
    }

    /// Makes a Lua function of `body`.
    pub fn native(
        &self,
        body: impl Fn(&Stack<'_>) -> Result<(), String> + 'static,
    ) -> mlua::Result<Function> {
        let native = Rc::new(Native { body: Box::new(body), lua: self.lua.clone() });
        let address = Rc::as_ptr(&native).cast_mut().cast();
        self.natives.borrow_mut().push(native);
        // SAFETY: `exec_raw` leaves room for the one value, and `natives` keeps `address` valid.
        unsafe {
            self.lua.exec_raw((), |state| {
                ffi::lua_pushlightuserdata(state, address);
                ffi::lua_pushcclosure(state, run_native, 1);
            })
        }
    }

    /// Calls a function within the limits, with the arguments that `push` gives.
    pub fn call<R>(
        &self,
        function: &RegistryKey,
        push: impl FnOnce(&Stack<'_>),
        read: impl FnOnce(StackSlot<'_>) -> R,
    ) -> Result<R, Failure> {
        let is_outermost = !self.is_running.replace(true);
        if is_outermost {
            budget::refill();
            // SAFETY: `self.lua` keeps the state alive.
            unsafe { memory::begin(self.state) };
            self.watch.begin(sampler::resume());
        }
        let outcome = self.with_stack(|stack| {
            stack.push(Datum::Stored(Handle::of(&self.locator)));
            let handler = stack.argument_count() as c_int + 1;
            stack.push(Datum::Stored(Handle::of(function)));
            push(stack);
            memory::set_ceiling(&self.lua, true);
            // SAFETY: the handler, the function and its arguments were just pushed in this order.
            let status =
                unsafe { ffi::lua_pcall(self.state, stack.top() - handler - 1, 2, handler) };
            memory::set_ceiling(&self.lua, false);
            let halt = budget::halted();
            if status == ffi::LUA_OK && halt.is_none() {
                // SAFETY: the two results are where the function was, and stay until `read` is done.
                return Ok(read(unsafe { StackSlot::first_of_two(self.state, handler + 1) }));
            }
            let out_of_memory = status == ffi::LUA_ERRMEM || halt == Some(Halt::Memory);
            let message = halt.map_or(stack.last().text(), |halt| halt.message().to_str().ok());
            let message = message.unwrap_or("the rule stopped with an error").to_owned();
            Err(Failure {
                message,
                site: self.fault.take(),
                out_of_memory,
                out_of_time: budget::is_spent(),
            })
        });
        if is_outermost {
            self.watch.end();
            budget::end();
            memory::end();
            self.is_running.set(false);
        }
        if outcome.as_ref().is_err_and(|failure| failure.out_of_memory) {
            self.lua.gc_collect().ok();
        }
        outcome
    }

    /// Ends the present call at its next step, as one that has passed the limit on memory.
    pub fn halt_out_of_memory(&self) {
        // SAFETY: `self.lua` keeps the state alive.
        unsafe { callbacks::halt(self.state, Halt::Memory) };
    }

    /// Does `work`, whose tables do not count towards the scripts' limit on memory.
    pub fn uncounted<R>(&self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self.lua` keeps the state alive.
        unsafe { memory::for_runtime(self.state, work) }
    }

    /// Copies every entry of one table into another, which scripts can only read.
    pub fn copy_fields(&self, from: Handle, to: Handle) {
        self.with_stack(|stack| {
            let tables = [from, to].map(|table| {
                stack.push(Datum::Stored(table));
                stack.last()
            });
            if !tables.iter().all(|table| table.is_table()) {
                return;
            }
            let ([from, to], mut cursor) = (tables.map(|table| table.index), 0);
            // SAFETY: both are tables, and each set pops the key and value that were just pushed.
            unsafe {
                ffi::lua_setreadonly(self.state, to, 0);
                while let next @ 0.. = ffi::lua_rawiter(self.state, from, cursor) {
                    ffi::lua_rawset(self.state, to);
                    cursor = next;
                }
                ffi::lua_setreadonly(self.state, to, 1);
            }
        });
    }

    /// Sets fields of a table that scripts can only read.
    #[inline]
    pub fn set_fields<const N: usize>(&self, table: Handle, fields: [(&CStr, Datum<'_>); N]) {
        self.with_stack(|stack| {
            stack.push(Datum::Stored(table));
            let table = stack.argument_count() as c_int + 1;
            if stack.last().is_table() {
                // SAFETY: the table is writable for each set, which pops the value that is on top.
                unsafe {
                    ffi::lua_setreadonly(self.state, table, 0);
                    for (key, value) in fields {
                        stack.push(value);
                        ffi::lua_rawsetfield(self.state, table, key.as_ptr());
                    }
                    ffi::lua_setreadonly(self.state, table, 1);
                }
            }
        });
    }

    /// Lends the stack, and then drops whatever was pushed on it.
    #[inline]
    fn with_stack<R>(&self, work: impl FnOnce(&Stack<'_>) -> R) -> R {
        // SAFETY: `self.lua` keeps the state alive for as long as `self` is borrowed.
        let stack = unsafe {
            ffi::lua_rawcheckstack(self.state, ffi::LUA_MINSTACK);
            Stack::new(self.state)
        };
        let top = stack.argument_count() as c_int;
        let result = work(&stack);
        // SAFETY: `work` can only push, and no slot above `top` outlives it.
        unsafe { ffi::lua_settop(self.state, top) };
        result
    }
}

unsafe extern "C-unwind" fn run_native(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: Luau calls this only as a closure made by `Vm::native`, whose upvalue is a `Native`
    // that its `Vm` still owns. Every Rust value is dropped before `lua_error` jumps away.
    unsafe {
        let results = {
            let native =
                &*ffi::lua_tolightuserdata(state, ffi::lua_upvalueindex(1)).cast::<Native>();
            let (stack, lua) = (Stack::new(state), &native.lua);
            memory::set_ceiling(lua, false);
            let outcome = match catch_unwind(AssertUnwindSafe(|| (native.body)(&stack))) {
                Ok(outcome) => outcome.map_err(|message| stack.push(Datum::Text(&message))),
                Err(_) => {
                    callbacks::halt(state, Halt::Panic);
                    stack.push(Datum::Nil);
                    Err(())
                }
            };
            memory::set_ceiling(lua, true);
            outcome.map(|()| stack.results())
        };
        match results {
            Ok(count) => count,
            Err(()) => ffi::lua_error(state),
        }
    }
}
