//! Images as phones and drawing programs save them.

use jpeg_encoder::{ColorType, Encoder};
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
    let mut encoder = Encoder::new(&mut bytes, 80);
    let tags =
        [b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6]];
    encoder.add_app_segment(1, tags.concat()).unwrap();
    encoder.encode(&quarters(size), size[0] as u16, size[1] as u16, ColorType::Rgb).unwrap();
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
    image::codecs::webp::WebPEncoder::new_lossless(&mut bytes)
        .encode(&quarters([32, 32]), 32, 32, image::ExtendedColorType::Rgb8)
        .unwrap();
    assert_eq!(shown(&desk, "a.WEBP", bytes), "r g b rgb");
    assert_eq!(warnings(&desk), "[]");
}

/// The colour that a card shows for a JPEG file of one colour.
fn flat_jpeg(
    levels: &[u8],
    kind: ColorType,
    extra: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> [u8; 3] {
    let (desk, mut bytes) = (Desk::new(), Vec::new());
    let mut encoder = Encoder::new(&mut bytes, 100);
    extra(&mut encoder);
    encoder.encode(&levels.repeat(256), 16, 16, kind).unwrap();
    // A file that is not coded as YCbCr has no JFIF header.
    bytes[6..10].copy_from_slice(b"none");
    shown(&desk, "a.jpg", bytes);
    let pixels = component(&desk, "a").picture.pixels(20).unwrap();
    pixels.rgba[4 * 210..][..3].try_into().unwrap()
}

fn assert_near(found: [u8; 3], wanted: [u8; 3]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) < 6), "{found:?} for {wanted:?}");
}

/// A printer's profile in which cyan ink alone makes a mid grey of the paper.
fn grey_press() -> Vec<u8> {
    let ramp = Vec::from_iter(0..=u8::MAX);
    let corners = (0..16).flat_map(|inks| [if inks < 8 { 255 } else { 128 }, 128, 128]);
    let matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1].map(|it: u32| (it << 16).to_be_bytes()).concat();
    let table = [
        b"mft1\0\0\0\0\x04\x03\x02\0".to_vec(),
        matrix,
        ramp.repeat(4),
        corners.collect(),
        ramp.repeat(3),
    ]
    .concat();
    let mut icc = vec![0; 128];
    icc[..4].copy_from_slice(&(144 + table.len() as u32).to_be_bytes());
    icc[8..24].copy_from_slice(b"\x02\x10\0\0prtrCMYKLab ");
    icc[36..40].copy_from_slice(b"acsp");
    let tag = [1, u32::from_be_bytes(*b"A2B0"), 144, table.len() as u32].map(u32::to_be_bytes);
    [icc, tag.concat(), table].concat()
}

#[test]
fn colour_profiles_are_honoured() {
    let wide = moxcms::ColorProfile::new_adobe_rgb().encode().unwrap();
    let green = flat_jpeg(&[92, 149, 67], ColorType::Rgb, |it| it.add_icc_profile(&wide).unwrap());
    assert_near(green, [40, 150, 60]);
    for kind in [ColorType::Cmyk, ColorType::CmykAsYcck] {
        let grey =
            flat_jpeg(&[255, 0, 0, 0], kind, |it| it.add_icc_profile(&grey_press()).unwrap());
        assert_near(grey, [119; 3]);
        assert_near(flat_jpeg(&[255, 0, 0, 0], kind, |_| ()), [0, 255, 255]);
    }
}

#[test]
fn a_jpeg_that_is_coded_in_rgb_is_drawn() {
    let as_rgb = b"Adobe\0\x64\0\0\0\0\0".to_vec();
    let colour =
        flat_jpeg(&[200, 30, 90], ColorType::Ycbcr, |it| it.add_app_segment(14, as_rgb).unwrap());
    assert_near(colour, [200, 30, 90]);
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
