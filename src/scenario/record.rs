//! Writes a game as a scenario.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value as Json, json};
use toml_edit::Key;

use super::shelf::ScenarioFolder;
use super::stage::{ScenarioStage, legal_names};
use super::{FORMAT, run_file, variant_id};
use crate::files::{self, TextFile};
use crate::game::Game;
use crate::ruleset::edit::toml_text;
use crate::ruleset::{Source, Variant};
use crate::words::ascii_slug;
use crate::{Problem, Result};

/// The part of a save's log that a scenario repeats.
#[derive(Deserialize)]
struct RecordedLog {
    drawn: indexmap::IndexMap<String, Vec<String>>,
    #[serde(default)]
    rolls: Vec<usize>,
    actions: Vec<RecordedMove>,
}

#[derive(Deserialize)]
struct RecordedMove {
    action: String,
    target: Option<String>,
    #[serde(default)]
    stacked: Vec<String>,
}

/// Saves the game so far as a scenario that expects its present scores and legal actions.
///
/// It goes to the `scenarios` folder of the last variant or ruleset that is a folder on disk, or
/// else to the user's own folder. No file is overwritten.
pub fn write_scenario(game: &Game, name: &str) -> Result<PathBuf> {
    let nowhere = || {
        Problem::new("there is no folder for this scenario")
            .with_help("make your own copy of the game first")
    };
    let shelf = ScenarioFolder::for_writing(game.ruleset()).ok_or_else(nowhere)?;
    let path = unused_path(shelf.folder.path().ok_or_else(nowhere)?, &ascii_slug(name, "scenario"));
    let name = toml_text(&json!(name))?;
    let parts = [rules(game, &shelf)?, history(game)?, expectations(game)?].concat();
    let text = format!("format = {FORMAT}\n\n[[scenario]]\nname = {name}\n{parts}");

    // A game that went on through changes of its rules may not repeat under the last of them.
    let file = TextFile::from_text("the scenario".to_owned(), None, text.clone());
    let results = run_file(&mut ScenarioStage::new(game.ruleset()), &shelf, &file)?;
    if let Some(failure) = results.into_iter().find_map(|result| result.failure) {
        return Err(failure.during("this game cannot be repeated as a scenario"));
    }
    files::write(&path, text).map(|()| path)
}

fn unused_path(folder: &Path, stem: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.toml"));
    let mut number = 1;
    while path.exists() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.toml"));
    }
    path
}

fn line(key: &str, value: Json) -> Result<String> {
    Ok(format!("{key} = {}\n", toml_text(&value)?))
}

/// A list with one item a line, so that a failure points at the item.
fn list(key: &str, items: impl IntoIterator<Item = Json>) -> Result<String> {
    let items = items.into_iter().map(|item| Ok(format!("  {},\n", toml_text(&item)?)));
    Ok(format!("{key} = [\n{}]\n", items.collect::<Result<String>>()?))
}

fn rules(game: &Game, shelf: &ScenarioFolder) -> Result<String> {
    let recipe = game.ruleset().recipe();
    let mut text = String::new();
    if recipe.variants.iter().any(|variant| Some(variant) != shelf.variant.as_ref()) {
        let available = Variant::available(&recipe.ruleset);
        let name = |variant: &Source| {
            let is_found = Some(variant) == shelf.variant.as_ref()
                || available.iter().any(|known| known.source == *variant);
            if is_found { variant_id(variant) } else { variant.to_string() }
        };
        text += &line("variants", recipe.variants.iter().map(name).collect())?;
    }
    for (key, value) in &recipe.settings {
        text += &line(&format!("settings.{}", Key::new(key)), value.clone())?;
    }
    Ok(text)
}

fn history(game: &Game) -> Result<String> {
    let log = RecordedLog::deserialize(&json!(game.save())["log"]);
    let log = log.map_err(|error| Problem::new(format!("cannot read the game's log: {error}")))?;
    let (state, layout) = (game.state(), &game.state().layout);
    let mut text = line("players", json!(game.players().len()))?;
    // The log also holds what was drawn in actions that have been undone.
    for place in layout.place_ids() {
        let (key, used) = (layout.place_key(place), state.pile(place).map(|pile| pile.stream.used));
        if let Some((kinds, used @ 1..)) = log.drawn.get(key).zip(used) {
            let kinds = kinds.iter().take(used).map(String::as_str);
            text += &line(&format!("drawn.{}", Key::new(key)), kinds.collect())?;
        }
    }
    if state.dice.used > 0 {
        text += &line("rolls", log.rolls.into_iter().take(state.dice.used).collect())?;
    }
    let steps = log.actions.into_iter().take(game.position()).flat_map(|step| {
        let target = step.target.map(|target| format!(" {target}")).unwrap_or_default();
        let stacked = step.stacked.into_iter().map(|kind| json!({ "next": kind }));
        stacked.chain([json!(step.action + &target)])
    });
    Ok(text + &list("play", steps)?)
}

fn expectations(game: &Game) -> Result<String> {
    let standings = game.standings()?;
    let scores = standings.scores(game.ruleset()).into_iter().map(|score| json!(score.categories));
    let scores = list("expect.scores", scores)?;
    let rest = match game.state().seat_to_act() {
        Some(seat) => {
            let legal = legal_names(game.engine(), game.state()).into_iter().map(Json::from);
            line("expect.to_act", json!(seat + 1))? + &list("expect.legal", legal)?
        }
        None => {
            let winners = standings.winners.iter().map(|seat| seat + 1).collect();
            line("expect.finished", json!(true))? + &line("expect.winners", winners)?
        }
    };
    Ok(scores + &rest)
}
