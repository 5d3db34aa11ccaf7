//! Patterns on a board, in a game whose Lua knows nothing of scoring.

use tilewright::game::Game;
use tilewright::ruleset::{Recipe, Ruleset, Source};

use crate::support::{Desk, bot_game};

const RULESET: &str = r##"
id = "ponds"
name = "Ponds"
players = [2, 2]
include = ["more.toml"]
board = {}
piles = { stock = {}, supply = { per_player = true } }
terrains = { grass = { colour = "#00ff00" }, water = { colour = "#0000ff" } }
marks = { frog = { icon = "🐸" }, duck = { icon = "🦆" } }
regions = { pond = { terrains = ["water"], scored = "completed" }, lawn = { terrains = ["grass"] } }
pieces.boat = { pile = "supply", count = 2 }

[tiles.shore]
pile = "stock"
count = 3
zones = [{ terrain = "water", ports = "E", marks = { frog = 2 } }, { terrain = "grass", ports = "N S W", marks = { duck = 1 } }]
"##;

/// The first player boats on a pond, the second completes it, and the first opens another.
const RULES: &str = r#"
function rules.setup(game) game:go("lay") end
phases.lay = { actions = { lay = { effect = function(game, player)
  local tile = game.stock:draw(game.board:placement(game.turn, 0, game.turn == 2 and 2 or 0))
  player.supply.top:move(tile.zones[game.turn == 2 and 2 or 1])
  if game.turn == 3 then game:finish() else game:next_turn("lay") end
end } } }
"#;

fn played(keys: &str) -> Game {
    let desk = Desk::new();
    desk.write("ponds/ruleset.toml", RULESET);
    desk.write("ponds/more.toml", crate::orchard::rule(keys));
    desk.write("ponds/rules.lua", RULES);
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("ponds")))).unwrap();
    let mut game = bot_game(ruleset, 2, "random", 0);
    tilewright::bots::Bot::play_on(&mut game).unwrap();
    game
}

#[test]
fn a_completed_region_is_scored_as_its_turn_ends() {
    let keys = "each = 'region'; of = 'pond'; points = [{ count = 'tiles' }, { count = 'frog' }]";
    for (to, seat) in [("holders", 0), ("player", 1)] {
        let (_, entries) = played(&format!("{keys}; to = '{to}'")).explained_standings().unwrap();
        let told: Vec<_> =
            entries.iter().map(|it| (it.seat, it.points, it.action, it.reason())).collect();
        assert_eq!(told, [(seat, 6, Some(2), "Pond of 2 tiles (2 tiles + 4 frogs)".to_owned())]);
    }
}

#[test]
fn tiles_zones_marks_and_pieces_are_all_things() {
    for (keys, expected) in [
        ("each = 'region'; of = 'pond'; when = 'end'; unless = 'complete'", [1, 0]),
        ("each = 'region'; of = 'pond'; only = 'largest'; points = { count = 'zones' }", [2, 0]),
        ("each = 'region'; of = 'lawn'; points = { count = 'duck' }", [0, 2]),
        (
            "each = 'region'; of = 'lawn'; points = { different = 'marks', among = ['itself', 'bordering'] }",
            [0, 2],
        ),
        (
            "each = 'region'; of = 'lawn'; points = { each = 'region', of = 'pond', among = 'bordering', where = 'complete', points = 3 }",
            [0, 3],
        ),
        ("count = 'boat'; whose = 'mine'", [2, 1]),
        ("each = 'boat'; whose = 'mine'; points = { count = 'tiles', among = 'around' }", [2, 2]),
        ("each = 'line'; size = 3", [1, 1]),
        ("each = 'set'; of = 'marks'", [3, 3]),
    ] {
        let game = played(keys);
        assert_eq!(crate::orchard::totals(game.engine(), game.state()), expected, "{keys}");
    }
}
