//! The files with which a code editor completes and checks a ruleset: types and schemas.

mod schemas;
#[cfg(test)]
mod tests;

use std::path::Path;

use serde_json::{Value as Json, json};

use crate::ruleset::{PlaceForm, Ruleset};
use crate::{Result, files};

const DEFINITIONS: &str = include_str!("tilewright.lua");
const TOML_RULES: &str = include_str!("taplo.toml");

/// Sets a folder up for VS Code, or any editor with LuaLS and Taplo. `main` is its main TOML file's
/// schema: "ruleset" or "variant". With a ruleset, its own piles and grids complete too.
pub(super) fn install(folder: &Path, main: &str, ruleset: Option<&Ruleset>) -> Result<()> {
    let write = |name: &str, text: &str| files::write(&folder.join(name), text);
    let write_json = |name: &str, value: Json| write(name, &format!("{value:#}\n"));
    write(".tilewright/tilewright.lua", DEFINITIONS)?;
    write(".tilewright/places.lua", &ruleset.map_or_else(String::new, places))?;
    for (name, schema) in schemas::all() {
        write_json(&format!(".tilewright/{name}.schema.json"), schema)?;
    }
    let included = if main == "ruleset" { "included" } else { main };
    write(".taplo.toml", &TOML_RULES.replace("INCLUDED", included))?;
    write_json(
        ".luarc.json",
        json!({ "runtime.version": "Lua 5.4", "workspace.library": [".tilewright"] }),
    )?;
    write_json(
        ".vscode/extensions.json",
        json!({ "recommendations": ["sumneko.lua", "tamasfe.even-better-toml"] }),
    )
}

/// The types of a ruleset's piles and grids, as fields of the game and of a player.
fn places(ruleset: &Ruleset) -> String {
    let mut text =
        "---@meta\n-- This game's piles and grids. Add a line for each new one.\n".to_owned();
    for (class, per_player) in [("Game", false), ("Player", true)] {
        text += &format!("\n---@class {class}\n");
        for (id, place) in ruleset.places.iter().filter(|(_, it)| it.per_player == per_player) {
            let form = match place.form {
                PlaceForm::Pile(_) => "Pile",
                PlaceForm::Grid(_) => "Grid",
                PlaceForm::Board { .. } => "Board",
            };
            text += &format!("---@field [\"{id}\"] {form}\n");
        }
    }
    text
}
