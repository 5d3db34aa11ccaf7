//! Text on cards: scripts, fonts, styles and icons.

use serde_json::json;

use crate::support::Desk;
use crate::{colour_at, component, write_game};

fn svg_of(desk: &Desk, toml: &str) -> String {
    write_game(desk, toml);
    component(desk, "a").picture.svg()
}

/// The element that holds some words, up to those.
fn element<'a>(svg: &'a str, words: &str) -> &'a str {
    svg.split_once(&format!(">{words}</text>")).unwrap().0.rsplit_once('<').unwrap().1
}

fn number(element: &str, name: &str) -> f32 {
    element
        .split_once(&format!(" {name}=\""))
        .unwrap()
        .1
        .split_once('"')
        .unwrap()
        .0
        .parse()
        .unwrap()
}

#[test]
fn text_can_be_bold_or_italic_and_keeps_its_blank_lines() {
    let desk = Desk::new();
    let svg = svg_of(&desk, r#"cards.a.text = "{b}One{/b}\n{i}Two{/i}\n\n{{Three}} *4*""#);
    let [one, two, three] = ["One", "Two", "{Three} *4*"].map(|words| element(&svg, words));
    assert!(one.contains("bold") && !two.contains("bold") && !three.contains("bold"));
    assert!(two.contains("oblique") && !three.contains("oblique"));
    let [one, two, three] = [one, two, three].map(|it| number(it, "y"));
    assert!(three - two > 1.4 * (two - one));
}

#[test]
fn a_designers_field_or_setting_wins_over_a_style() {
    let desk = Desk::new();
    let toml = "settings.i = { default = 7, range = [0, 9], about = '' }\nfields.b.type = 'text'\n\
        cards.a = { b = '{i}', text = '{b}{i}}' }";
    assert!(svg_of(&desk, toml).contains(">{i}7}</text>"));
}

#[test]
fn an_icon_stands_among_the_words_and_a_mod_can_change_it() {
    let desk = Desk::new();
    desk.write("g/gem.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1' fill='#00f'/></svg>");
    write_game(&desk, "icons.gem = 'gem.svg'\ncards.a.text = '{gem}'");
    assert_eq!(colour_at(&component(&desk, "a").picture, [0.5, 0.88]), "b");
    assert_eq!(component(&desk, "a").about, ["[gem]"]);
    desk.write("mod.toml", "extends = 'g'\nicons.gem = '💎'");
    assert_eq!(desk.json("print g --variant mod.toml --since g --out a.png")["copies"], 1);
    write_game(&desk, "icons.gem = 'gem.svg'\ncards.a.text = '{gme}'");
    assert!(desk.refusal("check g").contains("did you mean \"gem\"?"));
}

#[test]
fn a_right_to_left_sentence_ends_on_the_left() {
    let svg = svg_of(&Desk::new(), "cards.a = { name = '', text = 'abc אב' }\ncards.b = {}");
    let rtl = svg_of(&Desk::new(), "cards.a = { name = '', text = 'אב abc' }");
    assert!(number(element(&svg, "abc "), "x") < 50.0 && number(element(&rtl, "abc"), "x") < 50.0);
    // Arabic letters change their form where they join.
    let glyphs =
        |text| svg_of(&Desk::new(), &format!("cards.a.name = '{text}'")).matches("<path").count();
    assert_eq!((glyphs("ب ب ب"), glyphs("ببب")), (2, 3));
}

#[test]
fn a_ruleset_brings_its_own_fonts_and_shares_them() {
    let desk = Desk::new();
    desk.write("g/serif.ttf", dejavu::serif::regular());
    let svg = svg_of(&desk, "fonts.title = 'serif.ttf'\ncards.a = { name = 'Axe', text = 'Chop' }");
    assert!(!svg.contains("Axe") && svg.contains("Chop") && svg.matches("<path").count() == 3);
    desk.json("pack g --out g.tilewright");
    desk.json("unpack g.tilewright back");
    assert_eq!(desk.json("print back --since g --out a.png")["copies"], 0);
    desk.write("g/serif.ttf", "no font");
    assert!(desk.refusal("check g").contains("ruleset.toml:4"));
}

#[test]
fn what_cannot_be_read_is_a_warning_that_names_the_card() {
    let desk = Desk::new();
    let long = "Draw a card and keep it. ".repeat(28);
    // This code point is never to be assigned, so no font has it.
    write_game(
        &desk,
        &format!(
            "[cards]\nodd.text = \"\\uFDD0\"\nlong.text = '{long}'\nroomy = {{ text = '{long}', layout = 'framed' }}"
        ),
    );
    for command in ["check g --games 0", "print g --out a.png"] {
        let warnings = desk.json(command)["warnings"].clone();
        let [odd, long] = [0, 1].map(|index| warnings[index].as_str().unwrap());
        assert!(odd.contains("ruleset.toml:5: \"odd\" shows empty boxes"), "{odd}");
        assert!(
            long.contains("\"long\" is too small to read") && warnings[2].is_null(),
            "{warnings}"
        );
    }
    assert!(desk.json("print g --card-size jumbo --out a.pdf")["warnings"][1].is_null());
    for game in ["aetherya", "hunters-gatherers"] {
        assert_eq!(desk.json(&format!("check {game} --games 0"))["warnings"], json!([]));
    }
}

#[test]
#[ignore = "needs the system's fonts for Japanese, Thai and Hindi"]
fn other_scripts_are_found_among_the_systems_fonts_and_wrapped() {
    let desk = Desk::new();
    let texts =
        ["カードを一枚引く。", "จั่วการ์ดหนึ่งใบแล้วทิ้งไป", "एक कार्ड खींचिए। "].map(|text| text.repeat(6));
    let cards: String =
        (0..).zip(texts).map(|(id, text)| format!("cards.{id}.text = '{text}'\n")).collect();
    write_game(&desk, &cards);
    assert_eq!(desk.json("print g --out a.pdf")["warnings"], json!([]));
}

#[test]
fn a_patterns_words_show_on_both_faces() {
    let desk = Desk::new();
    let toml = "grids.row.size = [2, 1]\nscoring.axes = { each = 'a', points = 37 }\n\
        cards.a = { layout = 'framed', text = '{i}{scoring.axes}' }\ncards.b.back = 'a'";
    let svg = svg_of(&desk, toml);
    assert!(svg.contains("37 ") && !svg.contains("scoring"), "{svg}");
    assert_eq!(component(&desk, "b").back, component(&desk, "a").picture);
}
