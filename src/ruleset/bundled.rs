//! The rulesets that are built into the program.

use include_dir::{Dir, include_dir};

static RULESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rulesets");

/// The names of the bundled rulesets.
pub fn bundled_names() -> Vec<String> {
    children("")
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
