//! Hot reload: the same log under changed rules.

use tilewright::bots::Bot;
use tilewright::game::{Game, Save};
use tilewright::ruleset::{Recipe, Ruleset};
use tilewright::view::ScoreSheet;

use crate::play::{finished, look, play_until, saved_log, totals};
use crate::support::{Desk, bot_game};

fn reloaded(game: &Game, recipe: &Recipe) -> Game {
    game.reload(Ruleset::load(recipe).unwrap()).unwrap()
}

const ONLY_HIDDEN: (&str, &str) = ("card.face_up and card.locked", "card.face_up");

#[test]
fn a_changed_number_re_scores_the_game_and_names_the_entries() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let game = finished(&recipe, 4, 1);
    let before = ScoreSheet::new(&game, None).unwrap();
    desk.edit("game/ruleset.toml", "default = -2", "default = -6");
    let after = ScoreSheet::new(&reloaded(&game, &recipe), None).unwrap();
    let differences = after.differences(&before);
    assert!(!differences.is_empty());
    assert!(differences.iter().all(|it| it.category == "conflicts" && it.after == 3 * it.before));
    for seat in 0..4 {
        assert_eq!(after.total(seat) - before.total(seat), 2 * before.points(seat, "conflicts"));
    }
}

#[test]
fn an_action_that_became_illegal_stops_the_replay_and_comes_back_with_its_rule() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let game = finished(&recipe, 2, 1);
    desk.edit("game/rules.lua", ONLY_HIDDEN.0, ONLY_HIDDEN.1);
    let stopped = reloaded(&game, &recipe);
    let stop = stopped.stopped().unwrap();
    assert_eq!((stop.reason.message(), stop.is_fault), ("this card is locked", false));
    assert_eq!(stop.reason.location().unwrap().file, "game/rules.lua");
    assert_eq!(stopped.position(), stop.action - 1);
    assert_eq!(stopped.position() + stopped.kept_actions(), game.length());
    assert_eq!(saved_log(&stopped), saved_log(&game));

    desk.edit("game/rules.lua", "if card.face_up then", "if card.face_up and card.locked then");
    let restored = reloaded(&Game::open(&stopped.save()).unwrap(), &recipe);
    assert!(restored.stopped().is_none() && restored.state().is_over());
    assert_eq!(totals(&restored), totals(&game));
}

#[test]
fn playing_on_from_a_stop_starts_a_new_line() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let game = finished(&recipe, 2, 1);
    desk.edit("game/rules.lua", ONLY_HIDDEN.0, ONLY_HIDDEN.1);
    let mut game = reloaded(&game, &recipe);
    Bot::play_on(&mut game).unwrap();
    assert!(game.stopped().is_none() && game.state().is_over());
    assert!(Game::open(&game.save()).unwrap().state() == game.state());
}

#[test]
fn a_rule_that_fails_anywhere_is_an_error_and_not_a_stop() {
    for (file, old, new) in [
        ("game/rules.lua", "pile:draw(game.hand)", "pile:drwa(game.hand)"),
        ("game/rules.lua", "pile.count == 0", "pile.cuont == 0"),
        ("game/rules.lua", "game:finish()", "game:finsh()"),
    ] {
        let desk = Desk::new();
        let recipe = desk.copy("aetherya", "game");
        let game = finished(&recipe, 2, 1);
        let line = desk.edit(file, old, new);
        let problem = game.reload(Ruleset::load(&recipe).unwrap()).unwrap_err();
        assert_eq!(problem.location().unwrap().to_string(), format!("{file}:{line}"));
    }
}

#[test]
fn a_card_added_to_the_deck_leaves_the_game_so_far_and_joins_it_from_there() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let mut game = bot_game(Ruleset::load(&recipe).unwrap(), 2, "random", 1);
    // By now the deck has run out and been remade several times.
    play_until(&mut game, |game| game.position() == 90);
    desk.write(
        "game/cards.toml",
        desk.read("game/cards.toml") + "[cards.desert]\npile = 'deck'\ncount = 30",
    );
    let mut changed = reloaded(&game, &recipe);
    let table =
        "game.players[1].kingdom:cards(), game.players[2].kingdom:cards(), game.discard:cards()";
    assert_eq!((changed.position(), look(&changed, table)), (90, look(&game, table)));

    Bot::play_on(&mut changed).unwrap();
    assert!(saved_log(&changed)["drawn"]["deck"].as_array().unwrap().contains(&"desert".into()));
    assert!(Game::open(&changed.save()).unwrap().state() == changed.state());
}

#[test]
fn a_card_that_was_dealt_and_then_removed_stops_the_replay_and_loses_nothing() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let game = finished(&recipe, 2, 1);
    let stopped = reloaded(&game, &recipe.clone().with_setting("cards.portal.pile", "legend_deck"));
    assert!(stopped.stopped().unwrap().reason.message().contains("\"portal\" was drawn here"));
    assert_eq!(totals(&reloaded(&stopped, &recipe)), totals(&game));
}

#[test]
fn a_change_to_a_tile_on_the_table_re_scores_or_stops_the_game() {
    let desk = Desk::new();
    let recipe = desk.copy("hunters-gatherers", "game");
    let game = finished(&recipe, 3, 2);
    let tiles = desk.read("game/tiles.toml");
    desk.write("game/tiles.toml", tiles.replace("fish = 1", "fish = 9"));
    let richer = reloaded(&game, &recipe);
    assert!(richer.state().is_over());
    assert!(totals(&richer).iter().sum::<i64>() > totals(&game).iter().sum());

    desk.write(
        "game/tiles.toml",
        tiles.replacen("\"forest\", ports = \"E S\"", "\"meadow\", ports = \"E S\"", 1),
    );
    let stopped = reloaded(&game, &recipe);
    assert!(stopped.stopped().unwrap().reason.message().ends_with("side does not match"));
}

#[test]
fn the_order_of_the_files_entries_does_not_change_a_saved_game() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let game = finished(&recipe, 3, 4);
    desk.edit(
        "game/ruleset.toml",
        r#""cards.toml", "legends.toml","#,
        r#""legends.toml", "cards.toml","#,
    );
    assert_eq!(totals(&reloaded(&game, &recipe)), totals(&game));
}

#[test]
fn a_save_opens_under_its_own_rules_after_they_are_deleted() {
    let desk = Desk::new();
    let game = finished(&desk.copy("aetherya", "game").with_setting("scoring.conflict", -5), 2, 1);
    game.save().write(&desk.path("game.json")).unwrap();
    std::fs::remove_dir_all(desk.path("game")).unwrap();
    assert_eq!(
        totals(&Game::open(&Save::read(&desk.path("game.json")).unwrap()).unwrap()),
        totals(&game)
    );
}

#[test]
fn keeping_a_setting_changes_only_its_value() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    desk.edit("game/ruleset.toml", "default = -2", "default   =   -2 # was harsher");
    let (rules, cards) = (desk.read("game/ruleset.toml"), desk.read("game/cards.toml"));
    crate::support::keep_setting(&recipe, "scoring.conflict", -4).unwrap();
    crate::support::keep_setting(&recipe, "cards.goblin.likes.swamp", 4).unwrap();
    assert_eq!(desk.read("game/ruleset.toml"), rules.replace("=   -2 #", "=   -4 #"));
    assert_eq!(desk.read("game/cards.toml"), cards.replace("{ swamp = 3 }", "{ swamp = 4 }"));
    assert!(crate::support::keep_setting(&recipe, "scoring.conflict", 99).is_err());
}
