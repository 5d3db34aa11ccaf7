//! What should I change next? Finds the `faults` of a game, and for the worst looks among the
//! `numbers` concerned for a `remedy`.

mod faults;
pub(super) mod numbers;
mod remedy;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value as Json;

use super::count::FORMAT;
use super::{Plan, Progress, Report, Study, SweepSuggestion};
use crate::Result;
use crate::ruleset::Ruleset;
use crate::versions::KeptResult;
use crate::words::count;

/// How many changes are tried for the first fault, and for each of the next ones.
const MOST_TRIED: [usize; 3] = [24, 12, 12];

/// What is wrong with a game, and what would help.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Advice {
    tilewright_lab: u32,
    /// The most important first.
    pub findings: Vec<AdviceFinding>,
    /// What was played, and that nothing was found if that is so.
    pub conclusion: String,
    /// The games under the rules as they are.
    pub usual_play: Report,
}

/// One thing that is wrong with a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AdviceFinding {
    /// What sort of thing it is.
    pub kind: FaultKind,
    /// The fault in words, and what the change does about it.
    pub text: String,
    /// The id of the component, category or action that it is about, or the key of an aim.
    pub subject: Option<String>,
    /// Settings that helped on fresh deals, by their keys.
    pub change: Option<IndexMap<String, Json>>,
    /// How to look further among the values of a number that bears on it.
    pub explore: Option<SweepSuggestion>,
    /// Whether no more changes will be tried for it.
    #[serde(skip)]
    pub is_settled: bool,
}

/// The sorts of fault, the most important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// A rule fails, or games do not end.
    Broken,
    /// Another way to play beats the lab's bot.
    BotBeaten,
    /// Whoever has some component nearly always wins.
    TooStrong,
    /// A figure is outside the bounds that the ruleset gives it.
    MissedAim,
    /// A seat, or whoever starts, wins too often or too seldom.
    Unfair,
    /// Thinking hardly beats random play.
    NoChoices,
    /// Whoever leads early nearly always wins.
    Runaway,
    /// One way of scoring dwarfs the others.
    OneStrategy,
    /// A component or a rule plays next to no part.
    Dead,
}

impl Advice {
    /// Plays the plan, and then tries changes. `show` hears the advice each time that it grows.
    ///
    /// If `progress` is cancelled, it gives the advice so far.
    pub fn run(
        ruleset: &Arc<Ruleset>,
        plan: &Plan,
        progress: &Progress,
        mut show: impl FnMut(&Self),
    ) -> Result<Self> {
        let plan = Plan { shard: None, ..plan.clone() };
        let played = Study::check(ruleset.clone(), plan.clone())?.run(progress)?;
        let faults = faults::find(ruleset, played.report());
        let finding = |fault: &faults::Fault| AdviceFinding {
            kind: fault.kind,
            text: fault.text.clone(),
            subject: fault.subject.clone(),
            change: None,
            explore: fault.target.as_ref().map(|target| SweepSuggestion {
                vary: target.numbers[0].key.clone(),
                figure: target.key.clone(),
                aim: Some(target.now.estimate.mean.max(target.goal[0]).min(target.goal[1])),
            }),
            is_settled: true,
        };
        let verdict = match faults.is_empty() {
            _ if !played.report().is_complete() => {
                " They were stopped early, so faults may be missing."
            }
            true => {
                " They show nothing that clearly needs changing. More games would show smaller faults."
            }
            false => "",
        };
        let mut advice = Self {
            tilewright_lab: FORMAT,
            findings: faults.iter().map(finding).collect(),
            conclusion: format!("{}{verdict}", played.played()),
            usual_play: played.report().clone(),
        };
        let targets =
            faults.iter().enumerate().filter_map(|(at, it)| Some((at, it.target.as_ref()?)));
        let targets = Vec::from_iter(targets.take(MOST_TRIED.len()));
        targets.iter().for_each(|&(index, _)| advice.findings[index].is_settled = false);
        show(&advice);
        let search = remedy::Search { ruleset, plan: &plan, usual: played.report(), progress };
        let mut latest: Option<remedy::Remedy> = None;
        for ((index, target), most) in targets.into_iter().zip(MOST_TRIED) {
            let finding = &mut advice.findings[index];
            let side_effect = latest.as_ref().and_then(|it| it.side_effect(target));
            let sentence = side_effect.or_else(|| match search.run(target, most) {
                Ok(remedy) => {
                    finding.explore.iter_mut().for_each(|it| it.vary.clone_from(&remedy.key));
                    finding.change = Some([(remedy.key.clone(), remedy.value.clone())].into());
                    Some(latest.insert(remedy).sentence.clone())
                }
                Err(_) if progress.is_cancelled() => None,
                Err(tried) => {
                    Some(format!("Of {} tried, none clearly helps.", count(tried, "change")))
                }
            });
            finding.text.extend(sentence.map(|it| format!(" {it}")));
            finding.is_settled = true;
            show(&advice);
        }
        Ok(advice)
    }

    /// What is kept of it with the version of its rules, unless its games were stopped early.
    pub fn to_keep(&self, ruleset: &Ruleset) -> Option<KeptResult> {
        let (report, played) = (&self.usual_play, self.conclusion.clone());
        let summary = self.findings.iter().map(|it| it.text.clone()).collect();
        let result = KeptResult::new(ruleset, ("advice", &report.plan.bots), report.games);
        report.is_complete().then_some(KeptResult { played, summary, ..result })
    }
}
