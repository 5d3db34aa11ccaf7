//! Where scenarios are kept.

use std::sync::Arc;

use super::variant_id;
use crate::Result;
use crate::files::{self, TextFile};
use crate::ruleset::source::toml_stem;
use crate::ruleset::{Ruleset, Source};

const FOLDER: &str = "scenarios";

/// A folder of scenario files, and the variant that they are about.
pub(super) struct ScenarioFolder {
    pub folder: Source,
    pub variant: Option<Source>,
    /// The folder as messages name it.
    shown: String,
}

impl ScenarioFolder {
    pub fn all(ruleset: &Ruleset) -> Vec<Self> {
        let (base, on) = (&ruleset.recipe().ruleset, &ruleset.recipe().variants);
        let beside = base.join("variants");
        let beside = beside.children().into_iter().map(|name| beside.join(&name));
        let is_off = |variant: &Source| on.iter().all(|on| variant_id(on) != variant_id(variant));
        let variants = beside.filter(is_off).chain(on.iter().cloned());
        let variants = variants.map(|variant| Self::inside(&variant, Some(variant.clone())));
        std::iter::once(Self::inside(base, None)).chain(variants).chain(Self::own(base)).collect()
    }

    /// Where a new scenario goes: with the last of its layers that is a folder on disk.
    pub fn for_writing(ruleset: &Ruleset) -> Option<Self> {
        let recipe = ruleset.recipe();
        let is_folder = |source: &&Source| source.path().is_some_and(|path| path.is_dir());
        match recipe.variants.iter().rfind(is_folder) {
            Some(variant) => Some(Self::inside(variant, Some(variant.clone()))),
            None if is_folder(&&recipe.ruleset) => Some(Self::inside(&recipe.ruleset, None)),
            None => Self::own(&recipe.ruleset),
        }
    }

    fn inside(layer: &Source, variant: Option<Source>) -> Self {
        let shown = format!("{}/{FOLDER}", layer.file_name());
        Self { folder: layer.join(FOLDER), variant, shown }
    }

    /// A bundled game cannot be written to, so the user's scenarios for it are in their own folder.
    fn own(base: &Source) -> Option<Self> {
        let Source::Bundled(name) = base else { return None };
        let folder = Source::at(&files::data_folder().ok()?.join(FOLDER).join(name));
        Some(Self { folder, variant: None, shown: format!("{FOLDER}/{name}") })
    }

    pub fn file_names(&self) -> Vec<String> {
        self.folder.children().into_iter().filter(|name| toml_stem(name).is_some()).collect()
    }

    pub fn read(&self, name: &str) -> Result<Arc<TextFile>> {
        let path = self.folder.path().map(|folder| folder.join(name));
        TextFile::decode(format!("{}/{name}", self.shown), path, &self.folder.read(name)?)
    }

    /// A name, after that of the variant.
    pub fn title(&self, name: &str) -> String {
        let variant = self.variant.as_ref().map(variant_id);
        variant.map_or_else(|| name.to_owned(), |variant| format!("{variant}: {name}"))
    }
}
