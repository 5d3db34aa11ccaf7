use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{FigureUnit, Plan, ReportTable};
use crate::Result;
use crate::ruleset::Ruleset;
use crate::script::{Engine, FunctionTime};

/// No game is begun after this long, which is enough for shares to the nearest percent.
const ENOUGH: Duration = Duration::from_secs(2);
const MOST_LISTED: usize = 20;

/// Where a ruleset's Lua spends its time in a plan's games.
#[derive(Clone, Debug)]
pub struct RuleTimes {
    /// How many of the games were played for it.
    pub games: u64,
    /// How long they took.
    pub time: Duration,
    /// Each function that was seen running, the costliest first.
    pub functions: Vec<FunctionTime>,
}

impl RuleTimes {
    /// Plays the first of a plan's games on this thread, for a few seconds at most.
    pub fn measure(ruleset: Arc<Ruleset>, plan: &Plan) -> Result<Self> {
        let (engine, start) = (Engine::new(ruleset, plan.bots.len())?, Instant::now());
        let (games, functions) = engine.profiling(|| {
            let numbers = plan.numbers().take_while(|_| start.elapsed() < ENOUGH);
            // A game in which a rule fails has taken its time all the same.
            numbers.map(|game| play(&engine, plan, game).ok()).fold(0, |games, _| games + 1)
        });
        Ok(Self { games, time: start.elapsed(), functions })
    }

    /// How much of the games' time is the rules', in a sentence.
    pub fn summary(&self) -> String {
        let share = FigureUnit::Share.show(self.in_rules().div_duration_f64(self.time));
        format!(
            "In {} sampled games, the rules took {share} of the time, and the runtime and bots the rest.",
            self.games
        )
    }

    /// The costliest functions, each with its share of the rules' time.
    pub fn table(&self) -> ReportTable {
        let share = |time: Duration| FigureUnit::Share.show(time.div_duration_f64(self.in_rules()));
        let row = |function: &FunctionTime| {
            let name = function.name.as_deref().unwrap_or("function");
            vec![
                format!("{name} at {}", function.location),
                share(function.own),
                share(function.total),
            ]
        };
        let rows = self.functions.iter().take(MOST_LISTED).map(row);
        ReportTable::new(&["Function", "Itself", "With what it calls"], rows)
    }

    fn in_rules(&self) -> Duration {
        self.functions.iter().map(|function| function.own).sum()
    }
}

fn play(engine: &Engine, plan: &Plan, game: u64) -> Result<()> {
    let (deal, cap) = (plan.deal(game), engine.ruleset().max_actions());
    let mut state = engine.start(deal.seed)?;
    while let Some(seat) = state.seat_to_act().filter(|_| state.actions_played() < cap) {
        let action = deal.bots[seat].choose(engine, &state, deal.seed)?;
        engine.apply(&mut state, &action)?;
    }
    engine.standings(&state).map(drop)
}
