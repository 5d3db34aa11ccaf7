//! A replay gives each action the luck that it had, or stops and says why.

use serde_json::{Value as Json, json};
use tilewright::game::{Game, Save};
use tilewright::ruleset::{Recipe, Ruleset};

use crate::games::{earnings, finished, market, named, people};
use crate::support::Desk;

const SETUP: &str = "-- set-up";

fn reloaded(game: &Game, recipe: &Recipe) -> Game {
    game.reload(Ruleset::load(recipe).unwrap()).unwrap()
}

fn stop(game: &Game) -> (usize, &str) {
    game.stopped().map(|stop| (stop.action, stop.reason.message())).unwrap()
}

/// The same save as the first release wrote it, with no word of which action had which outcome.
fn as_format_1(game: &Game) -> Save {
    let mut save = json!(game.save());
    save["tilewright_save"] = 1.into();
    save["log"].as_object_mut().unwrap().remove("setup").unwrap();
    for action in save["log"]["actions"].as_array_mut().unwrap() {
        action.as_object_mut().unwrap().remove("luck").unwrap();
    }
    serde_json::from_value(save).unwrap()
}

#[test]
fn new_chance_in_the_set_up_leaves_every_action_its_own() {
    for added in ["game:roll(100)", "for _ = 1, 9 do game.deck:draw(game.spare) end"] {
        let desk = Desk::new();
        let recipe = market(&desk);
        let games = Vec::from_iter((0..20).map(|seed| finished(&recipe, seed)));
        desk.edit("rules/rules.lua", SETUP, added);
        let rules = Ruleset::load(&recipe).unwrap();
        for game in games {
            for save in [game.save(), as_format_1(&game)] {
                let again = Game::open_under(&save, rules.clone()).unwrap();
                assert_eq!((again.stopped(), earnings(&again)), (None, earnings(&game)), "{added}");
            }
        }
    }
}

#[test]
fn chance_that_is_dropped_leaves_every_action_its_own() {
    let desk = Desk::new();
    let recipe = market(&desk);
    let chance = "game:roll(100) game.deck:draw(game.spare)";
    desk.edit("rules/rules.lua", SETUP, chance);
    let game = finished(&recipe, 3);
    desk.edit("rules/rules.lua", chance, "");
    assert_eq!(earnings(&reloaded(&game, &recipe)), earnings(&game));
}

#[test]
fn another_number_of_dice_or_cards_stops_the_replay() {
    for (old, new, action, reason) in [
        ("game:roll(100)", "game:roll(6) + game:roll(100)", 3, "rolled"),
        (
            "earn(game, player, game.deck",
            "game.deck:draw(game.spare) earn(game, player, game.deck",
            1,
            "drew 1 from \"deck\" here, but these rules draw 2",
        ),
    ] {
        let desk = Desk::new();
        let recipe = market(&desk);
        let game = finished(&recipe, 3);
        desk.edit("rules/rules.lua", old, new);
        let stopped = reloaded(&game, &recipe);
        assert!(
            stop(&stopped).0 == action && stop(&stopped).1.contains(reason),
            "{:?}",
            stop(&stopped)
        );
    }
}

#[test]
fn a_renamed_pile_stops_the_replay_with_both_names() {
    let desk = Desk::new();
    let recipe = market(&desk);
    let game = finished(&recipe, 3);
    for file in ["rules/rules.lua", "rules/ruleset.toml"] {
        desk.write(file, desk.read(file).replace("deck", "bag"));
    }
    for save in [game.save(), as_format_1(&game)] {
        let stopped = Game::open_under(&save, Ruleset::load(&recipe).unwrap()).unwrap();
        let (action, reason) = stop(&stopped);
        assert!(
            action == 1 && reason.contains("\"deck\"") && reason.contains("\"bag\""),
            "{reason}"
        );
    }
}

#[test]
fn chance_that_moves_to_another_moment_stops_the_replay() {
    let desk = Desk::new();
    let recipe = market(&desk);
    let game = finished(&recipe, 3);
    desk.edit("rules/rules.lua", "game:roll(100)", "50");
    desk.edit("rules/rules.lua", SETUP, "game:roll(100)");
    assert!(stop(&reloaded(&game, &recipe)).1.contains("at other moments"));
}

#[test]
fn a_rule_that_is_only_tried_leaves_the_log_as_it_was_played() {
    let desk = Desk::new();
    let recipe = market(&desk);
    let log = |game: &Game| -> Json { json!(game.save())["log"].take() };
    let original = finished(&recipe, 3);
    let (mut game, mut last) = (original.clone(), SETUP);
    for tried in ["game:roll(2)", "game:roll(3) game:roll(4)", SETUP] {
        desk.edit("rules/rules.lua", last, tried);
        (game, last) = (reloaded(&game, &recipe), tried);
        assert_eq!((game.stopped(), log(&game)), (None, log(&original)));
    }
}

#[test]
fn playing_on_ties_the_new_chance_too() {
    let desk = Desk::new();
    let recipe = market(&desk);
    let mut game = people(&recipe, 3);
    game.play(&named(&game, "draw")).unwrap();
    desk.edit("rules/rules.lua", SETUP, "game:roll(100)");
    let mut game = reloaded(&game, &recipe);
    game.play(&named(&game, "gamble")).unwrap();
    assert_eq!(json!(game.save())["log"]["setup"], json!({ "rolls": 1 }));
    assert!(Game::open(&game.save()).unwrap().state() == game.state());
}

#[test]
fn before_the_first_move_a_changed_set_up_just_deals_again() {
    let desk = Desk::new();
    let recipe = market(&desk);
    desk.edit("rules/rules.lua", SETUP, "game:roll(6) -- more");
    let game = people(&recipe, 3);
    desk.edit("rules/rules.lua", "-- more", "game:roll(6)");
    assert_eq!(reloaded(&game, &recipe).stopped(), None);
}

#[test]
fn every_moment_of_a_long_game_comes_back_as_it_was() {
    let desk = Desk::new();
    let mut game = people(&market(&desk).with_setting("turns", 700), 3);
    let mut states = vec![game.state().clone()];
    while !game.state().is_over() {
        let name = if game.position().is_multiple_of(50) { "draw" } else { "gamble" };
        game.play(&named(&game, name)).unwrap();
        states.push(game.state().clone());
    }
    for position in (0..300).map(|step| step * 337 % 701) {
        game.go_to(position);
        assert!(*game.state() == states[position], "{position}");
    }
}
