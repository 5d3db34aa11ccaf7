use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value as Json;
use tilewright::Result;
use tilewright::game::{Player, Save};
use tilewright::ruleset::{Ruleset, Source};
use tilewright::scenario::ScenarioResult;
use tilewright::state::Action;

use super::{
    AimCommand, BuilderCommand, Code, FileTask, GameFigures, Hosting, Lab, Library, PageCommand,
    ResumeRules, Studio, Versioning,
};

/// Something for the editor to do. One that does not fit the present screen does nothing.
#[derive(Debug)]
pub enum Command {
    /// Goes to the start screen.
    ShowStart,
    /// Goes to the lobby of a ruleset.
    Choose(Source),
    /// Opens whatever this is: a save, a ruleset, a mod, a pack, a spreadsheet or an image.
    Open(PathBuf),
    /// Opens the save whose rules have changed since, or with none leaves it.
    Resume(Option<ResumeRules>),
    /// Makes, renames, copies or deletes a game or a mod.
    Library(Library),
    /// Goes to the lobby with the rules and the players of the present game.
    PlayAgain,
    /// Turns to another tab.
    Show(Tab),
    /// Takes back the last move or change to the rules.
    Undo,
    /// Does again what was taken back.
    Redo,
    /// Saves the open file of the rules, and elsewhere the game.
    Save,
    /// Asks for the path that a task needs, or with none stops asking.
    Ask(Option<FileTask>),
    /// Asks for that path with the system's own dialog for files.
    Browse(FileTask),
    /// Asks for a folder to open, in the same way.
    BrowseFolders,
    /// Carries out a task.
    Run(FileTask, PathBuf),
    /// Opens a file in the user's text editor, or a folder or a link in their program for it.
    Reveal(OsString),
    /// Opens the manual in the user's browser.
    ShowManual,
    /// Shows a message.
    Say(String),
    /// Clears the message.
    Dismiss,
    /// Prepares a new game.
    Seating(Seating),
    /// Plays, or moves through the game.
    Play(PlayCommand),
    /// Changes the rules of the game in progress.
    Rules(RulesCommand),
    /// Builds a scoring rule from menus.
    Build(BuilderCommand),
    /// Edits the rules on the page that shows them.
    Page(PageCommand),
    /// Edits the cards and tiles.
    Studio(Studio),
    /// Edits the rules as text.
    Code(Code),
    /// Has bots play many games.
    Lab(Lab),
    /// Sets the bounds that the lab's figures should keep.
    Aims(AimCommand),
    /// Names the versions of the rules, or goes back to one.
    Versioning(Versioning),
    /// Lets others play from their browsers.
    Hosting(Hosting),
    /// Takes in the result of work on another thread.
    Finished(Finished),
}

/// A way of looking at the game in progress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    /// The game itself.
    #[default]
    Table,
    /// Its cards, tiles and pieces.
    Components,
    /// Its rules, as sentences of menus.
    Rules,
    /// Their files.
    Files,
    /// What many games show.
    Lab,
    /// The states that its rules have been in.
    Versions,
    /// The table for browsers.
    Host,
}

/// A choice in the lobby.
#[derive(Debug)]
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
pub enum PlayCommand {
    /// Plays a person's action.
    Act(Action),
    /// Offers moves by hand in place of the legal ones, or stops that.
    ByHand(bool),
    /// Makes the move by hand that has these words.
    MoveByHand(String),
    /// Holds the cards of the hand in this order.
    OrderHand(Vec<String>),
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
pub enum RulesCommand {
    /// Reads the files again, and replays the game.
    Reload,
    /// Writes the rules in play over files that have a mistake.
    RestoreLastGood,
    /// Tries a value for a setting.
    Set(String, Json),
    /// Writes the value that is being tried into the TOML.
    Keep(String),
    /// Writes the rows in which the piles and grids lie. With none, they fill the window again.
    Arrange(Vec<Vec<String>>),
    /// Switches a variant or a mod on or off.
    Switch(Source, bool),
    /// Writes the values that are being tried as a mod with this name.
    SettingsAsMod(String),
    /// Writes an empty mod with this name, switches it on and has it take the edits.
    NewMod(String),
    /// Makes the designer's own copy of a bundled game, and carries the game over to it.
    OwnCopy,
    /// Writes the table as a scenario.
    SaveScenario,
    /// Has the scenarios that fail expect what the rules now give.
    AcceptResults,
    /// Clears the report of the last change.
    DismissReport,
}

/// The result of work on another thread.
#[derive(Debug)]
pub enum Finished {
    /// The live game has something to take in: a changed file, or a bot's choice.
    Live,
    /// The scenarios of these rules have run.
    Scenarios(Arc<Ruleset>, Vec<ScenarioResult>),
    /// One of the lab's games has been played again under these rules, to be put on the table.
    Deal(Arc<Ruleset>, Result<Box<Save>>),
    /// Some saves have been played again for their figures.
    Figures(GameFigures),
    /// The Google Sheet at this address has been copied to a file, for this task.
    Download(FileTask, String, Result<PathBuf>),
    /// A file has been written, and this says so.
    Writing(Result<String>),
}

macro_rules! commands_from {
    ($($group:ident($command:ty)),* $(,)?) => {$(
        impl From<$command> for Command {
            fn from(command: $command) -> Self {
                Self::$group(command)
            }
        }
    )*};
}

commands_from!(
    Seating(Seating),
    Play(PlayCommand),
    Rules(RulesCommand),
    Build(BuilderCommand),
    Page(PageCommand),
    Studio(Studio),
    Code(Code),
    Lab(Lab),
    Aims(AimCommand),
    Hosting(Hosting),
    Finished(Finished),
    Library(Library),
    Versioning(Versioning),
);
