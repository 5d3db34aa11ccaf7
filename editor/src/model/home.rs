use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use tilewright::game::Save;
use tilewright::ruleset::{Recipe, Ruleset, Source, bundled_names, starters};
use tilewright::{Result, files, words};

use super::Preferences;

/// How many of the recent games the start screen lists. Older ones stay on disk.
const RECENT_GAMES: usize = 20;

/// Where the user's files are kept, and where the bundled games come from.
#[derive(Clone, Debug)]
pub struct Home {
    data: PathBuf,
    checkout: Option<PathBuf>,
}

/// What the start screen offers.
pub struct Shelf {
    pub(crate) games: Vec<GameEntry>,
    /// The ways to play that a new game can start from.
    pub(crate) starters: Vec<(Source, String, Arc<Ruleset>)>,
    pub(crate) recent: Vec<Recent>,
    /// The games that the user has saved in the usual place.
    pub(crate) saved: Vec<Recent>,
    /// The games and mods that can be brought back.
    pub(crate) deleted: Vec<PathBuf>,
}

/// A game that can be chosen.
pub(crate) struct GameEntry {
    pub source: Source,
    pub ruleset: Result<Arc<Ruleset>>,
    /// What tells it from a namesake.
    pub whose: &'static str,
}

/// A saved game.
pub(crate) struct Recent {
    pub path: PathBuf,
    pub saved: SystemTime,
    pub save: Save,
    pub ruleset: Arc<Ruleset>,
}

impl Home {
    /// The user's data folder. In a checkout, the bundled games open from its `rulesets` folder.
    pub fn find() -> Result<Self> {
        Ok(Self { checkout: find_checkout(), ..Self::new(&files::data_folder()?) })
    }

    /// Keeps the user's files in `data`, and uses the games that are built into the program.
    pub fn new(data: &Path) -> Self {
        Self { data: std::path::absolute(data).unwrap_or_else(|_| data.into()), checkout: None }
    }

    /// What was remembered the last time.
    pub fn preferences(&self) -> Preferences {
        Preferences::read(&self.data)
    }

    pub(super) fn data(&self) -> &Path {
        &self.data
    }

    pub(super) fn mods(&self) -> PathBuf {
        self.data.join("mods")
    }

    pub(super) fn copies(&self) -> PathBuf {
        self.data.join("games")
    }

    pub(super) fn recent(&self) -> PathBuf {
        self.data.join("recent")
    }

    pub(super) fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    pub(super) fn exports(&self) -> PathBuf {
        self.data.join("exports")
    }

    pub(super) fn hosted(&self) -> PathBuf {
        self.data.join("hosted")
    }

    /// A bundled game's own files if this is a checkout, so that editing them reloads the game.
    pub(super) fn locate(&self, source: Source) -> Source {
        match (&source, &self.checkout) {
            (Source::Bundled(name), Some(checkout)) => Source::at(&checkout.join(name)),
            _ => source,
        }
    }

    fn deleted(&self) -> PathBuf {
        self.data.join("deleted")
    }

    /// A free folder for a game. A deleted game keeps its place, and a built-in one that of its copy.
    pub(super) fn place_for_game(&self, title: &str) -> PathBuf {
        let folders = [self.copies(), self.deleted().join("games")];
        let is_built_in = |name: &str| bundled_names().iter().any(|it| it == name);
        self.copies().join(free_name(title, |name| is_built_in(name) || is_in(&folders, name, "")))
    }

    pub(super) fn place_for_mod(&self, title: &str) -> PathBuf {
        let folders = [self.mods(), self.deleted().join("mods")];
        self.mods().join(free_name(title, |name| is_in(&folders, name, "")))
    }

    /// The user's copy of a built-in game.
    pub(super) fn copy_of(&self, built_in: &Source) -> Option<Source> {
        let Source::Bundled(name) = built_in else { return None };
        let folder = self.copies().join(name.rsplit('/').next()?);
        holds_ruleset(&folder).then(|| Source::at(&folder))
    }

    /// Where one of the user's own games or mods is, and where it would go if it were deleted.
    pub(super) fn bin_for<'a>(&self, source: &'a Source) -> Option<(&'a Path, PathBuf)> {
        let (path, name) = source.path().and_then(|path| Some((path, path.file_name()?)))?;
        let is_there = |sort: &&str| Source::at(&self.data.join(sort)).path() == path.parent();
        let bin = self.deleted().join(["games", "mods"].into_iter().find(is_there)?);
        let stem = Path::new(name).file_stem()?.to_string_lossy();
        let ending = path.extension().map(|it| format!(".{}", it.display())).unwrap_or_default();
        Some((
            path,
            Some(bin.join(name))
                .filter(|it| !it.exists())
                .unwrap_or_else(|| vacant(&bin, &stem, &ending)),
        ))
    }

    /// Where a deleted game or mod goes back to.
    pub(super) fn origin_of(&self, deleted: &Path) -> PathBuf {
        let origin = self.data.join(deleted.strip_prefix(self.deleted()).unwrap_or(deleted));
        match origin.parent().zip(origin.file_name()).filter(|_| origin.is_dir()) {
            Some((folder, name)) => vacant(folder, &name.to_string_lossy(), ""),
            None => origin,
        }
    }

    /// The user's games, the bundled ones, and those in any `other` folders.
    pub(super) fn games(&self, others: impl Iterator<Item = PathBuf>) -> Vec<GameEntry> {
        let own = children(&self.copies()).map(|folder| {
            let is_copy = bundled_names().iter().any(|name| folder.ends_with(name));
            (Source::at(&folder), if is_copy { "Your copy" } else { "Yours" })
        });
        let bundled =
            bundled_names().into_iter().map(|it| (self.locate(Source::Bundled(it)), "Built in"));
        let mut games = Vec::<GameEntry>::new();
        for (source, whose) in
            own.chain(bundled).chain(others.map(|it| (Source::at(&it), "A folder")))
        {
            if source.path().is_none_or(holds_ruleset) && games.iter().all(|it| it.source != source)
            {
                games.push(GameEntry {
                    ruleset: Ruleset::load(&Recipe::new(source.clone())),
                    source,
                    whose,
                });
            }
        }
        games
    }

    /// All that the start screen offers.
    pub(super) fn shelf(&self) -> Shelf {
        let [recent, saved] = [self.recent(), self.saves()].map(|folder| latest_saves(&folder));
        let played = recent.iter().chain(&saved).filter_map(|it| it.save.recipe().ruleset.path());
        let played = played.filter(|folder| !folder.starts_with(self.data.join("versions")));
        let load = |(source, way): (Source, String)| {
            Some((source.clone(), way, Ruleset::load(&Recipe::new(source)).ok()?))
        };
        let starters = starters().into_iter().filter_map(load).collect();
        let deleted =
            ["games", "mods"].into_iter().flat_map(|it| children(&self.deleted().join(it)));
        Shelf {
            games: self.games(played.map(PathBuf::from)),
            starters,
            deleted: deleted.collect(),
            recent,
            saved,
        }
    }
}

fn latest_saves(folder: &Path) -> Vec<Recent> {
    let mut paths: Vec<_> = children(folder)
        .filter_map(|path| Some((Reverse(path.metadata().ok()?.modified().ok()?), path)))
        .collect();
    paths.sort();
    let read = |(Reverse(saved), path): (_, PathBuf)| {
        let save = Save::read(&path).ok()?;
        Some(Recent { ruleset: save.ruleset().ok()?, path, saved, save })
    };
    paths.into_iter().filter_map(read).take(RECENT_GAMES).collect()
}

/// A path in `folder` that nothing has yet, named after `title` and ending in `suffix`.
pub(super) fn vacant(folder: &Path, title: &str, suffix: &str) -> PathBuf {
    folder.join(free_name(title, |name| is_in(&[folder.to_owned()], name, suffix)) + suffix)
}

fn free_name(title: &str, is_taken: impl Fn(&str) -> bool) -> String {
    words::first_free(&words::slug(title, "untitled"), is_taken)
}

/// A file and a folder with one stem would be two mods with one id.
fn is_in(folders: &[PathBuf], name: &str, suffix: &str) -> bool {
    let names = ["", ".toml", suffix].map(|end| format!("{name}{end}"));
    folders.iter().any(|folder| names.iter().any(|name| folder.join(name).exists()))
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths.into_iter()
}

fn holds_ruleset(folder: &Path) -> bool {
    folder.join("ruleset.toml").is_file()
}

/// The `rulesets` folder of the checkout that Cargo runs this program from, or built it in.
fn find_checkout() -> Option<PathBuf> {
    let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let starts: Vec<_> = package.into_iter().chain(std::env::current_exe().ok()).collect();
    let roots = starts.iter().flat_map(|start| start.ancestors());
    roots
        .filter(|root| root.join("Cargo.toml").is_file())
        .map(|root| root.join("rulesets"))
        .find(|folder| bundled_names().iter().all(|name| holds_ruleset(&folder.join(name))))
}
