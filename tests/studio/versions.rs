//! Keeping the states of a game's rules, and having them again.

use std::path::{Path, PathBuf};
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

    let file = store.join("files").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(file, "scratched").unwrap();
    assert!(desk.refusal("check g@Sample").contains("is damaged"));
    std::fs::write(store.join("00000002-0.json"), r#"{ "tilewright_version": 2 }"#).unwrap();
    assert!(desk.refusal("check g@Later").contains("update Tilewright"));
}
