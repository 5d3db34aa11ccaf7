//! Writes the first files of a new ruleset or mod.

mod from_sheet;
mod kit;
mod naming;
mod whole;

pub use from_sheet::{new_from_sheet, preview_from_sheet};
pub use naming::{copy_variant, new_empty_game, new_game, rename};
pub(crate) use whole::{FolderContents, whole_game};

use std::path::Path;

use serde_json::json;
use toml_edit::Key;

use crate::ruleset::edit::{ensure_vacant, toml_text};
use crate::ruleset::schema::FORMAT;
use crate::ruleset::source::{SCRIPT_FILE, VARIANT_FILE};
use crate::ruleset::{Recipe, Ruleset, Source, title};
use crate::scenario;
use crate::words::ascii_slug;
use crate::{Problem, Result, files};

const VARIANT_TOML: &str = include_str!("kit/variant/variant.toml");
const VARIANT_LUA: &str = include_str!("kit/variant/rules.lua");
/// What the templates call the mod's setting and category.
const PLACEHOLDER: &str = "HEAD_START";

/// Copies a ruleset to a new or empty folder, and sets that up for completion in a code editor.
pub fn new_ruleset(from: &Source, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    files::write_folder(folder, |draft| {
        // Rules that are broken can be copied too, in order to mend them.
        let ruleset = Ruleset::load(&Recipe::new(from.copy_to(draft)?)).ok();
        kit::install(draft, "ruleset", ruleset.as_deref())
    })?;
    Ok(Source::at(folder))
}

/// As [`new_ruleset`], for a game that has the mods and the changed settings of these rules in it.
pub fn new_ruleset_like(ruleset: &Ruleset, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    let contents = whole_game(ruleset, |layer| {
        let mut contents = Vec::new();
        layer.gather("", &mut contents).map(|()| contents)
    })?;
    files::write_folder(folder, |draft| {
        contents.iter().try_for_each(|(name, bytes)| files::write(&draft.join(name), bytes))?;
        kit::install(draft, "ruleset", Some(ruleset))
    })?;
    Ok(Source::at(folder))
}

/// Writes a small working mod, with a scenario, to a new or empty folder.
pub fn new_variant(of: &Source, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    let ruleset = Ruleset::load(&Recipe::of(of.clone())?)?;
    let id = Source::at(folder).file_name();
    // Named after the mod, so that two new mods can be on together.
    let own_id = format!("head_start_{}", ascii_slug(&id, "mod").replace('-', "_"));
    let toml = (VARIANT_TOML.replace(PLACEHOLDER, &own_id))
        .replace("{extends}", &toml_text(&json!(ruleset.id()))?)
        .replace("{examples}", &examples(&ruleset)?)
        .replacen("{name}", &toml_text(&json!(title(&id)))?, 1);
    files::write_folder(folder, |draft| {
        files::write(&draft.join(VARIANT_FILE), toml)?;
        files::write(&draft.join(SCRIPT_FILE), VARIANT_LUA.replace(PLACEHOLDER, &own_id))?;
        files::write(&draft.join("scenarios/rules.toml"), first_scenario(&ruleset, &own_id))?;
        kit::install(draft, "variant", Some(&ruleset))
    })?;
    Ok(Source::at(folder))
}

/// A few of the game's own values, as comments that are ready to be changed.
fn examples(ruleset: &Ruleset) -> Result<String> {
    let declared = ruleset.settings().filter(|setting| setting.declared).take(3);
    let on_components = ruleset.settings().filter(|setting| !setting.declared).take(1);
    let mut text = String::new();
    for setting in declared.chain(on_components) {
        text += &format!("# {} = {}\n", toml_key(&setting.key, setting.declared), setting.value);
    }
    let heading = "\n# To change one of the game's values, take away the # before it.\n";
    Ok(if text.is_empty() { text } else { heading.to_owned() + &text })
}

fn first_scenario(ruleset: &Ruleset, category: &str) -> String {
    let players = *ruleset.players().start();
    let others = format!("{{ {category} = 0 }}, ").repeat(players - 1);
    format!(
        "# `tilewright test` runs these, and so does the editor after each change.\n\
         format = {}\n\n[[scenario]]\nname = \"The last player has a head start\"\n\
         players = {players}\nexpect.scores = [{others}{{ {category} = 2 }}]\n",
        scenario::FORMAT
    )
}

/// Writes the changed settings of a ruleset's recipe to a new `.toml` file, as a mod called `name`.
pub fn settings_as_variant(ruleset: &Ruleset, name: &str, file: &Path) -> Result<Source> {
    if file.extension().is_none_or(|extension| extension != "toml") {
        return Err(Problem::new(format!("the name of {} should end in .toml", file.display())));
    } else if file.exists() {
        let problem = Problem::new(format!("{} exists already", file.display()));
        return Err(problem.with_help("choose another name"));
    } else if ruleset.recipe().settings.is_empty() {
        return Err(Problem::new("no setting has been changed"));
    }
    let (mut lines, mut requires) = (String::new(), indexmap::IndexSet::new());
    for (key, value) in &ruleset.recipe().settings {
        let declared = ruleset.setting(key).is_some_and(|setting| setting.declared);
        lines += &format!("{} = {}\n", toml_key(key, declared), toml_text(value)?);
        // It must come after any variant that adds or sets the same value.
        let path = if declared { format!("settings.{key}.") } else { format!("{key}.") };
        let earlier = ruleset.changes().iter();
        let earlier = earlier.filter(|change| path.starts_with(&format!("{}.", change.key)));
        requires.extend(earlier.map(|change| change.variant.as_str()));
    }
    files::write(file, format!("{}\n{lines}", heading(ruleset, name, &Vec::from_iter(requires))?))?;
    Ok(Source::at(file))
}

/// Writes a mod that changes nothing yet to a new or empty folder.
pub fn empty_variant(of: &Ruleset, folder: &Path) -> Result<Source> {
    ensure_vacant(folder)?;
    let name = title(&Source::at(folder).file_name());
    files::write(&folder.join(VARIANT_FILE), heading(of, &name, &[])?)?;
    Ok(Source::at(folder))
}

/// The lines with which a mod begins.
fn heading(of: &Ruleset, name: &str, requires: &[&str]) -> Result<String> {
    let (name, extends) = (toml_text(&json!(name))?, toml_text(&json!(of.id()))?);
    let mut text = format!("format = {FORMAT}\nname = {name}\nextends = {extends}\n");
    if !requires.is_empty() {
        text += &format!("requires = {}\n", toml_text(&json!(requires))?);
    }
    Ok(text)
}

/// A setting's key as a variant writes it.
fn toml_key(key: &str, declared: bool) -> String {
    let parts = declared.then_some("settings").into_iter().chain(key.split('.'));
    parts.map(|part| Key::new(part).to_string()).collect::<Vec<_>>().join(".")
}
