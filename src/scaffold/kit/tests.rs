//! Keeps the API, its definitions and its reference pages in step.

use std::collections::BTreeSet;
use std::path::Path;

use indexmap::IndexMap;

use super::{DEFINITIONS, schemas};
use crate::ruleset::kind::built_in_keys;
use crate::ruleset::reserved::{self, HOOKS};
use crate::ruleset::{COMPONENT_SECTIONS, Recipe, Ruleset, Source};
use crate::script::{ACTION_KEYS, Engine, ObjectClass, PHASE_KEYS};

const MARKER: &str =
    "<!-- The rest of this page is made from src/scaffold/kit/tilewright.lua. -->\n";
const STANDARD_LUA: &str = "assert bit32 error getmetatable ipairs math next pairs pcall print \
    rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type \
    unpack utf8 xpcall __each";

#[derive(Default)]
struct ApiSection {
    about: String,
    parent: Option<&'static str>,
    /// The type and description of each member.
    members: IndexMap<&'static str, (&'static str, &'static str)>,
}

fn sections() -> IndexMap<&'static str, ApiSection> {
    let mut sections = IndexMap::from([("Globals", ApiSection::default())]);
    let (mut about, mut global_type) = ("", None);
    for line in DEFINITIONS.lines() {
        if let Some(class) = line.strip_prefix("---@class ") {
            let (name, parent) =
                class.split_once(": ").map_or((class, None), |(a, b)| (a, Some(b)));
            sections
                .insert(name, ApiSection { about: about.into(), parent, ..ApiSection::default() });
        } else if let Some(field) = line.strip_prefix("---@field ").filter(|f| !f.starts_with('['))
        {
            let (name, rest) = field.split_once(' ').unwrap();
            let member = rest.split_once(" # ").expect("every field has a description");
            sections.last_mut().unwrap().1.members.insert(name.trim_end_matches('?'), member);
        } else if let Some(written) = line.strip_prefix("---@type ") {
            global_type = Some(written);
        } else if let Some(text) = line.strip_prefix("---") {
            about = text;
        } else if let Some(written) = global_type.take() {
            sections[0].members.insert(line.split_once(" = ").unwrap().0, (written, about));
        }
    }
    sections
}

fn defined(name: &str) -> BTreeSet<&'static str> {
    let section = &sections()[name];
    let inherited = section.parent.map(defined).unwrap_or_default();
    section.members.keys().copied().chain(inherited).collect()
}

fn page(name: &str) -> (std::path::PathBuf, String) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name);
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    (path, text)
}

#[test]
fn the_definitions_have_exactly_the_members_of_the_api() {
    for class in ObjectClass::ALL {
        assert_eq!(defined(&class.name()), class.members().collect(), "{class:?}");
    }
    assert_eq!(defined("Rules"), HOOKS.into());
    assert_eq!(defined("Phase"), PHASE_KEYS.into());
    assert_eq!(defined("Action"), ACTION_KEYS.into());
}

#[test]
fn the_definitions_have_exactly_the_globals_that_lua_lacks() {
    let (prelude, objects) = (
        include_str!("../../script/engine/prelude.lua"),
        include_str!("../../script/mirror/objects.rs"),
    );
    let table = prelude.split_once("local globals = {").unwrap().1.split_once("\n}").unwrap().0;
    let listed = table.lines().filter_map(|line| Some(line.trim().split_once(" = ")?.0));
    let after = |text: &'static str, start, end| {
        text.split(start).skip(1).map(move |rest: &str| rest.split_once(end).unwrap().0)
    };
    let added =
        after(prelude, "function globals.", '(').chain(after(objects, "globals.raw_set(\"", '"'));
    let added =
        added.chain(after(include_str!("../../script/engine/scoring.lua"), "host.globals.", ' '));
    let is_own =
        |name: &&str| !name.contains('.') && !STANDARD_LUA.split(' ').any(|it| it == *name);
    let actual: BTreeSet<_> = listed.chain(added).filter(is_own).collect();
    assert_eq!(defined("Globals").into_iter().filter(is_own).collect::<BTreeSet<_>>(), actual);
}

#[test]
fn every_name_added_since_format_1_is_a_designers_own_in_the_sample() {
    const GLOBALS: &str = "rules phases settings kinds wrap replace bit32";
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/safety/samples/own-names");
    let ruleset = Ruleset::load(&Recipe::new(Source::at(&folder))).unwrap();
    let engine = Engine::new(ruleset, 2).unwrap();
    let state = engine.start(0).unwrap();
    let expect = |code: String, value: &str, advice: String| {
        let found = engine.inspect(&state, &code).ok();
        assert_eq!(found.as_deref(), Some(value), "in {}, {advice}", folder.display());
    };
    let added = |class: ObjectClass, old: &[&str]| {
        assert!(old.iter().all(|name| class.members().any(|member| member == *name)));
        class.members().filter(|name| !old.contains(name)).collect::<Vec<_>>()
    };

    let of_game = added(ObjectClass::Game, &reserved::GAME_MEMBERS);
    for name in of_game.into_iter().chain(added(ObjectClass::Player, &reserved::PLAYER_MEMBERS)) {
        let owner = match engine.ruleset().places.get(name) {
            Some(place) if place.per_player => "player",
            _ => "game",
        };
        expect(format!("{owner}.{name}.id"), name, format!("add the pile {name}"));
    }
    let keys = COMPONENT_SECTIONS.into_iter().flat_map(built_in_keys);
    let keys = keys.filter(|key| !reserved::COMPONENT_KEYS.contains(key));
    for name in keys.chain(added(ObjectClass::Card, &reserved::CARD_MEMBERS)) {
        let advice = format!("declare the field {name}, and give the token {name} = -7");
        expect(format!("game.stock.top.{name}"), "-7", advice);
    }
    let is_added = |name: &&str| !name.contains('.') && !GLOBALS.split(' ').any(|it| it == *name);
    for name in defined("Globals").into_iter().filter(is_added) {
        expect(name.to_owned(), "own", format!("set the global {name} to \"own\""));
    }
}

fn signature(name: &str, written: &str) -> String {
    let Some(rest) = written.strip_prefix("fun(") else { return format!("{name}: {written}") };
    match rest.strip_prefix("self: ") {
        Some(rest) => {
            let arguments = rest.trim_start_matches(char::is_alphabetic).trim_start_matches(", ");
            format!(":{name}({arguments}")
        }
        None => format!("{name}({rest}"),
    }
}

fn reference() -> String {
    let mut text = String::new();
    for (name, ApiSection { about, parent, members }) in sections() {
        let parent = parent.map(|it| format!(" It has all that a {it} has.")).unwrap_or_default();
        let about = if about.is_empty() { about } else { format!("{about}{parent}\n\n") };
        text += &format!("\n## {name}\n\n{about}| name | meaning |\n|---|---|\n");
        for (name, (written, about)) in members {
            text += &format!("| `{}` | {about} |\n", signature(name, written).replace('|', "\\|"));
        }
    }
    text
}

#[test]
fn the_reference_page_is_made_from_the_definitions() {
    let (path, text) = page("lua-api.md");
    let wanted = format!("{}{MARKER}{}", text.split_once(MARKER).unwrap().0, reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, wanted).unwrap();
    } else {
        assert!(text == wanted, "docs/lua-api.md is stale: run this test with UPDATE_DOCS=1");
    }
}

#[test]
fn the_toml_page_names_every_key_of_the_schemas() {
    let text = page("toml.md").1 + &page("patterns.md").1 + &page("keys.md").1;
    for (name, schema) in schemas::all() {
        let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
        let keys =
            tables.filter_map(|table| table["properties"].as_object()).flat_map(|it| it.keys());
        for key in keys {
            let is_named =
                text.contains(&format!("`{key}`")) || text.contains(&format!("`[[{key}]]`"));
            assert!(is_named, "docs/toml.md lacks `{key}`, of the {name} schema");
        }
    }
}
