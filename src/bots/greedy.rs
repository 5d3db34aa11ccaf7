use crate::Result;
use crate::script::Engine;
use crate::state::{Action, Knowledge, State, Stream};

/// How many of its own actions in a row it looks through.
const DEPTH: usize = 2;

/// The index of the action that leaves it furthest ahead, in one guess at the hidden cards.
pub(super) fn choose(engine: &Engine, knowledge: &Knowledge, stream: &mut Stream) -> Result<usize> {
    let state = knowledge.sample(stream.next_u64());
    let mut order: Vec<usize> = (0..state.legal_actions().len()).collect();
    stream.shuffle(&mut order);
    let mut best = (i64::MIN, 0);
    for index in order {
        let lead = lead_after(engine, &state, &state.legal_actions()[index], DEPTH)?;
        if lead > best.0 {
            best = (lead, index);
        }
    }
    Ok(best.1)
}

fn lead_after(engine: &Engine, before: &State, action: &Action, depth: usize) -> Result<i64> {
    let mut state = before.clone();
    engine.apply(&mut state, action)?;
    if depth > 1 && state.turn() == before.turn() && state.seat_to_act() == before.seat_to_act() {
        let mut leads =
            state.legal_actions().iter().map(|next| lead_after(engine, &state, next, depth - 1));
        return leads.try_fold(i64::MIN, |best, lead| Ok(best.max(lead?)));
    }
    let (standings, seat) = (engine.standings(&state)?, before.seat_to_act().unwrap_or_default());
    let rivals =
        (0..state.players()).filter(|&other| other != seat).map(|other| standings.total(other));
    Ok(standings.total(seat) - rivals.max().unwrap_or(0))
}
