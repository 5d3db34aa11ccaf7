//! The jobs that read or write a file of the user's choice.

use std::path::{Path, PathBuf};

use tilewright::edit::Edit;
use tilewright::game::{Save, SaveFile};
use tilewright::pack::{PACK_ENDING, pack, pack_rules};
use tilewright::ruleset::Source;
use tilewright::sheet::{OnlineSheet, SHEET_ENDINGS};
use tilewright::{Problem, Result};

use super::home::vacant;
use super::session::Services;
use super::{Editor, Printing, Product, Screen, Session, Studio};

/// A job that needs a path.
#[derive(Clone, Debug, PartialEq)]
pub enum FileTask {
    /// Opens a game, a mod or a pack.
    Open,
    /// Saves the game.
    Save,
    /// Writes the components as a spreadsheet.
    Export,
    /// Shows what a spreadsheet would change.
    Import,
    /// Shows the game with this name that a spreadsheet would make.
    Create(String),
    /// Writes the cards and tiles for a real or a virtual table.
    Print(Printing),
    /// Writes the game as one file, with the mods that are on and the values that are being tried.
    Pack,
    /// Writes this mod alone as one file.
    PackMod(Source),
    /// Gives the selected component an image, under this key.
    Image(String),
}

/// A question for a path, which covers the window.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialog {
    /// What the path is for.
    pub task: FileTask,
    /// The likeliest path, or an empty one.
    pub suggestion: PathBuf,
}

impl FileTask {
    /// The endings of its files, the usual one first.
    pub(super) fn endings(&self) -> &'static [&'static str] {
        match self {
            Self::Open => &["json", PACK_ENDING, "toml"],
            Self::Save => &["json"],
            Self::Export => &["xlsx", "csv"],
            Self::Import | Self::Create(_) => &SHEET_ENDINGS,
            Self::Print(_) => &["pdf"],
            Self::Pack | Self::PackMod(_) => &[PACK_ENDING],
            Self::Image(_) => &["png", "jpg", "jpeg", "webp", "svg"],
        }
    }

    pub(crate) fn writes(&self) -> bool {
        matches!(self, Self::Save | Self::Export | Self::Print(_) | Self::Pack | Self::PackMod(_))
    }

    /// Whether its path is that of a folder to fill.
    pub(crate) fn fills_a_folder(&self) -> bool {
        matches!(self, Self::Print(printing) if printing.product != Product::Pdf)
    }

    /// A mistyped path must not replace a file of another kind.
    fn check_destination(&self, path: &Path) -> Result<()> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match self {
            _ if self.fills_a_folder() => Ok(()),
            Self::Save if path.exists() && Save::read(path).is_err() => {
                Err(Problem::new(format!("{} exists, and is not a saved game", path.display()))
                    .with_help("choose another name"))
            }
            Self::Export | Self::Print(_) | Self::Pack | Self::PackMod(_)
                if !self.endings().contains(&&*ending) =>
            {
                Err(Problem::new(format!(
                    "the name should end in .{}",
                    self.endings().join(" or .")
                )))
            }
            _ => Ok(()),
        }
    }
}

impl Editor {
    pub(super) fn ask(&mut self, task: Option<FileTask>) {
        if let (Some(FileTask::Print(_)), Screen::Table(session)) = (&task, &mut self.screen) {
            session.read_history(&self.services);
        }
        let dialog = |task: FileTask| {
            let home = &self.services.home;
            let folder = if task == FileTask::Save { home.saves() } else { home.exports() };
            let suggest = |session: &Session| {
                vacant(&folder, session.game.ruleset().id(), &format!(".{}", task.endings()[0]))
            };
            let suggestion = match task {
                FileTask::Import => {
                    self.session().and_then(|session| session.workbench.sheet.clone())
                }
                _ => self.session().filter(|_| task.writes()).map(suggest),
            };
            Dialog { task, suggestion: suggestion.unwrap_or_default() }
        };
        (self.dialog, self.services.message) = (task.map(dialog), None);
    }

    pub(super) fn browsed(&mut self, path: Option<PathBuf>, task: FileTask) -> Result<()> {
        let Some(path) = path else {
            self.services.say("No file was chosen. You can also type its path here.");
            return Ok(());
        };
        self.run(task, path)
    }

    pub(super) fn run(&mut self, task: FileTask, path: PathBuf) -> Result<()> {
        if let (FileTask::Import | FileTask::Create(_), Some(address)) = (&task, path.to_str())
            && OnlineSheet::is_address(address)
        {
            return self.download(task, address);
        }
        match &mut self.screen {
            _ if task == FileTask::Open => self.open(&path)?,
            Screen::Table(session) => session.run(task, path, &mut self.services)?,
            Screen::Start(_) if task == FileTask::Import => self.preview_new_game(&path, None)?,
            Screen::Start(_) if let FileTask::Create(name) = task.clone() => {
                self.preview_new_game(&path, Some(name))?;
            }
            _ => {
                return Err(Problem::new(format!("{} is not a game", path.display()))
                    .with_help("start a game first, and then bring this into it"));
            }
        }
        self.dialog = None;
        Ok(())
    }
}

impl Session {
    fn run(&mut self, task: FileTask, path: PathBuf, services: &mut Services) -> Result<()> {
        task.check_destination(&path)?;
        let shown = path.display().to_string();
        match task {
            FileTask::Open | FileTask::Create(_) => {}
            FileTask::Save => {
                let moved = SaveFile::claim(&path)?.write_once(&self.game)?;
                let moved =
                    moved.map(|it| format!(". The one that was there is now {}", it.display()));
                services.say(format!("Saved the game in {shown}{}", moved.unwrap_or_default()));
                self.versions(services).note_save(&path)?;
                self.file = Some(path);
            }
            FileTask::Export => {
                let count = tilewright::sheet::export(self.game.ruleset(), &path)?;
                services.say(format!("Wrote {count} rows to {shown}"));
                self.workbench.sheet = Some(path);
            }
            FileTask::Import => self.preview_import(&path, services)?,
            FileTask::Print(printing) => self.print(printing, path, services)?,
            FileTask::Pack => {
                pack_rules(self.game.ruleset(), &path)?;
                let name = self.game.ruleset().name();
                services.say(format!("{name}, just as it is on the table, is now in {shown}"));
            }
            FileTask::PackMod(source) => {
                pack(&source, &path)?;
                services.say(format!("The mod {} is now in {shown}", self.mod_name(&source)));
            }
            FileTask::Image(key) => {
                let id = self.workbench.selected().map(|component| component.id.clone());
                let id = id.ok_or_else(|| {
                    Problem::new("no card or tile is selected for this image")
                        .with_help("click one under Components first")
                })?;
                self.use_studio(Studio::Edit(Edit::Image { id, key, file: path }), services)?;
            }
        }
        Ok(())
    }
}
