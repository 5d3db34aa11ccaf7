//! Says what is good about the move that a bot would make.

use super::Preview;
use super::names::signed;
use crate::game::Game;
use crate::state::{Action, Knowledge};

/// The most moves that are previewed for comparison.
const MOST_COMPARED: usize = 200;
const MOST_REASONS: usize = 3;

/// The reason for a hint, from what the player who is to act knows.
///
/// It names only points that can be counted now, and says so if there are none.
pub fn hint_reason(game: &Game, action: &Action) -> String {
    let (Some(seat), Ok(preview)) = (game.state().seat_to_act(), Preview::new(game, action)) else {
        return String::new();
    };
    let others = game.state().legal_actions().iter().filter(|other| *other != action);
    let others = others.take(MOST_COMPARED).filter_map(|other| Preview::new(game, other).ok());
    let best = others.map(|other| other.points).max();
    let harm = preview.differences.iter().find(|it| it.seat != seat && it.after < it.before);
    let follow_up = || follow_up(game, action).filter(|it| it.points > preview.points.max(0));
    let reason = if let Some(next) = follow_up() {
        format!("It lets you go on to gain {}", gain(&next, seat))
    } else if preview.points > 0 {
        format!("It gains {}", gain(&preview, seat))
    } else if let Some(harm) = harm {
        let name = &game.players()[harm.seat].name;
        format!("It costs {name} {}: {}.", harm.before - harm.after, harm.label)
    } else if best.is_none_or(|best| best <= preview.points) {
        return "No move is sure to score more now, and this one did best when a bot played ahead."
            .to_owned();
    } else {
        "It gains nothing now.".to_owned()
    };
    match best.filter(|&best| best > preview.points.max(0)) {
        Some(best) => format!(
            "{reason} Another move gains {best} at once, but did worse when a bot played ahead."
        ),
        None => reason,
    }
}

/// The best that the same turn could go on with, if the action turns nothing up.
fn follow_up(game: &Game, action: &Action) -> Option<Preview> {
    let viewer = game.state().seat_to_act();
    let knowledge = Knowledge::new(game.state(), viewer);
    let (before, mut state) = (knowledge.state(), knowledge.state().clone());
    game.engine().apply(&mut state, action).ok()?;
    let is_news = |item| state.knows(viewer, item) && !before.knows(viewer, item);
    if (state.seat_to_act(), state.turn()) != (viewer, before.turn())
        || before.item_ids().any(is_news)
    {
        return None;
    }
    let next = state.legal_actions().iter().take(MOST_COMPARED);
    next.filter_map(|next| Preview::of(game, &[action, next]).ok()).max_by_key(|it| it.points)
}

fn gain(preview: &Preview, seat: usize) -> String {
    let mut own = Vec::from_iter(preview.differences.iter().filter(|it| it.seat == seat));
    own.sort_by_key(|it| -(it.after - it.before).abs());
    let told = own
        .iter()
        .take(MOST_REASONS)
        .map(|it| format!("{} {}", it.label, signed(it.after - it.before)));
    let more = (own.len() > MOST_REASONS).then(|| "…".to_owned());
    format!("{} ({}).", preview.points, Vec::from_iter(told.chain(more)).join("; "))
}
