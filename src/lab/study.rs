//! Runs a plan under one ruleset, or under two to compare them.

use std::io::Write;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value as Json;

use super::cache::{GameSet, KeptGame};
use super::count::{Gauges, Ledger, Pairing, StandIn};
use super::play::{DealOutcome, Experiment, Failed, Referee, RulesetOutline};
use super::rows::Rows;
use super::{Cache, Comparison, Deal, Findings, Plan, Progress, aims};
use crate::bots::{Bot, Choice, Intuition, Lessons, Style};
use crate::ruleset::Ruleset;
use crate::script::Engine;
use crate::workers::in_order;
use crate::{Problem, Result};

/// A study stops once a rule has failed in this many games, if that is most of them.
const TOLERATED_FAILURES: u64 = 20;
/// The most actions that get a one-sided strategy each, to check the bots against.
const MOST_CHECKED_ACTIONS: usize = 10;
/// The most deals in the answer that is given while the bots have yet to learn.
const FIRST_ANSWER: u64 = 100;

/// Games that are ready to be played.
#[derive(Debug)]
pub struct Study {
    rulesets: Vec<Arc<Ruleset>>,
    ledger: SharedLedger,
    rows: Option<Rows>,
    cache: Option<Cache>,
    /// Other rules whose learning the bots use, if it fits, in place of learning these.
    teacher: Option<Arc<Ruleset>>,
    /// Whether some deals are played again to measure skill.
    tests_skill: bool,
    style: Style<'static>,
    answers_early: bool,
    /// The deals after which a comparison ends as soon as all of its answer is clear.
    fewest: Option<u64>,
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
    /// Plays the plan's games under one ruleset. Trained bots are checked against other players too.
    pub fn simulate(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        match plan.bots.iter().all(|&bot| bot == Bot::Trained) {
            true => Self::check(ruleset, plan),
            false => Self::unchecked(ruleset, plan),
        }
    }

    pub(super) fn unchecked(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        Self::new(vec![ruleset], None, Pairing::default(), plan)
    }

    /// The findings before any game, which name every figure.
    pub(super) fn blank(ruleset: &Arc<Ruleset>, plan: &Plan) -> Result<Findings> {
        Ok(Self::unchecked(ruleset.clone(), plan.clone())?.ledger.findings())
    }

    /// Plays the plan's games, and checks its bots against a longer search and one-sided strategies.
    pub(super) fn check(ruleset: Arc<Ruleset>, plan: Plan) -> Result<Self> {
        let mut actions = Choice::action_names(&Engine::new(ruleset.clone(), plan.bots.len())?);
        actions.truncate(if actions.len() > 1 { MOST_CHECKED_ACTIONS } else { 0 });
        let thinks = Bot::strongest(&plan.bots) != Bot::Random;
        Self::new(
            vec![ruleset],
            thinks.then_some(Experiment::Checks { actions }),
            Pairing::default(),
            plan,
        )
    }

    /// Measures one figure as cheaply as it can, with bots that have learnt the `teacher`'s rules.
    pub(super) fn glance(
        ruleset: Arc<Ruleset>,
        teacher: Arc<Ruleset>,
        figure: &str,
        style: Style<'static>,
        plan: Plan,
    ) -> Result<Self> {
        let tests_skill = ["skill", "against_random", "won_at_random"].contains(&figure);
        Ok(Self { teacher: Some(teacher), tests_skill, style, ..Self::unchecked(ruleset, plan)? })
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
                .with_help("use trained, greedy or mcts"));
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
        Ok(Self {
            rulesets,
            ledger,
            rows: None,
            cache: None,
            teacher: None,
            tests_skill: true,
            style: Style::Plain,
            answers_early: false,
            fewest: None,
        })
    }

    /// Has it play no deal again to measure skill, or to check its bots.
    #[must_use]
    pub fn without_side_games(self) -> Self {
        Self { tests_skill: false, ..self }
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

    /// Has it give a first answer before its bots learn the rules, if they have yet to. A [`Job`](super::Job)
    /// shows that answer, and says what it is, until the real games begin.
    #[must_use]
    pub fn answering_early(self) -> Self {
        Self { answers_early: true, ..self }
    }

    /// Has a comparison end once a change is clear, or all are too small to matter.
    #[must_use]
    pub fn until_clear(self) -> Self {
        self.ledger.lock().pairing.until_clear = self.rulesets.len() == 2;
        self
    }

    /// Has a comparison go on past its plan, to this many deals at most, until it is clear what the
    /// changed things now do, and whether the game is fairer, closer or longer.
    #[must_use]
    pub fn until_all_clear(self, most: u64) -> Self {
        let fewest = self.ledger.lock().plan.games;
        self.ledger.lock().plan.games = most.max(fewest);
        Self { fewest: Some(fewest), ..self.until_clear() }
    }

    /// Plays the games. If `progress` is cancelled, it gives the findings so far.
    ///
    /// A rule that fails in a game is one of the findings. Rules that cannot load are an error.
    pub fn run(mut self, progress: &Progress) -> Result<Findings> {
        let blank = self.ledger.lock().clone();
        let (plan, players) = (&blank.plan, blank.plan.bots.len());
        for rules in &self.rulesets {
            if Engine::new(rules.clone(), players)?.has_no_rules() {
                return Err(Bot::needs_rules());
            }
        }
        let learners = match plan.bots.iter().any(|bot| bot.learns()) {
            true => self.rulesets.iter().take(blank.played_sides()).cloned().collect(),
            false => Vec::new(),
        };
        if self.answers_early && learners.iter().any(|it| Intuition::known(it, players).is_none()) {
            // Both sides get the same stand-in, so that neither has the better bots.
            let known = Intuition::at_hand(&learners[0], players);
            let carried: Option<Vec<_>> =
                learners.iter().map(|it| known.as_ref()?.carried_to(it)).collect();
            self.ledger.lock().stand_in =
                Some(if carried.is_some() { StandIn::Earlier } else { StandIn::Greedy });
            let Range { start, end } = plan.numbers();
            self.play(
                start..end.min(start + self.fewest.unwrap_or(FIRST_ANSWER).min(FIRST_ANSWER)),
                &carried.unwrap_or_default(),
                progress,
            )?;
        }
        let intuitions = self.learn(&learners, plan, progress);
        progress.set_learnt(None);
        if !progress.is_cancelled() {
            *self.ledger.lock() = blank.clone();
            self.play(plan.numbers(), &intuitions?, progress)?;
        }
        self.rows.map_or(Ok(()), Rows::finish)?;
        Ok(self.ledger.findings())
    }

    /// What the bots learn of each of these rules, with the same effort for each.
    fn learn(
        &self,
        rulesets: &[Arc<Ruleset>],
        plan: &Plan,
        progress: &Progress,
    ) -> Result<Vec<Arc<Intuition>>> {
        let (players, is_stopped) = (plan.bots.len(), &|| progress.is_cancelled());
        let learn = |(index, rules): (usize, &Arc<Ruleset>)| {
            let taught = self
                .teacher
                .as_ref()
                .and_then(|it| Intuition::known(it, players)?.carried_to(rules));
            let on_progress =
                &|share| progress.set_learnt(Some((index as f64 + share) / rulesets.len() as f64));
            let lessons = Lessons { threads: plan.threads, is_stopped, on_progress };
            taught.map_or_else(|| Intuition::of(rules, players, lessons), Ok)
        };
        rulesets.iter().enumerate().map(learn).collect()
    }

    /// Adds the games with these numbers to the ledger.
    fn play(
        &mut self,
        numbers: Range<u64>,
        intuitions: &[Arc<Intuition>],
        progress: &Progress,
    ) -> Result<()> {
        let ledger = self.ledger.lock().clone();
        let Ledger { plan, catalogues, pairing, stand_in, .. } = &ledger;
        let (gauges, pairing) = (Gauges::new(catalogues, plan), *pairing);
        let cache = self.cache.as_ref().filter(|_| stand_in.is_none());
        let played = self.rulesets.iter().zip(catalogues).take(ledger.played_sides());
        let kept = played.filter_map(|(rules, it)| Some(cache?.games(rules, &it.experiment, plan)));
        let kept = Vec::from_iter(kept);
        let has_ended = AtomicBool::new(false);
        let is_stopped = || progress.is_cancelled() || has_ended.load(Ordering::Relaxed);
        let make_worker = || {
            let side = |index: usize| {
                let (ruleset, catalogue) = (self.rulesets[index].clone(), &catalogues[index]);
                let referee = Referee {
                    engine: Engine::new(ruleset, plan.bots.len())?,
                    catalogue,
                    intuition: intuitions.get(index).map(Arc::as_ref),
                    tests_skill: self.tests_skill && stand_in.is_none(),
                    style: if stand_in.is_some() { Style::Hasty } else { self.style },
                    is_stopped: &is_stopped,
                };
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
                || pairing.until_clear && match self.fewest {
                    Some(fewest) => ledger.played >= fewest && Comparison::is_all_settled(&ledger, &gauges),
                    None => Comparison::is_settled(&ledger, &gauges),
                };
            has_ended.store(ends, Ordering::Relaxed);
            if ends { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        in_order(numbers, plan.threads, make_worker, take)?;
        for games in &kept {
            games.store();
        }
        written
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
    let is_identical = base.play_code() == changed.play_code();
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
        crate::threads::lock(&self.0)
    }

    pub fn findings(&self) -> Findings {
        let ledger = self.lock().clone();
        Findings::of(&ledger)
    }
}
