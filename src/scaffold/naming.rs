//! Copies of games and mods under names of their own.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::kit;
use crate::edit::plan::style::line_ending;
use crate::files::TextFile;
use crate::ruleset::edit::{ensure_vacant, toml_text};
use crate::ruleset::source::{RULESET_FILE, VARIANT_FILE};
use crate::ruleset::{Node, Package, Recipe, Ruleset, Source, starters};
use crate::words::ascii_slug;
use crate::{Problem, Result, files};

/// Writes a game called `name` to a new or empty folder, from a [starter](starters) or another game.
///
/// A copy of another game keeps that game's id, so that its mods still fit.
pub fn new_game(from: &Source, name: &str, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    files::write_folder(folder, |draft| {
        let copy = copy_as(from, name, draft)?;
        kit::install(draft, "ruleset", Ruleset::load(&Recipe::new(copy)).ok().as_deref())
    })?;
    Ok(Source::at(folder))
}

/// Writes a game called `name` that has a deck, a discard pile and hands, but no cards and no rules.
pub fn new_empty_game(name: &str, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    files::write_folder(folder, |draft| {
        files::write(&draft.join(RULESET_FILE), include_str!("kit/empty.toml"))?;
        let game = Source::at(draft);
        set_key(&game, "id", &ascii_slug(&Source::at(folder).file_name(), "my-game"))?;
        rename(&game, name)?;
        kit::install(draft, "ruleset", Ruleset::load(&Recipe::new(game)).ok().as_deref())
    })?;
    Ok(Source::at(folder))
}

pub(super) fn copy_as(from: &Source, name: &str, folder: &Path) -> Result<Source> {
    let copy = from.copy_to(folder)?;
    if starters().iter().any(|it| it.0 == *from) {
        let id = copy.file_name();
        let is_plain = id.chars().all(|letter| letter.is_alphanumeric() || letter == '-');
        set_key(&copy, "id", &if is_plain { id } else { ascii_slug(&id, "my-game") })?;
    }
    rename(&copy, name).map(|()| copy)
}

/// Writes a copy of a mod, called `name`, to a new or empty folder.
pub fn copy_variant(from: &Source, name: &str, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    files::write_folder(folder, |draft| {
        if from.is_file() {
            files::write(&draft.join(VARIANT_FILE), from.parent().read(&from.file_name())?)?;
        } else {
            from.copy_to(draft)?;
        }
        rename(&Source::at(draft), name)
    })?;
    Ok(Source::at(folder))
}

/// Gives a game or a mod another title. Its folder stays, so its saves still find it.
pub fn rename(source: &Source, name: &str) -> Result<()> {
    set_key(source, "name", name)
}

fn set_key(source: &Source, key: &str, value: &str) -> Result<()> {
    let is_game = source.join(RULESET_FILE).is_file();
    let mut package =
        if is_game { Package::of_ruleset(source) } else { Package::of_variant(source) };
    let _turn = Recipe::new(source.clone()).take_turn()?;
    let file = package.text(&package.main.clone())?;
    let built_in =
        || Problem::new(format!("{source} is built into the program")).with_help("copy it first");
    files::write(file.path.as_ref().ok_or_else(built_in)?, with_key(&file, key, &json!(value))?)
}

/// The contents of a TOML file once a key at its top has this value.
pub(super) fn with_key(file: &Arc<TextFile>, key: &str, value: &Json) -> Result<Vec<u8>> {
    let (mut text, value) = (file.text.clone(), toml_text(value)?);
    match Node::parse(file)?.get(key) {
        Some(node) => text.replace_range(node.origin.span.clone(), &value),
        None => text.insert_str(0, &format!("{key} = {value}{}", line_ending(&file.text))),
    }
    Ok(file.encode(&text))
}
