//! Says in plain words what a change of the rules does, and no more than the deals show.

use super::sentences::{mishaps, on_aims, seating, stopped, weak_bots};
use super::summary::{Finding, SentenceRank};
use super::{Comparison, FigureChange, FigureUnit, GameQuality, Usage};
use crate::lab::count::Pairing;
use crate::words::count;

/// The most changes of single figures that are spelt out.
const MOST_CHANGES: usize = 8;
/// The most changed components and rules that get a sentence each.
const MOST_THINGS: usize = 2;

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
    let is_clear = comparison.differences.values().any(|it| it.clear);
    let is_final = pairing.until_clear && base.first_answer().is_none();
    findings.extend(match is_final && (is_clear || comparison.slight) {
        true => {
            let verdict = if is_clear { "clear" } else { "too small to matter" };
            let deals = count(comparison.games, "deal");
            Some((SentenceRank::Note, format!("After {deals}, the change was {verdict}.")))
        }
        // It was never meant to play them all, so the answer comes first.
        false if is_final => stopped(base).map(|(_, sentence)| (SentenceRank::Fact, sentence)),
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
    let mut others: Vec<_> = others.map(|(_, difference)| on_change(difference, false)).collect();
    let more = others.split_off(others.len().min(MOST_CHANGES)).len() as u64;
    let mut answers = vec![on_change(mean_score, comparison.slight)];
    if !mean_score.clear && !others.is_empty() {
        answers.insert(0, others.remove(0));
    } else if !mean_score.clear {
        answers[0].insert_str(0, "No difference is clear in these deals. ");
    }
    let things = on_things(comparison).take(MOST_THINGS);
    let mut findings = Vec::from_iter(things.map(|it| (SentenceRank::Answer, it)));
    let is_better = GameQuality::sentence(&comparison.qualities, differences);
    findings.extend(is_better.map(|(it, is_clear)| {
        (if is_clear { SentenceRank::Answer } else { SentenceRank::Fact }, it)
    }));
    findings.extend(answers.into_iter().map(|it| (SentenceRank::Answer, it)));
    findings.extend(others.into_iter().map(|sentence| (SentenceRank::Fact, sentence)));
    if more > 0 {
        findings
            .push((SentenceRank::Note, format!("{} changed too.", count(more, "other figure"))));
    }
    findings
}

/// A sentence on each changed or new component, and then on each such scoring rule. Where many have
/// changed, it passes over those that fare as they did.
fn on_things(comparison: &Comparison) -> impl Iterator<Item = String> {
    let Comparison { base, changed, changed_components, changed_rules, differences, .. } =
        comparison;
    let are_few = changed_components.len() + changed_rules.len() <= MOST_THINGS;
    let is_news = move |key: String| {
        let changes = [".used", ".holder"].map(|end| differences.get(&format!("{key}{end}")));
        are_few
            || changes.iter().all(Option::is_none)
            || changes.iter().flatten().any(|it| it.clear)
    };
    let components = changed_components.iter().filter(move |id| is_news(format!("component.{id}")));
    let components = components.filter_map(|id| {
        on_thing(changed.components.get(id)?, base.components.get(id), ["has", "has it"])
    });
    let rules = changed_rules.iter().filter(move |id| is_news(format!("rule.{id}")));
    components.chain(rules.filter_map(|id| {
        on_thing(changed.scoring_rules.get(id)?, base.scoring_rules.get(id), ["scores for", "does"])
    }))
}

/// How often something is had, and what it does for its holder. Nothing is said of what everybody
/// has, or nobody, both before and after.
fn on_thing(now: &Usage, before: Option<&Usage>, [has, has_it]: [&str; 2]) -> Option<String> {
    let was = |share: Option<f64>| {
        share
            .map(|it| format!(", against {} before", FigureUnit::Share.show(it)))
            .unwrap_or_default()
    };
    let had = format!(
        "A player {has} {} in {} of the games{}",
        now.name,
        FigureUnit::Share.show(now.used.mean),
        was(before.map(|it| it.used.mean))
    );
    match now.holder.as_ref().filter(|it| 10 * it.games >= now.games) {
        Some(rate) => {
            let earlier = before.and_then(|it| Some(it.holder.as_ref()?.estimate.mean));
            Some(format!("{had}. Whoever {has_it} wins {rate}{}.", was(earlier)))
        }
        None => {
            let shares = || before.into_iter().chain([now]).map(|it| it.used.mean);
            (shares().any(|it| it < 0.9) && shares().any(|it| it > 0.0)).then(|| had + ".")
        }
    }
}

/// A change is called too small to matter only if `all_are_slight`.
fn on_change(change: &FigureChange, all_are_slight: bool) -> String {
    let FigureChange { label, unit, .. } = change;
    let [low, high] = [change.low, change.high].map(|end| unit.show_change(end));
    if change.clear {
        let verb = if change.difference > 0.0 { "rises" } else { "falls" };
        let [base, changed] = [change.base, change.changed].map(|mean| unit.show(mean));
        format!("{label} {verb} from {base} to {changed}, a change of {change}.")
    } else if all_are_slight {
        format!("{label} changes too little to matter, if at all: by {low} to {high}.")
    } else if change.low.is_finite() {
        format!(
            "{label} may change by anything from {low} to {high}; more deals would narrow that."
        )
    } else {
        format!("{label} cannot be judged from so few deals.")
    }
}
