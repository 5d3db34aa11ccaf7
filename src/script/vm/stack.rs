//! Reads and pushes values on Luau's stack, with operations that cannot raise an error.

use std::ffi::{CStr, c_char, c_int};
use std::marker::PhantomData;

use mlua::{RegistryKey, ffi};

use super::Site;

/// The stack of one call. Its holder can read the arguments and push values, but never pop.
pub(crate) struct Stack<'a> {
    state: *mut ffi::lua_State,
    arguments: c_int,
    _frame: PhantomData<&'a ()>,
}

/// A value that stays on the stack for `'a`, or a missing argument, which reads as nil.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    state: *mut ffi::lua_State,
    index: c_int,
    kind: c_int,
    _frame: PhantomData<&'a ()>,
}

/// A value to push.
#[derive(Clone, Copy)]
pub(crate) enum Datum<'a> {
    Nil,
    Switch(bool),
    Number(f64),
    Text(&'a str),
    Stored(&'a RegistryKey),
}

impl Stack<'_> {
    /// # Safety
    /// `state` must stay alive, and its present values stay in place, while the result exists.
    pub(super) unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the caller vouches for `state`.
        Self { state, arguments: unsafe { ffi::lua_gettop(state) }, _frame: PhantomData }
    }

    pub(super) fn top(&self) -> c_int {
        // SAFETY: the state is alive.
        unsafe { ffi::lua_gettop(self.state) }
    }

    pub(super) fn pushed(&self) -> c_int {
        self.top() - self.arguments
    }

    pub(super) fn last(&self) -> Slot<'_> {
        Slot::at(self.state, self.top())
    }

    pub fn argument_count(&self) -> usize {
        self.arguments as usize
    }

    /// An argument, counted from 0.
    pub fn argument(&self, position: usize) -> Slot<'_> {
        let index = if position < self.argument_count() { position as c_int + 1 } else { 0 };
        Slot::at(self.state, index)
    }

    #[inline]
    pub fn push(&self, datum: Datum<'_>) {
        let state = self.state;
        // SAFETY: there is room for one more value, and no limit under which allocating can fail.
        unsafe {
            ffi::lua_rawcheckstack(state, 1);
            match datum {
                Datum::Nil => ffi::lua_pushnil(state),
                Datum::Switch(on) => ffi::lua_pushboolean(state, on.into()),
                Datum::Number(number) => ffi::lua_pushnumber(state, number),
                Datum::Text(text) => ffi::lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
                Datum::Stored(key) => {
                    _ = ffi::lua_rawgeti_(state, ffi::LUA_REGISTRYINDEX, key.id());
                }
            }
        }
    }

    /// Pushes an argument again.
    pub(super) fn push_copy(&self, position: usize) {
        let slot = self.argument(position);
        self.push(Datum::Nil);
        if slot.index > 0 {
            // SAFETY: the argument exists, and its copy replaces the nil that made room for it.
            unsafe {
                ffi::lua_pop(self.state, 1);
                ffi::lua_pushvalue(self.state, slot.index);
            }
        }
    }

    /// Pushes a new list. For each item, `convert` passes its value to the function that it is given.
    #[inline]
    pub fn push_list<T: Copy>(&self, items: &[T], convert: impl Fn(T, &dyn Fn(Datum<'_>))) {
        // SAFETY: there is room for the table and a value. The table is writable and stays at
        // `list`, since nothing that holds this stack can pop.
        unsafe {
            ffi::lua_rawcheckstack(self.state, 2);
            ffi::lua_createtable(self.state, items.len() as c_int, 0);
            let list = self.top();
            for (position, &item) in (1..).zip(items) {
                convert(item, &|datum| {
                    self.push(datum);
                    ffi::lua_rawseti_(self.state, list, position);
                });
            }
        }
    }

    /// The lines of numbered scripts among the callers, from the innermost.
    pub fn sites(&self) -> impl Iterator<Item = Site> {
        // SAFETY: `lua_getinfo` fills the record with strings that live as long as their frames.
        let at_level = |level| unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getinfo(self.state, level, c"sln".as_ptr(), &mut info) == 0 {
                return None;
            }
            let text = |text: *const c_char| {
                (!text.is_null()).then(|| CStr::from_ptr(text).to_str().ok())?
            };
            Some(text(info.source).and_then(Site::script_number).map(|script| Site {
                script,
                line: info.currentline.max(1) as usize,
                first_line: info.linedefined.max(1) as usize,
                function: text(info.name).map(str::to_owned),
            }))
        };
        (0..).map_while(at_level).flatten()
    }
}

impl Site {
    /// The number in the name of a chunk made by `Vm::compile`.
    pub fn script_number(chunk_name: &str) -> Option<usize> {
        chunk_name.trim_start_matches('=').strip_prefix('#')?.parse().ok()
    }
}

impl<'a> Slot<'a> {
    /// The value at an absolute index; 0 stands for a missing one.
    fn at(state: *mut ffi::lua_State, index: c_int) -> Self {
        // SAFETY: every caller passes an index at or below the top.
        let kind = if index > 0 { unsafe { ffi::lua_type(state, index) } } else { ffi::LUA_TNIL };
        Self { state, index, kind, _frame: PhantomData }
    }

    pub fn is_nil(self) -> bool {
        self.kind == ffi::LUA_TNIL
    }

    pub fn is_table(self) -> bool {
        self.kind == ffi::LUA_TTABLE
    }

    pub fn switch(self) -> Option<bool> {
        // SAFETY: the slot holds a boolean.
        (self.kind == ffi::LUA_TBOOLEAN)
            .then(|| unsafe { ffi::lua_toboolean(self.state, self.index) != 0 })
    }

    pub fn number(self) -> Option<f64> {
        // SAFETY: the slot holds a number.
        (self.kind == ffi::LUA_TNUMBER)
            .then(|| unsafe { ffi::lua_tonumber(self.state, self.index) })
    }

    /// The text, up to its first byte that is not UTF-8.
    pub fn text(self) -> Option<&'a str> {
        if self.kind != ffi::LUA_TSTRING {
            return None;
        }
        let mut length = 0;
        // SAFETY: the slot holds a string, which is immutable and lives while it is on the stack.
        let bytes = unsafe {
            let start = ffi::lua_tolstring(self.state, self.index, &mut length);
            std::slice::from_raw_parts(start.cast::<u8>(), length)
        };
        let valid_start = || bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        Some(str::from_utf8(bytes).unwrap_or_else(|_| valid_start()))
    }

    /// What identifies a table for as long as it lives.
    pub fn table_address(self) -> Option<usize> {
        // SAFETY: the slot holds a table.
        self.is_table().then(|| unsafe { ffi::lua_topointer(self.state, self.index).addr() })
    }

    /// What a designer would call this sort of value.
    pub fn sort(self) -> &'static str {
        match self.kind {
            ffi::LUA_TNIL => "nil",
            ffi::LUA_TBOOLEAN => "true or false",
            ffi::LUA_TNUMBER => "a number",
            ffi::LUA_TSTRING => "text",
            ffi::LUA_TTABLE => "a table",
            _ => "a function",
        }
    }

    /// Visits the items of a list in order. Any other value has none.
    #[inline]
    pub fn for_each_item<E>(
        self,
        mut visit: impl FnMut(Slot<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.is_table() {
            return Ok(());
        }
        // SAFETY: the slot holds a table, and each item is popped only after its visit.
        unsafe {
            ffi::lua_rawcheckstack(self.state, 1);
            let top = ffi::lua_gettop(self.state);
            (1..=ffi::lua_objlen(self.state, self.index) as c_int).try_for_each(|position| {
                let kind = ffi::lua_rawgeti_(self.state, self.index, position);
                let visited = visit(Slot { index: top + 1, kind, ..self });
                ffi::lua_settop(self.state, top);
                visited
            })
        }
    }

    /// Visits the keys and values of a table in no stable order. Any other value has none.
    pub fn for_each_entry<E>(
        self,
        mut visit: impl FnMut(Slot<'_>, Slot<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut cursor, mut visited) = (0, Ok(()));
        // SAFETY: `lua_rawiter` runs only on a table, and pushes a key and a value if it finds one.
        unsafe {
            ffi::lua_rawcheckstack(self.state, 2);
            let top = ffi::lua_gettop(self.state);
            while self.is_table() && visited.is_ok() {
                cursor = ffi::lua_rawiter(self.state, self.index, cursor);
                if cursor < 0 {
                    break;
                }
                visited = visit(Slot::at(self.state, top + 1), Slot::at(self.state, top + 2));
                ffi::lua_settop(self.state, top);
            }
        }
        visited
    }
}
