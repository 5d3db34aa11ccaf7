//! Scenarios: a moment of a game, and what the rules should say about it.
//!
//! A scenario runs under the rules of the folder that it is in. A variant changes rules on purpose,
//! so switching one on adds its scenarios and leaves the base game's as they were.

mod expect;
mod keys;
mod positions;
mod record;
mod shelf;
mod stage;
mod table;

use std::cmp::Reverse;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) use keys::{FORMAT, ScenarioFile};
pub use positions::{Position, ScoredPosition};
pub use record::write_scenario;
use shelf::ScenarioFolder;
use stage::ScenarioStage;

use crate::files::{self, TextFile};
use crate::ruleset::edit::toml_text;
use crate::ruleset::{Node, Ruleset, Source};
use crate::{Problem, limits};

/// How one scenario went.
#[derive(Clone, Debug, PartialEq)]
pub struct ScenarioResult {
    /// Its name, after that of its variant; or the name of a file that could not be read.
    pub name: String,
    /// The first thing that was not as it expects.
    pub failure: Option<Problem>,
    /// Each expected value that differs: its file, where it stands, and what the rules give.
    amendments: Vec<(PathBuf, Range<usize>, String)>,
}

impl ScenarioResult {
    /// Whether it failed on values that [`accept_results`] can write into its file.
    pub fn can_be_accepted(&self) -> bool {
        !self.amendments.is_empty()
    }
}

/// Has each scenario expect the scores, facts and winners that the rules now give.
pub fn accept_results(ruleset: &Arc<Ruleset>) -> crate::Result<()> {
    let mut all = Vec::from_iter(run_scenarios(ruleset).into_iter().flat_map(|it| it.amendments));
    // From the end of each file, so that the places before stay where they are.
    all.sort_by_key(|(path, span, _)| (path.clone(), Reverse(span.start)));
    for amendments in all.chunk_by(|a, b| a.0 == b.0) {
        let file = TextFile::read(&amendments[0].0, limits::FILE_BYTES)?;
        let mut text = file.text.clone();
        for (path, span, value) in amendments {
            let changed = || Problem::new(format!("{} has changed meanwhile", path.display()));
            text.get(span.clone()).ok_or_else(changed)?;
            text.replace_range(span.clone(), value);
        }
        files::write(&amendments[0].0, file.encode(&text))?;
    }
    Ok(())
}

/// Runs the scenarios of a ruleset, of the variants beside it, and of those that are switched on.
///
/// The recipe's changed settings apply to every scenario that does not fix them itself.
pub fn run_scenarios(ruleset: &Arc<Ruleset>) -> Vec<ScenarioResult> {
    let mut stage = ScenarioStage::new(ruleset);
    let mut results = Vec::new();
    for shelf in ScenarioFolder::all(ruleset) {
        for name in shelf.file_names() {
            let ran = shelf.read(&name).and_then(|file| run_file(&mut stage, &shelf, &file));
            match ran {
                Ok(ran) => results.extend(ran),
                Err(problem) => {
                    let (name, failure) = (shelf.title(&name), Some(problem));
                    results.push(ScenarioResult { name, failure, amendments: Vec::new() });
                }
            }
        }
    }
    results
}

fn run_file(
    stage: &mut ScenarioStage,
    shelf: &ScenarioFolder,
    file: &Arc<TextFile>,
) -> crate::Result<Vec<ScenarioResult>> {
    let tree = Node::parse(file)?;
    let scenarios = ScenarioFile::read(&tree)?.scenario;
    let run = |(scenario, node): (&keys::Scenario, &Node)| {
        let staged = stage.rules(shelf.variant.as_ref(), scenario, node);
        let mut misses = expect::Misses::default();
        let checked = staged.and_then(|rules| {
            expect::check(rules.play(scenario, node), scenario, node.near("expect"), &mut misses)
        });
        let amendments = misses.0.iter().filter_map(|(origin, found, _)| {
            // No player can be expected to act once the game is over.
            let value = toml_text(found).ok().filter(|_| found != "nobody")?;
            Some((origin.file.path.clone()?, origin.span.clone(), value))
        });
        let amendments = amendments.collect();
        let failure = misses.0.into_iter().next().map(|miss| miss.2).or(checked.err());
        let failure = failure.map(|problem| problem.at(node.near("name").location()));
        ScenarioResult { name: shelf.title(&scenario.name), failure, amendments }
    };
    Ok(scenarios.iter().zip(tree.near("scenario").items()).map(run).collect())
}

/// What `--variant` calls a variant.
fn variant_id(variant: &Source) -> String {
    crate::ruleset::Package::of_variant(variant).id
}
