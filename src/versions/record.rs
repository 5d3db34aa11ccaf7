//! A version as it is stored: a list of files, each kept once under the hash of its contents.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::Versions;
use crate::files::digest;
use crate::ruleset::{Package, Recipe, Ruleset, Source, fingerprint};
use crate::{Problem, Result, files, limits};

const FORMAT: u32 = 1;
/// The parts of a layer that belong to it, though no game reads them.
const SIDE_FOLDERS: [&str; 4] = ["variants/", "patterns/", "effects/", "scenarios/"];

/// One state of a game's rules, with the mods that were on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub(super) tilewright_version: u32,
    /// Its place among all that the game has had, from 1.
    pub number: u32,
    /// What the designer calls it.
    pub name: Option<String>,
    /// When it was kept, in seconds since 1970.
    pub time: i64,
    /// How it differs from the one before, in sentences.
    pub changes: Vec<String>,
    pub(super) fingerprint: String,
    pub(super) recipe: Recipe,
    pub(super) layers: Vec<KeptLayer>,
}

/// The ruleset, or one mod. Its files are listed by name, each with its hash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct KeptLayer {
    pub id: String,
    pub main: String,
    /// Those that the rules read.
    pub files: BTreeMap<String, String>,
    /// Its scenarios, and the variants beside it.
    pub others: BTreeMap<String, String>,
}

/// The one field that every format has.
#[derive(Deserialize)]
struct VersionHeader {
    tilewright_version: u32,
}

impl Version {
    pub(super) fn new(number: u32, ruleset: &Ruleset, layers: Vec<KeptLayer>) -> Self {
        Self {
            tilewright_version: FORMAT,
            number,
            name: None,
            time: Timestamp::now().as_second(),
            changes: Vec::new(),
            fingerprint: fingerprint(&ruleset.packages),
            recipe: ruleset.recipe().clone(),
            layers,
        }
    }

    /// Its name, or else its number in words.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("Version {}", self.number))
    }

    /// Its day and time on this computer's clock.
    pub fn when(&self) -> String {
        let time = Timestamp::from_second(self.time).unwrap_or_default();
        time.to_zoned_datetime(TimeZone::system()).strftime("%a %-d %b %Y, %H:%M").to_string()
    }

    /// The game, with the mods that were on and the settings that were changed.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Whether it is just these rules, with the same mods and changed settings.
    pub fn holds(&self, ruleset: &Ruleset) -> bool {
        self.is(&fingerprint(&ruleset.packages), &ruleset.recipe().settings)
    }

    pub(super) fn is(&self, fingerprint: &str, settings: &IndexMap<String, Json>) -> bool {
        self.fingerprint == fingerprint && self.recipe.settings == *settings
    }

    pub(super) fn is_named(&self, name: &str) -> bool {
        self.name.as_ref().is_some_and(|own| own.to_lowercase() == name.trim().to_lowercase())
    }

    /// The name of its record. It also names the folder in which it is laid out.
    pub(super) fn stem(&self) -> String {
        let settings = serde_json::json!(self.recipe.settings);
        let code = digest(format!("{}{settings}", self.fingerprint).as_bytes());
        format!("{:08}-{}", self.number, &code[..8])
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = &String> {
        self.layers.iter().flat_map(|layer| layer.files.values().chain(layer.others.values()))
    }

    pub(super) fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, limits::FILE_BYTES)?;
        let damaged = |error| Problem::new(format!("{} is damaged: {error}", path.display()));
        if serde_json::from_slice::<VersionHeader>(&bytes).map_err(damaged)?.tilewright_version
            > FORMAT
        {
            let message = format!("{} has a newer format than this program reads", path.display());
            return Err(Problem::new(message).with_help("update Tilewright"));
        }
        serde_json::from_slice(&bytes).map_err(damaged)
    }

    pub(super) fn to_json(&self) -> Result<String> {
        serde_json::to_string_pretty(self)
            .map_err(|error| Problem::new(format!("cannot keep this version: {error}")))
    }
}

impl Versions {
    /// Stores the files of some rules, as far as they are new.
    pub(super) fn store(&self, ruleset: &Ruleset) -> Result<Vec<KeptLayer>> {
        let stored = |(name, bytes): (&str, &[u8])| {
            let hash = digest(bytes);
            if !self.file(&hash).metadata().is_ok_and(|file| file.len() == bytes.len() as u64) {
                files::write(&self.file(&hash), bytes)?;
            }
            Ok((name.to_owned(), hash))
        };
        let layer = |(folder, package): (Option<Source>, &Package)| {
            let mut others = Vec::new();
            for folder in folder.iter().filter(|_| !package.is_single_file()) {
                // The rules loaded without these, so a fault in them must not lose the version.
                SIDE_FOLDERS.iter().for_each(|side| _ = folder.gather(side, &mut others));
            }
            let others = others.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]));
            Ok(KeptLayer {
                id: package.id.clone(),
                main: package.main.clone(),
                files: package.files().map(stored).collect::<Result<_>>()?,
                others: others.map(stored).collect::<Result<_>>()?,
            })
        };
        ruleset.layers().map(layer).collect()
    }

    pub(super) fn package(&self, layer: &KeptLayer) -> Result<Package> {
        let mut package = Package::empty(&layer.id, &layer.main);
        for (name, hash) in &layer.files {
            package.substitute(name, self.contents(hash)?);
        }
        Ok(package)
    }

    pub(super) fn contents(&self, hash: &str) -> Result<Vec<u8>> {
        let bytes = files::read(&self.file(hash), limits::FILE_BYTES)?;
        if digest(&bytes) != hash {
            return Err(Problem::new(format!("{} is damaged", self.file(hash).display())));
        }
        Ok(bytes)
    }

    pub(super) fn file(&self, hash: &str) -> PathBuf {
        self.folder.join("files").join(hash)
    }
}
