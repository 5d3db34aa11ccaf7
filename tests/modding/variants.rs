use serde_json::json;
use tilewright::bots::Bot;
use tilewright::game::Game;
use tilewright::ruleset::{Recipe, Ruleset, Source, Variant, bundled_names};
use tilewright::script::Engine;

use crate::support::{Desk, bot_game, bundled};

/// Plays random games with each number of players in turn, and sees that each ends and is scored.
fn play(recipe: &Recipe, games: u64) {
    let ruleset = Ruleset::load(recipe).unwrap();
    let engines = ruleset.players().map(|players| Engine::new(ruleset.clone(), players).unwrap());
    let engines: Vec<_> = engines.collect();
    for (seed, engine) in (0..games).zip(engines.iter().cycle()) {
        let mut state = engine.start(seed).unwrap();
        while !state.is_over() {
            assert!(state.actions_played() < ruleset.max_actions(), "{recipe:?}, seed {seed}");
            let action = Bot::Random.choose(engine, &state, seed).unwrap();
            engine.apply(&mut state, &action).unwrap_or_else(|p| panic!("{recipe:?}, {seed}: {p}"));
        }
        engine.explained_standings(&state).unwrap();
    }
}

#[test]
fn every_variant_and_every_pair_in_either_order_plays_to_its_end() {
    let games = std::env::var("VARIANT_GAMES").map_or(6, |games| games.parse().unwrap());
    for name in bundled_names() {
        let base = Recipe::new(Source::Bundled(name));
        let mut variants = Variant::available(&base.ruleset);
        variants.retain(|variant| variant.source.path().is_none());
        for first in &variants {
            let is_rival = |a: &Variant, b: &Variant| a.conflicts.contains(&b.id);
            for second in variants.iter().filter(|it| !is_rival(first, it) && !is_rival(it, first))
            {
                let recipe = base.clone().with_variant(&first.id).unwrap();
                play(&recipe.with_variant(&second.id).unwrap(), games);
            }
        }
    }
}

#[test]
fn solo_plays_through_its_ages_under_every_choice_of_its_switches() {
    for switches in 0..8 {
        let recipe = Recipe::find("aetherya").unwrap().with_variant("advanced").unwrap();
        let recipe = (recipe.with_variant("solo").unwrap())
            .with_setting("solo.ages_to_win", 1)
            .with_setting("solo.fresh_kingdom", switches & 1 > 0)
            .with_setting("solo.remake_deck", switches & 2 > 0)
            .with_setting("solo.last_card_ends_age", switches & 4 > 0);
        play(&recipe, 4);
    }
}

#[test]
fn a_solo_game_of_several_ages_replays_from_its_save() {
    let recipe = bundled("aetherya", &["solo", "advanced"]).recipe().clone();
    let recipe = recipe.with_setting("solo.ages_to_win", 1).with_setting("solo.target_shift", 30);
    let mut game = bot_game(Ruleset::load(&recipe).unwrap(), 1, "random", 3);
    Bot::play_on(&mut game).unwrap();
    assert_eq!(game.engine().facts(game.state()).unwrap()["age"], 3);
    let opened = Game::open(&game.save()).unwrap();
    assert_eq!(opened.standings().unwrap(), game.standings().unwrap());
}

#[test]
fn solo_needs_no_number_of_players() {
    let result = Desk::new().json("play aetherya --variant solo --bots random --seed 1");
    assert_eq!(
        (&result["finished"], result["scores"].as_array().unwrap().len()),
        (&json!(true), 1)
    );
}

#[test]
fn advanced_has_forty_eight_tiles() {
    let count = |variants: &[&str]| {
        let game = bot_game(bundled("aetherya", variants), 4, "random", 1);
        game.state().census().values().sum::<usize>()
    };
    assert_eq!(count(&["advanced"]) - count(&[]), 48);
}

#[test]
fn diff_lists_the_values_rules_and_phases_that_a_mod_changes() {
    let desk = Desk::new();
    desk.write(
        "mod.toml",
        r#"extends = "hunters-gatherers"
remove = ["tiles.fire"]
settings.scoring.forest = 3
lua = '''
-- wrap("score", print)
wrap("setup", function(setup, game) setup(game) end)
replace("size", function() return 1 end)
function rules.status() end
phases.rest = {}
phases.piece.actions.hut = nil
phases.lay.prompt = "Lay it."
'''
"#,
    );
    let diff = &desk.json("diff hunters-gatherers --variant mod.toml")[0];
    let values: Vec<_> = diff["values"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["key"], it["after"]]))
        .collect();
    assert_eq!(json!(values), json!([["tiles.fire", null], ["settings.scoring.forest", 3]]));
    let code: Vec<_> = diff["code"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["verb"], it["name"], it["line"]]))
        .collect();
    let expected = json!([
        ["wraps", "rules.setup", 6],
        ["replaces", "rules.size", 7],
        ["adds", "rules.status", 8],
        ["adds", "phases.rest", 9],
        ["removes", "phases.piece.actions.hut", 10],
        ["sets", "phases.lay.prompt", 11],
    ]);
    assert_eq!(json!(code), expected);
    let words = desk.run("diff hunters-gatherers --variant mod.toml").stdout;
    assert!(words.contains("settings.scoring.forest: 2 → 3"), "{words}");
    assert_eq!(desk.run("diff hunters-gatherers").status, Some(2));
}
