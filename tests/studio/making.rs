//! The ways to play that a game starts from, and the forms of what it declares.

use serde_json::json;
use tilewright::bots::Bot;
use tilewright::edit::{DeclarationKind, Edit, EditPlan, EditTarget};
use tilewright::ruleset::{Domain, Recipe, Ruleset, Source, starters};
use tilewright::scaffold;

use crate::support::{Desk, bot_game};

fn new_game(desk: &Desk, starter: &str) -> Recipe {
    let starter = Source::find(starter).unwrap();
    Recipe::new(scaffold::new_game(&starter, "Moon \"garden\"", &desk.path("g")).unwrap())
}

#[test]
fn every_starter_is_sound_and_has_a_rulebook() {
    for (starter, _) in starters() {
        let (desk, name) = (Desk::new(), starter.to_string().replace("starters/", ""));
        let ruleset = Ruleset::load(&new_game(&desk, &name)).unwrap();
        assert_eq!((ruleset.id(), ruleset.name()), ("g", "Moon \"garden\""));
        let report = desk.json("check g --games 4");
        assert_eq!((&report["faults"], &report["warnings"]), (&json!([]), &json!([])), "{name}");
        assert_eq!(desk.json("rulebook g --out g.html")["warnings"], json!([]), "{name}");
    }
}

#[test]
fn a_starter_plays_to_its_end_at_both_ends_of_every_setting() {
    for starter in ["grid-draft", "region-claim"] {
        let rules = Ruleset::load(&Recipe::find(starter).unwrap()).unwrap();
        for setting in rules.settings().filter(|setting| setting.declared) {
            let values = match &setting.domain {
                Domain::Number(bounds) => vec![json!(bounds.low as i64), json!(bounds.high as i64)],
                Domain::Choice(choices) => choices.iter().map(|it| json!(it)).collect(),
                _ => vec![json!(setting.value == false)],
            };
            for value in values {
                let recipe = rules.recipe().clone().with_setting(&setting.key, value.clone());
                let mut game = bot_game(rules.adjusted_to(&recipe).unwrap(), 3, "random", 1);
                Bot::play_on(&mut game).unwrap();
                let turns = game.state().turn();
                assert!(
                    game.state().is_over() && turns.is_multiple_of(3),
                    "{} = {value}: {turns}",
                    setting.key
                );
            }
        }
    }
}

#[test]
fn every_sort_is_added_changed_and_removed_in_a_game_and_in_a_mod() {
    for is_mod in [false, true] {
        let desk = Desk::new();
        let mut recipe = new_game(&desk, "region-claim");
        let mut target = EditTarget::Ruleset;
        if is_mod {
            let source = scaffold::empty_variant(&Ruleset::load(&recipe).unwrap(), &desk.path("m"));
            recipe.variants.push(source.unwrap());
            target = EditTarget::Mod(recipe.variants[0].clone());
        }
        let before = desk.read("g/ruleset.toml");
        let make = |edit: Edit| {
            EditPlan::new(&recipe, &target, &[edit]).unwrap().write().unwrap();
            Ruleset::load(&recipe).unwrap()
        };
        let rules = Ruleset::load(&recipe).unwrap();
        for sort in
            DeclarationKind::all(&rules).into_iter().filter(|&sort| sort != DeclarationKind::Game)
        {
            let added = make(sort.addition(&rules, "Moon dust").unwrap());
            let new = sort.declarations(&added).into_iter().find(|it| it.entry[1] == "moon-dust");
            let after = make(new.unwrap().removal().unwrap());
            assert_eq!(
                sort.declarations(&after).len(),
                sort.declarations(&rules).len(),
                "{sort:?}"
            );
        }
        for (sort, key, value) in [
            (DeclarationKind::Game, "players.1", json!(3)),
            (DeclarationKind::Piles, "icon", json!(null)),
            (DeclarationKind::Piles, "size", json!("mini")),
            (DeclarationKind::Settings, "range.1", json!(9)),
            (DeclarationKind::Terrains, "colour", json!("#102030")),
        ] {
            let first = |rules: &Ruleset| sort.declarations(rules).remove(0);
            let edit = first(&Ruleset::load(&recipe).unwrap()).edit(key, value.clone());
            assert_eq!(first(&make(edit)).value(key), value, "{key}");
        }
        assert_eq!(desk.read("g/ruleset.toml") == before, is_mod);
    }
}
