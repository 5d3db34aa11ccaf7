//! The bundled games score by patterns as they did in Lua, under mods of their named rules.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use tilewright::game::Save;
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::script::Engine;
use tilewright::state::{Action, Knowledge, State};

use crate::support::{Desk, bundled, repository};

fn random_game(engine: &Engine, seed: u64, mut visit: impl FnMut(&State)) {
    let mut state = engine.start(seed).unwrap();
    while !state.is_over() && state.actions_played() < 400 {
        // Rules that offer the same actions in another order must play the same game.
        let luck = |action: &Action| {
            let target = state.target_name(action);
            let choice = (seed, state.actions_played(), engine.action_name(action), target);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(choice)
        };
        let action = state.legal_actions().iter().min_by_key(|it| luck(it)).unwrap().clone();
        engine.apply(&mut state, &action).unwrap();
        visit(&state);
    }
}

fn history(ruleset: Arc<Ruleset>, seeds: u64) -> Vec<Vec<Vec<i64>>> {
    let players = ruleset.players().start().max(&3).min(ruleset.players().end()).to_owned();
    let (engine, mut points) = (Engine::new(ruleset, players).unwrap(), Vec::new());
    for seed in 0..seeds {
        random_game(&engine, seed, |state| {
            if state.is_over() || state.actions_played() % 7 == 0 {
                points.push(engine.standings(state).unwrap().points);
            }
        });
    }
    points
}

/// The frozen saves hold the released rules, in which all scoring is Lua.
fn check_against_release(sample: &str, mods: &[&str]) {
    let save =
        Save::read(&repository(&format!("tests/safety/samples/saves-1/{sample}.json"))).unwrap();
    let (released, desk) = (save.ruleset().unwrap(), Desk::new());
    let plain = history(Ruleset::load(released.recipe()).unwrap(), 3);
    assert_eq!(plain, history(released.clone(), 3));
    for text in mods {
        let file = desk.write("mod.toml", format!("extends = '{}'\n{text}", released.id()));
        let mut recipe = released.recipe().clone();
        recipe.variants.push(Source::at(&file));
        let today = history(Ruleset::load(&recipe).unwrap_or_else(|it| panic!("{text}: {it}")), 3);
        assert!(
            today == history(released.adjusted_to(&recipe).unwrap(), 3),
            "{text} scores otherwise"
        );
        assert!(today != plain, "{text} has no effect");
    }
}

fn adding_one(rule: &str) -> String {
    format!("lua = 'wrap(\"{rule}\", function(old, ...) return old(...) + 1 end)'")
}

fn doubling(rule: &str) -> String {
    format!("lua = 'wrap(\"{rule}\", function(old, ...) old(...) old(...) end)'")
}

#[test]
fn each_named_rule_of_aetherya_has_its_effect() {
    let doubled = ["score", "score_kingdom"].map(doubling);
    let mut mods = vec![
        "lua = 'replace(\"link\", function(card) return card.kind ~= \"elf\" and \"plain\" end)'",
        "lua = 'wrap(\"link\", function(link, card) return card.kind == \"goblin\" and \"portal\" or link(card) end)'",
        "lua = 'replace(\"is_tamed\", function(dragon) return dragon.cell.x > 1 end)'",
        "lua = 'replace(\"tamed_dragons\", function(player) return player.kingdom:face_up(\"dragon\") end)'",
        "lua = 'wrap(\"conflicts\", function(old, player) return { old(player)[1] } end)'",
        "lua = 'wrap(\"cards_lacking\", function(old, ...) return math.max(0, old(...) - 1) end)'",
        "cards.two-elves.between = ['elf', 'forest']\ncards.three-plains.needs = 1\ncards.four-tribes.gathers = ['elf']",
        "remove = ['cards.swamp', 'cards.three-swamps', 'cards.human.likes.swamp', 'cards.elf.likes.swamp', 'cards.goblin.likes']\nsettings.deck.copies = 3",
        "lua = 'scoring, patterns = 1, 2'\nadd.fields.when.type = 'number'\nadd.cards.lands = { when = 3, pile = 'deck', count = 9 }",
    ];
    mods.extend(doubled.iter().map(String::as_str));
    check_against_release("aetherya", &mods);
}

#[test]
fn each_named_rule_of_hunters_and_gatherers_has_its_effect() {
    let sums = ["size", "forest_worth", "river_worth", "water_worth", "meadow_worth", "deer_eaten"];
    let mut mods = Vec::from(sums.map(adding_one));
    mods.extend(["score", "score_region"].map(doubling));
    mods.push("lua = 'replace(\"score_region\", function() end)'".into());
    let mods: Vec<_> = mods.iter().map(String::as_str).collect();
    check_against_release("hunters-gatherers", &mods);
    check_against_release("edition-2020", &mods[..6]);
}

#[test]
fn a_mod_can_name_a_step_that_its_game_does_not() {
    let naming = |rule: &str, step: &str, change: &str| {
        let name = format!("if not pcall(function() assert(rules.{rule}) end) then");
        format!("lua = '''{name} rules.{rule} = scoring.{step} end {change}'''")
    };
    let twice = "wrap('score_tribe', function(old, ...) old(...) old(...) end)";
    let tribes = naming("score_tribe", "patterns.tribes.award_match", twice);
    let never = "replace('score_dragons', function() end)";
    let dragons = naming("score_dragons", "patterns.dragons.award", never);
    let removal = "remove = ['settings.dragons.most_tamed', 'categories.dragons']";
    check_against_release("aetherya", &[&tribes, &format!("{removal}\n{dragons}")]);
    let majority = "replace('owners', function(region) return region:majority() end)";
    check_against_release("hunters-gatherers", &[&naming("owners", "holders", majority)]);
}

#[test]
fn the_released_variants_score_as_they_did() {
    for sample in ["advanced", "solo", "halflings", "grand-kingdom", "totem", "wild-woods"] {
        check_against_release(sample, &[]);
    }
}

fn examples(game: &str) -> Vec<String> {
    let files = repository(&format!("rulesets/{game}/patterns")).read_dir().unwrap();
    files
        .map(|file| file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned())
        .collect()
}

#[test]
fn cached_and_fresh_scores_agree() {
    for (game, variant) in [
        ("aetherya", None),
        ("aetherya", Some("advanced")),
        ("hunters-gatherers", None),
        ("hunters-gatherers", Some("big-member")),
    ] {
        let examples = examples(game);
        let variants: Vec<_> = examples.iter().map(String::as_str).chain(variant).collect();
        let engine = Engine::new(bundled(game, &variants), 3).unwrap();
        for seed in 0..3 {
            random_game(&engine, seed, |state| {
                // Guesses at the hidden cards come between the real positions, as they do for a bot.
                let guess = Knowledge::new(state, Some(0)).sample(seed);
                for state in [state, &guess] {
                    let (fresh, _) = engine.explained_standings(state).unwrap();
                    assert_eq!(engine.standings(state).unwrap(), fresh, "{game}, seed {seed}");
                }
            });
        }
    }
}

#[test]
fn dragons_can_be_worth_their_number() {
    let desk = Desk::new();
    let row = |first: &str| format!("[{first}, \"?\", \"?\", \"?\"]");
    let kingdom = [row("\"dragon\""), row("\"?\""), row("\"?\""), row("\"dragon\"")].join(",");
    desk.write("two.json", format!("{{\"players\": [{{\"kingdom\": [{kingdom}]}}]}}"));
    for (switch, total) in [(false, -10), (true, -4)] {
        let scored = desk
            .json(&format!("score aetherya two.json --set dragons.worth_their_number={switch}"));
        assert_eq!(scored["scores"][0]["total"], total);
    }
}

#[test]
fn a_mod_changes_and_removes_patterns_by_id_and_diff_tells_it_in_words() {
    let desk = Desk::new();
    let text = "extends = 'aetherya'\nremove = ['scoring.conflicts']\nscoring.legends.points = { count = 'cards', times = 9 }";
    desk.write("mod.toml", text);
    let told = desk.run("diff aetherya --variant mod.toml --variant lone-dragons").stdout;
    for words in [
        "−2 points for each pair of neighbouring foes",
        "9 points for each card",
        "4 points for each dragon with no dragon elsewhere",
    ] {
        assert!(told.contains(words), "{told}");
    }
    let played =
        desk.json("play aetherya --variant advanced --variant mod.toml --bots greedy --seed 1");
    let categories = &played["scores"][0]["categories"];
    assert_eq!(categories["conflicts"], 0);
    assert!(categories["legends"].as_i64().is_some_and(|it| it > 0 && it % 9 == 0), "{categories}");

    let recipe = Recipe::find("aetherya").unwrap().with_variant("glades").unwrap();
    let tried = Ruleset::load(&recipe.with_setting("scoring.glades.points", 7)).unwrap();
    assert!(tried.patterns().last().unwrap().text.starts_with("7 points"));
}
