//! Makes, renames, copies and deletes the designer's games and mods.

use std::fs;
use std::path::{Path, PathBuf};

use tilewright::ruleset::{Recipe, Ruleset, Source, Variant};
use tilewright::scaffold;
use tilewright::versions::TableAsLeft;
use tilewright::{Problem, Result};

use super::{Command, Editor, Home, Screen, Seating, Tab};

/// Something done to a whole game or mod.
#[derive(Debug)]
pub enum Library {
    /// Makes a game with this name from a starter or another game, and goes to its lobby.
    Create(Source, String),
    /// Makes a game that has no cards and no rules yet, and opens its page of rules.
    CreateEmpty(String),
    /// Gives one another title.
    Rename(Source, String),
    /// Makes a copy of one, with this title.
    Copy(Source, String),
    /// Moves one among the deleted ones.
    Delete(Source),
    /// Brings back the deleted one at this path.
    BringBack(PathBuf),
}

impl Editor {
    pub(super) fn manage(&mut self, command: Library) -> Result<()> {
        let home = self.services.home.clone();
        let notice = match command {
            Library::Create(from, name) => {
                return self.choose(copy_game(&home, &from, &name)?);
            }
            Library::CreateEmpty(name) => {
                self.choose(scaffold::new_empty_game(&name, &home.place_for_game(&name))?)?;
                self.carry_out(Seating::Start.into())?;
                return self.carry_out(Command::Show(Tab::Rules));
            }
            Library::Rename(source, name) => {
                // The history of a game that was never opened starts before this change too.
                if let Ok(game) = Recipe::of(source.clone()).and_then(|it| Ruleset::load(&it)) {
                    let versions = home.versions(&source);
                    versions.list().is_empty().then(|| versions.keep(&game)).transpose()?;
                }
                scaffold::rename(&source, &name)?;
                format!("It is now called “{name}”.")
            }
            Library::Copy(source, name) => {
                match self.screen {
                    Screen::Start(_) => copy_game(&home, &source, &name),
                    _ => scaffold::copy_variant(&source, &name, &home.place_for_mod(&name)),
                }?;
                format!("The copy is called “{name}”.")
            }
            Library::Delete(source) => {
                let (path, bin) = home.bin_for(&source).ok_or_else(|| {
                    Problem::new(format!(
                        "{source} is not in your data folder, so it stays where it is"
                    ))
                })?;
                match &mut self.screen {
                    Screen::Table(session) => session.let_go_of(&source, &mut self.services)?,
                    Screen::Lobby(lobby) => lobby.switch(&source, false)?,
                    Screen::Start(_) => {}
                }
                shift(path, &bin)?;
                "It is deleted. You can bring it back from the start screen.".to_owned()
            }
            Library::BringBack(path) => {
                shift(&path, &home.origin_of(&path))?;
                "It is back.".to_owned()
            }
        };
        match &mut self.screen {
            Screen::Start(shelf) => *shelf = home.shelf(),
            Screen::Lobby(lobby) => {
                lobby.available = Variant::available(&lobby.ruleset.recipe().ruleset);
            }
            Screen::Table(session) => session.reload(&mut self.services)?,
        }
        self.services.say(notice);
        Ok(())
    }
}

/// A copy of one of the designer's games opens with the mods that the original has on.
fn copy_game(home: &Home, from: &Source, name: &str) -> Result<Source> {
    let copy = scaffold::new_game(from, name, &home.place_for_game(name))?;
    if let Some(left) = from.path().and_then(|_| home.versions(from).as_left()) {
        let recipe = left.recipe.with_ruleset(copy.clone());
        home.versions(&copy).leave(TableAsLeft { recipe, edited_mod: None })?;
    }
    Ok(copy)
}

/// Moves a file or a folder to a place that is free.
fn shift(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        return Err(Problem::new(format!("{} exists already", to.display()))
            .with_help("move that away first"));
    }
    let moved = fs::create_dir_all(to.parent().unwrap_or(to))
        .and_then(|()| tilewright::files::rename(from, to));
    moved.map_err(|error| Problem::new(format!("cannot move {}: {error}", from.display())))
}
