//! Having bots play many games in the background.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tilewright::bots::Bot;
use tilewright::game::{Game, Save};
use tilewright::lab::{Cache, Deal, Findings, Job, Plan, Study, Table};
use tilewright::ruleset::Ruleset;
use tilewright::{Problem, Result};

use super::session::Services;
use super::{Finished, Session, Tab};

/// Something done in the lab.
#[derive(Debug)]
pub enum Lab {
    /// Sets how many games a study has.
    Games(u64),
    /// Sets who plays them.
    Bot(Bot),
    /// Sets whether each change to the rules starts a comparison.
    CompareOnSave(bool),
    /// Plays games under the present rules.
    Simulate,
    /// Plays the same deals under the present rules and those before the last change.
    Compare,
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
    pub run: Option<Run>,
    /// Why the latest study could not be played.
    pub problem: Option<Problem>,
    /// The rules before the last change.
    pub earlier: Option<Arc<Ruleset>>,
    /// The games of the last studies, so that those of the rules before a change are at hand.
    cache: Cache,
}

/// A study, and what it has found so far.
pub(crate) struct Run {
    /// The rules that it plays; in a comparison, the changed ones.
    pub ruleset: Arc<Ruleset>,
    /// In a comparison, with players who adapt to the change.
    pub answer: Answer,
    /// In a comparison, the earlier rules' games as the changed rules score them.
    pub rescored: Option<Answer>,
    pub tables: Vec<Table>,
    /// Whether the rules have not been changed since it began.
    pub is_current: bool,
    updated: Instant,
}

/// What one study has found so far, or the same study with several numbers of players.
pub(crate) struct Answer {
    pub findings: Findings,
    /// Empty once all have ended.
    jobs: Vec<Job>,
}

impl Default for Experiments {
    fn default() -> Self {
        Self {
            games: 200,
            bot: Bot::Greedy,
            compares_on_save: true,
            run: None,
            problem: None,
            earlier: None,
            cache: Cache::default(),
        }
    }
}

impl Experiments {
    /// How often the findings of a running study are worked out.
    pub const REFRESH: Duration = Duration::from_millis(200);

    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.jobs().next().is_some())
    }

    pub(super) fn carry_out(&mut self, command: Lab, game: &Game, services: &mut Services) {
        let (ruleset, plan) = (game.ruleset().clone(), self.plan(game.players().len()));
        match command {
            Lab::Games(games) => self.games = games,
            Lab::Bot(bot) => self.bot = bot,
            Lab::CompareOnSave(on) => self.compares_on_save = on,
            Lab::Simulate => self.start(game, [Study::simulate(ruleset, plan)], None),
            Lab::Compare => self.compare(game),
            Lab::Strength => self.start(game, [Study::strength(ruleset, plan)], None),
            Lab::Strategies => self.start(game, [Study::strategies(ruleset, plan)], None),
            Lab::EveryPlayerCount => {
                let study = |players| Study::simulate(ruleset.clone(), self.plan(players));
                self.start(game, ruleset.players().map(study).collect::<Vec<_>>(), None);
            }
            Lab::Stop => {
                self.run.iter().flat_map(Run::jobs).for_each(|job| job.progress().cancel());
            }
            Lab::Open(deal) => {
                let Some(run) = &self.run else { return };
                let (ruleset, mailbox) = (run.ruleset.clone(), services.mailbox.clone());
                services.say(format!("Playing game {} again…", deal.game));
                std::thread::spawn(move || {
                    mailbox.post(Finished::Deal(ruleset.clone(), deal.save(ruleset).map(Box::new)));
                });
            }
        }
    }

    /// Hears that `game` was under the rules `before` until now.
    pub(super) fn note_change(&mut self, before: Arc<Ruleset>, game: &Game) {
        self.earlier = Some(before);
        self.run.iter_mut().for_each(|run| run.is_current = false);
        if self.compares_on_save {
            self.compare(game);
        }
    }

    fn plan(&self, players: usize) -> Plan {
        Plan::new(vec![self.bot; players], self.games)
    }

    fn compare(&mut self, game: &Game) {
        let Some(base) = self.earlier.clone() else { return };
        let (changed, plan) = (game.ruleset().clone(), self.plan(game.players().len()));
        let rescoring = Study::rescore(base.clone(), changed.clone(), plan.clone());
        self.start(game, [Study::compare(base, changed, plan)], rescoring.ok());
    }

    /// Starts the studies of a run, which cancels the one before.
    fn start(
        &mut self,
        game: &Game,
        studies: impl IntoIterator<Item = Result<Study>>,
        rescoring: Option<Study>,
    ) {
        self.run = None;
        let run = studies.into_iter().collect::<Result<Vec<_>>>().and_then(|studies| {
            Ok(Run {
                ruleset: game.ruleset().clone(),
                rescored: rescoring.map(|it| Answer::start(vec![it], &self.cache)).transpose()?,
                answer: Answer::start(studies, &self.cache)?,
                tables: Vec::new(),
                is_current: true,
                updated: Instant::now(),
            })
        });
        self.problem = run.as_ref().err().cloned();
        self.run = run.ok();
    }

    /// Takes in the games that have been played since it last looked.
    pub(super) fn catch_up(&mut self) {
        let Some(run) = self.run.as_mut().filter(|run| run.jobs().next().is_some()) else { return };
        if run.jobs().all(Job::is_done) || run.updated.elapsed() >= Self::REFRESH {
            let outcomes = run.rescored.iter_mut().chain([&mut run.answer]).map(Answer::catch_up);
            self.problem = outcomes.filter_map(Result::err).last().or(self.problem.take());
            (run.tables, run.updated) = (run.answer.findings.tables(), Instant::now());
        }
    }
}

impl Run {
    fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.rescored.iter().chain([&self.answer]).flat_map(|answer| &answer.jobs)
    }
}

impl Answer {
    fn start(studies: Vec<Study>, cache: &Cache) -> Result<Self> {
        let jobs: Vec<_> = studies.into_iter().map(|it| Job::start(it.with_cache(cache))).collect();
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
    /// What the lab's latest study has found so far, and whether it is still running.
    pub fn findings(&self) -> Option<(&Findings, bool)> {
        self.experiments
            .run
            .as_ref()
            .map(|run| (&run.answer.findings, self.experiments.is_running()))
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
        self.replace_game(Game::open_under(save, ruleset)?, services)?;
        services.say("This game is from the lab. The one before is among the recent games.");
        // The files may have changed since the study began, and edits must start from them.
        self.reload(services)
    }
}
