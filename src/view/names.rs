//! Puts the players' names into what the rules say.

use crate::game::Game;
use crate::state::{Sentence, Word};

pub(super) fn told(game: &Game, sentence: &Sentence) -> String {
    let named = sentence.arguments.iter().find(|(name, _)| *name == "player");
    let subject = named.or(sentence.arguments.first()).map(|it| &it.1);
    let is_you = |seat: u8| game.players()[usize::from(seat)].name == "You";
    sentence.fill(|word| match *word {
        Word::Owned(seat, ref place) if subject == Some(&Word::Player(seat)) && !is_you(seat) => {
            format!("their {place}")
        }
        _ => said(game, word),
    })
}

pub(super) fn said(game: &Game, word: &Word) -> String {
    let name = |seat: u8| &game.players()[usize::from(seat)].name;
    match word {
        Word::Player(seat) => name(*seat).clone(),
        Word::Owned(seat, place) if name(*seat) == "You" => format!("your {place}"),
        Word::Owned(seat, place) => format!("{}’s {place}", name(*seat)),
        Word::Name(name) => name.clone(),
        Word::Text(text) => with_names(game, text),
    }
}

/// In text that Lua has joined together, a player can only be found as `tostring` writes one.
pub(super) fn with_names(game: &Game, text: &str) -> String {
    let mut parts = text.split("Player ");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let rest = part.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number = part[..part.len() - rest.len()].parse::<usize>().ok();
        match number.and_then(|number| game.players().get(number.checked_sub(1)?)) {
            Some(player) => text + &player.name + rest,
            None => text + "Player " + part,
        }
    })
}
