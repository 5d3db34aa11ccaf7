//! The states that a game's rules have been in, kept in the user's data folder.
//!
//! Each game has a folder there, with a `record` for each version and one copy of each file that
//! they name. `owner` ties that folder to its game, `played` finds the saves of each version,
//! `results` has what the lab found, `restore` writes a version back, and `prune` keeps the
//! folder within its limits. This folder may use `files`, `ruleset`, `rulebook` and `game`.
//!
//! ```no_run
//! use tilewright::ruleset::{Recipe, Ruleset};
//! use tilewright::versions::Versions;
//!
//! let recipe = Recipe::find("my-game")?;
//! let versions = Versions::of(&recipe.ruleset, &tilewright::files::data_folder()?);
//! let friday = versions.keep_as(&*Ruleset::load(&recipe)?, "Friday")?;
//! let rules_of_friday = versions.ruleset(&friday)?;
//! # Ok::<(), tilewright::Problem>(())
//! ```

mod owner;
mod played;
mod prune;
mod record;
mod restore;
mod results;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use owner::TableAsLeft;
pub use played::SavedGame;
pub use record::Version;
pub use restore::revert;
pub use results::KeptResult;

use crate::files::digest;
use crate::ruleset::{Ruleset, Source, fingerprint};
use crate::{Problem, Result, files, rulebook};

/// The longest name of a version, in characters.
const LONGEST_NAME: usize = 80;

/// The kept versions of one game. It reads the disk each time, so programs can share them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Versions {
    game: Source,
    data: PathBuf,
    folder: PathBuf,
    /// The folder in which one of them is laid out, if that is what was asked about.
    laid_out: Option<PathBuf>,
}

impl Versions {
    /// Oldest first. A record that cannot be read is left out.
    pub fn list(&self) -> Vec<Version> {
        self.records().iter().filter_map(|path| self.read(path)).collect()
    }

    /// The version itself, if these are [of](Self::of) a ruleset that [`Self::unpack`] gave.
    pub fn laid_out(&self) -> Option<Version> {
        let folder = self.laid_out.as_ref()?;
        self.list().into_iter().find(|version| folder.ends_with(version.stem()))
    }

    /// The version with this name, or else with this number.
    pub fn find(&self, name: &str) -> Result<Version> {
        let all = self.list();
        let named = all.iter().rfind(|version| version.is_named(name));
        let numbered = || all.iter().rfind(|version| name.parse() == Ok(version.number));
        if let Some(version) = named.or_else(numbered) {
            return Ok(version.clone());
        }
        // It may be the very one that cannot be read.
        self.records().iter().try_for_each(|path| Version::read(path).map(drop))?;
        let names = all.iter().filter_map(|version| version.name.as_ref());
        Err(Problem::unknown("version", name, names).during(&self.game))
    }

    /// Keeps these rules, with their mods and changed settings, unless they are the latest already.
    pub fn keep(&self, ruleset: &Ruleset) -> Result<Version> {
        let _turn = self.claim()?;
        match self.laid_out().filter(|it| it.holds(ruleset)).or_else(|| self.latest()) {
            Some(latest) if latest.holds(ruleset) => Ok(latest),
            latest => self.add(ruleset, latest.as_ref(), None),
        }
    }

    /// As [`Self::keep`], but without their changed settings, which are only being tried.
    pub fn keep_as_written(&self, ruleset: &Ruleset) -> Result<Version> {
        let latest = self.latest().filter(|it| it.fingerprint == fingerprint(&ruleset.packages));
        match (latest, ruleset.recipe()) {
            (Some(latest), _) => Ok(latest),
            (None, recipe) if recipe.settings.is_empty() => self.keep(ruleset),
            (None, recipe) => self.keep(&*ruleset.adjusted_to(&recipe.as_written())?),
        }
    }

    /// Keeps these rules under a name, and so for good.
    pub fn keep_as(&self, ruleset: &Ruleset, name: &str) -> Result<Version> {
        let _turn = self.claim()?;
        let namesake = self.list().into_iter().find(|version| version.is_named(name));
        if let Some(same) = namesake.filter(|version| version.holds(ruleset)) {
            return Ok(same);
        }
        let name = self.free_name(name)?;
        match self.latest() {
            Some(latest) if latest.name.is_none() && latest.holds(ruleset) => {
                self.write(Version { name: Some(name), layers: self.store(ruleset)?, ..latest })
            }
            latest => self.add(ruleset, latest.as_ref(), Some(name)),
        }
    }

    /// Gives a version a name, or another one.
    pub fn name(&self, version: &Version, name: &str) -> Result<Version> {
        let _turn = self.claim()?;
        let name = if version.is_named(name) { name.trim().into() } else { self.free_name(name)? };
        self.write(Version { name: Some(name), ..version.clone() })
    }

    /// The rules of a version. Their recipe names the places that they came from.
    pub fn ruleset(&self, version: &Version) -> Result<Arc<Ruleset>> {
        let packages = version.layers.iter().map(|layer| self.package(layer));
        let loaded = packages.collect::<Result<_>>();
        let loaded = loaded.and_then(|packages| Ruleset::from_packages(&version.recipe, packages));
        loaded.map_err(|problem| problem.during(version.title()))
    }

    /// The rules of the newest version that loads and `works`, for a game whose files do not.
    pub fn last_good(&self, works: impl Fn(&Arc<Ruleset>) -> bool) -> Option<Arc<Ruleset>> {
        let mut all = self.list();
        all.sort_by_key(|version| version.time);
        all.iter().rev().flat_map(|version| self.ruleset(version)).find(works)
    }

    /// What tells these rules from others on paper: a version's name if they have one, and a code.
    pub fn stamp(&self, ruleset: &Ruleset) -> String {
        let code = fingerprint(&ruleset.packages);
        let settings = serde_json::json!(ruleset.recipe().settings);
        let code = format!("rules {}", &digest(format!("{code}{settings}").as_bytes())[..6]);
        match self.of_rules(ruleset) {
            Some(version) => format!("{}, {code}", version.title()),
            None => code,
        }
    }

    /// The version that holds just these rules; a named one if there is one.
    fn of_rules(&self, ruleset: &Ruleset) -> Option<Version> {
        let (code, settings) = (fingerprint(&ruleset.packages), &ruleset.recipe().settings);
        let same = self.list().into_iter().filter(|version| version.is(&code, settings));
        same.max_by_key(|version| version.name.is_some())
    }

    fn records(&self) -> Vec<PathBuf> {
        let mut paths = children(&self.folder);
        paths.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
        paths
    }

    fn latest(&self) -> Option<Version> {
        self.records().iter().rev().find_map(|path| self.read(path))
    }

    /// A record, with its rules placed where the game is now.
    fn read(&self, record: &Path) -> Option<Version> {
        let version = Version::read(record).ok()?;
        Some(Version { recipe: version.recipe.moved_to(self.game.clone(), |_| true), ..version })
    }

    fn free_name(&self, name: &str) -> Result<String> {
        let name = name.trim();
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control)
        {
            let message = format!("a version's name is one line of 1 to {LONGEST_NAME} characters");
            return Err(Problem::new(message));
        } else if name.parse::<u32>().is_ok() {
            return Err(Problem::new(format!("\"{name}\" would be taken for a version's number"))
                .with_help(format!("put a word in its name, as in \"Draft {name}\"")));
        } else if self.list().iter().any(|version| version.is_named(name)) {
            return Err(Problem::new(format!("there is a version called \"{name}\" already"))
                .with_help("choose another name"));
        }
        Ok(name.to_owned())
    }

    fn add(
        &self,
        ruleset: &Ruleset,
        latest: Option<&Version>,
        name: Option<String>,
    ) -> Result<Version> {
        let before = latest.and_then(|latest| self.ruleset(latest).ok());
        let changes = before.map(|before| rulebook::changes(&before, ruleset)).unwrap_or_default();
        let number = latest.map_or(0, |latest| latest.number).saturating_add(1);
        let version = Version::new(number, ruleset, self.store(ruleset)?);
        let version = self.write(Version { name, changes, ..version })?;
        self.prune();
        Ok(version)
    }

    fn write(&self, version: Version) -> Result<Version> {
        files::write(&self.record_of(&version), version.to_json()?).map(|()| version)
    }

    fn record_of(&self, version: &Version) -> PathBuf {
        self.folder.join(format!("{}.json", version.stem()))
    }
}

/// What a folder holds, in order, without hidden files.
fn children(folder: &Path) -> Vec<PathBuf> {
    Source::Path(folder.to_owned()).children().iter().map(|name| folder.join(name)).collect()
}
