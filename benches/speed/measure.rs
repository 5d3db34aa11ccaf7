//! Timing, and the table that the results are printed in.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::Outcome;

/// How often `work` runs in a second: the best of several spells, since noise only slows it.
pub fn rate(mut work: impl FnMut(u64) -> Outcome<()>) -> Outcome<f64> {
    const SPELLS: usize = 5;
    const SPELL: Duration = Duration::from_millis(400);
    let (mut best, mut seed) = (0.0_f64, 0);
    for _ in 0..SPELLS {
        let (start, first) = (Instant::now(), seed);
        while start.elapsed() < SPELL {
            work(seed)?;
            seed += 1;
        }
        best = best.max((seed - first) as f64 / start.elapsed().as_secs_f64());
    }
    Ok(best)
}

/// Prints one figure.
pub fn row(what: &str, figure: String) {
    println!("{what:<64}{figure:>40}");
}

/// Prints our rate as a multiple of another engine's, or why that one could not be run.
pub fn ratio(what: &str, ours: f64, theirs: Outcome<f64>) {
    let figure = match theirs {
        Ok(theirs) if ours >= theirs => format!("{ours:.0} ÷ {theirs:.0} = {:.1}×", ours / theirs),
        Ok(theirs) => format!("{ours:.0} ÷ {theirs:.0} = 1/{:.1}", theirs / ours),
        Err(error) => format!("skipped: {error}"),
    };
    row(what, figure);
}

/// What a program prints, or else its complaint.
pub fn output(command: &mut Command) -> Outcome<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
