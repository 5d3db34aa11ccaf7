//! Tells everybody at a table what a change to the rules did.

use super::ScoreSheet;
use crate::game::{Game, Player};
use crate::state::{Sealed, State};

const MOST_REASONS: usize = 4;

impl State {
    /// Whether a seat knows a card, a variable or a sealed choice that `viewer` does not.
    pub(crate) fn knows_more(&self, seat: usize, viewer: Option<usize>) -> bool {
        let has_card =
            self.item_ids().any(|it| self.knows(Some(seat), it) && !self.knows(viewer, it));
        let has_variable = self.ruleset().variables.values().any(|rule| rule.is_secret);
        let mut sealed = self.flow.sealed.iter();
        let has_choice =
            sealed.any(|it| usize::from(it.0) == seat && matches!(it.1, Sealed::Made(_)));
        viewer != Some(seat) && (has_card || has_variable || has_choice)
    }
}

/// A sentence on the choice that is to be made, if it is another one after a change to the rules.
///
/// There is none if the player knows more than `viewer`, since their moves could give that away.
pub fn changed_moves(before: &Game, after: &Game, viewer: Option<usize>) -> Option<String> {
    let (then, now) = (before.state(), after.state());
    if then.actions_played() != now.actions_played() {
        return None;
    }
    let Some(seat) = now.seat_to_act() else {
        return (!then.is_over()).then(|| "The game is now over.".to_owned());
    };
    let name = &after.players()[seat].name;
    if then.seat_to_act() != Some(seat) {
        return Some(format!("It is now for {name} to move."));
    }
    let is_open = !now.knows_more(seat, viewer);
    let [old, new] = [then, now].map(|state| state.legal_actions().len());
    (is_open && old != new).then(|| format!("Moves open to {name}: {old} → {new}"))
}

/// A line for each player's score, from what a spectator knows, at the last move that both games show.
pub(crate) fn changed_scores(before: &Game, after: &Game) -> Vec<String> {
    let moment = before.position().min(after.position());
    let sheet = |game: &Game| {
        let mut game = game.clone();
        game.go_to(moment);
        ScoreSheet::new(&game, None).ok()
    };
    // The change may be the mending of the very rule that gave the scores.
    let Some((old, new)) = sheet(before).zip(sheet(after)) else { return Vec::new() };
    let differences = new.differences(&old);
    let is_now = before.position() == after.position();
    let when = if is_now { String::new() } else { format!(" after move {moment}") };
    if differences.is_empty() {
        return vec![format!("The scores{when} are the same.")];
    }
    let line = |(seat, player): (usize, &Player)| {
        let own = Vec::from_iter(differences.iter().filter(|difference| difference.seat == seat));
        let told = own.iter().take(MOST_REASONS);
        let told = told.map(|each| format!("{} {:+}", each.label, each.after - each.before));
        let more = (own.len() > MOST_REASONS).then(|| "…".to_owned());
        let why = Vec::from_iter(told.chain(more)).join("; ");
        let totals = format!("{}{when}: {} → {}", player.name, old.total(seat), new.total(seat));
        if why.is_empty() { totals } else { format!("{totals} ({why})") }
    };
    after.players().iter().enumerate().map(line).collect()
}
