//! Says in plain words what a change of the rules does, and no more than the deals show.

use super::sentences::{mishaps, on_aims, seating, stopped, weak_bots};
use super::summary::{Finding, SentenceRank};
use super::{Comparison, FigureChange, GameQuality};
use crate::lab::count::Pairing;
use crate::words::count;

/// The most changes of single figures that are spelt out.
const MOST_CHANGES: usize = 8;

pub(super) fn played(comparison: &Comparison) -> String {
    let Comparison { base, changed, games, rescored, .. } = comparison;
    let is_lookalike = base.rules.to_string() == changed.rules.to_string();
    let other = match base.rules == changed.rules {
        true => "itself".to_owned(),
        false if is_lookalike => "its changed files".to_owned(),
        false => changed.rules.to_string(),
    };
    let (label, deals) = match rescored {
        true => ("The same games, scored under the new rules", count(*games, "game")),
        false => ("Players who adapt", count(*games, "deal") + " under both"),
    };
    format!("{label}. {} against {other}: {deals}, {}.", base.rules, seating(base))
}

pub(super) fn on_comparison(comparison: &Comparison, pairing: Pairing) -> Vec<Finding> {
    let Comparison { base, changed, mean_score, .. } = comparison;
    let mut findings: Vec<_> = mishaps(changed, " under the changed rules").collect();
    findings.extend(mishaps(base, " under the base rules"));
    findings.extend(weak_bots(if comparison.rescored { base } else { changed }));
    findings.extend(not_repeated(comparison));
    if !base.has_figures() || !changed.has_figures() {
        return findings;
    }
    findings.extend(match pairing.until_clear && mean_score.is_settled() {
        true => {
            let verdict = if mean_score.clear { "clear" } else { "too small to matter" };
            let deals = count(comparison.games, "deal");
            Some((
                SentenceRank::Note,
                format!("After {deals}, the change in the mean score was {verdict}."),
            ))
        }
        false => stopped(base),
    });
    if mean_score.deals < comparison.games {
        let deals = count(mean_score.deals, "deal");
        findings.push((SentenceRank::Gap, format!("Only the {deals} that could be played under both are compared, and they may be unlike the rest.")));
    }
    findings.extend(on_changes(comparison, pairing));
    findings.extend(on_aims(changed));
    findings
}

fn not_repeated(Comparison { base, changed, .. }: &Comparison) -> Option<Finding> {
    let lost = changed.not_repeated.checked_sub(base.failed).filter(|&lost| lost > 0)?;
    let sentence = format!(
        "{lost} of {} cannot be scored again: the change alters how they are played, not only \
         how they score. Compare with players who adapt.",
        count(base.games - base.failed, "game")
    );
    Some((if changed.has_figures() { SentenceRank::Gap } else { SentenceRank::Answer }, sentence))
}

fn on_changes(comparison: &Comparison, pairing: Pairing) -> Vec<Finding> {
    let Comparison { differences, mean_score, base, .. } = comparison;
    if differences.values().all(|difference| difference.deals_changed == 0) {
        let doubt = match pairing.is_identical {
            true => "the rules are the same".to_owned(),
            false => {
                format!("in {}, a rare case may not have come up", count(mean_score.deals, "deal"))
            }
        };
        return vec![(
            SentenceRank::Answer,
            format!("Every deal came out the same under both: {doubt}."),
        )];
    }
    let others = differences.iter().skip(1).filter(|(key, it)| it.clear && base.is_telling(key));
    let mut others: Vec<_> = others.map(|(_, difference)| on_change(difference)).collect();
    let more = others.split_off(others.len().min(MOST_CHANGES)).len() as u64;
    let mut answers = vec![on_change(mean_score)];
    let (is_better, has_trend) = GameQuality::sentence(&comparison.qualities);
    if !mean_score.clear && !others.is_empty() {
        answers.insert(0, others.remove(0));
    } else if !mean_score.clear {
        answers[0].insert_str(0, "No difference is clear in these deals. ");
    }
    let mut findings: Vec<_> = answers.into_iter().map(|it| (SentenceRank::Answer, it)).collect();
    findings.push((if has_trend { SentenceRank::Answer } else { SentenceRank::Fact }, is_better));
    findings.extend(others.into_iter().map(|sentence| (SentenceRank::Fact, sentence)));
    if more > 0 {
        findings
            .push((SentenceRank::Note, format!("{} changed too.", count(more, "other figure"))));
    }
    findings
}

fn on_change(change: &FigureChange) -> String {
    let FigureChange { label, unit, .. } = change;
    let [low, high] = [change.low, change.high].map(|end| unit.show_change(end));
    if change.clear {
        let verb = if change.difference > 0.0 { "rises" } else { "falls" };
        let [base, changed] = [change.base, change.changed].map(|mean| unit.show(mean));
        format!("{label} {verb} from {base} to {changed}, a change of {change}.")
    } else if change.slight {
        format!("{label} changes too little to matter, if at all: by {low} to {high}.")
    } else if change.low.is_finite() {
        format!(
            "{label} may change by anything from {low} to {high}; more deals would narrow that."
        )
    } else {
        format!("{label} cannot be judged from so few deals.")
    }
}
