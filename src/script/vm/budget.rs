//! Stops a rule that runs for too long, or that has been halted.

use std::cell::Cell;
use std::ffi::CStr;
use std::time::Instant;

use super::sampler;
use super::stack::Stack;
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
    Spent,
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

pub(super) fn halt(reason: Halt) {
    HALT.set(Some(reason));
    NEXT_CHECK.set(0);
}

/// Whether the present call has used up its steps or its time.
pub(super) fn is_spent() -> bool {
    STEPS.get() > limits::LUA_STEPS || matches!(CLOCK.get(), Clock::Spent)
}

#[inline]
pub(super) fn halted() -> Option<Halt> {
    HALT.get()
}

/// Counts a step, and says whether it is time to look for an [`overrun`].
#[inline]
pub(super) fn count_step() -> bool {
    STEPS.set(STEPS.get().saturating_add(1));
    STEPS.get() >= NEXT_CHECK.get()
}

/// The message with which the call must end, if it must.
#[cold]
pub(super) fn overrun(stack: &Stack<'_>) -> Option<&'static CStr> {
    let steps = STEPS.get();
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
        Clock::SecondHalf(since) if is_up(since) => CLOCK.set(Clock::Spent),
        _ => {}
    }
    if matches!(CLOCK.get(), Clock::Spent) {
        return Some(OUT_OF_TIME);
    }
    NEXT_CHECK.set(if sampler::tick(now, stack) { 0 } else { steps + STEPS_BETWEEN_CLOCKS });
    None
}
