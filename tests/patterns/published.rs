//! Rules of the kinds that published games have, and the ways in which they once went wrong.

use tilewright::bots::Bot;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::state::Entry;

use crate::orchard::{self, rule, table, totals};
use crate::support::{Desk, bot_game, bundled};

/// Apples weigh 2 and cherries 1. The quest weighs 3 here, so that runs can be made.
pub const CASES: &[(&str, &[&str], &[i64])] = &[
    ("each = 'row'; where = { each = 'pair', of = 'apple' }", &["a... a... .aa."], &[1]),
    (
        "each = 'bee'; points = { each = 'group', of = 'apple', among = 'touching', points = { count = 'cards' } }",
        &["baaa"],
        &[3],
    ),
    ("each = 'group'; by = 'hue'; size = [2, 9]", &["bg.. .... ac.."], &[1]),
    ("each = 'pair'; limit = 1; points = { field = 'weight' }", &["ccaa"], &[4]),
    (
        "each = 'pair'; overlap = false; points = { count = 'apple', at_least = 2, times = 5 }",
        &["caac"],
        &[5],
    ),
    ("each = 'group'; only = 'largest'; points = { field = 'weight' }", &["ccaa"], &[4]),
    (
        "each = 'set'; in = 'basket'; size = 2; kinds = 'mixed'; where = { all = 'same' }; points = 10",
        &["|acla"],
        &[10],
    ),
    ("each = 'line'; of = 'apple'; size = 2; split = true; overlap = false", &["aaaa"], &[2]),
    (
        "each = 'group'; only = 'largest'; nth = 2; points = { count = 'cards' }",
        &["aaac ...c l..."],
        &[2],
    ),
    (
        "each = 'set'; in = 'basket'; kinds = 'consecutive'; by = 'weight'; size = 3; points = 5",
        &["|qacc", "|qaa"],
        &[5, 0],
    ),
    ("each = 'bee'; points = { count = 'apple', among = 'right' }", &["abaa"], &[2]),
    (
        "each = 'bee'; points = { count = 'apple', among = 'right', blocked_by = 'gate' }",
        &["baga"],
        &[1],
    ),
    (
        "each = 'bee'; in = 'basket'; where = { count = 'apple', among = 'after', reach = 1 }; points = 3",
        &["|abcaba"],
        &[3],
    ),
    (
        "each = 'bee'; in = 'basket'; points = { count = 'cards', among = 'before' }",
        &["|acbl"],
        &[2],
    ),
    ("count = 'apple'; in = ['plot', 'basket']", &["aa|a"], &[3]),
    (
        "where = { count = 'apple', more_than = { count = 'apple', whose = 'next' } }; points = 7",
        &["aa", "a", "a"],
        &[7, 0, 0],
    ),
    ("highest = { count = 'apple' }; whose = 'others'", &["aaa", "a", "aa"], &[2, 3, 3]),
    (
        "where = { count = 'apple', remainder = 2 }; points = 7; otherwise = 3",
        &["aaa", "aa"],
        &[7, 3],
    ),
    ("count = 'apple'; rank = [6, 3]; ties = 'share'", &["aa", "aa", "a"], &[3, 3, 0]),
    ("count = 'apple'; rank = [6, 3]; ties = 'lower'", &["aa", "aa", ""], &[3, 3, 0]),
    (
        "count = 'apple'; rank = -6; fewest = true; ties = 'split'; unless_all_tie = true",
        &["a", "a"],
        &[0, 0],
    ),
    ("points = 5; unless = { count = 'bee' }", &["b", "a"], &[0, 5]),
    ("each = 'apple'; points = 4; text = 'Every apple is worth {points}.'", &["aa"], &[8]),
];

pub fn rule_with_quest(keys: &str) -> String {
    format!("cards.quest.weight = 3\n{}", rule(keys))
}

#[test]
fn each_scores_what_its_sentence_says() {
    for (keys, seats, expected) in CASES {
        let (engine, state) =
            table(&rule_with_quest(keys), "", seats).unwrap_or_else(|it| panic!("{keys}: {it}"));
        assert_eq!(totals(&engine, &state), *expected, "{keys}");
    }
}

#[test]
fn the_lowest_total_can_win() {
    let (desk, toml) = (Desk::new(), rule("count = 'apple'"));
    let lua = "function rules.deal(game) game:create('apple', game.players[1].plot.cells[1]) end";
    for (top, winner) in [("", 0), ("winner = 'lowest'\n", 1)] {
        orchard::write(&desk, &format!("{top}{toml}"), lua);
        desk.edit("orchard/rules.lua", "game:finish()", "rules.deal(game) game:finish()");
        let ruleset = Ruleset::load(&Recipe::new(Source::at(&desk.path("orchard")))).unwrap();
        assert_eq!(bot_game(ruleset, 2, "random", 1).standings().unwrap().winners, [winner]);
    }
}

#[test]
fn a_reason_names_what_was_counted_and_not_the_cards_that_it_lies_on() {
    let mut game = bot_game(bundled("smallholding", &[]), 2, "random", 1);
    Bot::play_on(&mut game).unwrap();
    let reasons = Vec::from_iter(game.explained_standings().unwrap().1.iter().map(Entry::reason));
    println!("{reasons:#?}");
    assert!(reasons.iter().any(|it| it.starts_with("Group of")), "{reasons:#?}");
    assert!(reasons.iter().all(|it| !it.contains("corner")), "{reasons:#?}");
}
