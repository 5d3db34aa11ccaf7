//! Two-player games and their scoring, on one core.

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use tilewright::bots::Bot;
use tilewright::script::Engine;
use tilewright::state::State;

use crate::measure::row;
use crate::{AETHERYA, HUNTERS, Outcome, bundled};

/// Each round has new deals. The fastest counts, since noise only slows it.
const ROUNDS: u64 = 5;

pub fn random() -> Outcome<()> {
    [AETHERYA, HUNTERS].into_iter().try_for_each(|name| play(name, Bot::Random, 1_000))
}

pub fn greedy() -> Outcome<()> {
    play(AETHERYA, Bot::Greedy, 120).and_then(|()| play(HUNTERS, Bot::Greedy, 60))
}

fn play(name: &str, bot: Bot, games: u64) -> Outcome<()> {
    let (engine, mut points) = (Engine::new(bundled(name)?, 2)?, 0);
    let seconds = fastest(games, |seeds| {
        let start = Instant::now();
        for seed in seeds {
            let state = game(&engine, bot, seed, usize::MAX)?;
            points += engine.standings(&state)?.total(seed as usize % 2);
        }
        Ok(start.elapsed().as_secs_f64())
    })?;
    row(&format!("{name}, {bot} games a second"), format!("{:.0}", games as f64 / seconds));
    let mean = points as f64 / (ROUNDS * games) as f64;
    row(&format!("{name}, {bot}'s mean score against itself"), format!("{mean:.1}"));
    Ok(())
}

/// No position follows itself, so no cache of scores helps. They are few enough to stay in the
/// processor's cache, as those do that a bot has just made.
pub fn scoring() -> Outcome<()> {
    const ACTIONS_LEFT: usize = 6;
    const POSITIONS: usize = 50;
    const SCORES: usize = POSITIONS * 200;
    for name in [AETHERYA, HUNTERS] {
        let engine = Engine::new(bundled(name)?, 2)?;
        let late = |seed| {
            let length = game(&engine, Bot::Random, seed, usize::MAX)?.actions_played();
            game(&engine, Bot::Random, seed, length.saturating_sub(ACTIONS_LEFT))
        };
        let seconds = fastest(POSITIONS as u64, |seeds| {
            let positions = seeds.map(late).collect::<Outcome<Vec<_>>>()?;
            let (scorer, start) = (Engine::new(engine.ruleset().clone(), 2)?, Instant::now());
            for position in positions.iter().cycle().take(SCORES) {
                black_box(scorer.standings(position)?);
            }
            Ok(start.elapsed().as_secs_f64())
        })?;
        let figure = format!("{:.1} µs", seconds * 1e6 / SCORES as f64);
        row(&format!("{name}, scoring a late position"), figure);
    }
    Ok(())
}

/// The fewest seconds that `round` gives for any of its ranges of so many seeds.
fn fastest(seeds: u64, mut round: impl FnMut(Range<u64>) -> Outcome<f64>) -> Outcome<f64> {
    let mut ranges = (0..ROUNDS).map(|index| index * seeds..(index + 1) * seeds);
    ranges.try_fold(f64::INFINITY, |best, range| Ok(best.min(round(range)?)))
}

/// A game after at most `length` actions.
fn game(engine: &Engine, bot: Bot, seed: u64, length: usize) -> Outcome<State> {
    let (mut state, length) = (engine.start(seed)?, length.min(engine.ruleset().max_actions()));
    while !state.is_over() && state.actions_played() < length {
        let action = bot.choose(engine, &state, seed)?;
        engine.apply(&mut state, &action)?;
    }
    Ok(state)
}
