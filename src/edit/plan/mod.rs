//! Changes to the rules' TOML: `staging` decides which keys of which layer change, `document`
//! changes just their characters, `trial` plays the result, and `write` writes the files.

mod document;
mod layer;
mod staging;
pub(crate) mod style;
mod trial;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value as Json};

pub(crate) use staging::Staging;
pub use trial::try_rules;

use super::Section;
use crate::ruleset::{Recipe, Ruleset, Source};
use crate::{Problem, Result};

/// The layer whose files take an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditTarget {
    /// The ruleset itself.
    Ruleset,
    /// This mod, which is switched on if the recipe lacks it.
    Mod(Source),
}

/// One change to one component, scoring rule or declaration.
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Gives a key a value.
    Set {
        /// The component.
        id: String,
        /// One of its [fields](super::FormField).
        key: String,
        /// The whole new value.
        value: Json,
    },
    /// Takes a key away, so that its default applies.
    Clear {
        /// The component.
        id: String,
        /// One of its fields.
        key: String,
    },
    /// Adds a component, in the file that holds others of its pile.
    Add {
        /// Whether it is a card, a tile or a piece.
        section: Section,
        /// An id that is [free](super::Catalogue::free_id).
        id: String,
        /// Its keys and values.
        values: Map<String, Json>,
    },
    /// Adds a copy of a component.
    Duplicate {
        /// The original.
        id: String,
        /// The copy's id.
        new_id: String,
    },
    /// Takes a component out of the game.
    Remove {
        /// The component.
        id: String,
    },
    /// Copies an image into the layer's `art` folder, and names it in a key.
    Image {
        /// The component.
        id: String,
        /// `icon`, `image` or `back`.
        key: String,
        /// A PNG, JPEG, WebP or SVG file anywhere on disk.
        file: PathBuf,
    },
    /// Changes a pile, a setting or anything else that is [declared](super::Declaration).
    Declare {
        /// The keys that lead to it; none for the game itself.
        entry: Vec<String>,
        /// One of its keys, or none for all of it.
        key: Option<String>,
        /// The whole new value. Null takes it away.
        value: Json,
    },
    /// Changes one key of the set-up, the round, the turn or the ending.
    Course {
        /// The section, such as `turn`.
        section: String,
        /// One of its keys, such as `steps`.
        key: String,
        /// The whole new value. Null takes it away.
        value: Json,
    },
    /// Gives a [setting](crate::ruleset::Setting) a value.
    Setting {
        /// Its dotted key.
        key: String,
        /// The new value.
        value: Json,
    },
    /// Adds a scoring pattern, replaces it whole, or takes it out.
    Scoring {
        /// The pattern.
        id: String,
        /// Its keys and values, unless it is to go.
        values: Option<Map<String, Json>>,
    },
    /// Does the same to one of the game's own effects.
    Effect {
        /// The effect.
        id: String,
        /// Its keys and values, unless it is to go.
        values: Option<Map<String, Json>>,
    },
}

/// One thing that a plan changes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlannedChange {
    /// The component.
    pub id: String,
    /// Its key, unless the whole component is added or removed.
    pub key: Option<String>,
    /// The value before, if there was one.
    pub before: Option<Json>,
    /// The value after, if there is one.
    pub after: Option<Json>,
}

impl std::fmt::Display for PlannedChange {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let show =
            |value: &Option<Json>| value.as_ref().map_or("nothing".to_owned(), style::inline);
        match (&self.key, &self.after) {
            (Some(key), _) => {
                write!(f, "{}.{key}: {} → {}", self.id, show(&self.before), show(&self.after))
            }
            (None, Some(_)) => write!(f, "{}: added", self.id),
            (None, None) => write!(f, "{}: removed", self.id),
        }
    }
}

/// Edits that are known to leave rules that load, and that have not been written yet.
#[derive(Clone, Debug)]
pub struct EditPlan {
    differences: Vec<PlannedChange>,
    rewrites: Vec<write::Rewrite>,
    /// The rules before it, and the index of the layer that it changes.
    before: Arc<Ruleset>,
    layer: usize,
    ruleset: Arc<Ruleset>,
    warnings: Vec<Problem>,
}

impl EditPlan {
    /// Makes edits, in order, on the files as they are on disk now. Nothing is written.
    pub fn new(recipe: &Recipe, target: &EditTarget, edits: &[Edit]) -> Result<Self> {
        let mut staging = Staging::open(recipe, target)?;
        edits.iter().try_for_each(|edit| staging.apply(edit))?;
        staging.plan()
    }

    /// What it changes in the components.
    pub fn differences(&self) -> &[PlannedChange] {
        &self.differences
    }

    /// What an import passed over, such as a column that is no key.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    pub(crate) fn with_warnings(self, warnings: Vec<Problem>) -> Self {
        Self { warnings, ..self }
    }

    /// The files that it changes or adds.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.rewrites.iter().map(|rewrite| rewrite.path.as_path())
    }

    /// The rules as their files will have them, for a preview.
    pub fn ruleset(&self) -> &Arc<Ruleset> {
        &self.ruleset
    }
}
