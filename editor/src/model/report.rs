use std::sync::Arc;

use tilewright::ruleset::Ruleset;
use tilewright::view::{ReasonChange, ScoreSheet};

/// What a change to the rules did to the scores of the game on the table.
#[derive(Clone, Debug)]
pub struct ChangeReport {
    /// What changed, in a few words.
    pub cause: String,
    /// What changed in the rules' own words, and what that did to the moves.
    pub lines: Vec<String>,
    /// Each seat's total before and after.
    pub totals: Vec<[i64; 2]>,
    /// The reasons that are now worth something else.
    pub differences: Vec<ReasonChange>,
    pub(super) before: Baseline,
}

/// What a change is measured from.
#[derive(Clone, Debug)]
pub(super) struct Baseline {
    pub ruleset: Arc<Ruleset>,
    pub sheet: ScoreSheet,
}

impl ChangeReport {
    pub(super) fn new(cause: String, before: Baseline, after: &ScoreSheet, seats: usize) -> Self {
        let totals = (0..seats).map(|seat| [before.sheet.total(seat), after.total(seat)]).collect();
        Self {
            cause,
            lines: Vec::new(),
            totals,
            differences: after.differences(&before.sheet),
            before,
        }
    }
}
