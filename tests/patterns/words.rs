//! The files that are made from the language: the examples' sentences, and the reference.

use crate::orchard::table;
use crate::published::{CASES, rule_with_quest};
use crate::support::{bundled, repository};

/// With `UPDATE_DOCS=1`, writes the file.
fn assert_current(path: &str, text: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(repository(path), text).unwrap();
    }
    let stored = std::fs::read_to_string(repository(path)).unwrap().replace("\r\n", "\n");
    assert!(
        stored == text,
        "{path} is stale: run the tests with UPDATE_DOCS=1, and read the change"
    );
}

#[test]
fn every_example_words_itself() {
    let mut words = String::new();
    for game in ["aetherya", "hunters-gatherers"] {
        for folder in ["patterns", "effects"] {
            let files = repository(&format!("rulesets/{game}/{folder}")).read_dir().unwrap();
            let paths = Vec::from_iter(files.map(|it| it.unwrap().path()));
            let mut mods = Vec::from_iter(paths.iter().filter_map(|it| it.file_stem()?.to_str()));
            mods.sort_unstable();
            let ruleset = bundled(game, &mods);
            let rules: Vec<_> = match folder {
                "patterns" => ruleset.patterns().collect(),
                _ => ruleset.effects().collect(),
            };
            words.extend(rules.iter().map(|it| format!("{}: {}\n", it.id, it.text)));
        }
    }
    for (keys, ..) in CASES {
        let (engine, _) = table(&rule_with_quest(keys), "", &[""]).unwrap();
        words.extend(engine.ruleset().patterns().map(|it| format!("orchard: {}\n", it.text)));
    }
    assert_current("tests/patterns/words.txt", &words);
}

#[test]
fn the_reference_lists_the_keys_as_they_are_declared() {
    assert_current("docs/keys.md", &tilewright::manual::key_reference());
}
