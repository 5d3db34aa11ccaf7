//! Keeping the states of a game's rules, and having them again.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::Arc;

use serde_json::{Value as Json, json};
use tilewright::host::{Host, Options};
use tilewright::ruleset::{Recipe, Ruleset, Source};
use tilewright::versions::Versions;

use crate::support::{Desk, bot_game};
use crate::write_game;

const RULES: &str = "settings.bonus = { default = 1, range = [0, 999], about = 'The bonus.' }
scoring.gift.points = 'bonus'\n";

fn desk() -> Desk {
    let desk = Desk::new();
    write_game(&desk, RULES);
    desk
}

fn recipe(desk: &Desk) -> Recipe {
    Recipe::new(Source::at(&desk.path("g")))
}

fn today(desk: &Desk) -> Arc<Ruleset> {
    Ruleset::load(&recipe(desk)).unwrap()
}

fn versions(desk: &Desk) -> Versions {
    Versions::of(&recipe(desk).ruleset, &desk.path("home"))
}

/// The folder in which the one game's versions are kept.
fn store(desk: &Desk) -> PathBuf {
    desk.path("home/versions").read_dir().unwrap().next().unwrap().unwrap().path()
}

fn total(desk: &Desk, rules: &str) -> Json {
    desk.json(&format!("play {rules} --bots random"))["scores"][0]["total"].clone()
}

#[test]
fn a_kept_version_is_a_ruleset_even_once_its_folder_is_gone() {
    let desk = desk();
    assert_eq!(desk.json("versions g"), json!({ "versions": [] }));
    desk.json("versions g --keep Friday");
    desk.edit("g/ruleset.toml", "default = 1", "default = 5");
    let listed = desk.json("versions g --keep a@b")["versions"].clone();
    assert_eq!([&listed[0]["name"], &listed[1]["name"]], ["Friday", "a@b"]);
    assert_eq!(listed[1]["changes"][0], "The bonus: 1 → 5");
    let totals = ["g@Friday", "g@friday", "g@1", "g@a@b", "g@Friday --set bonus=7"];
    assert_eq!(totals.map(|it| total(&desk, it)), [1, 1, 1, 5, 7]);
    let compared = desk.json("compare g@Friday --with-rules g --games 4 --bots random");
    assert_eq!(compared["mean_score"]["difference"], 4.0);

    let listed = desk.json("versions g")["versions"].clone();
    assert!(desk.refusal("check g@Fryday").contains("did you mean \"Friday\""));
    assert!(desk.refusal("versions g --keep Friday").contains("called \"Friday\" already"));
    assert_eq!(desk.json("versions g --keep a@b")["versions"], listed);
    std::fs::remove_dir_all(desk.path("g")).unwrap();
    desk.json("new h --from g@Friday");
    assert_eq!(total(&desk, "h"), 1);
}

#[test]
fn a_version_has_its_mods_settings_and_the_variants_beside_it() {
    let desk = desk();
    desk.write("more.toml", "extends = 'g'\nadd.scoring.more.points = 10");
    desk.write("g/variants/most.toml", "extends = 'g'\nadd.scoring.most.points = 100");
    desk.json("versions g --variant more.toml --set bonus=2 --keep all");
    desk.edit("more.toml", "10", "20");
    desk.edit("g/variants/most.toml", "100", "200");
    assert_eq!(total(&desk, "g@all --variant most"), 112);
}

#[test]
fn going_back_loses_neither_todays_rules_nor_a_broken_file() {
    let (desk, text) = (desk(), |desk: &Desk| desk.read("g/ruleset.toml"));
    let (versions, first_text) = (versions(&desk), text(&desk));
    let first = versions.keep(&today(&desk)).unwrap();
    desk.edit("g/ruleset.toml", "default = 1", "default = 2");
    desk.write("g/rulebook.md", "New words.");
    let (in_play, second_text) = (today(&desk), text(&desk));
    desk.write("g/ruleset.toml", "half a thought");
    versions.go_back(&first, &in_play).unwrap();
    assert_eq!((text(&desk), desk.path("g/rulebook.md").exists()), (first_text, false));
    assert_eq!(desk.read("g/ruleset.toml.bak"), "half a thought");
    versions.go_back(&versions.find("2").unwrap(), &today(&desk)).unwrap();
    assert_eq!((text(&desk), desk.read("g/rulebook.md")), (second_text, "New words.".into()));
}

#[test]
fn art_is_stored_once_and_only_unused_versions_are_dropped() {
    let desk = desk();
    desk.write("g/a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>");
    let (versions, mut files) = (versions(&desk), 0);
    for bonus in 1..=501 {
        write_game(
            &desk,
            &format!("{}cards.a.image = 'a.svg'", RULES.replace("= 1", &format!("= {bonus}"))),
        );
        let rules = today(&desk);
        let version = versions.keep(&rules).unwrap();
        match bonus {
            2 => drop(versions.name(&version, "Two").unwrap()),
            4 => bot_game(rules, 1, "random", 1)
                .save()
                .write(&desk.path("home/saves/a.json"))
                .unwrap(),
            500 => files = store(&desk).join("files").read_dir().unwrap().count(),
            _ => {}
        }
    }
    let kept = versions.list();
    assert_eq!((files, kept.len()), (502, 450));
    assert_eq!([0, 1, 2].map(|index| kept[index].number), [2, 4, 54]);
    assert_eq!(store(&desk).join("files").read_dir().unwrap().count(), 452);
    assert_eq!(["g@Two", "g@4"].map(|it| total(&desk, it)), [2, 4]);
}

#[test]
fn a_host_keeps_each_state_that_loads() {
    let desk = desk();
    let mut options = Options::new(recipe(&desk));
    options.address.set_port(0);
    (options.save_path, options.versions) = (Some(desk.path("t.json")), Some(desk.path("home")));
    let host = Host::start(options, || ()).unwrap();
    host.set_recipe(recipe(&desk).with_setting("bonus", 3));
    host.stop().unwrap();
    assert_eq!(["g@1", "g@2"].map(|it| total(&desk, it)), [1, 3]);
}

#[test]
fn the_first_format_opens_and_damage_is_named() {
    let desk = desk();
    desk.json("versions g --keep mine");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/studio/version-1");
    let store = store(&desk);
    std::fs::remove_dir_all(&store).unwrap();
    Source::at(&sample).copy_to(&store).unwrap();
    assert_eq!(total(&desk, "g@Sample"), 13);
    Source::at(&sample.with_file_name("result-1")).copy_to(&store.join("results")).unwrap();
    assert_eq!(desk.json("versions g")["versions"][0]["results"][0]["games"], 3);

    let file = store.join("files").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(file, "scratched").unwrap();
    assert!(desk.refusal("check g@Sample").contains("is damaged"));
    std::fs::write(store.join("00000002-0.json"), r#"{ "tilewright_version": 2 }"#).unwrap();
    assert!(desk.refusal("check g@Later").contains("update Tilewright"));
}

fn names(desk: &Desk, game: &str) -> Json {
    let listed = desk.json(&format!("versions {game}"));
    listed["versions"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
}

/// The game has a version, Friday, with a mod and a changed setting. It scores 12, and today's 1.
fn desk_with_friday() -> Desk {
    let desk = desk();
    desk.write("more.toml", "extends = 'g'\nadd.scoring.more.points = 10");
    desk.json("versions g --variant more.toml --set bonus=2 --keep Friday");
    desk
}

#[test]
fn a_version_passes_its_mods_and_settings_to_no_other_ruleset() {
    let desk = desk_with_friday();
    let difference = |rules: &str| {
        let compared = desk.json(&format!("compare {rules} --games 2 --bots random"));
        compared["mean_score"]["difference"].as_f64().unwrap()
    };
    let pairs = [
        "g@Friday --with-rules g",
        "g --with-rules g@Friday",
        "g@Friday --set bonus=2 --with-rules g",
        "g@Friday --with bonus=5",
    ];
    assert_eq!(pairs.map(difference), [-11.0, 11.0, -10.0, 3.0]);

    desk.write("most.toml", "extends = 'g'\nadd.scoring.most.points = 100");
    desk.json("play g@Friday --bots random --save friday.json");
    desk.json("play g --variant most.toml --bots random --save most.json");
    let replayed = |how: &str| desk.json(&format!("replay {how}"))["scores"][0]["total"].clone();
    let replays = [
        "friday.json",
        "friday.json --rules g",
        "most.json --rules g",
        "most.json --rules g@Friday",
    ];
    assert_eq!(replays.map(replayed), [12, 1, 101, 12]);
}

#[test]
fn a_copy_or_a_pack_of_a_version_plays_the_same_with_no_flags() {
    let desk = desk_with_friday();
    desk.write(
        "big/variant.toml",
        "extends = 'g'\nsettings.bonus = 50\nadd.scoring.big.points = 1",
    );
    desk.json("versions g --variant big --set bonus=60 --set scoring.big.points=7 --keep Big");
    std::fs::remove_dir_all(desk.path("big")).unwrap();
    for (name, points) in [("Friday", 12), ("Big", 67)] {
        desk.json(&format!("new {name} --from g@{name}"));
        desk.json(&format!("pack g@{name} --out {name}.tilewright"));
        desk.json(&format!("new {name}-again --from {name}.tilewright"));
        let all = [name.to_owned(), format!("{name}.tilewright"), format!("{name}-again")];
        assert_eq!(all.map(|it| total(&desk, &it)), [points; 3]);
    }
    let compared = desk.json("compare Friday --with-rules g --games 2 --bots random");
    assert_eq!(compared["mean_score"]["difference"], -11.0);
    desk.edit("Friday/ruleset.toml", "[\"more\"]", "[\"mor\"]");
    assert!(desk.refusal("check Friday").contains("ruleset.toml:1"));
}

#[test]
fn a_version_cannot_be_changed_or_named_like_a_number() {
    let desk = desk_with_friday();
    desk.write("a.csv", "id,name\naxe,Axe\n");
    assert!(desk.refusal("import g@Friday a.csv").contains("cannot be changed"));
    assert!(desk.refusal("versions g --keep 1").contains("taken for a version's number"));
}

#[test]
fn a_history_follows_its_game_and_no_other() {
    let desk = desk_with_friday();
    std::fs::rename(desk.path("g"), desk.path("moved")).unwrap();
    assert_eq!(names(&desk, "moved"), json!(["Friday"]));
    assert!(desk.refusal("check g@Friday").contains("there is no ruleset"));
    write_game(&desk, RULES);
    assert_eq!(names(&desk, "g"), json!([]));
    desk.json("versions g --keep Other");
    desk.edit("moved/ruleset.toml", "id = 'g'", "id = 'h'");
    desk.json("versions moved --keep Later");
    assert_eq!(total(&desk, "moved@Friday"), 12);

    // A file manager copies hidden files too.
    for entry in desk.path("moved").read_dir().unwrap().flatten() {
        let name = format!("copy/{}", entry.file_name().display());
        desk.write(&name, std::fs::read(entry.path()).unwrap());
    }
    desk.json("versions copy --set bonus=3 --keep Own");
    let expected =
        [json!(["Other"]), json!(["Friday", "Later"]), json!(["Friday", "Later", "Own"])];
    assert_eq!(["g", "moved", "copy"].map(|game| names(&desk, game)), expected);

    let moved = Recipe::new(Source::at(&desk.path("moved")));
    let history = Versions::of(&moved.ruleset, &desk.path("home"));
    history.go_back(&history.find("Friday").unwrap(), &Ruleset::load(&moved).unwrap()).unwrap();
    assert!(desk.read("moved/ruleset.toml").contains("id = 'g'"));

    std::fs::remove_dir_all(desk.path("moved")).unwrap();
    desk.json("new moved --from moved@Later");
    assert_eq!(names(&desk, "moved")[0], "Friday");
}

#[test]
fn a_history_of_the_first_release_is_found_and_then_follows_its_game() {
    let desk = desk_with_friday();
    std::fs::remove_file(desk.path("g/.tilewright-history")).unwrap();
    std::fs::remove_dir_all(store(&desk).join("about")).unwrap();
    assert_eq!(names(&desk, "g"), json!(["Friday"]));
    std::fs::rename(desk.path("g"), desk.path("moved")).unwrap();
    assert_eq!(total(&desk, "moved@Friday"), 12);
}

#[test]
fn the_first_format_of_a_marked_history_opens() {
    let desk = desk();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/studio");
    let store = desk.path("home/versions/g-0123456789ab");
    Source::at(&samples.join("version-1")).copy_to(&store).unwrap();
    let sample = |name: &str| std::fs::read(samples.join("history-1").join(name)).unwrap();
    desk.write("home/versions/g-0123456789ab/about/game.json", sample("game.json"));
    desk.write("g/.tilewright-history", sample("marker.json"));
    assert_eq!(total(&desk, "g@Sample"), 13);
    let left = versions(&desk).as_left().unwrap();
    assert_eq!((left.edited_mod, &left.recipe.settings["bonus"]), (Some(0), &json!(4)));
}

#[test]
fn programs_that_write_at_once_take_turns() {
    let desk = desk();
    let at_once = |command: &dyn Fn(usize) -> String| {
        let start = |number| desk.command(&command(number)).stdout(Stdio::null()).spawn().unwrap();
        for mut program in Vec::from_iter((0..6).map(start)) {
            assert!(program.wait().unwrap().success());
        }
    };
    at_once(&|number| format!("versions g --keep try-{number}"));
    assert_eq!(names(&desk, "g").as_array().unwrap().len(), 6);
    (0..6).for_each(|it| _ = desk.write(&format!("{it}.csv"), format!("id,name\nc{it},Card\n")));
    at_once(&|number| format!("import g {number}.csv"));
    assert_eq!(tilewright::edit::Catalogue::new(&today(&desk), 1).components().len(), 6);
}

#[test]
fn a_note_stays_with_the_version_that_was_played_and_a_game_set_aside_is_found() {
    let desk = desk();
    let (versions, file) = (versions(&desk), desk.path("table.json"));
    let mut game = bot_game(today(&desk), 1, "random", 1);
    for bonus in 1..=3 {
        write_game(&desk, &RULES.replace("= 1", &format!("= {bonus}")));
        versions.keep(&today(&desk)).unwrap();
        game = game.reload(today(&desk)).unwrap();
        if bonus < 3 {
            game.add_note("Ann", format!("at {bonus}"));
        }
    }
    game.save().write(&file).unwrap();
    versions.note_save(&file).unwrap();
    tilewright::game::SaveFile::claim(&file).unwrap().clear().unwrap();
    let played = versions.played(&versions.list());
    let notes = played.iter().map(|it| (it.version, it.notes.first().map(|note| &*note.text)));
    assert_eq!(Vec::from_iter(notes), [(1, Some("at 1")), (2, Some("at 2")), (3, None)]);
    assert!(played[0].path.ends_with("table.1.json"));
}

#[test]
fn a_host_says_when_it_cannot_keep_a_version_and_keeps_it_once_it_can() {
    let desk = desk();
    let blocker = desk.write("home/versions", "not a folder");
    let mut options = Options::new(recipe(&desk));
    options.address.set_port(0);
    (options.save_path, options.versions) = (Some(desk.path("t.json")), Some(desk.path("home")));
    let (sender, wakes) = std::sync::mpsc::channel();
    let host = Host::start(options, move || _ = sender.send(())).unwrap();
    let wait_until = |is_unkept: bool| {
        let says_so = |it: tilewright::Problem| it.message().contains("not kept as a version");
        while host.status().problem.is_some_and(says_so) != is_unkept {
            wakes.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        }
    };
    wait_until(true);
    std::fs::remove_file(blocker).unwrap();
    wait_until(false);
    assert_eq!(total(&desk, "g@1"), 1);
}

#[test]
fn commands_use_a_linked_sheet_that_was_saved_while_nothing_watched_it() {
    let desk = Desk::new();
    desk.write("cards.csv", "Name,Qty\nAxe,10\n");
    desk.json("new g --from-sheet cards.csv");
    desk.json("import g cards.csv --link");
    let commands = [
        "check g --games 1",
        "pack g --out g.tilewright",
        "rulebook g --out g.html",
        "versions g --keep Now",
    ];
    for (count, command) in (11..).zip(commands) {
        desk.write("cards.csv", format!("Name,Qty\nAxe,{count}\n"));
        let run = desk.run(command);
        assert!(run.stderr.contains("Imported the changes"), "{run:?}");
        assert_eq!(crate::component(&desk, "axe").count, count);
    }
    desk.json("new kept --from g@Now");
    assert_eq!(desk.read("kept/cards.toml"), desk.read("g/cards.toml"));
    desk.write("cards.csv", "Name,Qty\nAxe,many\n");
    assert!(desk.refusal("pack g --out g.tilewright").contains("cards.csv"));
}

#[test]
fn the_labs_results_are_kept_with_their_version_beside_the_figures_of_its_games() {
    let desk = desk();
    desk.json("versions g --keep Friday");
    desk.json("play g --players 1 --bots random --save home/saves/one.json");
    for games in [9, 4] {
        desk.json(&format!("simulate g --players 1 --bots random --games {games}"));
    }
    write_game(&desk, &RULES.replace("= 1", "= 2"));
    desk.json("compare g@Friday --with-rules g --players 1 --bots random --games 5");
    let list = desk.json("versions g --keep Monday");
    let results = |index: usize| list["versions"][index]["results"].as_array().unwrap();
    assert_eq!([results(0).len(), results(1).len()], [1, 1]);
    assert_eq!([&results(0)[0]["games"], &results(1)[0]["games"]], [9, 5]);
    let words = desk.run("versions g").stdout;
    assert!(
        words.contains(" 1 (won), after 1 turn") && words.contains("In the lab: 9 games"),
        "{words}"
    );
}
