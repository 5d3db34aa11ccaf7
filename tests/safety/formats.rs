//! What a release has stored opens in every later one. The files in `samples` never change.

use serde_json::Value as Json;

use crate::support::{Desk, repository};

/// A desk that holds the samples, and nothing else that they could lean on.
fn with_samples() -> Desk {
    let desk = Desk::new();
    tilewright::ruleset::Source::at(&repository("tests/safety/samples"))
        .copy_to(&desk.path("old"))
        .unwrap();
    desk
}

fn totals(result: &Json) -> Vec<i64> {
    result["scores"]
        .as_array()
        .unwrap()
        .iter()
        .map(|score| score["total"].as_i64().unwrap())
        .collect()
}

/// Each frozen save of format 1, the game that it is of, and its final scores.
const SAVES: [(&str, &str, &[i64]); 10] = [
    ("tic-tac-toe", "tic-tac-toe", &[1, 0]),
    ("aetherya", "aetherya", &[12, 26]),
    ("advanced", "aetherya", &[21, 34, 28]),
    ("solo", "aetherya", &[64]),
    ("halflings", "aetherya", &[32, 23]),
    ("grand-kingdom", "aetherya", &[46, 33]),
    ("hunters-gatherers", "hunters-gatherers", &[68, 45]),
    ("edition-2020", "hunters-gatherers", &[72, 42, 63]),
    ("totem", "hunters-gatherers", &[68, 45]),
    ("wild-woods", "hunters-gatherers", &[119, 85]),
];

#[test]
fn a_save_of_each_game_and_variant_opens_under_its_own_rules_and_under_todays() {
    let desk = with_samples();
    for (name, game, scores) in SAVES {
        for rules in [String::new(), format!("--rules {game}")] {
            let result = desk.json(&format!("replay old/saves-1/{name}.json {rules}"));
            assert_eq!(
                (&result["finished"], &result["stopped"]),
                (&true.into(), &Json::Null),
                "{name}"
            );
            assert_eq!(totals(&result), scores, "{name} {rules}");
        }
    }
}

#[test]
fn a_ruleset_of_format_1_plays_the_same_game() {
    let desk = with_samples();
    assert_eq!(desk.json("test old/ruleset-1")["passed"], 1);
    assert_eq!(
        totals(&desk.json("play old/ruleset-1 --players 3 --bots random --seed 1")),
        [-43, -64, -106]
    );
}

#[test]
fn a_designers_own_names_win_over_later_ones() {
    let desk = with_samples();
    assert_eq!(totals(&desk.json("play old/own-names --bots greedy")), [22, 11]);
    for command in ["check old/own-names", "export old/own-names --out cards.csv"] {
        assert_eq!(desk.run(command).status, Some(0), "{command}");
    }
}

#[test]
fn mods_of_format_1_still_fit_the_bundled_games() {
    let desk = with_samples();
    let with = |save: &str, game: &str, variant: &str| {
        totals(&desk.json(&format!(
            "replay old/saves-1/{save}.json --rules {game} --variant old/{variant}"
        )))
    };
    assert_eq!(with("aetherya", "aetherya", "mod-1.toml"), [36, 46]);
    assert_eq!(with("hunters-gatherers", "hunters-gatherers", "mod-1"), [88, 61]);
}

#[test]
fn a_newer_format_asks_for_an_update() {
    let desk = with_samples();
    for (file, marker, command) in [
        (
            "saves-1/tic-tac-toe.json",
            "\"tilewright_save\": ",
            "replay old/saves-1/tic-tac-toe.json",
        ),
        ("ruleset-1/scenarios/rounds.toml", "format = ", "test old/ruleset-1"),
        ("ruleset-1/ruleset.toml", "format = ", "play old/ruleset-1"),
        ("mod-1.toml", "format = ", "play aetherya --variant old/mod-1.toml"),
    ] {
        desk.edit(&format!("old/{file}"), &format!("{marker}1"), &format!("{marker}99"));
        let run = desk.run(command);
        let said = run.stdout + &run.stderr;
        assert!(run.status == Some(1) && said.contains("update Tilewright"), "{file}: {said}");
    }
}
