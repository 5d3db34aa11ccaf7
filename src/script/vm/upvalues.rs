//! Reaches the outer variables that a function has captured, which Luau hides from scripts.

use std::ffi::{CStr, c_int};

use mlua::{Function, Value, ffi};

use super::{Datum, Handle, Vm};

impl Vm {
    /// The name and value of a function's captured variable, counted from 1, if it has that many.
    pub fn upvalue(
        &self,
        function: &Function,
        index: c_int,
    ) -> mlua::Result<Option<(String, Value)>> {
        let mut name = None;
        // SAFETY: the function is the only value on the stack, and is replaced by at most one.
        let value = unsafe {
            self.lua.exec_raw(function, |state| {
                let found = ffi::lua_getupvalue(state, 1, index);
                name = (!found.is_null())
                    .then(|| CStr::from_ptr(found).to_string_lossy().into_owned());
                ffi::lua_remove(state, 1);
            })?
        };
        Ok(name.map(|name| (name, value)))
    }

    /// Whether a captured variable is this very value. It is quick, as it follows every call.
    #[inline]
    pub fn upvalue_is(&self, function: Handle, index: c_int, value: Handle) -> bool {
        self.with_stack(|stack| {
            stack.push(Datum::Stored(value));
            stack.push(Datum::Stored(function));
            // SAFETY: there is room for a third value, which is compared only if it was pushed.
            unsafe {
                !ffi::lua_getupvalue(self.state, -1, index).is_null()
                    && ffi::lua_rawequal(self.state, -1, -3) != 0
            }
        })
    }

    /// Puts back a value that [`Self::upvalue`] gave.
    pub fn restore_upvalue(
        &self,
        function: &Function,
        index: c_int,
        value: &Value,
    ) -> mlua::Result<()> {
        // SAFETY: the function and the value are on the stack; a wrong index is ignored.
        unsafe {
            self.lua.exec_raw((function, value), |state| {
                ffi::lua_setupvalue(state, 1, index);
                ffi::lua_settop(state, 0);
            })
        }
    }
}
