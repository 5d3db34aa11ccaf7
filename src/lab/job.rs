//! Watching and stopping work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::study::SharedLedger;
use super::{Findings, Study};
use crate::{Problem, Result};

/// Counts the deals that have been played, and can stop the play. Its clones share both.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    played: Arc<AtomicU64>,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// How many deals have been played.
    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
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

/// A study that runs in the background. No method waits for it, and dropping it cancels it.
#[derive(Debug)]
pub struct Job {
    progress: Progress,
    ledger: SharedLedger,
    ending: Arc<OnceLock<Result<()>>>,
}

impl Job {
    /// Starts the study on threads of its own.
    pub fn start(study: Study) -> Self {
        let job =
            Self { progress: Progress::default(), ledger: study.ledger(), ending: Arc::default() };
        let (progress, ending) = (job.progress.clone(), job.ending.clone());
        let run = move || ending.set(study.run(&progress).map(drop));
        if let Err(error) = crate::threads::builder("lab").spawn(run) {
            job.ending.get_or_init(|| Err(Problem::new(format!("cannot start a thread: {error}"))));
        }
        job
    }

    /// How far it is, and the means to cancel it.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// What the games so far show. It is worked out afresh, so ask only when more have been played.
    pub fn findings(&self) -> Findings {
        self.ledger.findings()
    }

    /// Whether it has ended: played out, cancelled or failed.
    pub fn is_done(&self) -> bool {
        self.ending.get().is_some()
    }

    /// Why it could not play at all, such as Lua that does not load.
    pub fn problem(&self) -> Option<&Problem> {
        self.ending.get()?.as_ref().err()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
