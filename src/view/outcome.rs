//! Who has won, why, and how the scores got there.

use serde::Serialize;

use super::ScoreSheet;
use super::names::told;
use crate::game::Game;
use crate::words::{figure, listed};

/// The most moments that the history has.
const MOST_MOMENTS: usize = 100;

/// The end of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Outcome {
    /// Who has won.
    pub headline: String,
    /// Why.
    pub reason: String,
    /// Turns in order, from 0 for the set-up, each with every seat's total as it stood afterwards.
    pub history: Vec<(usize, Vec<i64>)>,
}

impl Outcome {
    pub(super) fn new(game: &Game, sheet: &ScoreSheet, viewer: Option<usize>) -> Self {
        let names = Vec::from_iter(sheet.winners.iter().map(|&it| game.players()[it].name.clone()));
        let headline = match &names[..] {
            [] => "Nobody has won".to_owned(),
            [winner] if winner == "You" => "You have won".to_owned(),
            [winner] => format!("{winner} has won"),
            _ => format!("{} share the win", listed(names, "and")),
        };
        let reason = by_points(game, sheet).unwrap_or_else(|| {
            let news = game.frames()[game.position()].journal.announcements.last();
            let ruled = || "The rules decide this game by more than points.".to_owned();
            news.map_or_else(ruled, |sentence| told(game, sentence))
        });
        Self { headline, reason, history: history(game, viewer) }
    }
}

/// None if the points do not explain it.
fn by_points(game: &Game, sheet: &ScoreSheet) -> Option<String> {
    let winner = *sheet.winners.first()?;
    if game.ruleset().team(winner).is_some() {
        return by_teams(game, sheet, winner);
    }
    let others = (0..game.players().len()).filter(|seat| !sheet.winners.contains(seat));
    let sign = game.ruleset().sign_of_points();
    let rival = others.rev().max_by_key(|&seat| sign * sheet.total(seat));
    let (total, is_ruled) = (sheet.total(winner), game.state().flow.winners.is_some());
    let points =
        |count: i64| format!("{} point{}", figure(count as f64), if count == 1 { "" } else { "s" });
    let Some(rival) = rival else {
        return (!is_ruled).then(|| format!("The game has ended on {}.", points(total)));
    };
    let name = &game.players()[rival].name;
    let lead = sign * (total - sheet.total(rival));
    if is_ruled || lead < 0 {
        return None;
    } else if lead == 0 {
        return Some(format!(
            "Level with {name} on {}, and ahead on the tie-break.",
            points(total)
        ));
    }
    let scores = |id: &str| [winner, rival].map(|seat| sheet.points(seat, id));
    let categories = game.ruleset().categories().iter().rev();
    let best = categories.max_by_key(|it| sign * (scores(&it.id)[0] - scores(&it.id)[1]))?;
    let [own, theirs] = scores(&best.id).map(|points| figure(points as f64));
    Some(format!(
        "{} ahead of {name}. The greatest lead was in {}: {own} to {theirs}.",
        points(lead),
        best.name
    ))
}

fn by_teams(game: &Game, sheet: &ScoreSheet, winner: usize) -> Option<String> {
    let (seats, rules) = (0..game.players().len(), game.ruleset());
    let total = |seat| {
        seats
            .clone()
            .filter(|&it| rules.are_partners(seat, it))
            .map(|it| sheet.total(it))
            .sum::<i64>()
    };
    let rival = seats.clone().filter(|seat| !sheet.winners.contains(seat)).map(total);
    let rival = rival.max_by_key(|points| rules.sign_of_points() * points);
    let rival = rival.map(|points| format!(", and the next team {}", figure(points as f64)));
    let own = figure(total(winner) as f64);
    game.state()
        .flow
        .winners
        .is_none()
        .then(|| format!("Together they have {own}{}.", rival.unwrap_or_default()))
}

fn history(game: &Game, viewer: Option<usize>) -> Vec<(usize, Vec<i64>)> {
    let (frames, last) = (game.frames(), game.position());
    let ends_turn =
        |&action: &usize| action == last || frames[action + 1].turn != frames[action].turn;
    let ends = Vec::from_iter((1..=last).filter(ends_turn));
    let sampled = ends.iter().rev().step_by(ends.len().div_ceil(MOST_MOMENTS).max(1)).rev();
    let moments = sampled.map(|&action| (frames[action].turn, action));
    let totals = |(turn, action)| Some((turn, game.account(action, viewer)?.totals.clone()?));
    std::iter::once((0, 0)).chain(moments).filter_map(totals).collect()
}
