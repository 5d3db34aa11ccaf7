//! Having bots play many games in the background.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use tilewright::bots::Bot;
use tilewright::game::{Game, Save};
use tilewright::lab::{
    Advice, Cache, Deal, Findings, Job, Plan, Progress, ReportTable, Study, SweepSuggestion,
};
use tilewright::ruleset::Ruleset;
use tilewright::versions::KeptResult;
use tilewright::{Problem, Result};

use super::session::Services;
use super::{AimForm, ComparedRules, Exploration, Finished, Inquiry, RulesCommand, Session, Tab};

/// After a save, a comparison that is still unclear goes on to this many times its games.
const PERSISTENCE: u64 = 25;
/// How often a running study's result is kept with its version.
const KEEPING: Duration = Duration::from_secs(10);

/// Something done in the lab.
#[derive(Debug)]
pub enum Lab {
    /// Sets how many games a study has.
    Games(u64),
    /// Sets who plays them.
    Bot(Bot),
    /// Sets whether each change to the rules starts a comparison.
    CompareOnSave(bool),
    /// Finds what is wrong with the present rules, and tries changes.
    Advise,
    /// Goes to the table, and tries a value for a setting.
    Try(String, Json),
    /// Goes to the lab, and plays the game with other values of a number.
    Explore(SweepSuggestion),
    /// Shows another figure of those games, by its key.
    Watch(String),
    /// Says what that figure should be.
    AimAt(Option<f64>),
    /// Looks for the value of the number at which it is so.
    Tune,
    /// Puts those values away.
    EndExploring,
    /// Plays games under the present rules.
    Simulate,
    /// Chooses the base of a comparison.
    Base(ComparedRules),
    /// Chooses the rules that are compared with it.
    Changed(ComparedRules),
    /// Plays the same deals under both.
    Compare,
    /// Goes to the lab, and compares the rules on the table with these.
    CompareWith(ComparedRules),
    /// Finds what each component and action is worth, by forbidding it.
    Strength,
    /// Has bots that each favour one score category play one another.
    Strategies,
    /// Plays games with each number of players.
    EveryPlayerCount,
    /// Stops, and keeps the findings so far.
    Stop,
    /// Puts one of the study's games on the table.
    Open(Deal),
}

/// The choices of the lab, and its latest study.
pub(crate) struct Experiments {
    pub games: u64,
    pub bot: Bot,
    pub compares_on_save: bool,
    pub run: Option<LabRun>,
    /// The latest advice. It stays beside the comparisons that trying it sets off.
    pub advice: Option<Inquiry<Advice>>,
    /// The number whose values were last tried. It stays likewise.
    pub exploration: Option<Exploration>,
    pub aims: AimForm,
    /// Why the latest study could not be played.
    pub problem: Option<Problem>,
    /// The rules before the last change.
    pub earlier: Option<Arc<Ruleset>>,
    /// All that can be compared, each with its name.
    pub contenders: Vec<(String, ComparedRules)>,
    /// The base and the changed rules, where the designer has chosen them.
    pub(super) chosen: [Option<ComparedRules>; 2],
    /// The games of the last studies, so that those of the rules before a change are at hand.
    cache: Cache,
}

/// A study, and what it has found so far.
pub(crate) struct LabRun {
    /// The rules that it plays; in a comparison, the changed ones.
    pub ruleset: Arc<Ruleset>,
    /// In a comparison, with players who adapt to the change.
    pub answer: LabAnswer,
    /// In a comparison, the earlier rules' games as the changed rules score them.
    pub rescored: Option<LabAnswer>,
    pub tables: Vec<ReportTable>,
    /// The names of the two sides, if the designer chose them.
    pub sides: Option<[String; 2]>,
    /// Whether the rules have not been changed since it began.
    pub is_current: bool,
    /// The games that were asked for, if it goes on past them until its answer is clear.
    pub fewest: Option<u64>,
    updated: Instant,
    kept: Instant,
}

/// What one study has found so far, or the same study with several numbers of players.
pub(crate) struct LabAnswer {
    pub findings: Findings,
    /// Empty once all have ended.
    jobs: Vec<Job>,
}

impl Experiments {
    pub(super) fn new(compares_on_save: bool) -> Self {
        Self {
            games: 200,
            bot: Bot::Trained,
            compares_on_save,
            contenders: Vec::new(),
            chosen: [None, None],
            run: None,
            advice: None,
            exploration: None,
            aims: AimForm::default(),
            problem: None,
            earlier: None,
            cache: Cache::default(),
        }
    }

    /// How often the findings of a running study are worked out.
    pub const REFRESH: Duration = Duration::from_millis(200);

    pub fn is_running(&self) -> bool {
        self.progress().next().is_some()
    }

    /// That of each job that is running.
    pub fn progress(&self) -> impl Iterator<Item = &Progress> {
        let advising = self.advice.iter().flat_map(Inquiry::progress);
        let exploring = self.exploration.iter().flat_map(Exploration::progress);
        self.run.iter().flat_map(LabRun::jobs).map(Job::progress).chain(advising).chain(exploring)
    }

    /// The base and the changed rules of the next comparison, each with its name.
    pub fn sides(&self) -> [(String, ComparedRules); 2] {
        let find = |side: &ComparedRules| self.contenders.iter().find(|(_, it)| it == side);
        let changed = find(self.chosen[1].as_ref().unwrap_or(&ComparedRules::Table));
        let base = self.chosen[0].as_ref().and_then(find).or(self.contenders.first());
        [base, changed].map(|side| side.cloned().unwrap_or((String::new(), ComparedRules::Table)))
    }

    fn carry_out(&mut self, command: Lab, game: &Game, services: &mut Services) {
        let (ruleset, plan) = (game.ruleset().clone(), self.plan(game.players().len()));
        match command {
            Lab::Games(games) => self.games = games,
            Lab::Bot(bot) => self.bot = bot,
            Lab::CompareOnSave(on) => self.compares_on_save = on,
            Lab::Advise => {
                (self.run, self.exploration, self.problem) = (None, None, None);
                self.advice = Some(Inquiry::start(&ruleset, move |rules, progress, show| {
                    Advice::run(rules, &plan, progress, show)
                }));
            }
            Lab::Explore(asked) => {
                let started = Exploration::start(&ruleset, plan, asked);
                (self.run, self.problem) = (None, started.as_ref().err().cloned());
                self.exploration = started.ok();
            }
            Lab::Watch(figure) => {
                if let Some(it) = &mut self.exploration {
                    (it.figure, it.aim, it.tuning) = (figure, None, None);
                }
            }
            Lab::AimAt(aim) => self.exploration.iter_mut().for_each(|it| it.aim = aim),
            Lab::EndExploring => self.exploration = None,
            Lab::Tune => self.problem = self.exploration.as_mut().and_then(|it| it.tune().err()),
            Lab::Simulate => self.start(game, [Study::simulate(ruleset, plan)], None),
            Lab::Base(side) => self.chosen[0] = Some(side),
            Lab::Changed(side) => self.chosen[1] = Some(side),
            Lab::Compare | Lab::CompareWith(_) | Lab::Try(..) => {}
            Lab::Strength => self.start(game, [Study::strength(ruleset, plan)], None),
            Lab::Strategies => self.start(game, [Study::strategies(ruleset, plan)], None),
            Lab::EveryPlayerCount => {
                let study = |players| Study::simulate(ruleset.clone(), self.plan(players));
                self.start(game, ruleset.players().map(study).collect::<Vec<_>>(), None);
            }
            Lab::Stop => self.progress().for_each(Progress::cancel),
            Lab::Open(deal) => {
                let Some(run) = &self.run else { return };
                let ruleset = run.ruleset.clone();
                services.say(format!("Playing game {} again…", deal.game));
                let replay =
                    move || Finished::Deal(ruleset.clone(), deal.save(ruleset).map(Box::new));
                if let Err(problem) = services.mailbox.post_result_of(replay) {
                    services.say(problem.summary());
                }
            }
        }
    }

    /// Hears that `game` was under the rules `before` until now.
    pub(super) fn note_change(&mut self, before: Arc<Ruleset>, game: &Game) {
        self.earlier = Some(before.clone());
        self.run.iter_mut().for_each(|run| run.is_current = false);
        self.advice.iter_mut().for_each(Inquiry::outdate);
        self.exploration.iter_mut().for_each(Exploration::outdate);
        if self.compares_on_save && !game.engine().has_no_rules() {
            self.chosen = [Some(ComparedRules::Before), None];
            self.compare([before, game.ruleset().clone()], game, true);
        }
    }

    pub(super) fn plan(&self, players: usize) -> Plan {
        Plan::new(vec![self.bot; players], self.games)
    }

    fn compare(&mut self, [base, changed]: [Arc<Ruleset>; 2], game: &Game, goes_on: bool) {
        // As many as at the table, or the nearest number that both rules allow.
        let nearest = |players: usize, it: &Ruleset| {
            players.clamp(*it.players().start(), *it.players().end())
        };
        let plan = self.plan(nearest(nearest(game.players().len(), &changed), &base));
        let rescoring = Study::rescore(base.clone(), changed.clone(), plan.clone());
        let rescoring = rescoring.ok().filter(|_| base.id() == changed.id());
        let (fewest, most) =
            (goes_on.then_some(plan.games), plan.games.saturating_mul(PERSISTENCE));
        let study = Study::compare(base, changed.clone(), plan);
        self.start(
            game,
            [study.map(|it| if goes_on { it.until_all_clear(most) } else { it })],
            rescoring,
        );
        self.run.iter_mut().for_each(|run| (run.ruleset, run.fewest) = (changed.clone(), fewest));
    }

    /// Starts the studies of a run, which cancels the one before.
    fn start(
        &mut self,
        game: &Game,
        studies: impl IntoIterator<Item = Result<Study>>,
        rescoring: Option<Study>,
    ) {
        self.run = None;
        self.advice.take_if(|run| run.is_current && run.task.is_some());
        self.exploration.take_if(|it| it.sweep.is_current);
        let run = studies.into_iter().collect::<Result<Vec<_>>>().and_then(|studies| {
            Ok(LabRun {
                ruleset: game.ruleset().clone(),
                rescored: rescoring
                    .map(|it| LabAnswer::start(vec![it], &self.cache))
                    .transpose()?,
                answer: LabAnswer::start(studies, &self.cache)?,
                tables: Vec::new(),
                sides: None,
                is_current: true,
                fewest: None,
                updated: Instant::now(),
                kept: Instant::now(),
            })
        });
        self.problem = run.as_ref().err().cloned();
        self.run = run.ok();
    }

    /// Takes in the games that have been played since it last looked. It gives any result that is
    /// due to be kept, with its rules.
    fn catch_up(&mut self) -> Option<(KeptResult, Arc<Ruleset>)> {
        let explored = self.exploration.as_mut().map_or(Ok(()), Exploration::catch_up);
        self.problem = explored.err().or(self.problem.take());
        if let Some(run) = &mut self.advice
            && let Some(ending) = run.catch_up()
        {
            self.problem = ending.err().or(self.problem.take());
            return Some((run.found.as_ref()?.to_keep(&run.ruleset)?, run.ruleset.clone()));
        }
        let run = self.run.as_mut().filter(|run| run.is_running())?;
        if !run.jobs().all(Job::is_done) && run.updated.elapsed() < Self::REFRESH {
            return None;
        }
        let outcomes = run.rescored.iter_mut().chain([&mut run.answer]).map(LabAnswer::catch_up);
        self.problem = outcomes.filter_map(Result::err).last().or(self.problem.take());
        (run.tables, run.updated) = (run.answer.findings.tables(), Instant::now());
        if run.is_running() && run.kept.elapsed() < KEEPING {
            return None;
        }
        run.kept = Instant::now();
        Some((run.answer.findings.to_keep(&run.ruleset)?, run.ruleset.clone()))
    }
}

impl LabRun {
    pub fn is_running(&self) -> bool {
        self.jobs().next().is_some()
    }

    fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.rescored.iter().chain([&self.answer]).flat_map(|answer| &answer.jobs)
    }
}

impl LabAnswer {
    fn start(studies: Vec<Study>, cache: &Cache) -> Result<Self> {
        let jobs: Vec<_> = studies
            .into_iter()
            .map(|it| Job::start(it.with_cache(cache).answering_early()))
            .collect();
        Ok(Self { findings: findings_of(&jobs)?, jobs })
    }

    fn catch_up(&mut self) -> Result<()> {
        if self.jobs.is_empty() {
            return Ok(());
        }
        let is_done = self.jobs.iter().all(Job::is_done);
        self.findings = findings_of(&self.jobs)?;
        let problem = self.jobs.iter().find_map(Job::problem).cloned();
        self.jobs.retain(|_| !is_done);
        problem.map_or(Ok(()), Err)
    }
}

fn findings_of(jobs: &[Job]) -> Result<Findings> {
    match jobs {
        [job] => Ok(job.findings()),
        _ => Findings::across_player_counts(jobs.iter().map(Job::findings).collect()),
    }
}

impl Session {
    pub(super) fn use_lab(&mut self, command: Lab, services: &mut Services) -> Result<()> {
        match command {
            Lab::Compare => {}
            Lab::Try(key, value) => {
                self.turn_to(Tab::Table, services)?;
                return self.change_rules(RulesCommand::Set(key, value), services);
            }
            Lab::CompareWith(base) => {
                self.experiments.chosen = [Some(base), None];
                self.turn_to(Tab::Lab, services)?;
            }
            command => {
                if matches!(command, Lab::Explore(_)) {
                    self.turn_to(Tab::Lab, services)?;
                }
                self.experiments.carry_out(command, &self.game, services);
                services.preferences.compares_on_save = self.experiments.compares_on_save;
                return services.remember();
            }
        }
        let [(base_name, base), (changed_name, changed)] = self.experiments.sides();
        let rules = [self.rules_of(&base)?, self.rules_of(&changed)?];
        self.experiments.compare(rules, &self.game, false);
        if let Some(run) = &mut self.experiments.run {
            run.is_current = [base, changed] == [ComparedRules::Before, ComparedRules::Table];
            run.sides = Some([base_name, changed_name]);
        }
        Ok(())
    }

    /// Takes in the lab's games so far, and keeps what they show with the version of their rules.
    pub(super) fn catch_up_with_lab(&mut self, services: &mut Services) {
        let Some((result, ruleset)) = self.experiments.catch_up() else { return };
        match services.home.versions(&ruleset.recipe().ruleset).keep_result(&result) {
            Ok(()) if matches!(self.tab, Tab::Lab | Tab::Versions) => self.read_history(services),
            Ok(()) => {}
            Err(problem) => services.say(problem.summary()),
        }
    }

    /// What the lab's latest study has found so far, and whether it is still running.
    pub fn findings(&self) -> Option<(&Findings, bool)> {
        self.experiments
            .run
            .as_ref()
            .map(|run| (&run.answer.findings, self.experiments.is_running()))
    }

    /// The lab's latest advice, as far as it has got.
    pub fn advice(&self) -> Option<&Advice> {
        self.experiments.advice.as_ref()?.found.as_ref()
    }

    pub(super) fn show_deal(
        &mut self,
        ruleset: Arc<Ruleset>,
        save: &Save,
        services: &mut Services,
    ) -> Result<()> {
        if self.is_played_online() {
            return Err(Problem::new("the table shows the game that you are hosting")
                .with_help("stop hosting to look at another"));
        }
        self.turn_to(Tab::Table, services)?;
        let game = Game::open_under(save, ruleset.clone())?;
        if !ruleset.is_same_as(self.game.ruleset()) {
            self.rules_of_save = Some(ruleset);
        }
        self.replace_game(game, services)?;
        services.say("This game is from the lab. The one before is among the recent games.");
        // The files may have changed since the study began, and edits must start from them.
        self.reload(services)
    }
}
