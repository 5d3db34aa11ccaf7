use std::sync::Arc;

use serde::Serialize;

use super::Engine;
use crate::language::effect::Deed;
use crate::scoring::{Masks, Scorer, Subject};
use crate::script::context::{Argument, Context, Mode};
use crate::script::program::RuleHook;
use crate::script::vm::StackSlot;
use crate::state::{Entry, Journal, KindId, Object, Seat, State};
use crate::{Problem, Result, limits};

/// How a game stands, counted as if it ended now.
#[derive(Clone, Debug, PartialEq)]
pub struct Standings {
    /// For each seat, its points in each of the ruleset's categories, in their order.
    pub points: Vec<Vec<i64>>,
    /// The seats that won. It is empty until the game is over, and if everybody lost.
    pub winners: Vec<usize>,
}

/// One seat's score, in the shape that the command line prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// The sum of the categories.
    pub total: i64,
    /// The points in every category, by its id.
    pub categories: indexmap::IndexMap<String, i64>,
}

impl Standings {
    /// A seat's points in all categories.
    pub fn total(&self, seat: usize) -> i64 {
        self.points[seat].iter().sum()
    }

    /// The scores by seat, with the ids of the categories of `ruleset`.
    pub fn scores(&self, ruleset: &crate::ruleset::Ruleset) -> Vec<Score> {
        let ids = || ruleset.categories().iter().map(|category| category.id.clone());
        let score = |points: &Vec<i64>| Score {
            total: points.iter().sum(),
            categories: ids().zip(points.iter().copied()).collect(),
        };
        self.points.iter().map(score).collect()
    }
}

impl Engine {
    /// Whether a rule is a step of scoring, and so has an effect even if no Lua calls it.
    pub(crate) fn is_step(&self, rule: &str) -> bool {
        self.context.program.get().is_some_and(|program| program.steps.names.contains(rule))
    }

    /// The points awarded so far, with those that the end of the game would bring.
    pub fn standings(&self, state: &State) -> Result<Standings> {
        self.native_standings(state).unwrap_or_else(|| self.standings_by_steps(&mut state.clone()))
    }

    /// As [`Self::standings`], with no copy made. The state is lent, and comes back as it was.
    pub(crate) fn standings_in(&self, state: &mut State) -> Result<Standings> {
        self.native_standings(state).unwrap_or_else(|| self.standings_by_steps(state))
    }

    /// The standings, if patterns alone decide them. The state then need not be shown to Lua.
    fn native_standings(&self, state: &State) -> Option<Result<Standings>> {
        let steps = &self.context.program.get()?.steps;
        if !steps.is_native
            || !Arc::ptr_eq(state.ruleset(), self.ruleset())
            || state.players() != self.players()
        {
            return None;
        }
        let mut points: Vec<_> =
            (0..self.players()).map(|seat| state.points_of(seat).to_vec()).collect();
        if let Err(problem) = steps.totals.add_all(state, &steps.overrides, &mut points) {
            return Some(Err(problem));
        }
        let winners = winners(state, &points);
        let is_rival = |&seat: &usize| !state.ruleset().are_partners(seat, winners[0]);
        let is_tie = winners.iter().any(is_rival) && state.flow.winners.is_none();
        let is_too_large = points.iter().flatten().any(|points| points.abs() > limits::POINTS);
        // A tie-break may be Lua's, and the other way says where the limit is passed.
        (!is_tie && !is_too_large).then_some(Ok(Standings { points, winners }))
    }

    /// What scores a home grid at a glance, if nothing else has a part in the points of the ending.
    pub(crate) fn whole_masks(&self) -> Option<&Masks> {
        let (program, effects) = (self.context.program.get()?, &self.ruleset().effects);
        let is_plain = program.steps.is_native
            && program.hook(RuleHook::Estimate).is_none()
            && effects.written().is_empty()
            && !effects.has_deed(|it| {
                matches!(it, Deed::Score(..) | Deed::Award(_) | Deed::Finish(Some(_)))
            });
        program.steps.totals.whole_masks().filter(|_| is_plain)
    }

    /// What a pattern would give a seat now, leaving out any Lua. It is 0 if that cannot be told.
    pub(crate) fn pattern_points(&self, state: &State, seat: usize, pattern: usize) -> f64 {
        let (Some(program), mut sum) = (self.context.program.get(), 0) else { return 0.0 };
        let scorer = Scorer::new(state, &program.steps.overrides, None, seat as Seat);
        let awarded = scorer.award(pattern, &mut |it| {
            sum += it.points;
            Ok(())
        });
        awarded.map_or(0.0, |()| sum as f64)
    }

    /// What a seat lacks to meet the condition of a kind of card, likewise; infinite if unknown.
    pub(crate) fn lacking(&self, state: &State, seat: usize, kind: KindId) -> f64 {
        let lacking = self.context.program.get().and_then(|program| {
            let (steps, seat) = (&program.steps, seat as Seat);
            let compiled = steps.totals.masks.as_ref().and_then(|it| it.lacking(state, seat, kind));
            compiled
                .or_else(|| Scorer::new(state, &steps.overrides, None, seat).lacking_for(kind).ok())
        });
        lacking.unwrap_or(f64::INFINITY)
    }

    fn standings_by_steps(&self, state: &mut State) -> Result<Standings> {
        let (awarded, named) = (state.points.clone(), state.flow.winners);
        let standings = self.on(state, |context| {
            let points = context.award_ending()?;
            let winners = winners(&context.state.borrow(), &points);
            let winners = if named.is_some() { winners } else { break_tie(context, winners)? };
            Ok(Standings { points, winners })
        });
        state.points = awarded;
        standings
    }

    /// As [`Self::standings`], with the reason for each point that the end of the game brings.
    pub fn explained_standings(&self, state: &State) -> Result<(Standings, Vec<Entry>)> {
        let mut journal = Journal::default();
        let standings =
            self.recording(&mut journal, || self.standings_by_steps(&mut state.clone()))?;
        Ok((standings, journal.entries))
    }

    /// The ruleset's own guess at what each seat's position is worth beyond its points.
    pub(crate) fn estimates(&self, state: &mut State) -> Result<Option<Vec<f64>>> {
        let Some(estimate) = self.context.program()?.hook(RuleHook::Estimate) else {
            return Ok(None);
        };
        self.on(state, |context| {
            let of_seat = |seat| {
                context.run(estimate, Mode::Look, &about_player(seat), |worth| {
                    let worth = worth.number().filter(|worth| worth.is_finite());
                    worth.ok_or_else(|| Problem::new("an estimate must be a number"))
                })
            };
            (0..self.players()).map(of_seat).collect::<Result<_>>().map(Some)
        })
    }
}

impl Context {
    /// Awards what the end of the game brings, and gives all points by seat and category.
    fn award_ending(&self) -> Result<Vec<Vec<i64>>> {
        let (program, game) = (self.program()?, [Argument::Object(Object::Game)]);
        let outer_mode = self.mode.replace(Mode::Look);
        self.is_scoring.set(true);
        let own = program
            .hook(RuleHook::Score)
            .map_or(Ok(()), |it| self.run(it, Mode::Score, &game, |_| Ok(())));
        let awarded =
            own.and_then(|()| if program.steps.rules_award { Ok(()) } else { self.award_all() });
        self.is_scoring.set(false);
        self.mode.set(outer_mode);
        let state = self.state.borrow();
        awarded.map(|()| (0..state.players()).map(|seat| state.points_of(seat).to_vec()).collect())
    }

    /// The points that the table shows, for a rule that asks in mid-game.
    pub fn final_points(&self) -> Result<Vec<Vec<i64>>> {
        // A pattern that has called Lua is still looking at the state.
        if self.is_scoring.get() || self.state.try_borrow_mut().is_err() {
            return Err(Problem::new("a scoring rule cannot ask for the total that it is part of")
                .with_help("use game:points for what has been awarded so far"));
        }
        let (awarded, journal) = (self.state.borrow().points.clone(), self.journal.take());
        let points = self.award_ending();
        self.state.borrow_mut().points = awarded;
        self.journal.replace(journal);
        points
    }
}

pub(in crate::script) fn about_player(seat: usize) -> [Argument<'static>; 2] {
    [Argument::Object(Object::Game), Argument::Object(Object::Player(seat as Seat))]
}

/// Once the game is over, the teams of the seats that the rules named, or else those with the
/// best total. A player who is in no team is a team of one.
fn winners(state: &State, points: &[Vec<i64>]) -> Vec<usize> {
    let (seats, sign) = (0..points.len(), state.ruleset().sign_of_points());
    let team = |seat| (0..points.len()).filter(move |&it| state.ruleset().are_partners(seat, it));
    let total = |seat: usize| sign * team(seat).flat_map(|it| &points[it]).sum::<i64>();
    match state.flow.winners {
        _ if !state.is_over() => Vec::new(),
        Some(named) => seats.filter(|&seat| team(seat).any(|it| named >> it & 1 == 1)).collect(),
        None => {
            let out = state.flow.effects.rota.out;
            let seats = seats.filter(|&seat| team(seat).any(|it| out >> it & 1 == 0));
            let best = seats.clone().map(total).max();
            seats.filter(|&seat| Some(total(seat)) == best).collect()
        }
    }
}

/// Those of some seats with the highest tie-break.
fn break_tie(context: &Context, tied: Vec<usize>) -> Result<Vec<usize>> {
    if tied.len() < 2 {
        return Ok(tied);
    }
    let mut ranks = Vec::new();
    for &seat in &tied {
        let parts = context.ruleset().effects.course.ties.iter();
        let rank = context.scorer(seat as Seat, |scorer| {
            parts.map(|it| scorer.value(it, Subject::Player)).collect()
        });
        let mut rank: Vec<_> = rank?;
        let Some(tiebreak) = context.program()?.hook(RuleHook::Tiebreak) else {
            ranks.push(rank);
            continue;
        };
        context.run(tiebreak, Mode::Look, &about_player(seat), |list| {
            let wrong = || Problem::new("a tie-break must be a number or a list of numbers");
            let mut add = |item: StackSlot<'_>| match item.number().ok_or_else(wrong)? {
                number if number.is_nan() => {
                    Err(Problem::new("this tie-break is not a number: was 0 divided by 0?"))
                }
                number => {
                    rank.push(number);
                    Ok(())
                }
            };
            match list.is_table() {
                true if list.is_list() => list.for_each_item(add),
                true => Err(wrong()),
                false => add(list),
            }
        })?;
        ranks.push(rank);
    }
    let is_unbeaten = |rank: &Vec<f64>| !ranks.iter().any(|other| other > rank);
    let best =
        Vec::from_iter(tied.iter().zip(&ranks).filter(|it| is_unbeaten(it.1)).map(|it| *it.0));
    let has_won = |&seat: &usize| best.iter().any(|&it| context.ruleset().are_partners(seat, it));
    Ok(tied.into_iter().filter(has_won).collect())
}
