use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value as Json;
use tilewright::Result;
use tilewright::game::Player;
use tilewright::ruleset::{Ruleset, Source};
use tilewright::state::Action;
use tilewright::tools::ScenarioResult;

/// Something for the editor to do. One that does not fit the present screen does nothing.
#[derive(Debug)]
#[non_exhaustive]
pub enum Command {
    /// Goes to the start screen.
    ShowStart,
    /// Goes to the lobby of a ruleset.
    Choose(Source),
    /// Opens a saved game, a ruleset's folder or a bundled name; or switches on a mod.
    Open(PathBuf),
    /// Goes to the lobby with the rules and the players of the present game.
    PlayAgain,
    /// Saves the game where it was last saved, or else asks where.
    Save,
    /// Saves the game in this file.
    SaveAs(PathBuf),
    /// Shows a dialog, or with none closes it.
    Ask(Option<Dialog>),
    /// Shows the system's own file dialog.
    Browse(Browse),
    /// Opens a folder in the system's file manager.
    Reveal(PathBuf),
    /// Clears the message.
    Dismiss,
    /// Prepares a new game.
    Seating(Seating),
    /// Plays, or moves through the game.
    Play(Play),
    /// Changes the rules of the game in progress.
    Rules(Rules),
    /// Takes in the result of work on another thread.
    Finished(Finished),
}

/// A question that covers the window.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialog {
    /// What to open.
    Open,
    /// Where to save, with a suggestion.
    Save(PathBuf),
}

/// What the system's file dialog is to ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Browse {
    /// A ruleset's folder to open.
    Folder,
    /// A saved game to open.
    Save,
    /// Where to save the game.
    Destination,
}

/// A choice in the lobby.
#[derive(Debug)]
#[non_exhaustive]
pub enum Seating {
    /// Sets the number of seats.
    Count(usize),
    /// Says who has a seat.
    Seat(usize, Player),
    /// Switches a variant on or off.
    Switch(Source, bool),
    /// Sets the seed.
    Seed(u64),
    /// Begins the game.
    Start,
}

/// Something done at the table.
#[derive(Debug)]
#[non_exhaustive]
pub enum Play {
    /// Plays a person's action.
    Act(Action),
    /// Goes back to the last moment at which a person acted.
    Undo,
    /// Goes forward to the next such moment.
    Redo,
    /// Shows the game after this many actions.
    GoTo(usize),
    /// Lets the bots play on from the moment that is shown.
    GoOn,
    /// Asks what a bot would do in the person's place.
    Hint,
    /// Hands a seat to a person or a bot.
    Seat(usize, Player),
    /// Attaches a remark to the present moment.
    Note(String),
    /// Runs a line of Lua that looks at the game.
    Inspect(String),
    /// Lays the table out for a space that is this many times as wide as high.
    Reshape(f32),
}

/// A change to the rules, or to their files.
#[derive(Debug)]
#[non_exhaustive]
pub enum Rules {
    /// Reads the files again, and replays the game.
    Reload,
    /// Tries a value for a setting.
    Set(String, Json),
    /// Writes the value that is being tried into the TOML.
    Keep(String),
    /// Switches a variant or a mod on or off.
    Switch(Source, bool),
    /// Writes the values that are being tried as a mod with this name.
    SettingsAsMod(String),
    /// Writes a small working mod with this name, and switches it on.
    NewMod(String),
    /// Makes the designer's own copy of a bundled game, and carries the game over to it.
    OwnCopy,
    /// Writes the table as a scenario.
    SaveScenario,
    /// Clears the report of the last change.
    DismissReport,
}

/// The result of work on another thread.
#[derive(Debug)]
#[non_exhaustive]
pub enum Finished {
    /// A bot has answered the question with this number.
    Thinking(u64, Result<Action>),
    /// The scenarios of these rules have run.
    Scenarios(Arc<Ruleset>, Vec<ScenarioResult>),
}

impl From<Seating> for Command {
    fn from(command: Seating) -> Self {
        Self::Seating(command)
    }
}

impl From<Play> for Command {
    fn from(command: Play) -> Self {
        Self::Play(command)
    }
}

impl From<Rules> for Command {
    fn from(command: Rules) -> Self {
        Self::Rules(command)
    }
}

impl From<Finished> for Command {
    fn from(command: Finished) -> Self {
        Self::Finished(command)
    }
}
