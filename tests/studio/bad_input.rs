//! Damaged spreadsheets and packs are refused or read, and never make the studio panic.

use std::io::{Cursor, Read, Write};

use proptest::prelude::*;
use proptest::sample::Index;
use tilewright::edit::EditTarget;
use tilewright::ruleset::Ruleset;
use tilewright::sheet::{ImportOptions, Spreadsheet};

use crate::support::Desk;
use crate::support::damage::{config, damaged};

const GAMES: [&str; 2] = ["aetherya", "hunters-gatherers"];

/// A zip archive in which one of the entries that `is_chosen` picks is damaged.
fn damaged_archive(
    bytes: &[u8],
    is_chosen: impl Fn(&str) -> bool,
    [entry, at, with]: [Index; 3],
) -> Vec<u8> {
    let (mut old, mut new) = (
        zip::ZipArchive::new(Cursor::new(bytes)).unwrap(),
        zip::ZipWriter::new(Cursor::new(Vec::new())),
    );
    let mut entries = Vec::new();
    for index in 0..old.len() {
        let (mut file, mut text) = (old.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        entries.push((String::from_utf8_lossy(file.name_raw()).into_owned(), text));
    }
    let mut chosen: Vec<_> = entries.iter_mut().filter(|(name, _)| is_chosen(name)).collect();
    let (_, text) = entry.get_mut(&mut chosen);
    *text = damaged(text, at, with);
    for (name, text) in entries {
        new.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        new.write_all(text.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_damaged_spreadsheet(game in prop::sample::select(&GAMES[..]), is_csv: bool, indices: [Index; 3]) {
        let desk = Desk::new();
        let (recipe, file) = (desk.copy(game, "game"), desk.path(if is_csv { "all.csv" } else { "all.xlsx" }));
        tilewright::sheet::export(&Ruleset::load(&recipe).unwrap(), &file).unwrap();
        let bytes = std::fs::read(&file).unwrap();
        let is_content = |name: &str| ["sheet1", "Strings", "workbook"].iter().any(|it| name.contains(it));
        let bytes = match is_csv {
            true => damaged(str::from_utf8(&bytes).unwrap(), indices[0], indices[1]).into_bytes(),
            false => damaged_archive(&bytes, is_content, indices),
        };
        std::fs::write(&file, bytes).unwrap();
        let import = |sheet: Spreadsheet| sheet.import(&recipe, &EditTarget::Ruleset, &ImportOptions::default())?.plan;
        match Spreadsheet::read(&file).and_then(import) {
            Ok(plan) => plan.write().unwrap(),
            Err(problem) => prop_assert!(problem.summary().contains("all."), "{problem}"),
        }
        prop_assert!(Ruleset::load(&recipe).is_ok());
    }

    #[test]
    fn a_damaged_sheet_of_the_designers_own(is_csv: bool, indices: [Index; 3]) {
        let (desk, name) = (Desk::new(), if is_csv { "own.csv" } else { "own.ods" });
        let csv = "Name,Qty,Cost,Effect\nLamp,3,2,\"Look {up}.\nKeep it.\"\nRope,4,1,<b>Move</b>\n";
        desk.write(name, match is_csv {
            true => damaged(csv, indices[0], indices[1]).into_bytes(),
            false => damaged_archive(&crate::foreign_sheets::ods(), |_| true, indices),
        });
        let made = tilewright::scaffold::new_from_sheet(&desk.path(name), &desk.path("g"), &Default::default());
        prop_assert_eq!(made.is_ok(), desk.path("g").exists());
        prop_assert!(made.err().is_none_or(|problem| problem.summary().contains("own.")));
    }

    #[test]
    fn a_damaged_layout(at: Index, with: Index) {
        let desk = Desk::new();
        crate::write_game(&desk, "fields.cost.type = 'number'\ncards.a = { layout = 'f.svg', text = 'Go.', cost = 1 }");
        desk.write("g/f.svg", damaged(crate::cards::FRAME, at, with));
        match Ruleset::load(&tilewright::ruleset::Recipe::new(tilewright::ruleset::Source::at(&desk.path("g")))) {
            Ok(_) => prop_assert!(crate::component(&desk, "a").picture.pixels(30).is_ok()),
            Err(problem) => prop_assert!(problem.summary().contains("f.svg"), "{problem}"),
        }
    }

    #[test]
    fn a_damaged_pack(is_in_manifest: bool, indices: [Index; 3], byte: u8) {
        let (desk, game) = (Desk::new(), tilewright::ruleset::Source::Bundled("tic-tac-toe".into()));
        let file = desk.path("game.tilewright");
        tilewright::pack::pack(&game, &file).unwrap();
        let mut bytes = std::fs::read(&file).unwrap();
        match is_in_manifest {
            true => bytes = damaged_archive(&bytes, |name| name.ends_with(".json"), indices),
            false => *indices[0].get_mut(&mut bytes) = byte,
        }
        std::fs::write(&file, bytes).unwrap();
        match tilewright::pack::open_pack(&file, &desk.path("home")) {
            Ok(folder) => prop_assert!(folder.starts_with(desk.path("home/packs")) && folder.is_dir()),
            Err(_) => prop_assert!(!desk.path("home").exists()),
        }
    }
}
