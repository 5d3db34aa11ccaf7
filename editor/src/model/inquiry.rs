//! Work of the lab that is made of many studies: advice, and trying the values of one number.

use std::sync::Arc;

use tilewright::lab::{
    Aim, AimField, Plan, Progress, Sweep, SweepAxis, SweepSuggestion, Task, Tuning,
};
use tilewright::ruleset::{Ruleset, Setting};
use tilewright::{Problem, Result};

/// The most values of a range that the search for an aim chooses among. It plays only a few.
const TUNE_STEPS: usize = 101;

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
    pub sweep: Inquiry<Sweep>,
    /// The search for the value that meets the aim.
    pub tuning: Option<Inquiry<Tuning>>,
    plan: Plan,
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
            Sweep::run(rules, &games, vec![axis], &figures, progress, show)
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
