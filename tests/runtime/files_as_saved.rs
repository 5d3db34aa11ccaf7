//! Files as people's editors save them give the same result as clean ones.

use tilewright::ruleset::Ruleset;

use crate::play::{one_action, small_game};
use crate::support::Desk;

type Encode = fn(&str) -> Vec<u8>;

const ENCODINGS: [Encode; 5] = [
    |text| format!("\u{feff}{text}").into_bytes(),
    |text| text.replace('\n', "\r\n").into_bytes(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
];

#[test]
fn every_encoding_reads_alike_and_survives_keeping_a_setting() {
    let desk = Desk::new();
    let setting = "[settings.size]\ndefault = 3 # Größe\nrange = [0, 9]\nabout = 'Forêt'";
    let recipe = small_game(&desk, setting, &one_action("-- é", "print('Größe', settings.size)"));
    let (toml, lua) = (desk.read("game/ruleset.toml"), desk.read("game/rules.lua"));
    for encode in ENCODINGS {
        desk.write("game/ruleset.toml", encode(&toml));
        desk.write("game/rules.lua", encode(&lua));
        assert_eq!(desk.run("play game --save game.json").stderr, "game/rules.lua:2: Größe  3\n");
        assert_eq!(Ruleset::load(&recipe).unwrap().setting("size").unwrap().about, "Forêt");
        desk.write("game.json", encode(&desk.read("game.json")));
        assert_eq!(desk.json("replay game.json")["finished"], true);
        std::fs::remove_file(desk.path("game.json")).unwrap();
        crate::support::keep_setting(&recipe, "size", 7).unwrap();
        assert_eq!(
            std::fs::read(desk.path("game/ruleset.toml")).unwrap(),
            encode(&toml.replace("= 3", "= 7"))
        );
    }
}

#[test]
fn one_accent_in_a_windows_encoding_is_read_and_any_other_letter_can_join_it() {
    let desk = Desk::new();
    let toml = "[settings.motto]\ndefault = 'a'\nchoices = ['a', \"\\u0141\"]\nabout = 'Château'";
    let recipe = small_game(&desk, toml, "");
    let toml = desk.read("game/ruleset.toml");
    desk.write("game/ruleset.toml", encoding_rs::WINDOWS_1252.encode(&toml).0);
    assert_eq!(Ruleset::load(&recipe).unwrap().setting("motto").unwrap().about, "Château");
    crate::support::keep_setting(&recipe, "motto", "Ł").unwrap();
    assert!(desk.read("game/ruleset.toml").contains("Château"));
}

#[test]
fn a_file_that_is_not_plain_text_is_refused_at_its_line() {
    let desk = Desk::new();
    small_game(&desk, "", "");
    // PowerShell appends UTF-16 to any file, and the second has one byte that is not UTF-8.
    for bytes in [&b"-- a\n-\0-\0"[..], b"\xef\xbb\xbf-- \xc3\xa9\n-- \xe9"] {
        desk.write("game/rules.lua", bytes);
        let message = desk.refusal("play game");
        assert!(message.contains("rules.lua:2") && message.contains("UTF-8"), "{message}");
    }
}

#[test]
fn backups_and_odd_folder_names_change_nothing() {
    let desk = Desk::new();
    desk.copy("hunters-gatherers", "Mes jeux/Jäger & Sammler");
    for backup in [
        "tiles - Copy.toml",
        "rules.lua~",
        ".#rules.lua",
        "rules.lua.bak",
        "variants/.#x.toml",
        "variants/old.toml~",
    ] {
        desk.write(&format!("Mes jeux/Jäger & Sammler/{backup}"), "broken [");
    }
    let output = desk
        .command("play --json --variant edition-2020")
        .arg("Mes jeux/Jäger & Sammler")
        .output()
        .unwrap();
    assert_eq!(
        output.stdout,
        desk.run("play hunters-gatherers --json --variant edition-2020").stdout.as_bytes()
    );
}

#[test]
fn an_ending_may_be_in_capitals() {
    let desk = Desk::new();
    desk.write("home/mods/Feuds.TOML", "extends = 'aetherya'\nsettings.scoring.conflict = -6");
    let expected = desk.json("play aetherya --set scoring.conflict=-6");
    for name in ["Feuds", "home/mods/Feuds.TOML"] {
        assert_eq!(desk.json(&format!("play aetherya --variant {name}")), expected);
    }
}

#[test]
fn an_empty_file_of_positions_is_no_success() {
    let desk = Desk::new();
    desk.write("none.jsonl", "\n");
    assert!(desk.refusal("score aetherya none.jsonl").contains("holds no position"));
}
