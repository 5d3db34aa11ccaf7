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
    let progress = Progress::default();
    let handle = progress.clone();
    let interrupt = move || match handle.is_cancelled() {
        true => std::process::exit(INTERRUPTED),
        false => handle.cancel(),
    };
    if let Err(error) = ctrlc::set_handler(interrupt) {
        note(format!("warning: Ctrl-C will not give the results so far: {error}"));
    }
    let (bar, progress) = (bar(deals), &progress);
    std::thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.played());
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}

/// It draws on standard error, and only if that is a terminal.
fn bar(deals: Option<u64>) -> ProgressBar {
    let (bar, template) = match deals {
        Some(deals) => {
            (ProgressBar::new(deals), "{wide_bar} {human_pos} of {human_len}, {eta} left")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} games played"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()))
}
