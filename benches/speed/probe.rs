//! One measurement, as a program that builds against both the released library and the present one.
//!
//! It prints numbers with spaces between them.
//!
//! | arguments | prints |
//! |---|---|
//! | `play GAME BOT,BOT FIRST COUNT` | seconds; then the first bot's score and win in each game |
//! | `simulate GAME BOT,BOT FIRST COUNT` | the seconds that the lab takes for them, on one thread |
//! | `score GAME BOT,BOT FIRST COUNT` | the seconds to score a late position of each game, once |

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use tilewright::bots::Bot;
use tilewright::lab::{Plan, Progress, Study};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::script::Engine;
use tilewright::state::State;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// A late position is this many actions from the end.
const LATE: usize = 6;
const PASSES: usize = 200;

pub fn main() -> Outcome<()> {
    let arguments: Vec<_> = std::env::args().collect();
    let [.., work, game, bots, first, count] = &arguments[..] else {
        return Err("five arguments are needed".into());
    };
    let ruleset = Ruleset::load(&Recipe::new(Source::Bundled(game.clone())))?;
    let bots = bots.split(',').map(str::parse).collect::<Result<Vec<Bot>, _>>()?;
    let (first, count): (u64, u64) = (first.parse()?, count.parse()?);
    let engine = Engine::new(ruleset.clone(), bots.len())?;
    let numbers = match work.as_str() {
        "play" => play(&engine, &bots, first..first + count)?,
        "score" => vec![score(&engine, &bots, first..first + count)?],
        _ => {
            let mut plan = Plan::new(bots, count);
            (plan.seed, plan.threads) = (first, 1);
            let start = Instant::now();
            Study::simulate(ruleset, plan)?.run(&Progress::default())?;
            vec![start.elapsed().as_secs_f64()]
        }
    };
    println!("{}", numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" "));
    Ok(())
}

fn play(engine: &Engine, bots: &[Bot], seeds: Range<u64>) -> Outcome<Vec<f64>> {
    let (start, mut results) = (Instant::now(), Vec::new());
    for seed in seeds {
        let (mut bots, seat) = (bots.to_vec(), seed as usize % bots.len());
        bots.rotate_right(seat);
        let standings = engine.standings(&game(engine, &bots, seed, usize::MAX)?)?;
        let sharers = standings.winners.len() as f64;
        let win = if standings.winners.contains(&seat) { 1.0 / sharers } else { 0.0 };
        results.extend([standings.total(seat) as f64, win]);
    }
    Ok([start.elapsed().as_secs_f64()].into_iter().chain(results).collect())
}

/// No position follows itself, so no cache of scores helps. They are few enough to be near the
/// processor, as those are that a bot has just made.
fn score(engine: &Engine, bots: &[Bot], seeds: Range<u64>) -> Outcome<f64> {
    let late = |seed| {
        let length = game(engine, bots, seed, usize::MAX)?.actions_played();
        game(engine, bots, seed, length.saturating_sub(LATE))
    };
    let positions = seeds.map(late).collect::<Outcome<Vec<_>>>()?;
    let (scorer, start) = (Engine::new(engine.ruleset().clone(), bots.len())?, Instant::now());
    for position in positions.iter().cycle().take(positions.len() * PASSES) {
        black_box(scorer.standings(position)?);
    }
    Ok(start.elapsed().as_secs_f64() / PASSES as f64)
}

/// A game after at most `length` actions.
fn game(engine: &Engine, bots: &[Bot], seed: u64, length: usize) -> Outcome<State> {
    let (mut state, length) = (engine.start(seed)?, length.min(engine.ruleset().max_actions()));
    while let Some(seat) = state.seat_to_act().filter(|_| state.actions_played() < length) {
        let action = bots[seat].choose(engine, &state, seed)?;
        engine.apply(&mut state, &action)?;
    }
    Ok(state)
}
