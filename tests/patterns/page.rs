//! The page of a game's rules, and the edits that its menus make.

use std::sync::Arc;

use proptest::prelude::*;
use tilewright::builder::{Menu, RulesPage, SentenceLine, SentencePart, Typed};
use tilewright::edit::{CardRun, Catalogue, DeclarationKind, Edit, EditPlan, EditTarget};
use tilewright::rulebook::Rulebook;
use tilewright::ruleset::{Recipe, Ruleset, Source, bundled_names};
use tilewright::scaffold::new_empty_game;
use tilewright::script::Engine;

use crate::support::damage::seeded;
use crate::support::{Desk, bot_game, bundled};

const SETUP: usize = 0;
const ROUND: usize = 1;
const TURN: usize = 2;

fn page(rules: &Arc<Ruleset>) -> RulesPage {
    RulesPage::new(&Engine::new(rules.clone(), *rules.players().start()).unwrap())
}

fn read(rules: &Arc<Ruleset>, section: usize) -> Vec<String> {
    let lines = &page(rules).course[section];
    lines.iter().map(ToString::to_string).filter(|line| !line.is_empty()).collect()
}

fn step(page: &RulesPage, start: &str) -> Menu {
    let mut lines = page.course.iter().flatten();
    let line = lines.find(|line| line.to_string().starts_with(start));
    line.unwrap_or_else(|| panic!("no {start:?}")).step.clone().unwrap().menu
}

fn gap(lines: &[SentenceLine]) -> &Menu {
    lines.iter().rev().find_map(SentenceLine::gap).unwrap()
}

fn choose(menu: &Menu, label: &str) -> Vec<Edit> {
    let all = Vec::from_iter(menu.choices().iter().map(|it| &it.label));
    let choice = menu.choices().iter().find(|it| it.label == label);
    choice.unwrap_or_else(|| panic!("no {label:?} among {all:?}")).edits().unwrap()
}

fn written(recipe: &Recipe, target: &EditTarget, edits: &[Edit]) -> Arc<Ruleset> {
    EditPlan::new(recipe, target, edits).unwrap().write().unwrap();
    Ruleset::load(recipe).unwrap()
}

/// A game whose turn is to draw, to choose a card and to discard that.
fn small(desk: &Desk) -> Recipe {
    let game = new_empty_game("Small", &desk.path("small")).unwrap();
    let rules = r#"
[cards]
owl = { pile = "deck", count = 9 }

[turn]
steps = [
  { id = "take", draw = 1, from = "deck", to = "hand" },
  { id = "pick", choose = "card", in = "hand" },
  { id = "drop", move = "pick", to = "discard" },
]
"#;
    desk.write("small/ruleset.toml", desk.read("small/ruleset.toml") + rules);
    Recipe::new(game)
}

#[test]
fn every_bundled_game_has_a_page_with_its_turn() {
    for name in bundled_names().into_iter().filter(|name| name != "free-table") {
        let page = page(&bundled(&name, &[]));
        let has_steps = page.course[TURN].iter().any(|line| line.step.is_some());
        assert!(has_steps || !page.phases.is_empty(), "{name}");
    }
}

#[test]
fn a_step_moves_within_its_list_and_to_another_section_but_not_before_what_it_names() {
    let desk = Desk::new();
    let recipe = small(&desk);
    let write = |edits: Vec<Edit>| written(&recipe, &EditTarget::Ruleset, &edits);
    let now = page(&Ruleset::load(&recipe).unwrap());
    let refusal = step(&now, "Move").move_before(&step(&now, "Choose")).unwrap_err();
    assert!(refusal.message().contains("cannot come before"));
    assert!(step(&now, "Choose").removal().unwrap_err().message().contains("a later step"));

    let rules = write(step(&now, "Draw").move_before(gap(&now.course[TURN])).unwrap());
    let draw = "Draw 1 card from the deck to your hand.";
    assert_eq!(read(&rules, TURN)[2], draw);
    let now = page(&rules);
    let rules = write(step(&now, "Draw").move_before(gap(&now.course[SETUP])).unwrap());
    assert_eq!((read(&rules, SETUP), read(&rules, TURN).len()), (vec![draw.to_owned()], 2));
    write(step(&page(&rules), "Draw").removal().unwrap());
    assert!(!desk.read("small/ruleset.toml").contains("[setup]"));
}

#[test]
fn a_mod_that_changed_single_steps_takes_an_edit_and_the_game_below_stays() {
    let desk = Desk::new();
    let mut recipe = small(&desk);
    let text =
        "extends = 'small'\nsteps.take.draw = 2\nadd.steps.gift = { after = 'drop', score = 3 }";
    let own = Source::at(&desk.write("mine/variant.toml", text).with_file_name(""));
    recipe.variants.push(own.clone());
    let (base, rules) = (desk.read("small/ruleset.toml"), Ruleset::load(&recipe).unwrap());
    let edits = choose(gap(&page(&rules).course[TURN]), "shuffle the deck");
    // It is asked of the game, and goes to the mod because that has changed the same list.
    EditPlan::tried(&recipe, &EditTarget::Ruleset, &edits).unwrap().write().unwrap();
    let expected = [read(&rules, TURN), vec!["Shuffle the deck.".to_owned()]].concat();
    let rules = Ruleset::load(&recipe).unwrap();
    assert_eq!((read(&rules, TURN), desk.read("small/ruleset.toml")), (expected, base));

    let edits = choose(gap(&page(&rules).course[ROUND]), "a sentence of my own…");
    let rules = written(&recipe, &EditTarget::Mod(own.clone()), &edits);
    let note = page(&rules).course[ROUND].iter().find_map(|it| it.step.clone()?.prose).unwrap();
    let edits = note.choice_of(&Typed::Text("Take a breath.".into())).unwrap().edits().unwrap();
    let rules = written(&recipe, &EditTarget::Mod(own), &edits);
    assert_eq!(read(&rules, ROUND).last().unwrap(), "Take a breath.");
}

#[test]
fn a_step_goes_after_an_action_of_lua_and_its_effect_goes_with_it() {
    let desk = Desk::new();
    let recipe = desk.copy("tic-tac-toe", "rules");
    let action = |rules: &Arc<Ruleset>| page(rules).phases[0].actions[0].clone();
    let after = action(&Ruleset::load(&recipe).unwrap()).additions[1].clone().unwrap();
    let rules = written(&recipe, &EditTarget::Ruleset, &choose(&after, "score 1 point"));
    assert!(rules.effects().any(|it| it.text.starts_with("After you use")));
    let [before, after] = action(&rules).effects;
    assert!(before.is_empty() && page(&rules).effects.is_empty());
    let step = after[0].lines.iter().find_map(|line| line.step.clone()).unwrap();
    let rules = written(&recipe, &EditTarget::Ruleset, &step.menu.removal().unwrap());
    assert_eq!(rules.effects().count(), 0);
}

#[test]
fn a_run_of_cards_has_a_limit_and_a_pile_becomes_a_family_in_its_form() {
    let desk = Desk::new();
    let recipe = small(&desk);
    let write = |edits: &[Edit]| written(&recipe, &EditTarget::Ruleset, edits);
    let run = |numbers| CardRun { name: "Red".into(), numbers, copies: 2 };
    let rules = write(&run([2, -2]).edits(&Ruleset::load(&recipe).unwrap()).unwrap());
    let cards = Catalogue::new(&rules, 2);
    let value = |id: &str| cards.get(id).unwrap().values["value"].clone();
    assert_eq!([value("red-minus-2"), value("red-2")], [-2, 2]);
    assert!(run([0, 200]).edits(&rules).unwrap_err().message().contains("limit of 200"));

    let market = |rules: &Ruleset| DeclarationKind::Piles.declarations(rules).pop().unwrap();
    let mut rules = write(&[DeclarationKind::Piles.addition(&rules, "Market").unwrap()]);
    for (key, value) in [
        ("sorted_by", "value".into()),
        ("family", "counted".into()),
        ("family.count_per_player", 1.into()),
    ] {
        assert!(market(&rules).fields.iter().any(|field| field.key == key), "{key}");
        rules = write(&[market(&rules).edit(key, value)]);
    }
    assert!(
        desk.read("small/ruleset.toml").contains("family = { count = 2, count_per_player = 1 }")
    );
}

#[test]
fn menus_alone_make_a_turn_that_draws_two_and_pays_to_keep_one() {
    let desk = Desk::new();
    let recipe = Recipe::new(new_empty_game("Shop", &desk.path("shop")).unwrap());
    let mut rules = Ruleset::load(&recipe).unwrap();
    let mut edits =
        CardRun { name: String::new(), numbers: [1, 3], copies: 4 }.edits(&rules).unwrap();
    edits.extend(DeclarationKind::Piles.addition(&rules, "Offer"));
    edits.extend(DeclarationKind::Counters.addition(&rules, "Coins"));
    rules = written(&recipe, &EditTarget::Ruleset, &edits);
    for (name, label) in [
        ("", "gain 1 coin"),
        ("How many", "3"),
        ("", "draw 1 card from the deck to the offer"),
        ("How many", "2"),
        ("", "choose one of the cards drawn"),
        ("", "pay coins equal to the value of that card"),
        ("", "move that card to your hand"),
    ] {
        let lines = &page(&rules).course[TURN];
        let mut words = lines.iter().flat_map(|line| &line.words).rev();
        let menu = words.find_map(|word| match word {
            SentencePart::Menu(menu) if menu.name == name => Some(menu),
            _ => None,
        });
        rules = written(&recipe, &EditTarget::Ruleset, &choose(menu.unwrap_or(gap(lines)), label));
    }
    let mut game = bot_game(rules, 2, "random", 1);
    assert_eq!(game.state().legal_actions().len(), 2);
    game.play(&game.state().legal_actions()[0].clone()).unwrap();
    let left = "game.players[1].hand.count + game.players[1].vars.coins + game.players[1].hand:cards()[1].value";
    assert_eq!(game.engine().inspect(game.state(), left).unwrap(), "4");
}

#[test]
fn a_rulebook_gains_a_section_that_its_text_does_not_quote() {
    let desk = Desk::new();
    let recipe = small(&desk);
    desk.write("small/rulebook.md", "## Your turn\n\n{turn}\n");
    let edits =
        choose(gap(&page(&Ruleset::load(&recipe).unwrap()).course[SETUP]), "shuffle the deck");
    let book = Rulebook::new(&written(&recipe, &EditTarget::Ruleset, &edits)).html();
    let at = ["Setting up", "Shuffle the deck", "Your turn"].map(|it| book.rfind(it).unwrap());
    assert!(at.is_sorted(), "{book}");
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn each_choice_is_written_as_rules_that_load(picks in prop::collection::vec(any::<prop::sample::Index>(), 8)) {
        let desk = Desk::new();
        let recipe = small(&desk);
        let mut rules = Ruleset::load(&recipe).unwrap();
        for pick in picks.chunks(2) {
            let words = page(&rules).course.into_iter().flatten().flat_map(|line| line.words);
            let menus = Vec::from_iter(words.filter_map(|word| match word {
                SentencePart::Menu(menu) => Some(menu),
                _ => None,
            }));
            let choices = pick[0].get(&menus).choices();
            let Some(choice) = choices.get(pick[1].index(choices.len().max(1))) else { continue };
            let edits = choice.edits().unwrap();
            rules = written(&recipe, &EditTarget::Ruleset, &edits);
            // The same choice again would change nothing.
            prop_assert_eq!(EditPlan::new(&recipe, &EditTarget::Ruleset, &edits).unwrap().files().count(), 0);
        }
    }
}
