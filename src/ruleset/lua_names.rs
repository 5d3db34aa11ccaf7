//! Finds the names of rules in Lua without running it.

use crate::Location;
use crate::ruleset::LuaSource;

/// A `rules.name` in a Lua file.
pub(crate) struct Mention<'a> {
    pub name: &'a str,
    /// Whether the rule is written here, and not used.
    pub defines: bool,
    source: &'a LuaSource,
    at: usize,
}

impl Mention<'_> {
    pub fn location(&self) -> Location {
        locate(self.source, self.at)
    }
}

pub(crate) fn rule_mentions(source: &LuaSource) -> impl Iterator<Item = Mention<'_>> {
    globals(source, "rules").filter(|at| source.token(at + 1) == ".").map(|at| Mention {
        name: source.token(at + 2),
        defines: before(source, at) == "function" || source.token(at + 3) == "=",
        source,
        at: at + 2,
    })
}

/// Where a name stands by itself, and is neither text nor a key of something else.
pub(crate) fn globals<'a>(source: &'a LuaSource, name: &'a str) -> impl Iterator<Item = usize> {
    source
        .find(name)
        .filter(move |&at| source.token(at) == name && !matches!(before(source, at), "." | ":"))
}

pub(crate) fn before(source: &LuaSource, at: usize) -> &str {
    at.checked_sub(1).map_or("", |before| source.token(before))
}

pub(crate) fn locate(source: &LuaSource, at: usize) -> Location {
    source.file.locate(source.tokens.get(at).cloned().unwrap_or_default())
}

/// The text of a token that is in quotes.
pub(crate) fn quoted(token: &str) -> Option<&str> {
    token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}
