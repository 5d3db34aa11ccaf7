//! Says what a move would score, and no more than its player can know.

use serde::Serialize;

use super::names::with_names;
use super::sheet::{ReasonChange, ScoreSheet};
use crate::Result;
use crate::game::{Foresight, Game, TriedGame};
use crate::script::Engine;
use crate::state::{Action, Entry, Journal, Knowledge, State, Value};
use crate::words::signed;

/// The most reasons that a preview lists.
const MOST_REASONS: usize = 8;

/// What an action would do to the scores, as far as the player who is to act can know.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    /// The least and the most that the player's own total can change by, if those are known.
    pub range: Option<[i64; 2]>,
    /// That in short: "+3", "+1 to +6" or "?". It is empty if the total would not change.
    pub badge: String,
    /// The same in a sentence.
    pub summary: String,
    /// The first of the reasons that are sure to change, for every player.
    pub differences: Vec<ReasonChange>,
    /// How many more of those there are.
    pub more: usize,
}

/// For each seat, the change in its points in each category.
type PointChanges = Vec<Vec<i64>>;

impl Preview {
    /// Tries an action in the games that its player cannot tell from this one, which does not
    /// change. It fails only if the action is not legal: if a rule fails, the points are not known.
    ///
    /// If the turn could then be ended by passing, that is included, since rules often score only
    /// at the end of a turn.
    pub fn new(game: &Game, action: &Action) -> Result<Self> {
        game.engine().check_legal(game.state(), action)?;
        Ok(MoveTrial::new(game).preview(&[action]))
    }

    /// The change in the player's own total, if it is the same whatever is hidden and whatever
    /// chance brings.
    pub fn points(&self) -> Option<i64> {
        self.range.filter(|[least, most]| least == most).map(|[points, _]| points)
    }

    fn worded(range: Option<[i64; 2]>, mut differences: Vec<ReasonChange>) -> Self {
        let badge = match range {
            None => "?".to_owned(),
            Some([0, 0]) => String::new(),
            Some([least, most]) if least == most => signed(least),
            Some([least, most]) => format!("{} to {}", signed(least), signed(most)),
        };
        let summary = match range {
            None => "What this would score is not known yet.".to_owned(),
            Some([0, 0]) => "Your score would not change.".to_owned(),
            Some(_) => format!("Your score would change by {badge}"),
        };
        let more = differences.len().saturating_sub(MOST_REASONS);
        differences.truncate(MOST_REASONS);
        Self { range, badge, summary, differences, more }
    }
}

/// Tries moves on what the player who is to act knows.
pub(super) struct MoveTrial<'a> {
    game: &'a Game,
    pub knowledge: Knowledge,
    seat: usize,
}

impl<'a> MoveTrial<'a> {
    pub fn new(game: &'a Game) -> Self {
        let seat = game.state().seat_to_act().unwrap_or_default();
        Self { game, knowledge: Knowledge::new(game.state(), Some(seat)), seat }
    }

    /// The preview of one or more actions of a turn.
    pub fn preview(&self, actions: &[&Action]) -> Preview {
        let engine = self.game.engine();
        let play = |state: &mut State| play_to_end_of_turn(engine, state, actions);
        let measure = |it: &TriedGame<'_>| point_changes(engine, it.before, it.after);
        // Where all choose at once, the others' choices decide what comes of this one.
        let foresight = (!self.game.state().flow.is_together)
            .then(|| Foresight::new(engine, &self.knowledge, &play, &measure));
        let Some(foresight) = foresight.flatten() else { return Preview::worded(None, Vec::new()) };
        let reasons = self.sure_reasons(actions, &foresight).unwrap_or_default();
        Preview::worded(self.range(&foresight), reasons)
    }

    /// What some actions gain in one guessed game. They cannot be sure to gain more than that.
    pub fn glance(&self, actions: &[&Action]) -> Option<i64> {
        let (engine, before) = (self.game.engine(), self.knowledge.variation(0));
        let mut after = before.clone();
        play_to_end_of_turn(engine, &mut after, actions).ok()?;
        Some(point_changes(engine, &before, &after).ok()?[self.seat].iter().sum())
    }

    /// There is none if the points depend on something that would stay hidden.
    fn range(&self, foresight: &Foresight<PointChanges>) -> Option<[i64; 2]> {
        let own = |changes: &PointChanges| changes[self.seat].iter().sum::<i64>();
        let is_steady = |branch: &Vec<_>| branch.array_windows().all(|[a, b]| own(a) == own(b));
        let range = [foresight.results().map(own).min()?, foresight.results().map(own).max()?];
        (foresight.is_complete && foresight.branches.iter().all(is_steady)).then_some(range)
    }

    /// The reasons that are the same in two guessed games, in categories that no trial varies.
    fn sure_reasons(
        &self,
        actions: &[&Action],
        foresight: &Foresight<PointChanges>,
    ) -> Result<Vec<ReasonChange>> {
        let mut reasons = self.reasons_in(&self.knowledge.sample(0), actions)?;
        if !reasons.is_empty() && foresight.results().nth(1).is_some() {
            let others = self.reasons_in(&self.knowledge.sample(1), actions)?;
            reasons.retain(|reason| others.contains(reason));
        }
        let categories = self.game.ruleset().categories();
        reasons.retain(|reason| {
            let category = categories.iter().position(|it| it.id == reason.category);
            let mut points = foresight.results().map(|it| category.map(|at| it[reason.seat][at]));
            let first = points.next();
            points.all(|other| Some(other) == first)
        });
        Ok(reasons)
    }

    /// What changes in one guessed game, without the reasons that name a hidden card.
    fn reasons_in(&self, before: &State, actions: &[&Action]) -> Result<Vec<ReasonChange>> {
        let (engine, viewer) = (self.game.engine(), Some(self.seat));
        let (mut after, mut journal) = (before.clone(), Journal::default());
        engine.recording(&mut journal, || play_to_end_of_turn(engine, &mut after, actions))?;
        let old = engine.explained_standings(before)?.1;
        let new = [journal.entries, engine.explained_standings(&after)?.1].concat();
        for card in Vec::from_iter(after.cards_learnt_since(before, viewer)) {
            after.forget(card);
        }
        let hidden_before = old.iter().filter(|it| !it.is_open(before, viewer));
        let hidden = hidden_before.chain(new.iter().filter(|it| !it.is_open(&after, viewer)));
        let hidden = Vec::from_iter(hidden.map(|it| (it.seat, it.label.clone())));
        let sheet = |entries: Vec<Entry>| ScoreSheet { entries, winners: Vec::new() };
        let mut reasons = sheet(new).differences(&sheet(old));
        reasons.retain(|it| !hidden.contains(&(it.seat, it.label.clone())));
        reasons.iter_mut().for_each(|it| it.label = with_names(self.game, &it.label));
        Ok(reasons)
    }
}

/// Plays some actions, and then passes if that is a way to end the turn.
fn play_to_end_of_turn(engine: &Engine, state: &mut State, actions: &[&Action]) -> Result<()> {
    let turn = (state.turn(), state.seat_to_act());
    actions.iter().try_for_each(|action| engine.apply(state, action))?;
    let passes = state.legal_actions().iter().filter(|action| action.target == Value::Nil);
    match &Vec::from_iter(passes.cloned())[..] {
        [pass] if (state.turn(), state.seat_to_act()) == turn => engine.apply(state, pass),
        _ => Ok(()),
    }
}

fn point_changes(engine: &Engine, before: &State, after: &State) -> Result<PointChanges> {
    let (old, mut new) = (engine.standings(before)?.points, engine.standings(after)?.points);
    new.iter_mut().flatten().zip(old.iter().flatten()).for_each(|(new, old)| *new -= old);
    Ok(new)
}
