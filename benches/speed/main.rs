//! Measures the runtime alone, and beside other engines.
//!
//! `cargo bench --bench speed` runs everything; a word after `--` runs only the parts that hold it.

mod lab;
mod measure;
mod one_core;
mod peers;
mod plain_aetherya;

use std::hint::black_box;
use std::sync::Arc;

use measure::{rate, ratio, row};
use plain_aetherya::{Chance, Kind};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tilewright::bots::Bot;
use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::script::Engine;
use tilewright::state::State;
use tilewright::view::{Scene, ScoreSheet};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Part = fn() -> Outcome<()>;

const AETHERYA: &str = "aetherya";
const HUNTERS: &str = "hunters-gatherers";

fn main() -> Outcome<()> {
    let parts: [(&str, Part); _] = [
        ("random", one_core::random),
        ("greedy", one_core::greedy),
        ("scoring", one_core::scoring),
        ("tic-tac-toe", tic_tac_toe),
        ("classics", classics),
        ("aetherya", aetherya),
        ("hunters", hunters),
        ("reload", reload),
        ("scaling", scaling),
        ("lab-threads", lab::threads),
        ("lab-verdict", lab::verdict),
        ("lab-rescore", lab::rescore),
        ("lab-memory", lab::memory),
        ("lab-advice", lab::advice),
        ("ladder", lab::ladder),
        ("lab-first-answer", lab::first_answer),
        ("search", lab::search),
        ("mcts", lab::mcts),
    ];
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    parts.iter().filter(|(name, _)| name.contains(&filter)).try_for_each(|(_, part)| part())
}

fn tic_tac_toe() -> Outcome<()> {
    let ours = random_games("tic-tac-toe")?;
    ratio("tic-tac-toe, games a second, beside boardgame.io", ours, peers::boardgame_io());
    ratio("tic-tac-toe, games a second, beside OpenSpiel", ours, peers::open_spiel("tic_tac_toe"));
    Ok(())
}

fn classics() -> Outcome<()> {
    for name in ["hex", "goofspiel"] {
        let what = format!("{name}, games a second, beside OpenSpiel");
        ratio(&what, random_games(name)?, peers::open_spiel(name));
    }
    Ok(())
}

fn aetherya() -> Outcome<()> {
    let ours = random_games(AETHERYA)?;
    let plain = rate(|seed| {
        let (mut game, mut choices) =
            (plain_aetherya::Game::new(2, Dice::new(seed)), Dice::new(!seed));
        while !game.moves.is_empty() {
            game.play(game.moves[choices.below(game.moves.len())]);
        }
        black_box([game.score(0), game.score(1)]);
        Ok(())
    });
    ratio("Aetherya, games a second, beside plain Rust", ours, plain);
    Ok(())
}

fn hunters() -> Outcome<()> {
    row("Hunters and Gatherers, games a second", format!("{:.0}", random_games(HUNTERS)?));
    Ok(())
}

/// From the change being noticed to the re-scored scene: read, compile, replay, score, lay out.
fn reload() -> Outcome<()> {
    for (name, players) in [(AETHERYA, 4), (HUNTERS, 5)] {
        let folder = tempfile::tempdir()?;
        let recipe = Recipe::new(Source::Bundled(name.to_owned()).copy_to(folder.path())?);
        let mut game =
            Game::new(Ruleset::load(&recipe)?, vec![Player::bot("Bot", Bot::Random); players], 1)?;
        Bot::play_on(&mut game)?;
        let before = ScoreSheet::new(&game, Some(0))?;
        let reloads = rate(|_| {
            let scene = Scene::new(&game.reload(Ruleset::load(&recipe)?)?, Some(0), 1.8)?;
            Ok(_ = black_box(scene.sheet.differences(&before)))
        })?;
        let what = format!("{name}, reload of {} actions by {players} players", game.length());
        row(&what, format!("{:.1} ms", 1000.0 / reloads));
    }
    Ok(())
}

/// Whether a tile costs no more than the free places that it is tried in, with ten times the tiles.
fn scaling() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    let copies = (1..=78).map(|tile| format!("tiles.land-{tile:02}.count = 10\n"));
    let file = folder.path().join("tenfold.toml");
    std::fs::write(&file, format!("extends = \"{HUNTERS}\"\n{}", copies.collect::<String>()))?;
    let mut recipe = Recipe::new(Source::Bundled(HUNTERS.to_owned()));
    let usual = Engine::new(Ruleset::load(&recipe)?, 2)?;
    recipe.variants.push(Source::at(&file));
    let tenfold = Engine::new(Ruleset::load(&recipe)?, 2)?;
    let ((time, places), (long_time, more_places)) =
        (cost_of_a_tile(&usual)?, cost_of_a_tile(&tenfold)?);
    let (slower, wider) = (long_time / time, more_places / places);
    let figure = format!("time {slower:.1}×, free places {wider:.1}×");
    row("ten times the tiles, growth for each tile", figure);
    Ok(())
}

/// The seconds that a turn takes, and the free places that a turn has, on average.
fn cost_of_a_tile(engine: &Engine) -> Outcome<(f64, f64)> {
    const FREE_PLACES: &str = "local free, count = {}, 0
        for _, tile in ipairs(game.board:cards()) do
          for _, step in ipairs({ { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } }) do
            local x, y = tile.x + step[1], tile.y + step[2]
            if not game.board:tile(x, y) and not free[x * 1e5 + y] then
              free[x * 1e5 + y], count = true, count + 1
            end
          end
        end
        return count";
    let games = rate(|seed| random_game(engine, seed).map(drop))?;
    let (mut state, mut choices, mut places) = (engine.start(0)?, Dice::new(0), Vec::new());
    while !state.is_over() {
        places.push(engine.inspect(&state, FREE_PLACES)?.parse::<f64>()?);
        let action = state.legal_actions()[choices.below(state.legal_actions().len())].clone();
        engine.apply(&mut state, &action)?;
    }
    Ok((1.0 / games / state.turn() as f64, places.iter().sum::<f64>() / places.len() as f64))
}

fn bundled(name: &str) -> Outcome<Arc<Ruleset>> {
    Ok(Ruleset::load(&Recipe::new(Source::Bundled(name.to_owned())))?)
}

/// Whole two-player games a second, from the set-up to the final score.
fn random_games(name: &str) -> Outcome<f64> {
    let engine = Engine::new(bundled(name)?, 2)?;
    rate(|seed| random_game(&engine, seed).map(drop))
}

fn random_game(engine: &Engine, seed: u64) -> Outcome<State> {
    let (mut state, mut choices) = (engine.start(seed)?, Dice::new(seed));
    while !state.is_over() {
        let action = state.legal_actions()[choices.below(state.legal_actions().len())].clone();
        engine.apply(&mut state, &action)?;
    }
    black_box(engine.standings(&state)?);
    Ok(state)
}

struct Dice(SplitMix64);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        (((self.0.next_u64() >> 32) * count as u64) >> 32) as usize
    }
}

impl Chance for Dice {
    fn card(&mut self, deck: &[Kind]) -> usize {
        self.below(deck.len())
    }

    fn legend(&mut self, deck: &[usize]) -> usize {
        self.below(deck.len())
    }
}
