use serde::Serialize;

use super::names::{told, with_names};
use crate::game::{Game, Moment};

/// One action of a game, or its set-up, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
    game.frames().iter().map(|frame| Narration::new(game, frame, viewer)).collect()
}

impl Narration {
    fn new(game: &Game, frame: &Moment, viewer: Option<usize>) -> Self {
        let text = frame.action.as_ref().map_or("Set-up".to_owned(), |action| {
            let label = game.engine().action_label(action);
            match with_names(game, frame.target(viewer)) {
                _ if frame.is_secret && frame.seat != viewer => "Chose in secret".to_owned(),
                target if target.is_empty() => label.to_owned(),
                target => format!("{label}: {target}"),
            }
        });
        let announcements = frame.journal.announcements.iter();
        let announcements = announcements.map(|sentence| told(game, sentence)).collect();
        Self { seat: frame.seat, turn: frame.turn, text, announcements }
    }
}
