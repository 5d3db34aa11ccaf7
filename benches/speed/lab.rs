//! How fast the bots and the lab answer.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tilewright::bots::Bot;
use tilewright::lab::{Advice, Cache, Job, Plan, Progress, Study};
use tilewright::ruleset::{Recipe, Ruleset, Source, bundled_names, starters};
use tilewright::script::Engine;

use crate::measure::row;
use crate::{AETHERYA, HUNTERS, Outcome, bundled};

fn seconds(study: Study) -> Outcome<f64> {
    let start = Instant::now();
    study.run(&Progress::default())?;
    Ok(start.elapsed().as_secs_f64())
}

fn plan(bot: Bot, games: u64, threads: usize) -> Plan {
    let mut plan = Plan::new(vec![bot; 2], games);
    plan.threads = threads;
    plan
}

pub fn threads() -> Outcome<()> {
    let mut best = [f64::INFINITY; 2];
    for threads in [1, 2].repeat(5) {
        let study = Study::simulate(bundled(AETHERYA)?, plan(Bot::Random, 2_000, threads))?;
        best[threads - 1] = best[threads - 1].min(seconds(study)?);
    }
    let gain = best[0] / best[1];
    row("two threads beside one", format!("{gain:.2}×"));
    Ok(())
}

type Comparing = fn(Arc<Ruleset>, Arc<Ruleset>, Plan) -> tilewright::Result<Study>;

fn changed() -> Outcome<Arc<Ruleset>> {
    Ok(Ruleset::load(&Recipe::find(AETHERYA)?.with_setting("scoring.conflict", -4))?)
}

/// From loading a changed rule to a settled change in the mean score, on two threads.
pub fn verdict() -> Outcome<()> {
    let answers: [(_, Comparing); 2] = [("rescored", Study::rescore), ("adapting", Study::compare)];
    for (answer, compare) in answers {
        let (base, mut times) = (bundled(AETHERYA)?, Vec::new());
        for seed in 1..=5 {
            let (mut plan, cache) = (plan(Bot::Greedy, 20_000, 2), Cache::default());
            plan.seed = seed;
            let settle = |cache: &Cache| -> Outcome<_> {
                let start = Instant::now();
                let study = compare(base.clone(), changed()?, plan.clone())?.until_clear();
                let findings = study.with_cache(cache).run(&Progress::default())?;
                Ok((start.elapsed().as_secs_f64(), findings.report().games))
            };
            let (cold, deals) = settle(&Cache::default())?;
            let mut earlier = plan.clone();
            earlier.games = deals;
            seconds(Study::simulate(base.clone(), earlier)?.with_cache(&cache))?;
            times.push((deals, cold, settle(&cache)?.0));
        }
        times.sort_by_key(|&(deals, ..)| deals);
        let (deals, cold, kept) = times[times.len() / 2];
        let figure = format!("{deals} deals: {cold:.2} s, or {kept:.2} s if kept");
        row(&format!("a verdict on conflict = -4, {answer}, median of 5 seeds"), figure);
    }
    Ok(())
}

pub fn rescore() -> Outcome<()> {
    let (base, plan, cache) = (bundled(AETHERYA)?, plan(Bot::Greedy, 10_000, 2), Cache::default());
    let played = seconds(Study::simulate(base.clone(), plan.clone())?.with_cache(&cache))?;
    row("10,000 greedy games of Aetherya, on two threads", format!("{played:.1} s"));
    let rescored = seconds(Study::rescore(base, changed()?, plan)?.with_cache(&cache))?;
    row("the same games, kept and scored again", format!("{rescored:.2} s"));
    Ok(())
}

/// How long each game takes to learn, and how the bots fare against weaker ones, or else alone.
///
/// `LADDER` lists other rulesets to play in their place, with commas between them.
pub fn ladder() -> Outcome<()> {
    let mut sources = Vec::from_iter(bundled_names().into_iter().map(Source::Bundled));
    let more = starters().into_iter().map(|(source, _)| source).filter(|it| !sources.contains(it));
    sources.extend(Vec::from_iter(more));
    let solo = Recipe::find(AETHERYA)?.with_variant("solo");
    let recipes = match std::env::var("LADDER") {
        Ok(names) => Vec::from_iter(names.split(',').map(Recipe::find)),
        Err(_) => sources.into_iter().map(Recipe::of).chain([solo]).collect(),
    };
    for recipe in recipes {
        let (ruleset, [random, greedy, trained, _]) = (Ruleset::load(&recipe?)?, Bot::ALL);
        let tables = match ruleset.players().contains(&2) {
            true => vec![vec![trained, random], vec![trained, greedy]],
            false => vec![vec![greedy], vec![trained]],
        };
        let (engine, start) = (Engine::new(ruleset.clone(), tables[0].len())?, Instant::now());
        // A table with no rules has nothing to be good at.
        if engine.has_no_rules() {
            continue;
        }
        trained.choose(&engine, &engine.start(1)?, 1)?;
        let time = format!("{:.0} s", start.elapsed().as_secs_f64());
        row(&format!("{}, learning it", ruleset.name()), time);
        for bots in tables {
            wins(&ruleset, bots, 100)?;
        }
    }
    Ok(())
}

/// Whether a search adds anything to what has been learnt.
pub fn search() -> Outcome<()> {
    let bots = vec![Bot::Mcts { iterations: Bot::DEFAULT_ITERATIONS }, Bot::Trained];
    let games = [AETHERYA, HUNTERS, "hex", "tic-tac-toe"];
    games.into_iter().try_for_each(|name| wins(&bundled(name)?, bots.clone(), 40))
}

fn wins(ruleset: &Arc<Ruleset>, bots: Vec<Bot>, games: u64) -> Outcome<()> {
    let names: Vec<_> = bots.iter().map(Bot::to_string).collect();
    let study = Study::simulate(ruleset.clone(), Plan::new(bots, games))?.without_side_games();
    let findings = study.run(&Progress::default())?;
    let wins = findings.report().figure(&format!("bot.{}.win_rate", names[0]))?;
    let what = format!("{}, wins of {}", findings.report().rules, names.join(" against "));
    row(&what, format!("{wins} of {games}"));
    Ok(())
}

/// From loading a changed rule to what the editor shows of it, once the old rules have been learnt.
pub fn first_answer() -> Outcome<()> {
    for (name, key) in [(AETHERYA, "scoring.conflict"), (HUNTERS, "scoring.forest")] {
        let (base, plan) = (bundled(name)?, plan(Bot::Trained, 200, 2));
        let engine = Engine::new(base.clone(), 2)?;
        Bot::Trained.choose(&engine, &engine.start(1)?, 1)?;
        let start = Instant::now();
        let changed = Ruleset::load(&Recipe::find(name)?.with_setting(key, 0))?;
        let job = Job::start(Study::compare(base, changed, plan)?.answering_early());
        let is_clear = || job.findings().comparison().is_some_and(|it| it.mean_score.clear);
        std::thread::sleep(Duration::from_secs(2).saturating_sub(start.elapsed()));
        let deals = job.findings().report().games;
        while !is_clear() && !job.is_done() {
            std::thread::sleep(Duration::from_millis(50));
        }
        let figure =
            format!("{deals} deals in 2 s; clear by {:.1} s", start.elapsed().as_secs_f64());
        row(&format!("{name}, a first answer on {key} = 0"), figure);
    }
    Ok(())
}

/// Advice on a game that has yet to be learnt, with a card that is too strong.
pub fn advice() -> Outcome<()> {
    let recipe = Recipe::find(AETHERYA)?.with_setting("cards.human-elf.value", 10);
    let (start, mut first) = (Instant::now(), None);
    let show = |_: &Advice| first = first.or(Some(start.elapsed().as_secs_f64()));
    let plan = plan(Bot::Trained, 240, 2);
    let advice = Advice::run(&Ruleset::load(&recipe)?, &plan, &Progress::default(), show)?;
    let (first, all) = (first.unwrap_or_default(), start.elapsed().as_secs_f64());
    row("advice on Aetherya", format!("findings after {first:.0} s, changes after {all:.0} s"));
    advice.findings.iter().for_each(|finding| println!("  {}", finding.text));
    Ok(())
}

pub fn memory() -> Outcome<()> {
    let (Some((time, few)), Some((long_time, many))) = (simulation(2_000)?, simulation(20_000)?)
    else {
        println!("memory: skipped, as this system has no /proc");
        return Ok(());
    };
    let figure = format!("{few:.0} MB, {many:.0} MB; time {:.1}×", long_time / time);
    row("2,000 and 20,000 games in a process of their own", figure);
    Ok(())
}

/// The seconds and the most megabytes that so many games take.
fn simulation(games: u64) -> Outcome<Option<(f64, f64)>> {
    let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_tilewright")), Instant::now());
    command.args([
        "simulate",
        HUNTERS,
        "--threads",
        "2",
        "--bots",
        "random",
        "--games",
        &games.to_string(),
    ]);
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        peak = kilobytes.and_then(|number| number.parse::<f64>().ok()).or(peak);
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(peak.map(|kilobytes| (start.elapsed().as_secs_f64(), kilobytes / 1024.0)))
}

pub fn mcts() -> Outcome<()> {
    let bot = Bot::Mcts { iterations: Bot::DEFAULT_ITERATIONS };
    for name in [AETHERYA, HUNTERS] {
        let (engine, mut times) = (Engine::new(bundled(name)?, 2)?, Vec::new());
        let mut state = engine.start(1)?;
        // The first choice includes learning the game.
        bot.choose(&engine, &state, 1)?;
        while !state.is_over() {
            let start = Instant::now();
            let action = bot.choose(&engine, &state, 1)?;
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            engine.apply(&mut state, &action)?;
        }
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let most = times.into_iter().fold(0.0, f64::max);
        let figure = format!("mean {mean:.0} ms, most {most:.0} ms");
        row(&format!("{name}, a move of mcts in a whole game"), figure);
    }
    Ok(())
}
