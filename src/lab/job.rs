//! Watching and stopping work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::study::SharedLedger;
use super::{Findings, Study};
use crate::threads::lock;
use crate::{Problem, Result};

/// Counts the deals that have been played, and can stop the play. Its clones share both.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    played: Arc<AtomicU64>,
    is_cancelled: Arc<AtomicBool>,
    learnt: Arc<Mutex<Option<f64>>>,
}

impl Progress {
    /// How many deals have been played.
    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    /// While the bots are learning the game, the share of that which is done.
    pub fn learnt(&self) -> Option<f64> {
        *lock(&self.learnt)
    }

    pub(super) fn set_learnt(&self, share: Option<f64>) {
        *lock(&self.learnt) = share;
    }

    /// Stops the play once each bot has made the choice that it is thinking about.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::SeqCst);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::SeqCst)
    }

    pub(super) fn advance(&self) {
        self.played.fetch_add(1, Ordering::Relaxed);
    }
}

/// Work that runs in the background, and shows its result as that grows. No method waits for it,
/// and dropping it cancels it.
#[derive(Debug)]
pub struct Task<T> {
    progress: Progress,
    latest: Arc<Mutex<Option<T>>>,
    ending: Arc<OnceLock<Result<()>>>,
}

impl<T: Clone + Send + 'static> Task<T> {
    /// Starts the work on a thread of its own. It is given the means to show a result so far.
    pub fn start(work: impl FnOnce(&Progress, &dyn Fn(&T)) -> Result<T> + Send + 'static) -> Self {
        let task =
            Self { progress: Progress::default(), latest: Arc::default(), ending: Arc::default() };
        let (progress, latest, ending) =
            (task.progress.clone(), task.latest.clone(), task.ending.clone());
        let show = move |result: &T| *lock(&latest) = Some(result.clone());
        let run = move || _ = ending.set(work(&progress, &show).map(|result| show(&result)));
        if let Err(problem) = crate::threads::spawn("lab", run) {
            task.ending.get_or_init(|| Err(problem));
        }
        task
    }

    /// How far it is, and the means to cancel it.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The result so far, if it has grown since this was last asked.
    pub fn take_news(&self) -> Option<T> {
        lock(&self.latest).take()
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<&Result<()>> {
        self.ending.get()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// A study that runs as a [`Task`].
#[derive(Debug)]
pub struct Job {
    task: Task<()>,
    ledger: SharedLedger,
}

impl Job {
    /// Starts the study on threads of its own.
    pub fn start(study: Study) -> Self {
        Self {
            ledger: study.ledger(),
            task: Task::start(|progress, _| study.run(progress).map(drop)),
        }
    }

    /// How far it is, and the means to cancel it.
    pub fn progress(&self) -> &Progress {
        self.task.progress()
    }

    /// What the games so far show. It is worked out afresh, so ask only when more have been played.
    pub fn findings(&self) -> Findings {
        self.ledger.findings()
    }

    /// Whether it has ended: played out, cancelled or failed.
    pub fn is_done(&self) -> bool {
        self.task.ending().is_some()
    }

    /// Why it could not play at all, such as Lua that does not load.
    pub fn problem(&self) -> Option<&Problem> {
        self.task.ending()?.as_ref().err()
    }
}
