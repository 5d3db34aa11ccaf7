use super::log::{Log, Step};
use crate::script::Engine;
use crate::state::{Action, Journal, Outcomes, State};
use crate::{Problem, Result};

/// Why a replay did not reach the end of its log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stop {
    /// The number of the first action that could not be played, from 1.
    pub action: usize,
    /// What stood in its way.
    pub reason: Problem,
    /// Whether a rule failed there. Otherwise the rules work, and no longer allow the action.
    pub is_fault: bool,
}

/// The game after the set-up or an action, with what happened on the way there.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub state: State,
    pub journal: Journal,
    pub action: Option<Action>,
}

pub(super) struct Replay {
    pub frames: Vec<Frame>,
    /// The log of what could be played, with any outcomes that the new rules added.
    pub log: Log,
    pub stop: Option<Stop>,
}

/// Plays a log as far as the rules allow. It fails only if they cannot set a game up.
pub(super) fn replay(engine: &Engine, seed: u64, logged: &Log) -> Result<Replay> {
    let mut log = logged.clone();
    let mut state = engine.bare_state(seed);
    let layout = state.layout.clone();
    log.withhold_additions(&mut state);
    let mut outcomes = log.outcomes(&layout);
    let mut frames = match record(engine, &mut outcomes, 1, || engine.set_up(&mut state)) {
        Ok(journal) => vec![Frame { state, journal, action: None }],
        Err(stop) if stop.is_fault => return Err(stop.reason),
        Err(stop) => {
            let stop = Stop { reason: stop.reason.during("in the set-up"), ..stop };
            return Ok(Replay { stop: Some(stop), ..replay(engine, seed, &Log::default())? });
        }
    };
    let mut stop = None;
    for (played, step) in logged.actions.iter().enumerate() {
        match play_step(engine, &frames[played].state, step, &mut outcomes) {
            Ok(frame) => frames.push(frame),
            Err(reason) => {
                stop = Some(reason);
                log.actions.truncate(played);
                break;
            }
        }
    }
    log.set_outcomes(&layout, outcomes);
    Ok(Replay { frames, log, stop })
}

pub(super) fn play_step(
    engine: &Engine,
    before: &State,
    step: &Step,
    outcomes: &mut Outcomes,
) -> Result<Frame, Stop> {
    let number = before.actions_played() + 1;
    let refused = |reason| Stop { action: number, reason, is_fault: false };
    if let Some(seat) = before.seat_to_act().filter(|&seat| seat != step.seat) {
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
    let journal = record(engine, outcomes, number, || engine.apply(&mut state, &action))?;
    Ok(Frame { state, journal, action: Some(action) })
}

/// Runs rules with a journal that follows and extends `outcomes`.
fn record(
    engine: &Engine,
    outcomes: &mut Outcomes,
    action: usize,
    work: impl FnOnce() -> Result<()>,
) -> Result<Journal, Stop> {
    let mut journal = Journal { outcomes: std::mem::take(outcomes), ..Journal::default() };
    let result = engine.recording(&mut journal, work);
    *outcomes = std::mem::take(&mut journal.outcomes);
    let is_fault = !journal.astray;
    result.map(|()| journal).map_err(|reason| Stop { action, reason, is_fault })
}
