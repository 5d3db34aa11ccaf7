use serde_json::json;

use crate::games::{DICE, write};
use crate::support::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    write(&desk, DICE);
    desk
}

#[test]
fn a_sweep_plays_the_same_deals_at_every_point() {
    let sweep =
        desk().json("sweep dice --bots random --vary head_start=0..2 --vary sides=4,8 --games 30");
    let points = sweep["points"].as_array().unwrap();
    assert_eq!(points.len(), 6);
    assert_eq!(points[5]["settings"], json!({ "head_start": 2, "sides": 8 }));
    let score = |point: usize| points[point]["figures"]["mean_score"]["mean"].as_f64().unwrap();
    assert!((score(5) - score(1) - 2.0).abs() < 1e-9 && score(1) > score(0));
}

#[test]
fn mistakes_are_met_before_any_game_is_played() {
    let desk = desk();
    let refusal = |arguments: &str| desk.refusal(&format!("{arguments} --games 1000000000"));
    assert!(refusal("sweep dice --vary sieds").contains("did you mean \"sides\""));
    assert!(refusal("sweep dice --vary sides=1..5").contains("outside the range"));
    assert!(refusal("sweep dice --vary sides --vary sides").contains("twice"));
    assert!(refusal("sweep dice --vary sides --figure turn").contains("did you mean \"turns\""));
    assert!(refusal("tune dice --vary sides --aim equal-seats").contains("one player"));
    assert!(
        refusal("tune dice --vary sides --aim turns=1 --out dice/ruleset.toml").contains("exists")
    );
}

#[test]
fn tune_finds_equal_seats() {
    let command = "tune dice --bots random --players 2 --set head_start=4 --vary head_start --aim equal-seats";
    let tuning = desk().json(command);
    assert_eq!((&tuning["settings"], &tuning["met"]), (&json!({ "head_start": 0 }), &json!(true)));
}

#[test]
fn tune_confirms_on_fresh_deals_and_writes_a_mod() {
    let desk = desk();
    let tuning = desk
        .json("tune dice --bots random --set sides=10 --vary target --aim seat.1.win_rate=40% --out fair.toml");
    assert_eq!(tuning["settings"], json!({ "target": 7 }));
    let tried = tuning["tried"].as_array().unwrap();
    let searched = tried.iter().find(|point| point["settings"] == tuning["settings"]).unwrap();
    assert!(tried.len() < 30);
    assert_ne!(searched["figures"], tuning["confirmation"]["figures"]);
    let modded = desk.json("simulate dice --bots random --variant fair.toml");
    assert_eq!(modded["figures"]["seat.1.win_rate"], searched["figures"]["seat.1.win_rate"]);
}

#[test]
fn tune_says_when_the_aim_is_out_of_reach() {
    let tuning =
        desk().json("tune dice --bots random --vary sides=2..8 --aim mean_score=30 --games 100");
    assert_eq!((&tuning["settings"], &tuning["met"]), (&json!({ "sides": 8 }), &json!(false)));
}
