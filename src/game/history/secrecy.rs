//! Finds where going back, or going on under other rules, would give a secret away.

use std::collections::BTreeMap;

use super::Game;
use crate::game::foresight::{Foresight, TriedGame};
use crate::game::log::Log;
use crate::game::replay::{Replay, Stop, replay};
use crate::state::{ItemId, Knowledge, State, Stream, Value};
use crate::{Problem, Result};

impl Game {
    /// Whether the actions on the table after the first `kept` showed anything that a seat did
    /// not know: a card, the value of a secret variable, a sealed choice, or an outcome of chance.
    pub fn has_shown_anything_since(&self, kept: usize) -> bool {
        (kept + 1..=self.position()).any(|action| self.showed_anything(action).unwrap_or(true))
    }

    fn showed_anything(&self, number: usize) -> Result<bool> {
        let ([_, before, after], moment) = (self.states_up_to(number)?, &self.frames()[number]);
        let learns = |viewer| after.cards_learnt_since(&before, viewer).next().is_some();
        if after.has_met_chance_since(&before) || before.viewers().any(learns) {
            return Ok(true);
        } else if moment.is_by_hand() {
            return Ok(after.is_over() || !moment.journal.announcements.is_empty());
        } else if before.flow.is_together {
            return Ok(after.flow.sealed.len() <= before.flow.sealed.len());
        }
        // Points, words, a variable or the next phase can all give away what stays hidden. So a
        // seat has learnt nothing only if it would have seen the same, whatever that is.
        let is_foreseen = |seat: usize| {
            let truth = after.appearance(Some(seat), &moment.journal);
            self.possible_looks(&before, number, seat)
                .is_some_and(|it| it.is_complete && it.results().all(|look| *look == truth))
        };
        let has_secrets = before.item_ids().any(|item| !before.knows(None, item))
            || before.hidden_slots(None).next().is_some();
        let has_spoken = after.is_over() || !moment.journal.announcements.is_empty();
        Ok(has_secrets && (has_spoken || !(0..before.players()).all(is_foreseen)))
    }

    /// How the table could look to a seat after the action with this number, for all that it knew.
    fn possible_looks(
        &self,
        before: &State,
        number: usize,
        seat: usize,
    ) -> Option<Foresight<Vec<u64>>> {
        let (knowledge, new_id) = Knowledge::with_new_ids(before, Some(seat));
        let mut action = self.frames()[number].action.clone()?;
        action.target.rename(&new_id);
        let play = |state: &mut State| self.engine.apply(state, &action);
        let look = |it: &TriedGame<'_>| Ok(it.after.appearance(Some(seat), it.journal));
        Foresight::new(&self.engine, &knowledge, &play, &look)
    }

    /// Whether what some seat sees of an action depends on a card or variable that stays hidden.
    fn tells_of_a_secret(&self, number: usize) -> Result<bool> {
        let [_, before, _] = self.states_up_to(number)?;
        let looks = (0..before.players()).filter_map(|it| self.possible_looks(&before, number, it));
        let mut branches = looks.flat_map(|foresight| foresight.branches);
        Ok(branches.any(|branch| branch.array_windows().any(|[one, other]| one != other)))
    }

    /// Stops a replay before it shows what is still hidden in the game as it was `played`.
    pub(super) fn keep_secrets_of(&mut self, played: &Self) -> Result<()> {
        if played.ends() || self.players.iter().all(|player| player.bot.is_some()) {
            return Ok(());
        }
        let has_other_deal = self.log.setup != played.log.setup && self.stop.is_some();
        let leak = if has_other_deal { Some(0) } else { self.first_leak(played)? };
        // A deal that has lain open is no good to rules that hide it again.
        let is_unplayed = played.saved_log().actions.is_empty();
        let was_open = if is_unplayed { played.first_leak(self)? } else { None };
        let Some(action) = leak.or(was_open) else { return Ok(()) };
        let reason = Problem::new("these rules would show what is still hidden in this game");
        let stop = Stop { action: action.max(1), reason, is_fault: false };
        let (wanted, as_played) = (self.wanted, played.saved_log().clone());
        if action == 0 {
            let seed = Stream::new(self.seed, "(another deal)").next_u64();
            let Replay { timeline, log, .. } = replay(&self.engine, seed, &Log::default())?;
            (self.timeline, self.log) = (timeline, log);
            // Before the first action there is nothing to lose, so the other deal is the game.
            if is_unplayed {
                (self.seed, self.as_played) = (seed, None);
                return Ok(());
            }
            self.stop = self.stop.take().filter(|_| has_other_deal).or(Some(stop));
        } else {
            self.timeline.seek(action - 1, &self.engine, &self.log)?;
            self.timeline.truncate();
            self.log.truncate(action - 1);
            self.timeline.seek(wanted.min(action - 1), &self.engine, &self.log)?;
            self.stop = Some(stop);
        }
        (self.as_played, self.saved_rules) = (Some(as_played), played.saved_rules.clone());
        Ok(())
    }

    /// The first action, or with 0 the set-up, after which a seat sees more than it may.
    fn first_leak(&self, played: &Self) -> Result<Option<usize>> {
        let at = |game: &Self, position| {
            let state = game.timeline.state_at(position, &game.engine, &game.log)?;
            game.timeline.bookmark(&state);
            Ok::<_, Problem>(state)
        };
        let end = at(played, played.length())?;
        if !end.item_ids().any(|item| is_dealt_unseen(&end, None, item))
            && end.hidden_slots(None).next().is_none()
        {
            return Ok(None);
        }
        for position in 0..=self.length().min(played.length()) {
            let (then, now) = (at(played, position)?, at(self, position)?);
            let told = [played, self].map(|game| {
                let journal = &game.frames()[position].journal;
                (&journal.announcements, Vec::from_iter(journal.entries.iter().map(|it| it.points)))
            });
            let says_more = told[0] != told[1] || then.variables != now.variables;
            // The scores of a finished game count every hidden card and variable.
            if now.is_over()
                || shows_a_variable(&then, &now)
                || then.viewers().any(|viewer| shows_a_card(&then, &now, &end, viewer))
                || says_more
                    && self.tells_of_a_secret(position)?
                    && !played.tells_of_a_secret(position)?
            {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}

/// Whether `viewer` does not know a card that has left the shuffled piles.
fn is_dealt_unseen(state: &State, viewer: Option<usize>, item: ItemId) -> bool {
    !state.knows(viewer, item) && !state.is_undrawn(item)
}

/// Whether `viewer` knows a card `now` that was hidden `then`, and stays hidden to the `end`.
///
/// Ids differ from one ruleset to another, so this counts the copies of each kind.
fn shows_a_card(then: &State, now: &State, end: &State, viewer: Option<usize>) -> bool {
    // For each kind: how many more copies are known now, and how many fewer are dealt unseen.
    let mut changes: BTreeMap<&str, [isize; 2]> = BTreeMap::new();
    for (state, sign) in [(then, -1), (now, 1)] {
        for item in state.item_ids() {
            let [known, unseen] =
                changes.entry(state.layout.kind_key(state.item(item).kind)).or_default();
            *known += sign * isize::from(state.knows(viewer, item));
            *unseen -= sign * isize::from(is_dealt_unseen(state, viewer, item));
        }
    }
    then.item_ids().any(|item| {
        let [known, unseen] = changes[then.layout.kind_key(then.item(item).kind)];
        known > 0 && unseen > 0 && [then, end].iter().all(|it| is_dealt_unseen(it, viewer, item))
    })
}

/// Whether a variable that was secret `then`, and had been given a value, is open `now`.
fn shows_a_variable(then: &State, now: &State) -> bool {
    let mut rows = then.ruleset().variables.iter().zip(then.variables.chunks(then.players()));
    rows.any(|((id, rule), values)| {
        rule.is_secret
            && now.ruleset().variables.get(id).is_some_and(|rule| !rule.is_secret)
            && values.iter().any(|value| *value != Value::from_json(rule.default.as_ref()))
    })
}
