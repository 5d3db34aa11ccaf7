use super::log::{Log, LoggedAction};
use super::luck::{Drift, Luck};
use super::timeline::{LoggedEvent, Timeline};
use crate::script::Engine;
use crate::state::{Action, Journal, Outcomes, State};
use crate::{Problem, Result};

/// Why a replay did not reach the end of its log.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    /// The number of the first action that could not be played, from 1.
    pub action: usize,
    /// What stood in its way.
    pub reason: Problem,
    /// Whether a rule failed there. Otherwise the rules work, and no longer allow the action.
    pub is_fault: bool,
}

pub(super) struct Replay {
    pub timeline: Timeline,
    /// The log of what could be played, with the luck that it had under these rules.
    pub log: Log,
    pub stop: Option<Stop>,
}

/// Plays a log as far as the rules allow. It fails only if they cannot set a game up.
pub(super) fn replay(engine: &Engine, seed: u64, logged: &Log) -> Result<Replay> {
    let mut state = engine.bare_state(seed);
    let layout = state.layout.clone();
    let piles = logged.withhold_additions(&mut state);
    let mut log = Log { piles, draw_next: logged.draw_next.clone(), ..Log::default() };
    let mut chance = Chance::new(logged.outcomes(&layout));
    let journal = match chance.follow(engine, logged.setup.as_ref(), 1, &mut state, Engine::set_up)
    {
        Ok(journal) => journal,
        Err(stop) if stop.is_fault => return Err(stop.reason),
        Err(stop) => {
            let stop = Stop { reason: stop.reason.during("in the set-up"), ..stop };
            // Before the first action there is nothing to lose, so the game is dealt again.
            let stop = Some(stop).filter(|_| !logged.actions.is_empty());
            return Ok(Replay { stop, ..replay(engine, seed, &Log::default())? });
        }
    };
    log.setup = Some(log.record(&journal, &layout));
    let mut timeline = Timeline::new(state, journal);
    for step in &logged.actions {
        let luck = logged.setup.as_ref().map(|_| &step.luck);
        match play_step(engine, timeline.state(), step, luck, &mut chance) {
            Ok((frame, after)) => {
                log.push(LoggedAction::clone(step), &frame.journal, &layout);
                timeline.push(frame, after);
            }
            Err(stop) => return Ok(Replay { timeline, log, stop: Some(stop) }),
        }
    }
    Ok(Replay { timeline, log, stop: None })
}

/// Plays an action by its name, with its share of the logged outcomes if it has one.
pub(super) fn play_step(
    engine: &Engine,
    before: &State,
    step: &LoggedAction,
    luck: Option<&Luck>,
    chance: &mut Chance,
) -> Result<(LoggedEvent, State), Stop> {
    let number = before.actions_played() + 1;
    let refused = |reason| Stop { action: number, reason, is_fault: false };
    let mut floor = None;
    if before.flow.is_together {
        let state = floor.insert(before.clone());
        engine.give_floor(state, step.seat).map_err(|reason| Stop {
            action: number,
            reason,
            is_fault: true,
        })?;
    }
    let before = floor.as_ref().unwrap_or(before);
    let is_by_hand = step.action == Action::BY_HAND;
    if let Some(seat) = before.seat_to_act().filter(|&seat| seat != step.seat && !is_by_hand) {
        let (now, then) = (seat + 1, step.seat.saturating_add(1));
        return Err(refused(Problem::new(format!(
            "player {then} acted here, but it is now for player {now} to act"
        ))));
    }
    let mut state = before.clone();
    let action = match engine.find_action(&mut state, &step.action, step.target.as_deref()) {
        Ok(found) => found.map_err(refused)?,
        Err(reason) => return Err(Stop { action: number, reason, is_fault: true }),
    };
    step.prepare(&mut state).map_err(refused)?;
    let apply = |engine: &Engine, state: &mut State| engine.apply(state, &action);
    let journal = chance.follow(engine, luck, number, &mut state, apply);
    let journal =
        journal.map_err(|stop| Stop { is_fault: stop.is_fault && !is_by_hand, ..stop })?;
    Ok((LoggedEvent::new(before, Some(action), journal), state))
}

/// The logged outcomes that a replay has yet to meet. With none, chance is free.
#[derive(Default)]
pub(super) struct Chance {
    outcomes: Outcomes,
    drift: Drift,
}

impl Chance {
    pub fn new(outcomes: Outcomes) -> Self {
        Self { outcomes, drift: Drift::default() }
    }

    /// Runs the rules of one action, whose share of the outcomes is `luck`.
    pub fn follow(
        &mut self,
        engine: &Engine,
        luck: Option<&Luck>,
        action: usize,
        state: &mut State,
        rules: impl FnOnce(&Engine, &mut State) -> Result<()>,
    ) -> Result<Journal, Stop> {
        if let Some(luck) = luck {
            luck.allot(&mut self.outcomes, &state.layout);
        }
        let outcomes = std::mem::take(&mut self.outcomes);
        let mut journal = Journal { outcomes, ..Journal::default() };
        let result = engine.recording(&mut journal, || rules(engine, state));
        self.outcomes = std::mem::take(&mut journal.outcomes);
        result.map_err(|reason| Stop { action, reason, is_fault: !journal.astray })?;
        if let Some(then) = luck {
            let same = self.drift.check(then, &Luck::of(&journal, &state.layout));
            same.map_err(|reason| Stop { action, reason, is_fault: false })?;
        }
        Ok(journal)
    }
}
