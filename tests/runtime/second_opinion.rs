//! Plays the same games through the scripted Aetherya and the one in plain Rust.

use std::vec::IntoIter;

use tilewright::bots::Bot;

use crate::plain_aetherya::{self, Chance, Kind, LEGENDS, Move};
use crate::play::{legal, saved_log};
use crate::support::{bot_game, bundled};

/// The draws that the scripted game made.
struct Logged {
    cards: IntoIter<String>,
    legends: IntoIter<String>,
}

impl Chance for Logged {
    fn card(&mut self, deck: &[Kind]) -> usize {
        let drawn = self.cards.next().unwrap();
        deck.iter().position(|kind| format!("{kind:?}").to_lowercase() == drawn).unwrap()
    }

    fn legend(&mut self, deck: &[usize]) -> usize {
        let drawn = self.legends.next().unwrap();
        deck.iter().position(|&legend| LEGENDS[legend].0 == drawn).unwrap()
    }
}

fn log_name(seat: usize, chosen: Move) -> String {
    let cell = |cell: usize| format!("kingdom#{}/{},{}", seat + 1, cell % 4 + 1, cell / 4 + 1);
    match chosen {
        Move::Arrange(at) => format!("arrange {}", cell(at)),
        Move::DrawFromDeck => "draw deck".to_owned(),
        Move::DrawFromDiscard => "draw discard".to_owned(),
        Move::Replace(at) => format!("replace {}", cell(at)),
        Move::Discard => "discard".to_owned(),
        Move::Reveal(at) => format!("reveal {}", cell(at)),
        Move::Take(legend) => format!("take offer/{}", LEGENDS[legend].0),
    }
}

#[test]
fn every_legal_move_and_score_agrees() {
    let ruleset = bundled("aetherya", &[]);
    for seed in 0..60 {
        let players = 2 + seed as usize % 3;
        let mut game =
            bot_game(ruleset.clone(), players, if seed < 6 { "greedy" } else { "random" }, seed);
        Bot::play_on(&mut game).unwrap();
        let log = saved_log(&game);
        let drawn = |pile| {
            serde_json::from_value::<Vec<String>>(log["drawn"][pile].clone()).unwrap().into_iter()
        };
        let mut plain = plain_aetherya::Game::new(
            players,
            Logged { cards: drawn("deck"), legends: drawn("legend_deck") },
        );
        for (position, step) in log["actions"].as_array().unwrap().iter().enumerate() {
            game.go_to(position);
            let names: Vec<_> =
                plain.moves.iter().map(|&chosen| log_name(plain.seat, chosen)).collect();
            assert_eq!(legal(&game), names, "seed {seed}, action {position}");
            assert_eq!(game.state().seat_to_act(), Some(plain.seat));
            let played = format!(
                "{} {}",
                step["action"].as_str().unwrap(),
                step["target"].as_str().unwrap_or("")
            );
            plain.play(
                plain.moves[names.iter().position(|name| name == played.trim_end()).unwrap()],
            );
            game.redo();
            let expected: Vec<_> = (0..players).map(|seat| plain.score(seat).to_vec()).collect();
            assert_eq!(
                game.standings().unwrap().points,
                expected,
                "seed {seed}, action {position}"
            );
        }
        assert!(plain.moves.is_empty() && game.state().is_over());
    }
}
