//! What all the test suites share: a scratch folder in which the command line can be run.

#![allow(dead_code, reason = "each suite uses a part of this")]
#![allow(clippy::unwrap_used, clippy::panic, reason = "a test fails by panicking")]

pub mod damage;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use serde_json::Value as Json;
use tilewright::game::{Game, Player};
use tilewright::ruleset::{Recipe, Ruleset, Source};

/// A temporary working folder, with its own folder for the user's data.
pub struct Desk(tempfile::TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Copies a bundled ruleset to the folder `name`.
    pub fn copy(&self, bundled: &str, name: &str) -> Recipe {
        Recipe::new(Source::Bundled(bundled.to_owned()).copy_to(&self.path(name)).unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Replaces the first `old` in a file, and gives the number of its line.
    pub fn edit(&self, name: &str, old: &str, new: &str) -> usize {
        let text = self.read(name);
        let at = text.find(old).unwrap_or_else(|| panic!("{name} does not hold {old:?}"));
        self.write(name, text.replacen(old, new, 1));
        text[..at].matches('\n').count() + 1
    }

    /// The program with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("TILEWRIGHT_HOME", self.path("home"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// A POSIX shell in this folder, which finds the program by its name.
    pub fn shell(&self) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_tilewright")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).env("TILEWRIGHT_HOME", self.path("home"));
        shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        shell
    }

    /// Runs a command from a shell that has run `prelude`, such as one that sets limits.
    pub fn run_after(&self, prelude: &str, arguments: &str) -> Run {
        let script = format!("{prelude}; exec tilewright \"$@\"");
        Run::of(self.shell().args(["-c", &script, "sh"]).args(arguments.split_whitespace()))
    }

    /// Runs a command that must succeed, with `--json`.
    pub fn json(&self, arguments: &str) -> Json {
        let run = self.run(&format!("{arguments} --json"));
        assert_eq!(run.status, Some(0), "{arguments}: {}", run.stderr);
        serde_json::from_str(&run.stdout).unwrap()
    }

    /// Runs a command that must exit with 1, and gives its message.
    pub fn refusal(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(1), "{arguments}: {run:?}");
        run.stderr
    }
}

/// A bundled ruleset with some of its variants.
pub fn bundled(name: &str, variants: &[&str]) -> Arc<Ruleset> {
    let recipe = Recipe::new(Source::Bundled(name.to_owned()));
    let recipe =
        variants.iter().fold(recipe, |recipe, variant| recipe.with_variant(variant).unwrap());
    Ruleset::load(&recipe).unwrap()
}

/// A new game in which every seat is the bot called `bot`.
pub fn bot_game(ruleset: Arc<Ruleset>, players: usize, bot: &str, seed: u64) -> Game {
    let seats = (1..=players).map(|seat| Player::bot(format!("Seat {seat}"), bot)).collect();
    Game::new(ruleset, seats, seed).unwrap()
}

/// Writes a setting's value into the files of a game.
pub fn keep_setting(recipe: &Recipe, key: &str, value: impl Into<Json>) -> tilewright::Result<()> {
    use tilewright::edit::{Edit, EditPlan, EditTarget};
    let edit = Edit::Setting { key: key.to_owned(), value: value.into() };
    EditPlan::tried(recipe, &EditTarget::Ruleset, &[edit])?.write()
}

/// A file of this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
