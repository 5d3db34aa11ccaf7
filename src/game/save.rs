use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::history::Update;
use super::log::Log;
use super::{Note, Player};
use crate::files::{self, Lock, TextFile};
use crate::ruleset::{Package, Recipe, Ruleset, fingerprint, rules_code};
use crate::state::Action;
use crate::{Problem, Result, limits};

const FORMAT: u32 = 3;

/// The save of a game in progress ends with a list of updates, one to a line, between these two.
pub(super) const UPDATES_BEGIN: &str = ",\n  \"updates\": [\n";
pub(super) const UPDATES_END: &str = "{}]}\n";

/// A game as it is stored: who played, the seed, the log, and the files of its rules.
#[derive(Clone, Debug)]
pub struct Save {
    pub(super) rules: Arc<SavedRules>,
    pub(super) players: Vec<Player>,
    pub(super) seed: u64,
    /// How many of the log's actions are on the table; the rest were undone.
    pub(super) shown: usize,
    pub(super) notes: Vec<Note>,
    pub(super) log: Log,
}

/// The files of some rules, and where they came from.
#[derive(Debug)]
pub(super) struct SavedRules {
    recipe: Recipe,
    layers: Vec<Package>,
}

/// A save's JSON.
#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    tilewright_save: u32,
    rules: Cow<'a, Recipe>,
    players: Cow<'a, [Player]>,
    seed: u64,
    shown: usize,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    notes: Cow<'a, [Note]>,
    log: Cow<'a, Log>,
    layers: Cow<'a, [Package]>,
    #[serde(default, skip_serializing)]
    updates: Vec<Update>,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct SaveHeader {
    tilewright_save: Option<u32>,
}

impl SavedRules {
    pub fn of(ruleset: &Ruleset) -> Arc<Self> {
        Arc::new(Self { recipe: ruleset.recipe().clone(), layers: ruleset.packages.clone() })
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let mut pairs = self.layers.iter().zip(&other.layers);
        self.recipe == other.recipe
            && self.layers.len() == other.layers.len()
            && pairs.all(|(ours, theirs)| ours.has_same_files(theirs))
    }
}

impl Save {
    /// Reads a save from a file.
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, limits::SAVE_BYTES)?;
        Self::parse(path, &bytes).or_else(|problem| match without_torn_update(&bytes) {
            Some(whole) => Self::parse(path, &whole),
            None => Err(problem),
        })
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let file = TextFile::decode(path.display().to_string(), Some(path.to_owned()), bytes)?;
        let damaged = |problem: Problem| problem.during("this is not a whole Tilewright save");
        let refuse = |message: String| Problem::new(message).at(file.line(1));
        match file.parse_json::<SaveHeader>(&file.text, 1).map_err(damaged)?.tilewright_save {
            None => return Err(refuse("this is not a Tilewright save".to_owned())),
            Some(format) if format > FORMAT => {
                let message = format!(
                    "this save has format {format}, newer than this program reads, {FORMAT}"
                );
                return Err(refuse(message).with_help("update Tilewright"));
            }
            Some(_) => {}
        }
        let save: Self = file.parse_json(&file.text, 1).map_err(damaged)?;
        if save.log.actions.len() > limits::ACTIONS as usize {
            return Err(refuse(format!(
                "this save is over the limit of {} actions",
                limits::ACTIONS
            )));
        }
        Ok(save)
    }

    /// Writes it, replacing any earlier file in one step, unless a game is being played there.
    ///
    /// [`SaveFile`](super::SaveFile) also keeps a game that the file holds.
    pub fn write(&self, path: &Path) -> Result<()> {
        let _lock = Lock::take(path)?;
        files::write(path, self.to_json()? + "\n")
    }

    /// It refuses a save that is too large to be read again.
    pub(super) fn to_json(&self) -> Result<String> {
        let text = serde_json::to_string_pretty(self)
            .map_err(|error| Problem::new(format!("cannot save the game: {error}")))?;
        if (text.len() + UPDATES_BEGIN.len() + UPDATES_END.len()) as u64 > limits::SAVE_BYTES {
            let megabytes = limits::SAVE_BYTES >> 20;
            return Err(Problem::new(format!(
                "cannot save the game: with its rules, it is over the limit of {megabytes} MB"
            ))
            .with_help("use smaller images, or fewer mods"));
        }
        Ok(text)
    }

    /// Where its rules came from. Loading that gives the rules as they are today.
    pub fn recipe(&self) -> &Recipe {
        &self.rules.recipe
    }

    /// Its rules as they were when it was saved. Nothing is read from disk.
    pub fn ruleset(&self) -> Result<Arc<Ruleset>> {
        Ruleset::from_packages(&self.rules.recipe, self.rules.layers.clone())
    }

    /// Who sits where.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// What its players wrote down.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its notes for a replay. If that is under other rules, each says which it was written under.
    pub(super) fn notes_under(&self, ruleset: &Ruleset) -> Vec<Note> {
        let mut notes = self.notes.clone();
        let is_unmarked = notes.iter().any(|note| note.rules.is_none());
        if is_unmarked && !self.rules.is_same_as(&SavedRules::of(ruleset)) {
            let code = self.rules_code();
            notes.iter_mut().for_each(|note| _ = note.rules.get_or_insert_with(|| code.clone()));
        }
        notes
    }

    pub(crate) fn rules_code(&self) -> String {
        rules_code(&fingerprint(self.layers()), self.recipe())
    }

    pub(crate) fn layers(&self) -> &[Package] {
        &self.rules.layers
    }

    /// The number from which all of its chance follows.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many of its actions were made by hand.
    pub fn moves_by_hand(&self) -> usize {
        self.log.actions.iter().filter(|step| step.action == Action::BY_HAND).count()
    }

    /// How many actions it holds.
    pub fn actions(&self) -> usize {
        self.log.actions.len()
    }
}

/// A save without its last update, if a crash or a full disk has left only a part of that.
fn without_torn_update(bytes: &[u8]) -> Option<Vec<u8>> {
    let begin = UPDATES_BEGIN.as_bytes();
    let start = bytes.windows(begin.len()).rposition(|it| it == begin)? + begin.len();
    let is_update = |line: &[u8]| {
        line.strip_suffix(b",\n").is_some_and(|it| serde_json::from_slice::<Update>(it).is_ok())
    };
    let lines = |from: usize| bytes[from..].split_inclusive(|&byte| byte == b'\n');
    let end = start + lines(start).take_while(|it| is_update(it)).map(<[u8]>::len).sum::<usize>();
    // While the file is being written, a reader can see the old end followed by new lines. In any
    // other case, a whole update after a broken one means that the file is damaged.
    let is_torn = bytes[end..].starts_with(UPDATES_END.as_bytes()) || !lines(end).any(is_update);
    is_torn.then(|| [&bytes[..end], UPDATES_END.as_bytes()].concat())
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            tilewright_save: FORMAT,
            rules: Cow::Borrowed(&self.rules.recipe),
            players: Cow::Borrowed(&self.players),
            seed: self.seed,
            shown: self.shown,
            notes: Cow::Borrowed(&self.notes),
            log: Cow::Borrowed(&self.log),
            layers: Cow::Borrowed(&self.rules.layers),
            updates: Vec::new(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { rules, players, seed, shown, notes, log, layers, updates, .. } =
            Stored::deserialize(deserializer)?;
        let rules = Arc::new(SavedRules { recipe: rules.into_owned(), layers: layers.into() });
        let (players, notes, log) = (players.into(), notes.into(), log.into_owned());
        let mut save = Self { rules, players, seed, shown, notes, log };
        updates.into_iter().for_each(|update| save.apply(update));
        Ok(save)
    }
}
