//! Which games are played, and by whom.

use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bots::Bot;
use crate::game::{Game, Player, Save};
use crate::ruleset::Ruleset;
use crate::state::{Action, Stream};
use crate::{Problem, Result, limits};

const MOST_GAMES: u64 = 1_000_000_000_000;
/// Seeds are kept short enough for spreadsheets and JSON readers to hold them exactly.
const SEED_BITS: u32 = 48;

/// The games of a study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// The bot in each seat of the first game. They move on by one seat with each game, and take
    /// another order each time that they have gone round.
    pub bots: Vec<Bot>,
    /// How many games, in all shards together.
    pub games: u64,
    /// The number from which every game's seed follows.
    pub seed: u64,
    /// The part of the games to play here, or none for all.
    pub shard: Option<Shard>,
    /// How many games are played at once; 0 for one on each core. It changes no result.
    #[serde(skip)]
    pub threads: usize,
}

/// One of several equal parts of a plan's games, written `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

/// All that it takes to play one of a study's games again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Deal {
    /// The game's number, from 1.
    pub game: u64,
    /// Its own seed.
    pub seed: u64,
    /// The bot in each seat.
    pub bots: Vec<Bot>,
}

impl Plan {
    /// This many games with one bot for each seat, from seed 1, on every core.
    pub fn new(bots: Vec<Bot>, games: u64) -> Self {
        Self { bots, games, seed: 1, shard: None, threads: 0 }
    }

    /// The seed and seating of the game with this number, from 1.
    pub fn deal(&self, game: u64) -> Deal {
        let start = Stream::new(self.seed, "(lab)").next_u64();
        let seed = Stream::new(start.wrapping_add(game), "").next_u64() >> (u64::BITS - SEED_BITS);
        let mut bots = self.bots.clone();
        let (before, seats) = (game.saturating_sub(1), bots.len().max(1) as u64);
        if let [_, others @ ..] = &mut bots[..] {
            reorder(others, before / seats);
            bots.rotate_right((before % seats) as usize);
        }
        Deal { game, seed, bots }
    }

    /// The numbers of the games that are played here.
    pub fn numbers(&self) -> std::ops::Range<u64> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let end = |part: u64| u128::from(self.games) * u128::from(part) / u128::from(count.max(1));
        let after = |part| (end(part) as u64).saturating_add(1);
        after(index.saturating_sub(1))..after(index)
    }

    /// How many games are played here.
    pub fn games_here(&self) -> u64 {
        self.numbers().end.saturating_sub(self.numbers().start)
    }

    pub(super) fn check(&self) -> Result<()> {
        if !(1..=MOST_GAMES).contains(&self.games) {
            return Err(Problem::new(format!("a study has from 1 to {MOST_GAMES} games")));
        }
        if !(1..=limits::PLAYERS).contains(&self.bots.len()) {
            return Err(Problem::new(format!("a game has from 1 to {} players", limits::PLAYERS)));
        }
        self.shard.map_or(Ok(()), |shard| shard.to_string().parse::<Shard>().map(drop))
    }

    /// Each different bot, once.
    pub(super) fn entrants(&self) -> Vec<Bot> {
        self.bots.iter().copied().collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

impl FromStr for Shard {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err(Problem::new(format!("\"{text}\" is not a shard"))
                .with_help("write I/N, where I is from 1 to N")),
        }
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Deal {
    /// Plays the game again, to its end or its cap. This takes as long as its bots think.
    pub fn play(&self, ruleset: Arc<Ruleset>) -> Result<Game> {
        let mut game = self.set_up(ruleset)?;
        Bot::play_on(&mut game).map(|()| game)
    }

    /// The game as a save, which can pass between threads.
    ///
    /// If a rule fails in the game, the save ends with the action that meets the fault.
    pub fn save(&self, ruleset: Arc<Ruleset>) -> Result<Save> {
        let mut game = self.set_up(ruleset)?;
        while let Some(bot) = Bot::to_act(&game)? {
            let Ok(action) = bot.choose(game.engine(), game.state(), self.seed) else {
                return Ok(fault_ahead(&mut game, 2).unwrap_or_else(|| game.save()));
            };
            if let Some(save) = fault_in(&mut game, &action) {
                return Ok(save);
            }
        }
        Ok(game.save())
    }

    /// The arguments with which the `play` command repeats it.
    pub fn arguments(&self) -> String {
        let bots: Vec<_> = self.bots.iter().map(Bot::to_string).collect();
        format!("--seed {} --bots {}", self.seed, bots.join(","))
    }

    fn set_up(&self, ruleset: Arc<Ruleset>) -> Result<Game> {
        let player = |(bot, seat)| Player::bot(format!("Player {seat} ({bot})"), bot);
        Game::new(ruleset, self.bots.iter().zip(1..).map(player).collect(), self.seed)
    }
}

/// Puts `items` in the order with this number. For three items, any six numbers in a row give each
/// of the six orders once.
fn reorder<T>(items: &mut [T], number: u64) {
    /// A prime above the most seats. Stepping by it spreads a short run over the orders.
    const STRIDE: u64 = 3_137;
    let mut digits = number.wrapping_mul(STRIDE);
    for first in 0..items.len() {
        let choices = (items.len() - first) as u64;
        items.swap(first, first + (digits % choices) as usize);
        digits /= choices;
    }
}

/// Plays an action. If that or the scoring after it fails, gives a save that shows so.
fn fault_in(game: &mut Game, action: &Action) -> Option<Save> {
    match game.play(action) {
        Err(_) => Some(game.save_with(action)),
        Ok(()) => game.standings().is_err().then(|| game.save()),
    }
}

/// Looks for the fault that a bot met as it thought ahead.
fn fault_ahead(game: &mut Game, depth: usize) -> Option<Save> {
    let (position, actions) = (game.position(), game.state().legal_actions().to_vec());
    actions.iter().filter(|_| depth > 0).find_map(|action| {
        let found = fault_in(game, action).or_else(|| fault_ahead(game, depth - 1));
        game.go_to(position);
        found
    })
}
