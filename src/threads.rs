//! Starts the threads on which rules run, and locks what they share.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle};

use crate::{Problem, Result};

/// Rules get as much stack on any thread as they have on a main one.
pub(crate) fn builder(name: &str) -> Builder {
    Builder::new().name(name.to_owned()).stack_size(8 << 20)
}

pub(crate) fn spawn<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<JoinHandle<T>> {
    let thread = builder(name).spawn(work);
    thread.map_err(|error| Problem::new(format!("cannot start a thread: {error}")))
}

/// A panic on one thread does not keep the others from what they share with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
