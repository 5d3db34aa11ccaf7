use egui::{Key, Modifiers};
use tilewright::bots::Bot;
use tilewright_editor::model::Lab;

use crate::user::User;

fn choose(user: &mut User, menu: &str, choice: &str) {
    user.click_on(menu);
    user.click(choice);
}

fn build_varied_rows(user: &mut User) {
    user.click("Change the scoring…");
    user.click("Start from A new rule");
    choose(user, "What: ", "row");
    choose(user, "Points: ", "3");
    choose(user, "Only if…", "whose cards are all different");
}

#[test]
fn a_rule_is_built_by_clicks_tried_kept_and_undone() {
    let mut user = User::at("aetherya", 2, 400);
    let (before, position) = (user.totals(), user.game().position());
    user.apply(Lab::Games(8));
    user.apply(Lab::Bot(Bot::Random));
    user.apply(Lab::CompareOnSave(true));
    build_varied_rows(&mut user);
    user.assert_sees("3 points for each row whose cards are all different.");
    let tried = user.totals();
    assert_ne!(tried, before);
    user.wait_until(|user| user.session().findings().is_some_and(|(_, is_running)| !is_running));
    assert_eq!(user.session().findings().unwrap().0.comparison().unwrap().games, 8);

    user.click("Keep this rule");
    assert_eq!((user.error(), user.totals()), (None, tried));
    let written = user.read("rules/scoring.toml");
    assert!(written.contains("[scoring.rows]") && written.contains("each = \"row\""), "{written}");
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((user.totals(), user.game().position()), (before, position));
}

#[test]
fn a_rule_that_is_not_kept_leaves_no_trace() {
    let mut user = User::at("aetherya", 2, 0);
    build_varied_rows(&mut user);
    user.assert_sees("in this sample game");
    assert!(user.game().state().is_over() && user.session().scene().offers.is_empty());
    user.click("Cancel");
    assert_eq!((user.game().position(), user.game().ruleset().variants().count()), (0, 0));
    assert_eq!(user.path("home/mods").read_dir().unwrap().count(), 0);
    user.play(0);
}

#[test]
fn a_draft_follows_a_saved_file() {
    let mut user = User::at("aetherya", 2, 400);
    build_varied_rows(&mut user);
    let tried = user.totals();
    user.edit("rules/ruleset.toml", "default = -2", "default = -9");
    user.wait_until(|user| user.totals() != tried);
    assert!(
        user.session().scene().sheet.entries.iter().any(|it| it.pattern.as_deref() == Some("rows"))
    );
}

#[test]
fn a_new_card_joins_its_pile() {
    let mut user = User::at("aetherya", 2, 40);
    user.click("Change the scoring…");
    user.click("Start from A new card for the legend deck");
    choose(&mut user, "What: ", "dragons");
    user.fill("Title", "Dragon lord");
    user.click("Keep this card");
    assert_eq!((user.error(), user.game().position()), (None, 40));
    assert_eq!(user.game().state().census()["dragon-lord"], 1);
}
