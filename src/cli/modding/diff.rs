use std::process::ExitCode;

use clap::Args;
use serde_json::Value as Json;
use tilewright::Result;
use tilewright::diff::{CodeChange, ScoringChange, VariantDiff};
use tilewright::ruleset::Change;
use tilewright::script::Engine;

use crate::cli::options::RulesArgs;
use crate::cli::output::Output;
use crate::cli::usage_error;

#[derive(Debug, Args)]
pub struct Diff {
    #[command(flatten)]
    rules: RulesArgs,
}

impl Diff {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        if self.rules.changes.variants.is_empty() {
            usage_error("name the mod to show, with --variant NAME_OR_PATH");
        }
        let ruleset = self.rules.load()?;
        Engine::new(ruleset.clone(), *ruleset.players().start())?;
        let diffs = tilewright::diff::diff(&ruleset);
        output.result(&diffs, || diffs.iter().map(in_words).collect::<Vec<_>>().join("\n\n"));
        Ok(ExitCode::SUCCESS)
    }
}

fn in_words(diff: &VariantDiff) -> String {
    let code = diff.code.iter().map(|CodeChange { verb, name, file, line, .. }| {
        format!("\n  {verb:8} {name}  ({file}:{line})")
    });
    let lines: String = diff
        .values
        .iter()
        .map(value_line)
        .chain(code)
        .chain(diff.scoring.iter().map(scoring_lines))
        .collect();
    let lines = if lines.is_empty() { " changes nothing" } else { &lines };
    format!("{}{lines}", diff.variant)
}

fn scoring_lines(ScoringChange { id, before, after, .. }: &ScoringChange) -> String {
    let line =
        |when, words: &Option<String>| words.as_ref().map(|it| format!("\n    {when}: {it}"));
    let lines = line("was", before).into_iter().chain(line("now", after));
    format!("\n  the rule {id}{}", lines.collect::<String>())
}

fn value_line(Change { key, before, after, .. }: &Change) -> String {
    match (before, after) {
        (Some(before), Some(after)) => {
            format!("\n  changes  {key}: {} → {}", toml(before), toml(after))
        }
        (None, Some(after)) => format!("\n  adds     {key} = {}", toml(after)),
        (_, None) => format!("\n  removes  {key}"),
    }
}

fn toml(value: &Json) -> String {
    toml::Value::try_from(value).map_or_else(|_| value.to_string(), |value| value.to_string())
}
