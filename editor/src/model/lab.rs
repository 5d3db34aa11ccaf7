//! Having bots play many games in the background.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tilewright::bots::Bot;
use tilewright::game::{Game, Save};
use tilewright::lab::{Deal, Findings, Job, Plan, Study, Table};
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
}

/// A study, and what it has found so far.
pub(crate) struct Run {
    /// The rules that it plays; in a comparison, the changed ones.
    pub ruleset: Arc<Ruleset>,
    pub findings: Findings,
    pub tables: Vec<Table>,
    /// Whether the rules have not been changed since it began.
    pub is_current: bool,
    /// None once it has ended.
    job: Option<Job>,
    updated: Instant,
}

impl Default for Experiments {
    fn default() -> Self {
        let (games, bot) = (200, Bot::Greedy);
        Self { games, bot, compares_on_save: true, run: None, problem: None, earlier: None }
    }
}

impl Experiments {
    /// How often the findings of a running study are worked out.
    pub const REFRESH: Duration = Duration::from_millis(200);

    pub fn is_running(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.job.is_some())
    }

    pub(super) fn carry_out(&mut self, command: Lab, game: &Game, services: &mut Services) {
        match command {
            Lab::Games(games) => self.games = games,
            Lab::Bot(bot) => self.bot = bot,
            Lab::CompareOnSave(on) => self.compares_on_save = on,
            Lab::Simulate => self.start(None, game),
            Lab::Compare => self.start(self.earlier.clone(), game),
            Lab::Stop => {
                self.run.iter().flat_map(|run| &run.job).for_each(|job| job.progress().cancel());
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
            self.start(self.earlier.clone(), game);
        }
    }

    /// Starts a study, which cancels the one before.
    fn start(&mut self, base: Option<Arc<Ruleset>>, game: &Game) {
        let ruleset = game.ruleset().clone();
        let plan = Plan::new(vec![self.bot; game.players().len()], self.games);
        let study = match base {
            Some(base) => Study::compare(base, ruleset.clone(), plan),
            None => Study::simulate(ruleset.clone(), plan),
        };
        self.problem = study.as_ref().err().cloned();
        self.run = study.ok().map(Job::start).map(|job| Run {
            ruleset,
            findings: job.findings(),
            tables: Vec::new(),
            is_current: true,
            job: Some(job),
            updated: Instant::now(),
        });
    }

    /// Takes in the games that have been played since it last looked.
    pub(super) fn catch_up(&mut self) {
        let Some(run) = &mut self.run else { return };
        let Some(job) = &run.job else { return };
        let is_done = job.is_done();
        if is_done || run.updated.elapsed() >= Self::REFRESH {
            (run.findings, run.updated) = (job.findings(), Instant::now());
            run.tables = run.findings.tables();
            self.problem = job.problem().cloned();
            run.job.take_if(|_| is_done);
        }
    }
}

impl Session {
    /// What the lab's latest study has found so far, and whether it is still running.
    pub fn findings(&self) -> Option<(&Findings, bool)> {
        self.experiments.run.as_ref().map(|run| (&run.findings, run.job.is_some()))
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
