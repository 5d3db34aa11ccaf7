use egui::{Key, Modifiers};
use tilewright::bots::Bot;
use tilewright_editor::model::{Lab, RulesCommand};

use crate::user::User;

fn choose(user: &mut User, menu: &str, choice: &str) {
    user.click_on(menu);
    user.click(choice);
}

/// Chooses for a key that has no word in the sentence yet.
fn add(user: &mut User, key: &str, choice: &str) {
    user.click_on("More about ");
    choose(user, key, choice);
}

fn make(user: &mut User, sort: &str, name: &str) {
    user.click("Components");
    user.fill("Name a new one", name);
    user.click(sort);
}

fn lua(user: &User, code: &str) -> String {
    user.game().engine().inspect(user.game().state(), code).unwrap()
}

fn log(user: &User) -> String {
    let lines = user.session().scene().log.iter();
    lines.flat_map(|it| it.results.iter().chain([&it.text])).map(|it| format!("{it}\n")).collect()
}

fn build_varied_rows(user: &mut User) {
    user.click("Change the scoring…");
    user.click("Start from A new rule");
    choose(user, "What: ", "row");
    choose(user, "Points: ", "3");
    add(user, "Only if…", "whose cards are all different");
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
    // After a change the lab plays on, to 25 times its games, unless all is clear before.
    assert_eq!(user.session().findings().unwrap().0.comparison().unwrap().games, 8 * 25);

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
    choose(&mut user, "What: ", "dragon");
    user.fill("Title", "Dragon lord");
    user.click("Keep this card");
    assert_eq!((user.error(), user.game().position()), (None, 40));
    assert_eq!(user.game().state().census()["dragon-lord"], 1);
}

#[test]
fn a_wizard_is_made_by_clicks_seen_to_work_and_sent_to_the_lab() {
    let mut user = User::at("aetherya", 2, 0);
    make(&mut user, "New card", "Wizard");
    user.fill("Text", "Peek at a card");
    user.press(Modifiers::NONE, Key::Enter);
    user.assert_sees("Not enforced");
    user.click("Add an effect…");
    user.click("Start from Look at a hidden card");
    choose(&mut user, "When: ", "after you use “replace” with this card");
    user.assert_sees("Wizard: choose a face-down card in your kingdom, then look at that card.");
    user.play(0);
    assert!(log(&user).contains("looked at"), "{}", log(&user));

    user.apply(Lab::Games(2));
    user.apply(Lab::Bot(Bot::Random));
    user.apply(Lab::CompareOnSave(true));
    user.click("Keep this effect");
    assert_eq!((user.error(), user.game().position()), (None, 0));
    user.wait_until(|user| user.session().findings().is_some_and(|(_, is_running)| !is_running));
    assert_eq!(user.session().findings().unwrap().0.comparison().unwrap().games, 2 * 25);

    user.click("Components");
    assert!(!user.sees("Not enforced") && user.sees("then look at that card."));
    user.click("Try it");
    user.assert_sees("Wizard: choose a face-down card");
    user.click("Take it out of the game");
    assert_eq!((user.error(), user.game().ruleset().effects().count()), (None, 0));
}

#[test]
fn a_storm_is_made_from_nothing_and_costs_a_rival_a_legend() {
    let mut user = User::at("aetherya", 2, 0);
    make(&mut user, "New card", "Storm");
    user.click("Add an effect…");
    user.click("Start from A new effect");
    choose(&mut user, "Step: ", "each other player in turn…");
    user.click_first("Add a step");
    user.click("choose a card in their legends");
    user.click_first("Add a step");
    user.click("take that card out of the game");
    user.assert_sees("must choose a card in their legends, then take that card out of the game.");
    let legends = "game.players[1].legends.count + game.players[2].legends.count";
    let before: usize = lua(&user, legends).parse().unwrap();
    user.play(0);
    assert_eq!(lua(&user, legends), (before - 1).to_string());
    user.click("Keep this effect");
    assert!(user.error().is_none() && user.read("rules/cards.toml").contains("by = \"others\""));
}

#[test]
fn a_flood_is_painted_and_sends_fishers_home() {
    let mut user = User::at("hunters-gatherers", 2, 0);
    make(&mut user, "New tile", "Flood");
    for name in ["Paint river", "North side", "South side", "Add an effect…"] {
        user.click(name);
    }
    user.click("Start from Send pieces home");
    user.assert_sees("had nothing to act on");
    choose(&mut user, "In its region: ", "river");
    choose(&mut user, "What: ", "member");
    user.assert_sees("move each member in its river back to where it started.");
    let last = user.session().scene().log.last().unwrap().results.join("\n");
    assert!(last.contains("Flood") && last.contains("a member from the board"), "{last}");
    let at_home = |user: &User| -> usize {
        lua(user, "game.players[1].supply.count + game.players[2].supply.count").parse().unwrap()
    };
    let after = at_home(&user);
    user.click("‹ Just before");
    assert!(at_home(&user) < after);
    user.click("Just after ›");
    assert_eq!(at_home(&user), after);
    user.click("Keep this effect");
    assert!(user.error().is_none() && user.read("rules/tiles.toml").contains("to = \"home\""));
}

#[test]
fn an_effect_that_breaks_the_game_stays_a_draft_until_it_is_mended() {
    let mut user = User::at("starters/grid-draft", 2, 0);
    user.click("Change what happens…");
    user.click("Start from A new effect");
    choose(&mut user, "When: ", "at the start of the game");
    user.assert_sees("Below, it happens");
    assert_eq!(user.game().position(), 0);
    choose(&mut user, "When: ", "at the start of your turn");
    choose(&mut user, "Step: ", "go on with “turn”");
    user.click("More about go on with “turn”");
    choose(&mut user, "In the next player's turn…", "yes");
    user.assert_sees("could not go on with this");
    user.click("Keep this effect");
    assert!(user.error().is_some() && !user.read("rules/ruleset.toml").contains("effects"));
    choose(&mut user, "Step: ", "score 1 point");
    user.click("Keep this effect");
    assert_eq!((user.error(), user.game().ruleset().effects().count()), (None, 1));
}

#[test]
fn equal_columns_score_nothing_and_the_lowest_total_wins() {
    let mut user = User::at("starters/grid-draft", 2, 0);
    user.apply(RulesCommand::Set("grid.rows".into(), 2.into()));
    for rule in ["Start from Printed points", "Start from Largest group"] {
        user.click("Change the scoring…");
        user.click(rule);
        user.click("Take it out of the game");
    }
    user.click("Change the scoring…");
    user.click("The lowest total wins");
    user.click("Start from A new rule");
    choose(&mut user, "What: ", "column");
    choose(&mut user, "Points: ", "the total points of its cards");
    add(&mut user, "Unless…", "whose cards are all of one kind");
    user.click("Keep this rule");
    assert_eq!(user.error(), None);
    while !user.game().state().is_over() {
        user.play(0);
    }
    let card = |seat: usize, column, row| {
        let card = format!("game.players[{}].grid:cell({column}, {row}).card", seat + 1);
        let points: i64 = lua(&user, &format!("{card}.points")).parse().unwrap();
        (lua(&user, &format!("{card}.name")), points)
    };
    let columns = [0, 1].map(|seat| [1, 2, 3, 4].map(|x| [1, 2].map(|y| card(seat, x, y))));
    assert!(columns.as_flattened().iter().any(|[a, b]| a == b && a.1 > 0), "{columns:?}");
    let totals =
        columns.map(|it| it.iter().filter(|[a, b]| a != b).flatten().map(|it| it.1).sum::<i64>());
    assert!(user.totals() == totals && totals[0] != totals[1], "{totals:?} {:?}", user.totals());
    user.assert_sees(if totals[0] < totals[1] { "Ann has won" } else { "Zoë has won" });
}
