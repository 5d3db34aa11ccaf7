//! Tells everybody at a table what a change to the rules is, and what it did.

use serde_json::Value as Json;

use super::ScoreSheet;
use crate::game::{Game, Player};
use crate::ruleset::{Ruleset, Setting, title};

const MOST_SETTINGS: usize = 6;
const MOST_REASONS: usize = 4;

/// A line for each variant that was switched, and each setting that has another value.
pub(crate) fn changed_rules(before: &Ruleset, after: &Ruleset) -> Vec<String> {
    let only_in = |one: &Ruleset, other: &Ruleset, state: &str| {
        let switched = one.variants().filter(|id| other.variants().all(|it| it != *id));
        Vec::from_iter(switched.map(|id| format!("The variant \"{}\" is {state}.", title(id))))
    };
    let shown = |value: &Json| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let changed = |now: &Setting| {
        let then = before.setting(&now.key).filter(|then| then.value != now.value)?;
        let about = now.about.trim_end_matches('.');
        let name =
            if about.is_empty() { now.key.clone() } else { format!("{about} ({})", now.key) };
        Some(format!("{name}: {} → {}", shown(&then.value), shown(&now.value)))
    };
    let mut settings = Vec::from_iter(after.settings().filter_map(changed));
    if settings.len() > MOST_SETTINGS {
        let more = settings.split_off(MOST_SETTINGS - 1).len();
        settings.push(format!("{more} more values have changed."));
    }
    [only_in(after, before, "on"), only_in(before, after, "off"), settings].concat()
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
