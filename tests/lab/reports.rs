use std::time::Duration;

use tilewright::bots::Bot;
use tilewright::lab::{Job, Study};

use crate::games::{DICE, assert_says, load, load_with, one_turn_each, plan, simulate, write};
use crate::support::{Desk, bundled};

#[test]
fn play_repeats_the_games_that_a_report_names() {
    let desk = Desk::new();
    let report = desk.json("simulate aetherya --games 6 --bots greedy,random --seed 4");
    let play = |name: &str| {
        let (seed, bots) = (&report["notable"][name]["seed"], &report["notable"][name]["bots"]);
        let bots = format!("{},{}", bots[0], bots[1]).replace('"', "");
        desk.json(&format!("play aetherya --seed {seed} --bots {bots}"))
    };
    assert_eq!(play("longest")["actions"], report["spreads"]["actions"]["quartiles"][4]);
    assert_eq!(play("shortest")["actions"], report["spreads"]["actions"]["quartiles"][0]);
    let lopsided = play("most_lopsided");
    let total = |seat: usize| lopsided["scores"][seat]["total"].as_i64().unwrap();
    assert_eq!((total(0) - total(1)).abs(), report["spreads"]["margin"]["quartiles"][4]);
}

#[test]
fn every_row_of_the_csv_is_a_game_that_can_be_rebuilt() {
    let desk = Desk::new();
    desk.json("simulate hunters-gatherers --bots random --games 3 --seed 2 --csv games.csv");
    let (rules, plan) = (bundled("hunters-gatherers", &[]), plan(&[Bot::Random; 2], 3, 2));
    let mut reader = csv::Reader::from_path(desk.path("games.csv")).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 3);
    for (row, number) in rows.iter().zip(1..) {
        let game = plan.deal(number).play(rules.clone()).unwrap();
        assert_eq!(row["seed"], game.seed().to_string());
        assert_eq!(row["seat_2_score"], game.standings().unwrap().total(1).to_string());
    }
}

#[test]
fn a_scoring_rule_that_never_fires_is_named() {
    let findings = simulate(&load(DICE, &[]), plan(&[Bot::Random; 2], 50, 1));
    let rules = &findings.report().scoring_rules;
    assert!(rules["dice/rules.lua:3"].is_unused());
    assert_eq!(rules["dice/rules.lua:10"].in_play.mean, 1.0);
    assert!(findings.summary().join(" ").contains("50 games examined: setup (dice/rules.lua:3)"));
}

#[test]
fn a_component_is_credited_to_who_plays_it() {
    let findings = simulate(&bundled("tic-tac-toe", &[]), plan(&[Bot::Random; 2], 100, 1));
    let report = findings.report();
    assert_eq!(report.components["cross"].win_rate.unwrap().mean, report.seats[0].win_rate);
}

#[test]
fn the_lead_changes_when_another_seat_is_ahead_after_a_round() {
    let lua = r#"
        function rules.setup(game) game:go("run") end
        phases.run = { prompt = "Run.", actions = { run = { effect = function(game, player)
          game:award(player, "pips", ({ 1, 0, 0, 2, 1, 0, 1, 0 })[game.turn])
          if game.turn == 8 then game:finish() else game:next_turn("run") end
        end } } }"#;
    let findings = simulate(&load(lua, &[]), plan(&[Bot::Random; 2], 2, 1));
    assert_eq!(findings.report().figures["lead_changes"].estimate.mean, 2.0);
}

#[test]
fn a_rule_that_fails_in_some_games_comes_with_a_save() {
    let desk = Desk::new();
    write(&desk, DICE);
    let line =
        desk.edit("dice/rules.lua", "game:award(player", "assert(pips > 1) game:award(player");
    let run = desk.run("simulate dice --bots random --games 60 --json");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let place = format!("rules.lua:{line}");
    assert!(run.status == Some(1) && run.stderr.contains(&place), "{run:?}");
    assert_eq!(report["failed"].as_u64().unwrap() + report["finished"].as_u64().unwrap(), 60);
    let replay = desk.run(&format!("replay failed-game-{}.json", report["failure"]["seed"]));
    assert!((replay.stdout + &replay.stderr).contains(&place));
}

#[test]
fn a_fault_that_a_bot_only_thought_of_is_in_the_save_too() {
    let lua = DICE
        .replace("actions = {", "actions = { jump = { effect = function() error('splat') end },");
    let rules = load(&lua, &[]);
    let findings = simulate(&rules, plan(&[Bot::Greedy], 1_000_000, 1));
    assert_eq!(findings.report().games, 20, "rules that always fail are given up");
    let save = findings.report().failure.as_ref().unwrap().deal.save(rules).unwrap();
    let game = tilewright::game::Game::open(&save).unwrap();
    assert!(game.stopped().unwrap().reason.message().contains("splat"));
}

#[test]
fn a_job_gives_findings_as_it_goes_and_can_be_cancelled() {
    let (rules, bots) = (load(DICE, &[]), [Bot::Random; 2]);
    let job = Job::start(Study::simulate(rules.clone(), plan(&bots, 1_000_000_000, 1)).unwrap());
    while job.findings().report().games == 0 {
        std::thread::sleep(Duration::from_millis(1));
    }
    job.progress().cancel();
    while !job.is_done() {
        std::thread::sleep(Duration::from_millis(1));
    }
    let partial = job.findings();
    assert!(job.problem().is_none() && !partial.report().is_complete());
    let whole = simulate(&rules, plan(&bots, job.progress().played(), 1));
    for (key, figure) in &partial.report().figures {
        let (stopped, planned) = (figure.estimate, whole.report().figures[key].estimate);
        assert_eq!(stopped.mean, planned.mean, "{key}");
        assert!(figure.games < 30 || stopped.low <= planned.low && planned.high <= stopped.high);
    }
}

#[test]
fn the_page_stands_alone_and_keeps_names_as_text() {
    let desk = Desk::new();
    write(&desk, DICE);
    desk.edit("dice/ruleset.toml", "\"Dice\"", "\"<script>alert(1)</script>\"");
    desk.edit("dice/ruleset.toml", "pips = {", "pips = { name = \"</text><img src=x>\",");
    for command in [
        "simulate dice --bots random --players 2",
        "simulate dice --bots random --players all",
        "compare dice --bots random --players 2 --with sides=8",
        "sweep dice --bots random --players 2 --vary sides=4,6",
        "strategies dice --bots greedy --players 2",
    ] {
        desk.json(&format!("{command} --games 20 --html page.html"));
        let page = desk.read("page.html");
        assert!(page.contains("<svg") && page.contains("&lt;script&gt;"));
        for banned in ["<script", "<img", "http", "NaN"] {
            assert!(!page.contains(banned), "{command}: {banned}");
        }
    }
}

#[test]
fn every_game_has_its_own_seed_and_its_deal_does_not_depend_on_the_bots() {
    let seeds: std::collections::HashSet<_> =
        (1..=1_000).map(|game| plan(&[Bot::Random; 2], 1_000, 1).deal(game).seed).collect();
    assert_eq!(seeds.len(), 1_000);
    let drawn = |bot| {
        let save = plan(&[bot; 2], 1, 1).deal(1).save(bundled("hunters-gatherers", &[])).unwrap();
        serde_json::to_value(save).unwrap()["log"]["drawn"]["land"].take()
    };
    assert_eq!(drawn(Bot::Random).as_array().unwrap().len(), 78);
    assert_eq!(drawn(Bot::Random), drawn(Bot::Greedy));
}

#[test]
fn a_profile_names_the_slow_function_and_leaves_the_json_alone() {
    let desk = Desk::new();
    let slow = "local function dawdle() for _ = 1, 20000 do end end\n";
    write(&desk, &format!("{slow}{}", DICE.replacen("game:award(", "dawdle() game:award(", 1)));
    let run = desk.run("simulate dice --bots random --games 20 --json --profile");
    assert_eq!(run.stdout, desk.run("simulate dice --bots random --games 20 --json").stdout);
    let first_row = run.stderr.lines().skip_while(|line| !line.contains("Itself")).nth(1).unwrap();
    assert!(first_row.contains("dawdle at dice/rules.lua:1 "), "{}", run.stderr);
}

#[test]
fn an_endless_loop_ends_the_study_at_the_first_game_that_meets_it() {
    let rules = load(&DICE.replace("local pips =", "while true do end local pips ="), &[]);
    let findings = simulate(&rules, plan(&[Bot::Greedy; 2], 1_000, 1));
    assert_eq!((findings.report().games, findings.report().failed), (1, 1));
    assert!(findings.summary().join(" ").contains("rules.lua:9: this rule never finishes"));
}

#[test]
fn only_what_stays_in_the_box_never_came_into_play() {
    let toml = r#"
        [piles]
        deck = { face = "down" }
        table = {}
        goals = { face = "down" }
        secret = { per_player = true, face = "owner" }
        box = { show = "hidden" }
        [cards]
        coin = { pile = "deck", count = 2 }
        goal = { pile = "goals", count = 2 }
        spare = { pile = "box" }"#;
    let lua = one_turn_each(
        "draw = turn(function(game, player) game.deck:draw(game.table) game.goals:draw(player.secret) end)",
    );
    let findings = simulate(&load_with(toml, &lua, &[]), plan(&[Bot::Random; 2], 10, 1));
    assert_says(&findings, "Never came into play in the 10 games examined: Spare.");
}

#[test]
fn a_card_that_is_on_offer_but_seldom_taken_is_a_finding() {
    let toml = r#"
        [piles]
        market = { show = "row", slots = 2 }
        won = { per_player = true }
        [cards]
        apple = { pile = "market" }
        truffle = { pile = "market" }"#;
    let lua = one_turn_each(
        "dig = turn(function(game, player)
          game.market:find(game:roll(50) == 1 and 'truffle' or 'apple'):move(player.won)
        end)",
    );
    let findings = simulate(&load_with(toml, &lua, &[]), plan(&[Bot::Random], 500, 1));
    assert_says(&findings, "few games, unlike others from the same pile: Truffle (");
}

#[test]
fn what_is_printed_on_a_shape_comes_into_play_with_it() {
    let report = Desk::new().json("simulate smallholding --players 4 --games 40 --bots random");
    assert!(!report["summary"].to_string().contains("Never came"), "{}", report["summary"]);
}
