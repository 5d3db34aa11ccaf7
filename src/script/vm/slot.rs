//! Reads values on Luau's stack, with operations that cannot raise an error.

use std::ffi::{CStr, c_int};
use std::marker::PhantomData;

use mlua::ffi;

/// A value that stays on the stack for `'a`, or a missing argument, which reads as nil.
#[derive(Clone, Copy)]
pub(crate) struct StackSlot<'a> {
    state: *mut ffi::lua_State,
    /// Absolute; 0 stands for a missing value.
    pub(super) index: c_int,
    /// Whether it is the first of a call's two results.
    is_first_result: bool,
    _frame: PhantomData<&'a ()>,
}

impl<'a> StackSlot<'a> {
    /// # Safety
    /// `index` must be 0, or hold a value that stays in place for `'a`.
    pub(super) unsafe fn at(state: *mut ffi::lua_State, index: c_int) -> Self {
        Self { state, index, is_first_result: false, _frame: PhantomData }
    }

    /// # Safety
    /// As for [`Self::at`], and the same holds of the value after it.
    pub(super) unsafe fn first_of_two(state: *mut ffi::lua_State, index: c_int) -> Self {
        Self { state, index, is_first_result: true, _frame: PhantomData }
    }

    #[inline]
    fn kind(self) -> c_int {
        if self.index == 0 {
            return ffi::LUA_TNIL;
        }
        // SAFETY: the slot exists.
        unsafe { ffi::lua_type(self.state, self.index) }
    }

    /// The second result of the call that gave this one, or else nil.
    #[inline]
    pub fn second_result(self) -> Self {
        let index = if self.is_first_result { self.index + 1 } else { 0 };
        Self { index, is_first_result: false, ..self }
    }

    /// Whether it is neither nil nor false.
    #[inline]
    pub fn is_true(self) -> bool {
        // SAFETY: the slot exists.
        self.index > 0 && unsafe { ffi::lua_toboolean(self.state, self.index) != 0 }
    }

    pub fn is_nil(self) -> bool {
        self.kind() == ffi::LUA_TNIL
    }

    pub fn is_table(self) -> bool {
        self.kind() == ffi::LUA_TTABLE
    }

    pub fn switch(self) -> Option<bool> {
        // SAFETY: the slot holds a boolean.
        (self.kind() == ffi::LUA_TBOOLEAN)
            .then(|| unsafe { ffi::lua_toboolean(self.state, self.index) != 0 })
    }

    pub fn number(self) -> Option<f64> {
        // SAFETY: the slot holds a number.
        (self.kind() == ffi::LUA_TNUMBER)
            .then(|| unsafe { ffi::lua_tonumber(self.state, self.index) })
    }

    /// The text, up to its first byte that is not UTF-8.
    pub fn text(self) -> Option<&'a str> {
        if self.kind() != ffi::LUA_TSTRING {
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

    /// What identifies a table or a text for as long as it lives. Equal texts are one text.
    #[inline]
    pub fn address(self) -> usize {
        if self.index == 0 {
            return 0;
        }
        // SAFETY: the slot exists. A value that has no address gives null.
        unsafe { ffi::lua_topointer(self.state, self.index).addr() }
    }

    /// Keeps a text of exactly this length alive for good, and says whether it is one.
    pub fn keep_text(self, length: usize) -> bool {
        // SAFETY: the slot holds a string, and there is no limit under which allocating can fail.
        self.kind() == ffi::LUA_TSTRING
            && unsafe {
                ffi::lua_objlen(self.state, self.index) == length
                    && ffi::lua_ref(self.state, self.index) > 0
            }
    }

    /// What a designer would call this sort of value.
    pub fn sort(self) -> &'static str {
        match self.kind() {
            ffi::LUA_TNIL => "nil",
            ffi::LUA_TBOOLEAN => "true or false",
            ffi::LUA_TNUMBER => "a number",
            ffi::LUA_TSTRING => "text",
            ffi::LUA_TTABLE => "a table",
            _ => "a function",
        }
    }

    /// Whether it is a table with no entry that [`Self::for_each_item`] would pass over.
    #[inline]
    pub fn is_list(self) -> bool {
        if !self.is_table() {
            return false;
        }
        // SAFETY: the slot holds a table, and what `lua_rawiter` pushes is popped after one look.
        unsafe {
            ffi::lua_rawcheckstack(self.state, 2);
            let (top, length) =
                (ffi::lua_gettop(self.state), ffi::lua_objlen(self.state, self.index));
            let (key, last) = (StackSlot::at(self.state, top + 1), length as c_int);
            let next = |cursor| {
                ffi::lua_settop(self.state, top);
                ffi::lua_rawiter(self.state, self.index, cursor)
            };
            // The items come first if they are in the table's array, and then need no look.
            let is_array = last > 0 && next(last - 1) == last && key.number() == Some(last.into());
            let (mut cursor, mut is_list) = (if is_array { last } else { 0 }, true);
            while is_list && let found @ 0.. = next(cursor) {
                let is_item = |key: f64| key.fract() == 0.0 && (1.0..=last.into()).contains(&key);
                // `table.pack` adds the length as "n".
                is_list = key.number().is_some_and(is_item) || key.text() == Some("n");
                cursor = found;
            }
            ffi::lua_settop(self.state, top);
            is_list
        }
    }

    /// Whether its metatable has this field, even if scripts may not see that.
    pub fn has_metafield(self, name: &CStr) -> bool {
        // SAFETY: the slot holds a table, there is room for its metatable and the field, and no
        // limit under which allocating can fail.
        self.is_table()
            && unsafe {
                ffi::lua_rawcheckstack(self.state, 2);
                let top = ffi::lua_gettop(self.state);
                let found = ffi::luaL_getmetafield_(self.state, self.index, name.as_ptr()) != 0;
                ffi::lua_settop(self.state, top);
                found
            }
    }

    /// Visits the items of a list in order. Any other value has none.
    #[inline]
    pub fn for_each_item<E>(
        self,
        visit: impl FnMut(StackSlot<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_item_but(0, visit)
    }

    /// As [`Self::for_each_item`], but passes over each of the first 64 that has a bit in `skipped`.
    #[inline]
    pub fn for_each_item_but<E>(
        self,
        mut skipped: u64,
        mut visit: impl FnMut(StackSlot<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.is_table() {
            return Ok(());
        }
        // SAFETY: the slot holds a table, and each item is popped only after its visit.
        unsafe {
            ffi::lua_rawcheckstack(self.state, 1);
            let top = ffi::lua_gettop(self.state);
            (1..=ffi::lua_objlen(self.state, self.index) as c_int).try_for_each(|position| {
                let is_skipped = skipped & 1 == 1;
                skipped >>= 1;
                if is_skipped {
                    return Ok(());
                }
                ffi::lua_rawgeti_(self.state, self.index, position);
                let visited = visit(StackSlot::at(self.state, top + 1));
                ffi::lua_settop(self.state, top);
                visited
            })
        }
    }

    /// Visits the keys and values of a table in no stable order. Any other value has none.
    pub fn for_each_entry<E>(
        self,
        mut visit: impl FnMut(StackSlot<'_>, StackSlot<'_>) -> Result<(), E>,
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
                visited =
                    visit(StackSlot::at(self.state, top + 1), StackSlot::at(self.state, top + 2));
                ffi::lua_settop(self.state, top);
            }
        }
        visited
    }
}
