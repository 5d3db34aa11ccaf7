//! A game of one's own, and its history, with no terminal and no text editor.

use egui::{Key, Modifiers};
use tilewright::bots::Bot;
use tilewright_editor::model::{Command, Lab, RulesCommand};

use crate::user::User;

/// At the table of a new game, on the first way to play.
fn create(name: &str) -> User {
    let mut user = User::new();
    user.click("Create a game");
    user.fill("Name the game", name);
    user.click("Create it");
    user.click("Who plays seat 2");
    user.click("Person");
    user.click("Start the game");
    user.apply(Lab::CompareOnSave(false));
    user
}

fn enter(user: &mut User, field: &str, text: &str) {
    user.fill(field, text);
    user.press(Modifiers::NONE, Key::Enter);
}

fn await_lab(user: &mut User) {
    user.wait_until(|user| user.session().findings().is_some_and(|(_, is_running)| !is_running));
}

fn setting(user: &User, key: &str) -> serde_json::Value {
    user.game().ruleset().setting(key).unwrap().value.clone()
}

#[test]
fn a_game_is_created_played_studied_changed_compared_and_printed() {
    let mut user = create("Moon garden");
    user.click("Components");
    for (name, icon) in [("Hedgehog", "hedgehog"), ("Beehive", "honeybee")] {
        user.fill("Name a new one", name);
        user.click("New card");
        user.click("Pick the icon");
        user.fill("Find an icon", icon);
        user.click(icon);
    }
    assert!(user.read("home/games/moon-garden/cards.toml").contains("🦔"));
    user.assert_sees("6 kinds");

    user.click("Table");
    user.click("Change the scoring…");
    user.click("Start from A new rule");
    user.click_on("What: ");
    user.click("hedgehog");
    user.click_on("Points: ");
    user.click("10");
    user.click("Keep this rule");
    assert_eq!(user.game().ruleset().patterns().count(), 3);
    user.click("Versions");
    enter(&mut user, "Name today's rules", "First try");

    user.click("New game");
    user.click("Start the game");
    while !user.game().state().is_over() {
        user.play(0);
    }
    user.apply(Lab::Games(30));
    user.apply(Lab::Bot(Bot::Random));
    user.click("Lab");
    user.click("Play the games");
    await_lab(&mut user);
    user.click("Points");
    user.assert_sees("Hedgehogs");

    user.click("Table");
    user.click("Change the scoring…");
    user.click_on("Start from Hedgehogs");
    user.click_on("Points: ");
    user.click("2");
    user.click("Keep this rule");
    user.click("Lab");
    user.click("Compare");
    await_lab(&mut user);
    user.assert_sees("First try");
    user.assert_sees("The mean score falls");

    user.click("Components");
    user.click("Print…");
    user.click("The rules, a player aid and a score pad");
    user.assert_sees("Sheet 1 of");
    user.assert_sees("stamped “Version");
    user.answer("garden.pdf");
    user.wait_until(|user| user.sees("Print it at 100%"));
    assert!(std::fs::read(user.path("garden.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn undo_takes_back_moves_and_changes_of_rule_in_their_order() {
    let mut user = create("Moon garden");
    let file = "home/games/moon-garden/ruleset.toml";
    let written = user.read(file);
    user.play(0);
    for size in [5, 6] {
        user.apply(RulesCommand::Set("grid.rows".into(), size.into()));
    }
    user.assert_sees("Moon garden · trying Rows at 6");
    user.apply(RulesCommand::Keep("grid.rows".into()));
    user.assert_sees("Rows is now 6. It was 4.");
    user.play(0);
    user.edit(file, "icon = \"🌻\"", "icon = \"🌙\"");
    let mut trail = Vec::new();
    for command in
        [(); 5].map(|()| Command::Undo).into_iter().chain([(); 5].map(|()| Command::Redo))
    {
        user.apply(command);
        let text = user.read(file);
        trail.push((
            user.game().position(),
            setting(&user, "grid.rows") == 6,
            text == written,
            text.contains('🌙'),
        ));
    }
    let back = [
        (2, true, false, false),
        (1, true, false, false),
        (1, true, true, false),
        (1, false, true, false),
        (0, false, true, false),
    ];
    assert_eq!(trail[..5], back);
    assert_eq!(trail[5..], [back[3], back[2], back[1], back[0], (2, true, false, true)]);
}

#[test]
fn a_version_shows_its_games_and_is_gone_back_to() {
    let mut user = create("Moon garden");
    user.play(0);
    user.apply(tilewright_editor::model::PlayCommand::Note("Too few ponds".into()));
    user.click("Versions");
    user.assert_sees("Too few ponds");
    user.click("Components");
    user.click("Edit pond");
    user.click("Points, higher");
    user.click("Versions");
    user.assert_sees("Pond, points: 0 → 1");
    user.click("Version 1");
    user.click("Print what has changed…");
    user.assert_sees("Sheet 1 of");
    user.click("Cancel");
    user.click("Go back to it");
    assert_eq!(setting(&user, "cards.pond.points"), 0);
    user.click("Version 2");
    user.click("Go back to it");
    assert_eq!(setting(&user, "cards.pond.points"), 1);
}

#[test]
fn a_save_opens_under_its_own_rules_or_todays() {
    let mut user = User::at("aetherya", 2, 400);
    let as_played = user.totals();
    user.click("‹ Games");
    user.edit("rules/ruleset.toml", "default = -2", "default = -9");
    user.apply(Command::Open(user.path("game.json")));
    user.assert_sees("2 → ");
    user.assert_sees(&format!("Ann: {} → ", as_played[0]));
    user.click("Open it as it was played");
    assert_eq!(user.totals(), as_played);
    user.assert_sees("the rules of this save");
    user.click("Reload");
    user.click("Undo");
    assert!(user.read("rules/ruleset.toml").contains("default = -9"));

    user.apply(Command::Open(user.path("game.json")));
    user.click("Use today's rules");
    assert_eq!(setting(&user, "scoring.conflict"), -9);
}

#[test]
fn games_and_mods_are_renamed_copied_deleted_and_brought_back() {
    let mut user = create("Moon garden");
    user.click("‹ Games");
    user.click("More for Moon garden");
    enter(&mut user, "Another name", "Sun garden");
    user.click("More for Sun garden");
    user.click("Make a copy");
    user.click("More for Sun garden");
    user.click("Delete");
    assert!(user.sees("Play Sun garden, a copy") && !user.path("home/games/moon-garden").exists());
    user.click("Bring back moon-garden");
    user.click("Play Sun garden");
    user.click("Start the game");
    user.click("Versions");
    user.assert_sees("Version 2");
}

#[test]
fn a_built_in_game_is_copied_only_once() {
    let mut user = User::new();
    for (key, value) in [("scoring.conflict", -4), ("cards.elf.likes.forest", 5)] {
        user.apply(Command::Open("aetherya".into()));
        user.click("Start the game");
        user.apply(Lab::CompareOnSave(false));
        user.apply(RulesCommand::Set(key.into(), value.into()));
        user.apply(RulesCommand::Keep(key.into()));
    }
    assert_eq!(
        [setting(&user, "scoring.conflict"), setting(&user, "cards.elf.likes.forest")],
        [-4, 5]
    );
    assert_eq!(user.path("home/games").read_dir().unwrap().count(), 1);
    user.wait_until(|user| user.sees("scenarios describe the earlier rules"));
    user.click("Accept the new results");
    user.wait_until(|user| user.sees("scenarios passed"));
}

#[test]
fn what_the_rules_declare_has_forms_that_mark_a_bad_value() {
    let mut user = create("Moon garden");
    user.click("Components");
    user.click("Fields");
    enter(&mut user, "Name a new field", "Water");
    user.click("Cards and tiles");
    user.click("Edit oak");
    user.click("Water, higher");
    assert!(user.read("home/games/moon-garden/cards.toml").contains("water = 1"));

    user.click("Piles");
    user.click("Seen by of Market");
    user.click("Its player");
    user.assert_sees("Seen by of Market is wrong");
    user.click("Remove Market");
    assert!(user.error().is_some() && user.sees("Remove Market"));
}

#[test]
fn a_new_card_starts_like_its_pile_and_a_value_that_fails_in_play_is_refused() {
    let mut user = User::at("aetherya", 2, 0);
    user.click("Components");
    user.click("Edit human-elf");
    user.click("New card");
    let written = user.read("rules/legends.toml");
    assert!(written.split("[cards.new-card]").nth(1).unwrap().contains("landscape"));
    assert!(user.sees("Take Human out of Between") && !user.sees("Likes"));
    user.click("Take Human out of Between");
    user.assert_sees("Between is wrong");
    assert_eq!(user.read("rules/legends.toml"), written);
}

#[test]
fn choices_are_remembered_and_a_message_leaves_the_table_its_size() {
    let mut user = create("Moon garden");
    let place = |user: &User| user.find("Deck: face down").rect();
    let before = place(&user);
    user.apply(Command::Open(user.path("nothing.json")));
    assert!(user.error().is_some() && place(&user) == before);

    std::fs::write(user.path("home/editor.json"), include_str!("editor-1.json")).unwrap();
    user.restart();
    assert_eq!(user.window.state().editor().preferences().window, [1000.0, 600.0]);
    user.click("Play Moon garden");
    user.click("Start the game");
    user.apply(RulesCommand::Set("market".into(), 5.into()));
    assert!(user.session().findings().is_none());
    user.apply(Lab::CompareOnSave(true));
    assert!(user.read("home/editor.json").contains("\"compares_on_save\": true"));

    let later = r#"{ "tilewright_editor": 2, "theme": "dark" }"#;
    std::fs::write(user.path("home/editor.json"), later).unwrap();
    user.apply(Lab::CompareOnSave(false));
    assert_eq!(user.read("home/editor.json"), later);
}
