use serde_json::Value as Json;
use tilewright::ruleset::{Recipe, Ruleset, bundled_names};
use tilewright::scaffold::settings_as_variant;

use crate::support::Desk;

#[test]
fn two_new_mods_work_together_on_every_ruleset() {
    for name in bundled_names() {
        let desk = Desk::new();
        desk.json(&format!("new one --variant-of {name}"));
        desk.json(&format!("new 2nd-mod --variant-of {name}"));
        let rules = format!("{name} --variant one --variant 2nd-mod");
        assert!(desk.json(&format!("test {rules}")).to_string().contains("2nd-mod: The last"));
        let result = desk.json(&format!("play {rules} --players 2 --bots random --seed 1"));
        assert_eq!(result["scores"][1]["categories"]["head_start_one"], 2);
    }
}

#[test]
fn the_commented_lines_of_a_new_mod_work_once_uncommented() {
    let desk = Desk::new();
    desk.json("new mod --variant-of aetherya");
    desk.edit(
        "mod/variant.toml",
        "# settings.scoring.conflict = -2",
        "settings.scoring.conflict = -5",
    );
    desk.edit("mod/variant.toml", "# cards.", "cards.");
    let diff = desk.run("diff aetherya --variant mod").stdout;
    assert!(diff.contains("settings.scoring.conflict: -2 → -5"), "{diff}");
}

#[test]
fn new_sets_up_completion_and_overwrites_nothing() {
    let desk = Desk::new();
    for (folder, flag) in [("game", "--from"), ("mod", "--variant-of")] {
        desk.json(&format!("new {folder} {flag} aetherya"));
        assert!(
            desk.read(&format!("{folder}/.tilewright/places.lua")).contains("[\"kingdom\"] Grid")
        );
        let rules: toml::Table = desk.read(&format!("{folder}/.taplo.toml")).parse().unwrap();
        for rule in rules["rule"].as_array().unwrap() {
            let schema =
                desk.read(&format!("{folder}/{}", rule["schema"]["path"].as_str().unwrap()));
            assert!(serde_json::from_str::<Json>(&schema).unwrap()["properties"].is_object());
        }
        assert!(desk.refusal(&format!("new {folder} {flag} aetherya")).contains("exists already"));
    }
    assert_eq!(desk.run("new both --from aetherya --variant-of aetherya").status, Some(2));
}

#[test]
fn changed_settings_become_a_mod_with_the_same_values() {
    let desk = Desk::new();
    let base = Recipe::find("aetherya").unwrap().with_variant("advanced").unwrap();
    let changed = (base.clone().with_setting("gems.price", 3))
        .with_setting("dragons.values", vec![1, 2])
        .with_setting("cards.elf.likes.forest", 4);
    let (changed, file) = (Ruleset::load(&changed).unwrap(), desk.path("mine.toml"));
    settings_as_variant(&changed, "My \"rules\"", &file).unwrap();
    let modded = Ruleset::load(&base.with_variant(file.to_str().unwrap()).unwrap()).unwrap();
    assert!(modded.settings().map(|it| &it.value).eq(changed.settings().map(|it| &it.value)));
    assert!(desk.refusal("check aetherya --variant mine.toml").contains("requires"));
    assert!(settings_as_variant(&changed, "Again", &file).is_err());
}
