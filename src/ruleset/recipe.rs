use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::variant::find_variant;
use super::{Node, Package, Ruleset, Source};
use crate::files::WritingTurn;
use crate::{Problem, Result};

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

    /// A ruleset with those of its own variants that it lists under `variants_on`.
    pub fn of(ruleset: Source) -> Result<Self> {
        // If the TOML is broken, loading it says so.
        let tree = Package::of_ruleset(&ruleset).tree().ok();
        let listed = tree.iter().flat_map(|tree| tree.get("variants_on")).flat_map(Node::items);
        let folder = ruleset.join("variants");
        let find = |node: &Node| {
            let (wanted, own) = (node.decode::<String>()?, folder.children());
            let id = |name: &String| Package::of_variant(&folder.join(name)).id;
            let found = own.iter().find(|name| id(name) == wanted).map(|name| folder.join(name));
            found.ok_or_else(|| {
                Problem::unknown("variant", &wanted, own.iter().map(id)).at(node.location())
            })
        };
        Ok(Self { variants: listed.map(find).collect::<Result<_>>()?, ..Self::new(ruleset) })
    }

    /// The ruleset in this folder, or with this bundled name.
    pub fn find(name_or_path: &str) -> Result<Self> {
        Source::find(name_or_path).and_then(Self::of)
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
    pub fn with_ruleset(self, ruleset: Source) -> Self {
        self.moved_to(ruleset, |twin| twin.is_file() || !twin.children().is_empty())
    }

    /// Moves the ruleset, and each variant in its folder whose new place is `wanted`.
    pub(crate) fn moved_to(mut self, ruleset: Source, wanted: impl Fn(&Source) -> bool) -> Self {
        for variant in &mut self.variants {
            let folder = variant.parent();
            let twin = ruleset.join(&folder.file_name()).join(&variant.file_name());
            if folder.parent() == self.ruleset && wanted(&twin) {
                *variant = twin;
            }
        }
        Self { ruleset, ..self }
    }

    /// The same ruleset and variants, with every setting as their files have it.
    #[must_use]
    pub fn as_written(&self) -> Self {
        Self { settings: IndexMap::new(), ..self.clone() }
    }

    /// Waits until no other program is changing these rules, and keeps the others waiting.
    pub fn take_turn(&self) -> Result<WritingTurn> {
        let folder = |path: PathBuf| match path.is_file() {
            true => path.parent().map(Path::to_owned),
            false => Some(path),
        };
        WritingTurn::take(self.paths().into_iter().filter_map(folder))
    }

    /// The files and folders on disk that a change to these rules would touch.
    pub fn paths(&self) -> Vec<PathBuf> {
        let sources = std::iter::once(&self.ruleset).chain(&self.variants);
        sources.filter_map(Source::path).map(PathBuf::from).collect()
    }
}

impl Ruleset {
    /// Each layer, with the folder that the names of its files start from.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (Option<Source>, &Package)> {
        let Recipe { ruleset: base, variants, .. } = self.recipe();
        self.packages.iter().enumerate().map(move |(index, package)| {
            let find = |name: &str| variants.iter().find(|source| source.file_name() == name);
            let folder = match index {
                0 => Some(base.clone()),
                _ if package.is_single_file() => find(&package.main).map(Source::parent),
                _ => find(&package.id).cloned(),
            };
            (folder, package)
        })
    }
}
