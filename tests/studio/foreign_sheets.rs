//! Sheets that we did not write, and cells that a spreadsheet has spoilt.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value as Json, json};
use tilewright::edit::Catalogue;
use tilewright::live::LiveGame;
use tilewright::ruleset::{Recipe, Ruleset, Source};

use crate::support::{Desk, bot_game};
use crate::{component, write_game};

pub fn values(desk: &Desk, id: &str) -> Json {
    component(desk, id).values.into()
}

pub fn archive(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A hidden sheet, and one with a merged count, a comment and a million empty rows.
pub fn ods() -> Vec<u8> {
    let text = |text: &str| {
        format!("<t:table-cell o:value-type='string'><x:p>{text}</x:p></t:table-cell>")
    };
    let row = |cells: &[&str]| format!("<t:table-row>{}</t:table-row>", cells.concat());
    let header = row(&[&text("Name"), &text("Copies"), &text("Rules")]);
    let count = "<t:table-cell t:number-rows-spanned='2' o:value-type='float' o:value='3'/>";
    let rules = "<t:table-cell><o:annotation><x:p>Mine</x:p></o:annotation><x:p>A &amp; B</x:p><x:p>C</x:p></t:table-cell>";
    let rows =
        row(&[&text("Oar"), count, rules]) + &row(&[&text("Sail"), "<t:covered-table-cell/>"]);
    let content = format!(
        "<o:document><s:style s:name='off'><s:table-properties t:display='false'/></s:style>\
         <t:table t:name='Old' t:style-name='off'>{header}{rows}</t:table>\
         <t:table t:name='New'>{header}{rows}<t:table-row t:number-rows-repeated='1000000'>\
         <t:table-cell t:number-columns-repeated='1024'/></t:table-row></t:table></o:document>"
    );
    archive(&[("content.xml", &content)])
}

#[test]
fn a_sheet_becomes_a_game_that_is_checked_and_printed() {
    let desk = Desk::new();
    desk.write(
        "cards.csv",
        "My deck\n\nCard name,Qty,Cost,Kind,Rare,Effect,Notes\nWEAPONS,,,,,,\n\
         Hunter's Bow,3,2,Tool,x,\"Gain {gold}.\n<b>Once</b> only.\",weak\n\
         Net,2x,-,Tool,,{{M}} {b},\nNet,1,\"1,5\",Trap,,,\nTotal,6,,,,,\n",
    );
    let made = desk.json("new g --from-sheet cards.csv");
    assert_eq!((&made["kinds"], &made["piles"]), (&json!(3), &json!({ "deck": 6 })));
    let bow = json!({
        "name": "Hunter's Bow", "count": 3, "text": "Gain {{gold}}.\n{b}Once{/b} only.",
        "cost": 2, "card_kind": "Tool", "rare": true, "pile": "deck",
    });
    assert_eq!(values(&desk, "hunters-bow"), bow);
    assert_eq!(component(&desk, "hunters-bow").about[0], "Gain {gold}.");
    assert_eq!(component(&desk, "net").about[0], "{{M}} {b}");
    assert_eq!(values(&desk, "net-2")["cost"], 1.5);
    let report = desk.json("check g --games 1");
    // It has no rules yet, and so no game for bots to play.
    let found = ["finished", "faults", "warnings"].map(|key| &report[key]);
    assert_eq!(found, [&json!(0), &json!([]), &json!([])]);
    assert_eq!(desk.json("print g --out g.pdf")["copies"], 6);

    assert_eq!(desk.json("import g cards.csv")["files"], json!([]));
    desk.json("export g --out all.csv");
    assert!(desk.read("all.csv").contains("Gain {gold}."));
    assert_eq!(desk.json("import g all.csv")["files"], json!([]));
}

#[test]
fn nombre_is_a_count_in_french_and_a_name_in_spanish() {
    for sheet in [
        "Sort;Copies\nÉcu;4\n",
        "Nom;Nombre\nÉcu;4\n",
        "Nombre;Cantidad\nÉcu;4\n",
        "Sort;Quantite\u{301}\nE\u{301}cu;4\n",
    ] {
        let desk = Desk::new();
        desk.write("cards.csv", sheet);
        desk.json("new g --from-sheet cards.csv");
        assert_eq!(values(&desk, "écu"), json!({ "name": "Écu", "count": 4, "pile": "deck" }));
    }
}

#[test]
fn a_corrected_column_is_remembered_and_goes_into_a_game_that_has_cards() {
    let desk = Desk::new();
    write_game(&desk, "piles.stock = {}\ncards.c1 = { name = 'Axe', pile = 'stock' }");
    desk.write("cards.csv", "Title,Stock,Artist\nAxe,2,Ann\nBow,5,Bo\n");
    desk.json("import g cards.csv --column Stock=count --column Artist=ignore");
    desk.write("cards.csv", "Title,Stock,Artist\nAxe,2,Ann\nBow,6,Bo\n");
    desk.json("import g cards.csv");
    assert_eq!(values(&desk, "c1"), json!({ "name": "Axe", "pile": "stock", "count": 2 }));
    assert_eq!(values(&desk, "bow"), json!({ "name": "Bow", "pile": "stock", "count": 6 }));
    assert!(
        desk.refusal("import g cards.csv --column Stok=count").contains("did you mean \"Stock\"")
    );
}

#[test]
fn each_tab_is_a_deck_and_merged_cells_count_for_each_row() {
    let (desk, mut book) = (Desk::new(), Workbook::new());
    for (name, is_hidden) in [("Tools", false), ("Turn", false), ("Old", true)] {
        let sheet = book.add_worksheet().set_name(name).unwrap().set_hidden(is_hidden);
        sheet.write_row(0, 0, ["Title", "Quantity"]).unwrap();
        sheet.write_column(1, 0, ["A", "B"].map(|letter| format!("{name} {letter}"))).unwrap();
        sheet.merge_range(1, 1, 2, 1, "", &Format::new()).unwrap();
        sheet.write(1, 1, 0.07 * 100.0).unwrap();
    }
    book.add_worksheet().write_column(0, 0, ["Ideas", "More ropes?"]).unwrap();
    book.save(desk.path("cards.xlsx")).unwrap();
    let run = desk.run("new g --from-sheet cards.xlsx");
    assert!(run.stdout.contains("14 in tools, 14 in turn-1."), "{run:?}");
    assert!(run.stderr.contains("\"Old\" gave no card: it is hidden"), "{run:?}");
    assert_eq!(desk.json("check g --games 1")["faults"], json!([]));
}

#[test]
fn a_libreoffice_workbook_is_read() {
    let desk = Desk::new();
    desk.write("cards.ods", ods());
    assert_eq!(desk.json("new g --from-sheet cards.ods")["piles"], json!({ "deck": 6 }));
    assert_eq!(values(&desk, "oar")["text"], "A & B\nC");
}

#[test]
fn a_formula_with_no_result_clears_nothing() {
    let desk = Desk::new();
    write_game(&desk, "piles.p = {}\ncards.a = { pile = 'p', count = 9 }");
    let text =
        |at: &str, text: &str| format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>");
    let cells = [text("A1", "id"), text("B1", "count"), text("A2", "a")].concat();
    let sheet = format!(
        "<worksheet><sheetData><row>{cells}<c r='B2'><f>3*3</f><v/></c></row></sheetData></worksheet>"
    );
    let mut book = Workbook::new();
    book.add_worksheet();
    let mut blank = zip::ZipArchive::new(Cursor::new(book.save_to_buffer().unwrap())).unwrap();
    let names = ["_rels/.rels", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"];
    let parts = names.map(|name| std::io::read_to_string(blank.by_name(name).unwrap()).unwrap());
    let entries = names.into_iter().zip(parts.iter().map(String::as_str));
    desk.write(
        "cards.xlsx",
        archive(&Vec::from_iter(entries.chain([("xl/worksheets/sheet1.xml", &*sheet)]))),
    );
    let refusal = desk.refusal("import g cards.xlsx");
    assert!(
        refusal.contains("row 2, column B (count): the spreadsheet has a formula with no result"),
        "{refusal}"
    );
}

#[test]
fn a_spoilt_csv_names_its_row_and_makes_nothing() {
    for (row, message) in [
        ("Bow,1,#REF!", "the error #REF!"),
        ("Bow,1,02-Jan", "a date"),
        ("Bow,1,\"Draw", "never closed"),
        ("Bow,1,\"Draw\nNet,1,\"Keep\"\nOar,1,\"Row", "never closed"),
        ("Bow,1,Draw, then keep", "under no heading"),
        ("Bow,some,Draw", "column B (count)"),
    ] {
        let desk = Desk::new();
        desk.write("cards.csv", format!("Name,Qty,Text\nAxe,1,Chop\n{row}\nPot,1,Cook\n"));
        let refusal = desk.refusal("new g --from-sheet cards.csv");
        assert!(refusal.contains(message) && refusal.contains("cards.csv:3"), "{refusal}");
        assert!(!desk.path("g").exists());
    }
}

#[test]
fn an_old_encoding_is_guessed_with_a_warning() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
    for (encoding, text) in [
        (WINDOWS_1251, "Возьмите одну карту из колоды"),
        (WINDOWS_1252, "Épée"),
        (WINDOWS_1252, "Pioche à côté"),
        (SHIFT_JIS, "カードを一枚引いてください"),
        (WINDOWS_1250, "Weź jedną kartę, ciągnąć żółty miecz"),
        (WINDOWS_1252, "Größe: l’épée à 5 €"),
    ] {
        let desk = Desk::new();
        desk.write("cards.csv", encoding.encode(&format!("Name;Text\nAxe;{text}\n")).0);
        let run = desk.run("new g --from-sheet cards.csv");
        assert_eq!(values(&desk, "axe")["text"], text);
        assert!(run.stderr.contains("was read as"), "{run:?}");
    }
}

#[test]
fn exported_text_stays_text_however_a_spreadsheet_splits_it() {
    let desk = Desk::new();
    write_game(
        &desk,
        "[cards]\na = { name = '1-2', text = 'x;=1+1' }\nb = { name = '2-Jan', text = 'A b' }",
    );
    desk.json("export g --out all.csv");
    let csv = desk.read("all.csv");
    assert!([",'1-2,", ",x;'=1+1,", ",'2-Jan,"].iter().all(|cell| csv.contains(cell)), "{csv}");
    desk.edit("all.csv", "A b", "A\u{a0}b");
    assert_eq!(desk.json("import g all.csv")["changes"], json!([]));
}

#[test]
fn pictures_beside_a_sheet_come_along() {
    let desk = Desk::new();
    desk.write("in/img/axe.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>");
    desk.write("in/cards.csv", "Name,Art\nAxe,axe\nBig axe,img\\axe.svg\nBow,bow.png\n");
    let run = desk.run("new g --from-sheet in/cards.csv");
    assert!(run.stderr.contains("row 4, column B (image): there is no picture"), "{run:?}");
    assert_eq!(["axe", "big-axe"].map(|id| values(&desk, id)["image"].clone()), ["art/axe.svg"; 2]);
}

#[test]
fn a_linked_sheet_is_followed_and_keeps_edits_made_elsewhere() {
    let desk = Desk::new();
    desk.write("cards.csv", "Name,Qty,Text\nAxe,1,Chop\nBow,2,Shoot\n");
    desk.json("new g --from-sheet cards.csv");
    desk.edit("g/cards.toml", "Chop", "Chop twice");
    let (sender, wakes) = std::sync::mpsc::channel();
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("g")))).unwrap();
    let mut live = LiveGame::new(bot_game(ruleset, 1, "random", 1), move || _ = sender.send(()));
    live.watch(Vec::new());
    let mut wait_until = |holds: &dyn Fn(&LiveGame) -> bool| {
        while !holds(&live) {
            wakes.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
            live.poll();
        }
    };
    desk.write("cards.csv", "Name,Qty,Text\nAxe,many,Chop\n");
    wait_until(&|live| live.broken().is_some_and(|it| it.message().contains("row 2, column B")));
    desk.write("cards.csv", "Name,Qty,Text\nAxe,5,Chop\nNet,1,Catch\n");
    wait_until(&|live| Catalogue::new(live.ruleset(), 1).get("net").is_some());
    assert_eq!(
        values(&desk, "axe"),
        json!({ "name": "Axe", "count": 5, "text": "Chop twice", "pile": "deck" })
    );
    assert!(!desk.read("g/cards.toml").contains("Bow"));

    drop(live);
    desk.write("cards.csv", "Name,Qty\nAxe,6\n");
    assert!(desk.run("print g --out a.png").stderr.contains("Imported the changes in"));
    // In another folder, as on a stranger's computer, the link does not hold.
    std::fs::rename(desk.path("g"), desk.path("h")).unwrap();
    desk.write("cards.csv", "Name,Qty\nAxe,7\n");
    assert!(!desk.run("print h --out a.png").stderr.contains("Imported"));
}

#[test]
fn patterns_score_on_a_free_table() {
    let desk = Desk::new();
    desk.write("cards.csv", "Name,Qty\nAxe,5\n");
    desk.json("new g --from-sheet cards.csv");
    let rule = "\n[scoring.axes]\neach = 'axe'\npoints = 3\n";
    desk.write("g/ruleset.toml", desk.read("g/ruleset.toml") + rule);
    let scenario = "format = 1\n[[scenario]]\nname = 'An axe'\nexpect.scores = [{ axes = 3 }]\n\
        play = ['by hand player#1: move deck to hand#1', 'by hand player#1: move hand#1/axe to area#1/1,1']";
    desk.write("g/scenarios/axe.toml", scenario);
    assert_eq!(desk.json("test g")["passed"], 1);
}

#[test]
fn the_first_format_of_a_link_and_of_its_columns_is_read() {
    let desk = Desk::new();
    write_game(&desk, "piles.deck = {}\ncards.axe = { name = 'Axe', pile = 'deck', count = 2 }");
    desk.write("g/.tilewright/link.json", include_str!("link-1/link.json"));
    desk.write("g/.tilewright/columns.toml", include_str!("link-1/columns.toml"));
    desk.write("g/s.csv", "Title,Stock\nAxe,7\n");
    let recipe = Recipe::new(Source::at(&desk.path("g")));
    tilewright::sheet::Link::all(&recipe)[0].follow(&recipe).unwrap();
    assert_eq!(values(&desk, "axe")["count"], 7);
}
