use egui::{Key, Modifiers};
use tilewright::view::LogLine;

use crate::user::User;

fn last_line(user: &User) -> String {
    LogLine::new(user.game(), user.game().position(), None).unwrap().text
}

#[test]
fn a_plot_is_dragged_from_the_market_to_the_farm() {
    let mut user = User::at("smallholding", 2, 0);
    let offer = &user.session().scene().offers[0];
    let plot = user.find(&format!("{}: {}", offer.label, offer.target)).rect().center();
    user.press_at(plot);
    user.move_to(plot + egui::vec2(0.0, 30.0));
    assert_eq!(user.game().position(), 1);
    let label = user.session().scene().offers[0].label.clone() + ": ";
    let cell = user.names().into_iter().find(|name| name.starts_with(&label)).unwrap();
    user.let_go_at(user.find(&cell).rect().center());
    assert_eq!(user.game().state().seat_to_act(), Some(1));
}

#[test]
fn cards_are_moved_by_hand_with_a_drag_or_a_menu_and_undone() {
    let mut user = User::at("aetherya", 2, 8);
    user.click("✋ By hand");
    let deck = user.names().into_iter().find(|it| it.starts_with("By hand: Deck")).unwrap();
    user.drag(&deck, "By hand: face down");
    assert!(last_line(&user).starts_with("Ann moved a hidden card from the deck to Zoë’s kingdom"));

    user.click(&deck);
    user.click("Move…");
    user.click("To Discard");
    assert!(last_line(&user).ends_with("from the deck to the discard pile, by hand"));
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.game().moves_by_hand(), 1);
    user.click("✋ By hand");
    user.play(0);
}

#[test]
fn a_hand_is_put_in_order_with_no_move() {
    let mut user = User::at("goofspiel", 2, 0);
    let hand = |user: &User| {
        Vec::from_iter(
            user.session().scene().table.sprites.iter().filter_map(|it| it.held_as.clone()),
        )
    };
    let names =
        user.session().scene().offers.iter().map(|it| format!("{}: {}", it.label, it.target));
    let (names, before) = (Vec::from_iter(names), hand(&user));
    user.drag(&names[0], &names[2]);
    assert_eq!(hand(&user)[..3], [1, 2, 0].map(|it| before[it].clone()));
    assert_eq!(user.game().position(), 0);
}

#[test]
fn the_places_are_arranged_by_dragging_and_that_is_kept() {
    let mut user = User::at("aetherya", 2, 3);
    user.click("✋ By hand");
    user.click("More…");
    user.click("Arrange the places");
    let [deck, discard] = ["Place: deck", "Place: discard"].map(|it| user.find(it).rect());
    user.press_at(deck.center());
    user.let_go_at(discard.center_bottom() + egui::vec2(0.0, 4.0));
    assert!(user.read("rules/ruleset.toml").contains("arrangement = "), "{:?}", user.error());
    let [deck, discard] = ["Place: deck", "Place: discard"].map(|it| user.find(it).rect());
    assert!(deck.top() > discard.bottom());
    user.click("Fill the window");
    assert!(!user.read("rules/ruleset.toml").contains("arrangement"));
    assert_eq!(user.game().position(), 3);
}
