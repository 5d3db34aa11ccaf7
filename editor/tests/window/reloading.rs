use tilewright_editor::model::{Command, RulesCommand, Seating};

use crate::user::User;

const CONFLICT: &str = "[settings.scoring.conflict]\ndefault = -2";
const DOUBLED: &str = "[settings.scoring.conflict]\ndefault = -4";

/// Each seat's total if conflicts cost twice as much.
fn doubled(user: &User) -> Vec<i64> {
    let sheet = &user.session().scene().sheet;
    let totals: Vec<_> =
        (0..2).map(|seat| sheet.total(seat) + sheet.points(seat, "conflicts")).collect();
    assert_ne!(totals, user.totals());
    totals
}

#[test]
fn a_file_that_is_saved_in_mid_game_re_scores_it() {
    let mut user = User::at("aetherya", 2, 60);
    let (before, after) = (user.totals(), doubled(&user));
    user.edit("rules/ruleset.toml", CONFLICT, DOUBLED);
    user.wait_until(|user| user.totals() == after);
    user.assert_sees(&format!("Ann: from {} to {}", before[0], after[0]));
    user.assert_sees(" fights ");
    user.wait_until(|user| user.sees("scenarios failed"));
    user.play(0);
}

#[test]
fn a_broken_file_leaves_the_last_good_rules_in_play() {
    let mut user = User::at("aetherya", 2, 60);
    let totals = user.totals();
    let line = user.edit("rules/scoring.lua", "local points = {}", "local points = = {}");
    user.wait_until(|user| user.sees(&format!("Open rules/scoring.lua:{line}")));
    assert_eq!(user.totals(), totals);
    user.play(0);
    user.edit("rules/scoring.lua", "= = {}", "= {}");
    user.wait_until(|user| !user.sees("have a mistake"));
    assert_eq!(user.game().position(), 61);
}

#[test]
fn moves_that_became_illegal_come_back_with_their_rule() {
    let mut user = User::at("aetherya", 2, 60);
    user.edit(
        "rules/rules.lua",
        "pile.count == 0 and",
        "pile == pile.owner or pile.id == \"discard\" and",
    );
    user.wait_until(|user| user.sees("These rules do not allow action"));
    assert_eq!(user.game().position() + user.game().kept_actions(), 60);
    user.edit(
        "rules/rules.lua",
        "pile == pile.owner or pile.id == \"discard\" and",
        "pile.count == 0 and",
    );
    user.wait_until(|user| user.game().position() == 60);
}

#[test]
fn a_tile_on_the_table_follows_its_file() {
    let mut user = User::at("hunters-gatherers", 2, 500);
    let tiles = |user: &User| user.session().scene().board.clone().unwrap().sprites;
    let before = tiles(&user);
    user.edit("rules/tiles.toml", "marks = { ", "marks = { mushrooms = 9, ");
    user.wait_until(|user| tiles(user) != before);
    assert!(user.game().state().is_over());
}

#[test]
fn a_slider_applies_at_once_and_keep_changes_only_its_value() {
    let mut user = User::at("aetherya", 2, 60);
    let (file, after) = (user.read("rules/ruleset.toml"), doubled(&user));
    user.click("Settings");
    user.fill("Find a setting", "conflict");
    for _ in 0..2 {
        user.find("Set Scoring: conflict").decrement_accesskit();
        user.window.run_steps(3);
    }
    assert_eq!((user.totals(), user.read("rules/ruleset.toml")), (after, file.clone()));
    user.click("Keep Scoring: conflict");
    assert_eq!(user.read("rules/ruleset.toml"), file.replace(CONFLICT, DOUBLED));
}

#[test]
fn keeping_a_setting_of_a_built_in_game_makes_a_copy_first() {
    let mut user = User::new();
    user.apply(Command::Open("aetherya".into()));
    user.apply(Seating::Start);
    user.apply(tilewright_editor::model::Lab::CompareOnSave(false));
    user.apply(RulesCommand::Set("scoring.conflict".into(), (-4).into()));
    user.apply(RulesCommand::Keep("scoring.conflict".into()));
    assert!(user.read("home/games/aetherya/ruleset.toml").contains(DOUBLED));
    assert!(user.game().ruleset().recipe().settings.is_empty());
}

#[test]
fn mods_are_switched_made_and_saved_in_mid_game() {
    let mut user = User::at("hunters-gatherers", 2, 80);
    let before = user.totals();
    user.click("Mods");
    user.click("Wild woods");
    assert_ne!(user.totals(), before);
    user.click("Wild woods");
    assert_eq!(user.totals(), before);

    user.fill("Name the mod", "Head start");
    user.click("New mod");
    assert_eq!((user.totals(), user.game().ruleset().variants().count()), (before, 1));

    user.apply(RulesCommand::Set("scoring.forest".into(), 5.into()));
    user.click("Settings");
    user.fill("Name these changes", "Rich woods");
    user.click("Save as a mod");
    assert!(user.read("home/mods/rich-woods.toml").contains("settings.scoring.forest = 5"));
}

#[test]
fn the_table_is_saved_as_a_scenario_in_one_click() {
    let mut user = User::at("tic-tac-toe", 2, 3);
    let count = |user: &User| tilewright::scenario::run_scenarios(user.game().ruleset()).len();
    let before = count(&user);
    user.click("Log");
    user.click("Save the table as a scenario");
    assert_eq!(count(&user), before + 1);
    user.wait_until(|user| user.sees(&format!("{} scenarios passed", before + 1)));
}

#[test]
fn the_console_inspects_the_game_and_shows_what_rules_print() {
    let mut user = User::at("tic-tac-toe", 2, 3);
    let line =
        user.edit("rules/rules.lua", "game:go(\"mark\")", "print(\"hello\") game:go(\"mark\")");
    user.click("Console");
    user.wait_until(|user| user.sees(&format!("rules/rules.lua:{line}: hello")));
    user.fill("A line of Lua", "1000 + game.board.count");
    user.click("Run");
    user.assert_sees("1003");
}

#[test]
fn a_drag_goes_on_when_the_report_appears() {
    let mut user = User::at("aetherya", 2, 60);
    user.click("Settings");
    user.fill("Find a setting", "conflict");
    let rail = user.find("Set Scoring: conflict").rect();
    user.window.drag_at(rail.center());
    for step in 0..=10 {
        user.window.hover_at(rail.center().lerp(rail.left_center(), step as f32 / 10.0));
        user.window.run_steps(2);
    }
    assert_eq!(user.game().ruleset().setting("scoring.conflict").unwrap().value, -10);
}

#[test]
fn a_value_that_is_only_tried_fails_no_scenario() {
    let mut user = User::at("aetherya", 2, 10);
    user.apply(RulesCommand::Set("scoring.conflict".into(), (-6).into()));
    user.edit("rules/rules.lua", "-- Aetherya:", "-- Ours:");
    user.wait_until(|user| user.sees("scenarios passed"));
}

#[test]
fn text_that_was_typed_is_saved_when_the_program_is_quit_with_no_request_to_close() {
    let mut user = User::at("tic-tac-toe", 2, 3);
    let typed = user.read("rules/rules.lua") + "-- typed last\n";
    user.apply(Command::Show(tilewright_editor::model::Tab::Files));
    user.apply(tilewright_editor::model::Code::Type(typed.clone()));
    eframe::App::on_exit(user.window.state_mut(), None);
    assert_eq!(user.read("rules/rules.lua"), typed);
}

#[test]
fn saving_a_finished_game_under_other_rules_keeps_the_one_that_was_played() {
    let mut user = User::at("aetherya", 2, 1_000);
    let as_played = user.read("game.json");
    user.apply(RulesCommand::Set("scoring.conflict".into(), (-6).into()));
    user.apply(Command::Save);
    user.assert_sees("game.1.json");
    assert_eq!(user.read("game.1.json"), as_played);
}

#[test]
fn the_files_are_read_again_on_request() {
    let mut user = User::at("tic-tac-toe", 2, 3);
    user.edit("rules/ruleset.toml", "Tic-tac-toe", "Noughts");
    user.press(egui::Modifiers::NONE, egui::Key::F5);
    assert_eq!(user.game().ruleset().name(), "Noughts");
}
