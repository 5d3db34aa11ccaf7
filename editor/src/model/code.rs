//! Editing the rules as text. What is typed is saved on request, and whenever the file is left.

use tilewright::edit::{RuleFile, Saved};
use tilewright::{Problem, Result};

use super::session::Services;
use super::{Session, Tab};

/// Something done in the code pane.
#[derive(Debug)]
pub enum Code {
    /// Shows the file with this name, and a line of it if one is given.
    Open(String, Option<usize>),
    /// Replaces the text of the open file.
    Type(String),
    /// Drops what was typed since the last save.
    Revert,
}

/// The files of the rules.
#[derive(Default)]
pub(crate) struct Pages {
    pub all: Vec<OpenFile>,
    /// The line to show, and a number that tells one request from the next.
    pub bookmark: Option<(usize, u64)>,
    requests: u64,
    open: String,
}

pub(crate) struct OpenFile {
    pub file: RuleFile,
    /// As it is on disk, or why it cannot be read.
    pub saved: Result<String>,
    /// What the designer has made of it since.
    pub typed: Option<String>,
}

impl OpenFile {
    pub fn text(&self) -> Result<&str, &Problem> {
        self.typed.as_deref().map_or(self.saved.as_deref(), Ok)
    }
}

impl Pages {
    pub fn open(&self) -> Option<&OpenFile> {
        self.all.get(self.open_index())
    }

    /// The chosen file, or else the main one of the rules.
    fn open_index(&self) -> usize {
        let names = || self.all.iter().map(|page| page.file.name());
        let chosen = names().position(|name| name == self.open);
        chosen.or_else(|| names().position(|name| name.ends_with("/rules.lua"))).unwrap_or(0)
    }

    fn open_mut(&mut self) -> Option<&mut OpenFile> {
        let index = self.open_index();
        self.all.get_mut(index)
    }
}

impl Session {
    pub(super) fn edit_code(&mut self, command: Code, services: &mut Services) -> Result<()> {
        match command {
            Code::Open(name, line) => {
                self.turn_to(Tab::Files, services)?;
                let pages = &mut self.pages;
                pages.requests += 1;
                (pages.open, pages.bookmark) = (name, line.map(|line| (line, pages.requests)));
            }
            Code::Type(text) => {
                self.pages.bookmark = None;
                if let Some(page) = self.pages.open_mut() {
                    page.typed = Some(text).filter(|text| page.saved.as_ref() != Ok(text));
                }
            }
            Code::Revert => {
                self.pages.all.iter_mut().for_each(|page| page.typed = None);
                services.message = None;
                self.read_code();
            }
        }
        Ok(())
    }

    /// Reads the files afresh if they are on show. One with unsaved text is left as it is.
    pub(super) fn read_code(&mut self) {
        if self.tab != Tab::Files {
            return;
        }
        let mut unsaved = std::mem::take(&mut self.pages.all);
        unsaved.retain(|page| page.typed.is_some());
        // Rules with too many files to list do not load either, and the banner says why.
        for mut file in RuleFile::list(&self.recipe()).unwrap_or_default() {
            let kept = unsaved.extract_if(.., |page| page.file.name() == file.name()).next();
            self.pages.all.push(kept.unwrap_or_else(|| OpenFile {
                saved: file.read(),
                file,
                typed: None,
            }));
        }
        self.pages.all.extend(unsaved);
    }

    /// Writes what has been typed, and replays the game under it.
    pub(super) fn save_code(&mut self, services: &mut Services) -> Result<()> {
        let Some(page) = self.pages.all.iter_mut().find(|page| page.typed.is_some()) else {
            return Ok(());
        };
        let saved = page.file.save(page.typed.as_deref().unwrap_or_default());
        match saved.map_err(|it| it.with_help("mend that and save again, or revert the file"))? {
            Saved::Written => services.message = None,
            Saved::Merged(_) => services.say("The file had changed on disk. It has both changes."),
            Saved::KeptBoth(other) => services.say(format!(
                "The file had changed on disk in the same place. That version is now {}",
                other.display()
            )),
        }
        page.typed = None;
        self.reload(services)
    }
}
