//! Ways to damage a good file, for the property tests of every reader.
//!
//! `PROPTEST_CASES=20000 cargo test damaged` turns those into a longer search.

use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn config() -> Config {
    seeded(std::env::var("PROPTEST_CASES").map_or(120, |cases| cases.parse().unwrap()))
}

const WORDS: [&str; 24] = [
    "",
    "0",
    "-1",
    "1.5",
    "65536",
    "99999999999",
    "1e308",
    "nan",
    "true",
    "nil",
    "\"\"",
    "\"é\"",
    "[]",
    "{}",
    "[[1]]",
    "[0, 0]",
    "game",
    "player",
    "deck",
    "board",
    "member",
    "\n",
    ".",
    "=",
];

/// Replaces one word or sign, or copies another one over it.
pub fn damaged(text: &str, at: Index, with: Index) -> String {
    let words: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let chosen = at.index(words.len());
    let (word, pool) =
        (words[chosen], [&WORDS[..], &WORDS, &[words[with.index(words.len())]; 24]].concat());
    let sign = word.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    [&words[..chosen].concat(), *with.get(&pool), sign, &words[chosen + 1..].concat()].concat()
}

/// Replaces one value, at any depth.
pub fn damaged_json(json: &Json, at: Index, with: Index) -> Json {
    fn pointers(json: &Json, path: String, all: &mut Vec<String>) {
        match json {
            Json::Array(items) => items
                .iter()
                .enumerate()
                .for_each(|(n, item)| pointers(item, format!("{path}/{n}"), all)),
            Json::Object(entries) => {
                entries.iter().for_each(|(key, item)| pointers(item, format!("{path}/{key}"), all));
            }
            _ => {}
        }
        all.push(path);
    }
    let (mut json, mut all) = (json.clone(), Vec::new());
    pointers(&json, String::new(), &mut all);
    let odd = [
        json!(null),
        json!(0),
        json!(-1),
        json!(u64::MAX),
        json!(1.5),
        json!(""),
        json!("elf"),
        json!("board/32767,-32768/r1"),
        json!([]),
        json!({}),
    ];
    if let Some(value) = json.pointer_mut(&all[at.index(all.len())]) {
        *value = with.get(&odd).clone();
    }
    json
}
