//! The rulesets that are built into the program.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use super::Source;

const STARTERS: &str = "starters";

/// A debug build reads this folder as it starts, so a saved rule needs no rebuild.
#[derive(rust_embed::Embed)]
#[folder = "rulesets"]
struct Folder;

static FILES: LazyLock<BTreeMap<String, Cow<'static, [u8]>>> = LazyLock::new(|| {
    Folder::iter().filter_map(|path| Some((path.to_string(), Folder::get(&path)?.data))).collect()
});

/// The names of the bundled rulesets.
pub fn bundled_names() -> Vec<String> {
    children("").into_iter().filter(|name| name != STARTERS).collect()
}

/// The ways to play that a new game can start from: each bundled ruleset, with what it is offered as.
pub fn starters() -> Vec<(Source, String)> {
    let ways =
        file(&format!("{STARTERS}/ways.toml")).and_then(|bytes| toml::from_slice(bytes).ok());
    let ways: indexmap::IndexMap<String, String> = ways.unwrap_or_default();
    ways.into_iter().map(|(path, title)| (Source::Bundled(path), title)).collect()
}

pub(super) fn file(path: &str) -> Option<&'static [u8]> {
    FILES.get(path).map(|bytes| &**bytes)
}

/// The names of the files and folders directly inside a folder, sorted.
pub(super) fn children(path: &str) -> Vec<String> {
    let path = path.trim_end_matches('/');
    let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
    let inside = FILES.keys().filter_map(|file| file.strip_prefix(&prefix)?.split('/').next());
    BTreeSet::from_iter(inside).into_iter().map(str::to_owned).collect()
}
