//! The rulesets that are built into the program.

use include_dir::{Dir, include_dir};

use super::Source;

const STARTERS: &str = "starters";

static RULESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rulesets");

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
    RULESETS.get_file(path).map(include_dir::File::contents)
}

/// The names of the files and folders directly inside a folder, sorted.
pub(super) fn children(path: &str) -> Vec<String> {
    let folder = if path.is_empty() { Some(&RULESETS) } else { RULESETS.get_dir(path) };
    let entries = folder.map(Dir::entries).unwrap_or_default();
    let names = entries.iter().filter_map(|entry| entry.path().file_name()?.to_str());
    let mut names: Vec<_> = names.map(str::to_owned).collect();
    names.sort();
    names
}
