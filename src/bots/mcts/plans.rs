//! Lists the ways to play a turn, as far as they can be decided in advance.

use indexmap::IndexMap;

use crate::Result;
use crate::bots::judge::Judge;
use crate::bots::lookahead::{after, is_same_turn, is_surprise};
use crate::script::Engine;
use crate::state::{Action, State, Stream};

/// The most actions that are tried at each step of a plan.
const WIDTHS: [usize; 3] = [200, 24, 4];
/// Once it has found this many plans, it adds only plans of one action.
const MOST_PLANS: usize = 2_000;

/// Actions in a row, up to the end of the turn or the first thing that the seat cannot foresee.
pub(super) struct TurnPlan {
    /// The index of its first action among the legal ones.
    pub opening: usize,
    actions: Vec<Action>,
    /// Its worth at first sight.
    promise: f64,
}

impl TurnPlan {
    /// The game after as much of the plan as this world allows.
    pub fn follow(&self, engine: &Engine, world: &State) -> Result<State> {
        let mut state = world.clone();
        for action in &self.actions {
            if !is_same_turn(world, &state) || !state.legal_actions().contains(action) {
                break;
            }
            engine.apply(&mut state, action)?;
        }
        Ok(state)
    }
}

/// At most `most` plans that begin with one of `openings`.
///
/// It takes the best of each sort in rotation, as first sight undervalues whole sorts of plan, such
/// as passing or drawing blind.
pub(super) fn promising(
    judge: &Judge<'_>,
    world: &State,
    openings: Vec<usize>,
    most: usize,
    stream: &mut Stream,
) -> Result<Vec<TurnPlan>> {
    let mut planner = Planner { judge, world, stream, plans: Vec::new() };
    for &opening in openings.iter().take(WIDTHS[0]) {
        let actions = vec![world.legal_actions()[opening].clone()];
        planner.extend(opening, actions, after(judge.engine, world, opening)?)?;
    }
    let mut plans = planner.plans;
    stream.shuffle(&mut plans);
    plans.sort_by(|a, b| b.promise.total_cmp(&a.promise));

    let mut seen: IndexMap<Vec<u16>, usize> = IndexMap::new();
    let rank_in_its_sort = |plan: TurnPlan| {
        let count =
            seen.entry(plan.actions.iter().map(|action| action.rule).collect()).or_default();
        *count += 1;
        (*count, plan)
    };
    let mut ranked: Vec<_> = plans.into_iter().map(rank_in_its_sort).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    Ok(ranked.into_iter().take(most).map(|(_, plan)| plan).collect())
}

struct Planner<'a> {
    judge: &'a Judge<'a>,
    world: &'a State,
    stream: &'a mut Stream,
    plans: Vec<TurnPlan>,
}

impl Planner<'_> {
    /// Adds the plans that begin with `actions`, which have led to `state`.
    fn extend(&mut self, opening: usize, actions: Vec<Action>, mut state: State) -> Result<()> {
        let seat = self.world.seat_to_act().unwrap_or_default();
        let goes_on = is_same_turn(self.world, &state)
            && !is_surprise(self.world, &state, seat)
            && self.plans.len() < MOST_PLANS;
        let Some(&width) = WIDTHS.get(actions.len()).filter(|_| goes_on) else {
            let promise = self.judge.worths(&mut state)?[seat];
            self.plans.push(TurnPlan { opening, actions, promise });
            return Ok(());
        };
        for index in self.judge.options(&state, width, self.stream)? {
            let longer = [&actions[..], &state.legal_actions()[index..=index]].concat();
            self.extend(opening, longer, after(self.judge.engine, &state, index)?)?;
        }
        Ok(())
    }
}
