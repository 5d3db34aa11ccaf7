//! Stops a rule that runs for too long, or that has been halted.

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use mlua::ffi;

use super::{Stack, memory, sampler, watchdog};
use crate::limits;

const OUT_OF_STEPS: &CStr = c"this rule never finishes: it passed the limit on steps";
const OUT_OF_TIME: &CStr = c"this rule never finishes: it passed the limit on time";

/// Reading the clock costs as much as ten steps.
const STEPS_BETWEEN_CLOCKS: u32 = 32;

thread_local! {
    static STEPS: Cell<u32> = const { Cell::new(0) };
    static NEXT_CHECK: Cell<u32> = const { Cell::new(u32::MAX) };
    static CLOCK: Cell<Clock> = const { Cell::new(Clock::Unread) };
    static HALT: Cell<Option<Halt>> = const { Cell::new(None) };
}

/// Why a call must end, whatever its script catches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Halt {
    Memory,
    Panic,
}

impl Halt {
    pub fn message(self) -> &'static CStr {
        match self {
            Self::Memory => c"not enough memory",
            Self::Panic => c"this is a fault in Tilewright, not in the rules: please report it",
        }
    }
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

/// The interrupt may stay on after a call, and must not stop what the runtime runs meanwhile.
pub(super) fn end() {
    STEPS.set(0);
    NEXT_CHECK.set(u32::MAX);
    HALT.set(None);
}

/// Has the present call fail at its next step, and at every one after that.
///
/// # Safety
/// `state` must be alive.
pub(super) unsafe fn halt(state: *mut ffi::lua_State, reason: Halt) {
    HALT.set(Some(reason));
    NEXT_CHECK.set(0);
    // SAFETY: the caller vouches for `state`.
    unsafe { watchdog::set_interrupt(ffi::lua_callbacks(state), true) };
}

#[inline]
pub(super) fn halted() -> Option<Halt> {
    HALT.get()
}

/// Once it is on, Luau calls this at each call, return and round of a loop, and while it matches a pattern.
///
/// Once the allowance is gone it fails every time, so `pcall` cannot keep a loop alive.
pub(super) unsafe extern "C-unwind" fn interrupt(state: *mut ffi::lua_State, gc: c_int) {
    if gc >= 0 {
        // SAFETY: this is the collector's interrupt, before or after a step. It may raise no error.
        return unsafe { memory::on_collector_step(state) };
    }
    let steps = STEPS.get().saturating_add(1);
    STEPS.set(steps);
    if steps < NEXT_CHECK.get() {
        return;
    }
    // SAFETY: Luau passes its live state, and nothing is pushed or popped before the stack is dropped.
    let check = AssertUnwindSafe(|| overrun(steps, &unsafe { Stack::new(state) }));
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

#[cold]
fn overrun(steps: u32, stack: &Stack<'_>) -> Option<&'static CStr> {
    if let Some(halt) = halted() {
        return Some(halt.message());
    }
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
