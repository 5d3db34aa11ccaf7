use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use tilewright::game::Save;
use tilewright::ruleset::{Recipe, Ruleset, Source, bundled_names};
use tilewright::{Result, files};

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
    pub(crate) games: Vec<(Source, Result<Arc<Ruleset>>)>,
    pub(crate) recent: Vec<Recent>,
}

/// An autosaved game.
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

    /// The bundled games, the user's copies, the folders of recent games, and those games.
    pub(super) fn shelf(&self) -> Shelf {
        let mut autosaves: Vec<_> = children(&self.recent())
            .filter_map(|path| Some((Reverse(path.metadata().ok()?.modified().ok()?), path)))
            .collect();
        autosaves.sort();
        let read = |(Reverse(saved), path): (_, PathBuf)| {
            let save = Save::read(&path).ok()?;
            Some(Recent { ruleset: save.ruleset().ok()?, path, saved, save })
        };
        let recent: Vec<_> = autosaves.into_iter().filter_map(read).take(RECENT_GAMES).collect();

        let mut sources: Vec<_> =
            bundled_names().into_iter().map(|name| self.locate(Source::Bundled(name))).collect();
        let played = recent.iter().filter_map(|game| game.save.recipe().ruleset.path());
        for folder in children(&self.copies()).chain(played.map(PathBuf::from)) {
            let source = Source::at(&folder);
            if holds_ruleset(&folder) && !sources.contains(&source) {
                sources.push(source);
            }
        }
        let load = |source: Source| (source.clone(), Ruleset::load(&Recipe::new(source)));
        Shelf { games: sources.into_iter().map(load).collect(), recent }
    }
}

/// A path in `folder` that nothing has yet, named after `title` and ending in `suffix`.
pub(super) fn vacant(folder: &Path, title: &str, suffix: &str) -> PathBuf {
    let title = title.to_lowercase();
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    let stem = if stem.is_empty() { "untitled" } else { &stem };
    // A file and a folder with one stem would be two mods with one id.
    let is_taken = |name: &str| {
        ["", ".toml", suffix].iter().any(|end| folder.join(format!("{name}{end}")).exists())
    };
    let mut names = (1..).map(|n| if n == 1 { stem.to_owned() } else { format!("{stem}-{n}") });
    folder.join(names.find(|name| !is_taken(name)).unwrap_or_default() + suffix)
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
