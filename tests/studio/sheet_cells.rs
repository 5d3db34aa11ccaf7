//! A cell comes out on its card as the spreadsheet shows it, under whichever heading.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::json;
use tilewright::art::Face;
use tilewright::edit::EditTarget;
use tilewright::ruleset::{Recipe, Source};
use tilewright::sheet::Spreadsheet;

use crate::foreign_sheets::{archive, values};
use crate::support::Desk;
use crate::{component, write_game};

const SVG: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>";

fn game_from(csv: &str) -> Desk {
    let desk = Desk::new();
    desk.write("cards.csv", csv);
    desk.json("new g --from-sheet cards.csv");
    desk
}

fn lines(desk: &Desk, id: &str) -> Vec<String> {
    let Face::Card(card) = &*component(desk, id).face else { panic!("{id} is no card") };
    card.lines.clone()
}

#[test]
fn a_formatted_number_prints_as_it_is_shown_and_stays_a_number() {
    let (desk, mut book) = (Desk::new(), Workbook::new());
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Name", "Odds", "Bonus", "Serial", "Third", "Fee", "Stats"]).unwrap();
    sheet.write(1, 0, "Elk").unwrap();
    let cells =
        [(0.75, "0%"), (2.0, "+0;-0"), (7.0, "000"), (2.0 / 3.0, "0.0"), (1200.0, "$#,##0")];
    for (column, (number, code)) in (1..).zip(cells) {
        sheet.write_with_format(1, column, number, &Format::new().set_num_format(code)).unwrap();
    }
    let date = ExcelDateTime::from_ymd(2026, 3, 4).unwrap();
    sheet.write_with_format(1, 6, &date, &Format::new().set_num_format("m/d")).unwrap();
    book.save(desk.path("cards.xlsx")).unwrap();
    desk.json("new g --from-sheet cards.xlsx");
    let shown =
        ["Odds: 75%", "Bonus: +2", "Serial: 007", "Third: 0.7", "Fee: $1,200", "Stats: 3/4"];
    assert_eq!(lines(&desk, "elk"), shown);
    assert_eq!(
        ["odds", "bonus", "serial"].map(|key| values(&desk, "elk")[key].as_f64()),
        [0.75, 2.0, 7.0].map(Some)
    );
    desk.json("export g --out all.xlsx");
    assert_eq!(desk.json("import g all.xlsx")["changes"], json!([]));

    let desk = game_from(
        "Name,Qty,Odds,Bonus,Serial,Mixed,Legs\nElk,２,7%,+2,007,+1,４\nOwl,1,50%,-1,012,2,２\n",
    );
    assert_eq!(
        lines(&desk, "elk"),
        ["Odds: 7%", "Bonus: +2", "Serial: 007", "Mixed: +1", "Legs: 4"]
    );
    assert_eq!(lines(&desk, "owl")[1], "Bonus: −1");
    assert_eq!(
        ["count", "odds", "legs"].map(|key| values(&desk, "elk")[key].as_f64()),
        [2.0, 0.07, 4.0].map(Some)
    );
}

#[test]
fn a_number_that_could_be_thousands_prints_as_typed_with_a_warning() {
    let desk = Desk::new();
    desk.write("cards.csv", "Name;Gold\nElk;1.200\nOwl;30\n");
    let run = desk.run("new g --from-sheet cards.csv");
    assert!(run.stderr.contains("\"1.200\" could be thousands or a fraction"), "{run:?}");
    assert_eq!(lines(&desk, "elk"), ["Gold: 1.200"]);
}

#[test]
fn a_formula_that_gives_nothing_is_an_empty_cell() {
    let desk = Desk::new();
    let cell = |text: &str| {
        format!("<t:table-cell o:value-type='string'><x:p>{text}</x:p></t:table-cell>")
    };
    let content = format!(
        "<t:table t:name='A'><t:table-row>{}{}</t:table-row><t:table-row>{}\
         <t:table-cell t:formula='of:=\"\"'><x:p/></t:table-cell></t:table-row></t:table>",
        cell("Name"),
        cell("Text"),
        cell("Elk"),
    );
    desk.write("cards.ods", archive(&[("content.xml", &content)]));
    desk.json("new g --from-sheet cards.ods");
    assert_eq!(values(&desk, "elk"), json!({ "name": "Elk", "pile": "deck" }));
}

#[test]
fn stars_are_styles_only_around_words() {
    let desk = game_from(
        "Name,Text,Perk\n**Raft**,\"**Sail:**go.%n*Then* ***stop***.\",**+1** oar\nSum,2*3*4 or 1* or 2* and * or *,\n",
    );
    assert_eq!(values(&desk, "raft")["text"], "{b}Sail:{/b}go.\n{i}Then{/i} {b}{i}stop{/b}{/i}.");
    assert_eq!(
        (&*component(&desk, "raft").name, &*lines(&desk, "raft")[0]),
        ("Raft", "Perk: +1 oar")
    );
    assert_eq!(values(&desk, "sum")["text"], "2*3*4 or 1* or 2* and * or *");
    assert_eq!(desk.json("import g cards.csv")["changes"], json!([]));
}

#[test]
fn a_designers_heading_never_clashes_with_a_key() {
    let headings = [
        "Weight",
        "Scale",
        "Faces",
        "Covers",
        "Flips",
        "Figure",
        "Shape",
        "Size",
        "Layout",
        "Back",
        "When",
        "Plural",
        "Zones",
        "Section",
        "Owner",
        "Counts as",
        "Icon",
        "Colour",
    ];
    for cell in ["3", "two"] {
        let row = format!(",{cell}").repeat(headings.len());
        let desk = game_from(&format!("Name,{}\nElk{row}\n", headings.join(",")));
        assert_eq!(lines(&desk, "elk"), headings.map(|heading| format!("{heading}: {cell}")));
        assert_eq!(desk.json("import g cards.csv")["changes"], json!([]));
    }
    let desk = Desk::new();
    write_game(&desk, "pieces.giant.weight = 2");
    desk.write("cards.csv", "ID,Name,Weight\nb1,Elk,300\n");
    desk.json("import g cards.csv");
    assert_eq!(
        (&values(&desk, "b1")["card_weight"], &values(&desk, "giant")["weight"]),
        (&json!(300), &json!(2))
    );
}

#[test]
fn short_words_are_the_title_and_sentences_the_text() {
    for sheet in [
        "Action,Hint\ndig,Take one stone.\ndig,Take one stone.\n",
        "Nom,Clan,Effets\ndig,Roc,Take one stone.\n",
        "Flavour,Card,What it does\nThe earth is deep.,dig,Take one stone.\n",
    ] {
        let card = values(&game_from(sheet), "dig");
        assert_eq!((&card["name"], &card["text"]), (&json!("dig"), &json!("Take one stone.")));
    }
}

#[test]
fn a_column_of_file_names_is_pictures_wherever_they_lie_below() {
    let desk = Desk::new();
    for file in ["in/img/beasts/Elk.svg", "in/a/owl.svg", "in/b/owl.svg", "outside.svg"] {
        desk.write(file, SVG);
    }
    desk.write(
        "in/cards.csv",
        "Name,Doodle\nElk,elk.SVG\n,C:\\art\\b\\owl.svg\nOwl,owl.svg\nFar,../outside.svg\n",
    );
    let run = desk.run("new g --from-sheet in/cards.csv");
    assert!(run.stdout.contains("4 cards"), "{run:?}");
    assert!(
        run.stderr.contains("\"owl.svg\" could be") && run.stderr.contains("no picture \"../out"),
        "{run:?}"
    );
    assert_eq!(desk.read("g/cards.toml").matches("image =").count(), 2);
}

#[test]
fn pasted_cells_fill_the_table_and_further_rows_add_cards() {
    let desk = game_from("Name,Qty,Cost,Text\nAxe,1,2,Chop.\nBow,2,3,Shoot.\n");
    let recipe = Recipe::new(Source::at(&desk.path("g")));
    let fill = |sheet: Spreadsheet, ids: &[&str], keys: &[&str]| {
        let [ids, keys] =
            [ids, keys].map(|all| Vec::from_iter(all.iter().map(|it| it.to_string())));
        sheet.fill(&recipe, &EditTarget::Ruleset, &ids, &keys)?.write()
    };
    let pasted = |text| Spreadsheet::pasted(text).unwrap();
    fill(pasted("Longbow\t4\r\nNet\t2x\r\n"), &["bow"], &["name", "count", "cost"]).unwrap();
    assert_eq!(values(&desk, "net"), json!({ "name": "Net", "count": 2, "pile": "deck" }));
    assert_eq!(
        ["name", "cost"].map(|key| values(&desk, "bow")[key].clone()),
        [json!("Longbow"), json!(3)]
    );
    fill(Spreadsheet::typed("Pay {cost}."), &["axe"], &["text"]).unwrap();
    assert_eq!(lines(&desk, "axe"), ["Pay 2."]);
    fill(Spreadsheet::typed(""), &["axe"], &["text"]).unwrap();
    assert_eq!(lines(&desk, "axe"), [""; 0]);
    assert!(
        fill(pasted("1\t2"), &["axe"], &["cost"]).unwrap_err().message().contains("last column")
    );
    let wrong = fill(pasted("1\nlots"), &["axe", "bow"], &["cost"]).unwrap_err();
    assert_eq!(
        wrong.message(),
        "row 2 of the pasted cells, column A (cost): \"lots\" is not a number"
    );
    assert!(
        pasted("Name\tQty\nOar\t1").starts_with_headings()
            && !pasted("Oar\t1\nNet\t2").starts_with_headings()
    );
}
