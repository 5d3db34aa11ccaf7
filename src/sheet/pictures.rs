//! Finds the pictures that cells name, in a spreadsheet's folder and below it.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::path::{Component, Path, PathBuf};

use super::grid::tidy;
use super::{fold, is_download};
use crate::ruleset::appearance::names_an_image;
use crate::{Problem, Result, limits};

pub(super) struct Pictures {
    /// Cells that are pasted into a game with no folder have none.
    folder: Option<PathBuf>,
    /// Whose folder that is, for messages.
    owner: &'static str,
    /// The paths within it, by their folded file name, with and without its ending.
    by_name: OnceCell<HashMap<String, Vec<PathBuf>>>,
}

impl Pictures {
    /// Looks beside the spreadsheet's file, or if it has none of the designer's, in the game.
    pub fn new(file: Option<&Path>, game: Option<PathBuf>) -> Self {
        let beside = file.filter(|file| !is_download(file)).and_then(Path::parent);
        let owner = if beside.is_some() { "spreadsheet" } else { "game" };
        let folder = beside.map(Path::to_owned).or(game);
        Self {
            owner,
            folder: folder.map(|folder| Path::new(".").join(folder)),
            by_name: OnceCell::new(),
        }
    }

    /// The picture with this name. Of several, it is the one whose folders agree best with the
    /// cell, then the one in a folder called like the cell's tab, and then the nearest.
    pub fn find(&self, text: &str, tab: &str) -> Result<PathBuf> {
        let text = text.replace('\\', "/");
        let missing = || {
            Problem::new(format!("there is no picture \"{text}\""))
                .with_help(format!("put it in the {}'s folder, and import again", self.owner))
        };
        let folder = self.folder.as_ref().ok_or_else(missing)?;
        let is_below = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let exact = folder.join(&text);
        if names_an_image(&text) && Path::new(&text).components().all(is_below) && exact.is_file() {
            return Ok(exact);
        }
        let wanted: Vec<_> = text.rsplit('/').map(fold).collect();
        let merit = |path: &Path| {
            let folders = || path.iter().rev().skip(1).map(|it| fold(&it.to_string_lossy()));
            let agreeing = folders().zip(&wanted[1..]).take_while(|(a, b)| a == *b).count();
            (agreeing, folders().any(|it| it == fold(tab)), Reverse(folders().count()))
        };
        let namesakes = self.by_name.get_or_init(|| Self::search(folder)).get(&wanted[0]);
        let namesakes = || namesakes.into_iter().flatten();
        let best = namesakes().min_by_key(|path| Reverse(merit(path))).ok_or_else(missing)?;
        match namesakes().find(|it| merit(it) == merit(best) && it.parent() != best.parent()) {
            None => Ok(folder.join(best)),
            Some(other) => {
                let [best, other] = [best, other].map(|path| path.display());
                let problem = Problem::new(format!("\"{text}\" could be {best} or {other}"));
                Err(problem.with_help("write its folder too"))
            }
        }
    }

    /// Goes through the nearest folders first. Those of other games hold only copies.
    fn search(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
        let (mut found, mut room) = (HashMap::<_, Vec<_>>::new(), limits::PICTURE_SEARCH);
        let mut folders = VecDeque::from([PathBuf::new()]);
        while let Some(inner) = folders.pop_front().filter(|_| room > 0) {
            let entries = folder.join(&inner).read_dir().into_iter().flatten().flatten();
            let mut entries: Vec<_> = entries.take(room).collect();
            room -= entries.len();
            entries.sort_by_key(std::fs::DirEntry::file_name);
            for entry in entries {
                let name = tidy(&entry.file_name().to_string_lossy());
                let (path, is_folder) =
                    (inner.join(entry.file_name()), entry.file_type().is_ok_and(|it| it.is_dir()));
                if name.starts_with('.')
                    || (is_folder && entry.path().join("ruleset.toml").exists())
                {
                    continue;
                } else if is_folder {
                    folders.push_back(path);
                } else if let Some((stem, _)) = name.rsplit_once('.')
                    && names_an_image(&name)
                {
                    found.entry(fold(stem)).or_default().push(path.clone());
                    found.entry(fold(&name)).or_default().push(path);
                }
            }
        }
        found
    }
}
