//! Keeps played games, so that the same rules, bots and seed are not played twice.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Plan;
use super::play::{Experiment, Record, Use};
use crate::files::{CacheFile, digest, program};
use crate::ruleset::Ruleset;
use crate::threads::lock;

/// The most that is kept of one study's games under one ruleset. Later games are played each time.
const SET_BYTES: usize = 16 << 20;
/// How many sets are kept in memory, and how many on disk. The one used longest ago gives way.
const SETS_IN_MEMORY: usize = 4;
const SETS_ON_DISK: usize = 8;

/// Games that have been played, by their rules, bots and seed. Its clones share them.
///
/// It changes no result. It holds at most 16 MB of games for each of the last four rulesets.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    sets: Arc<Mutex<IndexMap<String, Arc<GameSet>>>>,
    folder: Option<PathBuf>,
}

/// The games of one ruleset, list of bots and seed.
#[derive(Debug)]
pub(super) struct GameSet {
    games: Mutex<KeptGames>,
    file: Option<CacheFile>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct KeptGames {
    by_number: BTreeMap<u64, KeptGame>,
    bytes: usize,
    #[serde(skip)]
    has_grown: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct KeptGame {
    pub record: Arc<Record>,
    /// The index of each action among those that were legal.
    pub choices: Arc<[u32]>,
}

impl Cache {
    /// A cache that also keeps its last eight sets of games in a folder, for later runs.
    ///
    /// A file there that cannot be read or written only means that its games are played again.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    pub(super) fn games(
        &self,
        rules: &Ruleset,
        experiment: &Option<Experiment>,
        plan: &Plan,
    ) -> Arc<GameSet> {
        let identity = (rules.play_code(), experiment, &plan.bots, plan.seed, program());
        let key = digest(format!("{identity:?}").as_bytes());
        let mut sets = lock(&self.sets);
        let set = sets.shift_remove(&key).unwrap_or_else(|| {
            let file = self.folder.as_ref().map(|it| CacheFile::new(it, &key, "games"));
            let games = file.as_ref().and_then(CacheFile::read).unwrap_or_default();
            Arc::new(GameSet { games: Mutex::new(games), file })
        });
        if sets.len() == SETS_IN_MEMORY {
            sets.shift_remove_index(0);
        }
        sets.insert(key, set.clone());
        set
    }
}

impl GameSet {
    pub fn get(&self, number: u64) -> Option<KeptGame> {
        lock(&self.games).by_number.get(&number).cloned()
    }

    pub fn keep(&self, number: u64, game: &KeptGame) {
        let mut games = lock(&self.games);
        if games.bytes < SET_BYTES && games.by_number.insert(number, game.clone()).is_none() {
            games.bytes += game.bytes();
            games.has_grown = true;
        }
    }

    /// Writes it to its file, if it has one, and deletes the files that were used longest ago.
    pub fn store(&self) -> Option<()> {
        let (file, mut games) = (self.file.as_ref()?, lock(&self.games));
        match std::mem::take(&mut games.has_grown) {
            true => file.write(&*games, SETS_ON_DISK),
            false => file.touch(),
        }
    }
}

impl KeptGame {
    /// About how much memory it takes.
    fn bytes(&self) -> usize {
        const ALLOCATIONS: usize = 200;
        let Record { points, components, course, .. } = &*self.record;
        let uses = components.len() + course.as_ref().map_or(0, |course| course.awards.len());
        let points: usize = points.iter().map(|it| size_of_val(it) + size_of_val(&it[..])).sum();
        ALLOCATIONS
            + size_of::<Record>()
            + points
            + uses * size_of::<Use>()
            + size_of_val(&*self.choices)
    }
}
