//! The names of all that the lab counts under a ruleset.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::lab::PlayedRules;
use crate::lab::aims::AimBounds;
use crate::ruleset::{LuaSource, Node, Ruleset};
use crate::state::Entry;
use crate::{Location, files};

/// Enough of a ruleset to report on it, so that shards can be merged where it is not installed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulesetOutline {
    pub rules: PlayedRules,
    pub categories: Vec<NamedId>,
    pub components: Vec<NamedId>,
    pub awards: Vec<AwardSource>,
    /// For each component, the index of the pile that it starts in.
    #[serde(default)]
    pub homes: Vec<Option<usize>>,
    #[serde(default)]
    pub aims: IndexMap<String, AimBounds>,
    #[serde(default)]
    pub experiment: Option<Experiment>,
    /// For each component, a hash of its entry, by which a comparison sees that it was changed.
    #[serde(default)]
    pub entries: Vec<String>,
}

/// The side games that each deal is played again in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Experiment {
    /// A trial without each component, and then without each of these actions.
    Strength { actions: Vec<String> },
    /// A trial of favouring each category, and then of favouring none.
    Strategies,
    /// A game against one challenger. There is one that insists on each of these actions.
    Checks { actions: Vec<String> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedId {
    pub id: String,
    pub name: String,
}

/// A line of Lua that awards points, or a scoring pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AwardSource {
    file: String,
    line: usize,
    /// The function that it stands in, or the pattern's name.
    function: String,
    /// A pattern's id.
    #[serde(default)]
    pub pattern: Option<String>,
    /// A hash of a pattern's entry.
    #[serde(default)]
    pub entry: String,
}

impl RulesetOutline {
    pub fn of(ruleset: &Ruleset) -> Self {
        let named = |id: &String, name: &String| NamedId { id: id.clone(), name: name.clone() };
        let mut settings: IndexMap<_, _> = ruleset.recipe().settings.clone();
        settings.sort_keys();
        let mut awards: Vec<_> = ruleset.scripts.iter().flat_map(awards_in).collect();
        awards.dedup();
        let patterns = ruleset.patterns.named.iter().filter(|(_, it)| it.award.is_some());
        awards.extend(patterns.filter_map(|(id, pattern)| {
            let node = pattern.node.as_ref()?;
            let (Location { file, line, .. }, entry) = (node.key_location(), hash(ruleset, node));
            let (function, pattern) = (pattern.name.clone(), Some(id.clone()));
            Some(AwardSource { file, line, function, pattern, entry })
        }));
        Self {
            rules: PlayedRules {
                name: ruleset.name().to_owned(),
                variants: ruleset.variants().map(str::to_owned).collect(),
                settings,
                fingerprint: fingerprint(ruleset),
            },
            categories: ruleset.categories().iter().map(|it| named(&it.id, &it.name)).collect(),
            components: ruleset.kinds.iter().map(|(id, kind)| named(id, &kind.name)).collect(),
            awards,
            homes: ruleset.kinds.values().map(|kind| kind.home).collect(),
            aims: IndexMap::new(),
            experiment: None,
            entries: ruleset.kinds.values().map(|it| hash(ruleset, &it.node)).collect(),
        }
    }

    /// How many trials its experiment has.
    pub fn trials(&self) -> usize {
        match &self.experiment {
            None | Some(Experiment::Checks { .. }) => 0,
            Some(Experiment::Strength { actions }) => self.components.len() + actions.len(),
            Some(Experiment::Strategies) => self.categories.len() + 1,
        }
    }

    /// The index of the award that some points came from. A call may run over several lines.
    pub fn award_of(&self, entry: &Entry) -> Option<usize> {
        let at = entry.location.as_ref()?;
        self.awards.iter().rposition(|award| match award.pattern {
            Some(_) => award.pattern == entry.pattern && entry.points != 0,
            None => award.line <= at.line && award.file == at.file,
        })
    }
}

impl AwardSource {
    pub fn named(&self) -> NamedId {
        if let Some(pattern) = &self.pattern {
            return NamedId { id: format!("scoring.{pattern}"), name: self.function.clone() };
        }
        let id = format!("{}:{}", self.file, self.line);
        let name = match self.function.as_str() {
            "" => id.clone(),
            function => format!("{function} ({id})"),
        };
        NamedId { id, name }
    }
}

/// A hash of an entry of the TOML, and of the settings that it names.
fn hash(ruleset: &Ruleset, node: &Node) -> String {
    let settings = Vec::from_iter(ruleset.settings_named_in(node).map(|it| &it.value));
    files::digest(serde_json::json!((node.to_json(), settings)).to_string().as_bytes())
}

fn awards_in(source: &LuaSource) -> impl Iterator<Item = AwardSource> {
    let calls = source.find("award").filter(|&at| matches!(source.token(at.wrapping_sub(1)), ":"));
    calls.map(|at| AwardSource {
        file: source.file.name.clone(),
        line: source.file.locate(source.tokens[at].clone()).line,
        function: function_before(source, at).to_owned(),
        pattern: None,
        entry: String::new(),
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

/// A hash of every file of every layer. It does not depend on how an editor ends lines.
fn fingerprint(ruleset: &Ruleset) -> String {
    let plain = |bytes: &[u8]| match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').replace("\r\n", "\n").into_bytes(),
        Err(_) => bytes.to_vec(),
    };
    let all = ruleset.packages.iter().flat_map(|package| package.files());
    let mut joined = Vec::new();
    for part in all.flat_map(|(name, bytes)| [name.into(), plain(bytes)]) {
        joined.extend((part.len() as u64).to_le_bytes());
        joined.extend(part);
    }
    files::digest(&joined)
}
