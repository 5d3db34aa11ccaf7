//! What Luau calls as a script runs and allocates, so that the limits can stop it.

use std::ffi::{c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicPtr, Ordering};

use mlua::ffi;

use super::budget::{self, Halt};
use super::memory;
use super::stack::Stack;
use crate::limits;

/// # Safety
/// The machine that owns `callbacks` must be alive.
#[inline]
pub(super) unsafe fn set_interrupt(callbacks: *mut ffi::lua_Callbacks, on: bool) {
    let interrupt = if on { interrupt as *mut () } else { std::ptr::null_mut() };
    // SAFETY: the caller vouches for `callbacks`, and Luau lets any thread set this one.
    let field = unsafe { AtomicPtr::from_ptr((&raw mut (*callbacks).interrupt).cast()) };
    field.store(interrupt, Ordering::Relaxed);
}

/// Has the present call fail at its next step, and at every one after that.
///
/// # Safety
/// `state` must be alive.
pub(super) unsafe fn halt(state: *mut ffi::lua_State, reason: Halt) {
    budget::halt(reason);
    // SAFETY: the caller vouches for `state`.
    unsafe { set_interrupt(ffi::lua_callbacks(state), true) };
}

/// Once it is on, Luau calls this at each call, return and round of a loop, and while it matches a pattern.
///
/// Once the allowance is gone it fails every time, so `pcall` cannot keep a loop alive.
unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, gc: c_int) {
    if gc >= 0 {
        // SAFETY: this is the collector's interrupt, before or after a step. It may raise no error.
        unsafe {
            if memory::holds_too_much(state) {
                halt(state, Halt::Memory);
            }
        }
        return;
    }
    if !budget::count_step() {
        return;
    }
    // SAFETY: Luau passes its live state, and nothing is pushed or popped before the stack is dropped.
    let check = AssertUnwindSafe(|| budget::overrun(&unsafe { Stack::new(state) }));
    let message = catch_unwind(check).unwrap_or(Some(Halt::Panic.message()));
    if let Some(message) = message {
        // SAFETY: Luau allows an error here, and this frame owns nothing that needs dropping.
        unsafe {
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushliteral(state, message);
            ffi::lua_error(state);
        }
    }
}

/// Luau calls this after each allocation, when it is not safe to collect or to raise an error.
pub(super) unsafe extern "C-unwind" fn on_allocate(
    state: *mut ffi::lua_State,
    _block: *mut c_void,
    _old_size: usize,
    size: usize,
    _category: u8,
    _type: c_int,
    _tag: c_int,
) {
    // SAFETY: Luau passes its live state. A restart only has it take a step at its next chance.
    unsafe {
        if memory::falls_due(state) {
            ffi::lua_gc(state, ffi::LUA_GCRESTART, 0);
            set_interrupt(ffi::lua_callbacks(state), true);
            if size > limits::LUA_BYTES {
                halt(state, Halt::Memory);
            }
        }
    }
}
