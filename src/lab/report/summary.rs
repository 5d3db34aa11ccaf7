//! Puts findings in the order of their importance, and words lists and counts.

use serde::Serialize;

/// The most findings that a report opens with, and the most names in a list.
const MOST_TOLD: usize = 5;

/// How much a finding matters, from the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SentenceRank {
    Failure,
    WeakBots,
    /// Not every game was played, or counted.
    Gap,
    /// What the study was run to learn.
    Answer,
    MissedAim,
    UnfairSeat,
    /// Something else that the designer will want to change.
    Flaw,
    Aim,
    Fact,
    /// It is never among the first findings.
    Note,
}

pub(super) type Finding = (SentenceRank, String);

/// All that a report says in words.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct Summary {
    /// What was played.
    pub played: String,
    /// What does not fit among the first findings.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub findings: Vec<Finding>,
}

impl Summary {
    /// The first findings, and all the rest.
    pub fn of(played: String, mut findings: Vec<Finding>) -> (Vec<String>, Self) {
        findings.sort_by_key(|(rank, _)| *rank);
        let told = findings.partition_point(|(rank, _)| *rank < SentenceRank::Note).min(MOST_TOLD);
        let mut first: Vec<_> = findings.iter().map(|(_, sentence)| sentence.clone()).collect();
        let notes = first.split_off(told);
        (first, Self { played, notes, findings })
    }
}

/// The first few names, as in "A, B and 3 more". None if there are none.
pub(super) fn list(names: impl IntoIterator<Item = impl Into<String>>) -> Option<String> {
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() > MOST_TOLD {
        let more = names.split_off(MOST_TOLD).len();
        names.push(format!("{more} more"));
    }
    (!names.is_empty()).then(|| crate::words::listed(names, "and"))
}
