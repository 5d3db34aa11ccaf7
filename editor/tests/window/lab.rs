use egui::{Key, Modifiers};
use tilewright::bots::Bot;
use tilewright_editor::model::{Command, Lab, RulesCommand};

use crate::user::User;

fn in_the_lab(games: u64) -> User {
    let mut user = User::at("aetherya", 2, 30);
    user.apply(Lab::Bot(Bot::Random));
    user.apply(Lab::Games(games));
    user.click("Lab");
    user
}

fn is_done(user: &User) -> bool {
    user.session().findings().is_some_and(|(_, is_running)| !is_running)
}

#[test]
fn charts_fill_in_as_games_finish_and_stay_when_it_is_stopped() {
    let mut user = in_the_lab(1_000_000_000);
    user.click("Play the games");
    user.wait_until(|user| user.sees("Win rate by seat"));
    user.click("Stop");
    user.wait_until(is_done);
    user.assert_sees("These are the results so far");
}

#[test]
fn a_click_on_a_chart_opens_a_game_from_it() {
    let mut user = in_the_lab(40);
    user.click("Play the games");
    user.wait_until(is_done);
    let report = user.session().findings().unwrap().0.report().clone();
    user.click("Chart: Length in actions");
    user.wait_until(|user| user.game().state().is_over());
    let bar =
        report.spreads["actions"].bars.iter().find(|bar| bar.value == user.game().length() as i64);
    assert_eq!(report.plan.deal(bar.unwrap().game).seed, user.game().seed());

    user.click("Lab");
    user.click("The longest game");
    user.wait_until(|user| user.game().seed() == report.notable["longest"].seed);
    assert_eq!(user.game().length() as i64, report.spreads["actions"].quartiles[4]);
    user.click("‹ Games");
    user.assert_sees("Resume Aetherya, 30 actions");
}

#[test]
fn each_save_is_compared_with_the_rules_before_and_cancels_the_last_comparison() {
    let mut user = in_the_lab(1_000_000_000);
    user.click("Compare on save");
    user.click("Table");
    user.edit("rules/cards.toml", "swamp = 3", "swamp = 8");
    user.wait_until(|user| user.sees("The mean score rises"));

    user.apply(Lab::Games(4));
    user.edit("rules/cards.toml", "swamp = 8", "swamp = 0");
    user.wait_until(is_done);
    assert!(
        user.session().findings().unwrap().0.report().games > 4,
        "it goes on until it is clear"
    );
    user.assert_sees("The mean score falls");
}

#[test]
fn a_slider_is_compared_with_where_it_started() {
    let mut user = in_the_lab(20);
    user.click("Compare on save");
    for value in [-3, -4, -2] {
        user.apply(RulesCommand::Set("scoring.conflict".into(), value.into()));
    }
    user.wait_until(is_done);
    user.assert_sees("Every deal came out the same");
}

#[test]
fn an_old_study_neither_speaks_for_a_later_change_nor_brings_its_rules_back() {
    let mut user = in_the_lab(20);
    user.apply(RulesCommand::Set("scoring.conflict".into(), (-5).into()));
    user.click("The base");
    user.click("The rules before the last change");
    user.click("Compare");
    user.wait_until(is_done);
    user.click("Table");
    user.assert_sees("Over 20 deals");
    user.edit("rules/cards.toml", "swamp = 3", "swamp = 8");
    user.wait_until(|user| user.sees("scenarios failed"));
    assert!(!user.sees("Over 20 deals"));
    user.click("Lab");
    user.click("The longest game");
    user.wait_until(|user| user.game().state().is_over());
    assert_eq!(user.game().ruleset().setting("cards.goblin.likes.swamp").unwrap().value, 8);
}

#[test]
fn a_save_gets_two_labelled_answers_and_its_aims_are_judged() {
    let mut user = in_the_lab(200);
    user.click("Compare on save");
    user.click("Table");
    let aims = "[aims]\nturns.at_most = 5\n\n[settings.scoring.conflict]\ndefault = -8";
    user.edit("rules/ruleset.toml", "[settings.scoring.conflict]\ndefault = -2", aims);
    let falls = |user: &User| {
        user.names().iter().filter(|name| name.starts_with("The mean score falls")).count()
    };
    user.wait_until(|user| falls(user) == 2 && user.sees("1 aim missed"));
    user.assert_sees("The same games, scored under the new rules");
    user.assert_sees("Players who adapt");
}

#[test]
fn each_question_is_answered_with_a_chart() {
    let mut user = in_the_lab(2);
    user.apply(Lab::Bot(Bot::Greedy));
    let questions = [
        ("Which card is too strong", "Win rate lost without an action"),
        ("Is there one best strategy", "Win rate by favourite category"),
        ("How does it play with each number", "4 players"),
    ];
    for (question, chart) in questions {
        user.click("Ask a question");
        user.click_on(question);
        user.wait_until(is_done);
        user.assert_sees(chart);
    }
}

#[test]
fn advice_is_one_click_away_and_its_change_one_more() {
    let mut user = in_the_lab(30);
    let aims = "[aims]\ncategory.conflicts.at_least = -1\n\n[settings.scoring.conflict]";
    user.edit("rules/ruleset.toml", "[settings.scoring.conflict]", aims);
    user.apply(RulesCommand::Reload);
    user.click("What should I change?");
    user.wait_until(|user| user.sees("Try it on the table"));
    user.assert_sees("Aim missed");
    let change = user.session().advice().unwrap().findings[0].change.clone().unwrap();
    user.click_first("Try other values");
    user.wait_until(|user| user.sees("The score for Conflicts") && user.sees("(now)"));
    user.find("Try it on the table").scroll_to_me();
    user.click_first("Try it on the table");
    let conflict = &user.game().ruleset().setting("scoring.conflict").unwrap().value;
    assert!(*conflict == change["scoring.conflict"] && *conflict != -2);
}

#[test]
fn an_aim_is_set_in_a_form_and_judged_at_once() {
    let mut user = in_the_lab(20);
    user.click("Compare on save");
    user.click("Aims");
    let add = |user: &mut User, figure: &str, bound: &str, text: &str| {
        user.fill(&format!("{figure}, {bound}"), text);
        user.press(Modifiers::NONE, Key::Enter);
    };
    let (turns, seat) = ("The number of turns", "Seat 1's win rate");
    for (figure, text) in [(turns, "5"), (seat, " 99 %")] {
        user.click("Add an aim");
        user.click(figure);
        add(&mut user, figure, "at most", text);
    }
    user.wait_until(|user| is_done(user) && user.sees("missed"));
    let written = user.read("rules/ruleset.toml");
    assert!(
        written.contains("at_most = 5\n") && written.contains("at_most = \"99%\""),
        "{written}"
    );

    add(&mut user, turns, "at least", "6");
    assert!(user.error().unwrap().contains("is above"));
    add(&mut user, turns, "at least", "few");
    user.assert_sees("“few” is not a number");
    assert_eq!(user.read("rules/ruleset.toml"), written);
    user.click("Remove the aim: The number of turns");
    assert!(!user.read("rules/ruleset.toml").contains("at_most = 5\n"));
}

#[test]
fn a_number_leads_to_its_other_values_and_to_the_one_that_meets_an_aim() {
    let mut user = in_the_lab(6);
    user.click("Table");
    user.click("Settings");
    let name = user.game().ruleset().setting("scoring.conflict").unwrap().name.clone();
    user.click(&format!("Explore {name}"));
    user.wait_until(|user| user.sees("The same 6 deals at each") && !user.sees("Playing value"));
    user.assert_sees("-2 (now)");
    user.click("Which figure");
    user.click("The score for Conflicts");
    user.fill("The aim", "0");
    user.press(Modifiers::NONE, Key::Enter);
    user.click("Find the value for that");
    user.wait_until(|user| user.sees("The closest value is 0."));
    user.click("Try this value");
    assert_eq!(user.game().ruleset().setting("scoring.conflict").unwrap().value, 0);
}

#[test]
fn a_number_of_a_pattern_that_is_being_tried_can_be_kept() {
    let mut user = in_the_lab(2);
    user.edit(
        "rules/scoring.toml",
        "[scoring.",
        "[scoring.tithe]\neach = \"dragon\"\npoints = 1\ncategory = \"dragons\"\n\n[scoring.",
    );
    user.apply(RulesCommand::Reload);
    user.apply(Lab::Try("scoring.tithe.points".into(), 40.into()));
    user.click("Settings");
    user.click("Keep Tithe: points");
    assert!(user.read("rules/scoring.toml").contains("points = 40\n"));
    assert!(user.game().ruleset().recipe().settings.is_empty());
}

#[test]
fn results_are_there_after_a_restart_and_beside_their_version() {
    let mut user = in_the_lab(7);
    user.click("Play the games");
    user.wait_until(is_done);
    user.restart();
    user.apply(Command::Open(user.path("game.json")));
    for tab in ["Lab", "Versions"] {
        user.click(tab);
        user.assert_sees("7 games of Aetherya");
        user.assert_sees("On average a game lasts");
    }
}
