use serde::Serialize;

use super::scene::with_names;
use crate::game::Game;

/// One action of a game, or its set-up, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Narration {
    /// Who acted; none for the set-up.
    pub seat: Option<usize>,
    /// The number of the turn, from 1.
    pub turn: usize,
    /// What they did, such as "Place: row 2, column 3".
    pub text: String,
    /// What the rules announced as a result.
    pub announcements: Vec<String>,
}

/// The set-up and then each action up to [`Game::length`], using only what `viewer` knew then.
pub fn narrate(game: &Game, viewer: Option<usize>) -> Vec<Narration> {
    let frames = game.frames();
    let narrate = |(index, frame): (usize, &crate::game::Frame)| {
        let before = &frames[index.saturating_sub(1)].state;
        let text = frame.action.as_ref().map_or("Set-up".to_owned(), |action| {
            let label = game.engine().action_label(action);
            match with_names(game, &before.describe(&action.target, viewer)) {
                target if target.is_empty() => label.to_owned(),
                target => format!("{label}: {target}"),
            }
        });
        Narration {
            seat: frame.action.as_ref().and(before.seat_to_act()),
            turn: before.turn(),
            text,
            announcements: frame
                .journal
                .announcements
                .iter()
                .map(|text| with_names(game, text))
                .collect(),
        }
    };
    frames.iter().enumerate().map(narrate).collect()
}
