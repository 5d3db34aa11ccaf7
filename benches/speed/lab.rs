//! How fast the bots and the lab answer.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tilewright::bots::Bot;
use tilewright::lab::{Plan, Progress, Study};
use tilewright::ruleset::Ruleset;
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
    row("two threads beside one", format!("{gain:.2}×"), "≥ 1.8×", gain >= 1.8);
    Ok(())
}

pub fn compare() -> Outcome<()> {
    let base = bundled(AETHERYA)?;
    let changed = Ruleset::load(&base.recipe().clone().with_setting("scoring.conflict", -4))?;
    let compare =
        |bot, deals| seconds(Study::compare(base.clone(), changed.clone(), plan(bot, deals, 2))?);
    let random = compare(Bot::Random, 10_000)?;
    row(
        "compare, 10,000 random deals on two threads",
        format!("{random:.1} s"),
        "< 10 s",
        random < 10.0,
    );
    let greedy = format!("{:.0} s", 40.0 * compare(Bot::Greedy, 250)?);
    println!("{:<64}{greedy:>34}", "the same with greedy bots, from 250 deals");
    Ok(())
}

pub fn memory() -> Outcome<()> {
    let (Some((time, few)), Some((long_time, many))) = (simulation(2_000)?, simulation(20_000)?)
    else {
        println!("memory: skipped, as this system has no /proc");
        return Ok(());
    };
    let figure = format!("{few:.0} MB, {many:.0} MB; time {:.1}×", long_time / time);
    row("2,000 and 20,000 games in a process of their own", figure, "< 100 MB", many < 100.0);
    Ok(())
}

/// The seconds and the most megabytes that so many games take.
fn simulation(games: u64) -> Outcome<Option<(f64, f64)>> {
    let (mut command, start) = (Command::new(env!("CARGO_BIN_EXE_tilewright")), Instant::now());
    command.args(["simulate", HUNTERS, "--threads", "2", "--games", &games.to_string()]);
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
        while !state.is_over() {
            let start = Instant::now();
            let action = bot.choose(&engine, &state, 1)?;
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            engine.apply(&mut state, &action)?;
        }
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        let most = times.into_iter().fold(0.0, f64::max);
        let figure = format!("mean {mean:.0} ms, most {most:.0} ms");
        row(&format!("{name}, a move of mcts in a whole game"), figure, "< 1 s", most < 1000.0);
    }
    Ok(())
}
