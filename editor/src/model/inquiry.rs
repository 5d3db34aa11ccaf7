//! Work of the lab that is made of many studies: advice, and trying the values of one number.

use std::sync::Arc;

use tilewright::bots::Bot;
use tilewright::lab::{
    Aim, AimField, Plan, Progress, Sweep, SweepAxis, SweepSuggestion, Task, Tuning,
};
use tilewright::ruleset::{Ruleset, Setting};
use tilewright::{Problem, Result};

/// The most values of a range that the search for an aim chooses among. It plays only a few.
const TUNE_STEPS: usize = 101;
/// The deals at each value in a first answer.
const FIRST_ANSWER: u64 = 60;

/// Such work, and what it has found so far.
pub(crate) struct Inquiry<T> {
    pub found: Option<T>,
    /// None once it has ended.
    pub task: Option<Task<T>>,
    /// The rules that it began from.
    pub ruleset: Arc<Ruleset>,
    /// Whether those are still the rules on the table.
    pub is_current: bool,
}

/// What the other values of one number would do.
pub(crate) struct Exploration {
    pub setting: Setting,
    /// How many values are tried.
    pub values: usize,
    /// The key of the figure that is shown, and the value that it should have.
    pub figure: String,
    pub aim: Option<f64>,
    pub sweep: Inquiry<SweepSoFar>,
    /// The search for the value that meets the aim.
    pub tuning: Option<Inquiry<Tuning>>,
    plan: Plan,
}

/// The points that are shown.
#[derive(Clone)]
pub(crate) struct SweepSoFar {
    pub shown: Sweep,
    /// Whether greedy bots played them, as the chosen ones have to learn each value first.
    pub is_first_answer: bool,
    /// How many values the chosen bots have played.
    pub done: usize,
}

impl<T: Clone + Send + 'static> Inquiry<T> {
    pub(super) fn start(
        ruleset: &Arc<Ruleset>,
        work: impl FnOnce(&Arc<Ruleset>, &Progress, &dyn Fn(&T)) -> Result<T> + Send + 'static,
    ) -> Self {
        let rules = ruleset.clone();
        let task = Some(Task::start(move |progress, show| work(&rules, progress, show)));
        Self { found: None, task, ruleset: ruleset.clone(), is_current: true }
    }

    pub fn progress(&self) -> Option<&Progress> {
        self.task.as_ref().map(Task::progress)
    }

    /// Takes in what it has found. It gives how it ended, once.
    pub(super) fn catch_up(&mut self) -> Option<Result<()>> {
        let task = self.task.as_ref()?;
        let ending = task.ending().cloned();
        self.found = task.take_news().or(self.found.take());
        ending.inspect(|_| self.task = None)
    }

    /// Hears that the rules have changed. What it has found stays.
    pub(super) fn outdate(&mut self) {
        self.is_current = false;
        self.progress().into_iter().for_each(Progress::cancel);
    }
}

impl Exploration {
    pub(super) fn start(
        ruleset: &Arc<Ruleset>,
        plan: Plan,
        asked: SweepSuggestion,
    ) -> Result<Self> {
        let SweepSuggestion { vary, figure, aim } = asked;
        let axis = SweepAxis::around(ruleset, &vary)?;
        let setting = ruleset.tunable(&vary).ok_or_else(|| Problem::new("that number is gone"))?;
        // Every figure is measured, so that another one can be shown at once.
        let others = AimField::all(ruleset, &plan)?.into_iter().map(|it| it.key);
        let figures = Vec::from_iter([figure.clone()].into_iter().chain(others));
        let (values, games) = (axis.values.len(), plan.clone());
        let sweep = Inquiry::start(ruleset, move |rules, progress, show| {
            sweep(rules, &games, &axis, &figures, progress, show)
        });
        Ok(Self { setting, values, figure, aim, sweep, tuning: None, plan })
    }

    /// Looks for the value at which the figure on show comes closest to its aim.
    pub(super) fn tune(&mut self) -> Result<()> {
        let (ruleset, Some(aim)) = (&self.sweep.ruleset, self.aim) else { return Ok(()) };
        let axis = SweepAxis::across(ruleset, &self.setting.key, None, TUNE_STEPS)?;
        let (plan, wanted) = (self.plan.clone(), Aim::Figure(self.figure.clone(), aim));
        self.tuning = Some(Inquiry::start(ruleset, move |rules, progress, _| {
            Tuning::run(rules, &plan, &[axis], wanted, progress)
        }));
        Ok(())
    }

    pub fn progress(&self) -> impl Iterator<Item = &Progress> {
        self.sweep.progress().into_iter().chain(self.tuning.iter().flat_map(Inquiry::progress))
    }

    pub(super) fn catch_up(&mut self) -> Result<()> {
        let tuned = self.tuning.as_mut().and_then(Inquiry::catch_up);
        self.sweep.catch_up().into_iter().chain(tuned).collect()
    }

    pub(super) fn outdate(&mut self) {
        self.sweep.outdate();
        self.tuning.iter_mut().for_each(Inquiry::outdate);
    }
}

/// A first answer stays until the chosen bots have played every value, so that none are mixed.
fn sweep(
    rules: &Arc<Ruleset>,
    plan: &Plan,
    axis: &SweepAxis,
    figures: &[String],
    progress: &Progress,
    show: &dyn Fn(&SweepSoFar),
) -> Result<SweepSoFar> {
    let run = |plan: &Plan, so_far: &dyn Fn(&Sweep) -> SweepSoFar| {
        let sweep =
            Sweep::run(rules, plan, vec![axis.clone()], figures, progress, |it| show(&so_far(it)));
        sweep.map(|it| so_far(&it))
    };
    let quick = Plan::new(vec![Bot::Greedy; plan.bots.len()], plan.games.min(FIRST_ANSWER));
    let as_first = |it: &Sweep| SweepSoFar { shown: it.clone(), is_first_answer: true, done: 0 };
    let first =
        plan.bots.iter().any(|it| it.learns()).then(|| run(&quick, &as_first)).transpose()?;
    run(plan, &|sweep| match (&first, sweep.points.len()) {
        (Some(first), done) if done < axis.values.len() => SweepSoFar { done, ..first.clone() },
        (_, done) => SweepSoFar { shown: sweep.clone(), is_first_answer: false, done },
    })
}
