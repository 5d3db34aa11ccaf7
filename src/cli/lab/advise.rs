//! `advise`.

use std::process::ExitCode;

use clap::Args;
use tilewright::Result;
use tilewright::lab::{Advice, AdviceFinding, SweepSuggestion};

use super::games::GamesArgs;
use super::progress::watched_with_notes;
use crate::cli::options::RulesArgs;
use crate::cli::output::Output;

#[derive(Debug, Args)]
pub struct Advise {
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    games: GamesArgs,
}

impl Advise {
    pub fn run(self, output: Output) -> Result<ExitCode> {
        let ruleset = self.rules.load()?;
        let (plan, mut told) = (self.games.plan(&ruleset)?, Vec::new());
        let advice = watched_with_notes(None, |progress, note| {
            Advice::run(&ruleset, &plan, progress, |advice| {
                let is_waiting = advice.findings.iter().any(|it| !it.is_settled);
                for finding in advice.findings.iter().filter(|_| is_waiting) {
                    if !told.contains(&finding.text) {
                        note(&format!("So far: {}", finding.text));
                        told.push(finding.text.clone());
                    }
                }
            })
        })?;
        super::keep_result(advice.to_keep(&ruleset), &ruleset);
        output.result(&advice, || {
            let findings = advice.findings.iter().zip(1..).map(|(it, number)| in_words(number, it));
            Vec::from_iter(findings.chain([advice.conclusion.clone()])).join("\n\n")
        });
        Ok(if advice.usual_play.failure.is_none() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn in_words(number: usize, finding: &AdviceFinding) -> String {
    let changes = finding.change.iter().flatten();
    let flags = changes
        .map(|(key, value)| format!("\n   Try it with --set {}", quoted(format!("{key}={value}"))));
    let further = finding.explore.iter().map(|SweepSuggestion { vary, figure, aim }| {
        let (vary, aim) = (quoted(vary), aim.map(|aim| quoted(format!("{figure}={aim:.2}"))));
        let tune = aim.map(|aim| format!("\n   or tune --vary {vary} --aim {aim}"));
        let (figure, tune) = (quoted(figure), tune.unwrap_or_default());
        format!("\n   Look further with sweep --vary {vary} --figure {figure}{tune}")
    });
    format!("{number}. {}{}", finding.text, String::from_iter(flags.chain(further)))
}

/// Text as one word of a shell's command.
fn quoted(text: impl AsRef<str>) -> String {
    format!("'{}'", text.as_ref().replace('\'', r"'\''"))
}
