//! Sizes, backs and layouts, on the table and in each kind of output.

use std::io::Cursor;

use serde_json::{Value as Json, json};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::view::Scene;

use crate::support::{Desk, bot_game};
use crate::{colour_at, component, line_of, write_game, written};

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
    assert_eq!(desk.json("print g --out a.pdf")["pages"], 1, "the three sizes share a page");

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
        let dealt = Vec::from_iter(sprites.iter().filter(|it| !it.name.starts_with("Deck")));
        for (index, sprite) in dealt[..4].iter().enumerate() {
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
        assert_eq!(sprites[0].name, "Deck: face down");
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
    assert_eq!(line_of(&picture, "&lt;A&amp;&gt;").colour, "#123456");
    assert!(line_of(&picture, "Go.").at[1] < line_of(&picture, "Costs 3").at[1]);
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
                ["Axe", "Chop", "7"].iter().all(|it| svg.contains(&format!("label=\"{it}\""))),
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
    let sheets =
        desk.json("print g --tabletop --only alone --out out --url https://example.org/cards");
    let name = sheets["sheets"][0]["name"].as_str().unwrap();
    assert!(desk.read("out/g.json").contains(&format!("\"https://example.org/cards/{name}.png\"")));
}

fn tabletop_objects(desk: &Desk, arguments: &str) -> Json {
    desk.json(&format!("print g --tabletop --out out {arguments}"));
    serde_json::from_str::<Json>(&desk.read("out/g.json")).unwrap()["ObjectStates"].take()
}

#[test]
fn changed_art_gets_a_new_address_in_tabletop_simulator() {
    let desk = Desk::new();
    let address = |colour: &str| {
        write_game(&desk, &format!("cards.a.colour = '{colour}'"));
        tabletop_objects(&desk, "")[0]["CustomDeck"]["1"]["FaceURL"].clone()
    };
    assert_eq!(address("#f00"), address("#f00"));
    assert_ne!(address("#f00"), address("#f01"));
}

#[test]
fn hexagons_and_shapes_keep_their_form_and_one_scale_in_tabletop_simulator() {
    let desk = Desk::new();
    write_game(
        &desk,
        "board.tiling = 'hexagons'\nterrains.moor = { colour = '#cc8', look = 'ground' }\n\
        tiles.t.zones = [{ terrain = 'moor', ports = 'NE E SE SW W NW' }]",
    );
    assert_eq!(tabletop_objects(&desk, "")[0]["CustomDeck"]["1"]["Type"], 3);

    write_game(
        &desk,
        "piles.p = {}\n[cards]\nx = {}\nell = { pile = 'p', covers = 'x . / x x' }\n\
        bar = { pile = 'p', count = 2, covers = 'x x x x' }",
    );
    let tokens = tabletop_objects(&desk, "--only p")[0]["ContainedObjects"].take();
    assert_eq!((tokens.as_array().unwrap().len(), &tokens[0]["Name"]), (3, &json!("Custom_Token")));
    assert_eq!(tokens[0]["Transform"], tokens[1]["Transform"]);
    let [ell, bar] = [0, 1].map(|index| {
        let address = tokens[index]["CustomImage"]["ImageURL"].as_str().unwrap();
        let name = address.rsplit('/').next().unwrap();
        let image = image::open(desk.path(&format!("out/{name}"))).unwrap().into_rgba8();
        (image.dimensions(), image.pixels().filter(|pixel| pixel[3] > 0).count() as f32)
    });
    assert!(ell.0 == bar.0 && (ell.1 / bar.1 - 0.75).abs() < 0.02, "{ell:?} {bar:?}");
}

#[test]
fn a_name_takes_the_room_that_nothing_else_needs() {
    let desk = Desk::new();
    for layout in ["classic", "framed", "playing", "words"] {
        write_game(
            &desk,
            &format!("cards.a = {{ name = 'Otter', size = 'poker', layout = '{layout}' }}"),
        );
        let name = line_of(&component(&desk, "a").picture, "Otter");
        assert!(name.size > 17.0, "{layout}: {name:?}");
    }
}

#[test]
fn fields_and_text_grow_into_free_room_and_the_picture_gives_way_to_them() {
    let desk = Desk::new();
    let fields = String::from_iter((0..7).map(|it| {
        format!("fields.f{it} = {{ type = 'text', show = 'The heading number {it}: {{}}' }}\n")
    }));
    let values = String::from_iter((0..7).map(|it| format!("f{it} = 'a few words'\n")));
    for layout in ["classic", "framed"] {
        for keys in ["text = 'Go.'", "icon = '🦦'\ntext = 'Draw a card, and then another.'"] {
            write_game(
                &desk,
                &format!("{fields}[cards.a]\nsize = 'poker'\nlayout = '{layout}'\n{values}{keys}"),
            );
            let lines = written(&component(&desk, "a").picture);
            // That is 8 points.
            assert!(lines.iter().all(|line| line.size > 4.39), "{layout} {keys}: {lines:?}");
        }
    }
}

#[test]
fn a_domino_shows_its_own_number() {
    let desk = Desk::new();
    let toml = "fields.rank = { type = 'number', corner = true }\n[cards]\nx = {}\na = { covers = 'x x', rank = 41 }";
    write_game(&desk, toml);
    assert_eq!(written(&component(&desk, "a").picture).len(), 1);
    assert_eq!(line_of(&component(&desk, "a").picture, "41").words, "41");
}

#[test]
fn a_tall_picture_keeps_its_top() {
    let desk = Desk::new();
    for (layout, height) in [("classic", 100), ("framed", 100), ("framed", 300), ("frame.svg", 300)]
    {
        let figure = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 {height}'>\
            <rect width='100' height='{height}' fill='#00f'/><rect width='100' height='8' fill='#f0f'/></svg>"
        );
        desk.write("g/figure.svg", figure);
        desk.write("g/frame.svg", FRAME.replace("Costs {cost}", ""));
        write_game(
            &desk,
            &format!("cards.a = {{ image = 'figure.svg', text = 'Go.', layout = '{layout}' }}"),
        );
        let pixels = component(&desk, "a").picture.pixels(100).unwrap();
        assert!(pixels.rgba.chunks(4).any(|it| it == [255, 0, 255, 255]), "{layout} {height}");
    }
}

/// A card 100 units wide whose layout has these elements over a white ground.
fn laid_out(desk: &Desk, elements: &str) -> tilewright::art::Picture {
    let root = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 140'>";
    desk.write(
        "g/own.svg",
        format!("{root}<rect width='100' height='140' fill='#fff'/>{elements}</svg>"),
    );
    let text = "One two three four five six seven eight nine ten";
    write_game(
        desk,
        &format!(
            "cards.a = {{ name = 'I', colour = '#0f0', layout = 'own.svg', text = '{text}' }}"
        ),
    );
    component(desk, "a").picture
}

#[test]
fn a_layout_keeps_the_text_boxes_of_drawing_programs() {
    let desk = Desk::new();
    let area = "<rect id='r' x='30' y='40' width='40' height='60' fill='#eee'/>";
    for text in [
        "<text style='shape-inside:url(#r)'><tspan x='30' y='46'>{text}</tspan></text>",
        "<text style='shape-inside:url(#r)'>{text}</text>",
        "<flowRoot><flowRegion><rect x='30' y='40' width='40' height='60'/></flowRegion><flowPara>{text}</flowPara></flowRoot>",
        "<text transform='translate(0 0)' x='31' y='47'>{text}</text>",
    ] {
        let lines = written(&laid_out(&desk, &format!("{area}<g font-size='6'>{text}</g>")));
        let is_inside =
            |line: &crate::Written| (30.0..34.0).contains(&line.at[0]) && line.words.len() < 15;
        assert!(lines.len() > 3 && lines.iter().all(is_inside), "{text}: {lines:?}");
    }
    // Inkscape says that a text is centred, and Illustrator only puts it there.
    let bar = "<rect id='r' x='10' y='10' width='60' height='20' fill='#eee'/>";
    for name in ["style='shape-inside:url(#r);text-align:center' x='12'", "x='22'"] {
        let picture =
            laid_out(&desk, &format!("{bar}<text font-size='10' {name} y='24'>{{name}}</text>"));
        assert!((37.0..40.0).contains(&line_of(&picture, "I").at[0]), "{name}");
    }
}

#[test]
fn the_stand_in_colour_can_be_written_in_any_way() {
    let desk = Desk::new();
    for colour in ["#f0f", "#FF00ff", "rgb(255, 0, 255)", "magenta", "hsl(300,100%,50%)"] {
        let style = format!("<style>.a {{ fill: {colour} }}</style>");
        let body = "<rect class='a' width='100' height='70'/><text class='a' y='99'>{name}</text>";
        let picture = laid_out(&desk, &(style + body));
        assert_eq!(colour_at(&picture, [0.5, 0.2]), "g", "{colour}");
        assert_eq!(line_of(&picture, "I").colour, "#00ff00");
    }
}

#[test]
fn fixed_words_in_a_missing_font_stay_in_their_box() {
    let picture = laid_out(
        &Desk::new(),
        "<text y='9'>{name}</text><rect x='10' y='60' width='60' height='20' fill='#eee'/>\
        <text x='12' y='77' font-size='16' font-family='No Such Narrow' fill='#00f'>████████</text>",
    );
    assert_eq!([0.6, 0.73].map(|x| colour_at(&picture, [x, 0.53])), ["b", "rgb"]);
}
