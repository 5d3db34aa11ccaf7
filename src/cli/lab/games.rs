//! The arguments that say which games to play.

use clap::{Args, value_parser};
use tilewright::bots::Bot;
use tilewright::lab::Plan;
use tilewright::ruleset::Ruleset;
use tilewright::{Problem, Result};

use crate::cli::options::fill_seats;
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct GamesArgs {
    /// How many games to play
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// How many play, or "all" for each number in turn [default: as many as --bots names, or the fewest allowed]
    #[arg(long, value_name = "N", value_parser = players)]
    players: Option<Players>,
    /// Who plays: random, greedy, trained, mcts or mcts:N. Different bots rotate through the seats
    #[arg(long, value_delimiter = ',', default_value = "trained", value_parser = parsed::<Bot>)]
    bots: Vec<Bot>,
    /// The number from which every game's seed follows
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many games to play at once [default: one on each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Players {
    Exactly(usize),
    All,
}

impl GamesArgs {
    pub fn has_all_player_counts(&self) -> bool {
        self.players == Some(Players::All)
    }

    /// The plan of a command that takes only one number of players.
    pub fn plan(&self, ruleset: &Ruleset) -> Result<Plan> {
        match self.players {
            Some(Players::All) => usage_error("this takes one number of players, not all"),
            Some(Players::Exactly(players)) => self.plan_for(Some(players), ruleset),
            None => self.plan_for(None, ruleset),
        }
    }

    /// A plan for each number of players that was asked for, and that both rulesets allow.
    pub fn plans(&self, base: &Ruleset, changed: &Ruleset) -> Result<Vec<Plan>> {
        if !self.has_all_player_counts() {
            return Ok(vec![self.plan(base)?]);
        }
        let fits =
            |players: &usize| *players >= self.bots.len() && changed.players().contains(players);
        match &base.players().filter(fits).collect::<Vec<_>>()[..] {
            // The usual number, with the error that says what is wrong with it.
            [] => Ok(vec![self.plan_for(None, base)?]),
            counts => counts.iter().map(|&players| self.plan_for(Some(players), base)).collect(),
        }
    }

    fn plan_for(&self, players: Option<usize>, ruleset: &Ruleset) -> Result<Plan> {
        let mut plan = Plan::new(fill_seats(&self.bots, players, ruleset)?, self.games);
        (plan.seed, plan.threads) = (self.seed, self.threads.unwrap_or(0));
        Ok(plan)
    }
}

fn players(text: &str) -> Result<Players, &'static str> {
    match text {
        "all" => Ok(Players::All),
        _ => text.parse().map(Players::Exactly).map_err(|_| "write a number, or all"),
    }
}

/// Parses an argument, with a message of one line.
pub fn parsed<T: std::str::FromStr<Err = Problem>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|problem: Problem| problem.summary())
}
