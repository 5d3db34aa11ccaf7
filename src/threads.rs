//! Starts the threads on which rules run.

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
