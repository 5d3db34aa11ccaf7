use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc;

use clap::Args;
use serde::Serialize;
use tilewright::game::{Game, Note, Save};
use tilewright::live::{Event, LiveGame};
use tilewright::ruleset::Recipe;
use tilewright::view::ScoreSheet;
use tilewright::{Problem, Result};

use super::options::{ChangeArgs, load, rules_for_replay};
use super::outcome::PlayOutput;
use super::output::{Output, note, say, warn};

#[derive(Debug, Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    saved: SaveArgs,
    /// Replay again whenever the rules' files change
    #[arg(long)]
    watch: bool,
}

/// A save, and the rules to open it under.
#[derive(Debug, Args)]
pub struct SaveArgs {
    /// The saved game
    save: PathBuf,
    /// Use this ruleset, and not the copy of the rules that is in the save
    #[arg(long, value_name = "RULESET")]
    rules: Option<String>,
    #[command(flatten)]
    changes: ChangeArgs,
}

#[derive(Serialize)]
struct Replayed {
    #[serde(flatten)]
    outcome: PlayOutput,
    stopped: Option<Stopped>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
}

#[derive(Serialize)]
struct Stopped {
    action: usize,
    reason: String,
}

impl SaveArgs {
    pub fn open(&self) -> Result<Game> {
        let save = Save::read(&self.save)?;
        let recipe = self.recipe(&save)?;
        let ruleset = match &self.rules {
            Some(_) => load(&recipe)?,
            None => save.ruleset()?.adjusted_to(&recipe)?,
        };
        // A replay may stop early, but a rule that fails is an error.
        let game = Game::open_under(&save, ruleset)?;
        match game.stopped().filter(|stop| stop.is_fault) {
            Some(stop) => Err(stop.reason.clone()),
            None => Ok(game),
        }
    }

    fn recipe(&self, save: &Save) -> Result<Recipe> {
        let recipe = save.recipe().clone();
        self.changes.applied_to(match &self.rules {
            Some(name) => rules_for_replay(recipe, name)?,
            None => recipe,
        })
    }
}

impl ReplayArgs {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        if self.watch {
            self.watch(output)?;
        } else {
            report(&self.saved.open()?, output)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn watch(&self, output: Output) -> Result<()> {
        let save = Save::read(&self.saved.save)?;
        let recipe = self.saved.recipe(&save)?;
        if !recipe.paths().iter().any(|path| path.exists()) {
            return Err(Problem::new(format!("{} has no files on disk to watch", recipe.ruleset))
                .with_help("make a copy with `tilewright new FOLDER --from RULESET`, and add --rules FOLDER"));
        }
        let (sender, wakes) = mpsc::channel();
        let mut live = LiveGame::resume(&save, &recipe, None, move || _ = sender.send(()))?;
        live.set_loader(|recipe, _| load(recipe));
        live.watch(Vec::new());
        note("Watching the rules. Press Ctrl-C to stop.");
        let paths = recipe.paths();
        let stamp = || paths.iter().map(|path| last_saved(path)).max();
        let mut told = (stamp(), live.set_recipe(recipe).err());
        tell(&live, None, output);
        let mut failure = None;
        for () in wakes {
            for event in live.poll() {
                let Event::Reloaded(reloaded) = event else { continue };
                let (before, now) = (reloaded.ok().flatten(), (stamp(), live.broken().cloned()));
                // Other files, such as this command's own output, may lie in the same folder.
                if before.is_some() || now != told {
                    tell(&live, before.as_deref(), output);
                }
                told = now;
                let earlier = std::mem::replace(&mut failure, live.failed_download());
                failure.iter().filter(|_| failure != earlier).for_each(warn);
            }
        }
        Ok(())
    }
}

/// Prints the result under the files as they are now, or what is wrong with them.
fn tell(live: &LiveGame, before: Option<&Game>, output: Output) {
    let fault = live.stopped().filter(|stop| stop.is_fault).map(|stop| &stop.reason);
    let reported = live.broken().or(fault).cloned().map_or_else(|| report(live, output), Err);
    let sheet = |game| ScoreSheet::new(game, None).ok();
    if let Err(problem) = reported {
        output.problem(&problem);
    } else if let Some((before, after)) = before.and_then(sheet).zip(sheet(live))
        && !output.json
    {
        tell_differences(live, &before, &after);
    }
}

/// When a Lua or TOML file directly in this folder, or this file itself, was last written.
fn last_saved(path: &std::path::Path) -> Option<std::time::SystemTime> {
    let inside = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_rules =
        |file: &PathBuf| file.extension().is_some_and(|ending| ending == "lua" || ending == "toml");
    inside
        .chain([path.to_owned()])
        .filter(is_rules)
        .filter_map(|file| file.metadata().ok()?.modified().ok())
        .max()
}

fn report(game: &Game, output: Output) -> Result<()> {
    let stopped =
        game.stopped().map(|stop| Stopped { action: stop.action, reason: stop.reason.summary() });
    let replayed =
        Replayed { outcome: PlayOutput::of(game)?, stopped, notes: game.notes().to_vec() };
    output.result(&replayed, || {
        let stop = replayed.stopped.iter().map(|Stopped { action, reason }| {
            format!("\nThe replay stops before action {action}: {reason}")
        });
        let notes = replayed.notes.iter().map(|Note { action, author, text, .. }| {
            format!("\nNote from {author} at move {action}: {text}")
        });
        replayed.outcome.in_words(game) + &String::from_iter(stop.chain(notes))
    });
    Ok(())
}

fn tell_differences(game: &Game, before: &ScoreSheet, after: &ScoreSheet) {
    let differences = after.differences(before);
    for (seat, player) in game.players().iter().enumerate() {
        say(format!("{}: {} → {}", player.name, before.total(seat), after.total(seat)));
        for difference in differences.iter().filter(|difference| difference.seat == seat) {
            say(format!("  {}: {} → {}", difference.label, difference.before, difference.after));
        }
    }
    say("");
}
