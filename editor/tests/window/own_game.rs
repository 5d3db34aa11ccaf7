//! A designer has one game, which takes every edit, opens as it was left, and cannot be broken.

use egui::{Key, Modifiers};
use tilewright::edit::Edit;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::versions::Versions;
use tilewright_editor::model::{
    Command, Lab, PlayCommand, RulesCommand, Seating, Studio, Versioning,
};

use crate::user::User;

fn play(user: &mut User, game: &str) {
    user.click(&format!("Play {game}"));
    user.apply(Seating::Seat(1, tilewright::game::Player::person("Zoë")));
    user.apply(Seating::Start);
    user.apply(Lab::CompareOnSave(false));
}

fn at_built_in(game: &str) -> User {
    let mut user = User::new();
    play(&mut user, game);
    user
}

fn keep(user: &mut User, key: &str, value: i64) {
    user.apply(RulesCommand::Set(key.into(), value.into()));
    user.apply(RulesCommand::Keep(key.into()));
}

fn setting(user: &User, key: &str) -> serde_json::Value {
    user.game().ruleset().setting(key).unwrap().value.clone()
}

fn entries(user: &User, folder: &str) -> usize {
    user.path(folder).read_dir().map_or(0, Iterator::count)
}

#[test]
fn a_setting_a_rule_and_a_card_go_to_one_game_that_is_shared_and_reopened_whole() {
    let mut user = at_built_in("Aetherya");
    user.apply(Versioning::KeepAs("Yesterday".into()));
    user.click("Mods");
    user.click("Halflings");
    keep(&mut user, "scoring.conflict", -4);
    let values = serde_json::json!({ "each": "elf", "points": 7 }).as_object().cloned();
    user.apply(Studio::Edit(Edit::Scoring { id: "elf-lore".into(), values }));
    user.apply(Studio::Edit(Edit::Duplicate { id: "plain".into(), new_id: "steppe".into() }));
    user.apply(RulesCommand::Set("legends.on_offer".into(), 5.into()));
    assert_eq!(
        (user.error(), entries(&user, "home/games"), entries(&user, "home/mods")),
        (None, 1, 0)
    );
    let is_whole = |user: &User| {
        let (rules, cards) = (user.game().ruleset(), user.game().state().census());
        assert_eq!([setting(user, "scoring.conflict"), setting(user, "legends.on_offer")], [-4, 5]);
        assert!(rules.patterns().any(|rule| rule.id == "elf-lore"));
        assert!(cards.contains_key("steppe") && cards.contains_key("halfling"));
    };
    user.click("Components");
    user.click("Share…");
    user.answer("mine.tilewright");

    user.restart();
    assert_eq!(user.names().iter().filter(|name| *name == "Play Aetherya").count(), 1);
    play(&mut user, "Aetherya");
    is_whole(&user);
    user.click("Versions");
    user.click("Yesterday");
    user.click("Go back to it");
    assert_eq!(
        (setting(&user, "scoring.conflict"), user.game().ruleset().variants().count()),
        ((-2).into(), 0)
    );

    let mut friend = User::new();
    friend.apply(Command::Open(user.path("mine.tilewright")));
    friend.apply(Seating::Start);
    is_whole(&friend);
}

#[test]
fn a_mod_takes_the_edits_only_by_choice_and_that_choice_is_remembered() {
    let mut user = at_built_in("Hex");
    user.apply(RulesCommand::NewMod("Small".into()));
    user.restart();
    play(&mut user, "Hex");
    keep(&mut user, "board.size", 5);
    assert!(user.read("home/mods/small/variant.toml").contains("default = 5"));
    assert_eq!(entries(&user, "home/games"), 0);
    user.click("Mods");
    user.click("Share small alone");
    user.answer("small.tilewright");
    let shared = tilewright::pack::unpack(&user.path("small.tilewright"), &user.path("shared"));
    assert!(shared.unwrap().path().unwrap().join("variant.toml").is_file());
}

#[test]
fn a_refused_edit_changes_nothing_and_shows_no_source() {
    let mut user = at_built_in("Aetherya");
    user.apply(RulesCommand::Set("kingdom.size".into(), 5.into()));
    user.assert_sees("The deck is too small for this");
    let entry = vec!["grids".into(), "kingdom".into()];
    user.apply(Studio::Edit(Edit::Declare { entry, key: None, value: ().into() }));
    user.assert_sees("This cannot be taken out");
    assert!(!user.sees("-->") && setting(&user, "kingdom.size") == 4);
    assert_eq!(entries(&user, "home/games"), 0);

    user.apply(Studio::Edit(Edit::Scoring { id: "dragons".into(), values: None }));
    user.apply(Studio::Edit(Edit::Remove { id: "dragon".into() }));
    assert!(user.error().is_none() && !user.game().state().census().contains_key("dragon"));
    user.apply(Command::Undo);
    user.apply(Command::Undo);
    assert!(user.game().ruleset().patterns().any(|rule| rule.id == "dragons"));
}

#[test]
fn a_game_that_was_broken_elsewhere_opens_under_its_last_good_rules() {
    let breakages: [fn(&User); 3] = [
        |user| _ = user.edit("home/games/hex/ruleset.toml", "id =", "id = ="),
        |user| std::fs::write(user.path("home/games/hex/rules.lua"), "fun rules.setup").unwrap(),
        |user| std::fs::remove_file(user.path("home/games/hex/ruleset.toml")).unwrap(),
    ];
    let mut user = at_built_in("Hex");
    keep(&mut user, "board.size", 5);
    for damage in breakages {
        user.click("‹ Games");
        damage(&user);
        user.restart();
        user.click("Play Hex");
        user.assert_sees("The last good rules are still in play");
        assert_eq!(setting(&user, "board.size"), 5);
        user.click("Choose an earlier version");
        user.assert_sees("Version 1");
        user.click("Go back to the last good rules");
        assert!(!user.sees("have a mistake") && user.error().is_none());
    }
}

#[test]
fn a_note_stays_under_the_version_that_was_played() {
    let mut user = at_built_in("Hex");
    user.click("Versions");
    user.fill("Name today's rules", "Friday");
    user.press(Modifiers::NONE, Key::Enter);
    user.apply(PlayCommand::Note("Too large".into()));
    keep(&mut user, "board.size", 9);
    keep(&mut user, "board.size", 7);
    let names = user.names();
    let place = |words: &str| names.iter().position(|name| name.contains(words)).unwrap();
    assert!(
        place("Version 2") < place("Friday") && place("Friday") < place("Too large"),
        "{names:?}"
    );
}

/// The first release kept a built-in game's history apart from its copy's, and a rule in a mod.
#[test]
fn a_data_folder_of_the_first_release_opens_with_nothing_lost() {
    let mut user = User::new();
    let (home, built_in) = (user.path("home"), Recipe::find("hex").unwrap());
    let keep_as = |recipe: &Recipe, name| {
        let rules = Ruleset::load(recipe).unwrap();
        Versions::of(&recipe.ruleset, &home).keep_as(&rules, name).unwrap();
    };
    keep_as(&built_in.clone().with_setting("board.size", 3), "Yesterday");
    let mut copy = Recipe::new(built_in.ruleset.copy_to(&home.join("games/hex")).unwrap());
    let rule = home.join("mods/my-hex-rules/variant.toml");
    tilewright::files::write(&rule, "extends = 'hex'\nadd.scoring.gift.points = 1").unwrap();
    copy.variants.push(Source::at(rule.parent().unwrap()));
    keep_as(&copy, "Today");
    std::fs::remove_file(home.join("games/hex/.tilewright-history")).unwrap();
    for history in home.join("versions").read_dir().unwrap().flatten() {
        std::fs::remove_dir_all(history.path().join("about")).unwrap();
    }

    user.restart();
    play(&mut user, "Hex");
    assert_eq!(Vec::from_iter(user.game().ruleset().variants()), ["my-hex-rules"]);
    user.click("Versions");
    user.assert_sees("Today");
    user.click("Yesterday");
    user.click("Go back to it");
    assert_eq!(setting(&user, "board.size"), 3);
}

#[test]
fn a_save_follows_its_game_to_a_new_folder() {
    let mut user = User::at("hex", 2, 2);
    user.click("‹ Games");
    std::fs::rename(user.path("rules"), user.path("moved")).unwrap();
    user.apply(Command::Open(user.path("moved")));
    user.apply(Command::Open(user.path("game.json")));
    keep(&mut user, "board.size", 12);
    assert_eq!(user.error(), None);
    assert!(user.read("moved/ruleset.toml").contains("default = 12"));
}
