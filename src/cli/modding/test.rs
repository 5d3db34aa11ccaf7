use std::process::ExitCode;

use clap::Args;
use serde_json::json;
use tilewright::scenario;
use tilewright::scenario::ScenarioResult;
use tilewright::script::Engine;
use tilewright::{Problem, Result};

use crate::cli::options::RulesArgs;
use crate::cli::output::{Output, note};

#[derive(Debug, Args)]
pub struct Test {
    #[command(flatten)]
    rules: RulesArgs,
}

impl Test {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        // Broken rules are one error, and not one for each scenario.
        Engine::new(ruleset.clone(), *ruleset.players().start())?;
        let results = scenario::run_scenarios(&ruleset);
        let mut failed = 0;
        for ScenarioResult { name, failure, .. } in &results {
            if let Some(failure) = failure {
                note(format!("Failed: {name}"));
                Output { json: false }.problem(failure);
                failed += 1;
            }
        }
        let passed = results.len() - failed;
        let as_json = |result: &ScenarioResult| json!({ "name": result.name, "failure": result.failure.as_ref().map(Problem::summary) });
        let scenarios: Vec<_> = results.iter().map(as_json).collect();
        output.result(
            &json!({ "passed": passed, "failed": failed, "scenarios": scenarios }),
            || match results.len() {
                0 => format!("{} has no scenarios. They go in scenarios/*.toml.", ruleset.name()),
                all => format!("{}: {passed} of {all} scenarios passed.", ruleset.name()),
            },
        );
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
