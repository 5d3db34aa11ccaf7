use tilewright::bots::Bot;
use tilewright_editor::model::{Lab, RulesCommand};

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

    user.apply(Lab::Games(50));
    user.edit("rules/cards.toml", "swamp = 8", "swamp = 0");
    user.wait_until(is_done);
    user.assert_sees("Over 50 deals");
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
    user.wait_until(is_done);
    user.assert_sees("The same games, scored under the new rules");
    user.assert_sees("Players who adapt");
    user.assert_sees("1 aim missed");
    let answers = user.names().into_iter().filter(|name| name.starts_with("The mean score falls"));
    assert_eq!(answers.count(), 2);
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
    user.click_first("Try it on the table");
    let conflict = &user.game().ruleset().setting("scoring.conflict").unwrap().value;
    assert!(*conflict == change["scoring.conflict"] && *conflict != -2);
}
