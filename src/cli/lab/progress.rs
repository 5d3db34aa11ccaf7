//! The progress bar, and Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tilewright::lab::Progress;

use crate::cli::output::note;

const REFRESH: Duration = Duration::from_millis(100);
/// The status that shells give to a program which Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// Does `work` under a bar for `deals`, if their number is known.
///
/// Ctrl-C cancels the work, which then gives what it has. A second one ends the program.
pub fn watched<T>(deals: Option<u64>, work: impl FnOnce(&Progress) -> T) -> T {
    watched_with_notes(deals, |progress, _| work(progress))
}

/// The same for work that has things to say, which it must not write over the bar.
pub fn watched_with_notes<T>(
    deals: Option<u64>,
    work: impl FnOnce(&Progress, &dyn Fn(&str)) -> T,
) -> T {
    let progress = Progress::default();
    let handle = progress.clone();
    let interrupt = move || match handle.is_cancelled() {
        true => std::process::exit(INTERRUPTED),
        false => handle.cancel(),
    };
    if let Err(error) = ctrlc::set_handler(interrupt) {
        note(format!("warning: Ctrl-C will not give the results so far: {error}"));
    }
    let (bar, progress) = (&ProgressBar::no_length(), &progress);
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut was_learning = None;
            while done.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                let learnt = progress.learnt();
                if was_learning.replace(learnt.is_some()) != Some(learnt.is_some()) {
                    restyle(bar, learnt.is_some(), deals);
                }
                bar.set_position(learnt.map_or(progress.played(), |share| (100.0 * share) as u64));
            }
            bar.finish_and_clear();
        });
        work(progress, &|text| bar.suspend(|| note(text)))
    })
}

/// A bar draws on standard error, and only if that is a terminal.
fn restyle(bar: &ProgressBar, is_learning: bool, deals: Option<u64>) {
    let template = match deals {
        _ if is_learning => "Learning the game {wide_bar} {pos}%",
        Some(_) => "{wide_bar} {human_pos} of {human_len}, {eta} left",
        None => "{spinner} {human_pos} games played",
    };
    if is_learning && bar.is_hidden() {
        note("The bots are learning the game…");
    }
    bar.set_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()));
    bar.set_length(if is_learning { 100 } else { deals.unwrap_or(u64::MAX) });
    bar.reset_eta();
}
