//! Finds out where scripts spend their time, by looking at the stack every so often.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::{ScriptLine, Stack};

/// Looking at the stack costs far more than a step does.
const INTERVAL: Duration = Duration::from_micros(50);

thread_local! {
    static IS_ON: Cell<bool> = const { Cell::new(false) };
    static SAMPLER: RefCell<Option<Sampler>> = const { RefCell::new(None) };
}

/// The time of one function.
pub(crate) struct SampledTime {
    pub site: ScriptLine,
    /// In it, and in the native functions that it calls.
    pub own: Duration,
    /// In it, and in all that it calls.
    pub total: Duration,
}

struct Sampler {
    last_step: Instant,
    unclaimed: Duration,
    /// By the script and the line where each function begins.
    samples: BTreeMap<(usize, usize), SampledTime>,
}

/// Does `work`, and gives the time of each function that this thread ran meanwhile.
pub(crate) fn sampled<R>(work: impl FnOnce() -> R) -> (R, Vec<SampledTime>) {
    let (last_step, unclaimed) = (Instant::now(), Duration::ZERO);
    SAMPLER.set(Some(Sampler { last_step, unclaimed, samples: BTreeMap::new() }));
    IS_ON.set(true);
    let result = work();
    IS_ON.set(false);
    (result, SAMPLER.take().into_iter().flat_map(|it| it.samples.into_values()).collect())
}

/// Notes that scripts begin to run again, and says whether they are being sampled.
#[inline]
pub(super) fn resume() -> bool {
    with_sampler(|sampler| sampler.last_step = Instant::now())
}

/// Notes a step, and says whether scripts are being sampled.
pub(super) fn tick(now: Instant, stack: &Stack<'_>) -> bool {
    with_sampler(|sampler| {
        sampler.unclaimed += now.duration_since(std::mem::replace(&mut sampler.last_step, now));
        if sampler.unclaimed >= INTERVAL {
            sampler.credit(stack);
        }
    })
}

#[inline]
fn with_sampler(work: impl FnOnce(&mut Sampler)) -> bool {
    IS_ON.get() && SAMPLER.with_borrow_mut(|sampler| sampler.as_mut().map(work).is_some())
}

impl Sampler {
    fn credit(&mut self, stack: &Stack<'_>) {
        let (time, mut credited) = (std::mem::take(&mut self.unclaimed), Vec::new());
        for site in stack.sites() {
            let function = (site.script, site.first_line);
            // A function that calls itself counts once.
            if !credited.contains(&function) {
                let unseen = SampledTime { site, own: Duration::ZERO, total: Duration::ZERO };
                let sample = self.samples.entry(function).or_insert(unseen);
                sample.own += if credited.is_empty() { time } else { Duration::ZERO };
                sample.total += time;
                credited.push(function);
            }
        }
        self.last_step = Instant::now();
    }
}
