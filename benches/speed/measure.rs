//! Timing, and the table that the results are printed in.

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

/// Prints one figure beside its target.
pub fn row(what: &str, figure: String, target: &str, is_met: bool) {
    println!("{what:<64}{figure:>34}   {target:<14}{}", if is_met { "met" } else { "MISSED" });
}

/// Prints our rate as a multiple of another engine's, or why that one could not be run.
pub fn ratio(what: &str, ours: f64, theirs: Outcome<f64>, target: f64) {
    let words = |ratio: f64| match ratio {
        1.0.. => format!("{ratio:.1}×"),
        _ => format!("1/{:.1}", 1.0 / ratio),
    };
    match theirs {
        Ok(theirs) => {
            let figure = format!("{ours:.0} ÷ {theirs:.0} = {}", words(ours / theirs));
            row(what, figure, &format!("≥ {}", words(target)), ours / theirs >= target);
        }
        Err(error) => println!("{what:<64}skipped: {error}"),
    }
}
