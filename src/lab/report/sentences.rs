//! Says in plain words what the games under one ruleset show, and no more than they show.

use indexmap::IndexMap;

use super::simulation::Lean;
use super::summary::{Finding, SentenceRank, list};
use super::{Figure, FigureUnit, Report, SEAT_GAP, Usage};
use crate::lab::count::StandIn;
use crate::words::count;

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
        findings.extend(idle(report));
        findings.extend(unused(&report.scoring_rules, "Never gave a point"));
        let skill = report.skill.iter().filter(|skill| !skill.is_doubtful);
        findings.extend(skill.map(|skill| (SentenceRank::Fact, skill.sentence.clone())));
        let [turns, score] = ["turns", "mean_score"]
            // Adding 0 turns -0 into 0.
            .map(|key| (report.figures[key].estimate.mean * 10.0).round() / 10.0 + 0.0);
        let averages = format!(
            "On average a game lasts {turns:.1} turns, and a player scores {score:.1} points."
        );
        findings.push((SentenceRank::Fact, averages));
        findings.extend(on_suspense(report));
        findings.extend(on_checks(report));
    }
    findings
}

/// What limits the trust that any finding from these games deserves.
pub(super) fn caveats(report: &Report) -> Vec<Finding> {
    mishaps(report, "").chain(weak_bots(report)).chain(stopped(report)).collect()
}

pub(super) fn weak_bots(report: &Report) -> Option<Finding> {
    if let Some(better) = report.better_player() {
        return Some((SentenceRank::WeakBots, better.warning()));
    }
    let skill = report.skill.as_ref().filter(|skill| skill.is_doubtful && report.has_figures())?;
    Some((SentenceRank::WeakBots, skill.sentence.clone()))
}

pub(super) fn stopped(report: &Report) -> Option<Finding> {
    if let Some(sentence) = report.first_answer() {
        return Some((SentenceRank::Gap, sentence.to_owned()));
    }
    let planned = report.plan.games_here();
    let sentence = format!("These are the results so far, of {planned} planned.");
    (!report.is_complete() && report.has_figures()).then_some((SentenceRank::Gap, sentence))
}

impl Report {
    /// Who played these games, if the bots that were asked for have yet to learn the rules.
    pub fn first_answer(&self) -> Option<&'static str> {
        self.stand_in.map(|stand_in| match stand_in {
            StandIn::Greedy => {
                "The bots have yet to learn this game, so this first answer is from greedy bots."
            }
            StandIn::Earlier => {
                "This first answer is from hasty bots that learnt the game with other numbers."
            }
        })
    }
}

fn on_checks(report: &Report) -> Option<Finding> {
    let others = count(report.checks.len(), "other way");
    let sentence =
        format!("The bot was checked against {others} to play, and none clearly beats it.");
    (!report.checks.is_empty() && report.better_player().is_none())
        .then_some((SentenceRank::Note, sentence))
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
    let Lean { who, rate, is_sure, .. } = report.lean()?;
    let figures =
        format!("the win rate is {rate}, where {} would be even", FigureUnit::Share.show(even));
    let is_ahead = rate.estimate.mean > even;
    Some(if is_sure {
        let verdict = if is_ahead { "has an advantage" } else { "is at a disadvantage" };
        (SentenceRank::UnfairSeat, format!("{who} {verdict}: {figures}."))
    } else if rates.iter().chain([&rate]).any(|rate| !rate.estimate.covers(even)) {
        let side = if is_ahead { "ahead" } else { "behind" };
        let doubt = "Among so many figures, chance can put one this far out, so play more games";
        (SentenceRank::Fact, format!("{who} may be {side}: {figures}. {doubt}."))
    } else {
        let gap = FigureUnit::Share.show(report.figures[SEAT_GAP].estimate.high);
        (
            SentenceRank::Fact,
            format!(
                "No seat is clearly ahead, though these games cannot rule out a gap of up to {gap}."
            ),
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

fn idle(report: &Report) -> Option<Finding> {
    let name =
        |usage: &Usage| format!("{} ({})", usage.name, FigureUnit::Share.show(usage.used.mean));
    let names = list(report.idle_components().map(|(_, usage)| name(usage)))?;
    let sentence =
        format!("Taken or played in few games, unlike others from the same pile: {names}.");
    Some((SentenceRank::Flaw, sentence))
}
