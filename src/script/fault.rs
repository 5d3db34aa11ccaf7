//! Turns Luau's errors into problems at the designer's own line, in the designer's words.

use super::vm::{Failure, ScriptLine};
use crate::files::TextFile;
use crate::ruleset::Ruleset;
use crate::{Location, Problem, limits};

/// Parts of Luau's messages, each with the likely fix.
const HINTS: [(&str, &str); 7] = [
    ("never finishes", "look for a loop that never ends"),
    ("stack overflow", "look for a rule that calls itself without end"),
    ("attempt to index nil", "the value before the dot is nil: is a cell or pile empty?"),
    ("attempt to call a nil", "there is no such function: check its spelling"),
    ("attempt to perform arithmetic", "one of these values is not a number"),
    ("attempt to compare", "one of these values is not a number"),
    ("attempt to iterate", "write the loop with ipairs(list) or pairs(table)"),
];

pub(super) const REMEMBER_HELP: &str = "rules remember nothing between calls: use a local of this \
    function, or declare [variables.name] in the TOML and use game.vars.name; to change a list or \
    map there, assign a changed table.clone of it";

/// `raised` is the last error that a native function raised, in full.
pub(super) fn explain(ruleset: &Ruleset, raised: Option<Problem>, failure: Failure) -> Problem {
    let location = failure.site.and_then(|site| locate(ruleset, &site));
    let (_, message) = split_site(&failure.message);
    // Calls that pass through Rust and back fill a stack that leaves no room to say so.
    let message = if message == "error in error handling" { "stack overflow" } else { message };
    let problem = match raised {
        Some(raised) if raised.message() == message => raised,
        _ if failure.out_of_memory => {
            let megabytes = limits::LUA_BYTES >> 20;
            Problem::new(format!("this rule passed the limit of {megabytes} MB of memory"))
                .with_help("look for a list or text that grows without end")
        }
        _ if message.contains("readonly table") || message.contains("table is readonly") => {
            Problem::new("this cannot be changed once the rules have loaded")
                .with_help(REMEMBER_HELP)
        }
        _ => match HINTS.iter().find(|(part, _)| message.contains(part)) {
            Some((_, help)) => Problem::new(shortened(message)).with_help(*help),
            None => Problem::new(shortened(message)),
        },
    };
    let is_runaway = failure.out_of_memory || failure.out_of_time;
    (if is_runaway { problem.runaway() } else { problem }).at(location)
}

/// Cuts text from a rule to the length that is stored and shown.
pub(super) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(limits::TEXT_BYTES)]
}

/// The error for a table whose entries with names, or after a gap, would be passed over.
#[cold]
pub(super) fn not_a_list(what: &str) -> Problem {
    Problem::new(format!("{what} must be a list, but this table has keys of its own, or gaps"))
        .with_help("write { first, second }, or add each with table.insert(list, value)")
}

pub(super) fn locate(ruleset: &Ruleset, site: &ScriptLine) -> Option<Location> {
    Some(ruleset.scripts.get(site.script)?.file.line(site.line))
}

pub(super) fn syntax_problem(file: &TextFile, error: mlua::Error) -> Problem {
    let mlua::Error::SyntaxError { message, .. } = error else { return error.into() };
    let (line, message) = split_site(&message);
    // The end of a file is no line at which anything can be seen.
    let line = line.unwrap_or(1).min(file.text.trim_end().lines().count());
    let problem = TextFile::syntax_problem(message, file.line(line));
    match problem.help() {
        None if message.contains("Expected 'end'") => {
            problem.with_help("an \"end\" is missing above")
        }
        _ => problem,
    }
}

/// Splits "chunk:12: message" into its line and its message.
fn split_site(text: &str) -> (Option<usize>, &str) {
    let parts = text.split_once(": ").and_then(|(site, message)| {
        let (chunk, line) = site.split_once(':')?;
        let is_ours = chunk == "tilewright" || ScriptLine::script_number(chunk).is_some();
        Some((line.parse().ok().filter(|_| is_ours)?, message))
    });
    parts.map_or((None, text), |(line, message)| (Some(line), message))
}

impl From<mlua::Error> for Problem {
    fn from(error: mlua::Error) -> Self {
        Self::new(format!("Lua failed: {error}"))
    }
}
