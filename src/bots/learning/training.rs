//! Has a bot play itself, in rounds. After each it fits new weights, which must then beat the best
//! so far to replace them.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::features::{Features, TABLE};
use super::ridge::Row;
use super::{Intuition, Learning};
use crate::bots::judge::Judge;
use crate::bots::lookahead::{is_same_turn, play};
use crate::bots::{Style, trained};
use crate::ruleset::Ruleset;
use crate::script::Engine;
use crate::state::{State, Stream};
use crate::workers::in_order;
use crate::{Problem, Result, limits};

const ROUNDS: usize = 8;
/// One choice in this many is made at random, so that it learns what it would not try by itself.
const WHIM: usize = 10;
/// In a turn that goes on and on, a position is noted after each run of this many actions.
const LONG_TURN: usize = 12;
/// Weights are fitted to the latest games that have this many positions between them.
const MOST_POSITIONS: usize = 20_000;

/// How a training is run and watched. None of it changes what is learnt.
#[derive(Clone, Copy)]
pub(crate) struct Lessons<'a> {
    /// How many games are played at once; 0 for one on each core.
    pub threads: usize,
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Hears what share of the training is done.
    pub on_progress: &'a (dyn Fn(f64) + Sync),
}

/// A game that was played to learn from.
pub(super) struct Practice {
    /// One for the start of each turn but the first.
    pub positions: Vec<NotedPosition>,
    pub end: State,
    /// Each seat's total, turned so that more is better.
    pub points: Vec<f64>,
    pub winners: Vec<usize>,
}

/// The features of a position, in rising order, each with its owner and amount.
pub(super) struct NotedPosition(Vec<(u32, u8, f32)>);

impl Lessons<'_> {
    pub const UNWATCHED: Self = Self { threads: 0, is_stopped: &|| false, on_progress: &|_| {} };

    pub(super) fn check(&self) -> Result<()> {
        if (self.is_stopped)() { Err(Problem::new("the training was stopped")) } else { Ok(()) }
    }
}

/// It fails only if it is stopped, or the rules do not load. A game in which a rule fails is left out.
pub(super) fn train(
    rules: &Arc<Ruleset>,
    players: usize,
    lessons: Lessons<'_>,
) -> Result<Learning> {
    let with = |learning| Intuition { features: Features::new(rules), learning };
    let features = Features::new(rules);
    let (mut best, mut games) = (with(Learning::naive(&features, &[])), Vec::new());
    let mut naive_turns = 0;
    for round in 0..ROUNDS {
        if round == 1 {
            naive_turns =
                games.iter().map(|it: &Practice| it.end.turn()).sum::<usize>() / games.len().max(1);
            best = with(Learning { naive_turns, ..Learning::naive(&features, &games) });
        }
        let new = with(Learning { naive_turns, ..Learning::fit(&features, &games) });
        let round = Round { number: round, rules, players, rivals: [&best, &new], lessons };
        let Some(pairs) = round.play()? else { break };
        let gain = |pair: &[Practice; 2], seat| {
            let [first, second] = pair.each_ref().map(|game| new.learning.outcome(game, seat));
            if round.side(seat, 0) == 1 { first - second } else { second - first }
        };
        let gains = pairs.iter().flat_map(|pair| (0..players).map(move |seat| gain(pair, seat)));
        let gain = gains.sum::<f64>();
        if gain >= 0.0 {
            best = new;
        }
        games.extend(pairs.into_iter().flatten());
        let mut positions = 0;
        let is_too_old = |game: &Practice| {
            positions += game.positions.len() * (players - 1).max(1);
            positions > MOST_POSITIONS
        };
        let oldest = games.iter().rposition(is_too_old);
        games.drain(..oldest.unwrap_or(0));
    }
    Ok(best.learning)
}

/// Games between the best weights so far and new ones.
struct Round<'a> {
    number: usize,
    rules: &'a Arc<Ruleset>,
    players: usize,
    rivals: [&'a Intuition; 2],
    lessons: Lessons<'a>,
}

impl Round<'_> {
    /// Plays deals twice, with the rivals changing seats. None if a rule never finishes.
    fn play(&self) -> Result<Option<Vec<[Practice; 2]>>> {
        let deals = (limits::PRACTICE_GAMES / ROUNDS / 2) as u64;
        let (first, budget) = (self.number as u64 * deals, limits::PRACTICE_POSITIONS / ROUNDS);
        let make_worker = || {
            let engine = Engine::new(self.rules.clone(), self.players)?;
            Ok(move |deal| {
                let mut work = 0;
                let mut play = |game| self.practise(&engine, deal, game, &mut work);
                (play(0).and_then(|first| Ok([first, play(1)?])), work)
            })
        };
        let (mut pairs, mut played, mut spent, mut has_run_away) = (Vec::new(), 0, 0, false);
        let take = |(pair, work): (Result<_>, usize)| {
            has_run_away = pair.as_ref().is_err_and(Problem::is_runaway);
            pairs.extend(pair);
            (played, spent) = (played + 1, spent + work);
            let share = (f64::from(played) / deals as f64).max(spent as f64 / budget as f64);
            (self.lessons.on_progress)((self.number as f64 + share.min(1.0)) / ROUNDS as f64);
            match has_run_away || spent >= budget || (self.lessons.is_stopped)() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        in_order(first..first + deals, self.lessons.threads, make_worker, take)?;
        self.lessons.check()?;
        Ok(Some(pairs).filter(|_| !has_run_away))
    }

    /// Which of the rivals has a seat, in the first or the second game of a deal.
    fn side(&self, seat: usize, game: usize) -> usize {
        let team =
            if self.rivals[1].learning.is_cooperative { Some(0) } else { self.rules.team(seat) };
        (team.unwrap_or(seat) + game) % 2
    }

    /// Adds the positions that the bots look at to `work`.
    fn practise(
        &self,
        engine: &Engine,
        deal: u64,
        game: usize,
        work: &mut usize,
    ) -> Result<Practice> {
        let mut stream = Stream::new(deal, "(practice)");
        let (mut state, mut positions) = (engine.start(stream.next_u64())?, Vec::new());
        let (cap, mut unnoted) = (self.rules.max_actions().min(limits::PRACTICE_ACTIONS), 0);
        // A game with no rules has no actions for a bot.
        while let Some(seat) = state.seat_to_act()
            && state.actions_played() < cap
            && !state.legal_actions().is_empty()
        {
            self.lessons.check()?;
            let (choices, before) = (state.legal_actions().len(), state.clone());
            let index = if choices == 1 || stream.below(WHIM) == 0 {
                stream.below(choices)
            } else {
                let judge = Judge::new(engine, seat, Style::Plain);
                let judge = judge.with_intuition(Some(self.rivals[self.side(seat, game)]));
                let judge = judge.with_patience(&state, &mut stream);
                let choice = trained::choose(&judge, &state, trained::HASTY_EFFORT, &mut stream)?;
                *work += choice.positions;
                choice.index
            };
            play(engine, &mut state, index)?;
            (*work, unnoted) = (*work + 1, unnoted + 1);
            if !state.is_over() && (!is_same_turn(&before, &state) || unnoted == LONG_TURN) {
                positions.push(NotedPosition::of(&self.rivals[0].features, engine, &mut state)?);
                unnoted = 0;
            }
        }
        let (standings, sign) = (engine.standings_in(&mut state)?, self.rules.sign_of_points());
        let points = (0..self.players).map(|seat| (sign * standings.total(seat)) as f64).collect();
        Ok(Practice { positions, end: state, points, winners: standings.winners })
    }
}

impl NotedPosition {
    fn of(features: &Features, engine: &Engine, state: &mut State) -> Result<Self> {
        let (standings, mut notes) = (engine.standings_in(state)?, Vec::new());
        features.visit(engine, state, &standings, &mut |owner, feature, amount: f64| {
            if (amount as f32).is_normal() {
                notes.push((feature as u32, owner as u8, amount as f32));
            }
        })?;
        notes.sort_by_key(|&(feature, owner, _)| (feature, owner));
        let alike = notes.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        Ok(Self(alike.map(|it| (it[0].0, it[0].1, it.iter().map(|it| it.2).sum())).collect()))
    }

    /// Each feature, summed over its owners with their `sides` as factors.
    pub fn row(&self, sides: &[f64; TABLE + 1]) -> Row {
        let sum = |notes: &[(u32, u8, f32)]| {
            let amounts = notes.iter().map(|it| sides[usize::from(it.1)] * f64::from(it.2));
            (notes[0].0 as usize, amounts.sum::<f64>())
        };
        self.0.chunk_by(|a, b| a.0 == b.0).map(sum).filter(|it| it.1.abs() > 1e-9).collect()
    }

    /// The share of the game that has passed, by a clock's weights.
    pub fn share(&self, clock: &[f64]) -> f64 {
        let of_table = self.0.iter().filter(|it| usize::from(it.1) == TABLE);
        of_table.map(|it| clock[it.0 as usize] * f64::from(it.2)).sum()
    }
}
