//! Finds a moment at which an effect happens, so that a designer can see it do so.

use super::RuleDraft;
use crate::Result;
use crate::bots::Bot;
use crate::game::{Game, Player};
use crate::language::effect::Moment;
use crate::script::Engine;

/// How many games are searched, and how far.
const GAMES: u64 = 3;
const ACTIONS: usize = 300;
/// The card is put on top of its pile after every so many actions.
const BETWEEN_DRAWS: usize = 12;

/// A game that is stopped where an effect happens.
#[derive(Debug)]
pub struct Demonstration {
    /// The game.
    pub game: Game,
    /// Whether the effect asks something, is on offer or has just done something there.
    pub has_result: bool,
}

impl RuleDraft {
    /// Plays at random under an effect until that has a result. If it never has, the game stops
    /// where it first happened; there is none if it never did.
    pub fn demonstration(&self, players: &[Player], seed: u64) -> Result<Option<Demonstration>> {
        let effects = &self.rules.effects.all;
        let own = Vec::from_iter((0..effects.len()).filter(|&it| effects[it].id == self.id));
        let index = match &self.replaced {
            Some(replaced) => own.get(replaced.index),
            None => own.last(),
        };
        let (Some(&index), mut first) = (index, None) else { return Ok(None) };
        let engine = Engine::new(self.rules.clone(), players.len())?;
        for seed in (seed * GAMES..).take(GAMES as usize) {
            let mut game = Game::with_engine(engine.clone(), players.to_vec(), seed)?;
            while let Some(journal) = game.frames().last().map(|frame| &frame.journal) {
                let has_happened = journal.effects.contains(&index);
                // Each effect's first announcement only says that it happens.
                let has_scored = journal.entries.iter().any(|entry| self.awards(entry));
                let has_done_something =
                    has_scored || journal.announcements.len() > journal.effects.len();
                let is_worth_seeing = match effects[index].moment {
                    Moment::During(_) => engine.offers_effect(game.state(), index),
                    Moment::Forbids(_) => has_happened,
                    _ => {
                        has_happened
                            && (engine.offers_effect(game.state(), index) || has_done_something)
                    }
                };
                if is_worth_seeing {
                    return Ok(Some(Demonstration { game, has_result: true }));
                } else if has_happened && first.is_none() {
                    first = Some(Demonstration { game: game.clone(), has_result: false });
                }
                if game.position() >= ACTIONS || game.state().legal_actions().is_empty() {
                    break;
                }
                let is_due = game.position() % BETWEEN_DRAWS == BETWEEN_DRAWS - 1;
                if let Some(card) = self.carrier().filter(|_| is_due) {
                    // A component that starts in no pile comes into play in some other way.
                    _ = game.draw_next(card);
                }
                game.play(&Bot::Random.choose(&engine, game.state(), seed)?)?;
            }
        }
        Ok(first)
    }
}
