//! Scenarios: a moment of a game, and what the rules should say about it.
//!
//! A scenario runs under the rules of the folder that it is in. A variant changes rules on purpose,
//! so switching one on adds its scenarios and leaves the base game's as they were.

mod expect;
mod keys;
mod record;
mod shelf;
mod stage;

use std::sync::Arc;

pub(super) use keys::{FORMAT, ScenarioFile};
pub use record::write_scenario;
use shelf::Shelf;
use stage::Stage;

use crate::Problem;
use crate::files::TextFile;
use crate::ruleset::{Node, Ruleset, Source};

/// How one scenario went.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenarioResult {
    /// Its name, after that of its variant; or the name of a file that could not be read.
    pub name: String,
    /// The first thing that was not as it expects.
    pub failure: Option<Problem>,
}

/// Runs the scenarios of a ruleset, of the variants beside it, and of those that are switched on.
///
/// The recipe's changed settings apply to every scenario that does not fix them itself.
pub fn run_scenarios(ruleset: &Arc<Ruleset>) -> Vec<ScenarioResult> {
    let mut stage = Stage::new(ruleset);
    let mut results = Vec::new();
    for shelf in Shelf::all(ruleset) {
        for name in shelf.file_names() {
            let ran = shelf.read(&name).and_then(|file| run_file(&mut stage, &shelf, &file));
            match ran {
                Ok(ran) => results.extend(ran),
                Err(problem) => results
                    .push(ScenarioResult { name: shelf.title(&name), failure: Some(problem) }),
            }
        }
    }
    results
}

fn run_file(
    stage: &mut Stage,
    shelf: &Shelf,
    file: &Arc<TextFile>,
) -> crate::Result<Vec<ScenarioResult>> {
    let tree = Node::parse(file)?;
    let scenarios = ScenarioFile::read(&tree)?.scenario;
    let run = |(scenario, node): (&keys::Scenario, &Node)| {
        let staged = stage.rules(shelf.variant.as_ref(), scenario, node);
        let checked = staged.and_then(|rules| {
            expect::check(rules.play(scenario, node), scenario, node.near("expect"))
        });
        let failure = checked.err().map(|problem| problem.at(node.near("name").location()));
        ScenarioResult { name: shelf.title(&scenario.name), failure }
    };
    Ok(scenarios.iter().zip(tree.near("scenario").items()).map(run).collect())
}

/// What `--variant` calls a variant.
fn variant_id(variant: &Source) -> String {
    crate::ruleset::Package::of_variant(variant).id
}
