//! The limit on memory counts what a rule holds, and nothing that the runtime or earlier games left.

use tilewright::ruleset::Ruleset;
use tilewright::script::Engine;
use tilewright::state::Knowledge;

use crate::play::{one_action, small_game};
use crate::support::Desk;

fn engine(toml: &str, lua: &str) -> Engine {
    Engine::new(Ruleset::load(&small_game(&Desk::new(), toml, lua)).unwrap(), 2).unwrap()
}

/// Lua that keeps this many megabytes in the list `kept`.
fn holding(megabytes: usize) -> String {
    format!("local kept = {{}} for n = 1, {megabytes} do kept[n] = table.create(2^16) end")
}

#[test]
fn garbage_never_counts_and_what_is_held_always_does() {
    let engine = engine("", &one_action("", ""));
    let state = engine.start(0).unwrap();
    let churn = "for _ = 1, 5 do local _ = table.create(2^19) end return #kept";
    for _ in 0..3 {
        assert_eq!(engine.inspect(&state, &format!("{} {churn}", holding(50))).unwrap(), "50");
        for hog in [
            holding(70),
            format!("pcall(function() {} end)", holding(70)),
            "pcall(table.create, 2^23)".to_owned(),
            "pcall(string.rep, 'a', 1e9)".to_owned(),
            "xpcall(string.rep, function() end, 'a', 1e9)".to_owned(),
        ] {
            let problem = engine.inspect(&state, &hog).unwrap_err();
            assert!(problem.message().contains("limit of 64 MB"), "{hog}: {problem}");
        }
    }
}

#[test]
fn what_native_functions_return_counts_too() {
    let toml = "piles.heap = {}\ncards.stone = { pile = 'heap', count = 9000 }";
    let engine = engine(toml, &one_action("", ""));
    let state = engine.start(0).unwrap();
    let keep = |lists| {
        let code = format!(
            "local most, kept = table.create(3.5e6), table.create({lists}) for n = 1, {lists} do kept[n] = game.heap:cards() end return #most"
        );
        engine.inspect(&state, &code)
    };
    keep(50).unwrap();
    assert!(keep(100).unwrap_err().message().contains("limit of 64 MB"));
}

#[test]
fn guesses_at_hidden_cards_show_their_own_kinds_and_leave_the_rules_their_memory() {
    let mut toml = "piles.deck.face = 'down'\nfields.worth.type = 'number'
        terrains = { t0.colour = '#000', t1.colour = '#111', t2.colour = '#222' }\n"
        .to_owned();
    for n in 0..300 {
        let (ring, pools) = (n % 3, "{ terrain = 't0' },".repeat(n % 4));
        let zones = format!("[{{ terrain = 't{ring}', ports = 'N E S W' }}, {pools}]");
        toml += &format!("tiles.c{n} = {{ pile = 'deck', worth = {n}, zones = {zones} }}\n");
    }
    let engine = engine(&toml, &one_action("", ""));
    let knowledge = Knowledge::new(&engine.start(0).unwrap(), Some(0));
    let check = "local sum = 0 for _, tile in ipairs(game.deck:cards()) do
        local n, zone = tile.worth, tile.zones[1]
        assert(tile.kind == 'c' .. n and #tile.zones == 1 + n % 4)
        assert(zone.terrain == 't' .. n % 3 and zone.tile == tile)
        sum += n end return sum";
    for seed in 0..150 {
        assert_eq!(engine.inspect(&knowledge.sample(seed), check).unwrap(), "44850");
    }
    engine.inspect(knowledge.state(), &holding(60)).unwrap();
}

#[test]
fn placements_are_forgotten_between_calls() {
    let engine = engine("[board]", &one_action("", ""));
    let state = engine.start(0).unwrap();
    for row in 0..130 {
        let code = format!(
            "local board = game.board for x = 1, 2000 do assert(board:placement(x, {row}, 1).x == x) end
            return board:placement(1, 0, 0) == board:placement(1, 0, 0)"
        );
        assert_eq!(engine.inspect(&state, &code).unwrap(), "true");
    }
}
