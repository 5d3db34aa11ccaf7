//! Plays one random game, and asks the rules everything that a table or a bot would.

use super::Fault;
use crate::bots::Bot;
use crate::game::{Game, Player, Save};
use crate::ruleset::RuleSummary;
use crate::script::Engine;
use crate::view::Scene;
use crate::{Problem, Result, limits};

/// Drawing the table costs more than all the rest, so most games do it only this often.
const ACTIONS_BETWEEN_SCENES: usize = 16;

pub(super) enum PlayResult {
    InTime,
    /// It was set up, and the rest is for people to do.
    ByHand,
    /// It ended, but after the ruleset's `max_actions`.
    Late,
    Never(Box<Fault>),
    Fault(Box<Fault>),
}

/// The patterns that have not scored so far, and the effects that have not happened.
pub(super) struct Unused {
    pub rules: Vec<RuleSummary>,
    /// By their indices.
    pub effects: Vec<Option<RuleSummary>>,
}

impl Unused {
    pub fn all(ruleset: &crate::ruleset::Ruleset) -> Self {
        Self { rules: ruleset.patterns().collect(), effects: ruleset.effects().map(Some).collect() }
    }
}

/// Takes what comes into play in it out of `unused`.
pub(super) fn random_game(
    engine: &Engine,
    seed: u64,
    draws_every_scene: bool,
    unused: &mut Unused,
) -> PlayResult {
    let players = engine.players();
    let fault = |problem, save: Option<Save>| Box::new(Fault { problem, players, seed, save });
    let seats = (1..=players).map(|seat| Player::bot(format!("Player {seat}"), Bot::Random));
    let mut game = match Game::with_engine(engine.clone(), seats.collect(), seed) {
        Ok(game) => game,
        Err(problem) => return PlayResult::Fault(fault(problem, None)),
    };
    let mut most_actions = engine.ruleset().max_actions();
    loop {
        let (position, is_over) = (game.position(), game.state().is_over());
        let is_late = position > engine.ruleset().max_actions();
        let draws = is_over || draws_every_scene || position % ACTIONS_BETWEEN_SCENES == 0;
        if let Err(problem) = inspect(&game, draws && !is_late, unused) {
            return PlayResult::Fault(fault(problem, Some(game.save())));
        } else if is_over {
            return if is_late { PlayResult::Late } else { PlayResult::InTime };
        } else if game.state().has_no_rules() {
            return PlayResult::ByHand;
        } else if position == most_actions {
            match further_actions(&game) {
                Some(more) => most_actions += more + 1,
                None => return PlayResult::Never(fault(endless(&game), Some(game.save()))),
            }
        }
        let action = match Bot::Random.choose(engine, game.state(), seed) {
            Ok(action) => action,
            Err(problem) => return PlayResult::Fault(fault(problem, Some(game.save()))),
        };
        if let Err(problem) = game.play(&action) {
            return PlayResult::Fault(fault(problem, Some(game.save_with(&action))));
        }
    }
}

fn inspect(game: &Game, draws: bool, unused: &mut Unused) -> Result<()> {
    let (engine, state) = (game.engine(), game.state());
    engine.briefing(state)?;
    engine.statuses(state)?;
    engine.estimates(&mut state.clone())?;
    let (_, entries) = engine.explained_standings(state)?;
    for entry in entries.iter().chain(game.awarded()) {
        unused.rules.retain(|rule| entry.pattern.as_ref() != Some(&rule.id));
    }
    for &effect in game.frames().last().into_iter().flat_map(|frame| &frame.journal.effects) {
        unused.effects[effect] = None;
    }
    if draws {
        Scene::new(game, state.seat_to_act(), 1.0)?;
    }
    Ok(())
}

/// How many more random actions bring an end or an error, if any number within the limit does.
///
/// It keeps no history, and so is quick enough to try for much longer than bots would play.
fn further_actions(game: &Game) -> Option<usize> {
    let (engine, mut state) = (game.engine(), game.state().clone());
    (0..limits::ACTIONS as usize - game.position()).find(|_| {
        let action = Bot::Random.choose(engine, &state, game.seed());
        action.and_then(|action| engine.apply(&mut state, &action)).is_err() || state.is_over()
    })
}

fn endless(game: &Game) -> Problem {
    let message = format!("the game never ends: it is not over after {} actions", limits::ACTIONS);
    match game.ruleset().scripts.first().filter(|source| source.layer == 0) {
        Some(rules) => Problem::new(message)
            .with_help("see that every game comes to game:finish()")
            .at(rules.file.line(1)),
        None => {
            let ending = game.ruleset().tree.near("ending").key_location();
            Problem::new(message)
                .with_help("give it an [ending] that every game comes to")
                .at(ending)
        }
    }
}
