//! Runs a plan under one ruleset, or under two to compare them.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::count::{Gauges, Ledger};
use super::play::{Catalogue, Record, Referee, in_order};
use super::rows::Rows;
use super::{Deal, Findings, Plan, Progress};
use crate::ruleset::Ruleset;
use crate::{Problem, Result};

/// A study stops once a rule has failed in this many games, if that is most of them.
const TOLERATED_FAILURES: u64 = 20;

/// Games that are ready to be played.
#[derive(Debug)]
pub struct Study {
    rulesets: Vec<Arc<Ruleset>>,
    ledger: SharedLedger,
    rows: Option<Rows>,
}

/// A ledger that one thread can read while others add to it.
#[derive(Clone, Debug)]
pub(super) struct SharedLedger(Arc<Mutex<Ledger>>);

impl Study {
    /// Plays the plan's games under one ruleset.
    pub fn simulate(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        Self::new(vec![ruleset], plan)
    }

    /// Plays each of the plan's deals under both rulesets.
    pub fn compare(base: Arc<Ruleset>, changed: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        Self::new(vec![base, changed], plan)
    }

    fn new(rulesets: Vec<Arc<Ruleset>>, plan: Plan) -> Result<Self> {
        rulesets.iter().try_for_each(|ruleset| ruleset.check_players(plan.bots.len()))?;
        plan.check()?;
        let catalogues = rulesets.iter().map(|ruleset| Catalogue::of(ruleset)).collect();
        let ledger = SharedLedger(Arc::new(Mutex::new(Ledger::new(catalogues, plan))));
        Ok(Self { rulesets, ledger, rows: None })
    }

    /// Has it write a row of CSV for each game, as the games finish.
    pub fn with_csv(mut self, out: impl Write + Send + 'static) -> Result<Self> {
        let rows = Rows::new(Box::new(out), &self.ledger.lock())?;
        self.rows = Some(rows);
        Ok(self)
    }

    /// Plays the games. If `progress` is cancelled, it gives the findings so far.
    ///
    /// A rule that fails in a game is one of the findings. Rules that cannot load are an error.
    pub fn run(mut self, progress: &Progress) -> Result<Findings> {
        let Ledger { plan, catalogues, .. } = self.ledger.lock().clone();
        let (gauges, plan) = (Gauges::new(&catalogues, &plan), &plan);
        let hire = || {
            let referee = |(ruleset, catalogue): (&Arc<Ruleset>, _)| {
                Referee::new(ruleset.clone(), catalogue, plan.bots.len())
            };
            let referees = self.rulesets.iter().zip(&catalogues).map(referee);
            let referees = referees.collect::<Result<Vec<_>>>()?;
            Ok(move |game| {
                let deal = plan.deal(game);
                let outcomes = referees.iter().map(|referee| referee.play(&deal, progress));
                (outcomes.collect(), deal)
            })
        };
        let mut written = Ok(());
        let take = |(outcomes, deal): (Vec<Result<Record>>, Deal)| {
            if progress.is_cancelled() {
                return ControlFlow::Break(());
            }
            let mut ledger = self.ledger.lock();
            let meets_loop = outcomes.iter().any(|it| it.as_ref().is_err_and(is_runaway));
            ledger.add(&gauges, &deal, &outcomes);
            progress.advance();
            written = self.rows.as_mut().map_or(Ok(()), |rows| rows.add(&deal, &outcomes));
            match written.is_err() || meets_loop || is_hopeless(&ledger) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        in_order(plan.numbers(), plan.threads, hire, take)?;
        written.and(self.rows.map_or(Ok(()), Rows::finish))?;
        Ok(self.ledger.findings())
    }

    pub(super) fn ledger(&self) -> SharedLedger {
        self.ledger.clone()
    }
}

/// Whether a rule ran until the sandbox stopped it. That takes seconds, so once is enough.
fn is_runaway(problem: &Problem) -> bool {
    ["never finishes", "MB of memory"].iter().any(|cause| problem.message().contains(cause))
}

fn is_hopeless(ledger: &Ledger) -> bool {
    let most = ledger.tallies.iter().map(|tally| tally.failed).max().unwrap_or(0);
    most >= TOLERATED_FAILURES && most > ledger.played / 2
}

impl SharedLedger {
    pub fn lock(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn findings(&self) -> Findings {
        let ledger = self.lock().clone();
        Findings::of(&ledger)
    }
}
