//! The Rules tab, on which a game is made with the mouse.

use egui::{Key, Modifiers, vec2};
use tilewright::bots::Bot;
use tilewright::rulebook::Rulebook;
use tilewright::view::ScoreSheet;
use tilewright_editor::model::{Lab, Seating};

use crate::user::User;

/// Opens the menu whose name begins with these words, and takes one of its choices.
fn choose(user: &mut User, menu: &str, choice: &str) {
    let names = user.names().into_iter().filter(|name| name.starts_with(menu));
    let name = names.min_by_key(String::len);
    user.click(&name.unwrap_or_else(|| panic!("no {menu:?} among {:?}", user.names())));
    user.click(choice);
    assert_eq!(user.error(), None, "after {choice:?}");
}

fn add(user: &mut User, list: &str, step: &str) {
    choose(user, &format!("Add a step: {list}"), step);
}

fn enter(user: &mut User, field: &str, text: &str) {
    user.fill(field, text);
    user.press(Modifiers::NONE, Key::Enter);
}

/// Drags a step to the top of another.
fn drag(user: &mut User, step: &str, before: &str) {
    let top = |user: &User, step: &str| user.find(&format!("Drag: {step}")).rect().center_top();
    user.find(&format!("Drag: {step}")).scroll_to_me();
    user.window.run_steps(10);
    let from = top(user, step) + vec2(0.0, 8.0);
    user.window.hover_at(from);
    user.window.drag_at(from);
    // The page may scroll under the pointer.
    for _ in 0..4 {
        user.window.run_steps(2);
        user.window.hover_at(top(user, before));
    }
    user.window.drop_at(top(user, before));
    user.window.run_steps(5);
    assert_eq!(user.error(), None);
}

fn book(user: &User) -> String {
    Rulebook::new(user.game().ruleset()).html()
}

/// It follows `docs/your-game.md`.
#[test]
fn an_empty_game_becomes_one_with_a_hidden_grid_that_is_played_and_printed() {
    let mut user = User::new();
    user.click("Create a game");
    user.fill("Name the game", "Low tide");
    user.click("An empty game");
    user.click("Create it");
    user.apply(Lab::CompareOnSave(false));

    user.click("Add cards, piles or a grid…");
    user.click("Numbered cards…");
    for (field, number) in [("Copies", "10"), ("First number", "-2"), ("Last number", "12")] {
        enter(&mut user, field, number);
    }
    user.click("Add the cards");
    user.click("Grids");
    enter(&mut user, "Name a new grid", "Grid");
    user.click("One each of Grid");
    user.click("Columns of Grid, higher");

    user.click("Rules");
    choose(&mut user, "Add a scoring rule", "Each card in your grid scores its value.");
    choose(&mut user, "When it is scored: ", "after each round");
    user.click("The lowest total wins");

    let start = "At the start of each round";
    add(&mut user, start, "put everything back where it started, and shuffle");
    add(&mut user, start, "each player fills their grid face down from the deck");
    add(&mut user, start, "draw 1 card from the deck to the discard pile");
    add(&mut user, start, "each player, several times…");
    add(&mut user, &format!("{start} 4"), "choose a face-down card in their grid");
    add(&mut user, &format!("{start} 4"), "turn that card face up");
    choose(&mut user, "It goes on until: ", "you have no face-down card in your grid");
    choose(&mut user, "How soon: ", "after each other player has had one more turn");
    add(&mut user, "After that", "each player turns each face-down card in their grid face up");

    let replace =
        "in place of a card (face up or down) in your grid, which goes to the discard pile";
    add(&mut user, "Your turn", "do one of several things…");
    add(&mut user, "Your turn 1.1", &format!("put the top card of the discard pile {replace}"));
    add(&mut user, "Your turn 1.2", "draw 1 card from the deck to your hand");
    add(&mut user, "Your turn 1.2", "do one of several things…");
    add(&mut user, "Your turn 1.2.2.1", &format!("put that card {replace}"));
    for step in [
        "move that card to the discard pile",
        "choose a face-down card in your grid",
        "turn that card face up",
    ] {
        add(&mut user, "Your turn 1.2.2.2", step);
    }
    let column = "with at least 2 cards of the same kind elsewhere in its column";
    add(
        &mut user,
        "Your turn",
        &format!("move each card in your grid {column} to the discard pile"),
    );
    choose(&mut user, "When: ", "you have at least 10 points");
    user.click("At least: 10");
    enter(&mut user, "Another number", "100");
    user.click("Use it");

    user.click("New game");
    user.click("Who plays seat 2");
    user.click("Easy bot");
    user.apply(Seating::Seed(1));
    user.click("Start the game");
    user.click("Rules");
    while user.game().state().turn() < 8 {
        user.wait_until(|user| user.game().state().seat_to_act() == Some(0));
        user.play(user.game().position() % user.session().scene().offers.len());
    }
    assert_eq!(user.error(), None);
    let mut game = user.game().clone();
    while !game.state().is_over() {
        game.play(&Bot::Random.choose(game.engine(), game.state(), 1).unwrap()).unwrap();
    }
    let sheet = ScoreSheet::new(&game, None).unwrap();
    assert!(sheet.total(0).max(sheet.total(1)) >= 100);

    user.click("Print…");
    user.answer("rules.pdf");
    user.wait_until(|user| user.path("rules.pdf").is_file());
    let book = book(&user);
    for words in [
        "Each player has one, of 4 columns and 3 rows.",
        "Each player in turn does this 2 times: choose a face-down card in their grid",
        "If you have at least 100 points, the game ends at the end of the round.",
        "The fewest points win.",
    ] {
        assert!(book.contains(words), "{words:?} is not in {book}");
    }
}

#[test]
fn a_step_is_dragged_worded_and_removed_and_the_table_follows() {
    let mut user = User::at("starters/push-your-luck", 2, 0);
    user.click("Rules");
    let before = user.read("rules/ruleset.toml");
    add(&mut user, "Your turn", "shuffle the sea");
    drag(&mut user, "Shuffle the sea.", "Move each card in the dive to the discard.");
    assert!(user.read("rules/ruleset.toml").contains("{ shuffle = \"sea\" },\n  { id = \"clear\""));

    let words = user.names().into_iter().find(|name| name.starts_with("In my own words: Dive"));
    enter(&mut user, &words.unwrap(), "Go deeper, if you dare.");
    assert_eq!(user.session().scene().prompt, "Go deeper, if you dare.");
    add(&mut user, "Your turn", "a sentence of my own…");
    enter(&mut user, "Words: Type your words here.", "Mind the sharks.");
    user.click("Remove: Shuffle the sea.");
    assert!(book(&user).contains("Mind the sharks.") && !book(&user).contains("Shuffle the sea"));
    (0..6).for_each(|_| user.click("Undo"));
    assert_eq!(user.read("rules/ruleset.toml"), before);
}
