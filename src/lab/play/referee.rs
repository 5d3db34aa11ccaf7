//! Plays the deals of a study under one ruleset.

use super::notes::NotedGame;
use super::{Failed, Record, RulesetOutline};
use crate::bots::{Bot, Intuition, Style};
use crate::game::{Rerun, Stop};
use crate::lab::Deal;
use crate::script::Engine;
use crate::state::State;
use crate::{Problem, Result};

/// Following the lead and the scoring rules costs more than a game in which nobody thinks. So of
/// such games, only this many at the start are followed, and then one in `FOLLOW_EVERY`.
const FOLLOW_FIRST: u64 = 1_000;
const FOLLOW_EVERY: u64 = 16;

/// Plays games under one ruleset, on one thread.
pub struct Referee<'a> {
    pub engine: Engine,
    pub catalogue: &'a RulesetOutline,
    /// What the bots have learnt, if they learn.
    pub intuition: Option<&'a Intuition>,
    pub tests_skill: bool,
    /// How the bots play the deal itself.
    pub style: Style<'a>,
    /// Once this holds, a game ends in an error at its next action.
    pub is_stopped: &'a dyn Fn() -> bool,
}

impl Referee<'_> {
    /// Plays a deal to its end or its cap, and then its side games.
    ///
    /// With the record comes the index of each action among those that were legal.
    pub fn play(&self, deal: &Deal) -> Result<(Record, Vec<u32>), Failed> {
        let is_followed = is_sampled(deal) || deal.bots.iter().any(|&bot| bot != Bot::Random);
        let mut game = NotedGame::start(&self.engine, self.catalogue, deal.seed, is_followed)?;
        let (mut actions, mut choices) = (Vec::new(), Vec::new());
        while let Some(seat) = self.seat_to_act(&game.state)? {
            let action = deal.bots[seat].choose_in_style(
                self.style,
                self.intuition,
                &self.engine,
                &game.state,
                deal.seed,
            )?;
            let index = game.state.legal_actions().iter().position(|it| *it == action);
            choices.extend(index.map(|index| index as u32));
            game.play(seat, &action)?;
            actions.push(action);
        }
        let mut record = game.finish()?;
        let aside = |problem| Failed { problem, is_aside: true };
        record.skill = self.test_skill(deal, &record).map_err(aside)?;
        record.challenge = self.challenge(deal).map_err(aside)?;
        record.trials = self.run_trials(deal, &actions, &record).map_err(aside)?;
        Ok((record, choices))
    }

    /// Replays a game that `base` has played, with the same luck. None if that is not possible, or
    /// if the game ends at another moment or with another table.
    pub fn repeat(&self, deal: &Deal, base: &Self, choices: &[u32]) -> Result<Option<Record>> {
        let left_out = |stop: Stop| if stop.is_fault { Err(stop.reason) } else { Ok(None) };
        let (mut rerun, end) = Rerun::of(&base.engine, deal.seed, choices)?;
        let mut game = match rerun.set_up(&self.engine) {
            Ok((state, journal)) => NotedGame::after_set_up(
                &self.engine,
                self.catalogue,
                state,
                &journal,
                is_sampled(deal),
            ),
            Err(stop) => return left_out(stop),
        };
        while self.seat_to_act(&game.state)?.is_some() {
            match rerun.play_next(&self.engine, &game.state) {
                Some(Ok((moment, after))) => game.follow(&moment, after)?,
                Some(Err(stop)) => return left_out(stop),
                None => return Ok(None),
            }
        }
        let is_same = last_table(&game.state) == last_table(&end);
        is_same.then(|| game.finish()).transpose()
    }

    /// The seat that is to act, unless the game is over or at its cap.
    pub(super) fn seat_to_act(&self, state: &State) -> Result<Option<usize>> {
        if (self.is_stopped)() {
            return Err(Problem::new("the study was stopped"));
        }
        Ok(state.seat_to_act().filter(|_| state.actions_played() < state.ruleset().max_actions()))
    }
}

fn is_sampled(deal: &Deal) -> bool {
    deal.game <= FOLLOW_FIRST || deal.seed.is_multiple_of(FOLLOW_EVERY)
}

/// How far a game has got, and the kind and place of each component, whatever the order of the TOML.
fn last_table(state: &State) -> (usize, bool, Vec<(&str, Option<&str>)>) {
    let layout = &state.layout;
    let named = |item| {
        let place = state.place_of(item).map(|place| layout.place_key(place));
        (layout.kind_key(state.item(item).kind), place)
    };
    let mut components = Vec::from_iter(state.item_ids().map(named));
    components.sort_unstable();
    (state.actions_played(), state.is_over(), components)
}
