use egui::{Key, Modifiers};
use tilewright::art::Face;
use tilewright_editor::model::{Command, Stroke, Studio};

use crate::user::User;

fn among_components(game: &str, actions: usize) -> User {
    let mut user = User::at(game, 2, actions);
    user.click("Components");
    user
}

fn changed_lines(before: &str, after: &str) -> Vec<String> {
    assert_eq!(before.lines().count(), after.lines().count());
    before.lines().zip(after.lines()).filter(|(a, b)| a != b).map(|(_, b)| b.to_owned()).collect()
}

#[test]
fn a_new_tile_is_painted_drawn_and_scored() {
    let mut user = among_components("hunters-gatherers", 0);
    user.fill("Name a new one", "Glade");
    user.click("New tile");
    user.click("Paint forest");
    user.click("North side");
    user.click("Mark: Mushroom");
    user.click("Zone: the forest at N");
    user.assert_sees("This tile is sound");
    assert!(
        user.read("rules/tiles.toml")
            .contains(r#"{ terrain = "forest", ports = "N", marks = { mushrooms = 1 } }"#)
    );

    // Two glades close the start tile's forest, which is open on two sides.
    let offer = |user: &User, words: &str| {
        user.session()
            .scene()
            .offers
            .iter()
            .position(|it| format!("{} {}", it.label, it.target).starts_with(words))
    };
    user.click("Draw this next");
    user.play(0);
    user.play(offer(&user, "Pass").unwrap());
    assert!(user.sees("Glade"));
    let first = (0..user.session().scene().offers.len()).find(|&index| {
        user.play(index);
        let zones = user
            .game()
            .engine()
            .inspect(user.game().state(), "#game.board.last:regions('forest')[1]:zones()");
        let is_joined = zones.unwrap() == "2";
        if !is_joined {
            user.apply(Command::Undo);
        }
        is_joined
    });
    assert!(first.is_some());
    user.click("Components");
    user.click("Draw this next");
    user.play(offer(&user, "Member Forest").unwrap());
    let closing = (0..user.session().scene().offers.len()).find(|&index| {
        let action = &user.session().scene().offers[index].action;
        let preview = tilewright::view::Preview::new(user.game(), action).unwrap();
        preview.differences.iter().any(|it| it.category == "forests")
    });
    user.play(closing.unwrap());
    user.play(offer(&user, "Pass").unwrap());
    // Three zones at 2 points, and two lots of mushrooms at 2.
    assert_eq!(user.session().scene().sheet.points(1, "forests"), 10);
}

#[test]
fn lakes_are_added_and_zones_split_and_joined() {
    let mut user = among_components("hunters-gatherers", 0);
    user.click("New tile");
    user.click("Paint river");
    user.click("West side");
    user.click("Add lake");
    user.click("Paint forest");
    user.click("North side");
    user.click("East side");
    let written = |user: &User| {
        user.read("rules/tiles.toml").split("[tiles.new-tile]").nth(1).unwrap().to_owned()
    };
    let joined = written(&user);
    assert!(
        joined.contains(r#"ports = "N E""#) && joined.contains(r#"joins = "lake""#),
        "{joined}"
    );
    user.click("Split a zone");
    user.click("Zone: the forest at N E");
    assert_eq!(written(&user).matches("forest").count(), 2);
    user.click("Join two zones");
    user.click("Zone: the forest at N");
    user.click("Zone: the forest at E");
    assert_eq!(written(&user), joined);
}

#[test]
fn a_half_painted_tile_waits_while_another_is_edited() {
    let mut user = among_components("hunters-gatherers", 0);
    user.click("New tile");
    user.click("Paint forest");
    user.click("North side");
    user.click("South side");
    user.apply(Studio::Paint(Stroke::Join(0, 2)));
    user.apply(Studio::Paint(Stroke::Join(1, 2)));
    user.assert_sees("would have to cross");
    user.apply(Studio::Select("start".into()));
    user.click("Duplicate");
    assert!(!user.sees("would have to cross"));
    user.apply(Studio::Select("new-tile".into()));
    user.assert_sees("would have to cross");
}

#[test]
fn a_change_to_a_card_is_one_line_and_can_be_undone() {
    let mut user = among_components("aetherya", 60);
    let before = user.read("rules/cards.toml");
    user.click("Edit elf");
    user.click("Likes Forest, higher");
    assert_eq!(
        changed_lines(&before, &user.read("rules/cards.toml")),
        ["likes = { forest = 3, swamp = -1 }"]
    );
    assert!(user.session().report().is_some());
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((user.read("rules/cards.toml"), user.game().position()), (before.clone(), 60));

    user.fill("Icon", "🧚");
    assert_eq!(user.read("rules/cards.toml"), before);
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(changed_lines(&before, &user.read("rules/cards.toml")), ["icon = \"🧚\""]);
}

#[test]
fn cards_are_found_duplicated_counted_and_removed() {
    let mut user = among_components("aetherya", 0);
    let before = user.read("rules/cards.toml");
    user.fill("Find a card or tile", "portal links");
    user.assert_sees("1 kind, 4 in all");
    user.click("Edit portal");
    user.click("Duplicate");
    user.click("Count, higher");
    user.assert_sees("2 kinds, 9 in all");
    user.click("Remove");
    assert_eq!(user.read("rules/cards.toml"), before);
}

#[test]
fn a_wrong_edit_is_refused_and_writes_nothing() {
    let mut user = among_components("aetherya", 0);
    let before = user.read("rules/cards.toml");
    user.click("Edit elf");
    user.fill("Colour", "greenish");
    user.press(Modifiers::NONE, Key::Enter);
    assert!(user.error().unwrap().contains("is not a colour"));
    assert_eq!(user.read("rules/cards.toml"), before);
}

#[test]
fn edits_and_a_dropped_image_can_go_to_a_mod() {
    let mut user = among_components("aetherya", 0);
    let before = user.read("rules/cards.toml");
    user.apply(tilewright_editor::model::RulesCommand::NewMod("My changes".into()));
    user.assert_sees("Editing the mod");
    user.click("Edit elf");
    user.click("Tames");
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>"#;
    std::fs::write(user.path("my elf.svg"), svg).unwrap();
    user.apply(Command::Open(user.path("my elf.svg")));
    let written = user.read("home/mods/my-changes/variant.toml");
    assert!(written.contains("cards.elf.tames") && written.contains("art/my-elf.svg"), "{written}");
    assert_eq!(user.read("rules/cards.toml"), before);
    let catalogue = tilewright::edit::Catalogue::new(user.game().ruleset(), 2);
    assert!(
        matches!(&*catalogue.get("elf").unwrap().face, Face::Card(card) if card.image.is_some())
    );
}

#[test]
fn a_spreadsheet_goes_out_and_its_changes_are_shown_before_they_come_in() {
    let mut user = among_components("aetherya", 0);
    let before = user.read("rules/cards.toml");
    user.click("Export…");
    user.answer("cards.csv");
    user.edit("cards.csv", "swamp: 3", "swamp: 4");
    user.click("Import…");
    user.answer("cards.csv");
    user.assert_sees("goblin.likes: { swamp = 3 } → { swamp = 4 }");
    assert_eq!(user.read("rules/cards.toml"), before);
    user.click("Make these changes");
    assert_eq!(changed_lines(&before, &user.read("rules/cards.toml")), ["likes = { swamp = 4 }"]);
}

#[test]
fn a_sheet_of_ones_own_is_corrected_becomes_a_game_and_is_followed() {
    let mut user = User::new();
    std::fs::write(user.path("boats.csv"), "Title,Stock,Effect\nRaft,4,Float.\n").unwrap();
    user.click("Create a game");
    user.fill("Name the game", "Boats");
    user.click("Start from a spreadsheet");
    user.click("Create it");
    user.answer("boats.csv");
    user.assert_sees("A new game with 1 card of 1 kind");
    user.click("Column Stock");
    user.click("Count");
    user.click("Make the game");
    user.click("Start the game");
    user.click("Components");
    user.assert_sees("Deck (4)");
    user.edit("boats.csv", "Raft,4", "Raft,9");
    user.wait_until(|user| user.sees("Deck (9)"));
    user.click("Stop following");
    assert!(!user.sees("the cards follow"));

    user.click("Edit raft");
    user.fill("Text", &"Float far away. ".repeat(120));
    user.press(Modifiers::NONE, Key::Enter);
    user.assert_sees("too small to read");
    user.click("Print…");
    user.click("Tabletop Simulator");
    user.answer("deck");
    user.wait_until(|user| user.sees("Saved Objects"));
    assert!(user.read("deck/boats.json").contains("Raft"));
}

#[test]
fn the_game_is_printed_and_packed_and_the_pack_opens() {
    let mut user = among_components("aetherya", 0);
    user.click("Print…");
    user.answer("rules/rules.lua");
    assert!(user.error().unwrap().contains("should end in .pdf"));
    user.click("Letter");
    user.answer("cards.pdf");
    user.wait_until(|user| user.sees("Print it at 100%"));
    assert!(std::fs::read(user.path("cards.pdf")).unwrap().starts_with(b"%PDF"));

    user.edit("rules/ruleset.toml", "name = \"Aetherya\"", "name = \"Mine\"");
    user.click("Share…");
    user.answer("mine.tilewright");
    user.click("Open");
    user.answer("mine.tilewright");
    user.click("Start the game");
    assert_eq!(user.game().ruleset().name(), "Mine");
    assert!(user.path("home/packs").is_dir());
}

#[test]
fn a_tile_takes_the_place_of_the_one_that_was_just_drawn() {
    let mut user = among_components("hunters-gatherers", 4);
    user.click("Edit land-13");
    user.click("Draw this next");
    user.assert_sees("Drawn: Land 13");
    user.restart();
    user.click_on("Resume Carcassonne: Hunters and Gatherers, 4 actions");
    user.assert_sees("Drawn: Land 13");
}

fn sheet_on_show(file: &str, text: &str) -> User {
    let mut user = User::new();
    std::fs::write(user.path(file), text).unwrap();
    user.apply(Command::Open(user.path(file)));
    user
}

#[test]
fn a_sheet_is_shown_with_what_each_row_gave_and_asks_for_its_headings() {
    let mut user = sheet_on_show("trees.csv", "Oak,30\nAsh,12\n,7\n");
    user.assert_sees("row 1 looks like a card");
    user.click("Row 1");
    user.assert_sees("1 card of 1 kind");
    user.click("It has no headings");
    user.assert_sees("Row 3: numbers with no name");
    user.click("Column Column B");
    user.click("Count");
    user.assert_sees("42 cards of 2 kinds");
    user.click("Make the game");
    user.click("Start the game");
    user.click("Components");
    user.edit("trees.csv", "Oak,30", "Oak,3");
    user.wait_until(|user| user.sees("Deck (15)"));
}

#[test]
fn the_table_of_cards_sorts_and_takes_typing_and_pasting() {
    let mut user = sheet_on_show("c.csv", "Name,Qty,Cost\nRaft,4,10\nOar,1,9\nNet,2,30\n");
    for name in ["Make the game", "Start the game", "Components", "Rows", "Sort by Cost"] {
        user.click(name);
    }
    let costs = |user: &User| {
        let names = user.names().into_iter();
        names
            .filter_map(|it| Some(it.strip_prefix("Cost of ")?.to_owned()))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let enter = |user: &mut User, event| {
        user.window.event(event);
        user.window.run_steps(3);
    };
    assert_eq!(costs(&user), "Oar: 9, Raft: 10, Net: 30, a new card");
    user.click("Cost of Oar: 9");
    user.assert_sees("Draw this next");
    enter(&mut user, egui::Event::Text("5".into()));
    enter(&mut user, egui::Event::Text("0".into()));
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(costs(&user), "Oar: 50, Raft: 10, Net: 30, a new card");
    user.press(Modifiers::NONE, Key::ArrowDown);
    user.press(Modifiers::NONE, Key::ArrowUp);
    enter(&mut user, egui::Event::Paste("1\r\n2\r\n".into()));
    assert_eq!(costs(&user), "Oar: 50, Raft: 1, Net: 2, a new card");
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(costs(&user), "Oar: 50, Raft: 10, Net: 30, a new card");
    enter(&mut user, egui::Event::Paste("1\nlots".into()));
    assert!(user.error().unwrap().contains("\"lots\" is not a number"));

    user.click("Name of a new card");
    enter(&mut user, egui::Event::Paste("Sail\t3\tDeck\t7".into()));
    user.assert_sees("4 kinds, 10 in all");
    enter(&mut user, egui::Event::Paste("Cost\tName\tQty\n8\tSail\t3".into()));
    user.click("Make these changes");
    user.assert_sees("Cost of Sail: 8");
}

#[test]
fn a_form_shows_real_values_keeps_its_order_and_says_why_it_refuses_a_number() {
    let mut user = among_components("aetherya", 0);
    let before = user.read("rules/cards.toml");
    user.click("Edit elf");
    assert_eq!(user.find("Name").value().as_deref(), Some("Elf"));
    user.fill("Likes Forest", "200");
    user.press(Modifiers::NONE, Key::Enter);
    user.assert_sees("200 is not from");
    assert_eq!(user.read("rules/cards.toml"), before);

    user.click("More");
    let place = |user: &User| {
        user.names().iter().skip_while(|it| *it != "More").position(|it| it == "Plural")
    };
    user.window.run_steps(10);
    let under_more = place(&user);
    user.fill("About", "Tall.");
    user.press(Modifiers::NONE, Key::Enter);
    user.fill("Size", "mini");
    user.press(Modifiers::NONE, Key::Enter);
    assert!(user.names().iter().skip_while(|it| *it != "More").any(|it| it == "Size"));
    assert_eq!(place(&user), under_more);
}

#[test]
fn a_new_piece_is_played_under_the_name_that_it_is_given() {
    let mut user = among_components("hunters-gatherers", 0);
    user.click("Edit member");
    user.click("New piece");
    user.fill("Name", "Chief");
    user.press(Modifiers::NONE, Key::Enter);
    user.click("Table");
    user.play(0);
    assert!(user.session().scene().offers.iter().any(|offer| offer.label == "Chief"));
}
