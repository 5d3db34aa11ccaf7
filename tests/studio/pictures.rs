//! Images as phones and drawing programs save them.

use serde_json::json;

use crate::support::Desk;
use crate::{colour_at, component, write_game};

/// Red, green, blue and white quarters, in the order of reading.
fn quarters([width, height]: [usize; 2]) -> Vec<u8> {
    let colours = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]];
    let row = |half: usize| {
        [colours[half].repeat(width / 2), colours[half + 1].repeat(width / 2)].concat()
    };
    [row(0).repeat(height / 2), row(2).repeat(height / 2)].concat()
}

fn jpeg(size: [usize; 2], orientation: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 80);
    let tags =
        [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]];
    encoder.add_app_segment(1, tags.concat()).unwrap();
    encoder
        .encode(&quarters(size), size[0] as u16, size[1] as u16, jpeg_encoder::ColorType::Rgb)
        .unwrap();
    bytes
}

/// The colours of the quarters of a card that this file fills.
fn shown(desk: &Desk, name: &str, bytes: impl AsRef<[u8]>) -> String {
    desk.write(&format!("g/{name}"), bytes);
    write_game(desk, &format!("cards.a = {{ image = '{name}', layout = 'picture' }}"));
    let picture = component(desk, "a").picture;
    [[0.3, 0.3], [0.7, 0.3], [0.3, 0.7], [0.7, 0.7]].map(|at| colour_at(&picture, at)).join(" ")
}

fn drawing(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='10000' height='13000' viewBox='0 0 100 130'>{body}</svg>"
    )
}

fn warnings(desk: &Desk) -> String {
    desk.json("print g --out a.pdf")["warnings"].to_string()
}

#[test]
fn a_photo_is_turned_as_its_camera_says() {
    let upright = [
        "r g b rgb",
        "g r rgb b",
        "rgb b g r",
        "b rgb r g",
        "r b g rgb",
        "b r rgb g",
        "rgb g b r",
        "g rgb r b",
    ];
    for (orientation, expected) in (1..).zip(upright) {
        assert_eq!(
            shown(&Desk::new(), "a.jpg", jpeg([64, 32], orientation)),
            expected,
            "{orientation}"
        );
    }
}

#[test]
fn webp_is_drawn_and_printed() {
    let (desk, mut bytes) = (Desk::new(), Vec::new());
    image_webp::WebPEncoder::new(&mut bytes)
        .encode(&quarters([32, 32]), 32, 32, image_webp::ColorType::Rgb8)
        .unwrap();
    assert_eq!(shown(&desk, "a.WEBP", bytes), "r g b rgb");
    assert_eq!(warnings(&desk), "[]");
}

#[test]
fn a_large_photo_is_scaled_down() {
    let (desk, wide) = (Desk::new(), jpeg([6000, 400], 1));
    let heavy = [wide.clone(), vec![0; 9 << 20]].concat();
    for bytes in [wide, heavy] {
        assert_eq!(shown(&desk, "a.jpg", bytes), "r g b rgb");
        assert!(component(&desk, "a").picture.svg().len() < 100_000);
    }
    desk.json("pack g --out g.tilewright");
}

#[test]
fn filters_are_drawn_as_far_as_they_can_be_afforded() {
    let desk = Desk::new();
    let flood = "<filter id='f'><feFlood flood-color='#00f'/></filter><rect width='100' height='130' fill='red' ";
    assert_eq!(shown(&desk, "a.svg", drawing(&format!("{flood}/>"))), "r r r r");
    assert_eq!(shown(&desk, "a.svg", drawing(&format!("{flood}filter='url(#f)'/>"))), "b b b b");
    assert_eq!(warnings(&desk), "[]");
    let slow = flood.replace("</filter>", "<feMorphology radius='40'/></filter>");
    assert_eq!(
        shown(&desk, "a.svg", drawing(&format!("{slow}style='filter:url(#f)'/>"))),
        "r r r r"
    );
    assert!(warnings(&desk).contains("cards.a.image: a.svg is drawn without its blurs"));
}

#[test]
fn flowed_text_and_illustrators_entities_are_drawn() {
    let flowed = "<flowRoot style='font-size:70px;fill:&ink;'><flowRegion><rect width='100' height='130'/>\
        </flowRegion><flowPara>██ ██</flowPara></flowRoot>";
    let file = format!("<!DOCTYPE svg [<!ENTITY ink '#0f0'>]>{}", drawing(flowed));
    assert_eq!(shown(&Desk::new(), "a.svg", file), "g g g g");
    let inside = "<defs><rect id='r' width='100' height='130'/></defs>\
        <text style='font-size:70px;fill:#0f0;shape-inside:url(#r)'>██ ██</text>";
    assert_eq!(shown(&Desk::new(), "a.svg", drawing(inside)), "g g g g");
}

#[test]
fn what_is_left_out_is_said() {
    let desk = Desk::new();
    let body = "<image href='C:\\me\\oak.png'/><g style='display:none'><image href='off.png'/></g>\
        <meshgradient id='m'/><rect width='9' height='9' style='fill:url(#m)'/>";
    shown(&desk, "a.svg", drawing(body));
    let said = warnings(&desk);
    assert!(
        said.contains("oak.png") && said.contains("mesh gradient") && !said.contains("off.png"),
        "{said}"
    );

    let png = tilewright::art::png(&drawing(""), 0.01).unwrap();
    shown(&desk, "a.png", &png[..45]);
    let expected = json!(["g/ruleset.toml:4: cards.a.image: a.png is damaged, and is not drawn"]);
    assert_eq!(warnings(&desk), expected.to_string());
}
