//! Switches Luau's interrupt on for the rare call that takes long.
//!
//! Luau runs the interrupt at every call, return and round of a loop, which would cost ordinary
//! rules a tenth of their time. One thread watches every machine, and sleeps while none is in use.

use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use mlua::ffi;

use super::callbacks::set_interrupt;

const TICK: Duration = Duration::from_millis(10);

static WATCHED: Mutex<Vec<Watched>> = Mutex::new(Vec::new());
static IS_ASLEEP: AtomicBool = AtomicBool::new(false);
/// None if the system grants no thread. The interrupt is then always on.
static WATCHDOG: LazyLock<Option<Thread>> = LazyLock::new(|| {
    let thread = thread::Builder::new().name("lua watchdog".to_owned()).spawn(keep_watch);
    thread.ok().map(|handle| handle.thread().clone())
});

/// Has one machine watched, until it is dropped.
pub(super) struct Watch(Arc<Machine>);

/// Its own line of the cache keeps the machines of two threads from slowing each other.
#[repr(align(64))]
struct Machine {
    /// Counts the starts and ends of calls, so it is odd during one.
    beats: AtomicU64,
    callbacks: AtomicPtr<ffi::lua_Callbacks>,
}

struct Watched {
    machine: Arc<Machine>,
    last_beat: u64,
}

impl Watch {
    /// # Safety
    /// `state` must outlive the result.
    pub unsafe fn new(state: *mut ffi::lua_State) -> Self {
        // SAFETY: the caller vouches for `state`.
        let callbacks = AtomicPtr::new(unsafe { ffi::lua_callbacks(state) });
        let machine = Arc::new(Machine { beats: AtomicU64::new(0), callbacks });
        watched().push(Watched { machine: machine.clone(), last_beat: 0 });
        Self(machine)
    }

    /// A call begins. With `at_once`, it is interrupted from its first step.
    #[inline]
    pub fn begin(&self, at_once: bool) {
        self.0.set_interrupt(at_once || WATCHDOG.is_none());
        self.0.beats.fetch_add(1, Ordering::SeqCst);
        if IS_ASLEEP.load(Ordering::SeqCst) {
            WATCHDOG.iter().for_each(Thread::unpark);
        }
    }

    #[inline]
    pub fn end(&self) {
        self.0.beats.store(self.0.beats.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        watched().retain(|other| !Arc::ptr_eq(&other.machine, &self.0));
    }
}

impl Machine {
    #[inline]
    fn set_interrupt(&self, on: bool) {
        // SAFETY: the machine lives while its watch does, and the watchdog reaches it only under
        // the lock that the watch takes to leave.
        unsafe { set_interrupt(self.callbacks.load(Ordering::Relaxed), on) };
    }
}

fn watched() -> MutexGuard<'static, Vec<Watched>> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_watch() {
    loop {
        thread::sleep(TICK);
        if !patrol() {
            // A call that begins now either sees the flag, or is seen by the second look.
            IS_ASLEEP.store(true, Ordering::SeqCst);
            if !patrol() {
                thread::park();
            }
            IS_ASLEEP.store(false, Ordering::SeqCst);
        }
    }
}

/// Interrupts each call that was already running at the last look, and says whether any ran since.
fn patrol() -> bool {
    let mut is_busy = false;
    for Watched { machine, last_beat } in watched().iter_mut() {
        let beat = machine.beats.load(Ordering::SeqCst);
        let (is_running, has_moved) = (beat % 2 == 1, std::mem::replace(last_beat, beat) != beat);
        if is_running && !has_moved {
            machine.set_interrupt(true);
        }
        is_busy |= is_running || has_moved;
    }
    is_busy
}
