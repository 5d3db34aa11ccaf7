//! The command-line contract.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::support::Desk;

#[test]
fn list_names_the_bundled_rulesets_and_variants() {
    let listing = Desk::new().run("list").stdout;
    for name in ["aetherya", "hunters-gatherers", "tic-tac-toe", "edition-2020"] {
        assert!(listing.contains(name), "{listing}");
    }
}

#[test]
fn play_is_repeatable_and_replay_agrees_with_it() {
    let desk = Desk::new();
    for ruleset in ["aetherya", "hunters-gatherers", "tic-tac-toe"] {
        let command =
            format!("play {ruleset} --players 2 --bots greedy,random --seed 5 --save game.json");
        let mut played = desk.json(&command);
        assert_eq!(played, desk.json(&command));
        assert_eq!(played["finished"], true);
        for score in played["scores"].as_array().unwrap() {
            let sum: i64 =
                score["categories"].as_object().unwrap().values().filter_map(Json::as_i64).sum();
            assert_eq!(score["total"], sum);
        }
        played["stopped"] = Json::Null;
        assert_eq!(desk.json("replay game.json"), played);
    }
    assert_ne!(
        desk.json("play aetherya --seed 1")["scores"],
        desk.json("play aetherya --seed 2")["scores"]
    );
}

#[test]
fn replay_takes_other_settings_or_rules_and_exits_0_if_it_stops() {
    let desk = Desk::new();
    let conflicts = |result: Json| result["scores"][0]["categories"]["conflicts"].as_i64().unwrap();
    let usual = conflicts(desk.json("play aetherya --players 4 --seed 1 --save game.json"));
    assert!(usual < 0);
    assert_eq!(conflicts(desk.json("replay game.json --set scoring.conflict=-4")), 2 * usual);
    desk.json("new mine --from aetherya");
    desk.edit("mine/rules.lua", "card.face_up and card.locked", "card.face_up");
    let stopped = desk.json("replay game.json --rules mine");
    assert_eq!(stopped["stopped"]["action"], stopped["actions"].as_i64().unwrap() + 1);
    assert!(stopped["stopped"]["reason"].as_str().unwrap().contains("rules.lua:"));
    assert_eq!((&stopped["finished"], &stopped["winners"]), (&json!(false), &json!([])));
}

#[test]
fn new_never_overwrites() {
    let desk = Desk::new();
    desk.write("mine/notes.txt", "precious");
    assert!(desk.refusal("new mine --from aetherya").contains("exists already"));
}

#[test]
fn score_goes_on_after_a_bad_line_and_exits_1() {
    let desk = Desk::new();
    let good = r#"{"players": 2, "turns": []}"#;
    desk.write("all.jsonl", format!("{good}\n{{oops\n\n{{\"players\": 2, \"truns\": []}}\n{{\"players\": 9, \"turns\": []}}\n{good}\n"));
    let run = desk.run("score hunters-gatherers all.jsonl --json");
    let lines: Vec<Json> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.status, lines.len()), (Some(1), 5));
    assert!(
        lines[0] == lines[4]
            && lines[0]["scores"][1]["total"] == 0
            && lines[0]["facts"].is_object()
    );
    for (line, part) in [(1, "all.jsonl:2"), (2, "did you mean \"turns\"?"), (3, "1 to 5 players")]
    {
        assert!(lines[line]["error"].as_str().unwrap().contains(part), "{}", lines[line]);
    }
}

#[test]
fn score_reads_toml() {
    let desk = Desk::new();
    let rest = "['?', '?', '?', '?'],".repeat(3);
    desk.write("one.toml", format!("[[players]]\nkingdom = [['elf', 'elf', 'forest', '?'], {rest}]\nlegends = ['four-tribes']"));
    let scored = desk.json("score aetherya one.toml");
    assert_eq!(
        (&scored["scores"][0]["total"], &scored["facts"]),
        (&json!(6), &json!({ "legends_met": [["two-elves"]] }))
    );
}

#[test]
fn render_draws_svg_and_png_and_names_stay_text() {
    let desk = Desk::new();
    desk.json("play tic-tac-toe --save game.json");
    desk.edit("game.json", "Player 1 (random)", "<script>Zoë & co");
    desk.json("render game.json --out table.svg");
    desk.json("render game.json --out table.png");
    assert!(desk.read("table.svg").contains("&lt;script&gt;Zoë &amp; co"));
    assert!(std::fs::read(desk.path("table.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_wrong_command_line_exits_2_and_bad_input_1() {
    let desk = Desk::new();
    desk.write("other.json", "{}");
    desk.write("newer.json", r#"{"tilewright_save": 99, "rules": "anything"}"#);
    for wrong in [
        "",
        "dance",
        "play",
        "play aetherya --bots clever",
        "play aetherya --set oops",
        "play aetherya --players two",
        "render x --out x.gif",
    ] {
        assert_eq!(desk.run(wrong).status, Some(2), "{wrong}");
    }
    for (bad, part) in [
        ("play aetheria", "did you mean \"aetherya\"?"),
        ("play aetherya --players 5", "is for 2 to 4 players"),
        ("replay missing.json", "no such file"),
        ("replay other.json", "not a Tilewright save"),
        ("replay newer.json", "update Tilewright"),
    ] {
        assert!(desk.refusal(bad).contains(part), "{bad}");
    }
}

#[test]
fn a_person_plays_in_the_terminal() {
    let desk = Desk::new();
    let mut command = desk.command("play tic-tac-toe --bots human --json");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"9\nundo\nnonsense\n1\n3\n1\n2\n1\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let result: Json = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&result["actions"], &result["winners"]), (&json!(5), &json!([0])));
    assert!(String::from_utf8(output.stderr).unwrap().contains("Mark: row 1, column 3 (+1)"));
}

#[test]
fn completions_know_the_commands() {
    assert!(Desk::new().run("completions bash").stdout.contains("replay"));
}

#[test]
fn no_output_replaces_a_file_of_the_rules() {
    let desk = Desk::new();
    desk.copy("tic-tac-toe", "game");
    let before = desk.read("game/rules.lua");
    for command in [
        "play game --save",
        "simulate game --csv",
        "simulate game --html",
        "sweep game --vary x --html",
        "export game --out",
        "print game --out",
        "pack game --out",
        "host game --port 0 --save",
    ] {
        assert_ne!(desk.run(&format!("{command} game/rules.lua")).status, Some(0), "{command}");
        assert_eq!(desk.read("game/rules.lua"), before, "{command}");
    }
}
