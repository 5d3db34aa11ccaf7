use tilewright::bots::Bot;

use crate::games::{DICE, compare, load, plan, simulate};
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
        assert_eq!((it.difference, it.low, it.high, it.clear), (0.0, 0.0, 0.0, false), "{key}");
    }
    assert!(findings.summary()[1].contains("the same"));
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
    assert!(covered.iter().all(|count| (460..=490).contains(count)), "{covered:?}");
}

#[test]
fn chance_differences_are_seldom_announced() {
    let (base, reshuffled) = (load(DICE, &[]), load(DICE, &[("wasted_rolls", 3)]));
    let raises_alarm = |&seed: &u64| {
        let findings = compare(&base, &reshuffled, plan(&[Bot::Random; 3], 40, seed));
        let is_alarm = findings.comparison().unwrap().differences.values().any(|it| it.clear);
        assert!(is_alarm || findings.summary()[1].contains("cannot tell"));
        is_alarm
    };
    assert!((0..200).filter(raises_alarm).count() <= 10);
}

#[test]
fn a_real_difference_is_announced_but_not_from_three_games() {
    let (base, changed) = (load(DICE, &[]), load(DICE, &[("head_start", 2)]));
    let summary = |games| compare(&base, &changed, plan(&RANDOM, games, 1)).summary().join(" ");
    assert!(summary(200).contains("Seat 1's win rate rises"));
    assert!(summary(200).contains("a change of +1.00 (+1.00 to +1.00)"));
    assert!(summary(3).contains("cannot tell"));
}

#[test]
fn bots_take_every_seat_equally() {
    let rules = load(DICE, &[("head_start", 10)]);
    let findings = simulate(&rules, plan(&[Bot::Greedy, Bot::Random, Bot::Random], 30, 1));
    let report = findings.report();
    assert_eq!(report.seats[0].win_rate, 1.0);
    assert_eq!([report.bots["greedy"].win_rate, report.bots["random"].win_rate], [1.0 / 3.0; 2]);
}
