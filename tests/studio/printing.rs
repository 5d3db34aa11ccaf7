use std::io::Read;

use serde_json::json;
use tilewright::art::{ArtError, check_image};

use crate::support::Desk;

/// The `[scale, x, y]`, in millimetres, at which each face is drawn on each page of a PDF.
fn placements(pdf: &[u8]) -> Vec<Vec<[f32; 3]>> {
    let starts = (0..pdf.len()).filter(|&at| pdf[at..].starts_with(b"stream\n\x78"));
    let streams = starts.map(|at| inflate(&pdf[at + "stream\n".len() + 2..]));
    let page = |stream: String| {
        let words: Vec<&str> = stream.split_whitespace().collect();
        let is_drawing = |at: &[&str]| at[6].starts_with("cm") && at[6..].concat().contains("Do");
        let length = |word: &str| word.parse::<f32>().unwrap() * 25.4 / 72.0;
        let drawings = words.windows(9).filter(|at| is_drawing(at));
        drawings.map(|at| [at[0], at[4], at[5]].map(length)).collect::<Vec<_>>()
    };
    // A page starts with its cut marks, which are drawn in millimetres.
    let pages =
        streams.map(page).filter(|page| page.first().is_some_and(|it| (it[0] - 1.0).abs() < 1e-3));
    pages.map(|page| page[1..].to_vec()).collect()
}

/// Inflates by way of a zip entry, since that is the decompressor at hand.
fn inflate(deflated: &[u8]) -> String {
    let sizes = [deflated.len() as u32, 1 << 24].map(u32::to_le_bytes).concat();
    let entry =
        [b"PK\x03\x04\x14\0\0\0\x08\0\0\0\x21\0\0\0\0\0", &sizes[..], &[0; 4], deflated].concat();
    let mut bytes = Vec::new();
    let mut reader = &entry[..];
    // The checksum is wrong, which is found only after everything has been read.
    zip::read::read_zipfile_from_stream(&mut reader).unwrap().unwrap().read_to_end(&mut bytes).ok();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn printed(desk: &Desk, arguments: &str) -> Vec<Vec<[f32; 3]>> {
    desk.json(&format!("print {arguments} --out out.pdf"));
    placements(&std::fs::read(desk.path("out.pdf")).unwrap())
}

#[test]
fn every_copy_is_printed_at_true_size() {
    let desk = Desk::new();
    let with_scale = |pages: &[Vec<[f32; 3]>], wanted: f32| {
        pages.concat().iter().filter(|[scale, ..]| (scale - wanted).abs() < 1e-4).count()
    };
    // A card is 100 units wide and a legend 130 high.
    let cards = printed(&desk, "aetherya --card-width 52");
    assert_eq!((with_scale(&cards, 0.52), with_scale(&cards, 0.4)), (80, 15));
    let tiles = printed(&desk, "hunters-gatherers --tile-width 45");
    assert_eq!((with_scale(&tiles, 0.45), tiles.len()), (91, 4));
    assert_eq!(desk.json("print aetherya --players 2 --out a.png")["counts"]["elf"], 4);
}

#[test]
fn backs_lie_behind_their_fronts() {
    let pages =
        printed(&Desk::new(), "tic-tac-toe --backs --bleed 3 --paper letter --card-width 50");
    assert_eq!((pages.len(), pages[0].len(), pages[1].len()), (2, 2, 2));
    for (front, back) in pages[0].iter().zip(&pages[1]) {
        assert!((front[1] + back[1] + 50.0 - 215.9).abs() < 0.01 && front[2] == back[2]);
    }
    assert!((pages[0][1][1] - pages[0][0][1] - 56.0).abs() < 0.01);
}

#[test]
fn only_what_changed_is_printed_again() {
    let desk = Desk::new();
    desk.copy("aetherya", "game");
    desk.json("play game --players 2 --bots random --seed 1 --save old.json");
    assert_eq!(desk.json("print game --since old.json --out a.pdf")["copies"], 0);
    desk.edit("game/cards.toml", "#5fb27a", "#112233");
    desk.edit("game/cards.toml", "[cards.plain]\n", "[cards.plain]\ncount = 3\n");
    for since in ["old.json", "aetherya"] {
        let result = desk.json(&format!("print game --since {since} --out a.pdf"));
        assert_eq!(result["counts"], json!({ "elf": 8, "plain": 3 }));
    }
    assert!(desk.refusal("print game --card-width 199 --out a.pdf").contains("does not fit"));
}

#[test]
fn an_image_sheet_holds_at_most_ten_by_seven() {
    let desk = Desk::new();
    desk.write("g/rules.lua", "");
    let toml = "id = 'g'\nname = 'G'\nplayers = [1, 1]\npiles.p = {}\n\
        cards.a = { pile = 'p', count = 70, shape = 'landscape' }";
    desk.write("g/ruleset.toml", toml);
    let sheets = json!([
        { "name": "p-1", "columns": 10, "rows": 7, "cards": 69 },
        { "name": "p-2", "columns": 2, "rows": 2, "cards": 1 },
    ]);
    assert_eq!(desk.json("print g --tabletop --out sheets")["sheets"], sheets);
    assert_eq!(std::fs::read(desk.path("sheets/p-1.png")).unwrap()[16..20], 4000_u32.to_be_bytes());
}

#[test]
fn an_image_that_would_take_too_long_to_draw_is_refused() {
    let check = |body: &str| {
        let svg =
            format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{body}</svg>");
        check_image(svg.as_bytes())
    };
    let doubling = |levels: usize| {
        let level = |n| format!("<g id='a{}'><use href='#a{n}'/><use href='#a{n}'/></g>", n + 1);
        format!(
            "<rect id='a0' width='1' height='1'/>{}",
            (0..levels).map(level).collect::<String>()
        )
    };
    assert_eq!(check(&doubling(4)), Ok(()));
    assert!(matches!(check(&doubling(30)), Err(ArtError::TooIntricate { .. })));
}
