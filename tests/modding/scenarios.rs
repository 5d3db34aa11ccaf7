use tilewright::bots::Bot;
use tilewright::ruleset::{Ruleset, Source, Variant, bundled_names};
use tilewright::scenario::{run_scenarios, write_scenario};

use crate::support::{Desk, bot_game};

#[test]
fn every_bundled_ruleset_and_variant_has_scenarios_that_pass() {
    let desk = Desk::new();
    for name in bundled_names() {
        let report = desk.json(&format!("test {name}"));
        assert!(report["passed"].as_u64().unwrap() >= 3, "{name}");
        let variants = Variant::available(&Source::Bundled(name));
        for variant in variants.iter().filter(|variant| variant.source.path().is_none()) {
            assert!(report.to_string().contains(&format!("\"{}: ", variant.id)), "{}", variant.id);
        }
    }
    desk.json("test aetherya --variant solo --variant advanced");
    desk.json("test hunters-gatherers --variant edition-2020");
}

#[test]
fn a_changed_number_fails_the_scenario_that_pins_it_at_its_line() {
    let desk = Desk::new();
    desk.json("new game --from aetherya");
    desk.json("test game");
    desk.edit("game/ruleset.toml", "default = -2", "default = -3");
    let line = desk.edit("game/scenarios/scoring.toml", "conflicts = -8", "conflicts = -8");
    for command in ["test game", "test aetherya --set scoring.conflict=-3"] {
        let message = desk.refusal(command);
        assert!(message.contains(&format!("scenarios/scoring.toml:{line}:")), "{message}");
        assert!(message.contains("\"conflicts\" of player 1 should be -8, but is -12"));
    }
}

#[test]
fn each_kind_of_expectation_and_each_mistake_in_a_scenario_fails_clearly() {
    let desk = Desk::new();
    desk.copy("tic-tac-toe", "game");
    for (body, words) in [
        ("expect.scores = [{ line = 0 }]", "did you mean \"lines\"?"),
        ("expect.scores = [{}, {}, { total = 0 }]", "there is no player 3"),
        ("expect.legal = [\"mark board/1,1\"]", "\"mark board/2,1\" is legal too"),
        ("expect.allowed = [\"mark board/4,1\"]", "should be legal"),
        ("expect.refused = [\"mark board/1,1\"]", "should be refused"),
        ("expect.to_act = 2", "should be 2, but is 1"),
        ("expect.finished = true", "should be true, but is false"),
        ("expect.winners = [1]", "should be [1], but is [1,2]"),
        ("expect.facts.x = 1", "there is no fact \"x\""),
        ("expect.error = \"full\"", "but there is none"),
        ("expect = {}", "expects nothing"),
        ("expect.scroes = []", "did you mean \"scores\"?"),
        ("play = [\"mrak board/1,1\"]\nexpect.to_act = 2", "did you mean \"mark board/1,1\"?"),
        ("drawn.deck = []\nexpect.to_act = 1", "there is no pile \"deck\""),
        ("variants = [\"gone\"]\nexpect.to_act = 1", "there is no variant \"gone\""),
        ("position = {}\nexpect.to_act = 1", "does not read positions"),
    ] {
        desk.write("game/scenarios/x.toml", format!("[[scenario]]\nname = \"x\"\n{body}\n"));
        let message = desk.refusal("test game");
        assert!(message.contains(words) && message.contains("x.toml:"), "{body}: {message}");
    }
    desk.write("game/scenarios/x.toml", "format = 2\nfuture = true\n");
    assert!(desk.refusal("test game").contains("newer format"));
}

#[test]
fn the_first_format_still_passes() {
    let desk = Desk::new();
    desk.copy("tic-tac-toe", "game");
    let more = "pile = \"spare\"\n[piles.spare]\n[settings.bonus]\ndefault = 0\nrange = [0, 1]\nabout = \"\"";
    desk.write("game/ruleset.toml", desk.read("game/ruleset.toml") + more);
    desk.write("game/scenarios/rules.toml", include_str!("samples/scenarios-format-1.toml"));
    assert_eq!(desk.json("test game")["passed"], 2);
}

#[test]
fn any_moment_of_any_game_can_be_written_as_a_scenario_that_passes() {
    for (name, variants) in [
        ("tic-tac-toe", &[][..]),
        ("aetherya", &["advanced", "halflings"]),
        ("hunters-gatherers", &["edition-2020"]),
    ] {
        let desk = Desk::new();
        let recipe = desk.copy(name, "game");
        let recipe = variants.iter().fold(recipe, |recipe, id| recipe.with_variant(id).unwrap());
        let ruleset = Ruleset::load(&recipe).unwrap();
        let mut game = bot_game(ruleset.clone(), 2, "random", u64::MAX);
        Bot::play_on(&mut game).unwrap();
        let mut paths = Vec::new();
        for position in [0, game.length() / 2, game.length()] {
            game.go_to(position);
            paths.push(write_scenario(&game, "A \"saved\" table/../é").unwrap());
        }
        paths.dedup();
        assert_eq!(paths.len(), 3, "no file is overwritten");
        let results = run_scenarios(&ruleset);
        assert_eq!(results.iter().filter(|result| result.name.contains("\"saved\"")).count(), 3);
        assert_eq!(results.iter().find_map(|result| result.failure.as_ref()), None);
    }
}

#[test]
fn a_written_scenario_keeps_changed_settings_and_stacked_cards() {
    let desk = Desk::new();
    let recipe = desk.copy("hunters-gatherers", "game").with_setting("scoring.mammoth", 7);
    let mut game = bot_game(Ruleset::load(&recipe).unwrap(), 3, "random", 1);
    game.draw_next("land-61").unwrap();
    Bot::play_on(&mut game).unwrap();
    let text = std::fs::read_to_string(write_scenario(&game, "Stacked").unwrap()).unwrap();
    assert!(text.contains("{ next = \"land-61\" }") && text.contains("\"scoring.mammoth\" = 7"));
    desk.json("test game");
}
