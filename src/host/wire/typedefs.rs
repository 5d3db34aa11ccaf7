//! Writes the types of `page/wire.js` from those in Rust, so that the page is checked against them.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::{Hello, Message, Request};

const HEADING: &str = "\
// The JSON that passes between the table and this page. Do not edit it here: it is written from
// the types in src/host/wire by `UPDATE_DOCS=1 cargo test --lib`.
";

/// The TypeScript of each type that it has visited, and of all that those hold, by name.
struct Typedefs(Config, BTreeMap<String, String>);

impl TypeVisitor for Typedefs {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_named = T::output_path().is_some();
        if is_named && self.1.insert(T::ident(&self.0), T::inline(&self.0)).is_none() {
            T::visit_dependencies(self);
        }
    }
}

/// The fields' own comments would end the comment that holds the type.
fn typedef((name, text): (&String, &String)) -> String {
    let code = text.split("/**").map(|part| part.split_once("*/").map_or(part, |(_, code)| code));
    let words = Vec::from_iter(code.flat_map(str::split_whitespace)).join(" ");
    let lines = words.replace(", }", " }").replace(" | { \"", "\n *   | { \"");
    format!("\n/**\n * @typedef {{{lines}}} {name}\n */\n")
}

#[test]
fn the_pages_types_are_those_of_the_table() {
    let mut types = Typedefs(Config::new().with_large_int("number"), BTreeMap::new());
    types.visit::<Hello>();
    types.visit::<Request>();
    types.visit::<Message<'static>>();
    let wanted =
        format!("{HEADING}{}\nexport {{}};\n", String::from_iter(types.1.iter().map(typedef)));

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/host/page/wire.js");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &wanted).unwrap();
    }
    let text = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(text == wanted, "src/host/page/wire.js is stale: run this test with UPDATE_DOCS=1");
}
