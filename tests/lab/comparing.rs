//! What a change does: scored again, played again, stopped early and kept.

use tilewright::bots::Bot;
use tilewright::lab::{Study, Trend};

use crate::games::{DICE, assert_says, compare, load, load_with, one_turn_each, plan, run, write};
use crate::support::Desk;

const GREEDY: [Bot; 2] = [Bot::Greedy; 2];
const RANDOM: [Bot; 2] = [Bot::Random; 2];

/// A player takes 3 points, or the jackpot.
fn two_ways() -> String {
    one_turn_each(
        "safe = turn(function(game, player) game:award(player, 'pips', 3) end),
         bold = turn(function(game, player) game:award(player, 'gifts', settings.jackpot) end)",
    )
}

#[test]
fn rescoring_keeps_the_choices_that_adapting_players_change() {
    let [base, changed] = [10, 1].map(|jackpot| load(&two_ways(), &[("jackpot", jackpot)]));
    let rescored = run(Study::rescore(base.clone(), changed.clone(), plan(&GREEDY, 50, 1)));
    assert!(rescored.played().starts_with("The same games, scored under the new rules"));
    assert_says(&rescored, "The mean score falls from 10.00 to 1.00");
    let adapted = compare(&base, &changed, plan(&GREEDY, 50, 1));
    assert!(adapted.played().starts_with("Players who adapt"));
    assert_says(&adapted, "The mean score falls from 10.00 to 3.00");
}

#[test]
fn random_players_do_not_adapt_so_both_answers_agree() {
    let desk = Desk::new();
    for change in
        ["aetherya --with scoring.conflict=-4", "hunters-gatherers --with scoring.forest=9"]
    {
        let [rescored, adapted] = ["--rescore", ""]
            .map(|how| desk.json(&format!("compare {change} --bots random --games 10 {how}")));
        assert_eq!(rescored["changed"]["figures"], adapted["changed"]["figures"]);
        assert_eq!(rescored["mean_score"], adapted["mean_score"]);
        assert_ne!(rescored["mean_score"]["difference"], 0.0);
    }
}

#[test]
fn games_that_a_change_plays_differently_are_not_scored_again() {
    let without_bold = two_ways().replace("bold =", "daring =");
    let [base, changed] = [two_ways(), without_bold].map(|lua| load(&lua, &[("jackpot", 10)]));
    let findings = run(Study::rescore(base, changed, plan(&GREEDY, 20, 1)));
    assert_says(&findings, "20 of 20 games cannot be scored again");
    assert!(findings.tables().is_empty());

    let other_deck = "compare aetherya --bots random --with deck.copies=3 --games 5 --rescore";
    assert_eq!(Desk::new().json(other_deck)["changed"]["not_repeated"], 5);
}

#[test]
fn rescoring_gives_each_choice_the_dice_that_it_was_made_for() {
    let lua = |extra: &str| {
        format!(
            "function rules.setup(game) game:go('roll') end
            phases.roll = {{ actions = {{ roll = {{ effect = function(game, player)
              game:award(player, 'pips', game:roll(6)) game:go('rest') end }} }} }}
            phases.rest = {{ actions = {{ rest = {{ effect = function(game) {extra}
              if game.turn == 6 then game:finish() else game:next_turn('roll') end end }} }} }}"
        )
    };
    let rescored = |changed: String| {
        run(Study::rescore(load(&lua(""), &[]), load(&changed, &[]), plan(&RANDOM, 20, 1)))
    };
    let findings = rescored(lua("game:roll(6)"));
    let change = &findings.comparison().unwrap().mean_score;
    assert_eq!((change.difference, change.base), (0.0, change.changed));
    let two_dice = lua("").replace("game:go('rest')", "game:roll(6) game:go('rest')");
    assert_says(&rescored(two_dice), "20 of 20 games cannot be scored again");
}

#[test]
fn the_order_of_the_cards_in_the_toml_does_not_matter_to_rescoring() {
    let lua = one_turn_each(
        "draw = turn(function(game, player)
          game:award(player, 'pips', game.pack:draw(game.spent).kind == 'ace' and 5 or 1) end)",
    );
    let [base, changed] = [["ace", "two"], ["two", "ace"]].map(|kinds| {
        let cards =
            kinds.map(|kind| format!("[cards.{kind}]\npile = 'pack'\ncount = 3\n")).concat();
        load_with(&format!("[piles.pack]\nface = 'down'\n[piles.spent]\n{cards}"), &lua, &[])
    });
    let findings = run(Study::rescore(base, changed, plan(&RANDOM, 20, 1)));
    assert_eq!(findings.comparison().unwrap().mean_score.difference, 0.0);
    assert!(!findings.summary().concat().contains("cannot be scored again"));
}

#[test]
fn means_and_their_difference_are_over_the_same_deals_and_failures_come_first() {
    let failing = |rolls: &str| {
        DICE.replace("\"pips\", pips)", &format!("'pips', pips + 1) assert({rolls})"))
    };
    let alone = || plan(&[Bot::Random], 300, 1);
    let findings = compare(&load(DICE, &[]), &load(&failing("pips < 6"), &[]), alone());
    let change = &findings.comparison().unwrap().mean_score;
    assert!(change.difference == 1.0 && (change.changed - change.base - 1.0).abs() < 1e-9);
    assert!((change.base - 3.0).abs() < 0.2, "the base's sixes are left out too");
    assert!(findings.summary()[0].starts_with("A rule failed"));
    assert_says(&findings, "that could be played under both");

    let findings = compare(&load(DICE, &[]), &load(&failing("pips < 2"), &[]), alone());
    assert_eq!(findings.summary().len(), 1);
    assert!(findings.comparison().unwrap().headlines()[0].starts_with("A rule failed"));
    assert!(!findings.html().contains("<svg"));
}

#[test]
fn until_clear_stops_at_a_clear_change_or_one_too_small_to_matter() {
    let desk = Desk::new();
    write(&desk, DICE);
    let command = |change| {
        format!("compare dice --bots random --with {change} --games 1000000 --until-clear")
    };
    let clear = desk.json(&command("sides=12"));
    assert!(clear["games"].as_u64().unwrap() < 200 && clear["mean_score"]["clear"] == true);
    assert_eq!(clear, desk.json(&format!("{} --threads 3 --no-cache", command("sides=12"))));
    let nothing = desk.json(&command("wasted_rolls=1"));
    assert!(nothing["games"].as_u64().unwrap() < 20_000);
    assert!(nothing["summary"].to_string().contains("too little to matter"));
    assert_eq!(desk.run(&format!("{} --shard 1/2", command("sides=12"))).status, Some(2));
}

#[test]
fn kept_games_change_no_result_even_when_their_file_is_damaged() {
    let desk = Desk::new();
    write(&desk, &two_ways());
    let command = "compare dice --players 2 --bots greedy --with jackpot=5 --games";
    let fresh = |games| desk.json(&format!("{command} {games} --no-cache"));
    let kept = |games| desk.json(&format!("{command} {games}"));
    let files = || desk.path("home/lab-cache").read_dir().unwrap().map(|it| it.unwrap().path());
    assert_eq!(kept(20), fresh(20));
    assert_eq!(files().count(), 2);
    assert_eq!([kept(10), kept(40)], [fresh(10), fresh(40)]);
    for file in files() {
        let damaged = std::fs::read_to_string(&file).unwrap().replace("[3,0]", "[4,0]");
        std::fs::write(file, damaged).unwrap();
    }
    assert_eq!(kept(40), fresh(40));
    desk.edit("dice/rules.lua", "'pips', 3", "'pips', 4");
    assert_eq!(kept(40), fresh(40));
    for seed in 2..7 {
        desk.json(&format!("{command} 1 --seed {seed}"));
    }
    assert_eq!(files().count(), 8);
}

#[test]
fn each_quality_moves_with_the_change_that_causes_it_and_back() {
    let rolling = |more: &str| {
        one_turn_each(&format!(
            "roll = turn(function(game, player) local pips = game:roll(6) {more} end)"
        ))
    };
    let plain = rolling("game:award(player, 'pips', pips)");
    let two_rounds = plain.replace("player.number == #game.players", "game.turn == 4");
    let choosing = |weight: u32| {
        one_turn_each(&format!(
            "pick = turn(function(game, player, n) game:award(player, 'pips', game:roll(6) + n * {weight}) end,
              function() return {{ 1, 2, 3, 4, 5, 6 }} end)"
        ))
    };
    let cases = [
        ("fairer", rolling("game:award(player, 'pips', pips + 3 * player.number)"), plain.clone()),
        ("closer", plain.clone(), rolling("game:award(player, 'pips', 6 + pips % 2)")),
        ("shorter", two_rounds, plain.clone()),
        ("more_skilful", choosing(0), choosing(10)),
        (
            "more_varied",
            plain.clone(),
            rolling("game:award(player, 'pips', pips) game:award(player, 'gifts', pips)"),
        ),
    ];
    let trend = |key: &str, before: &str, after: &str| {
        let findings = compare(&load(before, &[]), &load(after, &[]), plan(&GREEDY, 1_000, 1));
        findings.comparison().unwrap().qualities[key].trend
    };
    for (key, less, more) in cases {
        let trends = [trend(key, &less, &more), trend(key, &more, &less)];
        assert_eq!(trends, [Trend::Up, Trend::Down], "{key}");
    }
    for same_game in ["pips * 2", "pips + 100"] {
        let rescaled = rolling(&format!("game:award(player, 'pips', {same_game})"));
        assert_eq!(trend("closer", &plain, &rescaled), Trend::Unclear);
    }
}

#[test]
fn aims_are_met_missed_or_too_close_to_call() {
    let aims = r#"[aims]
        turns = { at_least = 1, at_most = 3 }
        seat_gap.at_most = "10%"
        mean_score.at_least = 4.5
        seat.3.win_rate.at_most = 0.5"#;
    let [base, changed] = [0, 2].map(|it| load_with(aims, DICE, &[("head_start", it)]));
    let findings = compare(&base, &changed, plan(&RANDOM, 300, 2));
    let met: Vec<_> = findings.report().aims.values().map(|aim| aim.met).collect();
    assert_eq!(met, [Some(true), Some(false), None, None]);
    assert!(findings.summary().iter().any(|it| it.starts_with("Aim missed. The gap between")));
    assert_says(&findings, "The game becomes less fair");
}

#[test]
fn a_faulty_aim_is_refused_at_its_line() {
    for (aim, cause) in [
        ("turn.at_most = 3", "did you mean \"turns\""),
        ("turns = 3", "at_least, at_most or both"),
        ("turns.most = 3", "at_least, at_most or both"),
        ("turns.at_most = \"few\"", "not a number"),
        ("turns = { at_least = 3, at_most = 2 }", "above"),
    ] {
        let rules = load_with(&format!("[aims]\n{aim}"), DICE, &[]);
        let problem = Study::simulate(rules, plan(&RANDOM, 1, 1)).unwrap_err().summary();
        assert!(problem.contains(cause) && problem.contains("ruleset.toml:"), "{problem}");
    }
}

#[test]
fn a_comparison_can_go_on_until_all_that_a_designer_asks_is_clear() {
    let deals = |changed: &[(&str, i64)], toml: &str| {
        let (base, changed) = (load(DICE, &[]), crate::games::load_with(toml, DICE, changed));
        let study = Study::compare(base, changed, plan(&[Bot::Random; 2], 10, 1));
        run(study.map(|it| it.until_all_clear(5_000))).comparison().unwrap().clone()
    };
    let handicap = deals(&[("head_start", 1)], "");
    assert!((11..5_000).contains(&handicap.games), "{}", handicap.games);
    let [seat, turns] = ["seat.1.win_rate", "turns"].map(|key| &handicap.differences[key]);
    assert!(seat.clear && turns.slight);
    // Neither a comment nor an aim changes how a game plays.
    assert_eq!(deals(&[], "# Shorter.\n[aims]\nturns.at_most = 5").games, 10);
}

#[test]
fn a_table_with_no_rules_is_refused_before_any_game() {
    let desk = crate::support::Desk::new();
    desk.json("new table --from free-table");
    let refusal = desk.refusal("simulate table");
    assert!(refusal.contains("has no rules") && !refusal.contains("failed"), "{refusal}");
}
