//! What the last moves have changed on the table, to be marked and to be shown moving.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::sprites::Sprites;
use super::{Scene, Spot, log};
use crate::game::{Game, LoggedEvent};
use crate::state::{Action, ItemId};

/// The most actions that are marked.
const MOST_MARKED: usize = 200;

/// Something that the last action moved or turned over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Motion {
    /// Where it came from, unless it has stayed in its place or was not to be seen.
    pub from: Option<Spot>,
    /// Where it is now.
    pub to: Spot,
    /// Whether it has turned over.
    pub turns_over: bool,
}

/// Points that the last action brought or cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Gain {
    /// Whose they are.
    pub seat: usize,
    /// How many.
    pub points: i64,
    /// Where they were earned, or else the seat.
    pub spot: Spot,
}

pub(super) fn motions(game: &Game, sprites: &Sprites<'_>) -> Vec<Motion> {
    let account = game.account(game.position(), sprites.viewer);
    let find = |object| sprites.find_laid(object).first().copied();
    let motions = account.iter().flat_map(|account| &account.changes).filter_map(|change| {
        let (from, to) = (change.from.and_then(find), find(change.to)?);
        Some(Motion { from, to, turns_over: change.turns_over })
    });
    motions.collect()
}

pub(super) fn gains(game: &Game, scene: &Scene, sprites: &Sprites<'_>) -> Vec<Gain> {
    let now = game.position();
    let place = log::places(game, now, sprites).first().copied();
    let gain = |(seat, points)| {
        let mut entries = scene.sheet.entries.iter().zip(&scene.entry_spots);
        let earned = entries.find(|(entry, _)| entry.seat == seat && entry.action == Some(now));
        let earned = earned.and_then(|(_, spots)| spots.get(spots.len() / 2).copied());
        let place =
            place.filter(|it| game.actor(now) == Some(seat) || !matches!(it, Spot::Table { .. }));
        Gain { seat, points, spot: earned.or(place).unwrap_or(Spot::Seat { seat }) }
    };
    log::gains(game, now, now, sprites.viewer).into_iter().map(gain).collect()
}

/// Who last touched each item since the viewer's last turn, as far as the viewer can follow it.
///
/// Until somebody else has moved, that turn itself is marked. A spectator gets a round.
pub(super) fn marks(game: &Game, viewer: Option<usize>) -> FxHashMap<ItemId, usize> {
    let (state, first) = (game.state(), (game.position() + 1).saturating_sub(MOST_MARKED).max(1));
    let frames = &game.frames()[first..=game.position()];
    let turns = frames.chunk_by(|a: &LoggedEvent, b| (a.seat, a.turn) == (b.seat, b.turn)).rev();
    let (mut marks, mut action) = (FxHashMap::default(), game.position() + 1);
    for (age, turn) in turns.enumerate() {
        let is_own = viewer.is_some() && turn[0].seat == viewer;
        if age > 0 && (is_own || viewer.is_none() && age + 1 >= state.players()) {
            break;
        }
        for frame in turn.iter().rev() {
            action -= 1;
            let is_followed =
                |&&it: &&ItemId| state.knows(viewer, it) && state.is_followed_since(it, action);
            for &item in frame.journal.touched.iter().filter(is_followed) {
                marks.entry(item).or_insert(frame.seat.unwrap_or_default());
            }
        }
        if is_own && (state.seat_to_act(), state.turn()) != (viewer, turn[0].turn) {
            break;
        }
    }
    marks
}

/// The card that the viewer looked at with their last move, while they can follow it.
pub(super) fn looked_at(game: &Game, viewer: Option<usize>) -> Option<ItemId> {
    let action = game.last_action_of(viewer?)?;
    let frame = Some(&game.frames()[action])
        .filter(|it| it.action.as_ref().is_some_and(Action::is_a_look))?;
    frame.journal.touched.first().copied().filter(|&it| game.state().is_followed_since(it, action))
}
