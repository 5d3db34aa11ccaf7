use serde_json::{Value as Json, json};
use tilewright::game::{Game, Save};
use tilewright::view::Scene;

use crate::support::Desk;

fn tic_tac_toe_with(old: &str, new: &str) -> (Desk, usize) {
    let desk = Desk::new();
    desk.copy("tic-tac-toe", "game");
    let line = desk.edit("game/rules.lua", old, new);
    (desk, line)
}

/// The one fault that a failed check reports: its message and its save.
fn fault(desk: &Desk) -> (String, Save) {
    let run = desk.run("check game --games 30 --json");
    assert_eq!(run.status, Some(1), "{run:?}");
    let report: Json = serde_json::from_str(&run.stdout).unwrap();
    let [fault] = &report["faults"].as_array().unwrap()[..] else { panic!("{report}") };
    let save = Save::read(&desk.path(fault["save"].as_str().unwrap())).unwrap();
    (fault["error"].as_str().unwrap().to_owned(), save)
}

#[test]
fn the_bundled_rules_have_no_warnings() {
    for rules in [
        "tic-tac-toe",
        "aetherya --variant advanced --variant solo --variant halflings",
        "hunters-gatherers --variant edition-2020 --variant totem --variant wild-woods",
    ] {
        assert_eq!(Desk::new().json(&format!("check {rules}"))["warnings"], json!([]));
    }
}

#[test]
fn an_error_in_an_effect_and_a_dead_end_come_with_saves_that_repeat_them() {
    for (old, new, words) in [
        ("return game:finish()", "return game:finsh()", "did you mean \"finish\"?"),
        ("otherwise = function", "otherwise = nil and function", "dead end"),
    ] {
        let (desk, _) = tic_tac_toe_with(old, new);
        let (error, save) = fault(&desk);
        assert!(error.contains(words) && error.contains("rules.lua:"), "{error}");
        assert_eq!(Game::open(&save).unwrap().stopped().unwrap().reason.summary(), error);
    }
}

#[test]
fn errors_in_what_the_table_shows_are_found_in_mid_game() {
    for hook in ["status", "score"] {
        let rule =
            format!("function rules.{hook}(game) assert(game.turn ~= 3, 'oops') end phases.mark =");
        let (desk, line) = tic_tac_toe_with("phases.mark =", &rule);
        let (error, save) = fault(&desk);
        assert!(error.contains(&format!("rules.lua:{line}")), "{error}");
        let game = Game::open(&save).unwrap();
        assert!(Scene::new(&game, Some(0), 1.0).is_err() || game.standings().is_err());
    }
}

#[test]
fn a_game_that_never_ends_fails_but_a_long_one_only_warns() {
    let desk = Desk::new();
    desk.write("game/ruleset.toml", "id = 'g'\nname = 'G'\nplayers = [1, 1]\nmax_actions = 20\n");
    let rules = |last_turn: u32| {
        format!(
            "function rules.setup(game) game:go('wait') end
             phases.wait = {{ actions = {{ pass = {{ effect = function(game)
               if game.turn == {last_turn} then game:finish() else game:next_turn('wait') end
             end }} }} }}"
        )
    };
    desk.write("game/rules.lua", rules(0));
    let (error, save) = fault(&desk);
    assert!(error.contains("never ends") && save.actions() == 20, "{error}");
    for last_turn in [21, 100] {
        desk.write("game/rules.lua", rules(last_turn));
        assert!(desk.json("check game")["warnings"][0].as_str().unwrap().contains("max_actions"));
    }
}

#[test]
fn a_setting_that_is_read_inside_backticks_is_in_use() {
    let desk = Desk::new();
    let setting = "add.settings.goal = { default = 1, range = [0, 2], about = '' }";
    let lua = "lua = 'function rules.status() return `Goal: {settings.goal}` end'";
    desk.write("mod.toml", format!("extends = 'tic-tac-toe'\n{setting}\n{lua}"));
    let report = desk.json("check tic-tac-toe --variant mod.toml --games 0");
    assert_eq!(report["warnings"], serde_json::json!([]));
}

#[test]
fn unused_settings_uncalled_rules_and_misfit_tiles_are_warnings_at_their_lines() {
    let desk = Desk::new();
    desk.write(
        "mod.toml",
        r#"extends = "hunters-gatherers"
add.settings.scoring.idle = { default = 1, range = [0, 2], about = "" }
add.terrains.lava.colour = "\u0023ff0000"
add.tiles.volcano = { pile = "land", zones = [{ terrain = "lava", ports = "N E S W" }] }
lua = "function rules.tiebraek() return 1 end"
"#,
    );
    let report = desk.json("check hunters-gatherers --variant mod.toml --games 0");
    let warnings = report["warnings"].as_array().unwrap();
    let expected = [(2, "scoring.idle"), (5, "did you mean \"tiebreak\"?"), (4, "fits nowhere")];
    assert_eq!(warnings.len(), expected.len(), "{report}");
    for (warning, (line, words)) in warnings.iter().filter_map(Json::as_str).zip(expected) {
        assert!(
            warning.contains(&format!("mod.toml:{line}:")) && warning.contains(words),
            "{warning}"
        );
    }
}
