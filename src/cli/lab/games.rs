//! The arguments that say which games to play.

use clap::{Args, value_parser};
use tilewright::bots::Bot;
use tilewright::lab::Plan;
use tilewright::ruleset::Ruleset;
use tilewright::{Problem, Result};

use crate::cli::options::fill_seats;

#[derive(Debug, Args)]
pub struct Games {
    /// How many games to play
    #[arg(long, default_value_t = 1000, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// How many play [default: as many as --bots names, or the fewest allowed]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Who plays: random, greedy, mcts or mcts:N. Different bots rotate through the seats
    #[arg(long, value_delimiter = ',', default_value = "random", value_parser = parsed::<Bot>)]
    bots: Vec<Bot>,
    /// The number from which every game's seed follows
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many games to play at once [default: one on each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl Games {
    pub fn plan(&self, ruleset: &Ruleset) -> Result<Plan> {
        let mut plan = Plan::new(fill_seats(&self.bots, self.players, ruleset)?, self.games);
        (plan.seed, plan.threads) = (self.seed, self.threads.unwrap_or(0));
        Ok(plan)
    }
}

/// Parses an argument, with a message of one line.
pub fn parsed<T: std::str::FromStr<Err = Problem>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|problem: Problem| problem.summary())
}
