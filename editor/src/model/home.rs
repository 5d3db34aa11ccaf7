//! The user's data folder, and the games and saves that the start screen finds in it.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use tilewright::game::Save;
use tilewright::ruleset::{Recipe, Ruleset, Source, bundled_names, starters};
use tilewright::versions::Versions;
use tilewright::{Problem, Result, files, words};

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
    /// Its rules, or its last good ones if its files have a mistake.
    pub ruleset: Option<Arc<Ruleset>>,
    pub mistake: Option<Problem>,
    /// What tells it from a namesake.
    pub whose: &'static str,
    /// Whether it is a built-in game that the designer's own copy stands in for.
    pub is_replaced: bool,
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

    /// Where the designer works on a game. For a built-in one, that is their copy if they have one.
    ///
    /// In a checkout it is the game's own files, so that editing those reloads the game.
    pub(super) fn locate(&self, source: Source) -> Source {
        match (&source, &self.checkout) {
            (Source::Bundled(name), Some(checkout)) => Source::at(&checkout.join(name)),
            (Source::Bundled(_), None) => self.copy_of(&source).unwrap_or(source),
            _ => Versions::new_place_of(&source, &self.data).unwrap_or(source),
        }
    }

    /// The history of a game. That of a built-in game goes on in the designer's copy of it.
    pub(super) fn versions(&self, game: &Source) -> Versions {
        let versions = Versions::of(game, &self.data);
        let name = game.path().and_then(Path::file_name).unwrap_or_default();
        let is_original = |it: &Source| {
            Path::new(&it.to_string()).ends_with(name) && self.copy_of(it).as_ref() == Some(game)
        };
        let built_in = bundled_names().into_iter().map(Source::Bundled);
        if let Some(original) =
            built_in.chain(starters().into_iter().map(|it| it.0)).find(is_original)
        {
            // If this fails, it is tried again, and keeping the next version reports the cause.
            versions.take_in(&Versions::of(&original, &self.data)).ok();
        }
        versions
    }

    /// Whether a folder holds a game, or held one before it lost its main file.
    fn holds_game(&self, folder: &Path) -> bool {
        let has_versions = || !Versions::of(&Source::at(folder), &self.data).list().is_empty();
        holds_ruleset(folder) || folder.is_dir() && has_versions()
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
        self.holds_game(&folder).then(|| Source::at(&folder))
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
        let own = children(&self.copies()).map(|folder| (Source::at(&folder), "Yours"));
        let bundled = bundled_names().into_iter().map(|name| match &self.checkout {
            Some(checkout) => (Source::at(&checkout.join(name)), "Built in"),
            None => (Source::Bundled(name), "Built in"),
        });
        let mut games = Vec::<GameEntry>::new();
        for (source, whose) in
            own.chain(bundled).chain(others.map(|it| (Source::at(&it), "A folder")))
        {
            let is_game = source.path().is_none_or(|folder| self.holds_game(folder));
            if is_game && games.iter().all(|it| it.source != source) {
                let loaded = Recipe::of(source.clone()).and_then(|recipe| Ruleset::load(&recipe));
                let mistake = loaded.as_ref().err().cloned();
                let ruleset = loaded.ok().or_else(|| self.versions(&source).last_good(|_| true));
                let is_replaced = self.copy_of(&source).is_some();
                games.push(GameEntry { source, ruleset, mistake, whose, is_replaced });
            }
        }
        games
    }

    /// All that the start screen offers.
    pub(super) fn shelf(&self) -> Shelf {
        let [recent, saved] = [self.recent(), self.saves()].map(|folder| latest_saves(&folder));
        let played = recent.iter().chain(&saved).filter_map(|it| it.save.recipe().ruleset.path());
        let others = played.map(PathBuf::from).chain(Versions::games_left_in(&self.data));
        let is_put_away = |folder: &PathBuf| {
            let within = |part| Source::at(&self.data.join(part));
            ["versions", "deleted"]
                .map(within)
                .iter()
                .flat_map(Source::path)
                .any(|it| folder.starts_with(it))
        };
        let load = |(source, way): (Source, String)| {
            Some((source.clone(), way, Ruleset::load(&Recipe::new(source)).ok()?))
        };
        let starters = starters().into_iter().filter_map(load).collect();
        let deleted =
            ["games", "mods"].into_iter().flat_map(|it| children(&self.deleted().join(it)));
        Shelf {
            games: self.games(others.filter(|folder| !is_put_away(folder))),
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
