//! Tile laying: regions, refusals and the end of the game.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde_json::json;
use tilewright::art::{Face, TileArt, TileLook};
use tilewright::game::Game;
use tilewright::view::{Scene, Spot};

use crate::play::{look, play_until, told};
use crate::support::damage::seeded;
use crate::support::{Desk, bot_game, bundled};

type Zone = (usize, usize);

/// The tiles as they are drawn, by their squares.
fn landscape(scene: &Scene) -> BTreeMap<(i32, i32), (usize, TileArt)> {
    let sprites = scene.board.iter().flat_map(|board| board.sprites.iter().enumerate());
    let tiles = sprites.filter_map(|(index, sprite)| match sprite.face.as_deref() {
        Some(Face::Tile(tile)) => {
            Some(((sprite.rect.x as i32 / 100, sprite.rect.y as i32 / 100), (index, tile.clone())))
        }
        _ => None,
    });
    tiles.collect()
}

/// Each region of zones with these looks, found by flooding, with its number of open ports.
fn from_scratch(scene: &Scene, looks: &[TileLook]) -> BTreeSet<(BTreeSet<Zone>, usize)> {
    let tiles = landscape(scene);
    let zone_at = |tile: &TileArt, port: usize| {
        let unturned = (port + 12 - 3 * usize::from(tile.turns)) % 12;
        tile.zones.iter().position(|zone| zone.ports >> unturned & 1 == 1).unwrap()
    };
    let flood = |square: (i32, i32), zone: usize| {
        let (mut zones, mut open, mut pending) = (BTreeSet::new(), 0, vec![(square, zone)]);
        while let Some(((x, y), zone)) = pending.pop() {
            let (index, tile) = &tiles[&(x, y)];
            if !looks.contains(&tile.zones[zone].look) || !zones.insert((*index, zone)) {
                continue;
            }
            pending.extend(tile.zones[zone].joins.iter().map(|&other| ((x, y), other)));
            for port in (0..12).filter(|&port| zone_at(tile, port) == zone) {
                let next = [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)][port / 3];
                match tiles.get(&next) {
                    Some((_, other)) => {
                        pending.push((next, zone_at(other, (port / 3 + 2) % 4 * 3 + 2 - port % 3)));
                    }
                    None => open += 1,
                }
            }
        }
        (zones, open)
    };
    let starts = tiles
        .iter()
        .flat_map(|(&square, (_, tile))| (0..tile.zones.len()).map(move |zone| (square, zone)));
    starts
        .map(|(square, zone)| flood(square, zone))
        .filter(|(zones, _)| !zones.is_empty())
        .collect()
}

fn kept_up_to_date(
    game: &Game,
    scene: &Scene,
    id: &str,
    name: &str,
) -> BTreeSet<(BTreeSet<Zone>, usize)> {
    let code = format!(
        "for _, region in ipairs(game.board:regions('{id}')) do print(region.open_ports) end"
    );
    let open_ports = look(game, &code);
    let zone = |spot: &Spot| match *spot {
        Spot::Zone { sprite, zone } => (sprite, zone),
        _ => panic!("a region holds {spot:?}"),
    };
    let regions = scene.regions.iter().filter(|region| region.name == name).zip(open_ports.lines());
    regions
        .map(|(region, open)| (region.zones.iter().map(zone).collect(), open.parse().unwrap()))
        .collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn regions_equal_those_found_from_scratch(seed: u64, actions in 0..190_usize) {
        let mut game = bot_game(bundled("hunters-gatherers", &[]), 2, "random", seed);
        play_until(&mut game, |game| game.position() == actions);
        let scene = Scene::new(&game, None, 1.0).unwrap();
        for (id, name, looks) in [
            ("forest", "Forest", &[TileLook::Woods][..]),
            ("meadow", "Meadow", &[TileLook::Ground]),
            ("river", "River", &[TileLook::Stream]),
            ("water", "Water system", &[TileLook::Stream, TileLook::Pool]),
        ] {
            prop_assert_eq!(kept_up_to_date(&game, &scene, id, name), from_scratch(&scene, looks));
        }
    }

    #[test]
    fn the_game_ends_with_the_land_tiles_and_any_special_turn(seed: u64, players in 2..=5_usize) {
        let mut game = bot_game(bundled("hunters-gatherers", &[]), players, "random", seed);
        play_until(&mut game, |_| false);
        prop_assert_eq!(look(&game, "game.land.count, game.drawn.count"), "0  0");
        prop_assert_eq!(look(&game, "game.board.count + game.aside.count + game.special.count"), "91");
    }
}

fn refusal(turns: serde_json::Value, flags: &str) -> String {
    let desk = Desk::new();
    desk.write("game.json", json!({ "players": 2, "turns": turns }).to_string());
    desk.refusal(&format!("score hunters-gatherers game.json {flags}"))
}

#[test]
fn an_illegal_turn_is_refused_with_its_number_and_reason() {
    // The start tile has meadow to the north, and land-78 has meadow to the south and west.
    let first =
        json!({ "tile": "land-78", "x": 0, "y": -1, "rotation": 0, "piece": "member", "at": "N2" });
    let second = |changes: serde_json::Value| {
        let mut turn = json!({ "tile": "land-01", "x": 0, "y": -2, "rotation": 0 });
        turn.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        json!([first, turn])
    };
    for (changes, reason) in [
        (json!({ "rotation": 2 }), "turn 2: its south side does not match"),
        (json!({ "y": -1 }), "turn 2: there is a tile there already"),
        (json!({ "x": 2, "y": 2 }), "turn 2: it would touch no other tile"),
        (json!({ "piece": "member", "at": "S2" }), "turn 2: that region is occupied already"),
        (json!({ "piece": "hut", "at": "W2" }), "turn 2: that piece cannot stand on this terrain"),
        (json!({ "tile": "land-78" }), "turn 2: \"land-78\" is on the table already"),
        (json!({ "tile": "fire" }), "turn 2: a land tile is due"),
        (json!({ "tile": "land-99" }), "turn 2: there is no tile \"land-99\""),
        (json!({ "rotation": 4 }), "turn 2: a rotation is 0, 1, 2 or 3"),
    ] {
        let message = refusal(second(changes), "");
        assert!(message.contains(reason) && message.contains("game.json:1"), "{reason}: {message}");
    }
    let message = refusal(json!([first]), "--set pieces.members=0");
    assert!(message.contains("turn 1: the player has no member left"), "{message}");
}

#[test]
fn a_tile_that_fits_nowhere_is_set_aside_and_announced_even_if_it_is_the_last() {
    let desk = Desk::new();
    desk.write(
        "desert.toml",
        "extends = 'hunters-gatherers'
        add.terrains.sand.colour = '#eeddaa'
        add.tiles.desert = { pile = 'land', count = 300, zones = [{ terrain = 'sand', ports = 'N E S W' }] }",
    );
    desk.json("play hunters-gatherers --variant desert.toml --save game.json");
    let game = Game::open(&tilewright::game::Save::read(&desk.path("game.json")).unwrap()).unwrap();
    assert!(game.state().is_over());
    assert_eq!(look(&game, "#game.aside:cards('desert'), game.land.count"), "300  0");
    let last = told(&game, None).pop().unwrap();
    assert_eq!(last.results.last().unwrap(), "Desert fits nowhere, and is set aside.");
}
