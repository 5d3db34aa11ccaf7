//! Advice on a fair game, and on the same game with a fault planted in it.

use serde_json::Value as Json;

use crate::support::Desk;

const TOML: &str = r#"
format = 1
id = "fair"
name = "Fair"
players = [2, 3]
categories = { stalls = {}, luck = {} }
fields.value = { type = "number", range = [0, 40] }
piles.deck = { face = "down" }
piles.offer = { per_player = true, show = "row" }
piles.won = { per_player = true }
piles.spent = {}
scoring.stalls = { field = "value", in = "won" }

[settings]
head_start = { default = 0, range = [0, 20], about = "Points for whoever starts." }
die = { default = 6, range = [2, 400], about = "The sides of the die." }
interest = { default = 0, range = [0, 10], about = "Points in each turn for whoever led after the last round." }
rounds = { default = 6, range = [6, 9], about = "The turns of each player." }
lots = { default = false, about = "Whether the starter is drawn by lot." }

[variables.leader]

[cards]
pie = { pile = "deck", value = 2, count = 30 }
cake = { pile = "deck", value = 4, count = 30 }
goose = { pile = "deck", value = 5, count = 1 }
pig = { pile = "deck", value = 5, count = 1 }
"#;

/// In each turn a player rolls for points, and keeps one of two cards.
const LUA: &str = r#"
function rules.setup(game)
  local starter = game.players[settings.lots and game:roll(#game.players) or 1]
  game:award(starter, "luck", settings.head_start)
  game:next_turn("pick", starter)
end
phases.pick = { prompt = "Pick.", actions = {} }
phases.pick.enter = function(game, player) game.deck:draw(player.offer) game.deck:draw(player.offer) end
phases.pick.actions.keep = {
  targets = function(_, player) return player.offer:cards() end,
  effect = function(game, player, card)
    card:move(player.won)
    player.offer.top:move(game.spent)
    game:award(player, "luck", game:roll(settings.die) // 2 + (game.vars.leader == player and settings.interest or 0))
    if game.turn % 2 == 1 then
      game.vars.leader = game:points(player) > game:points(player.next) and player or player.next
    end
    if game.turn > settings.rounds * #game.players then game:finish() else game:next_turn("pick") end
  end,
}
"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("fair/ruleset.toml", TOML);
    desk.write("fair/rules.lua", LUA);
    desk
}

fn findings(desk: &Desk, more: &str) -> Vec<Json> {
    desk.json(&format!("advise fair --bots greedy {more}"))["findings"].as_array().unwrap().clone()
}

#[track_caller]
fn first(desk: &Desk, more: &str, kind: &str) -> Json {
    let all = findings(desk, more);
    assert_eq!(all.first().map(|it| &it["kind"]), Some(&kind.into()), "{all:#?}");
    all[0].clone()
}

#[test]
fn nothing_is_invented_in_a_fair_game() {
    let desk = desk();
    for more in ["--seed 1", "--games 150 --players 3 --set lots=true"] {
        assert_eq!(findings(&desk, more), [Json::Null; 0], "{more}");
    }
}

#[test]
fn a_card_that_is_too_strong_gets_a_value_that_mends_it() {
    let desk = desk();
    let finding = first(&desk, "--set cards.goose.value=30", "too_strong");
    assert_eq!(finding["subject"], "goose");
    assert!(finding["text"].as_str().unwrap().contains("in place of 30, they win"), "{finding}");
    assert!(finding["change"]["cards.goose.value"].as_i64().unwrap() < 8, "{finding}");
}

#[test]
fn so_does_one_that_cannot_be_refused() {
    let desk = desk();
    desk.edit("fair/rules.lua", "return player.offer:cards()", "return { player.offer.top }");
    let all = findings(&desk, "--set cards.pig.value=30 --games 400");
    assert_eq!(all[0]["subject"], "pig", "{all:#?}");
    assert!(all[0]["change"]["cards.pig.value"].as_i64().unwrap() < 10);
    assert!(all.iter().any(|it| it["kind"] == "no_choices"), "{all:#?}");
}

#[test]
fn an_advantage_of_starting_is_found_whoever_starts() {
    let desk = desk();
    for (lots, who) in [(false, "Seat 1 wins"), (true, "Whoever starts wins")] {
        let finding = first(&desk, &format!("--set head_start=4 --set lots={lots}"), "unfair");
        assert!(finding["text"].as_str().unwrap().starts_with(who), "{finding}");
        assert!(finding["change"]["head_start"].as_i64().is_some_and(|it| it <= 1), "{finding}");
    }
}

#[test]
fn a_runaway_leader_a_dead_card_and_one_way_to_win_are_found() {
    let desk = desk();
    let runaway = findings(&desk, "--set interest=10 --set lots=true --set die=20");
    let runaway = runaway.iter().find(|it| it["kind"] == "runaway").unwrap();
    assert!(runaway["change"]["interest"].as_i64().is_some_and(|it| it < 5), "{runaway}");
    assert_eq!(first(&desk, "--set cards.pig.value=0", "dead")["subject"], "pig");
    let lopsided = findings(&desk, "--set die=400 --games 40");
    assert!(lopsided.iter().any(|it| it["kind"] == "one_strategy" && it["subject"] == "luck"));
}

#[test]
fn a_missed_aim_gets_the_setting_that_meets_it() {
    let desk = desk();
    desk.write("fair/ruleset.toml", format!("{TOML}\n[aims]\nturns.at_least = 17"));
    let finding = first(&desk, "--games 60", "missed_aim");
    assert_eq!(finding["change"], serde_json::json!({ "rounds": 9 }));
    assert_eq!(finding, first(&desk, "--games 60 --threads 3", "missed_aim"));
}

#[test]
fn a_comparison_opens_with_what_the_changed_card_does_for_its_holder() {
    let report = desk().json("compare fair --bots greedy --games 200 --with cards.goose.value=30");
    let opening = report["summary"][0].as_str().unwrap();
    assert!(
        opening.starts_with("A player has Goose in") && opening.contains("it wins 100.0%"),
        "{opening}"
    );
}

/// A bonus for having the goose, of which there is one.
const ROAST: &str =
    "scoring.roast = { each = 'goose', in = 'won', points = 1, category = 'stalls' }\n[settings]";

#[test]
fn a_scoring_rule_that_is_too_strong_or_dead_is_found_and_leads_a_comparison() {
    let desk = desk();
    desk.edit("fair/ruleset.toml", "[settings]", ROAST);
    let all = findings(&desk, "--set scoring.roast.points=30");
    let finding = all.iter().find(|it| it["kind"] == "too_strong" && it["subject"] == "roast");
    assert!(finding.is_some(), "{all:#?}");
    assert!(all[0]["change"]["scoring.roast.points"].as_i64().is_some_and(|it| it < 6), "{all:#?}");
    let dead = first(&desk, "--set scoring.roast.points=0", "dead");
    assert!(dead["change"]["scoring.roast.points"].as_i64().is_some_and(|it| it > 0), "{dead}");

    let report = desk.json("compare fair --bots greedy --games 200 --with scoring.roast.points=30");
    let opening = report["summary"][0].as_str().unwrap();
    assert!(opening.starts_with("A player scores for Roast in"), "{opening}");
}

#[test]
fn the_commands_that_a_finding_suggests_can_be_run() {
    let desk = desk();
    desk.edit("fair/ruleset.toml", "[settings]", &ROAST.replace("points = 1", "points = 30"));
    let advice = desk.run("advise fair --bots greedy --games 150").stdout.replace('\'', "");
    for command in ["sweep", "tune"] {
        let flags =
            advice.lines().find_map(|line| line.split_once(&format!("{command} "))).unwrap().1;
        desk.json(&format!("{command} fair --bots greedy --games 4 {flags}"));
    }
}

#[test]
fn faults_that_are_planted_in_the_ways_to_play_are_found() {
    let desk = Desk::new();
    let advise =
        |game: &str| desk.json(&format!("advise {game} --players 2 --bots greedy --games 150"));
    assert_eq!(advise("pass-the-hand")["findings"], serde_json::json!([]));
    let planted = [
        ("pass-the-hand", "scoring.pies.times", 40, "one_strategy"),
        ("pass-the-hand", "scoring.pies.times", 0, "dead"),
        ("engine", "cards.castle.cost", 4, "too_strong"),
    ];
    for (game, key, value, kind) in planted {
        let all = advise(&format!("{game} --set {key}={value}"))["findings"].clone();
        let is_it =
            |it: &Json| it["kind"] == kind && key.contains(it["subject"].as_str().unwrap_or("?"));
        assert!(all.as_array().unwrap().iter().any(is_it), "{key}: {all:#}");
    }
}
