//! The names of all that the lab counts under a ruleset.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Location;
use crate::lab::Rules;
use crate::ruleset::{LuaSource, Ruleset};

/// Enough of a ruleset to report on it, so that shards can be merged where it is not installed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub rules: Rules,
    pub categories: Vec<Named>,
    pub components: Vec<Named>,
    pub awards: Vec<Award>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: String,
    pub name: String,
}

/// A line of Lua that awards points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Award {
    file: String,
    line: usize,
    /// The function that it stands in.
    function: String,
}

impl Catalogue {
    pub fn of(ruleset: &Ruleset) -> Self {
        let named = |id: &String, name: &String| Named { id: id.clone(), name: name.clone() };
        let mut settings: IndexMap<_, _> = ruleset.recipe().settings.clone();
        settings.sort_keys();
        let mut awards: Vec<_> = ruleset.scripts.iter().flat_map(awards_in).collect();
        awards.dedup();
        Self {
            rules: Rules {
                name: ruleset.name().to_owned(),
                variants: ruleset.variants().map(str::to_owned).collect(),
                settings,
                fingerprint: fingerprint(ruleset),
            },
            categories: ruleset.categories().iter().map(|it| named(&it.id, &it.name)).collect(),
            components: ruleset.kinds.iter().map(|(id, kind)| named(id, &kind.name)).collect(),
            awards,
        }
    }

    /// The index of the award that was made at a line. A call may run over several lines.
    pub fn award_at(&self, at: &Location) -> Option<usize> {
        self.awards.iter().rposition(|award| award.line <= at.line && award.file == at.file)
    }
}

impl Award {
    pub fn named(&self) -> Named {
        let id = format!("{}:{}", self.file, self.line);
        let name = match self.function.as_str() {
            "" => id.clone(),
            function => format!("{function} ({id})"),
        };
        Named { id, name }
    }
}

fn awards_in(source: &LuaSource) -> impl Iterator<Item = Award> {
    let calls = source.find("award").filter(|&at| matches!(source.token(at.wrapping_sub(1)), ":"));
    calls.map(|at| Award {
        file: source.file.name.clone(),
        line: source.file.locate(source.tokens[at].clone()).line,
        function: function_before(source, at).to_owned(),
    })
}

/// The name of the last function to be declared before a token.
fn function_before(source: &LuaSource, token: usize) -> &str {
    let name_of = |at: usize| match (source.token(at + 1), source.token(at.wrapping_sub(1))) {
        ("(", "=") => Some(at.wrapping_sub(2)),
        ("(", _) => None,
        _ => (at..token).find(|&at| source.token(at + 1) == "("),
    };
    let declarations = (0..token).rev().filter(|&at| source.token(at) == "function");
    declarations.filter_map(name_of).next().map_or("", |at| source.token(at))
}

/// A hash of every file of every layer.
fn fingerprint(ruleset: &Ruleset) -> String {
    let mut hasher = Sha256::new();
    for (name, bytes) in ruleset.packages.iter().flat_map(|package| package.files()) {
        for part in [name.as_bytes(), bytes] {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
    }
    hasher.finalize().iter().take(16).map(|byte| format!("{byte:02x}")).collect()
}
