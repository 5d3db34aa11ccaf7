use std::path::PathBuf;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Source;
use super::variant::find_variant;
use crate::Result;

/// Which rules to load: a ruleset, the variants over it, and the settings changed on top.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The base game.
    pub ruleset: Source,
    /// Its variants, in the order in which they apply.
    pub variants: Vec<Source>,
    /// Values that replace those in the files, by the setting's key.
    pub settings: IndexMap<String, Json>,
}

impl Recipe {
    /// A ruleset with no variants and its own settings.
    pub fn new(ruleset: Source) -> Self {
        Self { ruleset, variants: Vec::new(), settings: IndexMap::new() }
    }

    /// The ruleset in this folder, or with this bundled name.
    pub fn find(name_or_path: &str) -> Result<Self> {
        Source::find(name_or_path).map(Self::new)
    }

    /// Adds a variant: one beside the ruleset, one in the user's `mods` folder, or a path.
    pub fn with_variant(mut self, name_or_path: &str) -> Result<Self> {
        let variant = find_variant(&self.ruleset, name_or_path)?;
        if !self.variants.contains(&variant) {
            self.variants.push(variant);
        }
        Ok(self)
    }

    /// Changes a setting. The key and the value are checked when the recipe is loaded.
    #[must_use]
    pub fn with_setting(mut self, key: &str, value: impl Into<Json>) -> Self {
        self.settings.insert(key.to_owned(), value.into());
        self
    }

    /// The same choices on another copy of the game, using its own variants where it has them.
    #[must_use]
    pub fn with_ruleset(mut self, ruleset: Source) -> Self {
        for variant in &mut self.variants {
            let twin = ruleset.join("variants").join(&variant.file_name());
            let exists = twin.is_file() || !twin.children().is_empty();
            if exists && variant.parent() == self.ruleset.join("variants") {
                *variant = twin;
            }
        }
        Self { ruleset, ..self }
    }

    /// The files and folders on disk that a change to these rules would touch.
    pub fn paths(&self) -> Vec<PathBuf> {
        let sources = std::iter::once(&self.ruleset).chain(&self.variants);
        sources.filter_map(Source::path).map(PathBuf::from).collect()
    }
}
