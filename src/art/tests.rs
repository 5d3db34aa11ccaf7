#![allow(clippy::unwrap_used)]

use base64::prelude::{BASE64_STANDARD, Engine};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::*;

const NORTH: u16 = 0b111;
const EAST: u16 = NORTH << 3;
const SOUTH: u16 = NORTH << 6;
const WEST: u16 = NORTH << 9;
const N1: u16 = 1;
const N2: u16 = 1 << 1;
const N3: u16 = 1 << 2;
const RED: Colour = Colour([255, 0, 0]);

fn zone(look: TileLook, ports: u16) -> ZoneArt {
    let colour = Colour([look as u8 * 60, 160, 90]);
    ZoneArt { look, colour, ports, joins: Vec::new(), marks: vec![(Icon::Text("⭐".into()), 1)] }
}

fn tile(zones: Vec<ZoneArt>, turns: u8) -> TileArt {
    TileArt { zones, image: None, turns }
}

/// A stream from the north into a pool, with woods that must reach it to part two grounds.
fn pool_by_woods(turns: u8) -> TileArt {
    let zones = vec![
        zone(TileLook::Ground, WEST | N1),
        zone(TileLook::Ground, N3 | EAST),
        zone(TileLook::Woods, SOUTH),
        ZoneArt { joins: vec![4], ..zone(TileLook::Stream, N2) },
        zone(TileLook::Pool, 0),
    ];
    tile(zones, turns)
}

fn red_png() -> Vec<u8> {
    let mut canvas = Canvas::new(4.0, 4.0);
    canvas.rect([0.0, 0.0, 4.0, 4.0], 0.0, Some(RED), None);
    png(&canvas.finish(), 1.0).unwrap()
}

fn svg_holding(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">{content}</svg>"#)
}

fn svg_showing(href: &str) -> String {
    svg_holding(&format!(r#"<image width="4" height="4" href="{href}"/>"#))
}

fn shows_anything(image: &[u8]) -> bool {
    let pixels = Face::Icon(Icon::Image(image.into())).pixels(8).unwrap();
    pixels.rgba.iter().any(|&byte| byte != 0)
}

#[test]
fn colours_are_read_in_both_lengths() {
    assert_eq!("#f00".parse(), Ok(RED));
    assert_eq!("#4A8f3c".parse::<Colour>().unwrap().to_string(), "#4a8f3c");
    for wrong in ["f00", "#ff00", "#+1+1+1", "#é00", ""] {
        assert!(wrong.parse::<Colour>().is_err(), "{wrong}");
    }
}

#[test]
fn text_stays_text() {
    for mut canvas in [Canvas::new(100.0, 20.0), Canvas::for_pdf(100.0, 20.0)] {
        canvas.text("</text>\"<b>&\0\u{ffff}ß", [0.0, 15.0], 10.0, RED, Align::Left, false);
        let svg = canvas.finish();
        assert!(svg.contains("\"&lt;/text&gt;&quot;&lt;b&gt;&amp;ß\""));
        assert!(parse(&svg).unwrap().root().has_children());
    }
}

#[test]
fn emoji_are_found_with_or_without_selectors() {
    let svg = |text: &str| Face::Icon(Icon::Text(text.into())).svg();
    for emoji in ["⛰\u{fe0f}", "🧝\u{200d}♀\u{fe0f}", "🏳\u{fe0f}\u{200d}🌈", "1\u{fe0f}\u{20e3}"]
    {
        assert!(svg(emoji).contains("aria-label=\"\""), "{emoji}");
        assert_eq!(svg(emoji), svg(&emoji.replace('\u{fe0f}', "")));
    }
}

#[test]
fn a_canvas_defines_a_face_once() {
    let face = Face::Tile(pool_by_woods(0));
    let mut canvas = Canvas::new(200.0, 100.0);
    canvas.face(&face, [0.0, 0.0, 100.0, 100.0]);
    let once = canvas.clone().finish();
    canvas.face(&face, [100.0, 0.0, 100.0, 100.0]);
    assert!(canvas.finish().len() < once.len() + 100);
}

#[test]
fn anchors_lie_in_their_zones_however_the_tile_is_turned() {
    for (turns, mouth) in (0..).zip([[50.0, 0.0], [100.0, 50.0], [50.0, 100.0], [0.0, 50.0]]) {
        let shape = pool_by_woods(turns).shape();
        assert_eq!(shape.zone_at(mouth), Some(3));
        for zone in 0..5 {
            assert_eq!(shape.zone_at(shape.anchor(zone)), Some(zone));
            assert_eq!(shape.outline(zone).len(), 1);
        }
    }
}

#[test]
fn woods_reach_out_to_part_two_grounds() {
    let shape = pool_by_woods(0).shape();
    for y in (0..100_u8).map(f32::from) {
        let row: Vec<_> = (0..100_u8).map(|x| shape.zone_at([x.into(), y])).collect();
        assert!(!row.windows(2).any(|pair| pair == [Some(0), Some(1)]), "they touch at {y}");
    }
}

#[test]
fn any_zones_make_an_opaque_tile() {
    let mut random = SplitMix64::seed_from_u64(1);
    let mut below = |limit: u32| random.next_u32() % limit;
    for count in (0..60).map(|round| round % 30) {
        let zones = (0..count).map(|_| ZoneArt {
            look: [TileLook::Ground, TileLook::Woods, TileLook::Stream, TileLook::Pool]
                [below(4) as usize],
            colour: RED,
            ports: (below(1 << 16) & below(1 << 16) & below(1 << 16)) as u16,
            joins: (0..below(3)).map(|_| below(12) as usize).collect(),
            marks: vec![(Icon::Text("⭐".into()), [0, 1, 4, u32::MAX][below(4) as usize])],
        });
        let tile = tile(zones.collect(), below(256) as u8);
        assert!(tile.shape().anchor(0).iter().all(|value| (0.0..100.0).contains(value)));
        let face = Face::Tile(tile);
        assert!(!face.svg().contains("NaN"), "{face:?}");
        assert!(face.pixels(20).unwrap().rgba.chunks(4).all(|pixel| pixel[3] == 255), "{face:?}");
    }
}

#[test]
fn an_svg_image_shows_what_it_embeds_but_no_file() {
    let embedded = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(red_png()));
    assert!(shows_anything(svg_showing(&embedded).as_bytes()));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("private.png");
    std::fs::write(&path, red_png()).unwrap();
    let linking = svg_showing(path.to_str().unwrap());
    let nested =
        svg_showing(&format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&linking)));
    assert!(!shows_anything(linking.as_bytes()));
    assert!(!shows_anything(nested.as_bytes()));
    assert!(!parse(&linking).unwrap().root().has_children());
}

#[test]
fn unfit_images_are_refused() {
    assert_eq!(check_image(&red_png()), Ok(()));
    let mut wide_png = Vec::new();
    let mut writer = ::png::Encoder::new(&mut wide_png, 30_000_000, 4).write_header().unwrap();
    writer.write_chunk(::png::chunk::IDAT, &[0]).unwrap();
    drop(writer);
    let mut tall_jpeg = Vec::new();
    let encoder = jpeg_encoder::Encoder::new(&mut tall_jpeg, 50);
    encoder.encode(&[0], 1, 1, jpeg_encoder::ColorType::Luma).unwrap();
    let frame = tall_jpeg.windows(2).position(|it| it == b"\xff\xc0").unwrap();
    tall_jpeg[frame + 5..][..4].copy_from_slice(b"\x20\0\xf0\0");
    assert!(matches!(check_image(&wide_png), Err(ArtError::TooLarge { width: 30_000_000, .. })));
    assert!(matches!(check_image(&tall_jpeg), Err(ArtError::TooLarge { height: 8192, .. })));
    assert_eq!(check_image(b"GIF89a"), Err(ArtError::NotAnImage));

    let deep = svg_holding(&("<g>".repeat(50_000) + &"</g>".repeat(50_000)));
    assert!(matches!(check_image(deep.as_bytes()), Err(ArtError::Svg(_))));
}

#[test]
fn pictures_are_bounded() {
    let svg = Canvas::new(100.0, 100.0).finish();
    assert!(matches!(png(&svg, 1e6), Err(ArtError::TooLarge { .. })));
    assert_eq!(png(&svg, f32::NAN), Err(ArtError::Empty));
}
