//! Keeps what has been learnt, in memory and on disk. Training again would give the very same.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, TryLockError, Weak};
use std::time::Duration;

use super::features::Features;
use super::training::train;
use super::{Intuition, Learning, Lessons};
use crate::Result;
use crate::files::{self, CacheFile};
use crate::ruleset::Ruleset;
use crate::threads::lock;

/// How many rulesets' learning is kept in memory, and on disk. The one used longest ago gives way.
const KEPT: usize = 64;
/// How often a thread that waits for another's training looks whether it has been stopped.
const GLANCE: Duration = Duration::from_millis(20);

static FOLDER: OnceLock<PathBuf> = OnceLock::new();
/// The one used last comes last.
static SUBJECTS: Mutex<Vec<(Weak<Ruleset>, Arc<Subject>)>> = Mutex::new(Vec::new());

/// A ruleset and a number of players, learnt or not.
struct Subject {
    key: String,
    players: usize,
    shape: String,
    intuition: OnceLock<Arc<Intuition>>,
    /// Held by the thread that trains.
    turn: Mutex<()>,
    /// The bits of the share of its training that is done, for the threads that wait.
    done: AtomicU64,
}

/// Has bots keep what they learn in a folder too, for later runs. Only the first call counts.
///
/// A file there that cannot be read or written only means that they learn again.
pub fn keep_learning_in(folder: PathBuf) {
    FOLDER.get_or_init(|| folder);
}

impl Intuition {
    /// What a bot learns of these rules. Unless it has done so before, that takes many games.
    pub fn of(rules: &Arc<Ruleset>, players: usize, lessons: Lessons<'_>) -> Result<Arc<Self>> {
        let subject = Subject::of(rules, players);
        let _turn = loop {
            if let Some(known) = subject.recall(rules) {
                return Ok(known);
            }
            match subject.turn.try_lock() {
                Ok(turn) => break turn,
                Err(TryLockError::Poisoned(turn)) => break turn.into_inner(),
                Err(TryLockError::WouldBlock) => std::thread::sleep(GLANCE),
            }
            (lessons.on_progress)(f64::from_bits(subject.done.load(Ordering::Relaxed)));
            lessons.check()?;
        };
        if let Some(known) = subject.intuition.get() {
            return Ok(known.clone());
        }
        let on_progress = &|share: f64| {
            subject.done.store(share.to_bits(), Ordering::Relaxed);
            (lessons.on_progress)(share);
        };
        let learning = train(rules, players, Lessons { on_progress, ..lessons })?;
        subject.file().and_then(|file| file.write(&learning, KEPT));
        Ok(subject.keep(Features::new(rules), learning))
    }

    /// What has been learnt of these very rules, if anything.
    pub fn known(rules: &Arc<Ruleset>, players: usize) -> Option<Arc<Self>> {
        Subject::of(rules, players).recall(rules)
    }

    /// The same, or else what was last used for this game with other numbers. It never trains.
    pub fn at_hand(rules: &Arc<Ruleset>, players: usize) -> Option<Arc<Self>> {
        let wanted = Subject::of(rules, players);
        wanted.recall(rules).or_else(|| {
            let is_alike = |it: &&Arc<Subject>| it.players == players && it.shape == wanted.shape;
            let subjects = lock(&SUBJECTS);
            let mut alike = subjects.iter().rev().map(|it| &it.1).filter(is_alike);
            alike.find_map(|it| it.intuition.get())?.carried_to(rules)
        })
    }

    /// The same weights for changed rules, if those have the same components and places.
    pub fn carried_to(&self, rules: &Ruleset) -> Option<Arc<Self>> {
        let features = Some(Features::new(rules)).filter(|it| it.shape == self.features.shape)?;
        Some(Arc::new(Self { features, learning: self.learning.clone() }))
    }
}

impl Subject {
    fn of(rules: &Arc<Ruleset>, players: usize) -> Arc<Self> {
        let mut subjects = lock(&SUBJECTS);
        let is_it = |(known, it): &(Weak<Ruleset>, Arc<Self>)| {
            it.players == players && std::ptr::eq(known.as_ptr(), Arc::as_ptr(rules))
        };
        let subject = match subjects.iter().position(is_it) {
            Some(index) => subjects.remove(index).1,
            None => {
                let identity = (rules.play_code(), players, files::program());
                let key = files::digest(format!("{identity:?}").as_bytes());
                let twin = subjects.iter().find(|it| it.1.key == key).map(|it| it.1.clone());
                twin.unwrap_or_else(|| {
                    let (intuition, turn, done) = Default::default();
                    Arc::new(Self {
                        key,
                        players,
                        shape: Features::new(rules).shape,
                        intuition,
                        turn,
                        done,
                    })
                })
            }
        };
        if subjects.len() == KEPT {
            subjects.remove(0);
        }
        subjects.push((Arc::downgrade(rules), subject.clone()));
        subject
    }

    fn file(&self) -> Option<CacheFile> {
        FOLDER.get().map(|folder| CacheFile::new(folder, &self.key, "learnt"))
    }

    fn recall(&self, rules: &Ruleset) -> Option<Arc<Intuition>> {
        self.intuition.get().cloned().or_else(|| {
            let file = self.file()?;
            let (learning, features): (Learning, _) = (file.read()?, Features::new(rules));
            file.touch();
            let fits = [learning.weights.len(), learning.clock.len()] == [features.count(); 2];
            fits.then(|| self.keep(features, learning))
        })
    }

    fn keep(&self, features: Features, learning: Learning) -> Arc<Intuition> {
        self.intuition.get_or_init(|| Arc::new(Intuition { features, learning })).clone()
    }
}
