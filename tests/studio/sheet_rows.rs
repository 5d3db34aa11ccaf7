//! Every row and tab of a sheet gives a card or a reason, and each guess can be corrected.

use rust_xlsxwriter::Workbook;
use serde_json::{Value as Json, json};
use tilewright::ruleset::{Recipe, Source};
use tilewright::sheet::Link;

use crate::foreign_sheets::values;
use crate::support::Desk;

/// A workbook with these tabs, whose rows are lines and whose cells are parted by commas.
pub fn workbook(tabs: &[(&str, &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, text) in tabs {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            sheet.write_row(row, 0, line.split(',')).unwrap();
        }
    }
    book.save_to_buffer().unwrap()
}

fn skipped(result: &Json) -> Vec<String> {
    let line =
        |it: &Json| format!("{} {}: {}", it["tab"], it["row"], it["reason"]).replace('"', "");
    result["skipped"].as_array().unwrap().iter().map(line).collect()
}

fn follow(desk: &Desk) -> Vec<String> {
    let recipe = Recipe::new(Source::at(&desk.path("g")));
    Link::all(&recipe)[0].follow(&recipe).unwrap().iter().map(|it| it.summary()).collect()
}

#[test]
fn each_row_that_gives_no_card_is_listed_with_its_reason() {
    let desk = Desk::new();
    let boxes = ",,,,FALSE\n".repeat(50);
    desk.write(
        "deck.csv",
        format!(
            "Spring deck\nName,Age,Effect,Notes,Rare\nKiln,old,Fire a pot.,,TRUE\n,old,,,FALSE\n\
             ,old,,,\n,new,,,\n,new,Trade two pots.,,\n,,,ask Jo,\n# later\nTotal,,,,\n{boxes}"
        ),
    );
    let made = desk.json("new g --from-sheet deck.csv");
    assert_eq!(made["kinds"], 2);
    assert_eq!(made["tabs"], json!([{ "name": "deck", "heading_row": 2, "reason": null }]));
    let nameless = [4, 5, 6].map(|row| format!("deck {row}: no name, text or picture"));
    let others = [
        "deck 8: nothing but ignored columns",
        "deck 9: marked as a note with #",
        "deck 10: taken for a total",
    ];
    assert_eq!(skipped(&made)[0], "deck 1: above the headings");
    assert_eq!(
        (&skipped(&made)[1..4], &skipped(&made)[4..]),
        (&nameless[..], &others.map(String::from)[..])
    );
    let run = desk.run("import g deck.csv");
    assert!(run.stdout.contains("headings in row 2") && run.stdout.contains("Nothing differs"));
    assert!(run.stderr.contains("deck.csv:4: rows 4 to 6 gave no card"), "{run:?}");
}

#[test]
fn a_sheet_that_may_have_no_headings_stops_and_the_answer_is_remembered() {
    for sheet in ["Oak,30,2\nAsh,12,5\n", "Oak,tall\nAsh,thin\n", "Oak,Action\nAsh,Action\n"] {
        let desk = Desk::new();
        desk.write("trees.csv", sheet);
        let refusal = desk.refusal("new g --from-sheet trees.csv");
        assert!(refusal.contains("row 1") && refusal.contains("--heading-row"), "{refusal}");
        assert_eq!(desk.json("new g --from-sheet trees.csv --heading-row 0")["kinds"], 2);
        assert_eq!(desk.json("import g trees.csv")["files"], json!([]));
    }
}

#[test]
fn a_chosen_row_of_headings_is_found_again_after_it_moves() {
    let desk = Desk::new();
    desk.write("trees.csv", "Tree,Bark\nOak,rough\n");
    desk.json("new g --from-sheet trees.csv --heading-row 1");
    desk.write("trees.csv", "My trees,draft\nTree,Bark\nOak,smooth\n");
    follow(&desk);
    assert_eq!(values(&desk, "oak"), json!({ "name": "Oak", "bark": "smooth", "pile": "deck" }));
}

#[test]
fn ticks_and_the_words_on_cards_are_not_taken_for_headings() {
    let desk = Desk::new();
    desk.write("a.csv", "Tool,Cuts,Digs,Lifts\nAxe,X,,\nCrane,X,X,X\nPicture,,X,\n");
    assert_eq!(desk.json("new g --from-sheet a.csv")["kinds"], 3);
    assert_eq!(values(&desk, "axe"), json!({ "name": "Axe", "cuts": true, "pile": "deck" }));
}

#[test]
fn tabs_are_guessed_or_chosen_and_the_choice_is_remembered() {
    let desk = Desk::new();
    let tabs = [
        ("Crew", "Name,Qty\nCook,2"),
        ("Odds", "Name,Share\nlow,0.4"),
        ("Ports", "Harbour,Qty\nNorth,3"),
    ];
    desk.write("ship.xlsx", workbook(&tabs));
    let made = desk.json("new h --from-sheet ship.xlsx");
    assert_eq!(made["piles"], json!({ "crew": 2, "ports": 3 }));
    assert_eq!(skipped(&made), ["Odds null: its headings are not like those of cards"]);

    let made = desk.json("new g --from-sheet ship.xlsx --tab odds --tab Crew");
    assert_eq!(made["piles"], json!({ "crew": 2, "odds": 1 }));
    assert_eq!(skipped(&desk.json("import g ship.xlsx")), ["Ports null: it was not chosen"]);
    assert!(desk.refusal("import g ship.xlsx --tab Crow").contains("did you mean \"Crew\""));
    assert!(desk.refusal("import g ship.xlsx --heading-row 9").contains("row 9 is empty"));
}

#[test]
fn a_fault_in_one_tab_neither_stops_the_others_nor_loses_its_own_cards() {
    let desk = Desk::new();
    let save = |crew: &str, ports: &str| {
        let [crew, ports] = [crew, ports].map(|rows| format!("Name,Qty\n{rows}"));
        desk.write("ship.xlsx", workbook(&[("Crew", &crew), ("Ports", &ports)]));
    };
    save("Cook,2", "North,3\nSouth,1");
    desk.json("new g --from-sheet ship.xlsx");
    save("Cook,5\nMate,1", "North,lots\nSouth,1");
    let warnings = follow(&desk);
    assert!(warnings[0].contains("tab \"Ports\", row 2, column B"), "{warnings:?}");
    assert_eq!(["cook", "north"].map(|id| values(&desk, id)["count"].clone()), [5, 3]);
    assert_eq!(values(&desk, "mate")["pile"], "crew");
    save("Cook,2\nMate,1", "North,lots\nSouth,1");
    follow(&desk);
    assert_eq!(values(&desk, "cook")["count"], 2);
    desk.json("import g ship.xlsx --remove-missing");
    assert_eq!(values(&desk, "south")["count"], 1);

    save("Cook,5", "North,4");
    assert_eq!(follow(&desk), [""; 0]);
    assert!(!desk.read("g/cards.toml").contains("South"));
    save("Cook,some", "North,lots");
    assert!(desk.refusal("import g ship.xlsx").contains("tab \"Crew\", row 2"));
}

#[test]
fn no_text_is_lost_in_a_workbook_with_many_headings() {
    let desk = Desk::new();
    let tab = |n| {
        let headings: String = (0..9).map(|at| format!(",Trait {n} {at}")).collect();
        (
            format!("Age {n}"),
            format!("Name,Qty{headings},Boon {n}\nHero {n},1{},Take a coin.", ",red".repeat(9)),
        )
    };
    let tabs: Vec<_> = (0..8).map(tab).collect();
    desk.write("ages.xlsx", workbook(&Vec::from_iter(tabs.iter().map(|(a, b)| (&**a, &**b)))));
    desk.json("new g --from-sheet ages.xlsx");
    let last = values(&desk, "hero-7");
    assert_eq!((&last["text"], &last["trait_7_8"]), (&json!("Take a coin."), &json!("red")));
    assert_eq!(desk.json("check g --games 1")["faults"], json!([]));
}

#[test]
fn the_first_format_of_remembered_tabs_is_read() {
    let desk = Desk::new();
    crate::write_game(&desk, "");
    desk.write("g/.tilewright/columns.toml", include_str!("link-1/tabs.toml"));
    desk.write("s.xlsx", workbook(&[("Old", "Name,Qty\nAxe,1"), ("New", "Bow\nNet")]));
    let changes = &desk.json("import g s.xlsx")["changes"];
    assert_eq!(
        [&changes[0]["id"], &changes[1]["id"], &changes[2]],
        [&json!("bow"), &json!("net"), &json!(null)]
    );
}

#[test]
fn both_formats_of_a_link_know_which_cells_have_not_changed() {
    for link in [include_str!("link-1/link.json"), include_str!("link-2/link.json")] {
        let desk = Desk::new();
        crate::write_game(
            &desk,
            "piles.deck = {}\ncards.axe = { name = 'Axe', pile = 'deck', count = 9 }",
        );
        desk.write("g/.tilewright/link.json", link);
        desk.write("g/s.csv", "Name,Qty\nAxe,2\nBow,3\n");
        follow(&desk);
        assert_eq!(["axe", "bow"].map(|id| values(&desk, id)["count"].clone()), [9, 3]);
    }
}

#[test]
fn tabs_that_were_read_before_tabs_were_remembered_are_still_read() {
    let desk = Desk::new();
    crate::write_game(&desk, "");
    let columns =
        "format = 1\n[columns]\nName = 'name'\nQty = 'count'\nTree = 'name'\nBark = 'text'";
    desk.write("g/.tilewright/columns.toml", columns);
    desk.write(
        "s.xlsx",
        workbook(&[("Tools", "Name,Qty\nAxe,1"), ("Trees", "Tree,Bark\nOak,rough")]),
    );
    assert_eq!(desk.json("import g s.xlsx")["skipped"], json!([]));
    assert_eq!(values(&desk, "oak")["text"], "rough");
}

#[test]
fn a_sheet_with_too_many_columns_is_refused() {
    let desk = Desk::new();
    desk.write("wide.csv", "ab,".repeat(5_000));
    assert!(desk.refusal("new g --from-sheet wide.csv").contains("limit of 4000 columns"));
}

#[test]
fn a_second_table_below_the_cards_is_listed_and_not_read_under_their_headings() {
    let desk = Desk::new();
    desk.write("a.csv", "Name,Text\nAxe,Chop.\n\nName,Text\nBow,Shoot.\n\nType,Count\nTools,2\n");
    let made = desk.json("new g --from-sheet a.csv");
    assert_eq!(made["kinds"], 2);
    assert_eq!(skipped(&made)[2], "a 8: in a second table, with other headings");
}
