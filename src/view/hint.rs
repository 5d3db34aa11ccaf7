//! Says what is good about the move that a bot would make.

use std::cmp::Reverse;

use super::Preview;
use super::preview::MoveTrial;
use crate::game::Game;
use crate::state::Action;
use crate::words::signed;

/// The most moves that are previewed for comparison.
const MOST_COMPARED: usize = 200;
const MOST_REASONS: usize = 3;

/// The reason for a hint, from what the player who is to act knows.
///
/// It gives a number only for points that are sure, and otherwise a range, or no figure at all.
pub fn hint_reason(game: &Game, action: &Action) -> String {
    let Some(seat) = game.state().seat_to_act() else { return String::new() };
    let trial = MoveTrial::new(game);
    let preview = trial.preview(&[action]);
    let most = preview.range.map_or(0, |[_, most]| most.max(0));
    let harm = preview.differences.iter().find(|it| it.seat != seat && it.after < it.before);
    let others = game.state().legal_actions().iter().filter(|other| *other != action);
    let least = preview.range.map_or(0, |[least, _]| least);
    let better = surest(&trial, others.map(|other| vec![other]), least).and_then(|it| it.points());

    let reason = match (follow_up(game, &trial, action, most), preview.points(), harm) {
        (Some(next), ..) => format!("It lets you go on to gain {}", gain(&next, seat)),
        (_, Some(1..), _) => format!("It gains {}", gain(&preview, seat)),
        (_, _, Some(harm)) => {
            let name = &game.players()[harm.seat].name;
            format!("It costs {name} {}: {}.", harm.before - harm.after, harm.label)
        }
        (_, None, _) if preview.range.is_some() => {
            format!("It scores from {}, and did best when a bot played ahead.", preview.badge)
        }
        (_, None, _) => {
            "What it scores is not known yet, but it did best when a bot played ahead.".to_owned()
        }
        _ if better.is_none() => {
            "No move is sure to score more now, and this one did best when a bot played ahead."
                .to_owned()
        }
        _ => "It gains nothing now.".to_owned(),
    };
    match better.filter(|&better| better > most) {
        Some(better) => format!(
            "{reason} Another move gains {better} at once, but did worse when a bot played ahead."
        ),
        None => reason,
    }
}

/// Of several lines of play, the one that is sure to gain most, if that is more than `floor`.
fn surest<'a>(
    trial: &MoveTrial<'_>,
    lines: impl Iterator<Item = Vec<&'a Action>>,
    floor: i64,
) -> Option<Preview> {
    let glanced = lines.take(MOST_COMPARED).filter_map(|line| Some((trial.glance(&line)?, line)));
    let mut promising = Vec::from_iter(glanced.filter(|(points, _)| *points > floor));
    promising.sort_by_key(|(points, _)| Reverse(*points));
    promising.iter().map(|(_, line)| trial.preview(line)).find(|it| it.points().is_some())
}

/// The best that the same turn is sure to go on with, if that gains more than `floor`.
fn follow_up(game: &Game, trial: &MoveTrial<'_>, action: &Action, floor: i64) -> Option<Preview> {
    let (before, viewer) = (trial.knowledge.variation(0), game.state().seat_to_act());
    let mut state = before.clone();
    game.engine().apply(&mut state, action).ok()?;
    let is_foreseen = !state.has_met_chance_since(&before)
        && state.cards_learnt_since(&before, viewer).next().is_none();
    let goes_on = (state.seat_to_act(), state.turn()) == (viewer, before.turn());
    let lines = state.legal_actions().iter().map(|next| vec![action, next]);
    (is_foreseen && goes_on).then(|| surest(trial, lines, floor))?
}

/// The points of a preview that is sure of them, and the weightiest of their reasons.
fn gain(preview: &Preview, seat: usize) -> String {
    let points = preview.points().unwrap_or_default();
    let mut own = Vec::from_iter(preview.differences.iter().filter(|it| it.seat == seat));
    own.sort_by_key(|it| -(it.after - it.before).abs());
    let told = own
        .iter()
        .take(MOST_REASONS)
        .map(|it| format!("{} {}", it.label, signed(it.after - it.before)));
    let more = (own.len() > MOST_REASONS).then(|| "…".to_owned());
    match Vec::from_iter(told.chain(more)).join("; ") {
        reasons if reasons.is_empty() => format!("{points}."),
        reasons => format!("{points} ({reasons})."),
    }
}
