//! The arguments that several commands share.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde_json::Value as Json;
use tilewright::pack::{PACK_ENDING, open_pack};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::versions::Versions;
use tilewright::{Result, files};

use super::{output, usage_error};

/// A ruleset, with variants and settings.
#[derive(Debug, Args)]
pub struct RulesArgs {
    /// A bundled name (see `list`), a folder that holds ruleset.toml, a pack, or FOLDER@VERSION
    pub ruleset: String,
    #[command(flatten)]
    pub changes: ChangeArgs,
}

#[derive(Debug, Args)]
pub struct ChangeArgs {
    /// Switch on a variant or mod; later ones apply over earlier ones
    #[arg(long = "variant", value_name = "NAME_OR_PATH")]
    pub variants: Vec<String>,
    /// Change a setting for this run
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    pub settings: Vec<(String, Json)>,
}

impl RulesArgs {
    pub fn recipe(&self) -> Result<Recipe> {
        self.changes.applied_to(find_rules(&self.ruleset)?)
    }

    /// The variants and settings of the command line, without any of the ruleset's own, on another.
    pub fn recipe_on(&self, other: &str) -> Result<Recipe> {
        let bare = Recipe::new(find_ruleset(&self.ruleset)?);
        Ok(with_choices(find_rules(other)?, self.changes.applied_to(bare)?))
    }

    pub fn load(&self) -> Result<Arc<Ruleset>> {
        load(&self.recipe()?)
    }
}

impl ChangeArgs {
    pub fn applied_to(&self, recipe: Recipe) -> Result<Recipe> {
        let mut recipe = self
            .variants
            .iter()
            .try_fold(recipe, |recipe, name| recipe.with_variant(&unpacked(name)?))?;
        recipe.settings.extend(self.settings.iter().cloned());
        Ok(recipe)
    }
}

pub fn find_ruleset(name: &str) -> Result<Source> {
    find_rules(name).map(|recipe| recipe.ruleset)
}

/// The rules with this name, for a game that was `played` under others.
///
/// The game takes along the variants and settings that were chosen for it, but not those that came
/// with its ruleset. A version is whole, and takes none.
pub fn rules_for_replay(mut played: Recipe, name: &str) -> Result<Recipe> {
    let other = find_rules(name)?;
    if other.ruleset.kept_version().is_some() {
        return Ok(other);
    } else if played.ruleset.kept_version().is_some() {
        let version = Versions::of(&played.ruleset, &files::data_folder()?).laid_out();
        let kept = version.map(|it| it.recipe().settings.clone()).unwrap_or_default();
        played.settings.retain(|key, value| kept.get(key) != Some(value));
    }
    let own = Recipe::of(played.ruleset.clone()).map(|it| it.variants).unwrap_or_default();
    played.variants.retain(|variant| variant.kept_version().is_none() && !own.contains(variant));
    Ok(with_choices(other, played))
}

/// Some rules, with the variants and settings of `chosen` wherever they have none of their own.
fn with_choices(other: Recipe, chosen: Recipe) -> Recipe {
    let mut recipe = chosen.with_ruleset(other.ruleset);
    let id = |source: &Source| Path::new(&source.to_string()).file_name().map(OsStr::to_owned);
    recipe.variants.retain(|ours| other.variants.iter().all(|theirs| id(theirs) != id(ours)));
    recipe.variants.splice(..0, other.variants);
    recipe.settings.extend(other.settings);
    recipe
}

/// A ruleset, or as `FOLDER@NAME` a version of one, with the mods and settings that it was kept with.
pub fn find_rules(name: &str) -> Result<Recipe> {
    Source::find(&unpacked(name)?).map(Recipe::of).unwrap_or_else(|problem| {
        // Either part may have an @ of its own.
        let mut splits = name.rmatch_indices('@').map(|(at, _)| (&name[..at], &name[at + 1..]));
        let found = splits.find_map(|(game, version)| Some((find_game(game)?, version)));
        let Some((game, version)) = found else { return Err(problem) };
        let versions = Versions::of(&game, &files::data_folder()?);
        versions.unpack(&versions.find(version)?)
    })
}

/// A game whose versions are wanted. Its folder may be gone, since those are kept elsewhere.
fn find_game(name: &str) -> Option<Source> {
    let is_kept = |game: &Source| {
        files::data_folder().is_ok_and(|data| !Versions::of(game, &data).list().is_empty())
    };
    let found = unpacked(name).and_then(|name| Source::find(&name));
    found.ok().or_else(|| Some(Source::at(Path::new(name))).filter(is_kept))
}

/// The folder of a pack, which is unpacked if need be. Any other name stays as it is.
fn unpacked(name: &str) -> Result<String> {
    let path = Path::new(name);
    if path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(PACK_ENDING)) {
        return Ok(open_pack(path, &files::data_folder()?)?.to_string_lossy().into_owned());
    }
    Ok(name.to_owned())
}

/// Brings the cards up to date with their linked spreadsheets, and says so.
pub fn follow_sheets(recipe: &Recipe) -> Result<()> {
    for (sheet, warnings) in tilewright::live::follow_sheets(recipe)? {
        output::note(format!("Imported the changes in {}.", sheet.display()));
        warnings.iter().for_each(output::warn);
    }
    Ok(())
}

/// Loads rules as their files and linked spreadsheets have them, and shows their warnings.
pub fn load(recipe: &Recipe) -> Result<Arc<Ruleset>> {
    follow_sheets(recipe)?;
    Ruleset::load(recipe).inspect(|ruleset| ruleset.warnings().iter().for_each(output::warn))
}

/// A file to write. A slip of the keyboard must not replace a file of the rules.
pub fn destination(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let is_rules =
        |ending: &OsStr| ["lua", "toml"].iter().any(|it| ending.eq_ignore_ascii_case(it));
    if path.is_file() && path.extension().is_some_and(is_rules) {
        return Err("that would replace a file of rules: choose another name".to_owned());
    }
    Ok(path)
}

/// Reads `KEY=VALUE`. The value is as in TOML, but text needs no quotes.
pub fn assignment(text: &str) -> Result<(String, Json), String> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().to_owned(), parse_value(value)))
}

pub fn parse_value(text: &str) -> Json {
    let parsed =
        text.trim().parse::<toml::Value>().ok().and_then(|value| serde_json::to_value(value).ok());
    parsed.filter(|value| !value.is_null()).unwrap_or_else(|| text.trim().into())
}

/// One name for each seat. A single name fills them all.
pub fn fill_seats<T: Clone>(
    names: &[T],
    players: Option<usize>,
    ruleset: &Ruleset,
) -> Result<Vec<T>> {
    let usual = if names.len() > 1 { names.len() } else { *ruleset.players().start() };
    let players = players.unwrap_or(usual);
    ruleset.check_players(players)?;
    if names.len() > players {
        usage_error(format!("--bots names {} bots for {players} players", names.len()));
    }
    Ok(names.iter().cycle().take(players).cloned().collect())
}
