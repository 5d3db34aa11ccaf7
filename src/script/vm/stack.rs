//! Pushes values on Luau's stack, with operations that cannot raise an error.

use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int};
use std::marker::PhantomData;

use mlua::{RegistryKey, ffi};

use super::{ScriptLine, StackSlot};

/// How many values there is room for at first. Luau grants every call 20.
const ROOM: c_int = 12;

/// The stack of one call. Its holder can read the arguments and push values, but never pop.
pub(crate) struct Stack<'a> {
    state: *mut ffi::lua_State,
    arguments: c_int,
    /// At least as many as lie above the arguments.
    pushed: Cell<c_int>,
    _frame: PhantomData<&'a ()>,
}

/// A value to push.
#[derive(Clone, Copy)]
pub(crate) enum Datum<'a> {
    Nil,
    Switch(bool),
    Number(f64),
    Text(&'a str),
    Stored(Handle),
}

/// A value in the registry, for as long as its [`RegistryKey`] is kept. After that it is any value.
#[derive(Clone, Copy)]
pub(crate) struct Handle(c_int);

impl Handle {
    pub const NIL: Self = Self(ffi::LUA_REFNIL);

    pub fn of(key: &RegistryKey) -> Self {
        Self(key.id())
    }
}

impl Stack<'_> {
    /// # Safety
    /// `state` must stay alive, and its present values stay in place, while the result exists.
    /// If anything is pushed, there must be as much room as Luau grants a call.
    #[inline]
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the caller vouches for `state`.
        let arguments = unsafe { ffi::lua_gettop(state) };
        Self { state, arguments, pushed: Cell::new(0), _frame: PhantomData }
    }

    pub(super) fn top(&self) -> c_int {
        // SAFETY: the state is alive.
        unsafe { ffi::lua_gettop(self.state) }
    }

    /// How many values lie above the arguments.
    pub(super) fn results(&self) -> c_int {
        self.top() - self.arguments
    }

    pub(super) fn last(&self) -> StackSlot<'_> {
        // SAFETY: the top is a value or 0, and nothing that holds this stack can pop.
        unsafe { StackSlot::at(self.state, self.top()) }
    }

    pub fn argument_count(&self) -> usize {
        self.arguments as usize
    }

    /// An argument, counted from 0.
    pub fn argument(&self, position: usize) -> StackSlot<'_> {
        let index = if position < self.argument_count() { position as c_int + 1 } else { 0 };
        // SAFETY: the arguments stay in place while this stack exists.
        unsafe { StackSlot::at(self.state, index) }
    }

    /// Counts one more value, and sees to it that there is room for that and another.
    #[inline]
    fn make_room(&self) {
        if self.pushed.replace(self.pushed.get() + 1) >= ROOM {
            // SAFETY: the state is alive, and there is no limit under which allocating can fail.
            unsafe { ffi::lua_rawcheckstack(self.state, 2) };
        }
    }

    #[inline]
    pub fn push(&self, datum: Datum<'_>) {
        let state = self.state;
        self.make_room();
        // SAFETY: there is room for one more value, and no limit under which allocating can fail.
        unsafe {
            match datum {
                Datum::Nil => ffi::lua_pushnil(state),
                Datum::Switch(on) => ffi::lua_pushboolean(state, on.into()),
                Datum::Number(number) => ffi::lua_pushnumber(state, number),
                Datum::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
                Datum::Stored(Handle(id)) => {
                    _ = ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, id);
                }
            }
        }
    }

    /// Pushes an argument again.
    pub(super) fn push_copy(&self, position: usize) {
        match self.argument(position).index {
            0 => self.push(Datum::Nil),
            index => {
                self.make_room();
                // SAFETY: the argument exists, and there is room for its copy.
                unsafe { ffi::lua_pushvalue(self.state, index) };
            }
        }
    }

    /// Pushes a new list of stored values.
    #[inline]
    pub fn push_list(&self, items: impl ExactSizeIterator<Item = Handle>) {
        self.make_room();
        let list = self.top() + 1;
        // SAFETY: there is room for the table and a value. The table is writable and stays at
        // `list`, since nothing that holds this stack can pop.
        unsafe {
            ffi::lua_createtable(self.state, items.len() as c_int, 0);
            for (position, Handle(id)) in (1..).zip(items) {
                ffi::lua_rawgeti_(self.state, ffi::LUA_REGISTRYINDEX, id);
                ffi::lua_rawseti_(self.state, list, position);
            }
        }
    }

    /// The lines of numbered scripts among the callers, from the innermost.
    pub fn sites(&self) -> impl Iterator<Item = ScriptLine> {
        // SAFETY: `lua_getinfo` fills the record with strings that live as long as their frames.
        let at_level = |level| unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getinfo(self.state, level, c"sln".as_ptr(), &mut info) == 0 {
                return None;
            }
            let text = |text: *const c_char| {
                (!text.is_null()).then(|| CStr::from_ptr(text).to_str().ok())?
            };
            Some(text(info.source).and_then(ScriptLine::script_number).map(|script| ScriptLine {
                script,
                line: info.currentline.max(1) as usize,
                first_line: info.linedefined.max(1) as usize,
                function: text(info.name).map(str::to_owned),
            }))
        };
        (0..).map_while(at_level).flatten()
    }
}

impl ScriptLine {
    /// The number in the name of a chunk made by `Vm::compile`.
    pub fn script_number(chunk_name: &str) -> Option<usize> {
        chunk_name.trim_start_matches('=').strip_prefix('#')?.parse().ok()
    }
}
