use serde_json::{Value as Json, json};
use tilewright::edit::{
    Catalogue, DeckTotals, Edit, EditPlan, EditTarget, FormField, Input, RuleFile, Saved, Section,
};
use tilewright::ruleset::{Recipe, Ruleset, Source};

use crate::changed_lines;
use crate::support::{Desk, bundled};

const CARDS: &str = "game/cards.toml";
const HEAD: &str = "id = \"g\"\nname = \"G\"\nplayers = [1, 2]\n\
    fields.likes.type = \"points\"\npiles.deck = {}\n";

fn set(id: &str, key: &str, value: Json) -> Edit {
    Edit::Set { id: id.into(), key: key.into(), value }
}

fn apply(recipe: &Recipe, target: &EditTarget, edits: &[Edit]) {
    EditPlan::new(recipe, target, edits).unwrap().write().unwrap();
}

fn small_game(desk: &Desk, toml: impl AsRef<[u8]>) -> Recipe {
    desk.write("g/rules.lua", "");
    desk.write("g/ruleset.toml", toml);
    Recipe::new(Source::at(&desk.path("g")))
}

#[test]
fn the_catalogue_counts_and_describes() {
    let ruleset = bundled("hunters-gatherers", &["edition-2020"]);
    let catalogue = Catalogue::new(&ruleset, 3);
    assert_eq!(catalogue.get("hut").unwrap().count, 9);
    assert_eq!(catalogue.free_id("Hut"), "hut-2");
    let found: Vec<_> = catalogue.components().iter().filter(|it| it.matches("SHAMAN")).collect();
    assert_eq!(found[0].variant.as_deref(), Some("edition-2020"));
    assert_eq!(DeckTotals::of(found).marks["shaman"], 1);
    let tiles =
        DeckTotals::of(catalogue.components().iter().filter(|it| it.section == Section::Tiles));
    assert_eq!((tiles.copies, tiles.sides.values().sum::<usize>()), (95, 95));
    let fields = FormField::all(&bundled("aetherya", &[]), Section::Cards);
    let likes = fields.iter().find(|field| field.key == "likes").unwrap();
    assert!(matches!(&likes.input, Input::Points(ids, Some(_)) if ids.contains(&"elf".into())));
}

#[test]
fn an_edit_changes_one_line_and_keeps_what_changed_meanwhile() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let plan = |colour| {
        EditPlan::new(&recipe, &EditTarget::Ruleset, &[set("elf", "colour", json!(colour))])
            .unwrap()
    };
    let (first, second) = (plan("#112233"), plan("#445566"));
    desk.edit(CARDS, "🐸", "🐊");
    let before = desk.read(CARDS);
    first.write().unwrap();
    assert_eq!(changed_lines(&before, &desk.read(CARDS)), ["colour = \"#112233\""]);
    assert!(second.write().unwrap_err().message().contains("same place"));
    assert!(desk.read(CARDS).contains("#112233"));
}

#[test]
fn every_way_of_writing_a_card_can_be_edited_and_keeps_its_comments() {
    let styles = [
        "# one\n[cards.a] # two\nicon = \"A\" # three\nlikes = { a = 1, b = 2 }\n\n# four\n[cards.b]",
        "# one\n[cards] # two\na = { icon = \"A\", likes = { a = 1, b = 2 } } # three\n# four\nb = {}\n",
        "# one\n# two\ncards.a.icon = \"A\" # three\n# four\ncards.b.name = \"B\"\ncards.a.likes.b = 2\n",
        "# one\n# two\n[cards.a]\nicon = \"A\" # three\n[cards.a.likes]\nb = 2\n# four\n[cards.b]\n",
        "# one\ncards = { # two\n a = { icon = \"A\" }, # three\n # four\n b = {} }\n",
    ];
    let edits = [
        set("a", "icon", json!("=\"é\"\n")),
        set("a", "likes", json!({ "a": 1.5 })),
        set("b", "pile", json!("deck")),
        Edit::Duplicate { id: "a".into(), new_id: "c".into() },
        Edit::Remove { id: "b".into() },
    ];
    for (style, ending) in styles.iter().flat_map(|style| [(style, "\n"), (style, "\r\n")]) {
        let desk = Desk::new();
        let before = format!("{HEAD}{style}").replace('\n', ending);
        let recipe = small_game(&desk, &before);
        apply(&recipe, &EditTarget::Ruleset, &edits);
        let catalogue = Catalogue::new(&Ruleset::load(&recipe).unwrap(), 1);
        assert_eq!(catalogue.get("c").unwrap().values["likes"], json!({ "a": 1.5 }));
        assert!(catalogue.get("b").is_none());
        let after = desk.read("g/ruleset.toml");
        assert!(
            ["# one", "# two", "# three", "# four"].iter().all(|it| after.contains(it)),
            "{after}"
        );
        assert_eq!(after.matches(ending).count(), after.matches('\n').count());
    }
}

#[test]
fn a_windows_encoding_stays() {
    let desk = Desk::new();
    let file =
        |name: &[u8]| [HEAD.as_bytes(), b"# caf\xe9\ncards.a.name = \"", name, b"\"\n"].concat();
    apply(&small_game(&desk, file(b"A")), &EditTarget::Ruleset, &[set("a", "name", json!("é"))]);
    assert_eq!(std::fs::read(desk.path("g/ruleset.toml")).unwrap(), file(b"\xe9"));
}

#[test]
fn a_mod_takes_patches_additions_removals_and_images() {
    let desk = Desk::new();
    let recipe = Recipe::find("aetherya").unwrap();
    let start = "extends = \"aetherya\"\n";
    desk.write("mod/variant.toml", start);
    let target = EditTarget::Mod(Source::at(&desk.path("mod")));
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>"#;
    let edits = [
        set("elf", "likes", json!({ "forest": 3 })),
        Edit::Clear { id: "elf".into(), key: "tames".into() },
        Edit::Duplicate { id: "plain".into(), new_id: "steppe".into() },
        Edit::Image {
            id: "steppe".into(),
            key: "icon".into(),
            file: desk.write("My art.svg", svg),
        },
        Edit::Remove { id: "human-elf".into() },
    ];
    apply(&recipe, &target, &edits);
    let text = desk.read("mod/variant.toml");
    let patch =
        "\"cards.human-elf\"]\n\n[cards.elf]\nlikes = { forest = 3 }\n\n[add.cards.steppe]\n";
    assert!(text.contains(patch) && text.contains("icon = \"art/My-art.svg\""), "{text}");
    let modded = recipe.clone().with_variant(desk.path("mod").to_str().unwrap()).unwrap();
    let catalogue = Catalogue::new(&Ruleset::load(&modded).unwrap(), 2);
    assert_eq!(catalogue.get("elf").unwrap().values["likes"], json!({ "forest": 3 }));
    assert_eq!(desk.read("mod/art/My-art.svg"), svg);
    let problem = EditPlan::new(&recipe, &EditTarget::Ruleset, &edits[..1]).unwrap_err();
    assert!(problem.message().contains("built into the program"));
}

#[test]
fn a_wrong_or_hidden_edit_is_refused() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let file = desk.write("m.toml", "extends = \"aetherya\"\ncards.elf.icon = \"E\"\n");
    let recipe = recipe.with_variant(file.to_str().unwrap()).unwrap();
    let refusal =
        |edit| EditPlan::new(&recipe, &EditTarget::Ruleset, &[edit]).unwrap_err().summary();
    assert!(refusal(set("elf", "pile", json!("dek"))).contains("did you mean \"deck\""));
    assert!(refusal(set("elf", "icon", json!("F"))).contains("another variant decides elf.icon"));
}

#[test]
fn if_one_file_cannot_be_written_none_changes() {
    let desk = Desk::new();
    let recipe = desk.copy("aetherya", "game");
    let before = desk.read(CARDS);
    let edits = [set("elf", "name", json!("A")), set("human-elf", "name", json!("B"))];
    let plan = EditPlan::new(&recipe, &EditTarget::Ruleset, &edits).unwrap();
    let legends = desk.path("game/legends.toml");
    let mut permissions = legends.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(legends, permissions).unwrap();
    assert!(plan.write().unwrap_err().message().contains("read-only"));
    assert_eq!(desk.read(CARDS), before);
}

#[test]
fn saving_a_whole_file_merges_or_keeps_both() {
    let desk = Desk::new();
    let recipe = small_game(&desk, "not TOML");
    desk.write("g/rules.lua", "a\r\nb\r\nc\r\n");
    let mut files = RuleFile::list(&recipe).unwrap();
    let file = files.iter_mut().find(|file| file.name() == "g/rules.lua").unwrap();
    assert_eq!(file.read().unwrap(), "a\nb\nc\n");
    desk.edit("g/rules.lua", "c", "C");
    assert_eq!(file.save("A\nb\nc\n").unwrap(), Saved::Merged("A\nb\nC\n".into()));
    desk.edit("g/rules.lua", "b", "theirs");
    let Saved::KeptBoth(other) = file.save("A\nours\nC\n").unwrap() else { panic!("not kept") };
    assert_eq!(std::fs::read_to_string(other).unwrap(), "A\r\ntheirs\r\nC\r\n");
    assert_eq!(desk.read("g/rules.lua"), "A\r\nours\r\nC\r\n");
    assert_eq!(file.save("A\n").unwrap(), Saved::Written);
}
