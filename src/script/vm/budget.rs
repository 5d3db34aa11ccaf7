//! Stops a rule that runs for too long.

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::time::Instant;

use mlua::ffi;

use super::{Stack, sampler};
use crate::limits;

const OUT_OF_STEPS: &CStr = c"this rule never finishes: it passed the limit on steps";
const OUT_OF_TIME: &CStr = c"this rule never finishes: it passed the limit on time";

/// Reading the clock costs as much as ten steps.
const STEPS_BETWEEN_CLOCKS: u32 = 32;

thread_local! {
    static STEPS: Cell<u32> = const { Cell::new(0) };
    static NEXT_CHECK: Cell<u32> = const { Cell::new(0) };
    static CLOCK: Cell<Clock> = const { Cell::new(Clock::Unread) };
}

/// The time is given in two halves, so that one pause of the whole program cannot use it all.
#[derive(Clone, Copy)]
enum Clock {
    Unread,
    FirstHalf(Instant),
    SecondHalf(Instant),
}

/// Gives the next call of a rule on this thread its full allowance.
pub(super) fn refill() {
    STEPS.set(0);
    NEXT_CHECK.set(0);
    CLOCK.set(Clock::Unread);
}

/// Once it is on, Luau calls this at each call, return and round of a loop, and while it matches a pattern.
///
/// Once the allowance is gone it fails every time, so `pcall` cannot keep a loop alive.
pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, gc: c_int) {
    let steps = STEPS.get().saturating_add(1);
    STEPS.set(steps);
    // The collector interrupts too, at moments when no error may be raised.
    if steps < NEXT_CHECK.get() || gc >= 0 {
        return;
    }
    // SAFETY: Luau passes its live state, and nothing is pushed or popped before the stack is dropped.
    if let Some(message) = overrun(steps, &unsafe { Stack::new(state) }) {
        // SAFETY: Luau allows an error here, and this frame owns nothing that needs dropping.
        unsafe {
            ffi::lua_rawcheckstack(state, 1);
            ffi::lua_pushliteral(state, message);
            ffi::lua_error(state);
        }
    }
}

#[cold]
fn overrun(steps: u32, stack: &Stack<'_>) -> Option<&'static CStr> {
    if steps > limits::LUA_STEPS {
        return Some(OUT_OF_STEPS);
    }
    let now = Instant::now();
    let is_up = |since| now.duration_since(since) > limits::LUA_TIME / 2;
    match CLOCK.get() {
        Clock::Unread => CLOCK.set(Clock::FirstHalf(now)),
        Clock::FirstHalf(since) if is_up(since) => CLOCK.set(Clock::SecondHalf(now)),
        Clock::SecondHalf(since) if is_up(since) => return Some(OUT_OF_TIME),
        _ => {}
    }
    NEXT_CHECK.set(if sampler::tick(now, stack) { 0 } else { steps + STEPS_BETWEEN_CLOCKS });
    None
}
