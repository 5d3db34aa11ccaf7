//! The present library beside the released one, which is unpacked from git and built under `target/`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{output, row};
use crate::{AETHERYA, HUNTERS, Outcome};

const RELEASE: &str = "058aa34";
/// The first argument with which this program acts as the probe.
pub const AS_PROBE: &str = "--probe";
/// The two take turns, so that a busy spell of the machine slows both.
const ROUNDS: u64 = 5;

const MANIFEST: &str = r#"
[package]
name = "released-probe"
edition = "2024"

[dependencies]
tilewright = { path = "../source" }

[workspace]

[profile.release]
strip = "debuginfo"
"#;

/// The probe as built against the release, and against the present library.
struct Probes([PathBuf; 2]);

pub fn random() -> Outcome<()> {
    let Some(probes) = Probes::build()? else { return Ok(()) };
    for game in [AETHERYA, HUNTERS] {
        let runs = probes.run("play", game, "random,random", 1_000)?;
        rates(&format!("{game}, random games a second"), &runs, 1_000);
        let runs = probes.run("simulate", game, "random,random", 3_000)?;
        rates(&format!("{game}, the same in the lab"), &runs, 3_000);
    }
    Ok(())
}

pub fn greedy() -> Outcome<()> {
    let Some(probes) = Probes::build()? else { return Ok(()) };
    for (game, count) in [(AETHERYA, 120), (HUNTERS, 60)] {
        let runs = probes.run("play", game, "greedy,greedy", count)?;
        rates(&format!("{game}, greedy games a second"), &runs, count);
        means(&format!("{game}, greedy's mean score against itself"), &runs, 0);
        let runs = probes.run("play", game, "greedy,random", count / 2)?;
        means(&format!("{game}, greedy's mean score against random"), &runs, 0);
        means(&format!("{game}, greedy's win rate against random"), &runs, 1);
    }
    Ok(())
}

pub fn scoring() -> Outcome<()> {
    const POSITIONS: u64 = 50;
    let Some(probes) = Probes::build()? else { return Ok(()) };
    for game in [AETHERYA, HUNTERS] {
        let runs = probes.run("score", game, "random,random", POSITIONS)?;
        let [then, now] = runs.each_ref().map(|runs| fastest(runs) * 1e6 / POSITIONS as f64);
        let figure = format!("{then:.1} µs, now {now:.1} µs: {:.1}×", then / now);
        row(&format!("{game}, scoring a late position"), figure);
    }
    Ok(())
}

/// For each probe and each round, the numbers that it printed.
type Runs = [Vec<Vec<f64>>; 2];

fn fastest(runs: &[Vec<f64>]) -> f64 {
    runs.iter().map(|numbers| numbers[0]).fold(f64::INFINITY, f64::min)
}

fn rates(what: &str, runs: &Runs, count: u64) {
    let [then, now] = runs.each_ref().map(|runs| count as f64 / fastest(runs));
    row(what, format!("{then:.0}, now {now:.0}: {:.1}×", now / then));
}

/// The means of each game's score, which is column 0, or its win, with their 95% intervals.
fn means(what: &str, runs: &Runs, column: usize) {
    let [then, now] = runs.each_ref().map(|runs| {
        let values = || runs.iter().flat_map(|numbers| numbers[1 + column..].iter().step_by(2));
        let count = values().count() as f64;
        let mean = values().sum::<f64>() / count;
        let variance = values().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
        format!("{mean:.2} ± {:.2}", 1.96 * (variance / count).sqrt())
    });
    row(what, format!("{then}, now {now}"));
}

impl Probes {
    /// None, with a message, where git does not have the release.
    fn build() -> Outcome<Option<Self>> {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let [source, probe] = ["source", "probe"].map(|it| scratch.join(RELEASE).join(it));
        if !source.exists() {
            let mut git = Command::new("git");
            git.args(["archive", "--format=zip", RELEASE]).current_dir(env!("CARGO_MANIFEST_DIR"));
            let Some(archive) = git.output().ok().filter(|output| output.status.success()) else {
                row("beside the release", format!("skipped: git has no commit {RELEASE} here"));
                return Ok(None);
            };
            let draft = source.with_extension("part");
            zip::ZipArchive::new(std::io::Cursor::new(archive.stdout))?.extract(&draft)?;
            std::fs::rename(draft, &source)?;
        }
        std::fs::create_dir_all(probe.join("src"))?;
        std::fs::copy(source.join("Cargo.lock"), probe.join("Cargo.lock"))?;
        for (name, text) in [("Cargo.toml", MANIFEST), ("src/main.rs", include_str!("probe.rs"))] {
            if std::fs::read_to_string(probe.join(name)).ok().as_deref() != Some(text) {
                std::fs::write(probe.join(name), text)?;
            }
        }
        // Our own target folder has most of the dependencies already.
        let (target, mut cargo) = (scratch.join(".."), Command::new(env!("CARGO")));
        output(cargo.args(["build", "--release", "--target-dir"]).arg(&target).current_dir(probe))?;
        let released =
            target.join(format!("release/released-probe{}", std::env::consts::EXE_SUFFIX));
        Ok(Some(Self([released, std::env::current_exe()?])))
    }

    /// Each round has `count` new deals, which are the same for both.
    fn run(&self, work: &str, game: &str, bots: &str, count: u64) -> Outcome<Runs> {
        let mut runs = Runs::default();
        for round in 0..ROUNDS {
            for (program, runs) in self.0.iter().zip(&mut runs) {
                let mut probe = Command::new(program);
                probe.args([AS_PROBE, work, game, bots]);
                let printed = output(probe.args([round * count, count].map(|it| it.to_string())))?;
                runs.push(printed.split_whitespace().map(str::parse).collect::<Result<_, _>>()?);
            }
        }
        Ok(runs)
    }
}
