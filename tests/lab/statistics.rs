use tilewright::bots::Bot;
use tilewright::lab::{Progress, Study, Sweep, SweepAxis, Tuning};

use crate::games::{DICE, assert_says, compare, load, one_turn_each, plan, run, simulate};
use crate::support::bundled;

const RANDOM: [Bot; 2] = [Bot::Random; 2];

#[test]
fn random_tic_tac_toe_gives_the_known_shares() {
    let findings = simulate(&bundled("tic-tac-toe", &[]), plan(&RANDOM, 20_000, 1));
    let known = [("seat.1.sole_wins", 737.0), ("seat.2.sole_wins", 363.0), ("ties", 160.0)];
    for (key, in_1260) in known {
        let estimate = findings.report().figures[key].estimate;
        assert!(estimate.covers(in_1260 / 1260.0), "{key}: {estimate:?}");
        assert!(estimate.high - estimate.low < 0.015);
    }
}

#[test]
fn a_turn_in_which_nobody_acts_is_not_counted() {
    let findings = simulate(&bundled("tic-tac-toe", &[]), plan(&RANDOM, 100, 1));
    let figures = &findings.report().figures;
    assert_eq!(figures["turns"].estimate, figures["actions"].estimate);
}

#[test]
fn rules_differ_from_themselves_by_exactly_nothing() {
    let [base, twin] = [(); 2].map(|()| bundled("aetherya", &[]));
    let findings = compare(&base, &twin, plan(&[Bot::Greedy, Bot::Random], 4, 1));
    for (key, it) in &findings.comparison().unwrap().differences {
        let found = (it.difference, it.low, it.high, it.clear);
        assert!(it.deals == 0 || found == (0.0, 0.0, 0.0, false), "{key}: {it}");
    }
    assert!(findings.summary()[0].contains("the rules are the same"));
}

#[test]
fn intervals_cover_the_truth_95_times_in_100() {
    const RUNS: u64 = 500;
    let truths = [
        ("mean_score", 3.5),
        ("seat.1.win_rate", 0.5),
        ("ties", 1.0 / 6.0),
        ("margin", 35.0 / 18.0),
    ];
    let (base, changed) = (load(DICE, &[]), load(DICE, &[("sides", 8), ("wasted_rolls", 1)]));
    let mut covered = [0; 5];
    for seed in 0..RUNS {
        let findings = compare(&base, &changed, plan(&RANDOM, 60, seed));
        let comparison = findings.comparison().unwrap();
        for (count, (key, truth)) in covered.iter_mut().zip(truths) {
            *count += u64::from(comparison.base.figures[key].estimate.covers(truth));
        }
        let change = &comparison.mean_score;
        covered[4] += u64::from((change.low..=change.high).contains(&1.0));
    }
    // Three standard deviations either side of 475.
    assert!(covered[..4].iter().all(|count| (460..=490).contains(count)), "{covered:?}");
    // An interval that holds at every moment holds more often at any one.
    assert!(covered[4] >= 475, "{covered:?}");
}

#[test]
fn chance_differences_are_seldom_announced() {
    let (base, reshuffled) = (load(DICE, &[]), load(DICE, &[("wasted_rolls", 3)]));
    let raises_alarm = |&seed: &u64| {
        let findings = compare(&base, &reshuffled, plan(&[Bot::Random; 3], 40, seed));
        let is_alarm = findings.comparison().unwrap().differences.values().any(|it| it.clear);
        assert!(is_alarm || findings.summary()[0].contains("No difference is clear"));
        is_alarm
    };
    assert!((0..200).filter(raises_alarm).count() <= 10);
}

#[test]
fn a_real_difference_is_announced_but_not_from_three_games() {
    let (base, changed) = (load(DICE, &[]), load(DICE, &[("head_start", 2)]));
    let summary = |games| compare(&base, &changed, plan(&RANDOM, games, 1)).summary().join(" ");
    assert!(summary(200).contains("Seat 1's win rate rises"));
    assert!(summary(200).contains("a change of +1.00 (+0.9"));
    assert!(summary(3).contains("more deals would narrow"));
}

#[test]
fn bots_take_every_seat_equally() {
    let rules = load(DICE, &[("head_start", 10)]);
    let findings = simulate(&rules, plan(&[Bot::Greedy, Bot::Random, Bot::Random], 30, 1));
    let report = findings.report();
    assert_eq!(report.seats[0].win_rate, 1.0);
    assert_eq!([report.bots["greedy"].win_rate, report.bots["random"].win_rate], [1.0 / 3.0; 2]);
}

#[test]
fn a_change_of_nothing_is_seldom_clear_however_often_one_looks() {
    let (base, reshuffled) = (load(DICE, &[]), load(DICE, &[("wasted_rolls", 3)]));
    let cache = tilewright::lab::Cache::default();
    let is_ever_clear = |&seed: &u64| {
        [4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 256].into_iter().any(|games| {
            let plan = plan(&[Bot::Random; 3], games, seed);
            let study = Study::compare(base.clone(), reshuffled.clone(), plan);
            let findings = run(study.map(|study| study.with_cache(&cache)));
            findings.comparison().unwrap().differences.values().any(|it| it.clear)
        })
    };
    assert!((0..60).filter(is_ever_clear).count() <= 3);
}

#[test]
fn stopping_once_it_is_clear_is_seldom_a_false_alarm() {
    let (base, reshuffled) = (load(DICE, &[]), load(DICE, &[("wasted_rolls", 3)]));
    let is_alarm = |&seed: &u64| {
        let study = Study::compare(base.clone(), reshuffled.clone(), plan(&RANDOM, 500, seed));
        run(study.map(Study::until_clear)).comparison().unwrap().mean_score.clear
    };
    assert!((0..100).filter(is_alarm).count() <= 5);
}

#[test]
fn the_interval_holds_a_change_that_matters_in_one_deal_of_200() {
    let lua = one_turn_each(
        "roll = turn(function(game, player)
          game:award(player, 'pips', game:roll(6) + (game:roll(200) == 1 and settings.jackpot or 0))
        end)",
    );
    let (base, changed) = (load(&lua, &[]), load(&lua, &[("jackpot", 100)]));
    let covers = |&seed: &u64| {
        let findings = compare(&base, &changed, plan(&[Bot::Random], 200, seed));
        let change = &findings.comparison().unwrap().mean_score;
        assert!(change.low < change.high);
        (change.low..=change.high).contains(&0.5)
    };
    assert!((0..100).filter(covers).count() >= 95);
}

#[test]
fn a_fair_game_seldom_misses_the_aim_of_equal_seats() {
    let rules = load(DICE, &[]);
    let axes = [SweepAxis::of_values(&rules, "head_start", vec![0.into()]).unwrap()];
    let misses = |&seed: &u64| {
        let (plan, aim) = (plan(&[Bot::Random; 5], 100, seed), "equal-seats".parse().unwrap());
        !Tuning::run(&rules, &plan, &axes, aim, &Progress::default()).unwrap().met
    };
    assert!((0..100).filter(misses).count() <= 5);
}

#[test]
fn a_sweep_tells_a_setting_that_matters_from_one_that_does_not() {
    let rules = load(DICE, &[]);
    let claims_effect = |key: &str, seed: u64| {
        let axes = vec![SweepAxis::across(&rules, key, Some([0.0, 3.0]), 4).unwrap()];
        let (plan, figures) = (plan(&RANDOM, 100, seed), ["seat.1.win_rate".to_owned()]);
        let sweep =
            Sweep::run(&rules, &plan, axes, &figures, &Progress::default(), |_| {}).unwrap();
        sweep.summary()[0].contains("runs from")
    };
    assert!((0..60).filter(|&seed| claims_effect("wasted_rolls", seed)).count() <= 3);
    assert!(claims_effect("head_start", 1));
}

#[test]
fn a_fair_game_is_seldom_called_unfair_and_a_stray_interval_is_explained() {
    let (rules, mut alarms, mut strays) = (load(DICE, &[]), 0, 0);
    for seed in 0..100 {
        let findings = simulate(&rules, plan(&[Bot::Random; 4], 100, seed));
        let is_stray = |[low, high]: [f64; 2]| !(low..=high).contains(&0.25);
        if findings.summary().iter().any(|sentence| sentence.contains("advantage")) {
            alarms += 1;
        } else if findings.report().seats.iter().any(|seat| is_stray(seat.win_rate_interval)) {
            assert_says(&findings, "chance can put one this far out");
            strays += 1;
        } else {
            assert_says(&findings, "No seat is clearly ahead");
        }
    }
    assert!(alarms <= 5 && strays > 0, "{alarms} {strays}");
    let unfair = simulate(&load(DICE, &[("head_start", 2)]), plan(&RANDOM, 200, 1));
    assert_says(&unfair, "Seat 1 has an advantage");
}

#[test]
fn bots_take_every_order_of_seats_equally() {
    let bots = [1, 2, 3, 4].map(|iterations| Bot::Mcts { iterations });
    let mut orders = std::collections::HashMap::new();
    (1..=48).for_each(|game| *orders.entry(plan(&bots, 48, 1).deal(game).bots).or_insert(0) += 1);
    assert!(orders.len() == 24 && orders.values().all(|&count| count == 2), "{orders:?}");
}

#[test]
fn a_win_rate_is_covered_where_nearly_every_game_is_tied() {
    let lua = r#"function rules.setup(game) game:go("end") end
        phases["end"] = { actions = { go = { effect = function(game)
          game:finish(game:roll(100) <= 3 and { game.players[1] } or game.players) end } } }"#;
    let rules = load(lua, &[]);
    let covers = |&seed: &u64| {
        simulate(&rules, plan(&RANDOM, 100, seed)).report().figures["seat.1.win_rate"]
            .estimate
            .covers(0.515)
    };
    assert!((0..200).filter(covers).count() >= 190);
}

#[test]
fn neither_a_rare_jackpot_nor_a_shift_between_seats_is_too_small_to_matter() {
    let jackpot = one_turn_each(
        "roll = turn(function(game, player)
          game:award(player, 'pips', 5 * game:roll(10) + (game:roll(500) == 1 and 1000 * settings.wasted_rolls or 0)) end)",
    );
    let seats = r#"function rules.setup(game) game:go("end") end
        phases["end"] = { actions = { go = { effect = function(game)
          game:finish({ game.players[game:roll(20) > 10 + settings.wasted_rolls and 1 or 2] }) end } } }"#;
    for lua in [&jackpot, seats] {
        let [base, changed] = [0, 1].map(|it| load(lua, &[("wasted_rolls", it)]));
        for seed in 0..5 {
            let study = Study::compare(base.clone(), changed.clone(), plan(&RANDOM, 2_500, seed));
            let findings = run(study.map(Study::until_clear));
            let words = [findings.summary(), findings.notes()].concat().concat();
            assert!(!words.contains("to matter"), "{words}");
        }
    }
}

#[test]
fn a_starter_who_is_drawn_by_lot_is_followed_from_seat_to_seat() {
    let lua = r#"function rules.setup(game) game:next_turn("roll", game.players[game:roll(3)]) end
        phases.roll = { actions = { roll = { effect = function(game, player)
          if game:roll(3) == 3 then game:finish({ player }) else game:next_turn("roll") end end } } }"#;
    let findings = simulate(&load(lua, &[]), plan(&[Bot::Random; 3], 5_000, 1));
    let report = findings.report();
    for (place, in_19) in report.order.iter().zip([9.0, 6.0, 4.0]) {
        assert!((place.win_rate - in_19 / 19.0).abs() < 0.025, "{:?}", report.order);
    }
    assert_eq!(report.figures["turns"].estimate, report.figures["actions"].estimate);
    assert_says(&findings, "Whoever starts has an advantage");
}

#[test]
fn the_order_of_play_is_not_that_in_which_tricks_are_won_or_the_set_up_is_answered() {
    let desk = crate::support::Desk::new();
    let toml = r#"
        id = "tricks"
        name = "Tricks"
        players = [3, 3]
        categories.tricks = {}
        fields.rank.type = "number"
        piles = { deck.face = "down", hand = { per_player = true, face = "owner" }, played.per_player = true, discard = {} }
        setup.steps = [
          { by = "everyone", do = [{ draw = 4, from = "deck", to = "hand" }] },
          { id = "spare", choose = "card", in = "hand" },
          { next = "next" },
        ]
        turn.steps = [
          { id = "lead", choose = "card", in = "hand" },
          { move = "lead", to = "played" },
          { by = "others", do = [{ id = "reply", choose = "card", in = "hand" }, { move = "reply", to = "played" }] },
          { id = "best", find = "card", in = "played", whose = "everyone", highest = { field = "rank" } },
          { by = "best", score = 1 },
          { next = "best" },
          { move = "cards", in = "played", whose = "everyone", to = "discard" },
        ]
        ending.when = { count = "cards", in = "hand", exactly = 0 }
    "#;
    let cards = (1..=12).map(|it| format!("cards.c{it} = {{ pile = 'deck', rank = {it} }}\n"));
    desk.write("tricks/ruleset.toml", format!("{toml}{}", String::from_iter(cards)));
    let report = desk.json("simulate tricks --bots random --games 100");
    for place in 0..3 {
        assert_eq!(
            report["order"][place]["win_rate"],
            report["seats"][(place + 1) % 3]["win_rate"]
        );
    }
}
