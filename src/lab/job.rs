//! Watching and stopping work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::study::SharedLedger;
use super::{Advice, Findings, Plan, Study};
use crate::ruleset::Ruleset;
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
        *self.learnt.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set_learnt(&self, share: Option<f64>) {
        *self.learnt.lock().unwrap_or_else(PoisonError::into_inner) = share;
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

/// [`Advice`] that is worked out in the background. Dropping it cancels it.
#[derive(Debug)]
pub struct AdviceJob {
    progress: Progress,
    latest: Arc<Mutex<Option<Advice>>>,
    ending: Arc<OnceLock<Result<()>>>,
}

impl AdviceJob {
    /// Starts it on threads of its own.
    pub fn start(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        let job =
            Self { progress: Progress::default(), latest: Arc::default(), ending: Arc::default() };
        let (progress, latest, ending) =
            (job.progress.clone(), job.latest.clone(), job.ending.clone());
        let show = move |advice: &Advice| {
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = Some(advice.clone());
        };
        let run = move || ending.set(Advice::run(&ruleset, &plan, &progress, show).map(drop));
        crate::threads::spawn("lab", run).map(|_| job)
    }

    /// How far it is, and the means to cancel it.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The advice so far, if it has grown since this was last asked.
    pub fn take_news(&self) -> Option<Advice> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// How it ended, once it has.
    pub fn ending(&self) -> Option<&Result<()>> {
        self.ending.get()
    }
}

impl Drop for AdviceJob {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
