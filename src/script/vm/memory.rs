//! Limits the memory that scripts hold, whatever ran before them.
//!
//! Luau counts bytes by category, so what the runtime keeps is told apart from what scripts make.
//! When theirs pass the limit, the garbage is collected before they are judged. Only a far higher
//! ceiling refuses an allocation outright.

use std::cell::Cell;
use std::ffi::c_int;

use mlua::{Lua, ffi};

use crate::limits;

const SCRIPTS: c_int = 0;
const RUNTIME: c_int = 1;

/// Room for a full limit of garbage, and for a block as large as the limit beside it.
const CEILING: usize = limits::LUA_BYTES / 2 * 5;
/// A script that lives close to the limit may allocate this much between two collections.
const SLACK: usize = 1 << 20;

thread_local! {
    /// The scripts' bytes at which a collection falls due. There is none outside a call.
    static COLLECT_AT: Cell<usize> = const { Cell::new(usize::MAX) };
    static IS_DUE: Cell<bool> = const { Cell::new(false) };
    static RUNTIME_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Begins to count for a call.
///
/// # Safety
/// `state` must be alive.
#[inline]
pub(super) unsafe fn begin(state: *mut ffi::lua_State) {
    COLLECT_AT.set(limits::LUA_BYTES);
    // SAFETY: the caller vouches for `state`.
    RUNTIME_BYTES.set(unsafe { ffi::lua_totalbytes(state, RUNTIME) });
}

#[inline]
pub(super) fn end() {
    COLLECT_AT.set(usize::MAX);
    IS_DUE.set(false);
}

/// Lets allocations fail at the ceiling, which they must not while Rust runs.
#[inline]
pub(super) fn set_ceiling(lua: &Lua, on: bool) {
    // This fails only for a machine that mlua did not create.
    lua.set_memory_limit(if on { CEILING + RUNTIME_BYTES.get() } else { 0 }).ok();
}

/// Does `work`, which must run no script, and counts what it allocates as the runtime's.
///
/// # Safety
/// `state` must be alive.
pub(super) unsafe fn for_runtime<R>(state: *mut ffi::lua_State, work: impl FnOnce() -> R) -> R {
    // SAFETY: the caller vouches for `state`, and both categories exist.
    unsafe {
        ffi::lua_setmemcat(state, RUNTIME);
        let result = work();
        ffi::lua_setmemcat(state, SCRIPTS);
        RUNTIME_BYTES.set(ffi::lua_totalbytes(state, RUNTIME));
        result
    }
}

/// Notes whether the scripts' bytes call for a collection.
///
/// # Safety
/// `state` must be alive.
#[inline]
pub(super) unsafe fn falls_due(state: *mut ffi::lua_State) -> bool {
    // SAFETY: the caller vouches for `state`.
    let is_due = unsafe { ffi::lua_totalbytes(state, SCRIPTS) } > COLLECT_AT.get();
    if is_due {
        IS_DUE.set(true);
    }
    is_due
}

/// Collects all garbage if that is due, and says whether the scripts are still over the limit.
///
/// # Safety
/// Luau must be about to take a step of collection in `state`, or just have taken one.
pub(super) unsafe fn holds_too_much(state: *mut ffi::lua_State) -> bool {
    if !IS_DUE.get() {
        return false;
    }
    // SAFETY: wherever a step of collection is safe, so is a whole one.
    let held = unsafe {
        ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0);
        ffi::lua_totalbytes(state, SCRIPTS)
    };
    COLLECT_AT.set(limits::LUA_BYTES.max(held + SLACK));
    IS_DUE.set(false);
    held > limits::LUA_BYTES
}
