use egui::{Key, Modifiers};
use tilewright::game::{Player, Save};
use tilewright_editor::model::{Command, Seating};

use crate::user::User;

/// Starts a bundled game against an easy bot, from the start screen.
fn start(title: &str) -> User {
    let mut user = User::new();
    user.click_on(&format!("Play {title}"));
    user.fill("Name of player 1", "Zoë");
    user.click("Who plays seat 2");
    user.click("Easy bot");
    user.apply(Seating::Seed(3));
    user.click("Start the game");
    user
}

fn play_to_the_end(user: &mut User) {
    for round in 0.. {
        user.wait_until(|user| !user.session().is_thinking());
        match user.session().scene().offers.len() {
            0 => break,
            offers => user.play(round * 7 % offers),
        }
    }
    assert!(user.game().state().is_over());
    user.assert_sees("Final scores");
    user.assert_sees("The greatest lead was in");
    for (name, total) in ["Zoë", "Birch"].iter().zip(user.totals()) {
        user.assert_sees(&format!("Total, {name}: {total}"));
    }
}

#[test]
fn a_whole_game_of_cards_is_played_by_clicks() {
    let mut user = start("Aetherya");
    assert_eq!(user.game().players(), [Player::person("Zoë"), Player::bot("Birch", "greedy")]);
    play_to_the_end(&mut user);
    user.click("Play again");
    user.assert_sees("Start the game");
}

#[test]
fn a_whole_game_of_tiles_is_played_by_clicks() {
    play_to_the_end(&mut start("Carcassonne"));
}

#[test]
fn variants_are_played_by_clicks() {
    let mut user = User::new();
    user.click("Play Aetherya");
    user.click_on("Solo");
    user.click_on("Advanced");
    user.apply(Seating::Seed(3));
    user.click("Start the game");
    assert_eq!(user.game().ruleset().variants().collect::<Vec<_>>(), ["solo", "advanced"]);
    while !user.game().state().is_over() {
        user.play(user.game().position() % user.session().scene().offers.len());
    }
    user.assert_sees("Final scores");
}

#[test]
fn four_players_fit_the_window() {
    let user = User::at("aetherya", 4, 60);
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, [1280.0, 720.0].into());
    let scene = user.session().scene();
    let cards = scene.table.sprites.iter().filter(|sprite| sprite.face.is_some());
    let names: Vec<_> =
        cards.map(|sprite| &sprite.name).filter(|name| user.names().contains(name)).collect();
    assert!(names.len() > 48);
    for name in names {
        let rect = user.find(name).rect();
        assert!(window.contains_rect(rect) && rect.size().min_elem() > 30.0, "{name}: {rect}");
    }
}

#[test]
fn the_keyboard_undoes_redoes_saves_and_opens() {
    let mut user = User::at("aetherya", 2, 20);
    user.press(Modifiers::COMMAND, Key::Z);
    user.press(Modifiers::COMMAND, Key::Z);
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    assert_eq!(user.game().position(), 19);
    user.press(Modifiers::COMMAND, Key::S);
    user.click("‹ Games");
    user.press(Modifiers::COMMAND, Key::O);
    user.answer("game.json");
    assert_eq!((user.game().position(), user.game().length()), (19, 20));
}

#[test]
fn a_save_never_replaces_a_file_of_another_kind() {
    let mut user = start("Aetherya");
    std::fs::write(user.path("thesis.json"), "{}").unwrap();
    user.click("Save");
    user.answer("thesis.json");
    user.assert_sees("is not a saved game");
    assert_eq!(user.read("thesis.json"), "{}");
    user.answer("mine.json");
    assert_eq!(Save::read(&user.path("mine.json")).unwrap().players()[0].name, "Zoë");
}

#[test]
fn a_game_is_resumed_after_a_crash() {
    let mut user = User::at("aetherya", 2, 20);
    user.play(0);
    let (state, totals) = (user.game().state().clone(), user.totals());
    user.restart();
    user.click("Resume Aetherya, 21 actions");
    assert_eq!((user.game().state(), user.totals()), (&state, totals));
}

#[test]
fn playing_on_from_the_timeline_keeps_the_longer_game() {
    let mut user = User::at("aetherya", 2, 20);
    user.click("To the start");
    user.click("One action on");
    assert_eq!(user.game().position(), 1);
    for offer in 0..2 {
        user.go_to(1);
        user.play(offer);
    }
    assert_eq!(user.game().length(), 2);
    user.apply(Command::ShowStart);
    user.assert_sees("Resume Aetherya, 20 actions");
}

#[test]
fn the_pointer_explains_scores_and_previews_moves() {
    let mut user = User::at("aetherya", 2, 45);
    user.hover("Score of Ann");
    assert!(!user.sees(".toml:") && !user.sees(".lua:"));
    let offer = user.session().scene().offers[0].clone();
    user.hover(&format!("{}: {}", offer.label, offer.target));
    user.assert_sees("Your score would");
}

#[test]
fn a_hint_names_a_legal_move() {
    let mut user = User::at("tic-tac-toe", 2, 2);
    user.click("💡 Hint");
    user.wait_until(|user| user.sees("Hint · Mark: row"));
    user.assert_sees("a bot played ahead");
    assert_eq!(user.game().position(), 2);
}

#[test]
fn f1_opens_the_rulebook_at_the_phase_and_it_follows_the_files() {
    let mut user = User::at("aetherya", 2, 8);
    user.press(Modifiers::NONE, Key::F1);
    let step = user.find("Take a card: the top one of the deck, or of the discard pile.").rect();
    assert!((100.0..620.0).contains(&step.top()), "{step}");
    user.edit("rules/ruleset.toml", "default = -2", "default = -3");
    user.wait_until(|user| user.sees("is a conflict, worth −3."));
    user.click("Close the rulebook");
    user.assert_sees("Conflicts now: −3 points for each pair of neighbouring foes.");
}

#[test]
fn the_keyboard_previews_and_plays_a_move_and_the_log_tells_of_it() {
    let mut user = User::at("tic-tac-toe", 2, 0);
    for key in [Key::ArrowDown, Key::ArrowDown, Key::ArrowRight] {
        user.press(Modifiers::NONE, key);
    }
    user.window.run_steps(5);
    user.assert_sees("Your score would not change.");
    user.press(Modifiers::NONE, Key::Enter);
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(user.game().position(), 1);
    user.click("Log");
    user.assert_sees("Ann marked row 2, column 2");
}

#[test]
fn the_window_rests_when_nothing_happens() {
    let mut user = User::at("hunters-gatherers", 5, 500);
    let is_at_rest = |user: &User| {
        user.window.output().viewport_output.values().all(|it| it.repaint_delay.as_secs() > 60)
    };
    user.wait_until(is_at_rest);
}

#[test]
fn a_double_click_plays_one_move() {
    let mut user = User::new();
    std::fs::create_dir(user.path("rules")).unwrap();
    let toml = "id = 'pass'\nname = 'Passing'\nplayers = [1, 1]\ncategories.points = {}";
    std::fs::write(user.path("rules/ruleset.toml"), toml).unwrap();
    std::fs::write(
        user.path("rules/rules.lua"),
        "phases.turn = { actions = { pass = { effect = function(game) game:next_turn('turn') end } } }
        function rules.setup(game) game:go('turn') end",
    )
    .unwrap();
    user.apply(Command::Open(user.path("rules")));
    user.apply(Seating::Start);
    user.window.run_steps(20);
    user.find("Pass").click();
    user.window.step();
    user.find("Pass").click();
    user.window.run_steps(20);
    assert_eq!(user.game().position(), 1);
    user.click("Pass");
    assert_eq!(user.game().position(), 2);
}
