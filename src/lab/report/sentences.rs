//! Says in plain words what the figures show, and no more than they show.

use indexmap::IndexMap;

use super::{Comparison, Difference, Figure, Report, Unit, Usage};

/// The most changes, and the most names in a list, that a summary spells out.
const MOST_TOLD: usize = 5;
/// The width of a 99.9% interval over the 95% one. A summary looks at many seats, so it asks more.
const SURER: f64 = 3.29 / 1.96;

pub(super) fn on_report(report: &Report) -> Vec<String> {
    let played =
        format!("{} of {}, {}.", count(report.games, "game"), report.rules, seating(report));
    let mut sentences: Vec<_> = [played].into_iter().chain(stopped(report)).collect();
    if report.games > report.failed {
        sentences.extend(on_seats(report));
        sentences.extend(on_bots(report));
        let [turns, score] = ["turns", "mean_score"].map(|key| report.figures[key].estimate.mean);
        sentences.push(format!(
            "On average a game lasts {turns:.1} turns, and a player scores {score:.1} points."
        ));
        sentences.extend(unused(&report.components, "Never came into play"));
        sentences.extend(unused(&report.scoring_rules, "Never gave a point"));
    }
    sentences.extend(mishaps(report, ""));
    sentences
}

pub(super) fn on_comparison(comparison: &Comparison) -> Vec<String> {
    let Comparison { base, changed, games, .. } = comparison;
    let is_lookalike = base.rules.to_string() == changed.rules.to_string();
    let other = match base.rules == changed.rules {
        true => "itself".to_owned(),
        false if is_lookalike => "its changed files".to_owned(),
        false => changed.rules.to_string(),
    };
    let (deals, seating) = (count(*games, "deal"), seating(base));
    let mut sentences =
        vec![format!("{} against {other}: {deals} under both, {seating}.", base.rules)];
    sentences.extend(stopped(base));
    sentences.extend(on_changes(comparison));
    sentences.extend(mishaps(base, " under the base rules"));
    sentences.extend(mishaps(changed, " under the changed rules"));
    sentences
}

pub(super) fn on_changes(comparison: &Comparison) -> Vec<String> {
    let Comparison { differences, games, base, changed, .. } = comparison;
    if *games <= base.failed.max(changed.failed) {
        return Vec::new();
    } else if differences.values().all(|difference| difference.deals_changed == 0) {
        return vec!["Every deal came out the same under both.".to_owned()];
    }
    let clear = differences.iter().filter(|(key, it)| it.clear && comparison.base.is_telling(key));
    let clear: Vec<_> = clear.map(|(_, difference)| difference).collect();
    let mut sentences: Vec<_> = clear.iter().take(MOST_TOLD).copied().map(on_change).collect();
    match clear.len().checked_sub(MOST_TOLD) {
        _ if clear.is_empty() => sentences.push(
            "These games cannot tell the two apart: no difference stands out from chance."
                .to_owned(),
        ),
        Some(more @ 1..) => {
            sentences.push(format!("{} changed too.", count(more as u64, "other figure")));
        }
        _ => {}
    }
    for key in ["mean_score", "seat.1.win_rate"] {
        let Difference { label, unit, low, high, clear, deals_changed, .. } = &differences[key];
        if !clear && *deals_changed > 0 && low.is_finite() {
            let range =
                format!("between {} and {}", unit.show_change(*low), unit.show_change(*high));
            sentences.push(match (*low..=*high).contains(&0.0) {
                true => format!("{label} shows no clear change: any change is probably {range}."),
                false => format!(
                    "{label} may have changed by {range}, but it takes more games to be sure."
                ),
            });
        }
    }
    sentences
}

fn on_change(change: &Difference) -> String {
    let verb = if change.difference > 0.0 { "rises" } else { "falls" };
    let [base, changed] = [change.base, change.changed].map(|mean| change.unit.show(mean));
    format!("{} {verb} from {base} to {changed}, a change of {change}.", change.label)
}

fn on_seats(report: &Report) -> Option<String> {
    let rates: Vec<&Figure> = (1..=report.seats.len())
        .map(|seat| &report.figures[&format!("seat.{seat}.win_rate")])
        .collect();
    if let [alone] = rates[..] {
        return Some(format!("The player wins {alone} of the games."));
    }
    if report.is_cooperative() {
        let together = &report.figures["all_win"];
        return Some(format!(
            "The players win or lose together: everybody wins in {together} of the games."
        ));
    }
    let even = rates.iter().map(|rate| rate.estimate.mean).sum::<f64>() / rates.len() as f64;
    let by_rate =
        |a: &(&&Figure, _), b: &(&&Figure, _)| a.0.estimate.mean.total_cmp(&b.0.estimate.mean);
    let (best, best_seat) = rates.iter().zip(1..).max_by(by_rate)?;
    let (worst, worst_seat) = rates.iter().zip(1..).min_by(by_rate)?;
    let (top, bottom, shown) = (best.estimate, worst.estimate, Unit::Share.show(even));
    Some(if top.mean - even > SURER * (top.mean - top.low) {
        format!("Seat {best_seat} has an advantage: it wins {best}, where {shown} would be even.")
    } else if even - bottom.mean > SURER * (bottom.high - bottom.mean) {
        format!(
            "Seat {worst_seat} is at a disadvantage: it wins {worst}, where {shown} would be even."
        )
    } else {
        format!("No seat is clearly ahead: the best, seat {best_seat}, wins {best}.")
    })
}

fn on_bots(report: &Report) -> Option<String> {
    let rate = |bot| format!("{bot} wins {}", report.figures[&format!("bot.{bot}.win_rate")]);
    let rates: Vec<_> = report.bots.keys().map(rate).collect();
    (rates.len() > 1).then(|| format!("In a seat, {}.", rates.join(", and ")))
}

fn unused(usages: &IndexMap<String, Usage>, verdict: &str) -> Option<String> {
    let unused: Vec<_> = usages.values().filter(|usage| usage.is_unused()).collect();
    let games = count(unused.first()?.games, "game");
    let names: Vec<_> = unused.iter().take(MOST_TOLD).map(|usage| usage.name.as_str()).collect();
    let more = match unused.len() - names.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Some(format!("{verdict} in the {games} examined: {}{more}.", names.join(", ")))
}

fn stopped(report: &Report) -> Option<String> {
    let planned = report.plan.games_here();
    (!report.is_complete()).then(|| format!("These are the results so far, of {planned} planned."))
}

fn mishaps(report: &Report, rules: &str) -> impl Iterator<Item = String> {
    let cut_off = (report.cut_off > 0).then(|| {
        let games = count(report.cut_off, "game");
        format!("The cap on actions cut off {games}{rules}, with no winner.")
    });
    let failed = report.failure.as_ref().map(|failure| {
        let (games, first) = (count(report.failed, "game"), failure.deal.arguments());
        format!("A rule failed in {games}{rules}, first with {first}: {}", failure.error)
    });
    cut_off.into_iter().chain(failed)
}

fn seating(report: &Report) -> String {
    let bots: Vec<_> = report.bots.keys().map(String::as_str).collect();
    format!("with {} ({})", count(report.seats.len() as u64, "player"), bots.join(" and "))
}

fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl Report {
    /// Whether every game so far was won by all of its players or by none, and some by all.
    pub(super) fn is_cooperative(&self) -> bool {
        let shares = self.all_win.zip(self.none_win).filter(|_| self.seats.len() > 1);
        shares.is_some_and(|(all, none)| all > 0.0 && all + none > 1.0 - 1e-9)
    }

    /// Whether a figure says anything that a weightier one does not.
    pub(super) fn is_telling(&self, key: &str) -> bool {
        let is_echo = match key.split('.').collect::<Vec<_>>()[..] {
            ["bot", ..] => self.bots.len() == 1,
            ["seat", _, figure] => figure != "win_rate",
            _ => false,
        };
        !is_echo
    }
}
