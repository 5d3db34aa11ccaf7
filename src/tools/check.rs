use std::sync::Arc;

use serde::Serialize;

use crate::Result;
use crate::bots::Bot;
use crate::game::{Game, Player};
use crate::ruleset::Ruleset;
use crate::script::Engine;
use crate::view::Scene;

/// What random play found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    /// How many games were played.
    pub games: usize,
    /// How many of them came to an end.
    pub finished: usize,
}

/// Plays random games with every allowed number of players, and fails at the first error in a rule.
pub fn check(ruleset: &Arc<Ruleset>, games_each: usize, seed: u64) -> Result<CheckReport> {
    let mut report = CheckReport::default();
    for players in ruleset.players() {
        let engine = Engine::new(ruleset.clone(), players)?;
        let seats: Vec<_> =
            (1..=players).map(|seat| Player::bot(format!("Player {seat}"), Bot::Random)).collect();
        for number in 0..games_each as u64 {
            let mut game =
                Game::with_engine(engine.clone(), seats.clone(), seed.wrapping_add(number))?;
            Bot::play_on(&mut game)?;
            Scene::new(&game, Some(0), 1.0)?;
            report.games += 1;
            report.finished += usize::from(game.state().is_over());
        }
    }
    Ok(report)
}
