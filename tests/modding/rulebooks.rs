use proptest::prelude::*;
use tilewright::rulebook::{BlockBody, Rulebook, changes};
use tilewright::ruleset::{Recipe, Ruleset, Source, Variant, bundled_names};
use tilewright::script::Engine;

use crate::support::{Desk, bundled};

const TOML: &str = r#"
id = "orchard"
name = "Orchard"
players = [1, 3]
settings.hand.size = { default = 2, range = [0, 9], about = "Cards in a hand." }
settings.frost = { default = false, about = "Whether there is frost." }
piles.basket = { face = "down" }
grids.plot = { per_player = true, size = [2, 2] }
cards.pear = { pile = "basket", count = 5, about = "Sweet." }
scoring.pears = { each = "pear", points = 3 }
"#;

fn orchard(desk: &Desk, markdown: Option<&str>) -> Recipe {
    desk.write("orchard/ruleset.toml", TOML);
    desk.write(
        "orchard/rules.lua",
        "function rules.setup(game) game:go('pick') end
        phases.pick = { actions = { stop = { effect = function(game) game:finish() end } } }",
    );
    markdown.into_iter().for_each(|text| drop(desk.write("orchard/rulebook.md", text)));
    Recipe::new(Source::at(&desk.path("orchard")))
}

fn book(recipe: &Recipe) -> Rulebook {
    Rulebook::new(&Ruleset::load(recipe).unwrap())
}

/// A line for each block, with what is marked as changed in square brackets.
fn lines(book: &Rulebook) -> Vec<String> {
    let line = |body: &BlockBody| match body {
        BlockBody::Heading(_, text) | BlockBody::Paragraph(text) => {
            String::from_iter(text.iter().map(|run| {
                if run.usually.is_some() { format!("[{}]", run.words) } else { run.words.clone() }
            }))
        }
        BlockBody::Figures(all) => {
            String::from_iter(all.iter().map(|it| it.name.clone() + &it.copies))
        }
        BlockBody::Table(rows) => format!("{} rows", rows.len()),
        _ => "picture".to_owned(),
    };
    book.blocks().iter().map(|block| line(&block.body)).collect()
}

#[test]
fn values_cards_and_patterns_are_those_in_play_and_house_rules_are_marked() {
    let desk = Desk::new();
    let text = "# Orchard\n\nHold {hand.size}{if frost}, and shiver{else}, {{warm}}{/if}.\n\n\
        ## Turn\n\n1. Look.\n2. {phase pick} Pick a {cards.pear}. {scoring.pears}\n\n{piles.basket}";
    let recipe = orchard(&desk, Some(text));
    let plain = book(&recipe);
    let pick = "Pick a Pear. 3 points for each pear.";
    assert_eq!(lines(&plain), ["Hold 2, {warm}.", "Turn", "Look.", pick, "Pear×5"]);
    assert_eq!((plain.explaining("pick"), plain.warnings()), (Some(3), &[][..]));
    assert_eq!(plain.blocks()[3].marker.as_deref(), Some("2."));

    let changed = recipe.with_setting("hand.size", 4).with_setting("frost", true);
    let changed = lines(&book(&changed.with_setting("scoring.pears.points", 1)));
    let house = [
        "Hold [4], and shiver.",
        "House rules",
        "Cards in a hand: 2 → 4",
        "Whether there is frost: no → yes",
        "Pears now: 1 point for each pear.",
    ];
    assert_eq!(changed[..5], house);
    assert_eq!(changed[7], "Pick a Pear. [1 point for each pear.]");
}

#[test]
fn a_variant_adds_to_a_section_or_replaces_it() {
    let desk = Desk::new();
    let recipe = orchard(&desk, Some("## Turn\n\n{phase pick} Pick.\n\n## End\n\nStop."));
    let toml = "extends = 'orchard'\nname = 'Wasps'\nabout = 'They sting.'\nrulebook = '''\n\
        Mind them.\n\n## End {replace}\n\nRun.\n\n## Turn\n\n{phase pick} Duck.\n\n## Nests\n\nHigh.'''";
    let wasps = desk.write("wasps.toml", toml);
    let book = book(&recipe.with_variant(wasps.to_str().unwrap()).unwrap());
    let expected = "Variant: Wasps|They sting.|Mind them.|Turn|Pick.|Duck.|End|Run.|Nests|High.";
    assert_eq!(lines(&book).join("|"), expected);
    assert_eq!((book.explaining("pick"), book.label(5)), (Some(5), Some("Wasps")));
}

#[test]
fn a_game_without_one_gets_its_scoring_components_and_settings() {
    let desk = Desk::new();
    let lines = lines(&book(&orchard(&desk, None))).join("|");
    for part in ["Players: 1 to 3.", "3 points for each pear.", "Pear×5", "Numbers|3 rows"] {
        assert!(lines.contains(part), "{lines}");
    }
}

#[test]
fn mistakes_are_warnings_with_their_lines_and_the_game_still_plays() {
    let desk = Desk::new();
    orchard(&desk, Some("Fine.\n\nHold {hand.siz}.\n\n{phase pik} Pick.\n\n{if frost} Open."));
    let run = desk.run("check orchard --games 1");
    assert_eq!(run.status, Some(0), "{run:?}");
    for part in ["rulebook.md:3", "\"hand.size\"?", "rulebook.md:5", "\"pick\"?", "rulebook.md:7"] {
        assert!(run.stderr.contains(part), "{part}: {}", run.stderr);
    }
    desk.write("orchard/rulebook.md", [0xff, 0xfe, 0, 0]);
    assert_eq!(desk.json("play orchard")["finished"], true);
    for command in ["play orchard", "check orchard --games 1", "pack orchard --out a.tilewright"] {
        assert_eq!(desk.run(command).stderr.matches("UTF-8").count(), 1, "{command}");
    }
    assert!(
        desk.json("rulebook orchard --out a.html")["warnings"][0].to_string().contains("UTF-8")
    );
    assert_eq!(desk.run("rulebook orchard --out a.txt").status, Some(2));
}

#[test]
fn a_strangers_markdown_stays_text_and_reads_no_other_file() {
    let desk = Desk::new();
    desk.write("private.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>");
    desk.write("orchard/art/own.svg", desk.read("private.svg"));
    desk.write("orchard/diary.txt", "dear diary");
    let text = "<script>alert(1)</script>\n\n<!-- unsaid -->\n\n\
        A <img src=x onerror=y> [link](javascript:z) [site](https://example.org).\n\n\
        ![far](https://example.org/a.png) ![out](../private.svg) ![text](diary.txt)\n\n![own](art/own.svg)";
    let book = book(&orchard(&desk, Some(text)));
    let html = book.html();
    let body = html.split_once("<body>").unwrap().1;
    for absent in ["<script", "<img src=x", "javascript", "href=\"h", "src=\"h", "unsaid"] {
        assert!(!body.contains(absent), "{absent}: {body}");
    }
    assert!(body.contains("&lt;script&gt;") && body.contains(" (https://example.org)"));
    assert_eq!((body.matches("<img").count(), book.warnings().len()), (1, 3));

    desk.json("play orchard --save game.json");
    assert!(desk.read("game.json").contains("art/own.svg\":"));
    assert!(!desk.read("game.json").contains("dear diary"));
}

#[test]
fn every_phase_of_every_bundled_game_and_variant_is_explained() {
    for name in bundled_names() {
        let variants = Variant::available(&Source::Bundled(name.clone()));
        let own = variants.iter().filter(|it| it.source.path().is_none()).map(|it| vec![&*it.id]);
        for variants in own.chain([Vec::new()]) {
            let ruleset = bundled(&name, &variants);
            let book = Rulebook::new(&ruleset);
            assert_eq!(book.warnings(), [], "{name} {variants:?}");
            assert!(!lines(&book).contains(&"House rules".to_owned()), "{name} {variants:?}");
            let engine = Engine::new(ruleset.clone(), *ruleset.players().start()).unwrap();
            let mut state = engine.start(1).unwrap();
            while let Some(phase) = engine.phase(&state).filter(|_| state.actions_played() < 200) {
                assert!(book.explaining(phase).is_some(), "{name} {variants:?}: {phase}");
                let legal = state.legal_actions();
                let action = legal[state.actions_played() * 7 % legal.len()].clone();
                engine.apply(&mut state, &action).unwrap();
            }
        }
    }
}

#[test]
fn print_adds_the_rules_an_aid_and_a_pad() {
    let desk = Desk::new();
    orchard(&desk, Some(&"A paragraph.\n\n".repeat(60)));
    let pages = |flags| desk.json(&format!("print orchard --out a.pdf {flags}"))["pages"].as_u64();
    assert_eq!((pages(""), pages("--rulebook")), (Some(1), Some(1 + 2 + 1 + 1)));
    desk.json("rulebook orchard --out b.pdf --paper letter");
    assert!(std::fs::read(desk.path("b.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn no_change_to_how_a_game_is_played_goes_untold() {
    let desk = Desk::new();
    let load = |keys: &str| {
        let path = desk.write("mod.toml", format!("extends = 'tic-tac-toe'\n{keys}"));
        let recipe = Recipe::find("tic-tac-toe").unwrap().with_variant(path.to_str().unwrap());
        Ruleset::load(&recipe.unwrap()).unwrap()
    };
    for (keys, told) in [
        ("teams = 1", "Teams: none → 1"),
        ("max_actions = 7", "→ 7"),
        ("lua = 'print(1)'", "new rules in Lua"),
    ] {
        let (plain, changed) = (load(""), load(keys));
        assert!(changes(&plain, &changed).concat().contains(told), "{keys}");
        assert_eq!(changes(&changed, &plain).len(), 1, "{keys}");
    }
}

#[test]
fn a_change_is_told_in_the_rules_words() {
    let desk = Desk::new();
    let recipe = orchard(&desk, None);
    let before = Ruleset::load(&recipe).unwrap();
    desk.edit("orchard/ruleset.toml", "count = 5", "count = 6");
    desk.edit("orchard/ruleset.toml", "scoring.pears", "cards.plum = {}\nscoring.fruit");
    desk.edit("orchard/rules.lua", "game:finish()", "game:finish({})");
    let expected = [
        "New cards: Plum.",
        "Pear, count: 5 → 6",
        "Fruit, a new rule: 3 points for each pear.",
        "Pears no longer scores.",
        "The rule \"Pick\" has changed.",
    ];
    assert_eq!(changes(&before, &Ruleset::load(&recipe).unwrap()), expected);
}

#[test]
fn every_changed_rule_in_lua_is_named_and_no_other() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let more = "
        local bonus = if settings.kingdom.size > 4 then 1 else if true then 2 else 3
        if settings.kingdom.size > 9 then
          wrap('deal', function(deal, game, player) if player then deal(game, player) end end)
        end
        local function spare() return bonus end";
    let lua = desk.read("game/rules.lua") + more;
    desk.write("game/rules.lua", &lua);
    let before = Ruleset::load(&recipe).unwrap();
    let told = |edits: &[(&str, &str)]| {
        let edit = |lua: String, &(old, new): &(&str, &str)| {
            assert!(lua.contains(old), "{old}");
            lua.replacen(old, new, 1)
        };
        desk.write("game/rules.lua", edits.iter().fold(lua.clone(), edit));
        changes(&before, &Ruleset::load(&recipe).unwrap()).join(" ").replace('"', "")
    };
    let locked = ("this card is locked", "it is locked");
    assert_eq!(told(&[locked]), "The rule Replace card has changed.");
    assert_eq!(
        told(&[locked, ("== #player.kingdom.cells", ">= 5")]),
        "The rule Replace card has changed. The rule Legend has changed."
    );
    assert_eq!(told(&[("-- An empty deck", "\n\n-- A deck"), ("  },\n}", "  }\n};")]), "");
    assert_eq!(told(&[("else 3", "else 4")]), "The rule Bonus has changed.");
    assert_eq!(told(&[("size > 9", "size > 8")]), "The rule Deal has changed.");
    assert_eq!(told(&[("spare()", "extra()")]), "The rule Extra is new. The rule Spare is gone.");
}

proptest! {
    #![proptest_config(crate::support::damage::config())]
    #[test]
    fn damaged_markdown_is_still_a_book(parts in prop::collection::vec(prop::sample::select(vec![
        "{", "}", "{if frost}", "{else}", "{/if}", "\n\n", "\n", "# ", "- ", "> ", "|a|b|\n|-|-|\n|", "**",
        "![", "](x.png)", "[", "{cards}", "{replace}", "é", "```", "<!--", "999999999. ", "\\{", "&#123;",
    ]), 0..40)) {
        let desk = Desk::new();
        let book = book(&orchard(&desk, Some(&parts.concat())));
        prop_assert!(book.html().ends_with("</html>"));
        prop_assert!(book.pdf(Default::default()).unwrap().pages > 0);
    }
}
