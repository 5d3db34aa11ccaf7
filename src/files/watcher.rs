use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::{Problem, Result};

/// Editors save in bursts: truncate then write, write then rename, or several files at once.
const QUIET: Duration = Duration::from_millis(30);
const LONGEST_BURST: Duration = Duration::from_millis(500);

/// Reports changes to files and folders, however they are saved, until it is dropped.
#[derive(Debug)]
pub struct Watcher {
    messages: mpsc::Sender<Message>,
}

enum Message {
    Changed(Event),
    Stop,
}

impl Watcher {
    /// Calls `on_change`, on another thread, after each burst of changes at or under `paths`.
    pub fn new(paths: &[PathBuf], on_change: impl Fn() + Send + 'static) -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let forward = sender.clone();
        let handler = move |event: notify::Result<Event>| {
            if let Ok(event) = event {
                forward.send(Message::Changed(event)).ok();
            }
        };
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let paths: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut watcher = RecommendedWatcher::new(handler, config).map_err(cannot_watch)?;
        attach(&mut watcher, &paths).map_err(cannot_watch)?;
        std::thread::spawn(move || {
            while let Some(replaced) = next_burst(&messages, &paths) {
                if replaced {
                    // The folder may be gone for the moment; its return is another change.
                    attach(&mut watcher, &paths).ok();
                }
                on_change();
            }
        });
        Ok(Self { messages: sender })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.messages.send(Message::Stop).ok();
    }
}

/// Watches each path's parent too, because saving by rename replaces the path itself.
fn attach(watcher: &mut RecommendedWatcher, paths: &[PathBuf]) -> notify::Result<()> {
    for path in paths {
        let parent = path.parent().filter(|parent| !paths.iter().any(|at| parent.starts_with(at)));
        let watched = parent.map(|parent| watcher.watch(parent, RecursiveMode::NonRecursive));
        if path.is_dir() {
            watcher.watch(path, RecursiveMode::Recursive)?;
        } else {
            watched.transpose()?;
        }
    }
    Ok(())
}

/// Waits for a burst of changes to end, and says whether one of `paths` itself was touched.
fn next_burst(messages: &mpsc::Receiver<Message>, paths: &[PathBuf]) -> Option<bool> {
    let mut burst: Option<(Instant, Instant)> = None;
    let mut replaced = false;
    loop {
        let message = match burst {
            None => messages.recv().ok()?,
            Some((first, last)) => {
                let end = (last + QUIET).min(first + LONGEST_BURST);
                let wait = end.checked_duration_since(Instant::now());
                match wait.and_then(|wait| messages.recv_timeout(wait).ok()) {
                    Some(message) => message,
                    None => return Some(replaced),
                }
            }
        };
        let Message::Changed(event) = message else { return None };
        let matters =
            |at: &PathBuf| !is_scratch(at) && paths.iter().any(|path| at.starts_with(path));
        if event.need_rescan() || event.paths.iter().any(matters) {
            let now = Instant::now();
            burst = Some((burst.map_or(now, |(first, _)| first), now));
            replaced |= event.paths.iter().any(|at| paths.contains(at));
        }
    }
}

/// Whether this is an editor's swap or backup file.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(".#")
        || [".swp", ".swx", ".bak", "~", "#"].iter().any(|end| name.ends_with(end))
}

fn cannot_watch(error: notify::Error) -> Problem {
    Problem::new(format!("cannot watch the rules for changes: {error}"))
}
