//! Says in plain words what the games under one ruleset show, and no more than they show.

use indexmap::IndexMap;

use super::summary::{Finding, SentenceRank, list};
use super::{Figure, FigureUnit, Report, SEAT_GAP, Usage};
use crate::words::count;

/// A component is idle if players surely have it in fewer games than this...
const IDLE: f64 = 0.1;
/// ...and another from its pile this many times as often.
const IDLE_RATIO: f64 = 5.0;

pub(super) fn played(report: &Report) -> String {
    format!("{} of {}, {}.", count(report.games, "game"), report.rules, seating(report))
}

pub(super) fn seating(report: &Report) -> String {
    let bots = list(report.bots.keys()).unwrap_or_default();
    format!("with {} ({bots})", count(report.seats.len() as u64, "player"))
}

pub(super) fn on_report(report: &Report) -> Vec<Finding> {
    let mut findings = caveats(report);
    if report.has_figures() {
        findings.extend(on_aims(report));
        findings.extend(on_seats(report));
        findings.extend(on_bots(report));
        findings.extend(unused(&report.components, "Never came into play"));
        findings.extend(idle(&report.components));
        findings.extend(unused(&report.scoring_rules, "Never gave a point"));
        let skill = report.skill.iter().filter(|skill| !skill.is_doubtful);
        findings.extend(skill.map(|skill| (SentenceRank::Fact, skill.sentence.clone())));
        let [turns, score] = ["turns", "mean_score"].map(|key| report.figures[key].estimate.mean);
        let averages = format!(
            "On average a game lasts {turns:.1} turns, and a player scores {score:.1} points."
        );
        findings.push((SentenceRank::Fact, averages));
        findings.extend(on_suspense(report));
    }
    findings
}

/// What limits the trust that any finding from these games deserves.
pub(super) fn caveats(report: &Report) -> Vec<Finding> {
    mishaps(report, "").chain(weak_bots(report)).chain(stopped(report)).collect()
}

pub(super) fn weak_bots(report: &Report) -> Option<Finding> {
    let skill = report.skill.as_ref().filter(|skill| skill.is_doubtful && report.has_figures())?;
    Some((SentenceRank::WeakBots, skill.sentence.clone()))
}

pub(super) fn stopped(report: &Report) -> Option<Finding> {
    let planned = report.plan.games_here();
    let sentence = format!("These are the results so far, of {planned} planned.");
    (!report.is_complete() && report.has_figures()).then_some((SentenceRank::Gap, sentence))
}

pub(super) fn mishaps(report: &Report, rules: &str) -> impl Iterator<Item = Finding> {
    let failed = report.failure.as_ref().map(|failure| {
        let (failed, games) = (report.failed, count(report.games, "game"));
        let first = match failure.is_repeatable {
            true => format!("with {}", failure.deal.arguments()),
            false => format!("in game {}", failure.deal.game),
        };
        format!("A rule failed in {failed} of {games}{rules}, first {first}: {}", failure.error)
    });
    let cut_off = (report.cut_off > 0).then(|| {
        let games = count(report.cut_off, "game");
        format!("The cap on actions cut off {games}{rules}, with no winner.")
    });
    failed.into_iter().chain(cut_off).map(|sentence| (SentenceRank::Failure, sentence))
}

pub(super) fn on_aims(report: &Report) -> impl Iterator<Item = Finding> {
    report.aims.values().map(|aim| {
        (
            if aim.met == Some(false) { SentenceRank::MissedAim } else { SentenceRank::Aim },
            aim.sentence.clone(),
        )
    })
}

fn on_seats(report: &Report) -> Option<Finding> {
    let rates: Vec<&Figure> = report.seat_rates().collect();
    if let [alone] = rates[..] {
        return Some((SentenceRank::Answer, format!("The player wins {alone} of the games.")));
    } else if report.is_cooperative() {
        let together = &report.figures["all_win"];
        let sentence =
            format!("The players win or lose together: everybody wins in {together} of the games.");
        return Some((SentenceRank::Answer, sentence));
    } else if report.none_win == Some(1.0) {
        return Some((SentenceRank::Flaw, "Nobody won any of these games.".to_owned()));
    }
    let even = report.even_rate();
    let distance = |rate: &Figure| (rate.estimate.mean - even).abs();
    // Of two seats, the one that is ahead is named.
    let is_further = |rate: &Figure, other: &Figure| {
        distance(rate) + 1e-9 * rate.estimate.mean > distance(other) + 1e-9 * other.estimate.mean
    };
    let seats = rates.iter().copied().zip(1..);
    let (rate, seat) = seats.reduce(|a, b| if is_further(b.0, a.0) { b } else { a })?;
    let figures = format!("it wins {rate}, where {} would be even", FigureUnit::Share.show(even));
    let is_ahead = rate.estimate.mean > even;
    Some(if !rate.at(report.confidence.for_verdict(rates.len())).covers(even) {
        let verdict = if is_ahead { "has an advantage" } else { "is at a disadvantage" };
        (SentenceRank::UnfairSeat, format!("Seat {seat} {verdict}: {figures}."))
    } else if rates.iter().any(|rate| !rate.estimate.covers(even)) {
        let side = if is_ahead { "ahead" } else { "behind" };
        let doubt = "Among so many figures, chance can put one this far out, so play more games";
        (SentenceRank::Fact, format!("Seat {seat} may be {side}: {figures}. {doubt}."))
    } else {
        let gap = FigureUnit::Share.show(report.figures[SEAT_GAP].estimate.high);
        (
            SentenceRank::Fact,
            format!("No seat is clearly ahead: their win rates lie within {gap} of each other."),
        )
    })
}

fn on_bots(report: &Report) -> Option<Finding> {
    let rate = |bot| format!("{bot} wins {}", report.figures[&format!("bot.{bot}.win_rate")]);
    let rates = list(report.bots.keys().map(rate)).filter(|_| report.bots.len() > 1)?;
    Some((SentenceRank::Answer, format!("In a seat, {rates}.")))
}

fn on_suspense(report: &Report) -> Option<Finding> {
    let decided = Some(&report.figures["decided"]).filter(|figure| figure.games > 0)?;
    let sentence = match decided.estimate.mean {
        1.0.. => "No winner had the lead for good before the last round.".to_owned(),
        _ => format!("On average the winner has the lead for good after {decided} of the turns."),
    };
    Some((SentenceRank::Fact, sentence))
}

fn unused(usages: &IndexMap<String, Usage>, verdict: &str) -> Option<Finding> {
    let unused = || usages.values().filter(|usage| usage.is_unused());
    let (games, names) =
        (count(unused().next()?.games, "game"), list(unused().map(|it| &it.name))?);
    Some((SentenceRank::Flaw, format!("{verdict} in the {games} examined: {names}.")))
}

/// Components that come into play, but that players have far less often than others from their pile.
fn idle(usages: &IndexMap<String, Usage>) -> Option<Finding> {
    let mut busiest = IndexMap::<_, f64>::new();
    for usage in usages.values() {
        let most = busiest.entry(usage.home).or_default();
        *most = most.max(usage.used.low);
    }
    let is_idle = |usage: &&Usage| {
        let is_outdone =
            usage.home.is_some() && busiest[&usage.home] > IDLE_RATIO * usage.used.high;
        usage.used.high < IDLE && is_outdone && !usage.is_unused()
    };
    let name =
        |usage: &Usage| format!("{} ({})", usage.name, FigureUnit::Share.show(usage.used.mean));
    let names = list(usages.values().filter(is_idle).map(name))?;
    let sentence =
        format!("Taken or played in few games, unlike others from the same pile: {names}.");
    Some((SentenceRank::Flaw, sentence))
}
