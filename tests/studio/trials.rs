//! An edit is played before it is written, and goes to the layer in which it can stand.

use serde_json::{Value as Json, json};
use tilewright::bots::Bot;
use tilewright::edit::{Catalogue, Edit, EditPlan, EditTarget, Section};
use tilewright::ruleset::{Recipe, Ruleset, bundled_names, starters};

use crate::support::{Desk, bot_game, keep_setting};

fn tried(recipe: &Recipe, edit: Edit) -> tilewright::Result<EditPlan> {
    EditPlan::tried(recipe, &EditTarget::Ruleset, &[edit])
}

fn rule(id: &str, values: Json) -> Edit {
    Edit::Scoring { id: id.into(), values: values.as_object().cloned() }
}

/// Takes out each scoring rule and each card in turn, from the game and from one in progress.
fn take_out_each(recipe: &Recipe, is_wanted: impl Fn(&str) -> bool) -> usize {
    let ruleset = Ruleset::load(recipe).unwrap();
    let mut game = bot_game(ruleset.clone(), *ruleset.players().start(), "random", 1);
    while game.position() < 30 && !game.state().legal_actions().is_empty() {
        game.play(&Bot::Random.choose(game.engine(), game.state(), 1).unwrap()).unwrap();
    }
    let catalogue = Catalogue::new(&ruleset, 2);
    let cards = catalogue.components().iter().filter(|it| it.section == Section::Cards);
    let cards = cards.map(|card| (card.id.clone(), Edit::Remove { id: card.id.clone() }));
    let rules = ruleset.patterns().map(|it| (it.id.clone(), rule(&it.id, Json::Null)));
    let edits = Vec::from_iter(cards.chain(rules).filter(|(id, _)| is_wanted(id)));
    let failures = edits.iter().filter_map(|(id, edit)| {
        let replayed = tried(recipe, edit.clone()).and_then(|it| game.reload(it.ruleset().clone()));
        Some(format!("{id} of {}: {}", ruleset.id(), replayed.err()?.summary()))
    });
    assert_eq!(Vec::from_iter(failures), [""; 0]);
    edits.len()
}

#[test]
fn any_scoring_rule_or_card_of_a_bundled_game_can_be_taken_out() {
    let starters = starters().into_iter().map(|(source, _)| source.to_string());
    let names = std::collections::BTreeSet::from_iter(bundled_names().into_iter().chain(starters));
    let each = |name: &String| {
        let desk = Desk::new();
        // These two are what tic-tac-toe's players write, so there is no game without either.
        take_out_each(&desk.copy(name, "game"), |id| !["cross", "nought"].contains(&id))
    };
    assert!(names.iter().map(each).sum::<usize>() > 60);
}

#[test]
fn so_can_a_card_that_the_lua_of_a_variant_asks_for() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game").with_variant("advanced").unwrap();
    let ids = ["truce", "dragon-charm", "dragons", "dragon", "conflicts"];
    assert_eq!(take_out_each(&recipe, |id| ids.contains(&id)), ids.len());
}

#[test]
fn what_is_taken_out_counts_as_nothing_and_the_variants_still_fit() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    desk.write("game/variants/elves.toml", "extends = 'aetherya'\ncards.elf.likes.plain = 3");
    for edit in [rule("dragons", Json::Null), Edit::Remove { id: "elf".into() }] {
        tried(&recipe, edit).unwrap().write().unwrap();
    }
    assert!(
        desk.read("game/ruleset.toml").contains(r#"taken_out = ["scoring.dragons", "cards.elf"]"#)
    );
    let played = desk.json("play game --bots random --variant elves --variant halflings");
    let points = &played["scores"][0]["categories"];
    assert_eq!([&points["dragons"], &points["elves"]], [0, 0]);

    let back = rule("dragons", json!({ "each": "dragon", "points": 1 }));
    tried(&recipe, back).unwrap().write().unwrap();
    assert!(desk.read("game/ruleset.toml").contains(r#"taken_out = ["cards.elf"]"#));
}

#[test]
fn an_edit_that_would_break_the_game_is_refused_with_no_source_code() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let without = |section: &str, id: &str| Edit::Declare {
        entry: vec![section.into(), id.into()],
        key: None,
        value: Json::Null,
    };
    for (edit, words) in [
        (Edit::Setting { key: "kingdom.size".into(), value: 5.into() }, "the deck is too small"),
        (Edit::Setting { key: "kingdom.size".into(), value: 9.into() }, "outside the range"),
        (without("grids", "kingdom"), "the game's rules use it"),
        (without("piles", "discard"), "the game's rules use it"),
    ] {
        let problem = tried(&recipe, edit).unwrap_err();
        assert!(problem.message().contains(words) && problem.location().is_none(), "{problem}");
    }
    keep_setting(&recipe, "deck.copies", 3).unwrap();
    keep_setting(&recipe, "kingdom.size", 5).unwrap();
}

#[test]
fn a_game_that_fails_already_can_still_be_edited() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    desk.edit("game/ruleset.toml", "default = 4\nrange = [3, 6]", "default = 6\nrange = [3, 6]");
    keep_setting(&recipe, "kingdom.size", 5).unwrap();
    keep_setting(&recipe, "deck.copies", 3).unwrap();
    assert_eq!(desk.json("play game --bots random")["finished"], true);
}

#[test]
fn an_edit_goes_to_the_game_unless_only_a_mod_that_is_on_can_hold_it() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game").with_variant("halflings").unwrap();
    let changed = |edit| {
        let plan = tried(&recipe, edit).unwrap();
        let is_in_mod = plan.files().all(|file| file.ends_with("halflings/variant.toml"));
        if is_in_mod { "mod" } else { "game" }
    };
    let colour =
        |id: &str| Edit::Set { id: id.into(), key: "colour".into(), value: json!("#123456") };
    let each = |card| rule("new", json!({ "each": card, "points": 1 }));
    let edits = [colour("elf"), colour("halfling"), each("elf"), each("halfling")];
    assert_eq!(edits.map(changed), ["game", "mod", "game", "mod"]);
}
