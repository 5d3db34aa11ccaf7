//! Text on cards: scripts, fonts, styles and icons.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use tilewright::art::Picture;

use crate::support::Desk;
use crate::{colour_at, component, line_of, write_game, written};

fn svg_of(desk: &Desk, toml: &str) -> String {
    write_game(desk, toml);
    component(desk, "a").picture.svg()
}

fn card(toml: &str) -> Picture {
    let desk = Desk::new();
    write_game(&desk, toml);
    component(&desk, "a").picture
}

/// The lines into which a text is broken on a small card.
fn lines(text: &str) -> Vec<String> {
    let picture = card(&format!("cards.a = {{ name = '', layout = 'framed', text = \"{text}\" }}"));
    written(&picture).into_iter().map(|line| line.words).collect()
}

/// How much of a white card is dark.
fn inked(picture: &Picture) -> usize {
    picture.pixels(200).unwrap().rgba.chunks(4).filter(|it| it[0] < 100 && it[3] == 255).count()
}

#[test]
fn text_can_be_bold_or_italic_and_keeps_its_blank_lines() {
    let [plain, bold, italic] = ["Hi", "{b}Hi", "{i}Hi"].map(|text| {
        card(&format!("cards.a = {{ name = '', layout = 'playing', text = '{text}' }}"))
    });
    assert!(inked(&bold) > inked(&plain) * 13 / 10, "the variable font has another weight");
    assert_ne!(italic.pixels(200), plain.pixels(200));
    let picture = card(r#"cards.a.text = "{b}One{/b}\n{i}Two{/i}\n\n{{3}} *4*""#);
    let [one, two, three] = ["One", "Two", "{3} *4*"].map(|words| line_of(&picture, words).at[1]);
    assert!(three - two > 1.4 * (two - one));
}

#[test]
fn lines_break_where_unicode_allows() {
    assert!(
        lines(&"aaaa\u{a0}bbbb ".repeat(6))
            .iter()
            .all(|it| it.starts_with('a') && it.ends_with('b'))
    );
    for hyphen in ["-", "\u{ad}"] {
        let lines = lines(&["Siedlungs", "erweiterungs", "aktions", "karte"].join(hyphen));
        let (last, others) = lines.split_last().unwrap();
        assert!(!others.is_empty() && others.iter().all(|it| it.ends_with('-')), "{lines:?}");
        assert!(last.ends_with("karte"));
    }
    let picture =
        card(&format!("cards.a = {{ layout = 'framed', text = '{}' }}", "🌲+12 ".repeat(19)));
    assert!(
        written(&picture)[..3].iter().all(|line| line.at[0] > 14.0),
        "an icon starts each line"
    );
}

#[test]
fn a_symbol_is_a_letter_unless_it_is_asked_to_be_an_emoji() {
    assert_eq!(lines("© ™ ♠ ♥\u{fe0e} ⚡\u{fe0e}"), ["© ™ ♠ ♥ ⚡"]);
    assert_eq!(lines("a♠\u{fe0f}⚡🗡z"), ["az"]);
    assert!(written(&card("cards.a = { name = '', icon = '♠' }")).is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_mixture_of_words_and_signs_stays_on_its_card(
        text in "(\\{/?[bi]\\}|\\{gem\\}|2 |[ aé2+אבب.\u{301}\u{a0}\u{ad}\u{200b}\u{200d}\u{202e}\u{fe0e}\u{fe0f}\u{fffc}♠🌲]|\\\\n){0,60}",
    ) {
        let picture = card(&format!("icons.gem = '💎'\ncards.a = {{ layout = 'words', text = \"{text}\" }}"));
        let lines = written(&picture);
        prop_assert!(lines.iter().all(|line| (4.0..96.0).contains(&line.at[0])), "{lines:?}");
    }
}

#[test]
fn a_designers_field_or_setting_wins_over_a_style() {
    let desk = Desk::new();
    let toml = "settings.i = { default = 7, range = [0, 9], about = '' }\nfields.b.type = 'text'\n\
        cards.a = { b = '{i}', text = '{b}{i}}' }";
    assert!(svg_of(&desk, toml).contains("\"{i}7}\""));
}

#[test]
fn an_icon_stands_among_the_words_and_a_mod_can_change_it() {
    let desk = Desk::new();
    desk.write("g/gem.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1' fill='#00f'/></svg>");
    write_game(&desk, "icons.gem = 'gem.svg'\ncards.a.text = '{gem}'");
    assert_eq!(colour_at(&component(&desk, "a").picture, [0.5, 0.74]), "b");
    assert_eq!(component(&desk, "a").about, ["[gem]"]);
    desk.write("mod.toml", "extends = 'g'\nicons.gem = '💎'");
    assert_eq!(desk.json("print g --variant mod.toml --since g --out a.png")["copies"], 1);
    write_game(&desk, "icons.gem = 'gem.svg'\ncards.a.text = '{gme}'");
    assert!(desk.refusal("check g").contains("did you mean \"gem\"?"));
}

#[test]
fn a_right_to_left_sentence_ends_on_the_left() {
    let [left, right] = ["abc אב", "אב abc"]
        .map(|text| card(&format!("cards.a = {{ name = '', layout = 'words', text = '{text}' }}")));
    assert!(line_of(&left, "abc").at[0] < 15.0 && line_of(&right, "abc").at[0] > 40.0);
    // Arabic letters change their form where they join.
    let glyphs =
        |text| svg_of(&Desk::new(), &format!("cards.a.name = '{text}'")).matches("<path").count();
    assert_eq!((glyphs("ب ب ب"), glyphs("ببب")), (1, 3));
}

#[test]
fn a_ruleset_brings_its_own_fonts_and_shares_them() {
    let desk = Desk::new();
    desk.write("g/serif.ttf", dejavu::serif::regular());
    let shown =
        |fonts: &str, keys: &str| svg_of(&desk, &format!("{fonts}\ncards.a = {{ {keys} }}"));
    for (keys, is_changed) in [("name = '', text = 'Chop'", false), ("name = 'Axe'", true)] {
        assert_eq!(shown("", keys) != shown("fonts.title = 'serif.ttf'", keys), is_changed);
    }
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
            "[cards]\nodd.text = \"\\uFDD0\"\nlong = {{ text = '{long}', icon = '🦦' }}\nroomy = {{ text = '{long}', layout = 'framed' }}"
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
    assert!(svg.contains("37") && !svg.contains("scoring"), "{svg}");
    assert_eq!(component(&desk, "b").back, component(&desk, "a").picture);
}
