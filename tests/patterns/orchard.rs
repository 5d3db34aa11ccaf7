//! A small game unlike the bundled ones, whose table is written as letters.

use serde_json::json;
use tilewright::Result;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::script::{Engine, PositionReader};
use tilewright::state::State;

use crate::support::Desk;

const RULESET: &str = r#"
id = "orchard"
name = "Orchard"
players = [1, 3]

[settings.bonus]
default = 3
range = [0, 9]
about = "A number to score."

[grids]
plot = { per_player = true, size = [4, 3] }
common = { size = [4, 1] }

[piles]
basket = { per_player = true, face = "owner" }

[variables.rain]
default = 2

[fields]
hue = { type = "text" }
weight = { type = "number" }

[cards]
apple = { hue = "red", weight = 2 }
cherry = { hue = "red", weight = 1 }
lime = { hue = "green", weight = 1.5 }
bee = {}
gate = {}

[sets]
fruits = { with = "hue" }

[link]
kind = "gate"
"#;

const RULES: &str = r#"
local KINDS = { a = "apple", c = "cherry", l = "lime", b = "bee", g = "gate", q = "quest", ["?"] = "bee" }

function rules.setup(game) game:finish() end
function rules.position_players(position) return #position end

function rules.read_position(game, position)
  for _, player in ipairs(game.players) do
    local plot, basket, common = table.unpack(position[player.number]:split("|"))
    plot = plot:gsub(" ", "")
    for index, cell in ipairs(player.plot.cells) do
      local letter = plot:sub(index, index)
      local card = KINDS[letter] and game:create(KINDS[letter], cell)
      if letter == "?" then card:hide() end
    end
    for letter in (basket or ""):gmatch("%a") do game:create(KINDS[letter], player.basket) end
    for index, letter in (common or ""):split("") do
      local card = KINDS[letter] and game:create(KINDS[letter], player.basket)
      if card then card:move(game.common.cells[index]) card:reveal() end
    end
  end
end
"#;

pub fn write(desk: &Desk, toml: &str, lua: &str) {
    desk.write("orchard/ruleset.toml", format!("include = [\"more.toml\"]{RULESET}"));
    desk.write("orchard/more.toml", toml);
    desk.write("orchard/rules.lua", format!("{lua}{RULES}"));
}

/// Each seat is "plot|basket|common", with a letter for each card, and "." for an empty cell.
pub fn table(toml: &str, lua: &str, seats: &[&str]) -> Result<(Engine, State)> {
    let desk = Desk::new();
    write(&desk, toml, lua);
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("orchard"))))?;
    PositionReader::new(ruleset)?.read(&json!(seats))
}

/// A rule of keys that are separated by semicolons.
pub fn rule(keys: &str) -> String {
    format!("[scoring.rule]\n{}\n", keys.replace("; ", "\n"))
}

/// The totals, which must be the same with reasons as without.
pub fn totals(engine: &Engine, state: &State) -> Vec<i64> {
    let (standings, entries) = engine.explained_standings(state).unwrap();
    assert_eq!(standings, engine.standings(state).unwrap());
    let seats = 0..state.players();
    let explained = |seat| entries.iter().filter(|it| it.seat == seat).map(|it| it.points).sum();
    let totals: Vec<i64> = seats.clone().map(|seat| standings.total(seat)).collect();
    assert_eq!(totals, seats.map(explained).collect::<Vec<i64>>());
    totals
}
