//! Rules that are built from menus.

use std::sync::Arc;

use proptest::prelude::*;
use tilewright::bots::Bot;
use tilewright::builder::{Menu, RuleDraft, RuleTemplate, SentencePart, TemplateSource};
use tilewright::edit::{Catalogue, EditPlan, EditTarget};
use tilewright::game::Player;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::scaffold::empty_variant;
use tilewright::script::Engine;

use crate::support::{Desk, bot_game, bundled};

fn templates(ruleset: &Arc<Ruleset>) -> Vec<RuleTemplate> {
    RuleTemplate::all(&Engine::new(ruleset.clone(), 2).unwrap())
}

fn start(ruleset: &Arc<Ruleset>, name: &str) -> RuleDraft {
    let start = templates(ruleset).into_iter().find(|start| start.name == name);
    start.unwrap_or_else(|| panic!("no {name}")).draft(ruleset.clone()).unwrap()
}

fn menus(draft: &RuleDraft) -> Vec<Menu> {
    let words = draft.sentence().into_iter().flat_map(|line| line.words);
    let of_word = |word| match word {
        SentencePart::Text(_) => Vec::new(),
        SentencePart::Menu(menu) => vec![menu],
        SentencePart::More(parts) => parts.into_iter().flat_map(|(_, menus)| menus).collect(),
    };
    words.flat_map(of_word).collect()
}

/// Each step is "menu > choice", and is about the last menu of that name.
fn choose(draft: RuleDraft, steps: &[&str]) -> RuleDraft {
    steps.iter().fold(draft, |draft, step| {
        let (name, label) = step.split_once(" > ").unwrap();
        let menu = menus(&draft).into_iter().rfind(|menu| menu.name == name);
        let menu = menu.unwrap_or_else(|| panic!("no {name} in {}", read(&draft)));
        let choice = menu.choices().iter().find(|choice| choice.label == label);
        draft
            .with(choice.unwrap_or_else(|| {
                panic!(
                    "no {step} among {:?}",
                    Vec::from_iter(menu.choices().iter().map(|it| &it.label))
                )
            }))
            .unwrap()
    })
}

fn read(draft: &RuleDraft) -> String {
    let words = draft.sentence().into_iter().flat_map(|line| line.words);
    let words = words.filter_map(|word| match word {
        SentencePart::Menu(menu) => (!menu.label.is_empty()).then(|| format!("[{}]", menu.label)),
        SentencePart::Text(text) => Some(text),
        SentencePart::More(_) => None,
    });
    words.collect::<Vec<_>>().join(" ")
}

fn orchard(desk: &Desk) -> Arc<Ruleset> {
    crate::orchard::write(desk, "", "");
    Ruleset::load(&Recipe::new(Source::at(&desk.path("orchard")))).unwrap()
}

fn totals(ruleset: &Arc<Ruleset>, seed: u64) -> Vec<i64> {
    let mut game = bot_game(ruleset.clone(), 2, "random", seed);
    Bot::play_on(&mut game).unwrap();
    let standings = game.standings().unwrap();
    vec![standings.total(0), standings.total(1)]
}

#[test]
fn a_rule_from_nothing_reads_as_a_sentence_and_scores_as_the_written_one() {
    let steps = ["What > row", "Points > 3", "Only if > whose cards are all different"];
    let draft = choose(start(&bundled("aetherya", &[]), "A new rule"), &steps);
    assert_eq!(read(&draft), "[3 points] [for each] [row] [whose] [cards] are [all different] .");
    assert_eq!(draft.text(), "3 points for each row whose cards are all different.");
    assert_eq!(draft.name(), "Rows");
    let written = bundled("aetherya", &["varied-rows"]);
    assert!((0..4).all(|seed| totals(draft.rules(), seed) == totals(&written, seed)));
    assert!((0..4).any(|seed| totals(draft.rules(), seed) != totals(draft.base(), seed)));
}

#[test]
fn the_gallery_has_the_examples_with_each_game_s_own_things() {
    let desk = Desk::new();
    let examples = |ruleset: &Arc<Ruleset>| {
        let starts =
            templates(ruleset).into_iter().filter(|it| it.origin == TemplateSource::Example);
        starts.map(|it| format!("{}: {}", it.name, it.text)).collect::<Vec<_>>()
    };
    let (cards, tiles) =
        (examples(&bundled("aetherya", &[])), examples(&bundled("hunters-gatherers", &[])));
    let own = |all: &[String]| all.iter().filter(|it| !it.starts_with("Like")).count();
    assert!(own(&cards) >= 13 && own(&tiles) >= 3, "{cards:#?} {tiles:#?}");
    let foreign = examples(&orchard(&desk));
    assert_eq!(foreign.len(), 13, "{foreign:#?}");
    assert!(
        foreign.iter().any(|it| {
            it.starts_with("Like “Most mountains”: 6 points for the most apples")
        }),
        "{foreign:#?}"
    );
}

#[test]
fn an_example_that_is_no_rule_is_left_out_of_the_gallery() {
    let desk = Desk::new();
    let ruleset = orchard(&desk);
    let usual = templates(&ruleset).len();
    desk.write(
        "orchard/patterns/slip.toml",
        "[add.scoring]\neach = 'pear'\npoints = [2]\n[add.cards.x]\nwhen = 3",
    );
    assert_eq!(templates(&ruleset).len(), usual);
}

#[test]
fn keeping_replaces_or_removes_a_rule_of_the_game_in_a_mod() {
    let (desk, ruleset) = (Desk::new(), bundled("aetherya", &[]));
    let target = EditTarget::Mod(empty_variant(&ruleset, &desk.path("mine")).unwrap());
    let keep = |edits: &[_]| {
        let plan = EditPlan::new(ruleset.recipe(), &target, edits).unwrap();
        let recipe = plan.ruleset().recipe().clone();
        plan.write().unwrap();
        Ruleset::load(&recipe).unwrap()
    };
    let draft = choose(start(&ruleset, "Conflicts"), &["Points > −4"]);
    let kept = keep(&draft.edits());
    let set =
        Ruleset::load(&ruleset.recipe().clone().with_setting("scoring.conflict", -4)).unwrap();
    assert!((0..4).all(|seed| totals(&kept, seed) == totals(&set, seed)));

    let without = keep(&[start(&kept, "Conflicts").removal().unwrap()]);
    assert!(without.patterns().all(|rule| rule.id != "conflicts"));
}

#[test]
fn a_new_card_is_like_those_of_its_pile_with_a_condition_of_its_own() {
    let draft = start(&bundled("aetherya", &[]), "A new card for the legend deck");
    let steps = [
        "Printed number > 4",
        "What > pair",
        "First card > elf",
        "Second card > dragon",
        "At least > 1",
    ];
    let draft = choose(draft, &steps).renamed("Dragon rider").unwrap();
    let card = Catalogue::new(draft.rules(), 2);
    let card = card.get("dragon-rider").unwrap();
    assert_eq!((card.pile.as_deref(), &card.values["value"]), (Some("legend_deck"), &4.into()));
    assert!(!card.values.contains_key("between") && !card.values.contains_key("needs"));
    assert!(draft.text().contains("an elf next to a dragon"), "{}", draft.text());
    assert_eq!(card.values["icon"], "🧝🐉");
}

#[test]
fn only_text_that_no_rule_is_behind_is_marked_as_not_enforced() {
    let marked = |ruleset: &Ruleset| {
        let all = Catalogue::new(ruleset, 2).components().to_vec();
        Vec::from_iter(all.into_iter().filter(|it| it.is_unenforced).map(|it| it.id))
    };
    for game in ["aetherya", "hunters-gatherers"] {
        assert_eq!(marked(&bundled(game, &[])), [""; 0]);
    }
    let desk = Desk::new();
    let card = |id: &str, more: &str| format!("[add.cards.{id}]\npile = 'deck'\n{more}\n");
    let text = [
        "extends = 'aetherya'\n[add.scoring.gems]\neach = 'gem'\ntext = 'Not a seer'\n".to_owned(),
        card("seer", "text = 'Look at a card'"),
        card("gem", "text = 'A point'"),
        card("rock", ""),
        card(
            "bell",
            "text = 'Go again'\neffect = { when = 'placed', steps = { another_turn = 1 } }",
        ),
    ];
    desk.write("mine.toml", text.concat());
    let mut recipe = bundled("aetherya", &[]).recipe().clone();
    recipe.variants.push(Source::at(&desk.path("mine.toml")));
    assert_eq!(marked(&Ruleset::load(&recipe).unwrap()), ["seer"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn no_choice_gives_a_broken_rule(game in 0..3_usize, picks in prop::collection::vec(any::<prop::sample::Index>(), 17)) {
        let desk = Desk::new();
        let ruleset = ["aetherya", "hunters-gatherers"].get(game).map_or_else(|| orchard(&desk), |it| bundled(it, &[]));
        let mut draft = picks[0].get(&templates(&ruleset)).draft(ruleset.clone()).unwrap();
        for pick in picks[1..].chunks(2) {
            let menus = menus(&draft);
            prop_assert!(menus.iter().all(|menu| !menu.name.is_empty()), "{}", read(&draft));
            let choices = pick[0].get(&menus).choices();
            if !choices.is_empty() {
                draft = draft.with(&choices[pick[1].index(choices.len())]).unwrap();
            }
        }
        let target = EditTarget::Mod(empty_variant(&ruleset, &desk.path("mine")).unwrap());
        let plan = EditPlan::new(ruleset.recipe(), &target, &draft.edits()).unwrap();
        prop_assert_eq!(totals(plan.ruleset(), 1), totals(draft.rules(), 1));
        prop_assert_eq!(totals(draft.shown(), 1).len(), 2);
    }

    #[test]
    fn no_choice_gives_a_broken_effect(game in 0..3_usize, is_carried: bool, picks in prop::collection::vec(any::<prop::sample::Index>(), 14)) {
        let desk = Desk::new();
        let ruleset = ["aetherya", "hunters-gatherers"].get(game).map_or_else(|| orchard(&desk), |it| bundled(it, &[]));
        let catalogue = Catalogue::new(&ruleset, 2);
        let carrier = is_carried.then(|| picks[0].get(catalogue.components()).id.as_str());
        let starts = RuleTemplate::effects(&Engine::new(ruleset.clone(), 2).unwrap(), carrier);
        let mut draft = picks[1].get(&starts).draft(ruleset.clone()).unwrap();
        for pick in picks[2..].chunks(2) {
            let menus = menus(&draft);
            let choices = pick[0].get(&menus).choices();
            if !choices.is_empty() {
                draft = draft.with(&choices[pick[1].index(choices.len())]).unwrap();
            }
        }
        let target = EditTarget::Mod(empty_variant(&ruleset, &desk.path("mine")).unwrap());
        let plan = EditPlan::new(ruleset.recipe(), &target, &draft.edits()).unwrap();
        let words = |rules: &Ruleset| Vec::from_iter(rules.effects().map(|it| it.text));
        prop_assert!(words(plan.ruleset()).iter().any(|it| it == draft.text()), "{}", draft.text());
        prop_assert_eq!(words(plan.ruleset()), words(draft.rules()));
        let players = [Player::person("Ann"), Player::person("Bo")];
        let shown = draft.demonstration(&players, 1);
        prop_assert!(shown.is_ok(), "{}: {:?}", draft.text(), shown.err());
    }
}
