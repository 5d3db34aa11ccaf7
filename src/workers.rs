//! Shares numbered pieces of work among threads, and hands their results on in order.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use crate::{Problem, Result};

const MOST_THREADS: usize = 1_024;

/// The results that wait for an earlier one.
struct PendingResults<T, F> {
    waiting: BTreeMap<u64, T>,
    due: u64,
    take: F,
    is_stopped: bool,
}

/// Gives `take` the result for each of `numbers`, in order, until it breaks off.
///
/// Each thread makes its own worker with `make_worker`, as a Lua machine cannot change threads.
pub(crate) fn in_order<T: Send, W: FnMut(u64) -> T>(
    numbers: Range<u64>,
    threads: usize,
    make_worker: impl Fn() -> Result<W> + Sync,
    take: impl FnMut(T) -> ControlFlow<()> + Send,
) -> Result<()> {
    let next = AtomicU64::new(numbers.start);
    let queue =
        PendingResults { waiting: BTreeMap::new(), due: numbers.start, take, is_stopped: false };
    let queue = Mutex::new(queue);
    let work = || {
        let mut worker = make_worker()?;
        let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for number in claims.take_while(|number| numbers.contains(number)) {
            let result = worker(number);
            if crate::threads::lock(&queue).add(number, result).is_break() {
                break;
            }
        }
        Ok(())
    };
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let threads = if threads == 0 { cores() } else { threads.min(MOST_THREADS) };
    thread::scope(|scope| {
        let spawn = |_| crate::threads::builder("worker").spawn_scoped(scope, work);
        // If the system grants fewer threads than were asked for, those do all the work.
        let workers: Vec<_> = (0..threads).map(spawn).map_while(Result::ok).collect();
        if workers.is_empty() {
            return Err(Problem::new("cannot start a thread"));
        }
        let join = |worker: thread::ScopedJoinHandle<'_, _>| worker.join();
        workers
            .into_iter()
            .map(join)
            .try_for_each(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

impl<T, F: FnMut(T) -> ControlFlow<()>> PendingResults<T, F> {
    fn add(&mut self, number: u64, result: T) -> ControlFlow<()> {
        self.waiting.insert(number, result);
        while !self.is_stopped {
            let Some(result) = self.waiting.remove(&self.due) else {
                return ControlFlow::Continue(());
            };
            self.due += 1;
            self.is_stopped = (self.take)(result).is_break();
        }
        ControlFlow::Break(())
    }
}
