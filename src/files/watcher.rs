//! Tells when the files of the rules have changed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::draft::OWN_PREFIX;
use crate::{Problem, Result, limits};

/// Editors save in bursts: truncate then write, write then rename, or several files at once.
const QUIET: Duration = Duration::from_millis(30);
const LONGEST_BURST: Duration = Duration::from_millis(500);
/// How often the files are looked at, for changes that the system does not report.
const POLLING: Duration = Duration::from_secs(1);

/// Reports changes to files and folders, however they are saved, until it is dropped.
///
/// The system tells it of most at once. It also looks for itself every second, because the system
/// is silent on network folders, and about a folder that has gone and come back. Looking
/// often enough to need no word from the system would keep a processor from ever resting.
#[derive(Debug)]
pub struct Watcher {
    messages: mpsc::Sender<WatchMessage>,
}

enum WatchMessage {
    Changed(Event),
    Stop,
}

/// The length of each file, and when it was last written.
type FolderListing = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

struct WatchLoop {
    paths: Vec<PathBuf>,
    ignored: Option<PathBuf>,
    sender: mpsc::Sender<WatchMessage>,
    messages: mpsc::Receiver<WatchMessage>,
    /// None if the system cannot watch, which leaves the polling.
    notifier: Option<RecommendedWatcher>,
    listing: FolderListing,
}

impl Watcher {
    /// Calls `on_change`, on another thread, after each burst of changes at or under `paths`.
    pub fn new(paths: &[PathBuf], on_change: impl Fn() + Send + 'static) -> Result<Self> {
        Self::ignoring(paths, None, on_change)
    }

    /// As [`Self::new`], but deaf to one file, and to those that have its name and another ending.
    pub(crate) fn ignoring(
        paths: &[PathBuf],
        ignored: Option<&Path>,
        on_change: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let resolve =
            |path: &PathBuf| super::real_path(path).or_else(|_| std::path::absolute(path));
        let mut worker = WatchLoop {
            paths: paths.iter().flat_map(resolve).collect(),
            ignored: ignored.map(Path::to_owned),
            sender: sender.clone(),
            messages,
            notifier: None,
            listing: FolderListing::new(),
        };
        worker.attach();
        worker.listing = worker.list();
        let work = move || {
            while worker.next_change().is_some() {
                on_change();
            }
        };
        std::thread::Builder::new().name("watcher".to_owned()).spawn(work).map_err(|error| {
            Problem::new(format!("cannot watch the rules for changes: {error}"))
        })?;
        Ok(Self { messages: sender })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.messages.send(WatchMessage::Stop).ok();
    }
}

impl WatchLoop {
    /// Asks the system afresh. It watches each path's parent too, since a rename replaces the path.
    fn attach(&mut self) {
        let sender = self.sender.clone();
        let handler = move |event: notify::Result<Event>| {
            if let Ok(event) = event {
                sender.send(WatchMessage::Changed(event)).ok();
            }
        };
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        self.notifier = RecommendedWatcher::new(handler, config).ok();
        let Some(notifier) = &mut self.notifier else { return };
        let is_outside = |parent: &&Path| !self.paths.iter().any(|at| parent.starts_with(at));
        for path in &self.paths {
            if let Some(parent) = path.parent().filter(is_outside) {
                notifier.watch(parent, RecursiveMode::NonRecursive).ok();
            }
            if path.is_dir() {
                notifier.watch(path, RecursiveMode::Recursive).ok();
            }
        }
    }

    /// Waits for a burst of changes to end. It gives none once the watcher has been dropped.
    fn next_change(&mut self) -> Option<()> {
        let mut burst: Option<(Instant, Instant)> = None;
        let (mut next_poll, mut must_attach) = (Instant::now() + POLLING, false);
        loop {
            let until =
                burst.map_or(next_poll, |(first, last)| (last + QUIET).min(first + LONGEST_BURST));
            let wait = until.checked_duration_since(Instant::now());
            let received = wait
                .map_or(Err(RecvTimeoutError::Timeout), |wait| self.messages.recv_timeout(wait));
            let has_changed = match received {
                Ok(WatchMessage::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
                Ok(WatchMessage::Changed(event)) => {
                    must_attach |= event.paths.iter().any(|at| self.paths.contains(at));
                    event.need_rescan() || event.paths.iter().any(|at| self.matters(at))
                }
                Err(RecvTimeoutError::Timeout) if burst.is_some() => break,
                Err(RecvTimeoutError::Timeout) => {
                    let is_unreported = self.list() != self.listing;
                    (next_poll, must_attach) =
                        (Instant::now() + POLLING, must_attach || is_unreported);
                    is_unreported
                }
            };
            if has_changed {
                let now = Instant::now();
                burst = Some((burst.map_or(now, |(first, _)| first), now));
            }
        }
        if must_attach {
            self.attach();
        }
        self.listing = self.list();
        Some(())
    }

    fn matters(&self, path: &Path) -> bool {
        let is_ignored = |file: &PathBuf| path == file || path.with_extension("") == *file;
        !is_scratch(path)
            && !self.ignored.as_ref().is_some_and(is_ignored)
            && self.paths.iter().any(|watched| path.starts_with(watched))
    }

    /// The files that are there now, outer ones first, without hidden folders such as `.git`.
    fn list(&self) -> FolderListing {
        let most = 4 * limits::RULESET_FILES * self.paths.len();
        let (mut listing, mut found, mut next) = (FolderListing::new(), self.paths.clone(), 0);
        while let Some(path) = found.get(next).filter(|_| next < most).cloned() {
            next += 1;
            let Ok(metadata) = path.metadata() else { continue };
            if metadata.is_dir() && (next <= self.paths.len() || !path.is_symlink()) {
                let inside = path.read_dir().into_iter().flatten().flatten();
                let shown =
                    inside.filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
                found.extend(shown.map(|entry| entry.path()).filter(|at| self.matters(at)));
            }
            let changed = metadata.modified().ok().filter(|_| metadata.is_file());
            listing.insert(path, changed.map(|time| (metadata.len(), time)));
        }
        listing
    }
}

/// Whether this is one of our own drafts, or an editor's swap or backup file.
fn is_scratch(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".#", OWN_PREFIX].iter().any(|start| name.starts_with(start))
        || [".swp", ".swx", ".bak", "~", "#"].iter().any(|end| name.ends_with(end))
}
