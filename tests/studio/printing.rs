use std::io::Read;

use serde_json::json;
use tilewright::art::{ArtError, check_image};
use tilewright::print::{Backs, Cutout, Deck, Page, PageSetup, Paper};
use tilewright::ruleset::{Recipe, Ruleset, Source};

use crate::support::Desk;
use crate::write_game;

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
    assert!(
        desk.refusal("print game --card-width 199 --bleed 1 --out a.pdf").contains("does not fit")
    );
}

#[test]
fn an_image_sheet_holds_at_most_ten_by_seven() {
    let desk = Desk::new();
    desk.write("g/rules.lua", "");
    let toml = "id = 'g'\nname = 'G'\nplayers = [1, 1]\npiles.p = {}\n\
        cards.a = { pile = 'p', count = 70, shape = 'landscape' }";
    desk.write("g/ruleset.toml", toml);
    let sheets = desk.json("print g --tabletop --out sheets")["sheets"].take();
    let numbers = [0, 1].map(|at| ["columns", "rows", "cards"].map(|key| sheets[at][key].clone()));
    assert_eq!(json!(numbers), json!([[10, 7, 69], [2, 2, 1]]));
    let file = desk.path(&format!("sheets/{}.png", sheets[0]["name"].as_str().unwrap()));
    assert_eq!(std::fs::read(file).unwrap()[16..20], 4000_u32.to_be_bytes());
}

/// The pages for so many cards of a size, whose fronts and backs are red at the top.
fn pages(size: &str, count: usize, change: impl FnOnce(&mut PageSetup)) -> Vec<Page> {
    let desk = Desk::new();
    desk.write(
        "g/top.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><rect width='2' height='1' fill='red'/></svg>",
    );
    let keys = "pile = 'p', layout = 'picture', image = 'top.svg', back = 'top.svg'";
    write_game(
        &desk,
        &format!("piles.p = {{}}\ncards.a = {{ {keys}, size = '{size}', count = {count} }}"),
    );
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("g")))).unwrap();
    let mut setup = PageSetup::of(&ruleset);
    change(&mut setup);
    let pages = Deck::new(&ruleset, 1).unwrap().pages(&setup).unwrap();
    for Cutout { area, .. } in pages.iter().flat_map(|page| &page.cutouts) {
        let is_printable = |axis: usize| {
            area[axis] > 4.9 && area[axis] + area[axis + 2] < setup.paper.size()[axis] - 4.9
        };
        assert!(is_printable(0) && is_printable(1), "{area:?}");
    }
    pages
}

/// The middle of the top half of a card from [`pages`], on its page.
fn top_of(Cutout { picture, area: [x, y, width, height] }: &Cutout) -> [f32; 2] {
    let sides = [[0.5, 0.25], [0.75, 0.5], [0.5, 0.75], [0.25, 0.5]];
    let is_red = |&[x, y]: &[f32; 2]| {
        [-0.05, 0.05].iter().all(|off| crate::colour_at(picture, [x + off, y + off]) == "r")
    };
    let [across, down] = sides.into_iter().find(is_red).unwrap();
    [x + across * width, y + down * height]
}

#[test]
fn as_many_cards_as_fit_are_on_a_page_either_way_round() {
    for (size, paper, most) in [
        ("poker", Paper::A4, 9),
        ("poker", Paper::Letter, 9),
        ("poker", Paper::Legal, 10),
        ("poker", Paper::A3, 18),
        ("88.9x63.5", Paper::Letter, 9),
        ("tarot", Paper::A4, 4),
        ("250x100", Paper::A4, 2),
    ] {
        let pages = pages(size, 180, |setup| setup.paper = paper);
        assert_eq!((pages[0].cutouts.len(), pages.len()), (most, 180 / most), "{size} {paper:?}");
    }
}

#[test]
fn a_back_has_the_same_top_as_its_front_once_the_sheet_is_turned_or_folded() {
    let mut axes = std::collections::BTreeSet::new();
    for size in ["poker", "88.9x63.5", "mini", "tarot", "60x180", "180x60"] {
        for backs in [Backs::Duplex, Backs::Folded] {
            let pages = pages(size, 40, |setup| setup.backs = backs);
            let (front, back) = match backs {
                Backs::Folded => {
                    (&pages[0].cutouts[0], &pages[0].cutouts[pages[0].cutouts.len() / 2])
                }
                _ => (&pages[0].cutouts[0], &pages[1].cutouts[0]),
            };
            let axis = usize::from(front.area[1] != back.area[1]);
            let [front, mut back] = [front, back].map(top_of);
            back[axis] = Paper::A4.size()[axis] - back[axis];
            assert!((0..2).all(|it| (front[it] - back[it]).abs() < 0.01), "{size} {backs:?}");
            axes.insert((backs == Backs::Folded, axis));
        }
    }
    assert_eq!(Vec::from_iter(axes), [(false, 0), (true, 0), (true, 1)]);
    assert_eq!(pages("poker", 8, |setup| setup.backs = Backs::Folded).len(), 2);
}

#[test]
fn backs_can_be_moved_for_a_printer_that_misses() {
    let desk = Desk::new();
    let [usual, moved] =
        ["", "--back-offset -1.5,2"].map(|it| printed(&desk, &format!("tic-tac-toe --backs {it}")));
    assert_eq!(usual[0], moved[0]);
    // The y of a PDF grows upwards.
    let shift = [1, 2].map(|axis| ((moved[1][0][axis] - usual[1][0][axis]) * 10.0).round());
    assert_eq!(shift, [-15.0, -20.0]);
    assert!(
        desk.refusal("print tic-tac-toe --backs --back-offset 0,99 --out a.pdf")
            .contains("from -10 to 10")
    );
}

#[test]
fn only_the_chosen_cards_and_piles_are_printed() {
    let desk = Desk::new();
    write_game(
        &desk,
        "piles = { deck = {}, shop = {} }\n[cards]\na = { pile = 'deck', count = 2 }\nb.pile = 'deck'\nc.pile = 'shop'\nd.pile = 'shop'",
    );
    let result = desk.json("print g --only deck --only c --fold --out a.pdf");
    assert_eq!(
        (&result["counts"], &result["pages"]),
        (&json!({ "a": 2, "b": 1, "c": 1 }), &json!(1))
    );
    assert!(desk.refusal("print g --only dek --out a.pdf").contains("did you mean \"deck\""));
}

#[test]
fn low_ink_takes_a_fraction_of_the_ink() {
    let desk = Desk::new();
    let ink = |arguments: &str, flag: &str| {
        let names =
            desk.json(&format!("print {arguments} --images --dpi 40 --out out {flag}"))["images"]
                .take();
        let of_file = |name: &serde_json::Value| {
            let image = image::open(desk.path(&format!("out/{}", name.as_str().unwrap()))).unwrap();
            image.as_bytes().iter().map(|&level| u64::from(255 - level)).sum::<u64>()
        };
        Vec::from_iter(names.as_array().unwrap().iter().map(of_file))
    };
    let cards = ["classic", "framed", "words"].map(|it| {
        format!("{it} = {{ layout = '{it}', colour = '#36a', icon = '🦦', text = 'Go.' }}\n")
    });
    write_game(&desk, &format!("[cards]\n{}", cards.concat()));
    for arguments in ["g --backs", "hunters-gatherers --only fire"] {
        let (full, low) = (ink(arguments, ""), ink(arguments, "--low-ink"));
        assert!(
            full.iter().zip(&low).all(|(full, low)| *low > 0 && 2 * low < *full),
            "{full:?} {low:?}"
        );
    }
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
