//! Damaged files are refused or read, and never make the runtime panic.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;
use tilewright::Result;
use tilewright::bots::Bot;
use tilewright::game::{Game, Player, Save};
use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::script::PositionReader;
use tilewright::view::{Preview, Scene};

use crate::play::{one_action, play_until, small_game, told};
use crate::support::damage::{config, damaged, damaged_json};
use crate::support::{Desk, bot_game, bundled};

fn use_fully(mut game: Game) -> Result<()> {
    while game.position() < 40 && !game.state().is_over() {
        game.play(&Bot::Random.choose(game.engine(), game.state(), 1)?)?;
    }
    told(&game, Some(0));
    let scene = Scene::new(&game, game.state().seat_to_act(), 1.5)?;
    scene.offers.iter().take(2).try_for_each(|offer| Preview::new(&game, &offer.action).map(drop))
}

fn try_rules(recipe: &Recipe) -> Result<()> {
    use_fully(Game::new(Ruleset::load(recipe)?, vec![Player::person("A"); 2], 1)?)
}

const FILES: [(&str, &str); 12] = [
    ("aetherya", "ruleset.toml"),
    ("aetherya", "cards.toml"),
    ("aetherya", "rules.lua"),
    ("aetherya", "scoring.lua"),
    ("aetherya", "scoring.toml"),
    ("aetherya", "legends.toml"),
    ("hunters-gatherers", "scoring.toml"),
    ("hunters-gatherers", "ruleset.toml"),
    ("hunters-gatherers", "special-tiles.toml"),
    ("hunters-gatherers", "rules.lua"),
    ("hunters-gatherers", "variants/edition-2020/variant.toml"),
    ("tic-tac-toe", "ruleset.toml"),
];

const THINGS: [&str; 17] = [
    "game",
    "player",
    "game.deck",
    "game.grid",
    "game.board",
    "game.grid.cells[1]",
    "card",
    "tile",
    "loose",
    "tile.zones[1]",
    "loose.zones[1]",
    "tile.zones[1]:region()",
    "game.board:placement(1, 0, 1)",
    "'stone'",
    "'land'",
    "1",
    "nil",
];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_damaged_ruleset_or_mod((name, file) in prop::sample::select(&FILES[..]), at: Index, with: Index) {
        let desk = Desk::new();
        let mut recipe = desk.copy(name, "game");
        if file.starts_with("variants") {
            recipe = recipe.with_variant("edition-2020").unwrap();
        }
        let file = format!("game/{file}");
        desk.write(&file, damaged(&desk.read(&file), at, with));
        if let Err(problem) = try_rules(&recipe) {
            prop_assert!(problem.location().is_some(), "{problem}");
            prop_assert!(problem.to_string().starts_with("error: "));
        }
    }

    #[test]
    fn a_damaged_save(name in prop::sample::select(&["aetherya", "hunters-gatherers"][..]), at: Index, with: Index) {
        let (desk, mut game) = (Desk::new(), bot_game(bundled(name, &[]), 2, "random", 1));
        play_until(&mut game, |game| game.position() == 16);
        let path = desk.write("game.json", damaged_json(&serde_json::to_value(game.save()).unwrap(), at, with).to_string());
        if let Err(problem) = Save::read(&path).and_then(|save| Game::open(&save)).and_then(use_fully) {
            prop_assert!(problem.to_string().starts_with("error: "));
        }
    }

    #[test]
    fn a_damaged_position(hunters: bool, at: Index, with: Index) {
        let (name, position) = match hunters {
            true => ("hunters-gatherers", json!({ "players": 2, "turns": [{ "tile": "land-78", "x": 0, "y": -1, "rotation": 0, "piece": "member", "at": "N2" }] })),
            false => ("aetherya", json!({ "players": [{ "kingdom": vec![["elf", "?", "portal", "dragon"]; 4], "legends": ["two-elves"] }] })),
        };
        let read = PositionReader::new(bundled(name, &[])).unwrap().read(&damaged_json(&position, at, with));
        match read {
            Ok((engine, state)) => prop_assert!(engine.standings(&state).is_ok()),
            Err(problem) => prop_assert!(!problem.message().contains("attempt to"), "{problem}"),
        }
    }

    /// Every function of one object is called with the same arguments, whether they fit or not.
    #[test]
    fn any_call_with_any_arguments(things in prop::array::uniform4(prop::sample::select(&THINGS[..]))) {
        let [object, first, second, third] = things;
        let toml = "board = {}\npiles.deck.face = 'down'\ngrids.grid.size = [2, 2]\nterrains.land.colour = '#888'
            regions.land.terrains = ['land']\nmarks.stone.icon = 'S'\ncards.stone = { pile = 'deck', count = 3 }
            tiles.land = { pile = 'deck', count = 3, zones = [{ terrain = 'land', ports = 'N E S W' }] }";
        let effect = format!(
            "local card, tile, loose = game.deck:find('stone'), game:create('land', game.board:placement(0, 0, 0)), game.deck:find('land')
            local object, first, second, third = {object}, {first}, {second}, {third}
            for _, member in pairs(type(object) == 'table' and object or {{}}) do
              if type(member) == 'function' then pcall(member, object, first, second, third) pcall(member, first, second) end
            end"
        );
        let desk = Desk::new();
        prop_assert_eq!(try_rules(&small_game(&desk, toml, &one_action("", &effect))), Ok(()));
    }
}
