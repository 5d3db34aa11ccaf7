use egui::{Key, Modifiers};
use tilewright_editor::model::{Command, Seating};

use crate::user::User;

const FILE: &str = "rules/scoring.lua";
const AWARD: &str = "rules.link = scoring.link";
const NOTHING: &str = "replace('score_kingdom', function() end)";

fn with_file_open() -> User {
    let mut user = User::at("aetherya", 2, 60);
    user.click("Rules");
    user.click("Files");
    user.click(FILE);
    user
}

fn code(user: &User) -> String {
    user.find("Code").value().unwrap()
}

#[test]
fn a_rule_is_edited_in_the_pane_and_re_scores_the_game() {
    let mut user = with_file_open();
    let (before, text) = (user.totals(), code(&user).replace(AWARD, NOTHING));
    user.fill("Code", &text);
    assert_eq!(user.totals(), before);
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(user.read(FILE), text);
    assert_ne!(user.totals(), before);
}

#[test]
fn typing_is_saved_however_the_file_is_left() {
    for way_out in ["Table", "rules/rules.lua", "‹ Games", "New game"] {
        let mut user = with_file_open();
        user.fill("Code", "unfinished wörk (");
        user.click(way_out);
        assert_eq!(user.read(FILE), "unfinished wörk (", "{way_out}");
    }
}

#[test]
fn a_change_on_disk_shows_and_is_not_lost_to_typing() {
    let mut user = with_file_open();
    user.edit(FILE, "-- Aetherya:", "-- Ours:");
    user.wait_until(|user| code(user).starts_with("-- Ours:"));
    user.fill("Code", &code(&user).replace(AWARD, NOTHING));
    user.edit(FILE, "-- Ours:", "-- Theirs:");
    user.click("Save the file");
    assert!(user.read(FILE).starts_with("-- Theirs:") && user.read(FILE).contains(NOTHING));
    assert_eq!(code(&user), user.read(FILE));
}

#[test]
fn a_score_an_error_and_a_search_each_open_their_file() {
    let mut user = User::at("aetherya", 2, 60);
    let entries = &user.session().scene().sheet.entries;
    let seat = user.game().state().seat_to_act().unwrap();
    let entry = entries.iter().find(|entry| entry.seat == seat).unwrap();
    user.click(&format!("{:+} for {}", entry.points, entry.reason()));
    assert_eq!(code(&user), user.read("rules/scoring.toml"));

    user.click("Table");
    let line = user.edit("rules/cards.toml", "plain = 2", "plaim = 2");
    user.wait_until(|user| user.sees("did you mean"));
    user.click(&format!("Open rules/cards.toml:{line}"));
    assert!(code(&user).contains("plaim = 2"));

    user.fill("Search the rules", "function rules.remake_deck");
    user.click_on("rules/rules.lua:");
    assert_eq!(code(&user), user.read("rules/rules.lua"));
}

#[test]
fn built_in_rules_are_copied_before_they_are_edited() {
    let mut user = User::new();
    user.apply(Command::Open("tic-tac-toe".into()));
    user.apply(Seating::Start);
    user.click("Rules");
    user.click("Files");
    let text = code(&user);
    user.fill("Code", "gone");
    assert_eq!(code(&user), text);
    user.click("Make my own copy to edit");
    user.fill("Code", &format!("-- Mine\n{text}"));
    user.click("Save the file");
    assert!(user.read("home/games/tic-tac-toe/rules.lua").starts_with("-- Mine"));
}

#[test]
fn undo_does_not_take_back_a_change_that_came_from_the_disk() {
    let mut user = with_file_open();
    user.find("Code").focus();
    user.window.run_steps(40);
    user.edit(FILE, "-- Aetherya:", "-- Theirs:");
    user.wait_until(|user| code(user).starts_with("-- Theirs:"));
    user.press(Modifiers::COMMAND, Key::Z);
    user.click("Table");
    assert!(user.read(FILE).starts_with("-- Theirs:"));
}

#[test]
fn what_is_typed_in_the_same_frame_as_ctrl_s_is_saved() {
    let mut user = with_file_open();
    user.fill("Code", "-- a");
    let (key, modifiers) = (Key::S, Modifiers::COMMAND);
    let save =
        egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    user.window.input_mut().events.extend([egui::Event::Text("b".into()), save]);
    user.window.step();
    assert_eq!(user.read(FILE), "-- ab");
}
