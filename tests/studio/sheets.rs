use serde_json::json;

use crate::changed_lines;
use crate::support::Desk;

fn desk_with(game: &str) -> Desk {
    let desk = Desk::new();
    desk.copy(game, "game");
    desk
}

#[test]
fn an_export_and_an_import_change_nothing() {
    for game in ["aetherya", "hunters-gatherers", "tic-tac-toe"] {
        let desk = desk_with(game);
        for file in ["all.csv", "all.xlsx"] {
            desk.json(&format!("export game --out {file}"));
            let result = desk.json(&format!("import game {file} --remove-missing"));
            assert_eq!((&result["changes"], &result["files"]), (&json!([]), &json!([])));
        }
    }
}

#[test]
fn a_sheet_is_read_as_people_save_it() {
    let desk = desk_with("aetherya");
    desk.edit("game/cards.toml", "range = [-5, 8]", "range = [-5.0, 8.0]");
    let before = desk.read("game/cards.toml");
    let sheet = b"My cards, v2\r\n\r\n ID ;Icon;NAME; Likes ;Count per player;# notes\r\n;;;;;\r\n\
        ELF ;??; \"\xc9lf; tall\" ;Forest: 2, swamp: -1;Deck.Copies;fine\r\n\
        dwarf;??;;mountain: 2,5;deck.copies\r\n";
    desk.write("cards.csv", sheet);
    let shown = desk.run("import game cards.csv --dry-run").stdout;
    assert!(shown.contains("elf.name: nothing → \"Élf; tall\"\n"), "{shown}");
    assert_eq!(desk.read("game/cards.toml"), before);
    let changes = &desk.json("import game cards.csv")["changes"];
    assert_eq!(changes.as_array().unwrap().len(), 2);
    assert!(desk.read("game/cards.toml").contains("likes = { mountain = 2.5 }"));
}

#[test]
fn a_wrong_row_changes_nothing_and_is_named() {
    let desk = desk_with("aetherya");
    let before = desk.read("game/cards.toml");
    for (row, message) in [
        ("dwarf,,dek,", "row 4, column C (pile): there is no pile \"dek\""),
        ("orc,,deck,many", "row 4, column D (count): there is no number or setting"),
        ("orc,,deck,-1", "row 4, column D (count)"),
        ("orc,,deck,1.000", "thousands or a fraction"),
        ("o/rc,,deck,1", "row 4, column A (id)"),
        ("Elf,,deck,", "has a row already"),
        ("orc,,deck,1,2", "row 4, column E"),
    ] {
        desk.write("cards.csv", format!("id,name,pile,count\r\nelf,Fay,deck,\r\n\r\n{row}\r\n"));
        let refusal = desk.refusal("import game cards.csv");
        assert!(refusal.contains(message) && refusal.contains("cards.csv:4"), "{refusal}");
        assert_eq!(desk.read("game/cards.toml"), before);
    }
}

#[test]
fn a_name_like_a_formula_stays_text() {
    let desk = desk_with("aetherya");
    desk.edit("game/cards.toml", "[cards.elf]\n", "[cards.elf]\nname = \"=1+1\"\n");
    desk.copy("aetherya", "other");
    for file in ["all.csv", "all.xlsx"] {
        desk.json(&format!("export game --out {file}"));
        assert_eq!(
            desk.json(&format!("import other {file} --dry-run"))["changes"][0]["after"],
            "=1+1"
        );
    }
    assert!(desk.read("all.csv").contains("elf,cards,'=1+1,"));
}

#[test]
fn zones_are_edited_in_their_cell_and_can_go_into_a_mod() {
    let desk = desk_with("hunters-gatherers");
    let before = desk.read("game/tiles.toml");
    desk.json("export game --out all.csv");
    desk.edit("all.csv", "N W3 mammoth:1", "n w3 Deer:2");
    desk.write("mod.toml", "extends = \"hunters-gatherers\"\n");
    desk.json("import game all.csv --into mod.toml");
    assert!(desk.read("mod.toml").contains("[tiles.start]\nzones = [\n"));
    assert_eq!(desk.read("game/tiles.toml"), before);
    desk.json("import game all.csv");
    let line = r#"  { terrain = "meadow", ports = "N W3", marks = { deer = 2 } },"#;
    assert_eq!(changed_lines(&before, &desk.read("game/tiles.toml")), [line]);
}

#[test]
fn notes_and_totals_are_passed_over_but_a_misspelt_heading_is_not() {
    let desk = desk_with("aetherya");
    desk.write("cards.csv", "id,count,Remarks\nelf,3,strong\nTotal,3,\n");
    let run = desk.run("import game cards.csv --dry-run");
    assert!(run.stdout.contains("row 1.\nelf.count: nothing → 3\nThis would change"), "{run:?}");
    assert!(run.stderr.contains("\"Remarks\"") && run.stderr.contains("taken for a total"));
    desk.write("cards.csv", "id,cuont\nelf,3\n");
    assert!(desk.refusal("import game cards.csv").contains("did you mean \"count\"?"));
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_workbook_comes_back_from_libreoffice_unchanged() {
    for game in ["aetherya", "hunters-gatherers"] {
        let desk = desk_with(game);
        desk.json("export game --out all.xlsx");
        let script = "soffice -env:UserInstallation=file://$PWD/profile --headless --convert-to xlsx --outdir back all.xlsx";
        assert!(desk.shell().args(["-c", script]).output().unwrap().status.success());
        assert_eq!(desk.json("import game back/all.xlsx --remove-missing")["changes"], json!([]));
    }
}

#[test]
fn many_rows_are_added_and_changed_in_several_keys_at_once() {
    let desk = Desk::new();
    desk.write("game/rules.lua", "");
    let start = "id = 'g'\nname = 'G'\nplayers = [1, 1]\npiles.deck = {}\n[cards.c0]\nname = 'A'";
    desk.write("game/ruleset.toml", start);
    desk.write("mod.toml", "extends = 'g'");
    for (round, into) in [(1, ""), (2, ""), (3, "--into mod.toml")] {
        let row = |n| format!("c{n},Card {n} v{round},deck,{round},Text {round}\n");
        let rows: String = (0..2_000).map(row).collect();
        desk.write("cards.csv", format!("id,name,pile,count,text\n{rows}"));
        let import = format!("import game cards.csv {into}");
        assert!(desk.json(&import)["changes"].as_array().unwrap().len() >= 2_000);
        assert_eq!(desk.json(&import)["changes"], json!([]));
    }
    let first = "[cards.c0]\nname = \"Card 0 v2\"\npile = \"deck\"\ncount = 2\ntext = \"Text 2\"\n\n[cards.c1]";
    assert!(desk.read("game/ruleset.toml").contains(first));
}
