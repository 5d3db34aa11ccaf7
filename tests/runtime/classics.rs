//! Hex and Goofspiel, move by move beside OpenSpiel's.

use std::path::Path;
use std::process::Command;

use serde_json::{Value as Json, json};
use tilewright::ruleset::{Recipe, Ruleset};

use crate::play::{act, legal};
use crate::support::{Desk, Run, bot_game, repository};

fn open_spiel() -> Json {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("open-spiel");
    if !folder.exists() {
        let pip = ["-m", "pip", "install", "--no-deps", "open_spiel==2.0.2", "--target"];
        assert_eq!(Run::of(Command::new("python3").args(pip).arg(&folder)).status, Some(0));
    }
    let script = repository("tests/runtime/open_spiel.py");
    let run = Run::of(Command::new("python3").arg(script).env("PYTHONPATH", folder));
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
}

fn list(list: &Json) -> &[Json] {
    list.as_array().unwrap()
}

fn number(number: &Json) -> u64 {
    number.as_f64().unwrap() as u64
}

#[test]
#[ignore = "installs OpenSpiel with pip"]
fn hex_and_goofspiel_agree_with_open_spiel_move_by_move() {
    let theirs = open_spiel();
    for played in list(&theirs["hex"]) {
        let size = number(&played["size"]);
        let recipe = Recipe::find("hex").unwrap().with_setting("board.size", size);
        let mut game = bot_game(Ruleset::load(&recipe).unwrap(), 2, "random", 1);
        let name = |cell: &Json| {
            format!("place board/{},{}", number(cell) % size + 1, number(cell) / size + 1)
        };
        for step in list(&played["moves"]) {
            assert_eq!(legal(&game), Vec::from_iter(list(&step["legal"]).iter().map(name)));
            act(&mut game, &name(&step["chosen"]));
        }
        let winner = list(&played["returns"]).iter().position(|it| it.as_f64() == Some(1.0));
        assert_eq!(game.standings().unwrap().winners, [winner.unwrap()]);
    }

    let desk = Desk::new();
    desk.copy("goofspiel", "game");
    desk.write(
        "game/scenarios/rules.toml",
        list(&theirs["goofspiel"]).iter().map(scenarios).collect::<String>(),
    );
    let run = desk.run("test game");
    assert_eq!(run.status, Some(0), "{run:?}");
}

/// One scenario for the choices of each move, and one for the result.
fn scenarios(played: &Json) -> String {
    let prizes =
        Vec::from_iter(list(&played["prizes"]).iter().map(|it| (number(it) + 1).to_string()));
    let (players, mut play) = (list(&played["returns"]).len(), Vec::new());
    let scenario = |play: &[String], expect: String| {
        let (prizes, play) = (json!(prizes), json!(play));
        format!(
            "[[scenario]]\nname = 'a'\nplayers = {players}\ndrawn.prizes = {prizes}\nplay = {play}\n{expect}\n"
        )
    };
    let (mut text, mut left) = (String::new(), vec![91; players]);
    for round in list(&played["rounds"]) {
        for (seat, left) in left.iter_mut().enumerate() {
            let name = |card: &Json| format!("bid hand#{}/{}", seat + 1, number(card) + 1);
            let legal = Vec::from_iter(list(&round["legal"][seat]).iter().map(name));
            text += &scenario(&play, format!("expect.legal = {}", json!(legal)));
            play.push(name(&round["chosen"][seat]));
            *left -= number(&round["chosen"][seat]) + 1;
        }
    }
    // OpenSpiel plays the last cards by itself.
    play.extend(left.iter().zip(1..).map(|(card, seat)| format!("bid hand#{seat}/{card}")));
    let totals = Vec::from_iter(
        list(&played["returns"]).iter().map(|it| format!("{{ total = {} }}", number(it))),
    );
    text + &scenario(
        &play,
        format!("expect.finished = true\nexpect.scores = [{}]", totals.join(", ")),
    )
}
