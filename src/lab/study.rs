//! Runs a plan under one ruleset, or under two to compare them.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::Value as Json;

use super::cache::{GameSet, KeptGame};
use super::count::{Gauges, Ledger, Pairing};
use super::play::{DealOutcome, Experiment, Failed, Referee, RulesetOutline, in_order};
use super::rows::Rows;
use super::{Cache, Deal, FigureChange, Findings, Plan, Progress, aims};
use crate::bots::{Bot, Choice};
use crate::ruleset::Ruleset;
use crate::script::Engine;
use crate::{Problem, Result};

/// A study stops once a rule has failed in this many games, if that is most of them.
const TOLERATED_FAILURES: u64 = 20;

/// Games that are ready to be played.
#[derive(Debug)]
pub struct Study {
    rulesets: Vec<Arc<Ruleset>>,
    ledger: SharedLedger,
    rows: Option<Rows>,
    cache: Option<Cache>,
}

/// A ledger that one thread can read while others add to it.
#[derive(Clone, Debug)]
pub(super) struct SharedLedger(Arc<Mutex<Ledger>>);

/// One ruleset of a study, on one thread.
struct StudySide<'a> {
    referee: Referee<'a>,
    kept: Option<&'a GameSet>,
}

impl Study {
    /// Plays the plan's games under one ruleset.
    pub fn simulate(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        Self::new(vec![ruleset], None, Pairing::default(), plan)
    }

    /// Plays each of the plan's deals under both rulesets, with bots that adapt to each.
    pub fn compare(base: Arc<Ruleset>, changed: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        let pairing = pairing(&base, &changed);
        Self::new(vec![base, changed], None, pairing, plan)
    }

    /// Plays the plan's games under the base rules, and replays each under the changed ones.
    ///
    /// A game that cannot have the same choices, luck and last table under both is left out, and counted as not repeated.
    pub fn rescore(base: Arc<Ruleset>, changed: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        let pairing = Pairing { is_rescored: true, ..pairing(&base, &changed) };
        Self::new(vec![base, changed], None, pairing, plan)
    }

    /// Measures what the plan's first bot loses when it may not choose a component or an action.
    pub fn strength(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        let actions = Choice::action_names(&Engine::new(ruleset.clone(), plan.bots.len())?);
        Self::new(vec![ruleset], Some(Experiment::Strength { actions }), Pairing::default(), plan)
    }

    /// Has copies of the plan's best bot play one another, each favouring one score category.
    pub fn strategies(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        if ruleset.categories().len() < 2 {
            return Err(Problem::new("there are no strategies to compare in one score category")
                .with_help("give each way of scoring its own entry under [categories]"));
        } else if Bot::strongest(&plan.bots) == Bot::Random {
            return Err(Problem::new("a random bot cannot follow a strategy")
                .with_help("use greedy or mcts"));
        }
        Self::new(vec![ruleset], Some(Experiment::Strategies), Pairing::default(), plan)
    }

    fn new(
        rulesets: Vec<Arc<Ruleset>>,
        experiment: Option<Experiment>,
        pairing: Pairing,
        plan: Plan,
    ) -> Result<Self> {
        rulesets.iter().try_for_each(|ruleset| ruleset.check_players(plan.bots.len()))?;
        plan.check()?;
        let catalogue = |ruleset: &Arc<Ruleset>| {
            let mut catalogue =
                RulesetOutline { experiment: experiment.clone(), ..RulesetOutline::of(ruleset) };
            catalogue.aims = aims::read(ruleset, &catalogue, &plan)?;
            Ok(catalogue)
        };
        let catalogues = rulesets.iter().map(catalogue).collect::<Result<_>>()?;
        let ledger = SharedLedger(Arc::new(Mutex::new(Ledger::new(catalogues, pairing, plan))));
        Ok(Self { rulesets, ledger, rows: None, cache: None })
    }

    /// Has it write a row of CSV for each game, as the games finish.
    pub fn with_csv(mut self, out: impl Write + Send + 'static) -> Result<Self> {
        let rows = Rows::new(Box::new(out), &self.ledger.lock())?;
        self.rows = Some(rows);
        Ok(self)
    }

    /// Has it take from `cache` the games that were played before, and add its own.
    #[must_use]
    pub fn with_cache(self, cache: &Cache) -> Self {
        Self { cache: Some(cache.clone()), ..self }
    }

    /// Has a comparison end once the change in the mean score is clear, or too small to matter.
    #[must_use]
    pub fn until_clear(self) -> Self {
        self.ledger.lock().pairing.until_clear = self.rulesets.len() == 2;
        self
    }

    /// Plays the games. If `progress` is cancelled, it gives the findings so far.
    ///
    /// A rule that fails in a game is one of the findings. Rules that cannot load are an error.
    pub fn run(mut self, progress: &Progress) -> Result<Findings> {
        let Ledger { plan, catalogues, pairing, .. } = self.ledger.lock().clone();
        let (gauges, plan) = (Gauges::new(&catalogues, &plan), &plan);
        let played = catalogues.iter().take(if pairing.is_rescored { 1 } else { 2 });
        let kept: Vec<_> =
            played.filter_map(|rules| Some(self.cache.as_ref()?.games(rules, plan))).collect();
        let has_ended = AtomicBool::new(false);
        let is_stopped = || progress.is_cancelled() || has_ended.load(Ordering::Relaxed);
        let make_worker = || {
            let side = |index: usize| {
                let (ruleset, catalogue) = (self.rulesets[index].clone(), &catalogues[index]);
                let referee = Referee::new(ruleset, catalogue, plan.bots.len(), &is_stopped)?;
                Ok(StudySide { referee, kept: kept.get(index).map(Arc::as_ref) })
            };
            let sides = (0..catalogues.len()).map(side).collect::<Result<Vec<_>>>()?;
            Ok(move |game| {
                let deal = plan.deal(game);
                (outcomes(&sides, pairing, &deal), deal)
            })
        };
        let mut written = Ok(());
        let take = |(outcomes, deal): (Vec<DealOutcome>, Deal)| {
            if progress.is_cancelled() {
                return ControlFlow::Break(());
            }
            let mut ledger = self.ledger.lock();
            ledger.add(&gauges, &deal, &outcomes);
            progress.advance();
            written = self.rows.as_mut().map_or(Ok(()), |rows| rows.add(&deal, &outcomes));
            let ends = written.is_err()
                // A rule that runs away takes seconds to stop, so once is enough.
                || outcomes.iter().filter_map(DealOutcome::problem).any(Problem::is_runaway)
                || is_hopeless(&ledger)
                || pairing.until_clear && FigureChange::of(&ledger, &gauges, 0).is_settled();
            has_ended.store(ends, Ordering::Relaxed);
            if ends { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        in_order(plan.numbers(), plan.threads, make_worker, take)?;
        for games in &kept {
            games.store();
        }
        written.and(self.rows.map_or(Ok(()), Rows::finish))?;
        Ok(self.ledger.findings())
    }

    pub(super) fn ledger(&self) -> SharedLedger {
        self.ledger.clone()
    }
}

impl StudySide<'_> {
    fn play(&self, deal: &Deal) -> Result<KeptGame, Failed> {
        if let Some(game) = self.kept.and_then(|kept| kept.get(deal.game)) {
            return Ok(game);
        }
        let (record, choices) = self.referee.play(deal)?;
        let game = KeptGame { record: record.into(), choices: choices.into() };
        self.kept.inspect(|kept| kept.keep(deal.game, &game));
        Ok(game)
    }
}

/// How a deal goes on each side.
fn outcomes(sides: &[StudySide<'_>], pairing: Pairing, deal: &Deal) -> Vec<DealOutcome> {
    let outcome = |game: Result<KeptGame, Failed>| {
        game.map_or_else(DealOutcome::Failed, |game| DealOutcome::Played(game.record))
    };
    let ([base, changed], true) = (sides, pairing.is_rescored) else {
        return sides.iter().map(|side| outcome(side.play(deal))).collect();
    };
    let game = base.play(deal);
    let repeat = |game: &KeptGame| changed.referee.repeat(deal, &base.referee, &game.choices);
    let repeated = match game.as_ref().map(repeat) {
        Ok(Ok(Some(record))) => DealOutcome::Played(record.into()),
        // The deal's own bots might choose otherwise under these rules, and miss the error.
        Ok(Err(problem)) => DealOutcome::Failed(Failed { problem, is_aside: true }),
        Ok(Ok(None)) | Err(_) => DealOutcome::NotRepeated,
    };
    vec![outcome(game), repeated]
}

fn pairing(base: &Ruleset, changed: &Ruleset) -> Pairing {
    let [before, after] = [base, changed].map(|ruleset| {
        let settings = ruleset.settings().map(|it| (&it.key, it.value.clone()));
        Json::Array(vec![ruleset.tree.to_json(), settings.collect()])
    });
    let mut packages = base.packages.iter().zip(&changed.packages);
    let is_identical = before == after
        && base.packages.len() == changed.packages.len()
        && packages.all(|(ours, theirs)| ours.files().eq(theirs.files()));
    Pairing { is_identical, largest_edit: largest_edit(&before, &after), ..Pairing::default() }
}

/// The most that a number differs by, of those that both have in the same place.
fn largest_edit(before: &Json, after: &Json) -> f64 {
    match (before, after) {
        (Json::Object(before), Json::Object(after)) => (before.iter())
            .filter_map(|(key, value)| Some(largest_edit(value, after.get(key)?)))
            .fold(0.0, f64::max),
        (Json::Array(before), Json::Array(after)) => {
            before.iter().zip(after).map(|(a, b)| largest_edit(a, b)).fold(0.0, f64::max)
        }
        _ => before.as_f64().zip(after.as_f64()).map_or(0.0, |(a, b)| (a - b).abs().min(f64::MAX)),
    }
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
