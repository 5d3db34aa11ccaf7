use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::log::Log;
use super::{Note, Player};
use crate::files::{self, TextFile};
use crate::ruleset::{Package, Recipe, Ruleset};
use crate::{Problem, Result, limits};

const FORMAT: u32 = 1;

/// A game as it is stored: who played, the seed, the log, and the files of its rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    tilewright_save: u32,
    rules: Recipe,
    pub(super) players: Vec<Player>,
    pub(super) seed: u64,
    /// How many of the log's actions are on the table; the rest were undone.
    pub(super) shown: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) notes: Vec<Note>,
    pub(super) log: Log,
    layers: Vec<Package>,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct Header {
    tilewright_save: Option<u32>,
}

impl Save {
    pub(super) fn new(
        ruleset: &Ruleset,
        players: Vec<Player>,
        seed: u64,
        log: Log,
        shown: usize,
        notes: Vec<Note>,
    ) -> Self {
        let (rules, layers) = (ruleset.recipe().clone(), ruleset.packages.clone());
        Self { tilewright_save: FORMAT, rules, players, seed, shown, notes, log, layers }
    }

    /// Reads a save from a file.
    pub fn read(path: &Path) -> Result<Self> {
        let file = TextFile::read(path, limits::SAVE_BYTES)?;
        let damaged = |problem: Problem| problem.during("this is not a whole Tilewright save");
        let refuse = |message: String| Problem::new(message).at(file.line(1));
        match file.parse_json::<Header>(&file.text, 1).map_err(damaged)?.tilewright_save {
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

    /// Writes it, replacing any earlier file in one step.
    pub fn write(&self, path: &Path) -> Result<()> {
        let text = serde_json::to_string_pretty(self);
        files::write(
            path,
            text.map_err(|error| Problem::new(format!("cannot save the game: {error}")))? + "\n",
        )
    }

    /// Where its rules came from. Loading that gives the rules as they are today.
    pub fn recipe(&self) -> &Recipe {
        &self.rules
    }

    /// Its rules as they were when it was saved. Nothing is read from disk.
    pub fn ruleset(&self) -> Result<Arc<Ruleset>> {
        Ruleset::from_packages(&self.rules, self.layers.clone())
    }

    /// Who sits where.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// How many actions it holds.
    pub fn actions(&self) -> usize {
        self.log.actions.len()
    }
}
