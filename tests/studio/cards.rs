//! Sizes, backs and layouts, on the table and in each kind of output.

use std::io::Cursor;

use serde_json::{Value as Json, json};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::view::Scene;

use crate::support::{Desk, bot_game};
use crate::{colour_at, component, write_game};

const BLUE: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1' fill='#00f'/></svg>";
pub const FRAME: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' width='50mm' height='100mm' viewBox='0 0 50 100'>
<rect width='50' height='100' fill='#ff00ff'/>
<g transform='translate(0 20)'>
<rect id='picture' x='5' width='40' height='30' fill='none'/>
<rect x='5' width='10' height='10' fill='#0f0'/>
<rect id='text' x='5' y='40' width='40' height='30' fill='#fff'/>
</g>
<text x='25' y='12' font-size='6' text-anchor='middle' fill='#123456'><tspan>{name}</tspan></text>
<text x='5' y='96' font-size='4'>Costs {cost}</text>
</svg>";

/// The size of a PNG file, its dots to the metre, and the colour of its first pixel.
fn inspect(desk: &Desk, name: &str) -> ([u32; 2], u32, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(std::fs::read(desk.path(name)).unwrap()))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    ([frame.width, frame.height], reader.info().pixel_dims.unwrap().xppu, pixels[..3].to_vec())
}

#[test]
fn a_size_comes_from_the_card_its_pile_or_the_command() {
    let desk = Desk::new();
    desk.write("g/blue.svg", BLUE);
    write_game(
        &desk,
        "piles.p = { size = 'tarot', back = 'blue.svg' }\n[cards]\na.pile = 'p'\n\
        b = { pile = 'p', size = [25.4, 50.8], shape = 'landscape' }\nc = { colour = '#646464' }",
    );
    let sizes = |arguments: &str| {
        desk.json(&format!("print g --images --out out {arguments}"));
        ["a", "b", "c"].map(|id| inspect(&desk, &format!("out/{id}.png")).0)
    };
    assert_eq!(sizes("--dpi 100"), [[276, 472], [200, 100], [248, 322]]);
    assert_eq!(sizes("--card-size 63.5x88.9"), [[750, 1050], [1050, 750], [750, 1050]]);
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 3);
    assert_eq!(sizes("--card-size poker --bleed 3.175 --backs")[0], [825, 1125]);
    assert_eq!(inspect(&desk, "out/c.png"), ([825, 1125], 11811, vec![58; 3]));
    assert_eq!(inspect(&desk, "out/b.back.png"), ([1125, 825], 11811, vec![0, 0, 255]));
    assert_eq!(desk.json("print g --out a.pdf")["pages"], 3);

    for (keys, message) in [
        ("size = 'pocker'", "one of poker"),
        ("size = '1x2'", "from 10 to 300"),
        ("layout = 'framd'", "did you mean \"framed\""),
        ("back = 'z'", "no card, image or colour"),
    ] {
        write_game(&desk, &format!("cards.a = {{ {keys} }}"));
        let refusal = desk.refusal("check g");
        assert!(refusal.contains(message) && refusal.contains("ruleset.toml:4"), "{refusal}");
    }
}

#[test]
fn a_card_with_two_faces_shows_the_other_when_it_is_dealt_face_down() {
    let desk = Desk::new();
    write_game(
        &desk,
        "piles.deck = { face = 'down', size = 'tarot', layout = 'framed' }\ngrids.row.size = [4, 1]\n[cards]\n\
        day = { pile = 'deck', count = 4, back = 'night' }\nsun = { pile = 'deck', count = 4, back = 'moon' }\nnight = {}\nmoon = {}",
    );
    desk.write(
        "g/rules.lua",
        "function rules.setup(game)\n\
        for _, cell in ipairs(game.row.cells) do game.deck:draw(cell) end game:finish() end",
    );
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("g")))).unwrap();
    for seed in 0..6 {
        let game = bot_game(ruleset.clone(), 1, "random", seed);
        let sprites = Scene::new(&game, Some(0), 1.0).unwrap().table.sprites;
        for (index, sprite) in sprites[..4].iter().enumerate() {
            let kind = game
                .engine()
                .inspect(game.state(), &format!("game.row.cells[{}].card.kind", index + 1));
            let (front, name) =
                if kind.unwrap().contains("day") { ("day", "Night") } else { ("sun", "Moon") };
            assert_eq!(
                (&*sprite.name, &sprite.picture),
                (name, &Some(component(&desk, front).back))
            );
            assert!((sprite.rect.height / sprite.rect.width - 120.0 / 70.0).abs() < 1e-3);
        }
        assert_eq!(sprites[4].name, "Deck: face down");
    }
    assert_eq!(desk.json("print g --backs --out a.pdf")["counts"], json!({ "day": 4, "sun": 4 }));
}

#[test]
fn a_designers_own_layout_is_filled_in() {
    let desk = Desk::new();
    desk.write("g/blue.svg", BLUE);
    desk.write("g/frame.svg", FRAME);
    write_game(
        &desk,
        "fields.cost.type = 'number'\npiles.p.layout = 'frame.svg'\n[cards]\n\
        a = { pile = 'p', name = '<A&>', colour = '#f00', image = 'blue.svg', cost = 3, text = 'Go.' }\nb.pile = 'p'",
    );
    let picture = component(&desk, "a").picture;
    assert_eq!(picture.card_size().unwrap().millimetres(), [50.0, 100.0]);
    let colours =
        [[0.05, 0.5], [0.6, 0.35], [0.2, 0.25], [0.5, 0.85]].map(|at| colour_at(&picture, at));
    assert_eq!(colours, ["r", "b", "g", "rgb"]);
    let svg = picture.svg();
    assert!(
        ["#123456\">&lt;A&amp;&gt;<", ">Costs 3<", ">Go.<"].iter().all(|it| svg.contains(it)),
        "{svg}"
    );
    assert!(!component(&desk, "b").picture.svg().contains("Costs"));
    desk.edit("g/frame.svg", "{cost}", "{cots}");
    assert!(desk.refusal("check g").contains("frame.svg: there is no field or setting \"cots\""));
}

#[test]
fn every_layout_shows_the_words_at_every_size_and_shape() {
    let desk = Desk::new();
    for layout in ["classic", "framed", "playing", "words", "picture"] {
        for size in [
            "size = 'poker'",
            "size = '10x300'",
            "size = '300x10'",
            "shape = 'round'",
            "shape = 'landscape'",
        ] {
            write_game(
                &desk,
                &format!(
                    "fields.n = {{ type = 'number', corner = true }}\n\
                cards.a = {{ name = 'Axe', icon = '🪓', text = 'Chop', n = 7, layout = '{layout}', {size} }}"
                ),
            );
            let picture = component(&desk, "a").picture;
            let svg = picture.svg();
            assert!(
                [">Axe<", ">Chop<", ">7<"].iter().all(|it| svg.contains(it)),
                "{layout} {size}"
            );
            assert!(!svg.contains("NaN") && picture.pixels(60).is_ok(), "{layout} {size}");
        }
    }
}

#[test]
fn the_object_for_tabletop_simulator_names_every_card_and_its_sheets() {
    let desk = Desk::new();
    write_game(
        &desk,
        "piles.p = {}\n[cards]\na = { pile = 'p', count = 69 }\n\
        b = { pile = 'p', name = '[b]', back = '#f00' }\nc.pile = 'p'\nalone.size = 'mini'",
    );
    assert_eq!(desk.json("print g --tabletop --out out")["sheets"][1]["unique_backs"], true);
    let object: Json = serde_json::from_str(&desk.read("out/g.json")).unwrap();
    let (deck, alone) = (&object["ObjectStates"][0], &object["ObjectStates"][1]);
    let ids: Vec<_> = (100..169).chain([200, 201]).collect();
    assert_eq!((&deck["Name"], &deck["DeckIDs"]), (&json!("Deck"), &json!(ids)));
    assert_eq!(deck["ContainedObjects"][69]["Nickname"], "[\u{200b}b]");
    assert_eq!((&alone["Name"], &alone["CardID"]), (&json!("Card"), &json!(300)));
    for sheet in [&deck["CustomDeck"]["1"], &deck["CustomDeck"]["2"], &alone["CustomDeck"]["3"]] {
        for key in ["FaceURL", "BackURL"] {
            let path = sheet[key].as_str().unwrap().strip_prefix("file:///").unwrap();
            assert!(std::path::Path::new("/").join(path).is_file(), "{path}");
        }
    }
    desk.json("print g --tabletop --out out --url https://example.org/cards");
    assert!(desk.read("out/g.json").contains("\"https://example.org/cards/p-1.png\""));
}
